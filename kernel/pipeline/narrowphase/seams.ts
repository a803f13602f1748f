// An edge of the ground is real only where the whole surface turns away. Each piece is collided alone, so a body that
// crosses flush pieces meets their edges and sides too. Such a contact is a ghost: it lies in the plane of another of
// the body's contacts, the floor, and its own plane is not that of any surface that rises from there.
import { allAxes, distanceToPoint, findParts, isRevolved, partOf, rotate, unrotate } from 'dimension'
import { sharedScratch } from '../../base/context'
import { foundParts } from '../../base/geometry-results'
import { List } from '../../base/list'
import { offsetBetween } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, GeometryFlag, PairFlag } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import {
  anchorOn,
  colliderIn,
  Manifold,
  minSeparationIn,
  normalInto,
  otherColliderIn,
  partnerIn,
  pointOf,
} from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, length, minF32, scale, xyz } from '../../base/simd'
import { FLUSH_SHARE, HUGE, LEVEL_SLOPE, NEARLY_PARALLEL } from '../../base/tolerances'
import { axisOf, colliderOrigin, colliderRotation } from '../poses'
import { bodies } from '../tables'
import { bodiesOnSeams, bodyOnGroundOf, hideManifold, syncManifold } from './manifolds'
import { reduceFace } from './reduction'

/** A body on more ground than this is checked against only so many floors. */
const MAX_FLOORS = 32

const manifolds = sharedScratch<List>()

/** From the ground's origin to one of a manifold's points on it. @inline */
function groundAnchorOf(body: Body, manifold: Manifold, index: i32): v128 {
  return xyz(manifold.bodyA === body ? pointOf(manifold, index).anchorB : pointOf(manifold, index).anchorA)
}

/** Of a manifold's points on the ground, the highest along `up`. */
function highestAnchor(body: Body, manifold: Manifold, up: v128): v128 {
  let highest = groundAnchorOf(body, manifold, 0)
  for (let i = 1; i < <i32>manifold.count; i++) {
    if (dot(groundAnchorOf(body, manifold, i) - highest, up) > 0) highest = groundAnchorOf(body, manifold, i)
  }
  return highest
}

/** Whether a piece of ground comes within some distance of a point, which is given from its body's origin. */
function comesNear(ground: Collider, anchor: v128, distance: f32): bool {
  const rotation = ground.body.rotation
  const point = unrotate(colliderRotation(ground, rotation), anchor - colliderOrigin(ground, rotation))
  if (!(ground.geometry.flags & GeometryFlag.Parts)) return distanceToPoint(ground.geometry, point) < distance
  findParts(ground.geometry, point - allAxes(distance), point + allAxes(distance))
  for (let i = 0; i < foundParts.length; i++) {
    if (distanceToPoint(partOf(ground.geometry, foundParts.at<i32>(i)), point) < distance) return true
  }
  return false
}

/** How high the lowest of a manifold's points on the body is, from the body's origin. */
function lowestOnBody(body: Body, manifold: Manifold, up: v128): f32 {
  let lowest = HUGE
  for (let i = 0; i < <i32>manifold.count; i++) lowest = minF32(lowest, dot(anchorOn(body, manifold, i), up))
  return lowest
}

/** A floor under one shape of a compound also carries another over what lies ahead, unless that hangs lower, as a hook does. */
function carriesOver(body: Body, floor: Manifold, manifold: Manifold, up: v128): bool {
  return (
    minSeparationIn(manifold) > world.slop &&
    lowestOnBody(body, manifold, up) > lowestOnBody(body, floor, up) - world.slop
  )
}

function isGhost(body: Body, manifold: Manifold, floor: Manifold): bool {
  const up = normalInto(body, floor)
  const normal = normalInto(body, manifold)
  const uphill = up - scale(normal, dot(up, normal))
  const slope = length(uphill)
  const shape = colliderIn(manifold.pair, body)
  if (slope < LEVEL_SLOPE || (shape !== colliderIn(floor.pair, body) && !carriesOver(body, floor, manifold, up)))
    return false
  const ground = otherColliderIn(manifold.pair, body)
  const anchor = highestAnchor(body, manifold, up)
  const height = dot(
    offsetBetween(otherColliderIn(floor.pair, body).body, ground.body) + anchor - highestAnchor(body, floor, up),
    up,
  )
  if (height > minF32(world.slop, FLUSH_SHARE * shape.geometry.innerRadius) || height < -world.margin) return false
  // A step up its plane stays on the surface of a ramp. From an edge, it leaves the surface by as much as it rises.
  return !comesNear(ground, anchor + scale(uphill, world.margin / slope), 0.25 * slope * world.margin)
}

/** Whether another manifold can stand in for this one. All the ground is one surface, and so is each compound. @inline */
function canStandIn(body: Body, other: Manifold, manifold: Manifold): bool {
  if (other === manifold || other.hidden || other.pair.flags & PairFlag.Vetoed) return false
  const first = partnerIn(other.pair, body)
  const second = partnerIn(manifold.pair, body)
  return first === second || !((first.motionType | second.motionType) & BodyType.Dynamic)
}

/**
 * A gap of width w lets a shape dip by w² / 8r, and on the way across it falls by g w² / 2v². So it clears any narrow gap
 * once v² is over 4 g r.
 */
function fliesAcross(body: Body, floor: Manifold): bool {
  const travel = floor.bodyB.predictedTravel - floor.bodyA.predictedTravel
  const radius = colliderIn(floor.pair, body).geometry.innerRadius
  return dot(travel, travel) >= 4 * length(world.gravity) * radius * world.boundsDt * world.boundsDt
}

/**
 * In a narrow gap, or in a hollow of narrow faces, each of two manifolds is a ghost to the other. A body that dips in rests on
 * both. For one that flies across, the nearer is the floor.
 */
function isGhostOf(body: Body, manifold: Manifold, floor: Manifold): bool {
  if (!canStandIn(body, floor, manifold) || !isGhost(body, manifold, floor)) return false
  const isNearer = fliesAcross(body, floor) && minSeparationIn(floor) <= minSeparationIn(manifold)
  return isNearer || !isGhost(body, floor, manifold)
}

/** Gives a manifold another normal, and the separations along it at the start of the step. */
function turnManifold(manifold: Manifold, normal: v128): void {
  const a = manifold.bodyA
  const b = manifold.bodyB
  const offset = offsetBetween(a, b)
  manifold.normal = normal
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    const turned = cross(b.predictedTurn, point.anchorB) - cross(a.predictedTurn, point.anchorA)
    point.separation = dot(normal, offset + point.anchorB - point.anchorA - scale(turned, manifold.pair.impactTime))
  }
}

/** Whether a shape has no curved surface turned to a floor. */
function standsFlat(shape: Collider, up: v128): bool {
  if (shape.geometry.convexRadius > 0) return false
  return !isRevolved(shape.geometry) || abs<f32>(dot(rotate(shape.body.rotation, axisOf(shape)), up)) > NEARLY_PARALLEL
}

/** A shape that stands flat may be standing on a ghost that is nearly level, so that one is levelled and not hidden. */
function disarmIfGhost(body: Body, manifold: Manifold): void {
  let level: Manifold | null = null
  for (let i = 0; i < min(manifolds.length, MAX_FLOORS); i++) {
    const floor = manifolds.at<Manifold>(i)
    if (!isGhostOf(body, manifold, floor)) continue
    const up = normalInto(body, floor)
    if (dot(up, normalInto(body, manifold)) < NEARLY_PARALLEL || !standsFlat(colliderIn(manifold.pair, body), up))
      return hideManifold(manifold)
    level = floor
  }
  if (level) turnManifold(manifold, manifold.bodyA === body ? -normalInto(body, level) : normalInto(body, level))
}

function checkBody(body: Body): void {
  manifolds.length = 0
  for (let manifold = body.firstFloor; manifold; manifold = manifold!.nextFloor) {
    manifold.hidden = false
    manifolds.push<Manifold>(manifold)
  }
  for (let i = 0; i < manifolds.length; i++) disarmIfGhost(body, manifolds.at<Manifold>(i))
  for (let i = 0; i < min(manifolds.length, MAX_FLOORS); i++) {
    const manifold = manifolds.at<Manifold>(i)
    if (!manifold.hidden && !bodyOnGroundOf(manifold.pair)) reduceFace(body, manifolds, i)
  }
  for (let i = 0; i < manifolds.length; i++) syncManifold(manifolds.at<Manifold>(i))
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
