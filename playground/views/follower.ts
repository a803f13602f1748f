import type { AnyBody } from '../../scenes/scene'

const AXES = ['x', 'y', 'z'] as const
/** The share of its lag that the camera keeps in each step, when it catches up. */
const LAG_KEPT = 0.88

/**
 * The point that carries the camera. It goes with a body, but waits while the pointer holds anything. If it did not, the pointer
 * would move with the camera, and the held body would chase it without end.
 */
export class Follower {
  readonly position = { x: 0, y: 0, z: 0 }
  readonly #lag = { x: 0, y: 0, z: 0 }

  constructor(private readonly body?: AnyBody) {
    this.catchUp()
  }

  afterStep(isHolding: boolean): void {
    const place = this.body?.position.toArray() ?? []
    AXES.forEach((axis, i) => {
      const there = place[i] ?? 0
      this.#lag[axis] = isHolding ? this.position[axis] - there : LAG_KEPT * this.#lag[axis]
      this.position[axis] = there + this.#lag[axis]
    })
  }

  catchUp(): void {
    for (const axis of AXES) this.#lag[axis] = 0
    this.afterStep(false)
  }
}
