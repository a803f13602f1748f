import { BodyType, BroadphaseKind, SleepState } from '../../bridge/generated/layout'
import type { BodyBase } from '../body/body'
import type { Vocabulary } from '../vocabulary'

/** The side of a grid's bucket, in metres. */
const DEFAULT_CELL_SIZE = 1.2

const isIdle = (body: BodyBase): boolean => body.type === BodyType.Static || body.sleepState === SleepState.Sleeping

/** While its world is stepping: how much nearer than it is a body may count as being. */
function leadOf(body: BodyBase): number {
  const { simulation } = body.core
  return simulation?.isStepping ? simulation.record.margin + body.velocity.length() * simulation.world.dt : 0
}

/**
 * Proposes the pairs of bodies that may be touching. The built-in kinds run in the kernel and give the same results.
 * If a subclass overrides `collisionPairs`, `needBroadphaseCollision` or `intersectionTest`, each step calls
 * `collisionPairs`, and only the bodies that it proposes get contacts.
 */
export class Broadphase<T extends Vocabulary = Vocabulary> {
  world: T['World'] | null = null
  /** Whether `intersectionTest` compares boxes or spheres. */
  useBoundingBoxes = false
  /** @internal Counts the edits to its settings. */
  revision = 0

  static boundingSphereCheck(bodyA: BodyBase, bodyB: BodyBase): boolean {
    const reach = bodyA.boundingRadius + bodyB.boundingRadius + leadOf(bodyA) + leadOf(bodyB)
    return bodyA.position.distanceTo(bodyB.position) < reach
  }

  /** Called when it becomes a world's broadphase. */
  setWorld(world: T['World']): void {
    this.world = world
  }

  /** Adds the two bodies of each candidate pair to the two arrays. */
  collisionPairs(world: T['World'], bodiesA: T['Body'][], bodiesB: T['Body'][]): void {
    const spans = world.bodies.map((body, index) => {
      const reach = body.boundingRadius + leadOf(body)
      return { body, index, start: body.position.x - reach, end: body.position.x + reach }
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
    if (!(bodyA.collisionFilterGroup & bodyB.collisionFilterMask)) return false
    return (bodyB.collisionFilterGroup & bodyA.collisionFilterMask) !== 0 && !(isIdle(bodyA) && isIdle(bodyB))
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
    const lead = leadOf(bodyA) + leadOf(bodyB)
    for (const axis of ['x', 'y', 'z'] as const) {
      if (a.lowerBound[axis]! > b.upperBound[axis]! + lead || b.lowerBound[axis]! > a.upperBound[axis]! + lead) return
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
  aabbQuery(world: T['World'], aabb: T['Bounds'], result: T['Body'][] = []): T['Body'][] {
    for (const body of world.overlapAABB(aabb, { checkCollisionResponse: false })) result.push(body)
    return result
  }

  /** @internal A `BroadphaseKind`. */
  get kind(): number {
    const own = Broadphase.prototype
    const isBuiltIn =
      this.collisionPairs === own.collisionPairs &&
      this.needBroadphaseCollision === own.needBroadphaseCollision &&
      this.intersectionTest === own.intersectionTest
    return isBuiltIn ? this.builtInKind : BroadphaseKind.User
  }

  /** @internal */
  get builtInKind(): number {
    return BroadphaseKind.Tree
  }

  /** @internal */
  get sweepAxis(): number {
    return 0
  }

  /** @internal */
  cellSizeFor(unitsPerMeter: number): number {
    return DEFAULT_CELL_SIZE * unitsPerMeter
  }

  /** @internal */
  get errorLabel(): string {
    return 'Broadphase'
  }

  /** @internal */
  reject(error: Error): void {
    throw error
  }
}
