import type { Body } from '../bodies/body'

/** Finds who has come and gone between one list of bodies and the next, without touching those that stayed. */
export class Members {
  /** How often each is listed. */
  readonly counts = new Map<Body, number>()
  private given: Body[] | null = null
  private copy: Body[] = []
  private isInDoubt = false

  /** Null if it is the same list as the last time. `come` may include some that were there already. */
  follow(bodies: Body[]): { gone: Body[]; come: Body[] } | null {
    if (bodies === this.given && !this.isInDoubt) return null
    const { copy, counts } = this
    const passed: Body[] = []
    let matched = 0
    for (let i = 0; i < copy.length; i++) {
      if (copy[i] === bodies[matched]) matched++
      else passed.push(copy[i])
    }
    const come = bodies.slice(matched)
    for (const body of come) counts.set(body, (counts.get(body) ?? 0) + 1)
    for (const body of passed) counts.set(body, counts.get(body)! - 1)
    const listed = this.isInDoubt ? bodies : come
    this.isInDoubt = false
    this.given = bodies
    this.copy = bodies.slice()
    return { gone: passed.filter((body) => counts.get(body) === 0 && counts.delete(body)), come: listed }
  }

  /** With the next list, everyone in it will have come. */
  reconsider(): void {
    this.isInDoubt = true
  }
}
