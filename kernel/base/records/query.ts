import { Body } from './body'

/** The arguments of a query. Written by the API. */
@unmanaged
export class Query {
  /** Start of a ray or a cast, place of a shape or a point, or the lower corner of a box. */
  fromX!: f64
  fromY!: f64
  fromZ!: f64
  /** End of a ray or a cast, or the upper corner of a box. */
  toX!: f64
  toY!: f64
  toZ!: f64
  /** Of the shape, in the form of `Collider.rotation`. */
  rotation!: v128
  /** A `QueryMode`. */
  mode!: i32
  /** `QueryOption` bits. */
  options!: i32
  /** Tested against the body's filter and the shape's. */
  group!: i32
  mask!: i32
  /** A body to leave out. */
  ignored!: Body | null
}

@unmanaged
export class Hit {
  pointX!: f64
  pointY!: f64
  pointZ!: f64
  /** From the start of the ray or cast. Zero for an overlap. */
  distance!: f64
  /** Out of the surface that was hit. */
  normal!: v128
  /** Of a ray at a mesh: the weights of the triangle's corners. Otherwise zero. */
  weights!: v128
  /** The collider's id. */
  collider!: i32
  /** The face, triangle or segment, or -1. */
  face!: i32
  /** See `rankOf`. */
  rank!: i32
  spare!: i32
}

/** The further arguments of `slideShape`, which the API writes, and its result. */
@unmanaged
export class Slide {
  /** The way that is wanted, and then the way made. */
  displacement!: v128
  /** Of any length. Zero is against gravity. */
  up!: v128
  /** These two are negative for their defaults. */
  stepHeight!: f32
  snapDistance!: f32
  maxSlope!: f32
  /** The id of the collider that it ends on, or -1. */
  ground!: i32
  groundNormal!: v128
  /** The ids of the colliders that it has come near, some more than once. */
  nearData!: usize
  nearCount!: i32
}

/** Where a body is about to go in this step, and how fast: see `originals/preview.ts`. */
@unmanaged
export class Preview {
  travel!: v128
  turn!: v128
  velocity!: v128
  angularVelocity!: v128
}
