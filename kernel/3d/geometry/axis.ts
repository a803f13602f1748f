// The axis along which two convex shapes are furthest apart, or overlap least.
import { threadScratch } from '../../base/context'
import { scale } from '../../base/simd'

export const enum AxisKind {
  /** Any direction. */
  Free,
  FaceOfA,
  FaceOfB,
  /** At right angles to an edge of each. */
  Edges,
}

@unmanaged
class Axis {
  /** From A to B, in A's frame. */
  normal!: v128
  /** Of `Free` and `Edges`: the point of A's surface that is nearest to B. */
  point!: v128
  kind!: i32
  /** The face, or A's half-edge. */
  first!: i32
  /** B's half-edge. */
  second!: i32
  separation!: f32
}

/** Where every search for an axis leaves its result. */
export const axis = threadScratch<Axis>()

/** @inline */
export function setFreeAxis(normal: v128, point: v128, separation: f32): void {
  axis.kind = AxisKind.Free
  axis.normal = normal
  axis.point = point
  axis.separation = separation
}

/** Takes the axis from A's core out to its surface. @inline */
export function growAxis(convexRadius: f32): void {
  axis.point += scale(axis.normal, convexRadius)
  axis.separation -= convexRadius
}
