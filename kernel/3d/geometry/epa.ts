// The least overlap of two cores, by van den Bergen's expanding polytope. A polytope of differences between a point
// of B and a point of A grows at its face nearest to the origin, until that face is on the surface of all differences.
// It may start without the origin inside, so cores that only just touch are no special case.
import { threadScratch } from '../../base/context'
import { List } from '../../base/list'
import { Geometry } from '../../base/records/geometry'
import {
  cross,
  dot,
  getX,
  getY,
  getZ,
  max4,
  maxF32,
  minLane,
  splat,
  sumOfLanes,
  vector,
  withW,
  yzx,
  zero,
  zxy,
} from '../../base/simd'
import { HUGE, TINY } from '../../base/tolerances'
import { axis, setFreeAxis } from './axis'
import { toA, toB } from './pose'
import { supportPoint } from './support'
import { dots, maxAbsComponent, perpendicular, setVectorAt, unit, vectorAt } from './vectors'

const MAX_CORNERS: i32 = 96
/** A closed surface has fewer than two faces to a corner. Rounding errors can tear it, so this is checked too. */
const MAX_FACETS: i32 = 2 * MAX_CORNERS
/** The error of a corner, as a share of the polytope's size. */
const ROUNDING: f32 = 5e-7

@unmanaged
class Corner {
  difference!: v128
  /** The point of A. */
  source!: v128
}

/** Its plane has 64 bits. In 32, the slivers between nearly parallel edges would face any way and tear the surface. */
@unmanaged
class Facet {
  x!: f64
  y!: f64
  z!: f64
  offset!: f64
  first!: i32
  second!: i32
  third!: i32
  spare!: i32

  @inline heightOf(point: v128): f64 {
    return this.x * getX(point) + this.y * getY(point) + this.z * getZ(point) - this.offset
  }
}

const corners = threadScratch<List>()
const facets = threadScratch<List>()
/** The rim of the hole that a new corner makes, as pairs of corners. */
const rim = threadScratch<List>()

/** @inline */
function cornerAt(index: i32): Corner {
  return changetype<Corner>(corners.data + index * offsetof<Corner>())
}

/** @inline */
function facetAt(index: i32): Facet {
  return changetype<Facet>(facets.data + index * offsetof<Facet>())
}

/** Adds the difference that is furthest along a unit direction, and keeps the direction if it is the best so far. */
function addCorner(a: Geometry, b: Geometry, direction: v128): v128 {
  const source = supportPoint(a, -direction)
  const difference = toA.transform(supportPoint(b, toB.rotate(direction))) - source
  const separation = -dot(difference, direction)
  if (separation > axis.separation) setFreeAxis(-direction, source, separation)
  const corner = changetype<Corner>(corners.append(offsetof<Corner>()))
  corner.difference = difference
  corner.source = source
  return difference
}

/** Adds the corner that is furthest from `base`, along a direction or against it. Returns that distance, signed. */
function addWidestCorner(a: Geometry, b: Geometry, direction: v128, base: v128): f32 {
  const ahead = dot(addCorner(a, b, direction) - base, direction)
  const behind = dot(addCorner(a, b, -direction) - base, direction)
  const last = cornerAt(--corners.length)
  if (ahead >= -behind) return ahead
  cornerAt(corners.length - 1).difference = last.difference
  cornerAt(corners.length - 1).source = last.source
  return behind
}

/** Twice the area of a triangle as seen along z. */
function turning(p: v128, q: v128, r: v128): f64 {
  const start = f64x2.promote_low_f32x4(p)
  const toR = f64x2.sub(f64x2.promote_low_f32x4(r), start)
  const terms = f64x2.mul(f64x2.sub(f64x2.promote_low_f32x4(q), start), v128.shuffle<f64>(toR, toR, 1, 0))
  return f64x2.extract_lane(terms, 0) - f64x2.extract_lane(terms, 1)
}

function addFacet(first: i32, second: i32, third: i32): void {
  const p = cornerAt(first).difference
  const q = cornerAt(second).difference
  const r = cornerAt(third).difference
  const x = turning(yzx(p), yzx(q), yzx(r))
  const y = turning(zxy(p), zxy(q), zxy(r))
  const z = turning(p, q, r)
  const length = sqrt<f64>(x * x + y * y + z * z) + TINY
  const facet = changetype<Facet>(facets.append(offsetof<Facet>()))
  facet.x = x / length
  facet.y = y / length
  facet.z = z / length
  facet.offset = 0
  facet.offset = length > 2 * TINY ? facet.heightOf(p) : HUGE
  facet.first = first
  facet.second = second
  facet.third = third
}

/** An edge between two removed facets comes once in each direction, and is not on the rim. */
function toggleRimEdge(from: i32, to: i32): void {
  for (let index = 0; index < rim.length; index++) {
    if (rim.at<i32>(index) !== ((to << 8) | from)) continue
    rim.swapRemove<i32>(index)
    return
  }
  rim.push<i32>((from << 8) | to)
}

/** @inline */
function joinLastCorner(noise: f32): void {
  const last = corners.length - 1
  rim.length = 0
  for (let index = facets.length - 1; index >= 0; index--) {
    const facet = facetAt(index)
    if (!(facet.heightOf(cornerAt(last).difference) > 1e-6 * noise)) continue
    toggleRimEdge(facet.first, facet.second)
    toggleRimEdge(facet.second, facet.third)
    toggleRimEdge(facet.third, facet.first)
    const moved = changetype<usize>(facetAt(--facets.length))
    for (let part = 0; part < 3; part++) setVectorAt(changetype<usize>(facet), part, vectorAt(moved, part))
  }
  for (let index = 0; index < rim.length; index++) addFacet(rim.at<i32>(index) >> 8, rim.at<i32>(index) & 255, last)
}

/** Finds the axis's point on A, from the facet that the axis passes through. @inline */
function locateDeepestPoint(): void {
  let bestScore = -HUGE
  for (let index = 0; index < facets.length; index++) {
    const facet = facetAt(index)
    const p = cornerAt(facet.first)
    const q = cornerAt(facet.second)
    const r = cornerAt(facet.third)
    const areas = vector(
      dot(cross(r.difference - q.difference, q.difference), axis.normal),
      dot(cross(p.difference - r.difference, r.difference), axis.normal),
      dot(cross(q.difference - p.difference, p.difference), axis.normal),
    )
    const total = sumOfLanes(areas)
    const inside = getX(minLane(withW(areas, 0))) / total
    const score = inside - dot(vector(<f32>facet.x, <f32>facet.y, <f32>facet.z), axis.normal)
    if (!(total > TINY && score > bestScore)) continue
    bestScore = score
    const weights = max4(zero(), areas)
    axis.point = dots(p.source, q.source, r.source, weights / splat(sumOfLanes(weights)))
  }
}

/**
 * Sets a free axis. Its separation is exact along its normal even if the search is cut short. A has no convex radius.
 */
export function findPenetration(a: Geometry, b: Geometry): void {
  setFreeAxis(f32x4(1, 0, 0, 0), zero(), -HUGE)
  corners.length = 0
  facets.length = 0
  const base = addCorner(a, b, f32x4(0.48, 0.6, 0.64, 0))
  const span = addCorner(a, b, f32x4(-0.48, -0.6, -0.64, 0)) - base
  let noise: f32 = ROUNDING * maxF32(maxAbsComponent(base), maxAbsComponent(span))
  // Where the differences are flat, one of these directions has already shown an overlap of nothing.
  if (dot(span, span) > TINY && abs(addWidestCorner(a, b, perpendicular(unit(span)), base)) > noise) {
    const height = addWidestCorner(a, b, unit(cross(span, cornerAt(2).difference - base)), base)
    if (abs(height) > noise) {
      const second = height > 0 ? 2 : 1
      const third = 3 - second
      addFacet(0, second, third)
      addFacet(second, 0, 3)
      addFacet(third, second, 3)
      addFacet(0, third, 3)
    }
  }
  while (facets.length && facets.length < MAX_FACETS && corners.length < MAX_CORNERS) {
    let nearest = facetAt(0)
    for (let index = 1; index < facets.length; index++) {
      if (facetAt(index).offset < nearest.offset) nearest = facetAt(index)
    }
    if (!(nearest.offset < HUGE)) break
    const difference = addCorner(a, b, vector(<f32>nearest.x, <f32>nearest.y, <f32>nearest.z))
    noise = maxF32(noise, ROUNDING * maxAbsComponent(difference))
    if (!(nearest.heightOf(difference) > 2 * noise)) break
    joinLastCorner(noise)
  }
  locateDeepestPoint()
  axis.separation -= b.convexRadius
}
