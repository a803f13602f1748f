// The planes that have stopped one move, and the nearest point to its target that is in front of them all.
//
// If the nearest point for some planes is behind one more, the nearest for them all lies on that one (Seidel, 1991). So the
// search goes from a plane to a line to a corner, and is exact however sharp the corner is.
import { threadScratch } from '../../base/context'
import { cross, dot, getW, length, scale, withW, xyz, zero } from '../../base/simd'
import { LEVEL_SLOPE } from '../../base/tolerances'
import { mover } from './mover'

/** A move that has been stopped so many times stays where it is. */
export const MAX_PLANES = 8

/** Each is a unit normal n with a number d in its spare lane, and allows the positions x with n · x ≥ d. */
const PLANES = threadScratch<usize>(16 * MAX_PLANES)

@unmanaged
class PlaneCount {
  count!: i32
}

const planes = threadScratch<PlaneCount>()

export function clearPlanes(): void {
  planes.count = 0
}

function planeAt(index: i32): v128 {
  return v128.load(PLANES + 16 * <usize>index)
}

/** Adds a plane that the mover must get beyond by some distance. Says whether it could: a lock may leave it no way to. */
export function addPlane(normal: v128, distance: f32): bool {
  const free = v128.and(normal, mover.freeAxes)
  const size = length(free)
  if (!(size > LEVEL_SLOPE) || planes.count === MAX_PLANES) return false
  const offset = (dot(free, mover.position) + distance) / size
  v128.store(PLANES + 16 * <usize>planes.count, withW(scale(free, 1 / size), offset))
  planes.count++
  return true
}

/** How far a point is behind a plane, or if that does not count as `isPlaced`, behind its parallel through the origin. */
function depthBehind(index: i32, point: v128, isPlaced: bool): f32 {
  return (isPlaced ? getW(planeAt(index)) : 0) - dot(planeAt(index), point)
}

function nearestInFront(target: v128, isPlaced: bool, otherwise: v128): v128 {
  const rounding: f32 = 1e-6 * (length(target) + length(otherwise))
  let point = target
  for (let i = 0; i < planes.count; i++) {
    if (depthBehind(i, point, isPlaced) <= rounding) continue
    const normal = xyz(planeAt(i))
    const onPlane = (point = target + scale(normal, depthBehind(i, target, isPlaced)))
    for (let j = 0; j < i; j++) {
      if (depthBehind(j, point, isPlaced) <= rounding) continue
      const line = cross(normal, xyz(planeAt(j)))
      const squaredSine = dot(line, line)
      if (squaredSine < 1e-10) continue
      point = onPlane + scale(cross(line, normal), depthBehind(j, onPlane, isPlaced) / squaredSine)
      for (let k = 0; k < j; k++) {
        const rate = dot(planeAt(k), line)
        if (depthBehind(k, point, isPlaced) > rounding && abs<f32>(rate) > 1e-10)
          point += scale(line, depthBehind(k, point, isPlaced) / rate)
      }
    }
  }
  for (let i = 0; i < planes.count; i++) if (!(depthBehind(i, point, isPlaced) <= 16 * rounding)) return otherwise
  return point
}

/** Where the planes leave no room, it is the mover's own position. */
export function nearestAllowed(target: v128): v128 {
  return planes.count ? nearestInFront(target, true, mover.position) : target
}

/** What is left of a velocity or a direction, without its parts into the planes. */
export function slideAlongPlanes(vector: v128): v128 {
  return planes.count ? nearestInFront(vector, false, zero()) : vector
}

/** Forgets the planes that the mover has left by more than some distance. */
export function keepPlanesWithin(distance: f32): void {
  let kept = 0
  for (let i = 0; i < planes.count; i++) {
    v128.store(PLANES + 16 * <usize>kept, planeAt(i))
    if (-depthBehind(i, mover.position, true) <= distance) kept++
  }
  planes.count = kept
}
