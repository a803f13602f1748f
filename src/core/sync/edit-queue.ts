import type { BodyCore } from '../body/body-core'

/** Bodies that have been edited. It may hold one twice, or one that has left. Its array is kept, so that a step makes no garbage. */
export class EditQueue {
  length = 0
  private readonly cores: (BodyCore | null)[] = []

  at(index: number): BodyCore {
    return this.cores[index]!
  }

  push(core: BodyCore): void {
    this.cores[this.length++] = core
  }

  pop(): void {
    this.cores[--this.length] = null
  }

  clear(): void {
    while (this.length > 0) this.pop()
  }

  /** Programs mostly edit their bodies in order, and then this only looks. */
  sort(keyOf: (core: BodyCore) => number): void {
    let sorted = 1
    while (sorted < this.length && keyOf(this.at(sorted - 1)) <= keyOf(this.at(sorted))) sorted++
    if (sorted >= this.length) return
    this.cores.length = this.length
    this.cores.sort((a, b) => keyOf(a!) - keyOf(b!))
  }

  /** Without steps, the bodies that have come and gone would add up for ever. */
  prune(members: ReadonlySet<BodyCore>): void {
    if (this.length <= 2 * members.size + 64) return
    const queued = new Set(this.cores)
    this.clear()
    for (const core of queued) if (core && members.has(core)) this.push(core)
  }
}
