// Restitution, in a pass of its own after the substeps: a point that was hit leaves at a share of its impact speed.
import { angularAt, applyInertia, linearAt, storeTwist, TWIST_BYTES } from 'dimension'
import { List, LIST_BYTES } from '../../base/list'
import { loadVector, offsetBetween, spinOf, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, PairFlag } from '../../base/records/codes'
import { Patch, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, getW, greater, lesser, reciprocal, scale, splatX, splatY, xyz, zero } from '../../base/simd'
import { forgetForces } from '../contacts/patches'
import { accelerationOf } from '../expectation'

/** Points of one face lean on each other, so it takes a few sweeps for them to leave together. */
const SWEEPS = 8

@unmanaged
class Bounce {
  patch!: Patch
  point!: i32
  /** Towards each other: first at the start of the step, then what the point is to leave at. */
  speed!: f32
  /** Towards each other. */
  acceleration!: f32
  startGap!: f32
  impulse!: f32
}

const bounces = changetype<List>(memory.data(LIST_BYTES, 4))

/** @inline */
function bounceAt(index: i32): Bounce {
  return changetype<Bounce>(bounces.data + <usize>index * offsetof<Bounce>())
}

function startVelocityAt(body: Body, anchor: v128): v128 {
  return body.awakeIndex < 0 ? zero() : loadVector(velocityOf(body)) + cross(loadVector(spinOf(body)), anchor)
}

/** Remembers how fast the patch's points approach, before the solver slows them. */
export function noteBouncy(patch: Patch): void {
  if (patch.pair.restitution <= 0 || patch.pair.flags & PairFlag.Vetoed) return
  const a = patch.bodyA
  const b = patch.bodyB
  for (let i = 0; i < <i32>patch.count; i++) {
    const point = pointOf(patch, i)
    const speed = dot(patch.normal, startVelocityAt(a, point.anchorA) - startVelocityAt(b, point.anchorB))
    if (!(speed > world.restitutionThreshold)) continue
    const bounce = changetype<Bounce>(bounces.append(offsetof<Bounce>()))
    bounce.patch = patch
    bounce.point = i
    bounce.speed = speed
    const pull =
      accelerationOf(a, (a.flags & BodyFlag.Forced) !== 0) - accelerationOf(b, (b.flags & BodyFlag.Forced) !== 0)
    bounce.acceleration = dot(patch.normal, pull)
    bounce.startGap = getW(point.anchorA)
    bounce.impulse = 0
  }
}

/** A contact point slides over the flatter body. A ball's stays under its centre. @inline */
function shareOfSlip(body: Body): f32 {
  return body.kind === BodyType.Dynamic ? body.lever * body.lever : 1e20
}

function rebound(bounce: Bounce): void {
  const patch = bounce.patch
  const a = patch.bodyA.solverSlot
  const b = patch.bodyB.solverSlot
  const normal = patch.normal
  const point = pointOf(patch, bounce.point)
  // The bodies have moved on since the anchors were one point. Making them one again keeps angular momentum.
  const apart =
    offsetBetween(patch.bodyA, patch.bodyB) +
    linearAt(b + TWIST_BYTES) -
    linearAt(a + TWIST_BYTES) +
    xyz(point.anchorB - point.anchorA)
  const shares = f32x4(shareOfSlip(patch.bodyA), shareOfSlip(patch.bodyB), 0, 0)
  const unit = reciprocal(splatX(shares) + splatY(shares))
  const armA = cross(xyz(point.anchorA) + apart * splatX(shares) * unit, normal)
  const armB = cross(xyz(point.anchorB) - apart * splatY(shares) * unit, normal)
  const pushA = normal * patch.bodyA.inverseMass
  const pushB = normal * patch.bodyB.inverseMass
  const twirlA = applyInertia(patch.bodyA, armA)
  const twirlB = applyInertia(patch.bodyB, armB)
  const response = dot(normal, pushA + pushB) + dot(armA, twirlA) + dot(armB, twirlB)
  if (!(response > 1e-30)) return
  const parting = dot(normal, linearAt(b) - linearAt(a)) + dot(armB, angularAt(b)) - dot(armA, angularAt(a))
  const push = greater(-bounce.impulse, (bounce.speed - parting) / response)
  bounce.impulse += push
  patch.impulse += push
  storeTwist(a, linearAt(a) - scale(pushA, push), angularAt(a) - scale(twirlA, push))
  storeTwist(b, linearAt(b) + scale(pushB, push), angularAt(b) + scale(twirlB, push))
}

/** Runs after the patches have their final gaps and impulses. */
export function applyBounces(): void {
  let hits = 0
  for (let i = 0; i < bounces.length; i++) {
    const bounce = bounceAt(i)
    const gap = getW(pointOf(bounce.patch, bounce.point).anchorA)
    if (bounce.patch.impulse <= 0 || gap > world.slop) continue
    // It went on gaining speed until it arrived: v² = u² + 2 a s.
    const square = bounce.speed * bounce.speed + 2 * bounce.acceleration * (bounce.startGap - gap)
    bounce.speed = lesser(1e3, bounce.patch.pair.restitution) * sqrt<f32>(greater(0, square))
    memory.copy(changetype<usize>(bounceAt(hits++)), changetype<usize>(bounce), offsetof<Bounce>())
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) for (let i = 0; i < hits; i++) rebound(bounceAt(i))
  for (let i = 0; i < hits; i++) forgetForces(bounceAt(i).patch)
  bounces.length = 0
}
