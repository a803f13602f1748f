// Chooses the engine's joint for a constraint, and writes the constraint's state to it.
import type { Body as RigidBody } from '../../../2d/body'
import { DistanceConstraint, PointToPointConstraint } from '../../../2d/constraints'
import { Vec2 } from '../../../2d/maths/vec2'
import { MAX_OFFSET } from '../../../core/limits'
import { toLocal } from '../bodies/outline'
import type { BodyHost, BodyState } from '../bodies/state'
import { hasSpring, pivotOf } from '../engine-access'
import { Vector } from '../geometry/vector'
import { reject } from '../support/input'
import { BASE_RATE } from '../support/units'
import type { Anchor } from './anchor'
import { ScaledTorqueJoint } from './scaled-torque-joint'
import { decayFromStiffness, RIGID_STIFFNESS, springOf, type SpringSettings } from './spring'
import type { ConstraintState } from './state'

/** In pixels. A shorter constraint is a point constraint, since it has no direction to speak of. */
const MIN_DISTANCE = 0.5

/** The most that a pointer may accelerate what it drags, in px/s². More would press it into a wall. */
const MAX_DRAG_ACCELERATION = 100 * BASE_RATE * BASE_RATE

type Joint = DistanceConstraint | PointToPointConstraint | ScaledTorqueJoint

const isInRange = ({ x, y }: Vector): boolean => Math.abs(x) <= MAX_OFFSET && Math.abs(y) <= MAX_OFFSET

/** A write wakes the bodies, so rounding must not cause one. */
function movePivot(joint: Joint, field: 'pivotA' | 'pivotB', wanted: Vector): void {
  const pivot = joint instanceof ScaledTorqueJoint ? joint[field] : pivotOf(joint, field)
  if (Vector.magnitudeSquared(Vector.sub(pivot, wanted)) > 1e-12) joint[field] = new Vec2(wanted.x, wanted.y)
}

export class JointBinding {
  private joint: Joint | null = null
  private isPointConstraint = false
  /** The world's step count when the joint was made. */
  private stepOfCreation = 0
  /** The body that a dragged anchor pulls along. */
  private draggedBody: BodyState | null = null

  /** `ground` is the body that an anchor in the world is on. */
  constructor(
    private readonly state: ConstraintState,
    private readonly bodies: BodyHost,
    private readonly ground: RigidBody,
  ) {}

  /** Then nothing that happens to other bodies concerns it. */
  get isBetweenDynamicBodies(): boolean {
    return !!this.joint && this.isOnDynamicBody(this.state.anchorA) && this.isOnDynamicBody(this.state.anchorB)
  }

  /** Whether it is a spring with a length, from a point that stays put to a body that may pass that point. */
  get isSling(): boolean {
    const { anchorA, anchorB, stiffness } = this.state
    const isSpring = !!this.joint && !this.isPointConstraint && stiffness < RIGID_STIFFNESS
    return isSpring && this.isOnDynamicBody(anchorA) !== this.isOnDynamicBody(anchorB)
  }

  /** Says whether the joint depends on poses, and so must be flushed again for the next step. */
  flush(settings: SpringSettings): boolean {
    const { state, ground } = this
    const { anchorA, anchorB } = state
    if (this.joint && ((!anchorA.body && anchorA.isEdited) || (!anchorB.body && anchorB.isEdited)))
      state.isDragged = true
    const points = [anchorA.worldPoint, anchorB.worldPoint]
    anchorA.markClean()
    anchorB.markClean()

    const [bodyA, bodyB] = [this.bodyOf(anchorA), this.bodyOf(anchorB)]
    const hasNoForce = state.stiffness === 0 && state.damping === 0
    if (this.isDetached(anchorA) || this.isDetached(anchorB) || bodyA === bodyB || hasNoForce) {
      this.removeJoint()
      return false
    }

    const onlyBody = bodyA && bodyB ? null : (bodyA ?? bodyB)!
    const angularStiffness = Math.min(1, state.angularStiffness)
    const isShifted = !!onlyBody && angularStiffness > 0
    if (isShifted) {
      // Against the world, moving both ends towards the body's centre takes away just that share of the torque.
      const shift = Vector.mult(Vector.sub(points[bodyA ? 0 : 1], onlyBody.position), angularStiffness)
      for (const point of points) Vector.sub(point, shift, point)
    }
    const pivotA = bodyA ? toLocal(bodyA, points[0]) : points[0]
    const pivotB = bodyB ? toLocal(bodyB, points[1]) : points[1]
    if (!isInRange(pivotA) || !isInRange(pivotB)) {
      const got = points.map(({ x, y }) => `(${x}, ${y})`).join(' and ')
      return reject(state.constraint, 'each point', `must be finite, got ${got}`)
    }

    const joint = this.jointBetween(bodyA?.rigid ?? ground, bodyB?.rigid ?? ground, !onlyBody && angularStiffness > 0)
    movePivot(joint, 'pivotA', pivotA)
    movePivot(joint, 'pivotB', pivotB)
    if (!(joint instanceof PointToPointConstraint)) joint.distance = Math.min(state.length, MAX_OFFSET)
    this.draggedBody = state.isDragged ? onlyBody : null
    if (joint instanceof ScaledTorqueJoint) {
      joint.spring = springOf(state, { ...settings, substep: 0 }, true)
      joint.torqueScale = 1 - angularStiffness
    } else {
      const spring = springOf(state, settings, this.isBetweenDynamicBodies)
      if (spring || hasSpring(joint)) joint.spring = spring ?? {}
      if (onlyBody) joint.maxForce = state.isDragged ? MAX_DRAG_ACCELERATION * onlyBody.rigid.mass : Infinity
    }
    return isShifted || !!anchorA.state?.root.isStatic || !!anchorB.state?.root.isStatic
  }

  /**
   * For a sling, ahead of an update. matter-js pulls from where the body ends an update, which is what damps its springs. As
   * the body passes the anchor the pull turns round, and for that same reason it does so early.
   */
  passAnchor({ iterations }: SpringSettings, updates: number): void {
    const { anchorA, anchorB, stiffness, length } = this.state
    const [moving, fixed] = this.isOnDynamicBody(anchorA) ? [anchorA, anchorB] : [anchorB, anchorA]
    const body = moving.state!
    const velocity = { x: body.velocityX, y: body.velocityY }
    if (velocity.x === 0 && velocity.y === 0) return
    const before = Vector.sub(moving.worldPoint, fixed.worldPoint)
    const after = Vector.add(before, Vector.mult(velocity, updates))
    if (Vector.dot(before, after) >= 0) return
    const turn = Vector.sub(Vector.normalise(after), Vector.normalise(before))
    const gain = Vector.mult(turn, length * Math.min(1, 2 * decayFromStiffness(stiffness, iterations)))
    body.setVelocity(velocity.x + gain.x, velocity.y + gain.y)
  }

  /** A body that was being dragged is thrown. */
  removeJoint(): void {
    if (!this.joint) return
    const { draggedBody } = this
    const { world } = this.bodies
    if (draggedBody?.rigid.world === world && world.stepnumber > this.stepOfCreation)
      draggedBody.setVelocityFromLastMove()
    world.removeConstraint(this.joint)
    this.joint = this.draggedBody = null
  }

  /** The whole body that an anchor is on, if that is in this world. */
  private bodyOf({ state }: Anchor): BodyState | null {
    return state?.root.host === this.bodies ? state.root : null
  }

  /** A static body outside the world counts as a point in it. Any other such body anchors nothing. */
  private isDetached(anchor: Anchor): boolean {
    return anchor.state ? !this.bodyOf(anchor) && !anchor.state.root.isStatic : !anchor.point
  }

  private isOnDynamicBody({ state }: Anchor): boolean {
    return state?.host === this.bodies && !state.isStatic && state.root === state
  }

  /** The joint that there is, if it is of the right kind and between these bodies, or else a new one. */
  private jointBetween(bodyA: RigidBody, bodyB: RigidBody, scalesTorque: boolean): Joint {
    const { joint } = this
    const isPointConstraint = this.state.length < MIN_DISTANCE
    const isSameKind =
      isPointConstraint === this.isPointConstraint && scalesTorque === joint instanceof ScaledTorqueJoint
    if (isSameKind && joint?.bodyA === bodyA && joint.bodyB === bodyB) return joint
    this.removeJoint()
    this.isPointConstraint = isPointConstraint
    this.stepOfCreation = this.bodies.world.stepnumber
    if (scalesTorque) this.joint = new ScaledTorqueJoint(bodyA, bodyB, isPointConstraint)
    else if (isPointConstraint) this.joint = new PointToPointConstraint(bodyA, new Vec2(), bodyB, new Vec2())
    else this.joint = new DistanceConstraint(bodyA, bodyB, 1)
    this.bodies.world.addConstraint(this.joint)
    return this.joint
  }
}
