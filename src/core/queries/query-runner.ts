import { QueryMode, QueryOption } from '../../bridge/generated/layout'
import { QueryRecord } from '../../bridge/query-record'
import { findBody } from '../body/body'
import { canCollide, type Collider } from '../body/collider'
import { shapeFrom } from '../body/sub-shape'
import type { Vector } from '../dimension'
import { coreOf } from '../hidden'
import { MAX_POSITION } from '../limits'
import type { EncodedShape } from '../geometry'
import type { ShapeBase } from '../shape'
import { acceptsBits, acceptsObject, acceptsVector, type Components, refuse, reject } from '../validate'
import type { WorldContext } from '../world/context'
import type { RayOptions, ShapeCastOptions } from './options'

export type HitMode = 'closest' | 'any' | 'all'

type ShapeQuery = 'castShape' | 'overlapShape' | 'closestPoints' | 'slideShape'

/** A hit that has been read, and so outlasts the next query. */
export interface Surface {
  readonly collider: Collider
  readonly point: Vector
  readonly normal: Vector
  distance: number
}

const NO_PIECES: readonly EncodedShape[] = []

/**
 * Checks a query's arguments, runs it in the kernel, and reads its hits in place. Each run returns how many hits it
 * left, which last until the world is next used.
 */
export class QueryRunner extends QueryRecord {
  constructor(private readonly context: WorldContext) {
    super(context.tables.kernel, context.dimension.axes === 3)
  }

  /** Shows it the edits that are waiting, and writes the arguments. `names` are those of the two points. False if one was refused. */
  prepare(
    mode: HitMode,
    from: Components,
    to: Components,
    options: RayOptions & ShapeCastOptions,
    names: readonly string[],
  ): boolean {
    const { world, dimension, tables } = this.context
    if (!acceptsVector(world, names[0], from, dimension.axes, MAX_POSITION)) return false
    if (!acceptsVector(world, names[1], to, dimension.axes, MAX_POSITION)) return false
    if (!acceptsObject(world, 'options', options)) return false
    // An array for the result has been put in the wrong place, and its own `filter` is not ours.
    if (Array.isArray(options)) return refuse(world, 'options', 'an object', options)
    const { collisionFilterGroup: group = -1, collisionFilterMask: mask = -1, ignoreBody, filter } = options
    if (!acceptsBits(world, 'collisionFilterGroup', group)) return false
    if (!acceptsBits(world, 'collisionFilterMask', mask)) return false
    if (filter != null && typeof filter !== 'function') return refuse(world, 'filter', 'a function', filter)
    const ignored = ignoreBody == null ? null : findBody(ignoreBody)
    if (ignored === undefined) return refuse(world, 'ignoreBody', 'a Body', ignoreBody)
    const bits =
      (options.skipBackfaces ? QueryOption.SkipBackfaces : 0) |
      ((options.checkCollisionResponse ?? true) ? QueryOption.RespondingOnly : 0) |
      (options.hitFromInside ? QueryOption.HitFromInside : 0) |
      (options.skipLeaving ? QueryOption.SkipLeaving : 0) |
      (options.skipTriggers ? QueryOption.SkipSensors : 0)
    tables.showEdits()
    const code = mode === 'closest' ? QueryMode.Closest : mode === 'any' ? QueryMode.Any : QueryMode.All
    this.writeEnds(from, to)
    this.writeFilter(code, bits, group, mask, ignored?.host === tables.bodies ? ignored.address : 0)
    return true
  }

  /** Writes the rotation of a query's shape, and returns its convex pieces: none if something was refused. */
  prepareShape(given: ShapeBase, options: object): readonly EncodedShape[] {
    const { world, dimension } = this.context
    const shape = shapeFrom(dimension, world, given)
    if (shape === null) return NO_PIECES
    const { rotationName, identity } = dimension
    const rotation = (options as Record<string, unknown>)[rotationName]
    const orientation = rotation == null ? identity : dimension.readOrientation(world, rotationName, rotation)
    if (orientation === null) return NO_PIECES
    this.writeRotation(dimension.rotationOf(orientation))
    const core = coreOf(shape)
    // One that is on a body is its world's to finish.
    core.mayGetClassFields &&= core.isOnBody
    const pieces = core.encode(true)
    return pieces.length > 1 ? pieces.filter(canCollide) : pieces
  }

  castRay(): number {
    return this.context.tables.kernel.exports.castRay()
  }

  overlapPoint(): number {
    return this.context.tables.kernel.exports.overlapPoint()
  }

  overlapBounds(): number {
    return this.context.tables.kernel.exports.overlapBounds()
  }

  /** `distance` is a cast's target, or how far `closestPoints` looks. */
  runShape(query: ShapeQuery, { geometry }: EncodedShape, distance = 0): number {
    const { world, tables } = this.context
    const address = tables.colliders.addressForQuery(geometry)
    if (address !== 0) return tables.kernel.exports[query](address, distance)
    reject(world, new TypeError("World: a query's shape must be bounded, got a Plane."))
    return 0
  }

  surfaceAt(index: number): Surface {
    const { dimension } = this.context
    const hit = this.hit(index)
    const surface = {
      collider: this.colliderAt(hit),
      point: dimension.vector(),
      normal: dimension.vector(),
      distance: 0,
    }
    this.readHit(hit, surface.point, surface.normal, surface)
    return surface
  }

  colliderAt(hit: number): Collider {
    return this.context.tables.standIns.find(this.colliderOf(hit))!
  }
}
