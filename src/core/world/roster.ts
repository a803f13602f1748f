import type { BodyBase } from '../body/body'
import type { BodyCore } from '../body/core'

/**
 * A world's bodies, in the order in which they were added. Taking one out of an array moves all that follow it, so
 * the array is kept only once somebody has asked for it.
 */
export class Roster {
  members = new Set<BodyCore>()
  private array: BodyBase[] | null = null
  /** So many members, from the first, have the right `index`. */
  private numbered = 0
  /** Made on the first search. */
  private byId: Map<number, BodyBase> | null = null

  get bodies(): BodyBase[] {
    return (this.array ??= Array.from(this.members, ({ body }) => body))
  }

  /** The user has added to the array or taken from it. */
  get isTamperedWith(): boolean {
    return this.array !== null && this.array.length !== this.members.size
  }

  add(core: BodyCore): void {
    this.members.add(core)
    this.array?.push(core.body)
    this.byId?.set(core.body.id, core.body)
  }

  remove(core: BodyCore): void {
    this.members.delete(core)
    this.byId?.delete(core.body.id)
    const { array } = this
    if (array === null) return
    const index = array[array.length - 1] === core.body ? array.length - 1 : array.indexOf(core.body)
    if (index >= 0) array.splice(index, 1)
    this.numbered = Math.max(0, Math.min(this.numbered, index))
  }

  indexOf(core: BodyCore): number {
    const { bodies } = this
    if (bodies[core.index] === core.body) return core.index
    for (let i = this.numbered; i < bodies.length; i++) bodies[i].core.index = i
    this.numbered = bodies.length
    // The user may have sorted the array.
    if (bodies[core.index] !== core.body) bodies.forEach((body, i) => (body.core.index = i))
    return core.index
  }

  find(id: number): BodyBase | undefined {
    this.byId ??= new Map(Array.from(this.members, ({ body }) => [body.id, body]))
    const body = this.byId.get(id)
    return body?.id === id && this.members.has(body.core) ? body : undefined
  }

  equals(cores: readonly BodyCore[]): boolean {
    if (cores.length !== this.members.size || this.isTamperedWith) return false
    let index = 0
    for (const core of this.members) if (core !== cores[index++]) return false
    return true
  }

  replaceAll(cores: Iterable<BodyCore>): void {
    this.members = new Set(cores)
    this.numbered = 0
    this.byId = null
    if (this.array === null) return
    this.array.length = 0
    for (const { body } of this.members) this.array.push(body)
  }
}
