import type { Body } from '../bodies/body'
import { type BodyState, findState } from '../bodies/state'

interface MembershipChange {
  removed: BodyState[]
  /** As listed, so unchecked. It may include some that were there already. */
  added: Body[]
}

/** Finds what was added and removed between one list of bodies and the next, without touching those that stayed. */
export class Membership {
  /** How often each is listed. */
  private readonly counts = new Map<BodyState, number>()
  private list: Body[] | null = null
  private copy: Body[] = []
  private isInvalid = false

  get states(): Iterable<BodyState> {
    return this.counts.keys()
  }

  /** Null if it is the same list as the last time. */
  update(list: Body[]): MembershipChange | null {
    if (list === this.list && !this.isInvalid) return null
    const { copy } = this
    const skipped: Body[] = []
    let matched = 0
    for (let i = 0; i < copy.length; i++) {
      if (copy[i] === list[matched]) matched++
      else skipped.push(copy[i])
    }
    const appended = list.slice(matched)
    const removed: BodyState[] = []
    for (const body of appended) this.count(body, 1)
    for (const body of skipped) this.count(body, -1)
    for (const body of skipped) {
      const state = findState(body)
      if (state && this.counts.get(state) === 0 && this.counts.delete(state)) removed.push(state)
    }
    const added = this.isInvalid ? list : appended
    this.isInvalid = false
    this.list = list
    this.copy = list.slice()
    return { removed, added }
  }

  /** All of the next list will count as added. */
  invalidate(): void {
    this.isInvalid = true
  }

  private count(body: Body, change: number): void {
    const state = findState(body)
    if (state) this.counts.set(state, (this.counts.get(state) ?? 0) + change)
  }
}
