// cannon-es takes most bad input without a word, and programs that run on it rely on that.

const warned = new Set<string>()

/** Warns once for each kind of fault, whichever object and value it comes with. */
export function warnOnce(error: unknown, outcome = 'It was ignored.'): void {
  const message = error instanceof Error ? error.message : String(error)
  const kind = message.replace(/, got .*|\d+/gs, '')
  if (warned.size < warned.add(kind).size) console.warn(`${message} ${outcome}`)
}

export function warnOfWrite(owner: string, field: string): void {
  warnOnce(`${owner}: ${field} is worked out by the engine, and was written.`)
}

interface AnyClass {
  name: string
  prototype: object
}

function giveSetter({ prototype }: AnyClass, field: string, set: (value: unknown) => void): void {
  let owner = prototype
  while (!Object.hasOwn(owner, field)) owner = Object.getPrototypeOf(owner)
  Object.defineProperty(prototype, field, { ...Object.getOwnPropertyDescriptor(owner, field), set })
}

/** Lets programs assign to fields that are worked out when read, which in a module would otherwise throw. */
export function ignoreWrites(Class: AnyClass, fields: readonly string[]): void {
  for (const field of fields) giveSetter(Class, field, () => warnOfWrite(Class.name, field))
}

/** The same, where the object is to keep what was assigned, as an ordinary property. */
export function keepWrites(Class: AnyClass, fields: readonly string[]): void {
  for (const field of fields) {
    giveSetter(Class, field, function (this: object, value) {
      Object.defineProperty(this, field, { value, writable: true, enumerable: true, configurable: true })
    })
  }
}

/**
 * Has `instanceof` treat a subclass as its parent. Then cannon's hierarchy holds between the subclasses here, and for
 * the objects that the engine makes itself.
 */
export function standForParent(Class: object): void {
  const Parent = Object.getPrototypeOf(Class)
  function hasInstance(this: object, value: unknown): boolean {
    return Function.prototype[Symbol.hasInstance].call(this === Class ? Parent : this, value)
  }
  Object.defineProperty(Class, Symbol.hasInstance, { value: hasInstance })
}
