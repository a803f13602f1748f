// Flush tiles make one flat floor. A body that slides across them still meets the side or the edge of the next tile,
// because it rests a hair below the surface. Such a patch is hidden from the solver when another patch of the same
// shape shows that the tile does not rise above the floor there.
import { boundsOf, compose, rotationToX } from 'dimension'
import { List, LIST_BYTES } from '../../base/list'
import { found } from '../../base/manifold'
import { offsetBetween } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { GeometryFlag, PairFlag } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { Patch, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, getW, getX, lesser, withW } from '../../base/simd'
import { shapeOrigin, shapeRotation } from '../placement'
import { bodies } from '../tables'
import { nextPairOf } from './pairs'
import { bodiesOnSeams, forgetForces, leastGapIn, riderOf, syncPatch } from './patches'

/** Flat faces whose normals are within about 5° bear the body together. A round shape has one true normal. */
const PARALLEL_FACES: f32 = 0.996
const PARALLEL_ROUND: f32 = 0.999999

/** A body on more ground than this is checked against only so many floors. */
const MOST_FLOORS = 32

const patches = changetype<List>(memory.data(LIST_BYTES, 4))

/** @inline */
function shapeOn(rider: Body, patch: Patch): Collider {
  return patch.bodyA === rider ? patch.pair.colliderA : patch.pair.colliderB
}

/** Out of the ground. @inline */
function upOf(rider: Body, patch: Patch): v128 {
  return patch.bodyA === rider ? -patch.normal : patch.normal
}

/** @inline */
function groundOf(rider: Body, patch: Patch): Collider {
  return patch.bodyA === rider ? patch.pair.colliderB : patch.pair.colliderA
}

/** How far a patch's piece of ground rises along `up`, above the rider's origin. */
function topOf(rider: Body, patch: Patch, up: v128): f32 {
  const ground = groundOf(rider, patch)
  if (ground.geometry.flags & GeometryFlag.Parts) {
    const point = pointOf(patch, 0)
    return (
      dot(patch.bodyA === rider ? point.anchorA : point.anchorB, up) - 0.5 * lesser(world.margin, getW(point.anchorA))
    )
  }
  const base = ground.body
  const origin = dot(offsetBetween(rider, base) + shapeOrigin(ground, base.rotation), up)
  if (ground.geometry.flags) return origin
  boundsOf(ground.geometry, compose(rotationToX(up), shapeRotation(ground, base.rotation)))
  return origin + getX(found.upper)
}

/** Whether the patch's piece of ground comes up to the plane of `floor`, and no higher. */
function liesInFloor(rider: Body, patch: Patch, floor: Patch): bool {
  const shape = shapeOn(rider, patch)
  const up = upOf(rider, floor)
  if (shape !== shapeOn(rider, floor) || groundOf(rider, patch).geometry.flags) return false
  if (dot(up, upOf(rider, patch)) > (shape.geometry.rounding > 0 ? PARALLEL_ROUND : PARALLEL_FACES)) return false
  const step = topOf(rider, patch, up) - topOf(rider, floor, up)
  return step <= lesser(world.slop, 0.1 * shape.geometry.innerRadius) && step > -world.margin
}

function isOnSeam(rider: Body, patch: Patch): bool {
  for (let i = 0; i < min(patches.length, MOST_FLOORS); i++) {
    const floor = patches.at<Patch>(i)
    if (
      floor.pair === patch.pair ||
      floor.hidden ||
      floor.pair.flags & PairFlag.Vetoed ||
      !liesInFloor(rider, patch, floor)
    )
      continue
    // Close to a seam each may lie in the other. The nearer one is the real floor.
    if (leastGapIn(floor) <= leastGapIn(patch) || !liesInFloor(rider, floor, patch)) return true
  }
  return false
}

function checkBody(rider: Body): void {
  patches.length = 0
  for (let pair = rider.firstPair; pair; pair = nextPairOf(pair!, rider)) {
    if (!pair.firstPatch || pair.flags & PairFlag.Sensor || riderOf(pair) !== rider) continue
    for (let patch: Patch | null = pair.firstPatch; patch; patch = patch!.next) {
      patch.hidden = false
      patches.push<Patch>(patch)
    }
  }
  for (let i = 0; i < patches.length; i++) {
    const patch = patches.at<Patch>(i)
    patch.hidden = isOnSeam(rider, patch)
    syncPatch(patch)
    if (!patch.hidden) continue
    // The solver is what keeps a recycled patch's gaps up to date, so this one cannot be recycled.
    patch.pair.knownOffset = withW(patch.pair.knownOffset, 0)
    patch.impulse = 0
    forgetForces(patch)
  }
}

export function hideSeams(): void {
  for (let i = 0; i < bodiesOnSeams.length; i++) {
    const id = bodiesOnSeams.at<i32>(i)
    if (!bodies.has(id) || !(bodies.at<Body>(id).flags & BodyFlag.OnSeams)) continue
    bodies.at<Body>(id).flags &= ~(<u16>BodyFlag.OnSeams)
    checkBody(bodies.at<Body>(id))
  }
  bodiesOnSeams.length = 0
}
