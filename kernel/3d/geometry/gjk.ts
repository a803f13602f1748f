// The distance between two cores, by Gilbert, Johnson and Keerthi's method. The differences between a point of B and
// a point of A form a convex set. A simplex of such differences is moved towards the origin until it can get no nearer.
import { threadScratch } from '../../base/context'
import { Geometry } from '../../base/records/geometry'
import { cross, dot, maxF32, scale, splat, xyz } from '../../base/simd'
import { GJK_CONVERGENCE, GJK_TOUCHING, HUGE, TINY } from '../../base/tolerances'
import { setFreeAxis } from './axis'
import { supportAgainst, supportPoint } from './support'
import { maxAbsComponent, setVectorAt, vectorAt } from './vectors'

const MAX_STEPS: i32 = 48

/** The simplex's corners from earlier steps, and the points of A that they came from. */
const CORNERS = threadScratch<usize>(48)
const SOURCES = threadScratch<usize>(48)

/** The nearest point to the origin among the simplex's parts that hold its newest corner. */
@unmanaged
class Nearest {
  difference!: v128
  source!: v128
  square!: f32
  /** The earlier corners that the part holds, or -1. */
  first!: i32
  second!: i32
}

const nearest = threadScratch<Nearest>()

/** @inline */
function offer(difference: v128, source: v128, first: i32, second: i32): void {
  const square = dot(difference, difference)
  // A larger part comes later and wins a tie: it holds the smaller ones, so it cannot really be further.
  if (!(square <= nearest.square * 1.000001)) return
  nearest.difference = difference
  nearest.source = source
  nearest.square = square
  nearest.first = first
  nearest.second = second
}

// Both of these get the nearest point from cross products, which keep its direction true however short it is.

/** @inline */
function offerEdge(corner: v128, source: v128, index: i32): void {
  const span = vectorAt(CORNERS, index) - corner
  const square = dot(span, span)
  const along = -dot(corner, span)
  if (along <= 0 || along >= square) return
  const difference = cross(cross(span, corner), span) / splat(square)
  offer(difference, source + scale(vectorAt(SOURCES, index) - source, along / square), index, -1)
}

/** @inline */
function offerTriangle(corner: v128, source: v128, first: i32, second: i32): void {
  const toFirst = vectorAt(CORNERS, first) - corner
  const toSecond = vectorAt(CORNERS, second) - corner
  const normal = cross(toFirst, toSecond)
  const square = dot(normal, normal)
  if (square <= TINY + 1e-11 * dot(toFirst, toFirst) * dot(toSecond, toSecond)) return
  const u = dot(cross(toSecond, corner), normal) / square
  const v = dot(cross(corner, toFirst), normal) / square
  if (u < 0 || v < 0 || u + v > 1) return
  const onA = source + scale(vectorAt(SOURCES, first) - source, u) + scale(vectorAt(SOURCES, second) - source, v)
  offer(scale(normal, dot(normal, corner) / square), onA, first, second)
}

/** Whether the origin is behind the three sides that join a new corner to the triangle. @inline */
function enclosesOrigin(corner: v128): bool {
  const p = vectorAt(CORNERS, 0) - corner
  const q = vectorAt(CORNERS, 1) - corner
  const r = vectorAt(CORNERS, 2) - corner
  const sign = copysign<f32>(1, dot(cross(p, q), r))
  return (
    sign * dot(cross(p, q), corner) < 0 && sign * dot(cross(q, r), corner) < 0 && sign * dot(cross(r, p), corner) < 0
  )
}

/** @inline */
function keepCorner(from: i32, to: i32): void {
  setVectorAt(CORNERS, to, vectorAt(CORNERS, from))
  setVectorAt(SOURCES, to, vectorAt(SOURCES, from))
}

/**
 * Sets a free axis and returns true, unless the cores touch or overlap. A has no convex radius. `guess` is any
 * direction from A to B. Stops at any axis whose separation is over `limit`.
 */
export function findNearestPoints(a: Geometry, b: Geometry, guess: v128, limit: f32): bool {
  let direction = dot(guess, guess) > TINY ? xyz(guess) : f32x4(1, 0, 0, 0)
  let onA = direction
  let square = HUGE
  let size: f32 = 0
  let count = 0
  for (let step = 0; step < MAX_STEPS; step++) {
    const source = supportPoint(a, direction)
    const corner = supportAgainst(b, direction) - source
    const length = sqrt<f32>(dot(direction, direction))
    const clearance = dot(corner, direction) / length
    if (clearance - b.convexRadius > limit) {
      setFreeAxis(direction / splat(length), source, clearance - b.convexRadius)
      return true
    }
    size = maxF32(size, maxAbsComponent(corner))
    if (count && length - clearance <= GJK_CONVERGENCE * size) break
    if (count === 3 && clearance < 0 && enclosesOrigin(corner)) return false

    nearest.square = HUGE
    offer(corner, source, -1, -1)
    for (let index = 0; index < count; index++) offerEdge(corner, source, index)
    for (let second = 1; second < count; second++) {
      for (let first = 0; first < second; first++) offerTriangle(corner, source, first, second)
    }
    if (!(nearest.square < HUGE) || nearest.square > square * 1.00001) break
    square = nearest.square
    direction = nearest.difference
    onA = nearest.source
    if (square <= TINY + GJK_TOUCHING * GJK_TOUCHING * size * size) return false
    count = 0
    if (nearest.first >= 0) keepCorner(nearest.first, count++)
    if (nearest.second >= 0) keepCorner(nearest.second, count++)
    setVectorAt(CORNERS, count, corner)
    setVectorAt(SOURCES, count++, source)
  }
  const distance = sqrt<f32>(dot(direction, direction))
  const normal = direction / splat(distance)
  // A search that rounding errors have stalled may not have got clear of an overlap.
  if (!(dot(supportAgainst(b, normal) - supportPoint(a, normal), normal) > 0)) return false
  setFreeAxis(normal, onA, distance - b.convexRadius)
  return true
}
