// Queries on one shape, whether or not a world has it. They are worked out in its own frame.
import { dimension } from '../../../3d/dimension'
import { LoneShapes } from '../../../core/queries/lone-shapes'
import type { Queries } from '../../../core/queries/queries'
import { amount, offset, position } from '../checks'
import { FACTORY } from '../engine'
import { copyVector, type Vector } from '../maths'
import { type Pose, relativeTo, toLocal, toWorld, turn, unturn, vec } from '../pose'
import { PointProjection, type Ray, type RayIntersection, ShapeCastHit, ShapeContact } from './results'
import { type Cast, castSolid, firstOnRay, intersectionOf, nearestToSolid } from './searches'
import { overlapSolid, Path, pathOf, project, shapesAt } from './searches'
import type { Solid } from './solid'

const loneShapes = new LoneShapes(dimension, FACTORY)

export class PlacedSolid {
  constructor(
    private readonly solid: Solid,
    private readonly pose: Pose,
  ) {}

  containsPoint(point: Vector): boolean {
    return shapesAt(this.queries, this.localPoint(point), {}).length > 0
  }

  projectPoint(point: Vector, solid: boolean): PointProjection | null {
    const found = project(this.queries, this.localPoint(point), solid, {})
    return found && new PointProjection(copyVector(toWorld(this.pose, found.point)), found.isInside)
  }

  castRay(ray: Ray, maxToi: number, solid: boolean): RayIntersection | null {
    const { pose } = this
    const path = new Path(toLocal(pose, pathOf(ray, maxToi).from), unturn(pose.rotation, ray.dir), maxToi)
    const hit = firstOnRay(this.queries, path, solid, {})
    const found = hit && intersectionOf(path, hit)
    if (found) copyVector(turn(pose.rotation, found.normal), found.normal)
    return found
  }

  intersects(other: PlacedSolid): boolean {
    if (this.yieldsTo(other)) return other.intersects(this)
    return overlapSolid(this.queries, other.solid, relativeTo(this.pose, other.pose), {}).length > 0
  }

  contact(other: PlacedSolid, prediction: number): ShapeContact | null {
    if (this.yieldsTo(other)) {
      const found = other.contact(this, prediction)
      return found && new ShapeContact(found.distance, found.point2, found.point1, found.normal2, found.normal1)
    }
    const { pose } = this
    const maxDistance = amount('Query', 'prediction', prediction)
    const nearest = nearestToSolid(this.queries, other.solid, relativeTo(pose, other.pose), maxDistance)
    if (!nearest) return null
    const point = toWorld(pose, nearest.point as Vector)
    const normal = turn(pose.rotation, nearest.normal as Vector)
    const [point1, point2, normal1, normal2] = [
      point,
      point.addScaledVector(nearest.distance, normal),
      normal,
      normal.negate(),
    ].map((each) => copyVector(each))
    return new ShapeContact(nearest.distance, point1, point2, normal1, normal2)
  }

  /** The cast's velocity is the other's. */
  cast(ownVelocity: Vector, other: PlacedSolid, cast: Cast): ShapeCastHit | null {
    if (this.yieldsTo(other)) {
      const hit = other.cast(cast.velocity, this, { ...cast, velocity: ownVelocity })
      return hit && new ShapeCastHit(hit.time_of_impact, hit.witness2, hit.witness1, hit.normal2, hit.normal1)
    }
    const { pose } = this
    const [first, second] = [ownVelocity, cast.velocity].map((each) => offset('Query', 'the velocity', each))
    const velocity = unturn(pose.rotation, vec(second).vsub(first))
    return castSolid(this.queries, other.solid, relativeTo(pose, other.pose), { ...cast, velocity }, {})?.[0] ?? null
  }

  private get queries(): Queries {
    return loneShapes.show(this.solid.subShapes)
  }

  private localPoint(point: Vector): Vector {
    return toLocal(this.pose, position('Query', 'point', point))
  }

  private yieldsTo(other: PlacedSolid): boolean {
    return other.solid.isSurface && !this.solid.isSurface
  }
}
