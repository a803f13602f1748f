import { checkPose } from '../checks'
import { type HeightFieldFlags, ShapeType, type TriMeshFlags } from '../enums'
import { type Rotation, type Vector, Vector3 } from '../maths'
import { PlacedSolid } from './placed-solid'
import {
  into,
  type PointProjection,
  type Ray,
  type RayIntersection,
  type ShapeCastHit,
  type ShapeContact,
} from './results'
import { checkShape, refuseVoxels, type ShapeFields } from './shape-fields'
import { solidOf } from './solid'

/** @internal */
export function placeShape(shape: Shape, position: Vector, rotation: Rotation): PlacedSolid {
  return new PlacedSolid(solidOf(shape), checkPose('Shape', position, rotation))
}

/** A plain record. A collider takes a copy, so later edits reach it only by `setShape`. */
export abstract class Shape {
  abstract readonly type: ShapeType

  castShape(
    shapePos1: Vector,
    shapeRot1: Rotation,
    shapeVel1: Vector,
    shape2: Shape,
    shapePos2: Vector,
    shapeRot2: Rotation,
    shapeVel2: Vector,
    targetDistance: number,
    maxToi: number,
    stopAtPenetration: boolean,
    target?: ShapeCastHit,
  ): ShapeCastHit | null {
    const cast = { velocity: shapeVel2, targetDistance, maxToi, stopAtPenetration }
    const other = placeShape(shape2, shapePos2, shapeRot2)
    return into(target, placeShape(this, shapePos1, shapeRot1).cast(shapeVel1, other, cast))
  }

  intersectsShape(
    shapePos1: Vector,
    shapeRot1: Rotation,
    shape2: Shape,
    shapePos2: Vector,
    shapeRot2: Rotation,
  ): boolean {
    return placeShape(this, shapePos1, shapeRot1).intersects(placeShape(shape2, shapePos2, shapeRot2))
  }

  /** Null if they are further apart than `prediction`. */
  contactShape(
    shapePos1: Vector,
    shapeRot1: Rotation,
    shape2: Shape,
    shapePos2: Vector,
    shapeRot2: Rotation,
    prediction: number,
    target?: ShapeContact,
  ): ShapeContact | null {
    const other = placeShape(shape2, shapePos2, shapeRot2)
    return into(target, placeShape(this, shapePos1, shapeRot1).contact(other, prediction))
  }

  containsPoint(shapePos: Vector, shapeRot: Rotation, point: Vector): boolean {
    return placeShape(this, shapePos, shapeRot).containsPoint(point)
  }

  projectPoint(
    shapePos: Vector,
    shapeRot: Rotation,
    point: Vector,
    solid: boolean,
    target?: PointProjection,
  ): PointProjection {
    return into(target, placeShape(this, shapePos, shapeRot).projectPoint(point, solid)!)
  }

  intersectsRay(ray: Ray, shapePos: Vector, shapeRot: Rotation, maxToi: number): boolean {
    return this.castRay(ray, shapePos, shapeRot, maxToi, true) >= 0
  }

  /** Negative for a miss. */
  castRay(ray: Ray, shapePos: Vector, shapeRot: Rotation, maxToi: number, solid: boolean): number {
    return this.castRayAndGetNormal(ray, shapePos, shapeRot, maxToi, solid)?.timeOfImpact ?? -1
  }

  /** Null for a miss. */
  castRayAndGetNormal(
    ray: Ray,
    shapePos: Vector,
    shapeRot: Rotation,
    maxToi: number,
    solid: boolean,
    target?: RayIntersection,
  ): RayIntersection {
    return into(target, placeShape(this, shapePos, shapeRot).castRay(ray, maxToi, solid)!)
  }
}

export class Ball extends Shape {
  readonly type = ShapeType.Ball

  constructor(public radius: number) {
    super()
  }
}

export class HalfSpace extends Shape {
  readonly type = ShapeType.HalfSpace

  constructor(public normal: Vector) {
    super()
  }
}

export class Cuboid extends Shape {
  readonly type = ShapeType.Cuboid
  halfExtents: Vector

  constructor(hx: number, hy: number, hz: number) {
    super()
    this.halfExtents = new Vector3(hx, hy, hz)
  }
}

/** The border is added all round, here and in the other round shapes. */
export class RoundCuboid extends Shape {
  readonly type = ShapeType.RoundCuboid
  halfExtents: Vector

  constructor(
    hx: number,
    hy: number,
    hz: number,
    public borderRadius: number,
  ) {
    super()
    this.halfExtents = new Vector3(hx, hy, hz)
  }
}

/** Along y. `halfHeight` is that of the straight part. */
export class Capsule extends Shape {
  readonly type = ShapeType.Capsule

  constructor(
    public halfHeight: number,
    public radius: number,
  ) {
    super()
  }
}

export class Segment extends Shape {
  readonly type = ShapeType.Segment

  constructor(
    public a: Vector,
    public b: Vector,
  ) {
    super()
  }
}

export class Triangle extends Shape {
  readonly type = ShapeType.Triangle

  constructor(
    public a: Vector,
    public b: Vector,
    public c: Vector,
  ) {
    super()
  }
}

export class RoundTriangle extends Shape {
  readonly type = ShapeType.RoundTriangle

  constructor(
    public a: Vector,
    public b: Vector,
    public c: Vector,
    public borderRadius: number,
  ) {
    super()
  }
}

export class Polyline extends Shape {
  readonly type = ShapeType.Polyline
  indices: Uint32Array

  constructor(
    public vertices: Float32Array,
    indices?: Uint32Array | null,
  ) {
    super()
    this.indices = indices ?? new Uint32Array(0)
  }
}

/** Left out: making one is an error. */
export class Voxels extends Shape {
  readonly type = ShapeType.Voxels

  constructor(
    public data: Float32Array | Int32Array,
    public voxelSize: Vector,
  ) {
    super()
    refuseVoxels()
  }
}

export class TriMesh extends Shape {
  readonly type = ShapeType.TriMesh

  constructor(
    public vertices: Float32Array,
    public indices: Uint32Array,
    public flags?: TriMeshFlags,
  ) {
    super()
  }
}

/** The hull of the vertices. */
export class ConvexPolyhedron extends Shape {
  readonly type = ShapeType.ConvexPolyhedron

  constructor(
    public vertices: Float32Array,
    public indices?: Uint32Array | null,
  ) {
    super()
  }
}

export class RoundConvexPolyhedron extends Shape {
  readonly type = ShapeType.RoundConvexPolyhedron

  constructor(
    public vertices: Float32Array,
    public indices: Uint32Array | null | undefined,
    public borderRadius: number,
  ) {
    super()
  }
}

/** `nrows` cells along z and `ncols` along x, centred on its origin. The heights come column by column. */
export class Heightfield extends Shape {
  readonly type = ShapeType.HeightField

  constructor(
    public nrows: number,
    public ncols: number,
    public heights: Float32Array,
    public scale: Vector,
    public flags?: HeightFieldFlags,
  ) {
    super()
  }
}

export class Cylinder extends Shape {
  readonly type = ShapeType.Cylinder

  constructor(
    public halfHeight: number,
    public radius: number,
  ) {
    super()
  }
}

export class RoundCylinder extends Shape {
  readonly type = ShapeType.RoundCylinder

  constructor(
    public halfHeight: number,
    public radius: number,
    public borderRadius: number,
  ) {
    super()
  }
}

/** Its tip is towards +y. */
export class Cone extends Shape {
  readonly type = ShapeType.Cone

  constructor(
    public halfHeight: number,
    public radius: number,
  ) {
    super()
  }
}

export class RoundCone extends Shape {
  readonly type = ShapeType.RoundCone

  constructor(
    public halfHeight: number,
    public radius: number,
    public borderRadius: number,
  ) {
    super()
  }
}

export class Compound extends Shape {
  readonly type = ShapeType.Compound

  constructor(
    public shapes: Shape[],
    public positions: Vector[],
    public rotations: Rotation[],
  ) {
    super()
  }
}

/** By `ShapeType`. */
const CLASSES = [
  Ball,
  Cuboid,
  Capsule,
  Segment,
  Polyline,
  Triangle,
  TriMesh,
  Heightfield,
  Compound,
  ConvexPolyhedron,
  Cylinder,
  Cone,
  RoundCuboid,
  RoundTriangle,
  RoundCylinder,
  RoundCone,
  RoundConvexPolyhedron,
  HalfSpace,
]

/** @internal One for the user to keep. */
export function shapeFrom(fields: ShapeFields): Shape {
  const shape = Object.assign(Object.create(CLASSES[fields.type].prototype), checkShape(fields))
  if (fields.shapes) shape.shapes = fields.shapes.map(shapeFrom)
  return shape
}
