import { worldState } from '../context'
import { getW, minF32, withW } from '../simd'
import { Body } from './body'
import { PairFlag } from './codes'
import { Collider } from './collider'
import { Constraint } from './constraint'

/**
 * Contact points that share a normal. `count` records of `ManifoldPoint` follow it. Vectors are in the world's frame.
 */
@unmanaged
export class Manifold extends Constraint {
  /** From A to B. */
  normal!: v128
  /** The friction force on B. In 3D the spare lane is the torque about the normal. */
  frictionForce!: v128
  /** The torque on B that resists rolling. */
  rollingTorque!: v128
  pair!: Pair
  next!: Manifold | null
  /** The normal impulse of the last step, over all points. */
  impulse!: f32
  /** True while another contact shows that this one is on a seam between flush shapes. It is not solved. */
  hidden!: bool
  /** These three and `bounceImpulse` hold only within a solve: see `restitution.ts`. */
  isWatched!: bool
  isQueued!: bool
  hits!: u8
  bounceImpulse!: f32
  /** What `overlaps.ts` has yet to take out, or `HUGE` until it has looked. */
  overlap!: f32
  /** The body whose `firstFloor` leads to it, if any, and the next in that list. */
  floorOf!: Body | null
  nextFloor!: Manifold | null
  /** The overlap that its springs do not feel: see `slack.ts`. */
  slack!: f32
}

@unmanaged
export class ManifoldPoint {
  /** From A's origin to the point on its surface. For shapes that have yet to meet, it is where they will. */
  anchorAX!: f32
  anchorAY!: f32
  anchorAZ!: f32
  /** Negative for an overlap. */
  separation!: f32
  /** From B's origin to the point on its own surface. */
  anchorBX!: f32
  anchorBY!: f32
  anchorBZ!: f32
  /** In the last substep. */
  normalForce!: f32

  /** As a vector, whose spare lane is `separation`. */
  @inline get anchorA(): v128 {
    return v128.load(changetype<usize>(this), offsetof<ManifoldPoint>('anchorAX'))
  }
  set anchorA(anchor: v128) {
    v128.store(changetype<usize>(this), anchor, offsetof<ManifoldPoint>('anchorAX'))
  }

  /** As a vector, whose spare lane is `normalForce`. */
  @inline get anchorB(): v128 {
    return v128.load(changetype<usize>(this), offsetof<ManifoldPoint>('anchorBX'))
  }
  set anchorB(anchor: v128) {
    v128.store(changetype<usize>(this), anchor, offsetof<ManifoldPoint>('anchorBX'))
  }

  /** Writes the whole vector: reading one just after a part of it was written stalls the processor. */
  @inline addNormalForce(force: f32): void {
    this.anchorB = withNormalForce(this.anchorB, this.normalForce + force)
  }
}

/** Of a vector in the form of `ManifoldPoint.anchorB`. @inline */
export function normalForceOf(anchor: v128): f32 {
  return getW(anchor)
}

/** @inline */
export function withNormalForce(anchor: v128, force: f32): v128 {
  return withW(anchor, force)
}

/** Two colliders whose enlarged bounds overlap. The fields are grouped in cache lines, by who reads them. */
@unmanaged
export class Pair {
  bodyA!: Body
  bodyB!: Body
  colliderA!: Collider
  colliderB!: Collider
  /** `PairFlag` bits. */
  flags!: i32
  firstManifold!: Manifold | null
  /** Its place in the list of pairs with an awake body, or -1. */
  activeIndex!: i32
  /** Different for each pair that ever has this address, and zero once the pair has ended. */
  serial!: i32
  /** The API may write these two and `surfaceVelocity`, and must then set `PairFlag.Overridden`. */
  friction!: f32
  restitution!: f32
  /** The value of `World.materialRevision` when the materials were mixed. */
  materialRevision!: i32
  /** The share of the step after which the shapes stood as its manifolds show them. */
  impactTime!: f32
  /** B's origin less A's when the manifolds were computed. */
  cachedOffsetX!: f32
  cachedOffsetY!: f32
  cachedOffsetZ!: f32
  /** The drift from there that they survive. Zero has them computed afresh. */
  recycleDistance!: f32

  cachedRotationA!: v128
  cachedRotationB!: v128
  /** The separating axis that the manifold routine tries first. */
  cache!: v128
  /** Links in the two bodies' lists of pairs. */
  nextA!: Pair | null
  nextB!: Pair | null
  previousA!: Pair | null
  previousB!: Pair | null

  // The solver reads these only with `PairFlag.Extended` or `Overridden`.

  /** Friction drives B's surface to this velocity relative to A's. */
  surfaceVelocity!: v128
  /** The same for the velocity of a static body, which moves its surface but not the body. */
  conveyorVelocity!: v128
  /** A length: the torque against rolling is at most this times the normal force. */
  rollingResistance!: f32
  /** Zero for a rigid contact. */
  stiffness!: f32
  relaxation!: f32
  /**
   * Friction for a coefficient of 1: a point's impulse in a step in `FrictionModel.Cannon`, a manifold's force in
   * `Matter`.
   */
  nominalLoad!: f32
  /** Creep in a step for each unit of friction force. */
  frictionCreep!: f32
  /** In `FrictionModel.Matter`, a slip under this speed times `friction` is stopped outright. */
  staticSlip!: f32

  // The solver never reads these.
  /** The step in which a user's broadphase last proposed it. */
  proposed!: i32
  /** Zero unless a character pushed in the last step: see `characters/pushing.ts`. */
  pushedSpeed!: f32
  /** In `Original.Matter`, the part of the last shove that the next repeats: see `originals/shoving.ts`. */
  carriedShove!: f32

  /** In `Original.Cannon`, in the place of `staticSlip`: how many more points it would have there than a manifold holds. */
  @inline get extraPoints(): f32 {
    return this.staticSlip
  }
  set extraPoints(count: f32) {
    this.staticSlip = count
  }

  /** As a vector, whose spare lane is `recycleDistance`. */
  @inline get cachedOffset(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Pair>('cachedOffsetX'))
  }
  set cachedOffset(offset: v128) {
    v128.store(changetype<usize>(this), offset, offsetof<Pair>('cachedOffsetX'))
  }
}

/** Only two negative indices have a sign bit in common. @inline */
export function hasAwakeBody(pair: Pair): bool {
  return (pair.bodyA.awakeIndex & pair.bodyB.awakeIndex) >= 0
}

/** It has no mass and no type, so nothing moves it. */
export const blankBody = worldState<Body>()

/** One of a pair's bodies as its contacts move it: not at all, if it dominates the other. @inline */
export function responderOf(pair: Pair, body: Body): Body {
  return pair.flags & (body === pair.bodyA ? PairFlag.DominantA : PairFlag.DominantB) ? blankBody : body
}

export const MANIFOLD_HEADER_BYTES: usize = (offsetof<Manifold>() + 15) & ~15

/** @inline */
export function pointOf(manifold: Manifold, index: i32): ManifoldPoint {
  return changetype<ManifoldPoint>(
    changetype<usize>(manifold) + MANIFOLD_HEADER_BYTES + <usize>index * offsetof<ManifoldPoint>(),
  )
}

/** @inline */
export function minSeparationIn(manifold: Manifold): f32 {
  let separation = pointOf(manifold, 0).separation
  for (let i = 1; i < <i32>manifold.count; i++) separation = minF32(separation, pointOf(manifold, i).separation)
  return separation
}

/** @inline */
export function nextPairOf(pair: Pair, body: Body): Pair | null {
  return pair.bodyA === body ? pair.nextA : pair.nextB
}

/** @inline */
export function partnerIn(pair: Pair, body: Body): Body {
  return pair.bodyA === body ? pair.bodyB : pair.bodyA
}

/** The one of its two colliders that is on a body. @inline */
export function colliderIn(pair: Pair, body: Body): Collider {
  return pair.bodyA === body ? pair.colliderA : pair.colliderB
}

/** The one that is not. @inline */
export function otherColliderIn(pair: Pair, body: Body): Collider {
  return pair.bodyA === body ? pair.colliderB : pair.colliderA
}

/** Whether its shapes are to be kept apart: it is no sensor, no listener has vetoed it, and it is not a soft contact. */
export function isRigid(pair: Pair): bool {
  return !(pair.flags & (PairFlag.Sensor | PairFlag.Vetoed) || pair.stiffness > 0)
}

/** From one of a manifold's bodies to the other. @inline */
export function normalFrom(body: Body, manifold: Manifold): v128 {
  return manifold.bodyA === body ? manifold.normal : -manifold.normal
}

/** The opposite: for a body on the ground, it is up. @inline */
export function normalInto(body: Body, manifold: Manifold): v128 {
  return manifold.bodyA === body ? -manifold.normal : manifold.normal
}

/** Of one of its points, on one of its bodies. The spare lane is not zero. @inline */
export function anchorOn(body: Body, manifold: Manifold, index: i32): v128 {
  return manifold.bodyA === body ? pointOf(manifold, index).anchorA : pointOf(manifold, index).anchorB
}
