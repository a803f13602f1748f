// What the mover can stand on: a slope that is not too steep, a wedge between steeper ones, or a step.
import { found } from '../../base/geometry-results'
import { world } from '../../base/records/world'
import { dot, length, maxF32, scale } from '../../base/simd'
import { HUGE, NEARLY_PARALLEL } from '../../base/tolerances'
import { hit, meetings, moveAlong } from './cast'
import { footing, heightOf, isWalkable, levelPartOf, mover } from './mover'
import { nearestPointOn, probe } from './obstacles'
import { addPlane, clearPlanes, keepPlanesWithin, MAX_PLANES, nearestAllowed, slideAlongPlanes } from './planes'

/** Whether a height is more than a step above another. */
export function isTooHigh(height: f32, base: f32): bool {
  return height - base > mover.stepHeight + world.slop
}

/** The highest that it may be on, going up or down. */
function tallestStep(): f32 {
  return maxF32(mover.stepHeight, mover.snapDistance) + world.slop
}

function uphillOf(normal: v128): v128 {
  const uphill = mover.up - scale(normal, heightOf(normal))
  return scale(uphill, 1 / maxF32(1e-10, length(uphill)))
}

/** Looks at the surface a little uphill of a contact, from a little outside it. */
function probeBeyond(point: v128, normal: v128): f32 {
  return probe(point + scale(normal + uphillOf(normal), world.margin), -normal, 4 * world.margin)
}

function isSteepHit(distance: f32): bool {
  return distance >= 0 && !isWalkable(found.normal)
}

/** A round foot meets a low edge with a normal that it could walk up. Says whether `hit` is that, on an edge that is too high. */
export function isOnHighEdge(foothold: f32): bool {
  const point = nearestPointOn(hit.obstacle)
  if (!isTooHigh(heightOf(point), foothold)) return false
  return probeBeyond(point, hit.normal) < 0 || dot(found.normal, hit.normal) < NEARLY_PARALLEL
}

/** The height of the ground that a ray meets within a step below a contact, or `-HUGE`. */
function floorAlong(from: v128, direction: v128, contactHeight: f32): f32 {
  const descent = -heightOf(direction)
  const distance = probe(from, direction, (heightOf(from) - contactHeight + tallestStep()) / descent)
  return distance >= 0 && isWalkable(found.normal) ? heightOf(from) - distance * descent : -HUGE
}

/** Whether a steep contact lies above the mover's foothold, or is the one that it is on and no steeper than before. */
function isClimbing(height: f32, normal: v128): bool {
  if (!footing.isGrounded || height < footing.foothold - world.slop) return false
  return height > footing.foothold + world.slop || heightOf(normal - footing.contactNormal) > -1e-5
}

/**
 * A steep contact is on a step if the steepness ends within a step's height of the ground below, as it does at an edge under
 * a round foot, or on a bevelled kerb. That ground is straight down or downhill, or is where the mover has climbed from.
 * Returns the foothold, or `HUGE` if this is no step.
 */
function footholdOnStep(point: v128, normal: v128): f32 {
  if (heightOf(normal) <= 0) return HUGE
  const uphill = uphillOf(normal)
  const height = heightOf(point)
  const outside = point + scale(normal, world.margin)
  let floor = floorAlong(outside, -mover.up, height)
  if (floor === -HUGE) floor = floorAlong(outside, -uphill, height)
  const hasFloor = floor > -HUGE
  if (!hasFloor && !isClimbing(height, normal)) return HUGE
  const base = footing.isGrounded ? maxF32(floor, footing.foothold) : floor
  if (height - base > tallestStep()) return HUGE
  if (!isSteepHit(probeBeyond(point, normal))) return hasFloor ? height : base
  const toLimit = (base + tallestStep() - height) / heightOf(uphill)
  if (isSteepHit(probe(outside, uphill, toLimit))) return HUGE
  return isSteepHit(probe(outside + scale(uphill, toLimit), -normal, mover.stepHeight + 2 * world.margin)) ? HUGE : base
}

function standOn(normal: v128, contactHeight: f32, foothold: f32): bool {
  footing.normal = normal
  footing.contactNormal = hit.normal
  footing.ground = hit.obstacle.collider
  footing.contactHeight = contactHeight
  footing.foothold = foothold
  return (footing.isGrounded = true)
}

/** Goes back to where a search for ground began. */
export function giveUpGround(position: v128, meetingCount: i32): bool {
  mover.position = position
  meetings.length = meetingCount
  footing.ground = null
  return (footing.isGrounded = false)
}

/**
 * Lowers the mover by some depth at most, and sets `footing`. It slides off what is too steep, but gets no further from the
 * `origin` of its move by that. Without ground it stays put.
 */
export function findGround(depth: f32, origin: v128): bool {
  const from = mover.position
  const farthest = length(levelPartOf(from - origin)) + world.margin
  const meetingCount = meetings.length
  const target = from - scale(mover.up, depth)
  clearPlanes()
  for (let stops = 0; stops < MAX_PLANES && moveAlong(nearestAllowed(target) - mover.position); stops++) {
    if (length(levelPartOf(mover.position - origin)) > farthest) break
    const point = nearestPointOn(hit.obstacle)
    const height = heightOf(point)
    if (isWalkable(hit.normal)) return standOn(hit.normal, height, height)
    const foothold = footholdOnStep(point, hit.normal)
    if (foothold < HUGE) return standOn(mover.up, height, foothold)
    if (!addPlane(hit.normal, 0)) break
    // Of a unit fall, a slope leaves its sine. Two or three planes make a slope together.
    keepPlanesWithin(mover.skin)
    const fall = slideAlongPlanes(-mover.up)
    const support = mover.up + fall
    if (length(support) >= mover.slopeCosine) return standOn(scale(support, 1 / length(support)), height, height)
  }
  return giveUpGround(from, meetingCount)
}
