import { type BodyBase, bodyCore } from '../body/body'
import type { Bounds } from '../dimension'
import { attachCore, CORE, findCore } from '../hidden'
import type { OverlapOptions } from '../queries/options'
import type { Types } from '../types'
import { type Components, LABEL } from '../validate'
import { WorldCore } from '../world/world-core'
import { BroadphaseCore } from './broadphase-core'
import { passFilters } from './filters'

/** The types of a dimension, with what a broadphase needs of a world. */
export interface BroadphaseTypes extends Types {
  World: {
    readonly bodies: BodyBase[]
    readonly unitsPerMeter: number
    overlapAABB(aabb: Bounds<Components>, options?: OverlapOptions): BodyBase[]
  }
}

/** While its world is stepping: how much nearer than it is a body may count as being. */
function marginOf(body: BodyBase): number {
  const core = findCore(bodyCore(body).host?.world, WorldCore)
  return core && core.clock.phase !== 'idle' ? core.tables.record.margin + body.velocity.length() * core.world.dt : 0
}

/**
 * Proposes the pairs of bodies that may be touching. The built-in kinds run in the kernel and give the same results.
 * If a subclass overrides `collisionPairs`, `needBroadphaseCollision` or `intersectionTest`, each step calls
 * `collisionPairs`, and only the bodies that it proposes get contacts.
 */
export class Broadphase<T extends BroadphaseTypes = BroadphaseTypes> {
  /** @internal */
  declare readonly [CORE]: BroadphaseCore
  world: T['World'] | null = null
  /** Whether `intersectionTest` compares boxes or spheres. */
  useBoundingBoxes = false

  constructor() {
    attachCore(this, new BroadphaseCore(this, Broadphase.prototype))
  }

  static boundingSphereCheck(bodyA: BodyBase, bodyB: BodyBase): boolean {
    const radius = bodyA.boundingRadius + bodyB.boundingRadius + marginOf(bodyA) + marginOf(bodyB)
    return bodyA.position.distanceTo(bodyB.position) < radius
  }

  /** Called when it becomes a world's broadphase. */
  setWorld(world: T['World']): void {
    this.world = world
  }

  /** Adds the two bodies of each candidate pair to the two arrays. */
  collisionPairs(world: T['World'], bodiesA: T['Body'][], bodiesB: T['Body'][]): void {
    const spans = world.bodies.map((body, index) => {
      const radius = body.boundingRadius + marginOf(body)
      return { body, index, start: body.position.x - radius, end: body.position.x + radius }
    })
    spans.sort((a, b) => (a.start < b.start ? -1 : a.start > b.start ? 1 : 0))
    spans.forEach((span, i) => {
      for (let j = i + 1; j < spans.length && spans[j].start <= span.end; j++) {
        const [later, earlier] = span.index > spans[j].index ? [span.body, spans[j].body] : [spans[j].body, span.body]
        if (this.needBroadphaseCollision(later, earlier)) this.intersectionTest(later, earlier, bodiesA, bodiesB)
      }
    })
  }

  /** False if the filters keep the two apart, or if each is static or asleep. */
  needBroadphaseCollision(bodyA: T['Body'], bodyB: T['Body']): boolean {
    return passFilters(bodyA, bodyB) && !(bodyCore(bodyA).isStaticOrAsleep && bodyCore(bodyB).isStaticOrAsleep)
  }

  /** Adds the pair if their bounds overlap. During a step, bounds include how far a body is about to move. */
  intersectionTest(bodyA: T['Body'], bodyB: T['Body'], bodiesA: T['Body'][], bodiesB: T['Body'][]): void {
    if (this.useBoundingBoxes) this.doBoundingBoxBroadphase(bodyA, bodyB, bodiesA, bodiesB)
    else this.doBoundingSphereBroadphase(bodyA, bodyB, bodiesA, bodiesB)
  }

  doBoundingSphereBroadphase(bodyA: T['Body'], bodyB: T['Body'], bodiesA: T['Body'][], bodiesB: T['Body'][]): void {
    if (!Broadphase.boundingSphereCheck(bodyA, bodyB)) return
    bodiesA.push(bodyA)
    bodiesB.push(bodyB)
  }

  doBoundingBoxBroadphase(bodyA: T['Body'], bodyB: T['Body'], bodiesA: T['Body'][], bodiesB: T['Body'][]): void {
    const [a, b] = [bodyA.aabb, bodyB.aabb]
    const margin = marginOf(bodyA) + marginOf(bodyB)
    for (const axis of ['x', 'y', 'z'] as const) {
      if (a.lowerBound[axis]! > b.upperBound[axis]! + margin || b.lowerBound[axis]! > a.upperBound[axis]! + margin)
        return
    }
    bodiesA.push(bodyA)
    bodiesB.push(bodyB)
  }

  /** Drops every pair that has come before, either way round. */
  makePairsUnique(bodiesA: T['Body'][], bodiesB: T['Body'][]): void {
    const seen = new Set<string>()
    let kept = 0
    bodiesA.forEach((a, i) => {
      const b = bodiesB[i]
      if (seen.size === seen.add(a.id < b.id ? `${a.id} ${b.id}` : `${b.id} ${a.id}`).size) return
      bodiesA[kept] = a
      bodiesB[kept++] = b
    })
    bodiesA.length = bodiesB.length = kept
  }

  /** Adds the bodies that have a shape whose bounds overlap the box. */
  aabbQuery(world: T['World'], aabb: Bounds<T['VectorLike']>, result: T['Body'][] = []): T['Body'][] {
    for (const body of world.overlapAABB(aabb, { checkCollisionResponse: false })) result.push(body)
    return result
  }

  /** @internal */
  get [LABEL](): string {
    return 'Broadphase'
  }
}
