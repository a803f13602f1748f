type Class = abstract new (...args: never[]) => object

/**
 * Gives a subclass's methods to its base class, and returns the base under the subclass's type. So `/cannon` and `/3d`
 * export one class, and a shape that the engine makes has the old members too. `fields` are made when first read.
 */
export function lendToBase<T extends Class>(
  Legacy: T,
  fields: Record<string, (shape: InstanceType<T>) => unknown> = {},
): T {
  const Base = Object.getPrototypeOf(Legacy) as T
  const methods = Object.getOwnPropertyDescriptors(Legacy.prototype)
  Reflect.deleteProperty(methods, 'constructor')
  Object.defineProperties(Base.prototype, methods)
  for (const [name, make] of Object.entries(fields)) {
    Object.defineProperty(Base.prototype, name, {
      configurable: true,
      get() {
        return (this[name] = make(this))
      },
      set(value) {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true })
      },
    })
  }
  for (const name of Object.getOwnPropertyNames(Legacy)) {
    const value: unknown = Reflect.get(Legacy, name)
    if (typeof value === 'function') Object.defineProperty(Base, name, { value, writable: true, configurable: true })
  }
  return Base
}
