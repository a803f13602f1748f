/**
 * The start of every shape's data, in the shape's own frame. The rest depends on the kind, and holds no addresses:
 * a geometry is one block of bytes that works wherever it is copied.
 *
 * A convex shape is a core (a point, a segment, a cylinder or a polytope) grown by `convexRadius`.
 */
@unmanaged
export class Geometry {
  /** Centre of the box around the core. */
  centre!: v128
  /** Half extents of the box around the core. */
  halfExtents!: v128
  kind!: i32
  /** `GeometryFlag` bits. */
  flags!: i32
  convexRadius!: f32
  /** Radius of a large ball that fits inside the shape. `HUGE` for a half space and for a shape with parts. */
  innerRadius!: f32
}

/** Neither a half space nor made of parts. @inline */
export function isBoundedConvex(geometry: Geometry): bool {
  return geometry.flags === 0
}
