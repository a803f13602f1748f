// Where the geometry routines of either dimension leave their results. All of it is in the first shape's frame.
import { threadScratch } from './context'
import { List } from './list'
import { getW, splatW, withW } from './simd'

/** Contact points that share a normal: up to two in 2D, and four in 3D. */
@unmanaged
export class LocalManifold {
  /** Unit length, from the first shape to the second. */
  normal!: v128
  /** Midway between the two surfaces. The spare lane is the separation along the normal, negative for an overlap. */
  point0!: v128
  point1!: v128
  point2!: v128
  point3!: v128
  count!: i32

  @inline point(index: i32): v128 {
    return v128.load(changetype<usize>(this) + ((<usize>index) << 4), 16)
  }

  @inline setPoint(index: i32, point: v128): void {
    v128.store(changetype<usize>(this) + ((<usize>index) << 4), point, 16)
  }
}

/** Of a point of a local manifold. @inline */
export function separationOf(point: v128): f32 {
  return getW(point)
}

/** The same in every lane. @inline */
export function splatSeparation(point: v128): v128 {
  return splatW(point)
}

/** @inline */
export function withSeparation(position: v128, separation: f32): v128 {
  return withW(position, separation)
}

/** A convex pair has one manifold at most. A shape with parts may meet another with several normals. */
export const MAX_MANIFOLDS: i32 = 8

const LOCAL_MANIFOLD_BYTES: i32 = 96
const LOCAL_MANIFOLDS = threadScratch<usize>(MAX_MANIFOLDS * LOCAL_MANIFOLD_BYTES)

/** @inline */
export function localManifoldAt(index: i32): LocalManifold {
  return changetype<LocalManifold>(LOCAL_MANIFOLDS + <usize>(index * LOCAL_MANIFOLD_BYTES))
}

@unmanaged
class GeometryResult {
  /** Of `boundsOf`. */
  lower!: v128
  upper!: v128
  /** Of `separationBound`, `distance` and `raycast`. */
  normal!: v128
  /** Of `distance`: the nearest point on the first shape. */
  point!: v128
  /** Of `raycast` at a mesh: the weights of the triangle's corners. */
  weights!: v128
  /** Of `collide` when it finds no manifold: the shapes are at least this far apart. */
  separation!: f32
  /** Of `raycast`: the face, triangle or segment, or -1. */
  face!: i32
}

export const found = threadScratch<GeometryResult>()

/** Of `findParts`: indices of parts. */
export const foundParts = threadScratch<List>()
