import type * as engine from '../../3d'
import {
  type AABB,
  type Body,
  type RaycastCallback,
  RaycastResult,
  Sphere,
  Vec3,
  type Vec3Like,
  type World,
} from '../../3d'
import { crossingsOf, crossingsOfBody } from './crossings'

export const RAY_MODES = { CLOSEST: 1, ANY: 2, ALL: 4 } as const
export type RayMode = (typeof RAY_MODES)[keyof typeof RAY_MODES]

/** Its vectors are `Vec3`s, for programs that read them back. A cast takes any `{ x, y, z }`. */
export interface RayOptions<Vector extends Vec3Like = Vec3> extends engine.RayOptions {
  from?: Vector
  to?: Vector
  mode?: RayMode
  result?: RaycastResult
  callback?: RaycastCallback
}

/** A ray with its settings, to cast against a world or against chosen bodies. */
export class Ray {
  static CLOSEST = RAY_MODES.CLOSEST
  static ANY = RAY_MODES.ANY
  static ALL = RAY_MODES.ALL

  from: Vec3
  to: Vec3
  /** Of length 1, as of the last cast. */
  direction = new Vec3()
  /** `intersectBody` and the mode `ALL` drop a flat face that the ray meets at a sine below this. */
  precision = 0.0001
  checkCollisionResponse = true
  skipBackfaces = false
  collisionFilterMask = -1
  collisionFilterGroup = -1
  mode: number = RAY_MODES.ANY
  result = new RaycastResult()
  hasHit = false
  /** Called with each hit in the mode `ALL`. */
  callback: RaycastCallback = () => {}

  constructor(from: Vec3Like = new Vec3(), to: Vec3Like = new Vec3()) {
    this.from = new Vec3().copy(from)
    this.to = new Vec3().copy(to)
  }

  /** Whether a point of a triangle's plane is inside the triangle. */
  static pointInTriangle(point: Vec3Like, a: Vec3Like, b: Vec3Like, c: Vec3Like): boolean {
    const between = (start: Vec3Like, end: Vec3Like): Vec3 => new Vec3().copy(end).vsub(start)
    const normal = between(a, b).cross(between(a, c))
    const isLeftOf = (start: Vec3Like, end: Vec3Like): boolean =>
      between(start, end).cross(between(start, point)).dot(normal) >= 0
    return !normal.isZero() && isLeftOf(a, b) && isLeftOf(b, c) && isLeftOf(c, a)
  }

  /** The options take the place of the ray's settings, and those left out go back to their defaults. */
  intersectWorld(world: World, options: RayOptions<Vec3Like> = {}): boolean {
    this.mode = options.mode || RAY_MODES.ANY
    this.result = options.result ?? new RaycastResult()
    this.skipBackfaces = !!options.skipBackfaces
    this.collisionFilterMask = options.collisionFilterMask ?? -1
    this.collisionFilterGroup = options.collisionFilterGroup ?? -1
    this.checkCollisionResponse = options.checkCollisionResponse ?? true
    this.callback = options.callback ?? (() => {})
    if (options.from) this.from.copy(options.from)
    if (options.to) this.to.copy(options.to)
    this.hasHit = false
    this.result.reset()
    const { from, to, result } = this
    const filters = { ...options, ...aim(this) }
    if (this.mode === RAY_MODES.ALL) report(this, crossingsOf(world, from, to, filters))
    else this.hasHit = world[this.mode === RAY_MODES.ANY ? 'raycastAny' : 'raycastClosest'](from, to, filters, result)
    if (this.hasHit && this.mode === RAY_MODES.ANY) result.abort()
    return this.hasHit
  }

  /** Adds to the result, which is not reset first. */
  intersectBody(body: Body, result?: RaycastResult): void {
    if (result) this.result = result
    report(this, crossingsOfBody(body, this.from, this.to, aim(this)))
  }

  intersectBodies(bodies: Body[], result?: RaycastResult): void {
    if (result) this.result = result
    for (const body of bodies) if (!this.result.shouldStop) this.intersectBody(body)
  }

  getAABB(aabb: AABB): void {
    aabb.setFromPoints([this.from, this.to])
  }
}

/** Sets the ray's `direction`, and returns its filters. */
function aim(ray: Ray): engine.RayOptions {
  ray.to.vsub(ray.from, ray.direction).normalize()
  const { skipBackfaces, checkCollisionResponse, collisionFilterGroup, collisionFilterMask } = ray
  return { skipBackfaces, checkCollisionResponse, collisionFilterGroup, collisionFilterMask }
}

/** Passes hits, nearest first, to the ray's result as its mode asks. */
function report(ray: Ray, hits: RaycastResult[]): void {
  const { result, mode } = ray
  for (const hit of hits) {
    const isGrazing = Math.abs(hit.hitNormalWorld.dot(ray.direction)) < ray.precision
    if (isGrazing && !(hit.shape instanceof Sphere)) continue
    if (mode === RAY_MODES.CLOSEST && result.hasHit && result.distance <= hit.distance) return
    result.set(ray.from, ray.to, hit.hitNormalWorld, hit.hitPointWorld, hit.shape!, hit.body!, hit.distance)
    result.hitFaceIndex = hit.hitFaceIndex
    result.hasHit = ray.hasHit = true
    if (mode === RAY_MODES.ANY) result.abort()
    if (mode === RAY_MODES.ALL) ray.callback(result)
    if (result.shouldStop) return
  }
}
