// What each kind of joint row measures, and its Jacobian J: the row's rate is J v.
import {
  angularAt,
  applyInverseInertia,
  compose,
  DISPLACEMENT,
  linearAt,
  measureAngle,
  rotate,
  rotationBy,
  SPATIAL_BYTES,
  storeSpatial,
} from 'dimension'
import { threadScratch } from '../../base/context'
import { measuredAngle } from '../../base/measured-angle'
import { loadVector, offsetBetween, positionOf } from '../../base/precise'
import { Body } from '../../base/records/body'
import { RowKind } from '../../base/records/codes'
import { isLength, Joint, JointRow } from '../../base/records/joint'
import { world } from '../../base/records/world'
import { cross, dot, getX, length, scale, splat, sumOfLanes, zero } from '../../base/simd'
import { lastingForce } from '../../base/softness'
import { curvatureFactor } from '../../base/turning-anchors'

/** A row of one joint keeps four spatial vectors: J for A and for B, and from here on M⁻¹ Jᵀ for A and for B. */
export const RESPONSE: usize = 2 * SPATIAL_BYTES

/** A joint's bodies as they stand in this substep. */
@unmanaged
class JointPose {
  rotationA!: v128
  rotationB!: v128
  turnA!: v128
  turnB!: v128
  armA!: v128
  armB!: v128
  /** From anchor A to anchor B. */
  span!: v128
}

export const jointPose = threadScratch<JointPose>()

/** @inline */
export function setJointPose(joint: Joint): void {
  const a = joint.bodyA.solverState + DISPLACEMENT
  const b = joint.bodyB.solverState + DISPLACEMENT
  jointPose.rotationA = compose(rotationBy((jointPose.turnA = angularAt(a))), joint.bodyA.rotation)
  jointPose.rotationB = compose(rotationBy((jointPose.turnB = angularAt(b))), joint.bodyB.rotation)
  jointPose.armA = rotate(jointPose.rotationA, joint.localAnchorA)
  jointPose.armB = rotate(jointPose.rotationB, joint.localAnchorB)
  jointPose.span =
    offsetBetween(joint.bodyA, joint.bodyB) + (jointPose.armB - jointPose.armA) + (linearAt(b) - linearAt(a))
}

/** From a point in the world to an anchor. */
function ropeFrom(ground: v128, body: Body, arm: v128): v128 {
  return loadVector(positionOf(body)) - ground + (linearAt(body.solverState + DISPLACEMENT) + arm)
}

/** A span of no length has any direction. @inline */
export function directionOf(span: v128): v128 {
  return length(span) > 1e-12 ? scale(span, 1 / length(span)) : f32x4(0, 1, 0, 0)
}

/**
 * Sets the row's value and writes its Jacobians, for the joint of `setJointPose`. Not for a gear.
 * With r the arms and d the span, a length along u has the value u · d, and
 *   J v = u · (vB − vA) + (rB × u) · ωB − (rA × u) · ωA
 * An angle about u has J v = u · (ωB − ωA).
 */
export function measureRow(joint: Joint, row: JointRow, jacobians: usize): void {
  let linearA = zero(),
    linearB = zero(),
    angularA: v128,
    angularB: v128
  const kind = row.kind
  if (kind === RowKind.Raw) {
    linearA = row.axisA
    linearB = row.axisB
    angularA = row.referenceA
    angularB = row.referenceB
  } else if (kind === RowKind.Pulley) {
    const ropeA = ropeFrom(row.referenceA, joint.bodyA, jointPose.armA)
    const ropeB = ropeFrom(row.referenceB, joint.bodyB, jointPose.armB)
    linearA = directionOf(ropeA)
    linearB = scale(directionOf(ropeB), getX(row.axisA))
    angularA = cross(jointPose.armA, linearA)
    angularB = cross(jointPose.armB, linearB)
    row.value = dot(ropeA, linearA) + dot(ropeB, linearB)
  } else if (isLength(kind)) {
    const span = jointPose.span
    if (kind === RowKind.Distance) linearB = directionOf(span)
    else linearB = kind === RowKind.Slide ? rotate(jointPose.rotationA, row.axisA) : row.axisA
    linearA = -linearB
    // A slide's axis turns with A, so A's arm reaches all the way to B's anchor.
    angularA = cross(linearB, kind === RowKind.Slide ? jointPose.armA + span : jointPose.armA)
    angularB = cross(jointPose.armB, linearB)
    row.value = dot(span, linearB)
  } else {
    row.value = measureAngle(joint, row, jointPose.rotationA, jointPose.rotationB, jointPose.turnA, jointPose.turnB)
    angularB = measuredAngle.axis
    angularA = -angularB
  }
  storeSpatial(jacobians, linearA, angularA)
  storeSpatial(jacobians + SPATIAL_BYTES, linearB, angularB)
}

/** J v, for one body. @inline */
export function product(jacobian: usize, velocity: usize): f32 {
  const terms = v128.load(jacobian) * v128.load(velocity)
  return sumOfLanes(SPATIAL_BYTES === 16 ? terms : terms + v128.load(jacobian, 16) * v128.load(velocity, 16))
}

/** The same for A and B, whose Jacobians lie side by side. @inline */
export function rateOf(jacobians: usize, a: usize, b: usize): f32 {
  return product(jacobians, a) + product(jacobians + SPATIAL_BYTES, b)
}

/** Adds multiples of two spatial vectors that lie side by side to those at `a` and `b`. */
export function addResponses(a: usize, b: usize, responses: usize, impulse: f32): void {
  for (let at: usize = 0; at < SPATIAL_BYTES; at += 16) {
    v128.store(a + at, v128.load(a + at) + scale(v128.load(responses + at), impulse))
    v128.store(b + at, v128.load(b + at) + scale(v128.load(responses + at, SPATIAL_BYTES), impulse))
  }
}

/** Gives a row the force of its impulse, and adds that to its joint's reaction. `onB` is its Jacobian for B. */
export function storeRowForce(joint: Joint, row: JointRow, onB: usize, impulse: f32): void {
  const force = (row.force = getX(lastingForce(splat(row.force), splat(impulse))))
  if (dot(linearAt(onB), linearAt(onB)) > 0) joint.reactionForce += scale(linearAt(onB), force)
  else joint.reactionTorque += scale(angularAt(onB), force)
}

/** @inline */
function storeResponse(body: Body, jacobian: usize): void {
  storeSpatial(
    jacobian + RESPONSE,
    linearAt(jacobian) * body.inverseMass,
    applyInverseInertia(body, angularAt(jacobian)),
  )
}

/** Measures a row, writes its responses after its Jacobians, and returns its effective mass 1 / (J M⁻¹ Jᵀ). @inline */
export function linearise(joint: Joint, row: JointRow, jacobians: usize): f32 {
  measureRow(joint, row, jacobians)
  storeResponse(joint.bodyA, jacobians)
  storeResponse(joint.bodyB, jacobians + SPATIAL_BYTES)
  const response = rateOf(jacobians, jacobians + RESPONSE, jacobians + RESPONSE + SPATIAL_BYTES)
  return response > 1e-30 ? 1 / response : 0
}

/**
 * The speed at which a distance ℓ along u will grow in the next substep because the anchors move on curves. With Ω the
 * rate at which u turns, it is ½ h (Ω² ℓ + u · ωB × (ωB × rB) − u · ωA × (ωA × rA)).
 */
export function curvatureOf(joint: Joint, distance: f32): f32 {
  if (!(distance > world.slop)) return 0
  const angularVelocityA = angularAt(joint.bodyA.solverState)
  const angularVelocityB = angularAt(joint.bodyB.solverState)
  const anchorVelocityA = cross(angularVelocityA, jointPose.armA)
  const anchorVelocityB = cross(angularVelocityB, jointPose.armB)
  const direction = scale(jointPose.span, 1 / distance)
  const rodRate = scale(
    cross(
      direction,
      linearAt(joint.bodyB.solverState) + anchorVelocityB - linearAt(joint.bodyA.solverState) - anchorVelocityA,
    ),
    1 / distance,
  )
  const squares = f32x4(
    dot(rodRate, rodRate),
    dot(angularVelocityA, angularVelocityA),
    dot(angularVelocityB, angularVelocityB),
    0,
  )
  const accelerations = f32x4(
    getX(squares) * distance,
    -dot(direction, cross(angularVelocityA, anchorVelocityA)),
    dot(direction, cross(angularVelocityB, anchorVelocityB)),
    0,
  )
  return dot(accelerations, curvatureFactor(squares))
}
