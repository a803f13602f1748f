import { QueryMode } from '../../bridge/generated/layout'
import type { RaycastResultBase } from '../collision/raycast-result'
import { acceptsObject, refuse } from '../input'
import { MAX_POSITION } from '../limits'
import type { Vector, Vocabulary } from '../vocabulary'
import { QueryRunner } from './query-runner'
import { WorldSettings } from './world-settings'

export interface QueryOptions<T extends Vocabulary> {
  /** Tested against the masks of each body and shape. All bits unless given. */
  collisionFilterGroup?: number
  /** Tested against their groups. All bits unless given. */
  collisionFilterMask?: number
  /** Unless false, bodies and shapes whose `collisionResponse` is false are left out. */
  checkCollisionResponse?: boolean
  /** Leave out sensors. */
  skipTriggers?: boolean
  /** A body to leave out, such as the one that a ray starts from. */
  ignoreBody?: T['Body'] | null
}

export interface RayOptions<T extends Vocabulary> extends QueryOptions<T> {
  /** Leave out surfaces that the ray meets from behind or inside. */
  skipBackfaces?: boolean
}

export interface OverlapOptions<T extends Vocabulary> extends QueryOptions<T> {
  /** An array to be filled with the shapes that overlap. */
  shapes?: T['Shape'][]
}

const NO_OPTIONS = {}
const ENDS = ['from', 'to']
const POINT = ['point', 'point']
const PLACE = ['position', 'position']
const CORNERS = ['aabb.lowerBound', 'aabb.upperBound']

/** Rays, shape casts and overlaps. Each sees the edits that were made since the last step. */
export abstract class WorldQueries<T extends Vocabulary = Vocabulary> extends WorldSettings<T> {
  readonly #runner = new QueryRunner(this.simulation)

  /** Finds the nearest hit between two points, and says whether there is one. */
  raycastClosest(from: T['Vector'], to: T['Vector'], options?: RayOptions<T>, result?: T['RaycastResult']): boolean {
    return this.#castRay(QueryMode.Closest, from, to, options ?? NO_OPTIONS, result)
  }

  /** Stops at the first hit that it finds, which need not be the nearest. */
  raycastAny(from: T['Vector'], to: T['Vector'], options?: RayOptions<T>, result?: T['RaycastResult']): boolean {
    return this.#castRay(QueryMode.Any, from, to, options ?? NO_OPTIONS, result)
  }

  /** Calls back with each hit, nearest first, until `result.abort()`. */
  raycastAll(
    from: T['Vector'],
    to: T['Vector'],
    options?: RayOptions<T>,
    callback?: (result: T['RaycastResult']) => void,
  ): boolean {
    if (!this.#acceptsCallback(callback) || !this.#runner.prepare(QueryMode.All, from, to, options ?? NO_OPTIONS, ENDS))
      return false
    const hits: RaycastResultBase[] = []
    this.#runner.collect(this.simulation.kernel.exports.castRay(), from, to, hits)
    return this.#report(hits, callback)
  }

  /** Slides a shape from one place to another without turning it, and finds what it meets first. */
  shapeCastClosest(
    shape: T['Shape'],
    from: T['Vector'],
    to: T['Vector'],
    options?: QueryOptions<T> & T['Turned'],
    result?: T['RaycastResult'],
  ): boolean {
    return this.#castShape(QueryMode.Closest, shape, from, to, options ?? NO_OPTIONS, result)
  }

  shapeCastAny(
    shape: T['Shape'],
    from: T['Vector'],
    to: T['Vector'],
    options?: QueryOptions<T> & T['Turned'],
    result?: T['RaycastResult'],
  ): boolean {
    return this.#castShape(QueryMode.Any, shape, from, to, options ?? NO_OPTIONS, result)
  }

  /** Calls back with the first meeting of each shape on the way, nearest first, until `result.abort()`. */
  shapeCastAll(
    shape: T['Shape'],
    from: T['Vector'],
    to: T['Vector'],
    options?: QueryOptions<T> & T['Turned'],
    callback?: (result: T['RaycastResult']) => void,
  ): boolean {
    const runner = this.#runner
    if (!this.#acceptsCallback(callback) || !runner.prepare(QueryMode.All, from, to, options ?? NO_OPTIONS, ENDS))
      return false
    const hits: RaycastResultBase[] = []
    for (const { geometry } of runner.piecesOf(shape, options ?? NO_OPTIONS) ?? [])
      runner.collect(runner.runShape(geometry, true), from, to, hits)
    const seen = new Set<string>()
    hits.sort((a, b) => a.distance - b.distance)
    return this.#report(
      hits.filter((hit) => seen.size < seen.add(`${hit.body!.id} ${hit.shape!.id}`).size),
      callback,
    )
  }

  /** The bodies that contain a point. `result` is overwritten and returned. */
  overlapPoint(point: T['Vector'], options?: OverlapOptions<T>, result: T['Body'][] = []): T['Body'][] {
    if (!this.#runner.startOverlap(point, point, options ?? NO_OPTIONS, result, POINT)) return []
    this.#runner.addOverlaps(this.simulation.kernel.exports.overlapPoint(), result, options?.shapes)
    return this.#runner.finishOverlap(result, options?.shapes)
  }

  /** The bodies that have a shape whose bounds overlap a box. For an exact test, give `overlapShape` a `Box`. */
  overlapAABB(aabb: T['Bounds'], options?: OverlapOptions<T>, result: T['Body'][] = []): T['Body'][] {
    if (!acceptsObject(this, 'aabb', aabb, 'an AABB')) return []
    const lower = this.#withinWorld(aabb.lowerBound)
    if (!this.#runner.startOverlap(lower, this.#withinWorld(aabb.upperBound), options ?? NO_OPTIONS, result, CORNERS))
      return []
    this.#runner.addOverlaps(this.simulation.kernel.exports.overlapBounds(), result, options?.shapes)
    return this.#runner.finishOverlap(result, options?.shapes)
  }

  /** The bodies that a shape would overlap at a position. */
  overlapShape(
    shape: T['Shape'],
    position: T['Vector'],
    options?: OverlapOptions<T> & T['Turned'],
    result: T['Body'][] = [],
  ): T['Body'][] {
    const runner = this.#runner
    if (!runner.startOverlap(position, position, options ?? NO_OPTIONS, result, PLACE)) return []
    const pieces = runner.piecesOf(shape, options ?? NO_OPTIONS) ?? []
    for (const { geometry } of pieces) runner.addOverlaps(runner.runShape(geometry, false), result, options?.shapes)
    return runner.finishOverlap(result, options?.shapes)
  }

  #castRay(
    mode: number,
    from: Vector,
    to: Vector,
    options: RayOptions<T>,
    result: RaycastResultBase | undefined,
  ): boolean {
    const runner = this.#runner
    if (result != null && !runner.acceptsResult(result)) return false
    const hasHit = runner.prepare(mode, from, to, options, ENDS) && this.simulation.kernel.exports.castRay() > 0
    if (!hasHit) result?.reset()
    else if (result) runner.fill(result, 0, from, to)
    return hasHit
  }

  #castShape(
    mode: number,
    shape: T['Shape'],
    from: Vector,
    to: Vector,
    options: QueryOptions<T>,
    result: RaycastResultBase | undefined,
  ): boolean {
    const runner = this.#runner
    if (result != null && !runner.acceptsResult(result)) return false
    const pieces = runner.prepare(mode, from, to, options, ENDS) ? runner.piecesOf(shape, options) : null
    let nearest = Infinity
    for (const { geometry } of pieces ?? []) {
      if (runner.runShape(geometry, true) === 0) continue
      const distance = runner.record.distanceOf(runner.record.hit(0))
      if (result && distance < nearest) runner.fill(result, 0, from, to)
      nearest = Math.min(nearest, distance)
    }
    if (nearest === Infinity) result?.reset()
    return nearest < Infinity
  }

  /** A plane's box, or one that means "everywhere", reaches further than any position. */
  #withinWorld(corner: Vector): Vector {
    const isBeyond = (value?: number): boolean => typeof value === 'number' && Math.abs(value) > MAX_POSITION
    if (!isBeyond(corner?.x) && !isBeyond(corner?.y) && !isBeyond(corner?.z)) return corner
    const clamp = (value = 0): number => (isBeyond(value) ? Math.sign(value) * MAX_POSITION : value)
    return this.simulation.space.vector(clamp(corner.x), clamp(corner.y), clamp(corner.z))
  }

  #acceptsCallback(callback: unknown): boolean {
    return callback == null || typeof callback === 'function' || refuse(this, 'callback', 'a function', callback)
  }

  #report(hits: RaycastResultBase[], callback: ((result: T['RaycastResult']) => void) | undefined): boolean {
    for (const hit of hits) {
      callback?.(hit)
      if (hit.shouldStop) break
    }
    return hits.length > 0
  }
}
