import type { Body } from '../bodies/body'
import { type BodyState, stateOf } from '../bodies/state'
import { Vector } from '../geometry/vector'

/**
 * One end of a constraint. Its point is the program's own object: a place in the world, or an offset from a body along
 * the world's axes. Such an offset turns with the body, which is worked out only when it is read.
 */
export class End {
  body: Body | null | undefined = undefined
  state: BodyState | null = null
  /** The point, not brought up to date. */
  given: Vector | null = null
  /** The body's angle for which the point's numbers hold. */
  private knownAngle = 0
  /** The point's numbers when they were last looked at. */
  private knownX = 0
  private knownY = 0
  private wasWritten = false

  get point(): Vector | null {
    const { body, given } = this
    if (!body || !given) return given
    const angle = body.angle
    // As in matter-js, turning a static body by hand leaves the offset alone.
    if (angle !== this.knownAngle && !body.isStatic && (given.x !== 0 || given.y !== 0)) {
      this.wasWritten = this.isEdited
      Vector.rotate(given, angle - this.knownAngle, given)
      this.remember()
    }
    this.knownAngle = angle
    return given
  }

  set point(point: Vector | null) {
    this.given = point
    this.knownAngle = this.body?.angle ?? 0
    this.wasWritten = true
  }

  attach(body: Body | null | undefined): void {
    const { point } = this
    this.body = body
    this.state = body ? stateOf(body) : null
    this.point = point
  }

  /** Where it is in the world. */
  get place(): Vector {
    return Vector.add(this.body?.position ?? Vector.create(), this.point ?? Vector.create())
  }

  /** Whether the program has changed it since the last `accept`. */
  get isEdited(): boolean {
    const { given } = this
    return this.wasWritten || (!!given && (given.x !== this.knownX || given.y !== this.knownY))
  }

  accept(): void {
    this.remember()
    this.wasWritten = false
  }

  private remember(): void {
    this.knownX = this.given?.x ?? 0
    this.knownY = this.given?.y ?? 0
  }
}
