import { ownAccessors } from '../class-fields'
import { attachCore, CORE, coreOf } from '../hidden'
import { acceptsNumber, acceptsObject } from '../validate'
import type { Softness } from './rows'
import { type CoreWith, liveObjectOf } from './settings'

export type JointSpringOptions = { stiffness?: number; damping?: number; frequency?: number; dampingRatio?: number }

/** @internal */
export type SpringSettings = Readonly<Required<JointSpringOptions>>

type SprungCore = CoreWith<{ spring: SpringSettings }>

/** @internal */
export const NO_SPRING: SpringSettings = { stiffness: 0, damping: 0, frequency: 0, dampingRatio: 0 }

/** @internal */
export const SPRING_FIELDS = ['stiffness', 'damping', 'frequency', 'dampingRatio'] as const
/** @internal */
export const MAX_SPRING = 1e20

/** A spring within a joint. Give a `frequency` to feel the same whatever the masses, or else a `stiffness`. */
export class JointSpring {
  /** @internal */
  declare readonly [CORE]: { readonly joint: SprungCore }

  /** @internal */
  constructor(joint: SprungCore) {
    attachCore(this, { joint })
    exposeFields(this)
  }

  /** In newtons per metre. */
  get stiffness(): number {
    return coreOf(this).joint.settings.spring.stiffness
  }
  set stiffness(value: number) {
    setField(this, 'stiffness', value)
  }

  /** In newtons per metre per second. Goes with `stiffness`. */
  get damping(): number {
    return coreOf(this).joint.settings.spring.damping
  }
  set damping(value: number) {
    setField(this, 'damping', value)
  }

  /** In hertz. Above zero, it takes the place of `stiffness` and `damping`. */
  get frequency(): number {
    return coreOf(this).joint.settings.spring.frequency
  }
  set frequency(value: number) {
    setField(this, 'frequency', value)
  }

  /** Goes with `frequency`. At 1 the spring settles soonest without overshooting. */
  get dampingRatio(): number {
    return coreOf(this).joint.settings.spring.dampingRatio
  }
  set dampingRatio(value: number) {
    setField(this, 'dampingRatio', value)
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'JointSpring'
  }
}

const exposeFields = ownAccessors(JointSpring.prototype, SPRING_FIELDS)

function setField(spring: JointSpring, field: keyof SpringSettings, value: number): void {
  const { joint } = coreOf(spring)
  store(joint, { ...joint.settings.spring, [field]: value })
}

/** Writes every field, or none. */
function store(joint: SprungCore, spring: SpringSettings): void {
  const old = joint.settings.spring
  const changed = SPRING_FIELDS.filter((field) => spring[field] !== old[field])
  if (changed.length === 0) return
  if (!changed.every((field) => acceptsNumber(joint.constraint, `spring.${field}`, spring[field], 0, MAX_SPRING)))
    return
  joint.settings.spring = spring
  joint.markEdited()
}

/** @internal */
export function springOf(joint: SprungCore): JointSpring {
  return liveObjectOf(joint, 'spring', () => new JointSpring(joint))
}

/** @internal What is left out becomes zero. */
export function setSpring(joint: SprungCore, options: JointSpringOptions): void {
  if (!acceptsObject(joint.constraint, 'spring', options)) return
  store(joint, {
    stiffness: options.stiffness ?? 0,
    damping: options.damping ?? 0,
    frequency: options.frequency ?? 0,
    dampingRatio: options.dampingRatio ?? 0,
  })
}

/** @internal */
export function isSpring({ frequency, stiffness, damping }: SpringSettings): boolean {
  return frequency > 0 || stiffness > 0 || damping > 0
}

/** @internal F = −k C − c Ċ. Given a frequency, the kernel takes k = m ω² and c = 2 m ζ ω for the row's own mass m. */
export function softnessOf({ stiffness, damping, frequency, dampingRatio }: SpringSettings): Softness {
  return frequency > 0 ? { stiffness: 0, damping: dampingRatio, hertz: frequency } : { stiffness, damping, hertz: 0 }
}
