// cannon-es takes most bad input without a word, and programs that run on it rely on that.

const warned = new Set<string>()

/** Warns once for each kind of fault, whichever object and value it comes with. */
export function warnOnce(error: unknown, outcome = 'It was ignored.'): void {
  const message = error instanceof Error ? error.message : String(error)
  const kind = message.replace(/, got .*|\d+/gs, '')
  if (warned.size < warned.add(kind).size) console.warn(`${message} ${outcome}`)
}

/** Lets programs assign to fields that are worked out when read, which in a module would otherwise throw. */
export function ignoreWrites(Class: { name: string; prototype: object }, fields: readonly string[]): void {
  const inherited = Object.getPrototypeOf(Class.prototype)
  for (const field of fields) {
    let owner = inherited
    while (!Object.hasOwn(owner, field)) owner = Object.getPrototypeOf(owner)
    const set = (): void => warnOnce(`${Class.name}: ${field} is worked out by the engine, and was written.`)
    Object.defineProperty(Class.prototype, field, { ...Object.getOwnPropertyDescriptor(owner, field), set })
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
