import type { QueryOptions } from '../../../core/queries/options'
import type { Queries } from '../../../core/queries/queries'
import { checkCallback, checkPose, offset, position, Unwrapped } from '../checks'
import { castHitOn, type Collider } from '../geometry/collider'
import {
  type ColliderShapeCastHit,
  PointColliderProjection,
  RayColliderHit,
  RayColliderIntersection,
} from '../geometry/collider-results'
import type { Ray } from '../geometry/results'
import {
  allOnRay,
  castSolid,
  firstOnRay,
  intersectionOf,
  overlapSolid,
  type Path,
  pathOf,
  project,
  shapesAt,
} from '../geometry/searches'
import type { Shape } from '../geometry/shapes'
import { solidOf } from '../geometry/solid'
import type { Rotation, Vector } from '../maths'
import { vec } from '../pose'
import { colliderOf, optionsOf, type QueryFilter } from './query-filter'
import type { Simulation } from './simulation'

/** Calls back with each collider once, until that returns false. */
function report<Hit>(hits: Hit[], colliderIn: (hit: Hit) => Collider, callback: (hit: Hit) => boolean): void {
  checkCallback('Query', callback)
  const seen = new Set<Collider>()
  for (const hit of hits) {
    const collider = colliderIn(hit)
    if (!seen.has(collider) && collider.isValid() && callback(hit) === false) return
    seen.add(collider)
  }
}

function reportShapes(shapes: unknown[], callback: (collider: Collider) => boolean): void {
  report(shapes.map(colliderOf), (collider) => collider, callback)
}

function hitOn(path: Path, result: NonNullable<ReturnType<typeof firstOnRay>>): RayColliderIntersection {
  const { timeOfImpact, normal, featureType, featureId } = intersectionOf(path, result)
  return new RayColliderIntersection(colliderOf(result.shape), timeOfImpact, normal, featureType, featureId)
}

/** A world's queries. They see every edit at once, and their callbacks may edit the world. */
export abstract class WorldQueries extends Unwrapped {
  /** @internal */
  abstract readonly simulation: Simulation

  /** If shapes are `solid`, a ray that starts in one hits it at once. Otherwise it hits it on its way out. */
  castRay(ray: Ray, maxToi: number, solid: boolean, ...filter: QueryFilter): RayColliderHit | null {
    const path = pathOf(ray, maxToi)
    const hit = firstOnRay(this.queries, path, solid, this.optionsOf(filter))
    return hit && new RayColliderHit(colliderOf(hit.shape), path.timeAt(hit.distance))
  }

  castRayAndGetNormal(
    ray: Ray,
    maxToi: number,
    solid: boolean,
    ...filter: QueryFilter
  ): RayColliderIntersection | null {
    const path = pathOf(ray, maxToi)
    const hit = firstOnRay(this.queries, path, solid, this.optionsOf(filter))
    return hit && hitOn(path, hit)
  }

  /** The nearest comes first. */
  intersectionsWithRay(
    ray: Ray,
    maxToi: number,
    solid: boolean,
    callback: (intersect: RayColliderIntersection) => boolean,
    ...filter: QueryFilter
  ): void {
    const path = pathOf(ray, maxToi)
    const hits = allOnRay(this.queries, path, solid, this.optionsOf(filter)).map((hit) => hitOn(path, hit))
    report(hits, ({ collider }) => collider, callback)
  }

  projectPoint(point: Vector, solid: boolean, ...filter: QueryFilter): PointColliderProjection | null {
    const found = project(this.queries, position('Query', 'point', point), solid, this.optionsOf(filter))
    return found && new PointColliderProjection(colliderOf(found.shape), found.point, found.isInside)
  }

  /** The feature is always `Unknown`. */
  projectPointAndGetFeature(point: Vector, ...filter: QueryFilter): PointColliderProjection | null {
    return this.projectPoint(point, false, ...filter)
  }

  intersectionsWithPoint(point: Vector, callback: (collider: Collider) => boolean, ...filter: QueryFilter): void {
    reportShapes(shapesAt(this.queries, point, this.optionsOf(filter)), callback)
  }

  /** Unless it is to `stopAtPenetration`, a shape that starts in an overlap may leave it. */
  castShape(
    shapePos: Vector,
    shapeRot: Rotation,
    shapeVel: Vector,
    shape: Shape,
    targetDistance: number,
    maxToi: number,
    stopAtPenetration: boolean,
    ...filter: QueryFilter
  ): ColliderShapeCastHit | null {
    const cast = { velocity: shapeVel, targetDistance, maxToi, stopAtPenetration }
    const pose = checkPose('Query', shapePos, shapeRot)
    const found = castSolid(this.queries, solidOf(shape), pose, cast, this.optionsOf(filter))
    return found && castHitOn(colliderOf(found[1]), found[0])
  }

  intersectionWithShape(shapePos: Vector, shapeRot: Rotation, shape: Shape, ...filter: QueryFilter): Collider | null {
    const [first] = this.overlaps(shapePos, shapeRot, shape, filter)
    return first ? colliderOf(first) : null
  }

  intersectionsWithShape(
    shapePos: Vector,
    shapeRot: Rotation,
    shape: Shape,
    callback: (collider: Collider) => boolean,
    ...filter: QueryFilter
  ): void {
    reportShapes(this.overlaps(shapePos, shapeRot, shape, filter), callback)
  }

  collidersWithAabbIntersectingAabb(
    aabbCenter: Vector,
    aabbHalfExtents: Vector,
    callback: (collider: Collider) => boolean,
  ): void {
    const centre = vec(position('Query', 'aabbCenter', aabbCenter))
    const half = offset('Query', 'aabbHalfExtents', aabbHalfExtents)
    const shapes: never[] = []
    this.queries.overlapBounds({ lowerBound: centre.vsub(half), upperBound: centre.vadd(half) }, { shapes }, [])
    reportShapes(shapes, callback)
  }

  private get queries(): Queries {
    return this.simulation.scene.core.queries
  }

  private optionsOf(filter: QueryFilter): QueryOptions {
    return optionsOf(this.simulation.bodies, filter)
  }

  private overlaps(translation: Vector, rotation: Rotation, shape: Shape, filter: QueryFilter): unknown[] {
    return overlapSolid(this.queries, solidOf(shape), checkPose('Query', translation, rotation), this.optionsOf(filter))
  }
}
