/** Of two shapes, the one of the later kind is always A. */
export const enum GeometryKind {
  /** A point with a convex radius. A particle is a sphere without any. */
  Sphere,
  /** A segment along y with a convex radius. */
  Capsule,
  /** Along y. It may taper. */
  Cylinder,
  /** A `Hull` centred on the origin, with its faces in the order -z, +z, -y, +y, -x, +x. */
  Box,
  Hull,
  /** One part of a mesh, as a `Hull` with two faces. */
  Triangle,
  HalfSpace,
  Mesh,
}

export const enum HullLimit {
  /** Only this many vertices are in packets. A hull with more, or with a nearly flat edge, has no edge packets. */
  ScannedVertices = 64,
}

export const enum MeshLimit {
  /** Of a tree. A search leaves at most three nodes on its stack at each, and the stack holds 64. */
  Levels = 21,
  /** In one pass of the sort that builds it. */
  DigitBits = 12,
}
