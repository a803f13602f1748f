// Rapier's queries in the engine's terms. They serve a world and a lone shape alike.
import type { Vec3 } from '../../../3d/maths/vec3'
import { RaycastResult } from '../../../3d/raycast-result'
import { Particle } from '../../../3d/shapes/particle'
import { MAX_OFFSET } from '../../../core/limits'
import type { QueryOptions, RayOptions } from '../../../core/queries/options'
import type { ClosestPoint, Queries } from '../../../core/queries/queries'
import type { ShapeBase } from '../../../core/shape'
import { acceptsObject, acceptsVector, checkNumber } from '../../../core/validate'
import { amount } from '../checks'
import { FeatureType } from '../enums'
import { copyVector, type Vector, Vector3 } from '../maths'
import { compose, type Pose, unturn, toLocal, vec } from '../pose'
import { type Ray, RayIntersection, ShapeCastHit } from './results'
import type { Solid } from './solid'

/** How far an endless ray or cast is followed. */
const FAR = 1e7
/** A ray of no length still finds what it starts in. */
const NEAR = 1e-6

/** The part of a line that a search covers. */
export class Path {
  readonly to: Vector
  private readonly speed: number

  constructor(
    readonly from: Vector,
    velocity: Vector,
    maxTime: number,
  ) {
    acceptsVector('Query', 'the origin', from, 3)
    acceptsVector('Query', 'the direction', velocity, 3)
    const { x, y, z } = velocity
    const speed = (this.speed = Math.sqrt(x * x + y * y + z * z))
    const time = Math.min(amount('Query', 'maxToi', maxTime), FAR / speed)
    this.to =
      time * speed > NEAR
        ? new Vector3(from.x + time * x, from.y + time * y, from.z + time * z)
        : new Vector3(from.x + NEAR, from.y, from.z)
  }

  timeAt(distance: number): number {
    return distance > NEAR ? distance / this.speed : 0
  }
}

export function pathOf(ray: Ray, maxToi: number): Path {
  acceptsObject('Query', 'ray', ray, 'a Ray')
  return new Path(ray.origin, ray.dir, maxToi)
}

/** Scratch. */
const result = new RaycastResult()

/** It writes to the options. The result lasts until the next search. */
export function firstOnRay(queries: Queries, path: Path, solid: boolean, options: RayOptions): RaycastResult | null {
  options.hitFromInside = !!solid
  return queries.castRay('closest', path.from, path.to, options, result) ? result : null
}

export function allOnRay(queries: Queries, path: Path, solid: boolean, options: QueryOptions): RaycastResult[] {
  const hits: RaycastResult[] = []
  queries.castRayAll(path.from, path.to, { ...options, hitFromInside: !!solid }, (hit) =>
    hits.push(hit as RaycastResult),
  )
  return hits
}

function featureOf(face: number): [FeatureType, number | undefined] {
  return face < 0 ? [FeatureType.Unknown, undefined] : [FeatureType.Face, face]
}

export function intersectionOf(path: Path, { distance, hitNormalWorld, hitFaceIndex }: RaycastResult): RayIntersection {
  const isBehind = hitNormalWorld.dot(vec(path.to).vsub(path.from)) > 0
  const normal = copyVector(isBehind ? hitNormalWorld.negate() : hitNormalWorld)
  return new RayIntersection(path.timeAt(distance), normal, ...featureOf(hitFaceIndex))
}

export interface Cast {
  readonly velocity: Vector
  readonly targetDistance: number
  readonly maxToi: number
  readonly stopAtPenetration: boolean
}

/** The first witness and normal are in the frame of `queries`, and the second in that of the moving shape. */
export function castSolid(
  queries: Queries,
  solid: Solid,
  pose: Pose,
  { velocity, targetDistance, maxToi, stopAtPenetration }: Cast,
  options: QueryOptions,
): [ShapeCastHit, ShapeBase] | null {
  checkNumber('Query', 'targetDistance', targetDistance, 0, MAX_OFFSET)
  let first: [ShapeCastHit, ShapeBase] | null = null
  for (const part of solid.parts) {
    const { translation, rotation: quaternion } = compose(pose, part.pose)
    const path: Path = new Path(translation, velocity, first?.[0].time_of_impact ?? maxToi)
    const all = { ...options, quaternion, targetDistance, skipLeaving: !stopAtPenetration }
    if (!queries.castShape('closest', part.shape, path.from, path.to, all, result)) continue
    const { hitPointWorld: point, hitNormalWorld: normal } = result
    const time = path.timeAt(result.distance)
    const witness = toLocal(pose, point.addScaledVector(targetDistance, normal).addScaledVector(-time, velocity))
    const [witness1, witness2, normal1, normal2] = [point, witness, normal, unturn(pose.rotation, normal.negate())].map(
      (each) => copyVector(each),
    )
    first = [new ShapeCastHit(time, witness1, witness2, normal1, normal2), result.shape!]
  }
  return first
}

/** The engine's shapes that it overlaps, some more than once. */
export function overlapSolid(queries: Queries, solid: Solid, pose: Pose, options: QueryOptions): ShapeBase[] {
  return solid.parts.flatMap((part) => {
    const { translation, rotation: quaternion } = compose(pose, part.pose)
    const all = { ...options, quaternion, shapes: [] }
    queries.overlapShape(part.shape, translation, all, [])
    return all.shapes
  })
}

export function shapesAt(queries: Queries, point: Vector, options: QueryOptions): ShapeBase[] {
  const all = { ...options, shapes: [] }
  queries.overlapPoint(point, all, [])
  return all.shapes
}

export function nearestToSolid(
  queries: Queries,
  solid: Solid,
  pose: Pose,
  maxDistance: number,
): ClosestPoint | undefined {
  const points = solid.parts.flatMap((part) => {
    const { translation, rotation: quaternion } = compose(pose, part.pose)
    const all = { quaternion, maxDistance }
    return queries.closestPoints(part.shape, translation, all)
  })
  return points.sort((a, b) => a.distance - b.distance)[0]
}

interface Projection {
  readonly shape: ShapeBase
  readonly point: Vector
  readonly isInside: boolean
}

let particle: Particle | undefined

/** The search widens until it finds something. Unless shapes are `solid`, a point inside one goes to its surface. */
export function project(queries: Queries, point: Vector, solid: boolean, options: QueryOptions): Projection | null {
  const gapOf = ({ distance }: ClosestPoint): number => (solid ? Math.max(0, distance) : Math.abs(distance))
  for (let maxDistance = 1; maxDistance < 8 * FAR; maxDistance *= 8) {
    const found = queries.closestPoints((particle ??= new Particle()), point, { ...options, maxDistance })
    const [nearest] = found.sort((a, b) => gapOf(a) - gapOf(b))
    if (!nearest || (gapOf(nearest) > maxDistance && maxDistance < FAR)) continue
    const isInside = nearest.distance < 0
    return { shape: nearest.shape, point: copyVector(solid && isInside ? point : (nearest.point as Vec3)), isInside }
  }
  return null
}
