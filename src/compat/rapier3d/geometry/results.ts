// A ray, and the answers of queries on one shape.
import { FeatureType } from '../enums'
import { type Vector, Vector3 } from '../maths'

export class Ray {
  /** Times along it are counted in lengths of `dir`. */
  constructor(
    public origin: Vector,
    public dir: Vector,
  ) {}

  pointAt(t: number): Vector {
    const { origin, dir } = this
    return new Vector3(origin.x + t * dir.x, origin.y + t * dir.y, origin.z + t * dir.z)
  }
}

export class RayIntersection {
  constructor(
    public timeOfImpact: number,
    /** It faces the ray. */
    public normal: Vector,
    public featureType = FeatureType.Unknown,
    public featureId: number | undefined = undefined,
  ) {}
}

export class PointProjection {
  constructor(
    public point: Vector,
    public isInside: boolean,
  ) {}
}

/** Each witness and normal is in the frame of its own shape. A cast through a world gives the first in the world's. */
export class ShapeCastHit {
  constructor(
    public time_of_impact: number,
    public witness1: Vector,
    public witness2: Vector,
    public normal1: Vector,
    public normal2: Vector,
  ) {}
}

/** The nearest points of two shapes, and their outward normals, in the world. */
export class ShapeContact {
  constructor(
    /** Negative for an overlap. */
    public distance: number,
    public point1: Vector,
    public point2: Vector,
    public normal1: Vector,
    public normal2: Vector,
  ) {}
}

/** @internal Fills the caller's own object with an answer, if it has given one. */
export function into<Answer extends object | null>(target: NonNullable<Answer> | undefined, answer: Answer): Answer {
  return answer && target ? Object.assign(target, answer) : answer
}
