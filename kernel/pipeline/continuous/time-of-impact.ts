// When two shapes on `relativeMotion` first come within some separation of each other, by conservative advancement
// (Mirtich): the separation along a separating axis cannot shrink faster than a known rate, so time may advance by the
// separation over that rate.
import { allAxes, findParts, partOf, rotate, roughSeparation, separationBound } from 'dimension'
import { found, foundParts } from '../../base/geometry-results'
import { areBoth, Body } from '../../base/records/body'
import { BodyType, GeometryFlag } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { Geometry, isBoundedConvex } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import { cross, dot, length, max4, maxF32, min4, minF32, zero } from '../../base/simd'
import { GROUND_DEPTH_SHARE, HUGE, MIN_SAFE_TRAVEL_SHARE, SAFE_TRAVEL_SHARE } from '../../base/tolerances'
import { arcOf, relativeMotion, relativePose, setRelativePoseAt } from '../poses'

/** The time of an impact that does not happen in this step. */
export const NEVER: f32 = 2

/**
 * A grazing, spinning shape advances little in each iteration. After this many it is taken to have hit, which errs on
 * the safe side.
 */
const MAX_ITERATIONS = 48
/** A cheap axis may make slow progress, so only this many try one. */
const ROUGH_ITERATIONS = 8

function arcAlong(body: Body, turn: v128, normal: v128, extent: f32): f32 {
  return minF32(arcOf(body, turn), length(cross(turn, normal)) * extent)
}

/** The most that the separation along a normal, given in the world, can shrink in a whole step. */
function closingBound(a: Body, b: Body, normal: v128): f32 {
  const approach = -dot(normal, relativeMotion.travel)
  const turns = v128.or(relativeMotion.turnA, relativeMotion.turnB)
  if (!v128.any_true(turns)) return approach
  const inWorld =
    approach +
    arcAlong(a, relativeMotion.turnA, normal, a.coreExtent) +
    arcAlong(b, relativeMotion.turnB, normal, b.coreExtent)
  // With the axis fixed to the larger body, only the smaller one's extent counts. That suits a drum or a tilting floor.
  // If that body turns by θ, and d is the offset and t the travel, the separation along n shrinks at the rate
  //   −n · t + n · (θ × d)
  // whose second term is `carried`. In a step the rate changes by at most 2 |θ| |t| + |θ|² |d|, which is `curving`.
  const carrier = a.coreExtent > b.coreExtent ? relativeMotion.turnA : relativeMotion.turnB
  const angle = length(carrier)
  const carried = dot(normal, cross(carrier, relativePose.offset))
  const curving = angle * (2 * length(relativeMotion.travel) + angle * length(relativePose.offset))
  return minF32(
    inWorld,
    approach +
      carried +
      curving +
      length(relativeMotion.turnB - relativeMotion.turnA) * minF32(a.coreExtent, b.coreExtent),
  )
}

/** `shape` is A's geometry or one of its parts. */
function advance(a: Collider, b: Collider, shape: Geometry, target: f32, isDepth: bool, limit: f32): f32 {
  let time: f32 = 0
  let goal = target
  let earlier: f32 = 0
  let side = zero()
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    setRelativePoseAt(a, b, time)
    // Most casts come to nothing, and any axis can show that. The best one is sought only near the goal.
    let separation = -HUGE
    if (iteration < ROUGH_ITERATIONS)
      separation = roughSeparation(shape, b.geometry, relativePose.rotation, relativePose.translation, side)
    const isRough = separation > target + (isDepth ? 0.5 : 4) * abs<f32>(target)
    if (!isRough) separation = separationBound(shape, b.geometry, relativePose.rotation, relativePose.translation)
    if (isDepth && iteration === 0) goal = minF32(target, separation + 0.25 * target)
    // It only ever approaches the goal, so it ends within a share of the target.
    if (separation < goal + (isDepth ? 0.125 : 0.5) * abs<f32>(target)) return time
    // Thin shapes can never be deep in each other. That they have crossed shows only in the way out turning round.
    if (isDepth && separation < 0 && dot(found.normal, side) < -0.5) {
      found.normal = side
      return earlier
    }
    side = found.normal
    if (!isRough || separation >= 0) earlier = time
    const bound = closingBound(a.body, b.body, rotate(relativePose.frame, found.normal))
    if (!(separation - goal < bound * (limit - time))) return NEVER
    time += (separation - goal) / bound
  }
  return time
}

/** Finds the parts of A that B comes near. Its path in A's frame is a straight line, but for A's turning. */
function findPartsAlongPath(a: Collider, b: Collider): void {
  setRelativePoseAt(a, b, 0)
  const start = relativePose.translation + rotate(relativePose.rotation, b.geometry.centre)
  setRelativePoseAt(a, b, 1)
  const end = relativePose.translation + rotate(relativePose.rotation, b.geometry.centre)
  const bend =
    length(relativeMotion.turnA) * length(end - start) +
    (length(b.offset) + length(b.geometry.centre)) * minF32(2, length(relativeMotion.turnB))
  const radius = allAxes(length(b.geometry.halfExtents) + b.geometry.convexRadius + bend + world.margin)
  findParts(a.geometry, min4(start, end) - radius, max4(start, end) + radius)
}

/**
 * The time, from 0 to 1, at which the separation falls to `target`, or `NEVER`. With `isDepth`, the target is a depth,
 * and shapes that start deeper may sink by a quarter of it more. A must be the collider of the greater kind.
 * Sets `found.normal`, from A to B in the world's frame.
 */
function timeOfImpact(a: Collider, b: Collider, target: f32, isDepth: bool): f32 {
  if (!isBoundedConvex(b.geometry)) return NEVER
  if (!(a.geometry.flags & GeometryFlag.Parts)) {
    const time = advance(a, b, a.geometry, target, isDepth, 1)
    found.normal = rotate(relativePose.frame, found.normal)
    return time
  }
  findPartsAlongPath(a, b)
  let first = NEVER
  let normal = zero()
  for (let i = 0; i < foundParts.length; i++) {
    const time = advance(a, b, partOf(a.geometry, foundParts.at<i32>(i)), target, isDepth, minF32(1, first))
    if (!(time < first)) continue
    first = time
    normal = rotate(relativePose.frame, found.normal)
  }
  found.normal = normal
  return first
}

/** When the shapes come within `world.closed`, which is one and a half times this target. */
export function timeOfTouch(a: Collider, b: Collider): f32 {
  return timeOfImpact(a, b, (2 * world.closed) / 3, false)
}

/** When they have sunk so deep into each other. */
export function timeOfDepth(a: Collider, b: Collider, depth: f32): f32 {
  return timeOfImpact(a, b, -depth, true)
}

/** How deep two shapes may sink. The ground gives less than is safe, since what lies just behind it is not to be met. */
export function safeDepth(a: Collider, b: Collider): f32 {
  const safe = safeTravel(a, b)
  if (areBoth(BodyType.Dynamic, a.body, b.body)) return safe
  return minF32(safe, maxF32(world.margin, GROUND_DEPTH_SHARE * minF32(a.body.innerRadius, b.body.innerRadius)))
}

/** How far two shapes may move relative to each other, or sink, and be sure not to have crossed. @inline */
export function safeTravel(a: Collider, b: Collider): f32 {
  return maxF32(
    MIN_SAFE_TRAVEL_SHARE * world.slop,
    SAFE_TRAVEL_SHARE * minF32(a.geometry.innerRadius, b.geometry.innerRadius),
  )
}
