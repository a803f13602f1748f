// Every string-named member of a public object is either in the types or the user's. What the engine keeps about the
// object is in a second one, its core. The core is held twice: in a private field, which is quick, and in a frozen
// symbol property, which can be found through any Proxy and which no reactive store replaces or wraps.

/** A class gives the type of its core as `declare readonly [CORE]: …`. Read it with `coreOf`, never directly. */
export const CORE: unique symbol = Symbol('clatter-physics core')

/** Its constructor returns the object that it is given, so a subclass adds its private fields to that object. */
export class PrivateFieldsOn {
  constructor(object: object) {
    return object
  }
}

class CoreField extends PrivateFieldsOn {
  readonly #core: unknown

  constructor(object: object, core: unknown) {
    super(object)
    this.#core = core
  }

  static read(object: object): unknown {
    return #core in object ? object.#core : coreBehindProxy(object)
  }
}

/** For a class that is read so often that it keeps the private field itself. Others call `attachCore`. */
export function showCoreToProxies<Core>(object: object, core: Core): Core {
  Object.defineProperty(object, CORE, { value: core })
  return core
}

/** A descriptor does not pass through a Proxy's `get` trap, so this is the core itself and no wrapper of it. */
export function coreBehindProxy<Core>(object: object): Core {
  const own = Object.getOwnPropertyDescriptor(object, CORE)
  // What `Object.create` makes of one of our objects stands for that object.
  return own || !(CORE in object) ? own?.value : coreBehindProxy(Object.getPrototypeOf(object))
}

export function attachCore<Core>(object: object, core: Core): Core {
  new CoreField(object, core)
  return showCoreToProxies(object, core)
}

/** The core of an object, or of the object behind a Proxy. Keep and compare cores, or what they point back to. */
export const coreOf = CoreField.read as <Core>(object: { readonly [CORE]: Core }) => Core

/** For input: the core of any value, if it has one of this class. */
export function findCore<Core>(value: unknown, Class: abstract new (...args: never[]) => Core): Core | undefined {
  const core = typeof value === 'object' && value !== null ? CoreField.read(value) : undefined
  return core instanceof Class ? core : undefined
}

/** Another copy of this package has a symbol of its own, with the same description. */
function foreignKeyOf(value: unknown): symbol | undefined {
  if (typeof value !== 'object' || value === null) return undefined
  return Object.getOwnPropertySymbols(value).find((key) => key !== CORE && key.description === CORE.description)
}

export function isFromAnotherCopy(value: unknown): boolean {
  return foreignKeyOf(value) !== undefined
}

/** For the canvas drawing: as a script, it is a file apart from the engine whose worlds it draws. */
export function coreFromAnyCopy<Core>(object: { readonly [CORE]: Core }): Core {
  return coreOf(object) ?? Object.getOwnPropertyDescriptor(object, foreignKeyOf(object) ?? CORE)?.value
}
