// The kernel's filters, for the few places that must decide without it: see `kernel/pipeline/narrowphase/filters.ts`.

interface Masked {
  readonly collisionFilterGroup: number
  readonly collisionFilterMask: number
}

type Filtered = Masked & { readonly collisionFamily: number }

/** Whether each one's group shares a bit with the other's mask. For two shapes, that is the whole test. */
export function passMasks(a: Masked, b: Masked): boolean {
  return (
    (a.collisionFilterGroup & b.collisionFilterMask) !== 0 && (b.collisionFilterGroup & a.collisionFilterMask) !== 0
  )
}

/** Of two bodies. A family that they share overrules their masks. */
export function passFilters(a: Filtered, b: Filtered): boolean {
  const family = a.collisionFamily
  return family && family === b.collisionFamily ? family > 0 : passMasks(a, b)
}
