import { Vec3 } from '../../../3d/maths/vec3'
import { checkCallback, leftOut } from '../checks'
import type { ColliderHandle } from '../enums'
import type { Collider } from '../geometry/collider'
import type { HandleSet } from '../handle-set'
import { INSIDE } from '../inside'
import { copyVector, type Vector } from '../maths'
import { IN_PLACE, type Pose, toLocal, unturn, ZERO } from '../pose'
import { areTouching, eachPair, hasSensor, type Manifold, type ManifoldPoint, manifoldsOf, type State } from './pairs'

/** Points of contact that share a normal. Unlike Rapier's, it may be kept. The solver takes every one of its points. */
export class TempContactManifold {
  /** @internal */
  constructor(
    private readonly manifold: Manifold,
    private readonly poses: readonly Pose[],
  ) {}

  /** In the world, from the first collider to the second. */
  normal(target?: Vector): Vector {
    return copyVector(this.manifold.normal, target)
  }

  localNormal1(target?: Vector): Vector {
    return copyVector(unturn(this.poses[0].rotation, this.manifold.normal), target)
  }

  localNormal2(target?: Vector): Vector {
    return copyVector(unturn(this.poses[1].rotation, this.manifold.normal.negate()), target)
  }

  /** The triangle of a mesh or a heightfield. */
  subshape1(): number {
    return Math.max(this.manifold.faces[0], 0)
  }

  subshape2(): number {
    return Math.max(this.manifold.faces[1], 0)
  }

  friction(): number {
    return this.manifold.friction
  }

  restitution(): number {
    return this.manifold.restitution
  }

  numContacts(): number {
    return this.manifold.points.length
  }

  localContactPoint1(i: number, target?: Vector): Vector | null {
    return this.at(i) ? copyVector(toLocal(this.poses[0], this.at(i)!.on1), target) : null
  }

  localContactPoint2(i: number, target?: Vector): Vector | null {
    return this.at(i) ? copyVector(toLocal(this.poses[1], this.at(i)!.on2), target) : null
  }

  contactDist(i: number): number {
    return this.at(i)?.distance ?? 0
  }

  /** Left out, as the next is: it is an error. */
  contactFid1(_i: number): number {
    return refuseFeatures()
  }

  contactFid2(_i: number): number {
    return refuseFeatures()
  }

  contactImpulse(i: number): number {
    return this.at(i)?.impulse ?? 0
  }

  /** Along one of two directions at right angles to the normal. */
  contactTangentImpulseX(i: number): number {
    return this.tangentImpulse(i, 0)
  }

  contactTangentImpulseY(i: number): number {
    return this.tangentImpulse(i, 1)
  }

  numSolverContacts(): number {
    return this.numContacts()
  }

  /** In the world, halfway between the two surfaces. */
  solverContactPoint(i: number, target?: Vector): Vector {
    const point = this.at(i)
    return point ? copyVector(point.on1.lerp(point.on2, 0.5), target) : null!
  }

  solverContactDist(i: number): number {
    return this.contactDist(i)
  }

  solverContactFriction(_i: number): number {
    return this.friction()
  }

  solverContactRestitution(_i: number): number {
    return this.restitution()
  }

  /** Zero: nothing in this API makes a conveyor. */
  solverContactTangentVelocity(_i: number, target?: Vector): Vector {
    return copyVector(ZERO, target)
  }

  free(): void {}

  private at(i: number): ManifoldPoint | undefined {
    return this.manifold.points[i]
  }

  private tangentImpulse(i: number, axis: number): number {
    const tangents = [new Vec3(), new Vec3()]
    this.manifold.normal.tangents(tangents[0], tangents[1])
    return this.at(i)?.friction.dot(tangents[axis]) ?? 0
  }
}

const refuseFeatures = (): never => leftOut('feature ids of contacts', 'Use subshape1 and subshape2.')

const NO_MANIFOLD: Manifold = { normal: new Vec3(), points: [], friction: 0, restitution: 0, faces: [0, 0] }

/** The pairs that the last step found. A handle that finds no collider has none. */
export class NarrowPhase {
  /** The last that `contactPair` gave. */
  tempManifold = new TempContactManifold(NO_MANIFOLD, [IN_PLACE, IN_PLACE])

  /** @internal */
  constructor(private readonly colliders: HandleSet<Collider>) {}

  /** Those that touch it. */
  contactPairsWith(collider1: ColliderHandle, f: (collider2: ColliderHandle) => void): void {
    this.eachPartner(collider1, false, f)
  }

  /** The same, where either is a sensor. */
  intersectionPairsWith(collider1: ColliderHandle, f: (collider2: ColliderHandle) => void): void {
    this.eachPartner(collider1, true, f)
  }

  /** The first collider of each manifold is `collider1`, so `flipped` is false. */
  contactPair(
    collider1: ColliderHandle,
    collider2: ColliderHandle,
    f: (manifold: TempContactManifold, flipped: boolean) => void,
  ): void {
    checkCallback('contactPair', f)
    const [a, b] = [this.stateAt(collider1), this.stateAt(collider2)]
    if (!a || !b || hasSensor(a, b)) return
    const manifolds: Manifold[] = []
    eachPair(a, b, (pair) => manifolds.push(...manifoldsOf(pair, a)))
    const poses = [a.pose, b.pose]
    for (const manifold of manifolds) f((this.tempManifold = new TempContactManifold(manifold, poses)), false)
  }

  /** Whether they overlap, and either is a sensor. */
  intersectionPair(collider1: ColliderHandle, collider2: ColliderHandle): boolean {
    const [a, b] = [this.stateAt(collider1), this.stateAt(collider2)]
    return !!a && !!b && hasSensor(a, b) && areTouching(a, b)
  }

  free(): void {}

  private stateAt(handle: ColliderHandle): State | undefined {
    return this.colliders.get(handle)?.[INSIDE]
  }

  private eachPartner(handle: ColliderHandle, senses: boolean, f: (other: ColliderHandle) => void): void {
    checkCallback('NarrowPhase', f)
    const own = this.stateAt(handle)
    const partners = new Set<State>()
    if (own)
      eachPair(own, null, (pair, other) => pair.isTouching && hasSensor(own, other) === senses && partners.add(other))
    for (const other of partners) if (!other.isRemoved) f(other.handle)
  }
}
