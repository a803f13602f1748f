// Contact points that are solved one at a time, apart from the batches, on any two spatial vectors. With
// `allowed` the closing that a point may keep, an iteration of Gauss-Seidel sets
//   λ ← max(minImpulse, λ − (J v + allowed) / response)
import { angularAt, applyInverseInertia, linearAt, storeSpatial } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { pointVelocityOf } from '../../base/precise'
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Manifold, ManifoldPoint, responderOf } from '../../base/records/pair'
import { cross, dot, maxF32, scale, xyz, zero } from '../../base/simd'

@unmanaged
export class Point {
  anchorA!: v128
  anchorB!: v128
  /** On B. */
  frictionImpulse!: v128
  manifold!: Manifold
  /** See `responderOf`. */
  responderA!: Body
  responderB!: Body
  /** The addresses of the vectors. */
  motionA!: usize
  motionB!: usize
  allowed!: f32
  /** The change of speed along the normal that a unit impulse gives. */
  response!: f32
  impulse!: f32
  minImpulse!: f32
  restitution!: f32
}

const POINT_BYTES: usize = (offsetof<Point>() + 15) & ~15

export const points = sharedScratch<List>()

/** @inline */
export function pointAt(index: i32): Point {
  return changetype<Point>(points.data + <usize>index * POINT_BYTES)
}

/** Of a point of a body, as the step begins. */
export function startVelocityAt(body: Body, anchor: v128): v128 {
  return body.awakeIndex < 0 ? zero() : pointVelocityOf(body, anchor)
}

export function responseOf(body: Body, anchor: v128, direction: v128): f32 {
  const angular = cross(anchor, direction)
  return dot(direction, direction * body.inverseMass) + dot(angular, applyInverseInertia(body, angular))
}

/** u · M⁻¹ u at a point, for a direction u. */
export function responseAlong(point: Point, direction: v128): f32 {
  return responseOf(point.responderA, point.anchorA, direction) + responseOf(point.responderB, point.anchorB, direction)
}

export function addPoint(
  manifold: Manifold,
  contact: ManifoldPoint,
  a: usize,
  b: usize,
  allowed: f32,
  restitution: f32 = 0,
): void {
  const point = changetype<Point>(points.append(POINT_BYTES))
  point.anchorA = xyz(contact.anchorA)
  point.anchorB = xyz(contact.anchorB)
  point.frictionImpulse = zero()
  point.manifold = manifold
  point.responderA = responderOf(manifold.pair, manifold.bodyA)
  point.responderB = responderOf(manifold.pair, manifold.bodyB)
  point.motionA = a
  point.motionB = b
  point.allowed = allowed
  point.restitution = restitution
  point.response = responseAlong(point, manifold.normal)
  point.impulse = point.minImpulse = 0
  if (!(point.response > 1e-30)) points.length--
}

/** B's, less A's. */
export function velocityAt(point: Point): v128 {
  const a = point.motionA
  const b = point.motionB
  return linearAt(b) - linearAt(a) + (cross(angularAt(b), point.anchorB) - cross(angularAt(a), point.anchorA))
}

function push(body: Body, motion: usize, anchor: v128, impulse: v128): void {
  if (body.motionType !== BodyType.Dynamic) return
  const angular = angularAt(motion) + applyInverseInertia(body, cross(anchor, impulse))
  storeSpatial(motion, linearAt(motion) + impulse * body.inverseMass, angular)
}

export function pushApart(point: Point, impulse: v128): void {
  push(point.responderA, point.motionA, point.anchorA, -impulse)
  push(point.responderB, point.motionB, point.anchorB, impulse)
}

/** J x, for the spatial vectors at two addresses. */
export function openingOf(manifold: Manifold, point: ManifoldPoint, a: usize, b: usize): f32 {
  const turning = cross(angularAt(b), point.anchorB) - cross(angularAt(a), point.anchorA)
  return dot(manifold.normal, linearAt(b) - linearAt(a) + turning)
}

/** Along the normals. Returns the greatest change of speed. */
export function iteratePoints(): f32 {
  let change: f32 = 0
  for (let i = 0; i < points.length; i++) {
    const point = pointAt(i)
    const normal = point.manifold.normal
    const speed = dot(normal, velocityAt(point)) + point.allowed
    const increment = maxF32(point.minImpulse - point.impulse, -speed / point.response)
    point.impulse += increment
    pushApart(point, scale(normal, increment))
    change = maxF32(change, abs<f32>(increment) * point.response)
  }
  return change
}

/** @inline */
export function forgetPoints(): void {
  points.length = 0
}
