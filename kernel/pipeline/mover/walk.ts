// Walking: a level move that follows the ground up and down, slides along walls, and climbs steps.
import { threadScratch } from '../../base/context'
import { PairFlag } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { dot, length, maxF32, minF32, scale, zero } from '../../base/simd'
import { NEARLY_PARALLEL, NEGLIGIBLE_MOVE_SHARE } from '../../base/tolerances'
import { pairBetween } from '../narrowphase/pair-set'
import { Bookmark, goBackTo, setBookmark } from './bookmark'
import { cast, hit, meetings, moveAlong, Skip } from './cast'
import { findGround, giveUpGround, isOnHighEdge, isTooHigh } from './ground'
import { footing, heightOf, isWalkable, levelPartOf, longestStride, mover, riseAlong } from './mover'
import { addPlane, clearPlanes, MAX_PLANES, nearestAllowed } from './planes'

/** A longer move takes longer strides, and may then miss a step. */
const MAX_STRIDES = 64

/** In one stride. */
const MAX_STEPS_UP = 3

/** Each try at a step goes half as far as the last, which may have reached the next step too. */
const MAX_TRIES = 4

/** The level normals of the walls that stopped the last `slideLevel`. A step's edge that the mover is on already is zero. */
const WALLS = threadScratch<usize>(16 * MAX_PLANES)

const beforeStride = threadScratch<Bookmark>()
const beforeStep = threadScratch<Bookmark>()

/**
 * Goes towards a target across `up`, rising with ground of the normal `slope`, or any other that it meets. All else is an
 * upright wall, so it climbs nothing steep and is not forced down by a roof. Returns the number of walls.
 */
function slideLevel(target: v128, slope: v128): i32 {
  const footDepth = footing.foothold - heightOf(mover.position)
  let walls = 0
  clearPlanes()
  for (let stops = 0; stops < MAX_PLANES; stops++) {
    const path = levelPartOf(nearestAllowed(target) - mover.position)
    const rise = maxF32(0, riseAlong(path, slope, mover.up))
    if (!moveAlong(path + scale(mover.up, rise))) break
    const normal = hit.normal
    if (isWalkable(normal) && !(footing.isGrounded && isOnHighEdge(heightOf(mover.position) + footDepth)))
      slope = normal
    // The slope may have ended before this roof.
    else if (rise > 0 && hit.time > 0 && heightOf(normal) < 0) slope = mover.up
    else {
      // n · (path + rise · up) ≥ 0, and the rise is linear in the path.
      const wall = levelPartOf(rise > 0 ? normal - scale(slope, heightOf(normal) / heightOf(slope)) : normal)
      if (!addPlane(wall, 0)) break
      const isUnderfoot = footing.isGrounded && dot(normal, footing.contactNormal) > NEARLY_PARALLEL
      v128.store(WALLS + 16 * <usize>walls, isUnderfoot ? zero() : scale(wall, 1 / length(wall)))
      walls++
    }
  }
  return walls
}

function gradientOf(normal: v128): f32 {
  return length(levelPartOf(normal)) / heightOf(normal)
}

/** Keeps to the ground after a move from some position, unless that drops by more than its slope and the snap distance explain. */
export function followGround(from: v128): void {
  const position = mover.position
  const meetingCount = meetings.length
  const way = length(levelPartOf(position - from))
  const risen = maxF32(0, heightOf(position - from))
  const foothold = footing.foothold
  const gradient = gradientOf(footing.normal)
  if (!findGround(risen + mover.snapDistance + world.slop + (way * mover.slopeSine) / mover.slopeCosine, from)) return
  const bySlope = way * maxF32(gradient, gradientOf(footing.normal)) + world.slop
  const hasDropped = heightOf(from - mover.position) > bySlope
  if (hasDropped && foothold - footing.contactHeight > mover.snapDistance + bySlope)
    giveUpGround(position, meetingCount)
}

/** A foot finds an edge only once it is over it by more than the skin. Lengthens a path to go that far into each wall. */
function reachingOver(path: v128, walls: i32): v128 {
  for (let i = 0; i < walls; i++) {
    const wall = v128.load(WALLS + 16 * <usize>i)
    path -= scale(wall, maxF32(0, 2 * mover.skin + dot(path, wall)))
  }
  return path
}

/** What a character is pushing along is not to be stepped on. */
function yields(collider: Collider): bool {
  for (let own = mover.firstCollider; own !== null && mover.body !== null; own = own!.next) {
    const pair = pairBetween(own, collider)
    if (pair && pair.flags & PairFlag.Yielding) return true
  }
  return false
}

/** Rises by a step, or as far as there is room both here and at the end of a path, and goes along it. Returns the rise. */
function goOver(path: v128): f32 {
  const from = mover.position
  const lift = scale(mover.up, mover.stepHeight + world.slop)
  mover.position += path
  cast(lift, Skip.Overlapped)
  mover.position = from
  moveAlong(scale(lift, hit.time))
  slideLevel(mover.position + path, mover.up)
  return heightOf(mover.position - from)
}

/** Whether the mover has gone along a level path from some position, by more than rounding. */
function hasAdvanced(from: v128, path: v128): bool {
  const moved = levelPartOf(mover.position - from)
  return dot(moved, path) > 0 && length(moved) > minF32(NEGLIGIBLE_MOVE_SHARE * world.closed, 0.5 * length(path))
}

/** Tries to get nearer to a target by stepping onto the walls that are in the way. Says whether it has. */
function stepUp(target: v128, walls: i32): bool {
  const from = mover.position
  const foothold = footing.foothold
  const shortest = reachingOver(zero(), walls)
  let path = levelPartOf(target - from)
  setBookmark(beforeStep)
  for (let tries = 0; tries < MAX_TRIES; tries++, path = scale(path + shortest, 0.5)) {
    const rise = goOver(path)
    const isWall = !hasAdvanced(from, path)
    const hasLanded = !isWall && findGround(rise + world.slop, from) && hasAdvanced(from, path)
    if (hasLanded && !isTooHigh(footing.contactHeight, foothold) && !yields(footing.ground!)) return true
    goBackTo(beforeStep)
    if (isWall) break
  }
  return false
}

/** A stride that ends behind its start is taken back. So steady input can never make the mover go to and fro. */
function stride(path: v128): void {
  let target = mover.position + path
  setBookmark(beforeStride)
  for (let steps = 0; steps < MAX_STEPS_UP; steps++) {
    const from = mover.position
    const walls = slideLevel(target, footing.isGrounded ? footing.normal : mover.up)
    if (footing.isGrounded) followGround(from)
    if (!(walls > 0 && footing.isGrounded && mover.stepHeight > 0)) break
    target = mover.position + reachingOver(levelPartOf(target - mover.position), walls)
    if (!stepUp(target, walls) || dot(target - mover.position, path) < 0.01 * dot(path, path)) break
  }
  if (dot(mover.position - beforeStride.position, path) >= 0) return
  const meetingCount = meetings.length
  goBackTo(beforeStride)
  // What has stopped it was met all the same.
  meetings.length = meetingCount
  if (footing.isGrounded && !footing.ground) followGround(mover.position)
}

/** Goes along a level path. On the ground it takes strides, so that any speed meets the same steps. */
export function walk(path: v128): void {
  const count = <i32>minF32(<f32>MAX_STRIDES, ceil<f32>(length(path) / longestStride()))
  for (let left = count; left > 0; left--) {
    if (!footing.isGrounded) return stride(scale(path, <f32>left / <f32>count))
    stride(scale(path, 1 / <f32>count))
  }
}
