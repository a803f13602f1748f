// Contact points are gathered here, in A's frame, and then cut down to the four of a manifold.
import { threadScratch } from '../../base/context'
import { LocalManifold, separationOf, withSeparation } from '../../base/geometry-results'
import { List } from '../../base/list'
import { cross, dot, maxF32, minF32, scale } from '../../base/simd'
import { CHORD_DEPTH_SHARE, HUGE, POINT_PREFERENCE } from '../../base/tolerances'
import { tolerances } from './pose'
import { setVectorAt, vectorAt } from './vectors'

/** Points as a manifold holds them: midway between the surfaces, with the separation in the spare lane. */
export const candidates = threadScratch<List>()

export const enum Rim {
  None,
  /** It is pressed in all round. Its points are then chosen whatever their depth, or they would shift as it gives. */
  Level,
  /** It rests on a chord, whose ends must be kept. */
  Dipping,
}

/** How the rim of a cylinder's cap lies among the candidates. */
@unmanaged
class RimState {
  state!: i32
}

export const rim = threadScratch<RimState>()

/** @inline */
export function clearCandidates(): void {
  candidates.length = 0
  rim.state = Rim.None
}

/** @inline */
export function candidate(index: i32): v128 {
  return vectorAt(candidates.data, index)
}

/** @inline */
export function addCandidate(point: v128): void {
  v128.store(candidates.append(16), point)
}

/** The contact point for a point on A's surface. @inline */
export function contactPoint(onA: v128, normal: v128, separation: f32): v128 {
  return withSeparation(onA + scale(normal, 0.5 * separation), separation)
}

/** The least separation among the candidates from `first` on, or `HUGE`. */
export function deepestSeparation(first: i32): f32 {
  let deepest = HUGE
  for (let index = first; index < candidates.length; index++) deepest = minF32(deepest, separationOf(candidate(index)))
  return deepest
}

/** Makes the separations from `first` on, which were measured along a face's normal, separations along the axis. */
export function tiltSeparations(first: i32, cosine: f32): void {
  for (let index = first; index < candidates.length; index++) {
    setVectorAt(candidates.data, index, withSeparation(candidate(index), separationOf(candidate(index)) * cosine))
  }
}

function areDistinct(first: i32, end: i32, spacing: f32): bool {
  let nearest = HUGE
  for (let index = first + 1; index < end; index++) {
    for (let other = first; other < index; other++) {
      const apart = candidate(index) - candidate(other)
      nearest = minF32(nearest, dot(apart, apart))
    }
  }
  return nearest > spacing * spacing
}

/** Points that bear load count for more than those that only may. @inline */
function weightOf(point: v128, deepest: f32, falloff: f32): f32 {
  const share = falloff / (falloff + maxF32(0, separationOf(point) - maxF32(deepest, 0)))
  return share * share
}

/** Of the points that are as deep as some level, the furthest along a fixed direction that no shape is likely to line up with. */
function firstPoint(first: i32, level: f32): v128 {
  let best = first
  let furthest = -HUGE
  for (let index = first; index < candidates.length; index++) {
    const point = candidate(index)
    const along = dot(point, f32x4(0.83, 0.47, 0.29, 0))
    if (separationOf(point) <= level && along > furthest) {
      furthest = along
      best = index
    }
  }
  return candidate(best)
}

/** Adds to a manifold of one point the furthest that is as deep as some level, if any is further than `spacing`. */
function addChordEnd(manifold: LocalManifold, first: i32, level: f32, spacing: f32): void {
  let furthest = spacing * spacing
  for (let index = first; index < candidates.length; index++) {
    const apart = candidate(index) - manifold.point0
    if (!(separationOf(candidate(index)) <= level && dot(apart, apart) > furthest)) continue
    furthest = dot(apart, apart)
    manifold.point1 = candidate(index)
    manifold.count = 2
  }
}

/**
 * Adds to a manifold of one, two or three points the candidate that enlarges it most: the furthest from the point,
 * from the line, or outside the triangle. Says whether any was further than `spacing`.
 */
function enlarge(manifold: LocalManifold, first: i32, deepest: f32, spacing: f32, falloff: f32): bool {
  const count = manifold.count
  const p = manifold.point0
  const q = manifold.point(min(1, count - 1))
  const r = manifold.point(count - 1)
  const normal = dot(cross(q - p, r - p), manifold.normal) < 0 ? -manifold.normal : manifold.normal
  // With two points the third side is the first one backwards, so both sides of the line count.
  const outOfPQ = cross(q - p, normal)
  const outOfQR = cross(r - q, normal)
  const outOfRP = cross(p - r, normal)
  let best = -1
  let bestScore: f32 = 0
  const minGain = spacing * (count === 1 ? spacing : sqrt<f32>(dot(outOfPQ, outOfPQ)))
  for (let index = first; index < candidates.length; index++) {
    const point = candidate(index)
    const fromP = point - p
    const gain =
      count === 1
        ? dot(fromP, fromP)
        : maxF32(maxF32(dot(fromP, outOfPQ), dot(fromP, outOfRP)), dot(point - q, outOfQR))
    const score = gain * weightOf(point, deepest, falloff)
    if (gain > minGain && score > bestScore) {
      bestScore = score * POINT_PREFERENCE
      best = index
    }
  }
  if (best < 0) return false
  manifold.setPoint(manifold.count++, candidate(best))
  return true
}

/**
 * Fills a manifold from the candidates from `first` on, of which there is at least one. Between flat faces the outer
 * points stand for all within them. Otherwise an inner one may touch first, so the nearest are strongly preferred.
 */
export function reduce(manifold: LocalManifold, normal: v128, first: i32, isFlat: bool): void {
  const count = candidates.length - first
  const spacing: f32 = 2 * tolerances.tie
  manifold.normal = normal
  if (count <= 4 && areDistinct(first, candidates.length, spacing)) {
    for (let index = 0; index < count; index++) manifold.setPoint(index, candidate(first + index))
    manifold.count = count
    return
  }
  const deepest = deepestSeparation(first)
  const tied: f32 = (rim.state === Rim.Dipping ? 2 * CHORD_DEPTH_SHARE : 0.25) * tolerances.tie
  const level = deepest + (rim.state === Rim.Level && isFlat ? tolerances.shallow : tied)
  manifold.point0 = firstPoint(first, level)
  manifold.count = 1
  if (rim.state === Rim.Dipping) addChordEnd(manifold, first, level, spacing)
  const falloff: f32 = 4 * (isFlat ? tolerances.shallow : 0.5 * tolerances.tie)
  while (manifold.count < 4) if (!enlarge(manifold, first, deepest, spacing, falloff)) break
}
