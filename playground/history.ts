import type { Snapshot } from 'clatter-physics/2d'
import type { AnyWorld } from '../scenes/scene'

/** A snapshot's size goes by the number of bodies, so this bounds the history's memory. */
const BODIES_KEPT = 60_000
const MAX_MOMENTS = 300
/** How far back it reaches, in steps. Large worlds are recorded less often, not for less long. */
const SPAN = 600

interface Moment {
  snapshot: Snapshot
  /** A snapshot leaves this out. Scenes replace it and never edit it, so it needs no copy. */
  userData: unknown
}

/** Snapshots of the last ten seconds or so. */
export class History {
  readonly #moments: Moment[] = []
  readonly #capacity: number
  /** The moment that the world is at, or has last passed. */
  position = -1
  #stepsSince = 0

  constructor(private readonly world: AnyWorld) {
    this.#capacity = Math.max(2, Math.min(MAX_MOMENTS, Math.floor(BODIES_KEPT / world.bodies.length)))
    this.#record()
  }

  get length(): number {
    return this.#moments.length
  }

  /** Stepping on from the past forgets the future. */
  afterStep(): void {
    this.#moments.length = this.position + 1
    if (++this.#stepsSince >= SPAN / this.#capacity) this.keepPresent()
  }

  /** Makes a moment of the present, if it is not one. The oldest may make way for it. */
  keepPresent(): void {
    if (this.#stepsSince === 0) return
    this.#record(this.#moments.length === this.#capacity ? this.#moments.shift()!.snapshot : undefined)
  }

  /** The present can be come back to. */
  goTo(position: number): void {
    this.keepPresent()
    this.position = position
    this.world.restore(this.#moments[position].snapshot)
    this.world.userData = this.#moments[position].userData
  }

  #record(spare?: Snapshot): void {
    this.position = this.#moments.push({ snapshot: this.world.snapshot(spare), userData: this.world.userData }) - 1
    this.#stepsSince = 0
  }
}
