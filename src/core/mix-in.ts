/**
 * Gives a class the members of an abstract one, where it cannot inherit them. An interface of the class's name, which
 * extends the abstract one, gives it their types.
 */
export function mixIn<Members extends object>(Class: { prototype: Members }, from: { prototype: Members }): void {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(from.prototype))) {
    if (name !== 'constructor') Object.defineProperty(Class.prototype, name, member)
  }
}
