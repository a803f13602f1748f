// The parts of a convex shape that lie furthest along a direction, in the shape's own frame.
import { Geometry } from '../../base/records/geometry'
import { abs4, choose, dot, getY, max4, splat, zero } from '../../base/simd'
import { HUGE, SAME_FACE } from '../../base/tolerances'
import { GeometryKind, HullLimit } from './codes'
import { cylinderSupport, radialOf, sideNormalOf } from './cylinder'
import { toA, toB } from './pose'
import { Cylinder, Hull } from './records'
import { blockIndices, dots, flipBy, indexOfMax, laneOfMax } from './vectors'

/** Walks uphill along edges. On a convex surface that ends at the top. */
function climb(hull: Hull, start: i32, direction: v128): i32 {
  let vertex = start
  let height = dot(hull.vertex(vertex), direction)
  let previous = -1
  while (vertex !== previous) {
    previous = vertex
    for (let index = hull.firstHalfEdge(previous), end = hull.firstHalfEdge(previous + 1); index < end; index++) {
      const neighbour = hull.halfEdge(index).to
      const neighbourHeight = dot(hull.vertex(neighbour), direction)
      if (neighbourHeight > height) {
        height = neighbourHeight
        vertex = neighbour
      }
    }
  }
  return vertex
}

function supportVertex(hull: Hull, direction: v128): i32 {
  const scanned = min<i32>(hull.vertexCount, HullLimit.ScannedVertices)
  let best = splat(-HUGE)
  let indices = zero()
  for (let first = 0; first < scanned; first += 4) {
    const packet = hull.vertexPacket(first)
    const heights = dots(packet.x, packet.y, packet.z, direction)
    indices = choose(f32x4.gt(heights, best), blockIndices(first), indices)
    best = max4(best, heights)
  }
  const vertex = min(indexOfMax(best, indices), scanned - 1)
  return scanned < hull.vertexCount ? climb(hull, vertex, direction) : vertex
}

/** Of the core, without the convex radius. @inline */
export function supportPoint(shape: Geometry, direction: v128): v128 {
  if (shape.kind === GeometryKind.Cylinder) return cylinderSupport(changetype<Cylinder>(shape), direction)
  if (shape.kind <= GeometryKind.Box) return flipBy(shape.halfExtents, direction)
  return changetype<Hull>(shape).vertex(supportVertex(changetype<Hull>(shape), direction))
}

/** The point of B's core that lies furthest against a direction. Both are in A's frame. @inline */
export function supportAgainst(b: Geometry, direction: v128): v128 {
  return toA.transform(supportPoint(b, -toB.rotate(direction)))
}

/** The most nearly level of the edges that leave the furthest vertex. */
export function supportHalfEdge(hull: Hull, direction: v128): i32 {
  const vertex = supportVertex(hull, direction)
  const top = hull.vertex(vertex)
  let best = hull.firstHalfEdge(vertex)
  let minSlope = HUGE
  for (let index = best, end = hull.firstHalfEdge(vertex + 1); index < end; index++) {
    const span = hull.vertex(hull.halfEdge(index).to) - top
    const drop = dot(span, direction)
    const slope = (drop * drop) / dot(span, span)
    best = select(index, best, slope < minSlope)
    minSlope = min(slope, minSlope)
  }
  return best
}

/** The face of a box that looks along `axis`, forwards or backwards as that lane of `direction` does. @inline */
export function boxFace(axis: i32, direction: v128): i32 {
  return 5 - 2 * min(axis, 2) - ((i32x4.bitmask(direction) >> axis) & 1)
}

/**
 * The face that the hull would land on. The face whose normal is nearest to the direction will not do: it need not
 * hold the furthest vertex, nor the edge that the hull is lying on.
 */
export function supportFace(hull: Hull, direction: v128): i32 {
  if (hull.kind === GeometryKind.Box) return boxFace(laneOfMax(abs4(direction)), direction)
  const halfEdge = hull.halfEdge(supportHalfEdge(hull, direction))
  return select(
    halfEdge.left,
    halfEdge.right,
    dot(hull.plane(halfEdge.left) - hull.plane(halfEdge.right), direction) >= 0,
  )
}

/** The index that the user knows for the face of a convex shape that has this normal, or -1. */
export function faceAlong(shape: Geometry, normal: v128): i32 {
  if (shape.kind === GeometryKind.Cylinder) {
    if (dot(sideNormalOf(changetype<Cylinder>(shape), radialOf(normal)), normal) > SAME_FACE) return 0
    return abs<f32>(getY(normal)) > SAME_FACE ? (getY(normal) > 0 ? 1 : 2) : -1
  }
  if (shape.kind < GeometryKind.Box || shape.kind > GeometryKind.Triangle) return -1
  const hull = changetype<Hull>(shape)
  const face = supportFace(hull, normal)
  return dot(hull.plane(face), normal) > SAME_FACE ? hull.face(face).label : -1
}

/** A point well inside the shape. @inline */
export function centroidOf(shape: Geometry): v128 {
  if (shape.kind === GeometryKind.Cylinder) return changetype<Cylinder>(shape).centroid
  return shape.kind > GeometryKind.Box ? changetype<Hull>(shape).centroid : zero()
}

/** From A's to B's, in A's frame: where a search starts. @inline */
export function betweenCentroids(a: Geometry, b: Geometry): v128 {
  return toA.transform(centroidOf(b)) - centroidOf(a)
}
