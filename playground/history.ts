import type { Snapshot } from 'clatter-physics/2d'
import type { AnyWorld } from '../scenes/scene'

/** A snapshot's size goes by the number of bodies, so this bounds the history's memory. */
const BODIES_KEPT = 60_000
const MOST_MOMENTS = 300
/** How far back it reaches, in steps. Large worlds are recorded less often, not for less long. */
const REACH = 600

/** Snapshots of the last ten seconds or so. */
export class History {
  readonly #moments: Snapshot[] = []
  readonly #capacity: number
  /** The moment that the world is at, or has last passed. */
  position = -1
  #stepsSince = 0

  constructor(private readonly world: AnyWorld) {
    this.#capacity = Math.max(2, Math.min(MOST_MOMENTS, Math.floor(BODIES_KEPT / world.bodies.length)))
    this.#record()
  }

  get length(): number {
    return this.#moments.length
  }

  /** Stepping on from the past forgets the future. */
  afterStep(): void {
    this.#moments.length = this.position + 1
    if (++this.#stepsSince >= REACH / this.#capacity) this.#record()
  }

  goTo(position: number): void {
    this.position = position
    this.#stepsSince = 0
    this.world.restore(this.#moments[position])
  }

  #record(): void {
    const oldest = this.#moments.length === this.#capacity ? this.#moments.shift() : undefined
    this.#moments.push(this.world.snapshot(oldest))
    this.position = this.#moments.length - 1
    this.#stepsSince = 0
  }
}
