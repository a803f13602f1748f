// The answers that name a collider.
import { FeatureType } from '../enums'
import type { Vector } from '../maths'
import type { Collider } from './collider'
import { ShapeCastHit } from './results'

export class RayColliderHit {
  constructor(
    public collider: Collider,
    public timeOfImpact: number,
  ) {}
}

export class RayColliderIntersection {
  constructor(
    public collider: Collider,
    public timeOfImpact: number,
    /** It faces the ray. */
    public normal: Vector,
    public featureType = FeatureType.Unknown,
    public featureId: number | undefined = undefined,
  ) {}
}

export class PointColliderProjection {
  constructor(
    public collider: Collider,
    public point: Vector,
    public isInside: boolean,
    public featureType = FeatureType.Unknown,
    public featureId: number | undefined = undefined,
  ) {}
}

export class ColliderShapeCastHit extends ShapeCastHit {
  constructor(
    public collider: Collider,
    time_of_impact: number,
    witness1: Vector,
    witness2: Vector,
    normal1: Vector,
    normal2: Vector,
  ) {
    super(time_of_impact, witness1, witness2, normal1, normal2)
  }
}
