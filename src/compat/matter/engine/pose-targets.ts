// Bodies whose pose the program wrote, and that must end a step exactly there.
import { Body as RigidBody } from '../../../2d/body'
import type { Pose } from '../bodies/outline'
import { type BodyState, clampSpeed, Edit } from '../bodies/state'
import { Vector } from '../geometry/vector'
import { BASE_RATE } from '../support/units'

/** A move goes with a velocity if it is the same way, and no more than this many updates' worth of it. */
const MAX_UPDATES_PER_MOVE = 8

function setMotion(rigid: RigidBody, type: RigidBody['type'], { x, y }: Vector, angularVelocity: number): void {
  rigid.type = type
  rigid.velocity = { x: clampSpeed(x), y: clampSpeed(y) }
  rigid.angularVelocity = clampSpeed(angularVelocity)
}

export class PoseTargets {
  private readonly positions = new Map<BodyState, Vector>()
  private readonly angles = new Map<BodyState, number>()
  /** The static bodies that travel to their targets as kinematic ones, and where each sets out from. */
  private readonly kinematic: BodyState[] = []
  private readonly starts: (Pose & { rigid: RigidBody })[] = []

  keepPosition(state: BodyState): void {
    this.positions.set(state, state.position)
  }

  keepAngle(state: BodyState): void {
    this.angles.set(state, state.angle)
  }

  /** Before a step's edits are applied: a body that was kinematic in the last one stops, unless it was moved again. */
  expireMoves(): void {
    if (this.kinematic.length === 0) return
    for (const state of this.kinematic) {
      if (state.isStatic && !state.movedFrom && state.hasVelocityFromMoves)
        state.writtenX = state.writtenY = state.writtenAngularVelocity = 0
      state.markEdited(Edit.Motion)
    }
    this.kinematic.length = 0
  }

  /**
   * Gives the engine an immovable body's motion. One that was moved and has a velocity to match is taken back to where
   * it was, and travels the same way during the step. So it pushes and carries what it meets, and skips over nothing.
   * A velocity without a move drags like a conveyor belt.
   */
  applyMotion(state: BodyState, seconds: number): void {
    const from = seconds > 0 ? state.movedFrom : null
    const linear = state.isStatic ? { x: state.writtenX, y: state.writtenY } : Vector.create()
    const angular = state.isStatic ? state.writtenAngularVelocity : 0
    state.movedFrom = null
    if (from) this.applyMove(state, from, linear, angular, seconds)
    else setMotion(state.rigid, RigidBody.STATIC, Vector.mult(linear, BASE_RATE), angular * BASE_RATE)
  }

  private applyMove(state: BodyState, from: Pose, linear: Vector, angular: number, seconds: number): void {
    const { rigid } = state
    const move = Vector.sub(rigid.position, from.position)
    const turn = rigid.angle - from.angle
    const maxUpdates = MAX_UPDATES_PER_MOVE * Math.max(1, seconds * BASE_RATE)
    const slides = Vector.dot(move, linear) > 0 && Vector.magnitude(move) <= maxUpdates * Vector.magnitude(linear)
    const turns = turn * angular > 0 && Math.abs(turn) <= maxUpdates * Math.abs(angular)
    const velocity = slides ? Vector.div(move, seconds) : Vector.mult(linear, BASE_RATE)
    const type = slides || turns ? RigidBody.KINEMATIC : RigidBody.STATIC
    setMotion(rigid, type, velocity, turns ? turn / seconds : angular * BASE_RATE)
    if (!slides && !turns) return
    this.kinematic.push(state)
    this.positions.set(state, Vector.clone(rigid.position))
    this.keepAngle(state)
    this.starts.push({
      rigid,
      position: slides ? from.position : rigid.position,
      angle: turns ? from.angle : rigid.angle,
    })
  }

  moveToStarts(): void {
    if (this.starts.length === 0) return
    for (const { rigid, position, angle } of this.starts) {
      rigid.position.set(position.x, position.y)
      rigid.angle = angle
    }
    this.starts.length = 0
  }

  moveToTargets(): void {
    if (this.positions.size + this.angles.size === 0) return
    for (const [{ rigid }, { x, y }] of this.positions) rigid.position.set(x, y)
    for (const [{ rigid }, angle] of this.angles) rigid.angle = angle
    this.positions.clear()
    this.angles.clear()
  }
}
