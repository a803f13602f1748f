// The least overlap of two cores, by van den Bergen's expanding polytope. A polytope of differences between a point
// of B and a point of A grows at its face nearest to the origin, until that face is on the surface of all differences.
// It may start without the origin inside, so cores that only just touch are no special case.
import { List, LIST_BYTES } from '../../base/list'
import { Geometry } from '../../base/records/geometry'
import { cross, dot, getW, getX, greater, leastLane, most, splat, sumOfLanes, vector, withW } from '../../base/simd'
import { xyz, zero } from '../../base/simd'
import { axis, setFreeAxis } from './axis'
import { toA, toB } from './pose'
import { supportPoint } from './support'
import { dots, FAR, heightAbove, largestComponent, loadVector, perpendicular, storeVector, TINY, unit } from './vectors'

const MAX_CORNERS: i32 = 96
/** A closed surface has fewer than two faces to a corner. Rounding errors can tear it, so this is checked too. */
const MAX_FACETS: i32 = 2 * MAX_CORNERS

@unmanaged
class Corner {
  difference!: v128
  /** The point of A. */
  source!: v128
}

@unmanaged
class Facet {
  plane!: v128
  first!: i32
  second!: i32
  third!: i32
  spare!: i32
}

const corners = changetype<List>(memory.data(LIST_BYTES, 4))
const facets = changetype<List>(memory.data(LIST_BYTES, 4))
/** The rim of the hole that a new corner makes, as pairs of corners. */
const rim = changetype<List>(memory.data(LIST_BYTES, 4))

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
  const difference = toA.place(supportPoint(b, toB.turn(direction))) - source
  const gap = -dot(difference, direction)
  if (gap > axis.gap) setFreeAxis(-direction, source, gap)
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

function addFacet(first: i32, second: i32, third: i32): void {
  const start = cornerAt(first).difference
  const normal = cross(cornerAt(second).difference - start, cornerAt(third).difference - start)
  const facet = changetype<Facet>(facets.append(offsetof<Facet>()))
  facet.plane = dot(normal, normal) > TINY ? withW(unit(normal), dot(unit(normal), start)) : withW(zero(), FAR)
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
    if (!(heightAbove(facet.plane, cornerAt(last).difference) > noise)) continue
    toggleRimEdge(facet.first, facet.second)
    toggleRimEdge(facet.second, facet.third)
    toggleRimEdge(facet.third, facet.first)
    const moved = changetype<usize>(facetAt(--facets.length))
    facet.plane = loadVector(moved, 0)
    storeVector(changetype<usize>(facet), 1, loadVector(moved, 1))
  }
  for (let index = 0; index < rim.length; index++) addFacet(rim.at<i32>(index) >> 8, rim.at<i32>(index) & 255, last)
}

/** Finds the axis's point on A, from the facet that the axis passes through. @inline */
function locateDeepestPoint(): void {
  let record = -FAR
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
    const inside = getX(leastLane(withW(areas, FAR))) / total
    if (!(total > TINY && inside > record)) continue
    record = inside
    const weights = most(zero(), areas)
    axis.point = dots(p.source, q.source, r.source, weights / splat(sumOfLanes(weights)))
  }
}

/** Sets a free axis. Its gap is exact along its normal even if the search is cut short. A has no rounding. */
export function findLeastOverlap(a: Geometry, b: Geometry): void {
  setFreeAxis(f32x4(1, 0, 0, 0), zero(), -FAR)
  corners.length = 0
  facets.length = 0
  const base = addCorner(a, b, f32x4(0.48, 0.6, 0.64, 0))
  const span = addCorner(a, b, f32x4(-0.48, -0.6, -0.64, 0)) - base
  let noise: f32 = 5e-7 * greater(largestComponent(base), largestComponent(span))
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
    let plane = facetAt(0).plane
    for (let index = 1; index < facets.length; index++) {
      if (getW(facetAt(index).plane) < getW(plane)) plane = facetAt(index).plane
    }
    if (!(getW(plane) < FAR)) break
    const difference = addCorner(a, b, xyz(plane))
    noise = greater(noise, 5e-7 * largestComponent(difference))
    if (!(heightAbove(plane, difference) > 2 * noise)) break
    joinLastCorner(noise)
  }
  locateDeepestPoint()
  axis.gap -= b.rounding
}
