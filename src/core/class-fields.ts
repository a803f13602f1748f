// Our settings are accessors, and users treat them as the plain fields that they look like.

type Fields = Record<string, unknown>

const accessorsByPrototype = new WeakMap<object, Map<string, PropertyDescriptor>>()

/** The accessors with a setter that instances of a prototype inherit, made enumerable. */
function accessorsOf(prototype: object | null): Map<string, PropertyDescriptor> {
  if (prototype === null || prototype === Object.prototype) return new Map()
  let accessors = accessorsByPrototype.get(prototype)
  if (accessors) return accessors
  accessors = new Map(accessorsOf(Object.getPrototypeOf(prototype)))
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (descriptor.set) accessors.set(name, { ...descriptor, enumerable: true })
    else accessors.delete(name)
  }
  accessorsByPrototype.set(prototype, accessors)
  return accessors
}

/** Setters read other settings, and so come back here. */
let adopting: object | null = null

/**
 * A subclass's field, such as `mass = 5`, is defined after our constructor has returned, and hides the accessor of that
 * name without calling it. This puts the accessors back and writes the values through them, in the order of the
 * fields. Call it before relying on the object's settings. A value that is refused stays, to be refused again.
 */
export function adoptClassFields(object: object): void {
  if (adopting === object) return
  const accessors = accessorsOf(Object.getPrototypeOf(object))
  let fields: [string, PropertyDescriptor][] | undefined
  for (const name of Object.keys(object)) {
    const field = accessors.has(name) && Object.getOwnPropertyDescriptor(object, name)
    if (field && field.writable && field.configurable) (fields ??= []).push([name, field])
  }
  if (!fields) return
  for (const [name] of fields) Object.defineProperty(object, name, accessors.get(name)!)
  const outer = adopting
  adopting = object
  try {
    for (; fields.length > 0; fields.shift()) {
      const [name, { value }] = fields[0]
      // A field that is only declared, as in `mass: number`, is defined as undefined.
      if (value !== undefined) (object as Fields)[name] = value
    }
  } finally {
    adopting = outer
    for (const [name, field] of fields) Object.defineProperty(object, name, field)
  }
}

/**
 * Returns a function that gives an object some of its prototype's accessors as its own enumerable properties, so
 * that spreading and cloning see them.
 */
export function ownAccessors(prototype: object, names: readonly string[]): (target: object) => void {
  const descriptors = names.map((name) => ({ ...Object.getOwnPropertyDescriptor(prototype, name), enumerable: true }))
  return (target) => {
    for (let i = 0; i < names.length; i++) Object.defineProperty(target, names[i], descriptors[i])
  }
}

/** The core of an object that may be of a user's subclass. */
interface ClassFieldTarget {
  /** While it is true, every use of the object first calls `adoptClassFields`. */
  mayGetClassFields: boolean
  adoptClassFields(): void
}

/**
 * The subclassed objects that have come to a world since its last step. A base class's constructor may have added one,
 * with the fields still to come. By the time of a step, every constructor has returned.
 */
export class NewSubclassed {
  private readonly cores = new Set<ClassFieldTarget>()
  /** Those that came since the last flush. */
  private readonly recent: ClassFieldTarget[] = []

  add(core: ClassFieldTarget): void {
    if (core.mayGetClassFields && this.cores.size < this.cores.add(core).size) this.recent.push(core)
  }

  delete(core: ClassFieldTarget): void {
    if (core.mayGetClassFields) this.cores.delete(core)
  }

  get hasRecent(): boolean {
    return this.recent.length > 0
  }

  adoptRecent(): void {
    while (this.recent.length > 0) {
      const core = this.recent.pop()!
      if (this.cores.has(core)) core.adoptClassFields()
    }
  }

  /** For the last time. */
  adoptAll(): void {
    if (this.cores.size === 0) return
    for (const core of this.cores) {
      this.cores.delete(core)
      core.adoptClassFields()
      core.mayGetClassFields = false
    }
  }
}
