// This file is plain TypeScript: the build copies it to the bridge.

/** Of two shapes that collide, the one with the greater kind comes first. */
export const enum GeometryKind {
  /** A `Hull` with one vertex, at the origin. */
  Circle,
  /** A `Hull` with two vertices (a capsule) or more. */
  Polygon,
  /** A `Hull` that stands for one segment of a chain. */
  Segment,
  /** Everything below y = 0. */
  HalfSpace,
  Chain,
}
