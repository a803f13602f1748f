import { type BodyBase, bodyCore, findBody } from '../body/body'
import type { BodyCore } from '../body/body-core'
import { ExposedArray } from './exposed-array'

/**
 * A world's bodies, in the order in which they were added. Taking one out of an array moves all that follow it, so
 * the array is kept only once somebody has needed it. Users may put the array in another order.
 */
export class BodyList {
  private members = new Set<BodyCore>()
  private array: ExposedArray<BodyBase> | null = null
  /** So many bodies, from the first, have the right `index`. */
  private numbered = 0
  private isRearranged = false
  /** By `body.id`. Made on the first search. */
  private byUserId: Map<number, BodyCore> | null = null

  get cores(): ReadonlySet<BodyCore> {
    return this.members
  }

  /** Only to be read. */
  get bodies(): readonly BodyBase[] {
    return this.keptArray.items
  }

  /** For `arrange`: the order of the array, or nothing if that is the order of adding. */
  get order(): BodyCore[] {
    return this.isRearranged ? this.bodies.map((body) => bodyCore(body)) : []
  }

  /** `cores` as it will be once the world has followed the edits to the array. */
  get upcomingCores(): ReadonlySet<BodyCore> {
    if (!this.isEdited) return this.members
    const listed = new Set(this.bodies.flatMap((body) => findBody(body) ?? []))
    return new Set([...[...this.members].filter((core) => listed.has(core)), ...listed])
  }

  /** The same bodies, in the order of the array. */
  get listedCores(): BodyCore[] {
    if (!this.isRearranged && !this.isEdited) return [...this.members]
    return [...new Set(this.bodies.flatMap((body) => findBody(body) ?? []))]
  }

  /** Whether the user has edited the array. */
  get isEdited(): boolean {
    return this.array !== null && this.array.isEdited
  }

  /** `world.bodies`. */
  expose(): BodyBase[] {
    return this.keptArray.expose()
  }

  inspect(): void {
    this.array?.inspect()
  }

  add(core: BodyCore): void {
    this.members.add(core)
    this.array?.push(core.body)
    this.byUserId?.set(core.body.id, core)
  }

  remove(core: BodyCore): void {
    this.members.delete(core)
    this.byUserId?.delete(core.body.id)
    if (this.array) this.numbered = Math.max(0, Math.min(this.numbered, this.array.remove(core.body)))
  }

  // A call to add or remove a body overrules an earlier edit of the array, which the world has yet to follow.

  relist(member: BodyCore): void {
    this.array?.relist(member.body)
  }

  unlist(outsider: BodyCore): void {
    this.array?.remove(outsider.body)
  }

  indexOf(core: BodyCore): number {
    const { bodies } = this
    if (bodies[core.index] === core.body) return core.index
    if (!this.isEdited) {
      for (; this.numbered < bodies.length; this.numbered++) bodyCore(bodies[this.numbered]).index = this.numbered
    }
    return bodies[core.index] === core.body ? core.index : (core.index = bodies.indexOf(core.body))
  }

  find(id: number): BodyBase | undefined {
    this.byUserId ??= new Map(Array.from(this.members, (core) => [core.body.id, core]))
    const core = this.byUserId.get(id)
    return core?.body.id === id && this.members.has(core) ? core.body : undefined
  }

  /** If it begins with these and is in the order of adding, the rest of it. Otherwise null. */
  addedAfter(first: readonly BodyCore[]): BodyCore[] | null {
    if (this.isEdited || this.isRearranged) return null
    const cores = [...this.members]
    return first.every((core, i) => core === cores[i]) ? cores.slice(first.length) : null
  }

  replaceAll(cores: Iterable<BodyCore>): void {
    this.members = new Set(cores)
    this.byUserId = null
    this.arrange([])
  }

  /** Fills the array with the members: first these, in this order, and then the others. */
  arrange(first: readonly BodyCore[]): void {
    const cores = new Set([...first.filter((core) => this.members.has(core)), ...this.members])
    if (first.length > 0) this.array ??= new ExposedArray()
    this.array?.replaceAll(Array.from(cores, ({ body }) => body))
    this.numbered = 0
    this.isRearranged = first.length > 0
  }

  private get keptArray(): ExposedArray<BodyBase> {
    if (this.array !== null) return this.array
    this.array = new ExposedArray()
    this.arrange([])
    return this.array
  }
}
