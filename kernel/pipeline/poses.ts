// Where colliders are, relative to the world and to each other.
import { AXES, compose, invert, planeNormal, rotate, rotationBy, unrotate, unrotateAngular } from 'dimension'
import { threadScratch } from '../base/context'
import { difference, loadVector, positionOf } from '../base/precise'
import { Body } from '../base/records/body'
import { GeometryFlag } from '../base/records/codes'
import { Collider, ColliderFlag } from '../base/records/collider'
import { world } from '../base/records/world'
import { abs4, dot, length, scale, splat, yzx, zero, zxy } from '../base/simd'

/** Two colliders, set out as the geometry routines want them. */
@unmanaged
class RelativePose {
  /** B's shape in the frame of A's. */
  rotation!: v128
  translation!: v128
  /** The rotation of A's shape in the world. */
  frame!: v128
  /** From the origin of A's body to that of its shape, and to that of B's body, in the world. */
  originA!: v128
  offset!: v128
}

export const relativePose = threadScratch<RelativePose>()

/** @inline */
export function colliderRotation(collider: Collider, bodyRotation: v128): v128 {
  return collider.flags & ColliderFlag.Centred ? bodyRotation : compose(bodyRotation, collider.rotation)
}

/** From the body's origin to the shape's. @inline */
export function colliderOrigin(collider: Collider, bodyRotation: v128): v128 {
  return collider.flags & ColliderFlag.Centred ? zero() : rotate(bodyRotation, collider.offset)
}

/** The 64-bit point at an address, in the frame of a collider whose rotation in the world is `frame`. @inline */
export function pointInFrame(point: usize, collider: Collider, frame: v128): v128 {
  return unrotate(
    frame,
    difference(point, positionOf(collider.body)) - colliderOrigin(collider, collider.body.rotation),
  )
}

/** `offset` is from A's body to B's. */
export function setRelativePose(a: Collider, b: Collider, rotationA: v128, rotationB: v128, offset: v128): void {
  const frame = (relativePose.frame = colliderRotation(a, rotationA))
  const originA = (relativePose.originA = colliderOrigin(a, rotationA))
  relativePose.offset = offset
  relativePose.rotation = compose(invert(frame), colliderRotation(b, rotationB))
  relativePose.translation = unrotate(frame, offset + colliderOrigin(b, rotationB) - originA)
}

/** The motion of two bodies over a step: straight and at a steady angular velocity. */
@unmanaged
class RelativeMotion {
  /** From A's origin to B's, at the start. */
  offset!: v128
  /** B's travel less A's. */
  travel!: v128
  turnA!: v128
  turnB!: v128
}

export const relativeMotion = threadScratch<RelativeMotion>()

function turned(rotation: v128, turn: v128, time: f32): v128 {
  return v128.any_true(turn) ? compose(rotationBy(scale(turn, time)), rotation) : rotation
}

/** Places two colliders at a time from 0 to 1 along `relativeMotion`. */
export function setRelativePoseAt(a: Collider, b: Collider, time: f32): void {
  const rotationA = turned(a.body.rotation, relativeMotion.turnA, time)
  const rotationB = turned(b.body.rotation, relativeMotion.turnB, time)
  setRelativePose(a, b, rotationA, rotationB, relativeMotion.offset + scale(relativeMotion.travel, time))
}

/** @inline */
export function isUnbounded(collider: Collider): bool {
  return (collider.geometry.flags & GeometryFlag.Unbounded) !== 0
}

/** Whether a box reaches into a half space, or could once that has moved. */
export function halfSpaceReaches(plane: Collider, lower: v128, upper: v128): bool {
  const body = plane.body
  const normal = rotate(colliderRotation(plane, body.rotation), planeNormal())
  const origin = loadVector(positionOf(body))
  const centre = (lower + upper) * splat(0.5) - (origin + colliderOrigin(plane, body.rotation))
  const size = abs4(centre) + (upper - lower) * splat(0.5)
  const rounding = (abs4(origin) + size) * splat(5e-7)
  const moved = dot(abs4(body.predictedTravel) + scale(size, body.predictedAngle) + rounding, splat(1))
  return dot(centre, normal) - dot((upper - lower) * splat(0.5), abs4(normal)) <= moved + world.margin + plane.skin
}

/** The y axis of a collider, in its body's frame. @inline */
export function axisOf(collider: Collider): v128 {
  return rotate(collider.rotation, f32x4(0, 1, 0, 0))
}

/** The part of a turn that moves a wheel's surface: a spin about its own axis does not. @inline */
function tumbleOf(body: Body, turn: v128): v128 {
  const axis = rotate(body.rotation, axisOf(body.firstCollider!))
  return turn - scale(axis, dot(axis, turn))
}

/** The furthest that a turn moves the surface of a body's cores. @inline */
export function arcOf(body: Body, turn: v128): f32 {
  if (AXES === 3 && body.isRevolved) return length(tumbleOf(body, turn)) * body.coreExtent
  const local = abs4(unrotateAngular(body.rotation, turn))
  return length(yzx(local) * zxy(body.halfExtents) + zxy(local) * yzx(body.halfExtents))
}
