import { listTreeNodes } from '../../bridge/lists'
import type { BodyBase } from '../body/body'
import type { Collider } from '../body/collider'
import type { Bounds, Vector } from '../dimension'
import type { EncodedShape } from '../geometry'
import { MAX_OFFSET, MAX_POSITION } from '../limits'
import type { ShapeBase } from '../shape'
import type { Types } from '../types'
import { acceptsNumber, acceptsObject, type Components, refuse } from '../validate'
import type { WorldContext } from '../world/context'
import { filtered, firstOnEachShape, takeFirst } from './hit-lists'
import type {
  ClosestPointsOptions,
  OverlapOptions,
  QueryOptions,
  RayOptions,
  ShapeCastOptions,
  SlideOptions,
} from './options'
import { type HitMode, QueryRunner, type Surface } from './query-runner'
import { RaycastResultBase } from './raycast-result'
import { type SlideHit, type SlideResult, slideShape } from './slide'

/** The point of one of the world's shapes that is nearest to the shape of a query. */
export interface ClosestPoint<T extends Types = Types> extends SlideHit<T> {
  /** Negative for an overlap. */
  distance: number
}

type Callback = (result: RaycastResultBase) => void

const NO_OPTIONS = {}
const ENDS = ['from', 'to']
const POINT = ['point', 'point']
const POSITION = ['position', 'position']
const CORNERS = ['aabb.lowerBound', 'aabb.upperBound']

/** Shared by all worlds, so that a body which changes worlds brings no stale mark. */
let lastMark = 0

/** A plane's box, or one that means "everywhere", reaches further than any position. */
function clampCorner(corner: Components): Components {
  const isBeyond = (value?: number): boolean => typeof value === 'number' && Math.abs(value) > MAX_POSITION
  if (!isBeyond(corner?.x) && !isBeyond(corner?.y) && !isBeyond(corner?.z)) return corner
  const clamp = (value = 0): number => (isBeyond(value) ? Math.sign(value) * MAX_POSITION : value)
  return { x: clamp(corner.x), y: clamp(corner.y), z: clamp(corner.z) }
}

/** Calls back with each hit, until one is aborted. Says whether there were any. */
export function reportHits<Hit extends RaycastResultBase>(hits: Hit[], callback?: (hit: Hit) => void): boolean {
  for (const hit of hits) {
    callback?.(hit)
    if (hit.shouldStop) break
  }
  return hits.length > 0
}

/** Rays, shape casts and overlaps, with their answers in the form that users get. */
export class Queries {
  readonly runner: QueryRunner
  private foundBodies = 0
  private foundShapes = 0
  /** What an overlap with a `filter` has found. */
  private readonly unfiltered: Collider[] = []

  constructor(private readonly context: WorldContext) {
    this.runner = new QueryRunner(context)
  }

  castRay(mode: HitMode, from: Components, to: Components, options?: RayOptions, result?: RaycastResultBase): boolean {
    const { runner } = this
    if (!this.acceptsResult(result)) return false
    if (options?.filter != null) return takeFirst(this.allOnRay(from, to, options), options, result)
    const hasHit = runner.prepare(mode, from, to, options ?? NO_OPTIONS, ENDS) && runner.castRay() > 0
    if (!hasHit) result?.reset()
    else if (result) this.fill(result, 0, from, to)
    return hasHit
  }

  castRayAll(from: Components, to: Components, options?: RayOptions, callback?: Callback): boolean {
    if (!this.acceptsCallback(callback)) return false
    return reportHits(filtered(this.allOnRay(from, to, options ?? NO_OPTIONS), options), callback)
  }

  castShape(
    mode: HitMode,
    shape: ShapeBase,
    from: Components,
    to: Components,
    options?: ShapeCastOptions,
    result?: RaycastResultBase,
  ): boolean {
    const { runner } = this
    if (!this.acceptsResult(result)) return false
    if (options?.filter != null) return takeFirst(this.allOnCast(shape, from, to, options), options, result)
    options ??= NO_OPTIONS
    let nearest = Infinity
    for (const piece of this.prepareCast(mode, shape, from, to, options)) {
      if (runner.runShape('castShape', piece, options.targetDistance) === 0) continue
      const distance = runner.distanceOf(runner.hit(0))
      if (result && distance < nearest) this.fill(result, 0, from, to)
      nearest = Math.min(nearest, distance)
    }
    if (nearest === Infinity) result?.reset()
    return nearest < Infinity
  }

  castShapeAll(
    shape: ShapeBase,
    from: Components,
    to: Components,
    options?: ShapeCastOptions,
    callback?: Callback,
  ): boolean {
    if (!this.acceptsCallback(callback)) return false
    return reportHits(filtered(this.allOnCast(shape, from, to, options ?? NO_OPTIONS), options), callback)
  }

  closestPoints(shape: ShapeBase, position: Components, options: ClosestPointsOptions): ClosestPoint[] {
    const { world } = this.context
    if (!acceptsObject(world, 'options', options)) return []
    const { maxDistance = 0 } = options
    if (!acceptsNumber(world, 'maxDistance', maxDistance, 0, Infinity)) return []
    const points = this.nearestPoints(shape, position, options, maxDistance).map(({ collider, ...rest }) => ({
      body: collider.core.body,
      shape: collider.shape,
      ...rest,
    }))
    return filtered(firstOnEachShape(points), options)
  }

  /** Of each collider, for each piece of the shape. */
  nearestPoints(shape: ShapeBase, position: Components, options: QueryOptions, maxDistance: number): Surface[] {
    const { runner } = this
    if (!runner.prepare('all', position, position, options, POSITION)) return []
    return runner.prepareShape(shape, options).flatMap((piece) => {
      const length = runner.runShape('closestPoints', piece, Math.min(maxDistance, 4 * MAX_POSITION))
      return Array.from({ length }, (_, i) => runner.surfaceAt(i))
    })
  }

  slideShape(shape: ShapeBase, position: Components, displacement: Components, options: SlideOptions): SlideResult {
    return slideShape(this.context, this.runner, shape, position, displacement, options)
  }

  overlapPoint(point: Components, options: OverlapOptions | undefined, result: BodyBase[]): BodyBase[] {
    if (!this.startOverlap(point, point, options, result, POINT)) return []
    this.addOverlaps(this.runner.overlapPoint(), result, options)
    return this.finishOverlap(result, options)
  }

  overlapBounds(aabb: Bounds<Components>, options: OverlapOptions | undefined, result: BodyBase[]): BodyBase[] {
    if (!acceptsObject(this.context.world, 'aabb', aabb, 'an AABB')) return []
    if (!this.startOverlap(clampCorner(aabb.lowerBound), clampCorner(aabb.upperBound), options, result, CORNERS))
      return []
    this.addOverlaps(this.runner.overlapBounds(), result, options)
    return this.finishOverlap(result, options)
  }

  overlapShape(shape: ShapeBase, at: Components, options: OverlapOptions | undefined, result: BodyBase[]): BodyBase[] {
    const { runner } = this
    if (!this.startOverlap(at, at, options, result, POSITION)) return []
    for (const piece of runner.prepareShape(shape, options ?? NO_OPTIONS)) {
      this.addOverlaps(runner.runShape('overlapShape', piece), result, options)
    }
    return this.finishOverlap(result, options)
  }

  /** The boxes of the broadphase trees' nodes as the last step left them, for debug drawing. */
  treeNodes(): Bounds[] {
    const { dimension, tables } = this.context
    tables.followMembers()
    return listTreeNodes(tables.kernel).map((node) => ({
      lowerBound: dimension.vector(node[0], node[1], node[2]),
      upperBound: dimension.vector(node[3], node[4], node[5]),
    }))
  }

  private acceptsResult(result: unknown): boolean {
    if (result == null || result instanceof RaycastResultBase) return true
    return refuse(this.context.world, 'result', 'a RaycastResult', result)
  }

  private acceptsCallback(callback: unknown): boolean {
    if (callback == null || typeof callback === 'function') return true
    return refuse(this.context.world, 'callback', 'a function', callback)
  }

  private fill(result: RaycastResultBase, index: number, from: Components, to: Components): void {
    const { runner } = this
    const hit = runner.hit(index)
    const collider = runner.colliderAt(hit)
    result.rayFromWorld.copy(from)
    result.rayToWorld.copy(to)
    runner.readHit(hit, result.hitPointWorld, result.hitNormalWorld, result)
    result.hasHit = true
    result.shouldStop = false
    result.shape = collider.shape
    result.body = collider.core.body
    result.hitFaceIndex = runner.faceOf(hit)
    if ('hitBarycentric' in result) runner.readWeights(hit, result.hitBarycentric as Vector)
  }

  private allOnRay(from: Components, to: Components, options: RayOptions): RaycastResultBase[] {
    const { runner } = this
    return runner.prepare('all', from, to, options, ENDS) ? this.readAll(runner.castRay(), from, to) : []
  }

  /** Returns the shape's pieces: none if something was refused. */
  private prepareCast(
    mode: HitMode,
    shape: ShapeBase,
    from: Components,
    to: Components,
    options: ShapeCastOptions,
  ): readonly EncodedShape[] {
    const { runner } = this
    if (!runner.prepare(mode, from, to, options, ENDS)) return []
    const { targetDistance = 0 } = options
    if (!acceptsNumber(this.context.world, 'targetDistance', targetDistance, 0, MAX_OFFSET)) return []
    return runner.prepareShape(shape, options)
  }

  private allOnCast(
    shape: ShapeBase,
    from: Components,
    to: Components,
    options: ShapeCastOptions,
  ): RaycastResultBase[] {
    const hitsOf = (piece: EncodedShape): RaycastResultBase[] =>
      this.readAll(this.runner.runShape('castShape', piece, options.targetDistance), from, to)
    return firstOnEachShape(this.prepareCast('all', shape, from, to, options).flatMap(hitsOf))
  }

  /** Reads every hit, so that a callback is free to edit the world or run other queries. */
  private readAll(count: number, from: Components, to: Components): RaycastResultBase[] {
    const results = []
    for (let i = 0; i < count; i++) {
      results.push(this.context.factory.raycastResult())
      this.fill(results[i], i, from, to)
    }
    return results
  }

  private startOverlap(
    from: Components,
    to: Components,
    options: OverlapOptions | undefined,
    result: unknown,
    names: readonly string[],
  ): boolean {
    const { world } = this.context
    const shapes = options?.shapes
    if (!Array.isArray(result)) return refuse(world, 'result', 'an array', result)
    if (shapes != null && !Array.isArray(shapes)) return refuse(world, 'shapes', 'an array', shapes)
    this.foundBodies = this.foundShapes = this.unfiltered.length = 0
    lastMark++
    return this.runner.prepare('all', from, to, options ?? NO_OPTIONS, names)
  }

  private addOverlaps(count: number, bodies: BodyBase[], options: OverlapOptions | undefined): void {
    for (let i = 0; i < count; i++) {
      const collider = this.runner.colliderAt(this.runner.hit(i))
      if (options?.filter) this.unfiltered.push(collider)
      else this.addOverlap(collider, bodies, options?.shapes, this.foundShapes > i)
    }
  }

  /** A collider comes only once for each piece of the query's shape. */
  private addOverlap(
    collider: Collider,
    bodies: BodyBase[],
    shapes: ShapeBase[] | undefined,
    mayRepeat: boolean,
  ): void {
    const { core, shape, pieceCount } = collider
    const isNew = core.queryMark !== lastMark
    if (isNew) bodies[this.foundBodies++] = core.body
    core.queryMark = lastMark
    if (!shapes) return
    const isRepeat = !isNew && (pieceCount > 1 || mayRepeat) && shapes.slice(0, this.foundShapes).includes(shape)
    if (!isRepeat) shapes[this.foundShapes++] = shape
  }

  private finishOverlap(bodies: BodyBase[], options: OverlapOptions | undefined): BodyBase[] {
    if (options?.filter) {
      // The filter may run queries of its own, so the answer is begun after its last call.
      const kept = this.unfiltered.splice(0).filter(({ core, shape }) => options.filter!(core.body, shape))
      this.foundBodies = this.foundShapes = 0
      lastMark++
      for (const collider of kept) this.addOverlap(collider, bodies, options.shapes, true)
    }
    bodies.length = this.foundBodies
    if (options?.shapes) options.shapes.length = this.foundShapes
    return bodies
  }
}
