// Bodies that the program puts in place by hand, and that must end a step exactly there.
import { Body as RigidBody } from '../../../2d/body'
import type { Frame } from '../bodies/outline'
import { type BodyState, Edit, limited } from '../bodies/state'
import { Vector } from '../geometry/vector'
import { BASE_RATE } from '../support/units'

/** A move goes with a velocity if it is the same way, and no more than this many updates' worth of it. */
const MOST_UPDATES_PER_MOVE = 8

export class Placements {
  /** While true, a step is under way and has yet to move the bodies. */
  isRecording = false
  private readonly positions = new Map<BodyState, Vector>()
  private readonly angles = new Map<BodyState, number>()
  private readonly swept: BodyState[] = []
  private readonly starts: (Frame & { rigid: RigidBody })[] = []

  keepPosition(state: BodyState): void {
    if (this.isRecording) this.positions.set(state, Vector.clone(state.position))
  }

  keepAngle(state: BodyState): void {
    if (this.isRecording) this.angles.set(state, state.rigid.angle)
  }

  /** Before a step's edits are applied: a body that was swept in the last one needs another look. */
  review(): void {
    for (const state of this.swept) {
      if (state.isStatic && !state.movedFrom && state.isPacedByMoves)
        state.writtenX = state.writtenY = state.writtenSpin = 0
      state.edited(Edit.Drive)
    }
    this.swept.length = 0
  }

  /**
   * Gives the engine a held body's motion. One that was moved and has a velocity to match is taken back to where it
   * was, and travels the same way during the step. So it pushes and carries what it meets, and skips over nothing.
   * A velocity without a move drags like a conveyor belt.
   */
  drive(state: BodyState, seconds: number): void {
    const { rigid } = state
    const from = seconds > 0 ? state.movedFrom : null
    const written = state.isStatic ? { x: state.writtenX, y: state.writtenY } : Vector.create()
    const writtenSpin = state.isStatic ? state.writtenSpin : 0
    const move = from ? Vector.sub(rigid.position, from.position) : Vector.create()
    const turn = from ? rigid.angle - from.angle : 0
    const reach = MOST_UPDATES_PER_MOVE * Math.max(1, seconds * BASE_RATE)
    const slides = Vector.dot(move, written) > 0 && Vector.magnitude(move) <= reach * Vector.magnitude(written)
    const turns = turn * writtenSpin > 0 && Math.abs(turn) <= reach * Math.abs(writtenSpin)
    const velocity = slides ? Vector.div(move, seconds) : Vector.mult(written, BASE_RATE)

    state.movedFrom = null
    rigid.type = slides || turns ? RigidBody.KINEMATIC : RigidBody.STATIC
    rigid.velocity.set(limited(velocity.x), limited(velocity.y))
    rigid.angularVelocity = limited(turns ? turn / seconds : writtenSpin * BASE_RATE)
    if (!slides && !turns) return
    this.swept.push(state)
    this.positions.set(state, Vector.clone(rigid.position))
    this.angles.set(state, rigid.angle)
    this.starts.push({
      rigid,
      position: slides ? from!.position : rigid.position,
      angle: turns ? from!.angle : rigid.angle,
    })
  }

  /** Last before the step, since constraints are measured from where the bodies will be. */
  rewind(): void {
    for (const { rigid, position, angle } of this.starts) {
      rigid.position.set(position.x, position.y)
      rigid.angle = angle
    }
    this.starts.length = 0
  }

  /** After the step. */
  restore(): void {
    this.isRecording = false
    if (this.positions.size + this.angles.size === 0) return
    for (const [{ rigid }, { x, y }] of this.positions) rigid.position.set(x, y)
    for (const [{ rigid }, angle] of this.angles) rigid.angle = angle
    this.positions.clear()
    this.angles.clear()
  }
}
