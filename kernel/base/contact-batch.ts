// What the contact rows of both dimensions share.
// @inline-all
import { threadScratch } from './context'
import { Body } from './records/body'
import { BodyType, FrictionModel, PairFlag } from './records/codes'
import { blankBody, Manifold, ManifoldPoint, Pair, pointOf } from './records/pair'
import { world } from './records/world'
import { choose, max4, min4, reciprocal, splat, where, zero } from './simd'
import { biasRateOf, massScaleOf, storeForce, substep } from './softness'
import { CONTACT_DAMPING_RATIO, HUGE, PUSH_OUT_SPEED, SUPPORT_BANDS_PER_SLOP } from './tolerances'
import {
  Batch,
  BODIES_A,
  BODIES_B,
  EXTENDED_PAIRS,
  gather,
  gatherField,
  motionTypesOf,
  PAIRS,
  scatterField,
  transposeInto,
  vectorIn,
  Wide,
} from './wide'

@unmanaged
export class ContactBatch extends Batch {
  /** The change of relative speed along the normal that a unit impulse gives, without turning. */
  linearResponse!: v128
  /** The least bias speed, which is negative. */
  pushOut!: v128
  biasRate!: v128
  massScale!: v128
  /** In the relax pass a rigid contact has no spring, and a soft one keeps its own. */
  relaxBiasRate!: v128
  relaxMassScale!: v128
  /** That pass lets go of a point with a wider separation than this. */
  widestSeparation!: v128
  /** The lesser of the bodies' inner radii. */
  size!: v128
  friction!: v128
  /** With a nominal load, the friction limit is this impulse whenever the contact pushes at all. */
  nominalImpulse!: v128
  /** The share of the friction impulse that creep gives up in each iteration. */
  creep!: v128
  rollingResistance!: v128
  /** B's weight in the turn of the surfaces, from 0 to 1: see `surfaceSpeedOf`. */
  flatnessOfB!: v128
  /** The normal impulse in this substep. */
  load!: v128
  /** The normal impulse so far in this step. */
  totalImpulse!: v128
  /** The lanes with more than one point. No lane's result may depend on what else is in its batch. */
  faces!: v128
}

/** Where point `index` lies in a manifold. */
function pointOffset(index: i32): usize {
  return changetype<usize>(pointOf(changetype<Manifold>(0), index))
}

/** One `ManifoldPoint` of each of four manifolds. */
@unmanaged
export class WidePoint {
  anchorAX!: v128
  anchorAY!: v128
  anchorAZ!: v128
  separation!: v128
  anchorBX!: v128
  anchorBY!: v128
  anchorBZ!: v128
  normalForce!: v128

  @inline get anchorA(): Wide {
    return changetype<Wide>(this)
  }
  @inline get anchorB(): Wide {
    return changetype<Wide>(changetype<usize>(this) + offsetof<WidePoint>('anchorBX'))
  }
}

export function gatherPoint(point: WidePoint, batch: Batch, index: i32): void {
  gather(point.anchorA, changetype<usize>(batch), pointOffset(index))
  gather(point.anchorB, changetype<usize>(batch), pointOffset(index) + offsetof<ManifoldPoint>('anchorBX'))
}

/** While a batch is prepared: the lanes whose pair has a flag. */
export function lanesWith(flag: PairFlag): v128 {
  return i32x4.ne(v128.and(gatherField(PAIRS, offsetof<Pair>('flags')), i32x4.splat(flag)), zero())
}

/** Addresses, as in `BODIES_A` and `BODIES_B`. */
export const RESPONDERS_A = threadScratch<usize>(16)
export const RESPONDERS_B = threadScratch<usize>(16)

/** Sets those to each body's `responderOf`. */
export function gatherResponders(): void {
  const blank = i32x4.splat(changetype<i32>(blankBody))
  const dominantA = lanesWith(PairFlag.DominantA)
  const dominantB = lanesWith(PairFlag.DominantB)
  v128.store(RESPONDERS_A, choose(dominantA, blank, v128.load(BODIES_A)))
  v128.store(RESPONDERS_B, choose(dominantB, blank, v128.load(BODIES_B)))
}

/** How many points each lane has to solve: none if its pair is vetoed. */
export function livePoints(batch: Batch): v128 {
  const counts = v128.and(gatherField(changetype<usize>(batch), offsetof<Manifold>('count')), i32x4.splat(0xffff))
  return v128.andnot(counts, lanesWith(PairFlag.Vetoed))
}

/**
 * A point's share in the centre of friction. Those still in the air have none, and it fades so that the centre does not
 * jump: clamp(2 − (s − the least s) / (slop / 4), 0, 1).
 */
export function supportWeight(separation: v128, minSeparation: v128): v128 {
  return max4(
    zero(),
    min4(splat(1), splat(2) - ((separation - minSeparation) * splat(SUPPORT_BANDS_PER_SLOP)) / substep.slop),
  )
}

/**
 * Sets what a batch takes from its materials. `pointMass` is the mean effective mass of a lane's points, `supports`
 * the number of them that bear load, and `slidingMass` the effective mass along the surface.
 */
export function prepareSurfaces(batch: ContactBatch, pointMass: v128, supports: v128, slidingMass: v128): void {
  const types = v128.or(motionTypesOf(BODIES_A), motionTypesOf(BODIES_B))
  const bothDynamic = i32x4.eq(types, i32x4.splat(BodyType.Dynamic))
  let angularFrequency = substep.angularFrequency * choose(bothDynamic, substep.stackShare, substep.groundShare)
  let dampingRatio = splat(CONTACT_DAMPING_RATIO)
  const size = min4(
    gatherField(BODIES_A, offsetof<Body>('innerRadius')),
    gatherField(BODIES_B, offsetof<Body>('innerRadius')),
  )
  batch.size = size
  const extentA = gatherField(BODIES_A, offsetof<Body>('coreExtent'))
  const extentB = gatherField(BODIES_B, offsetof<Body>('coreExtent'))
  batch.flatnessOfB = extentB * extentB * reciprocal(extentA * extentA + extentB * extentB)
  // Bodies of many metres are more often in a world of other units, and would take many seconds to part.
  batch.pushOut = max4(substep.meter, size) * splat(-PUSH_OUT_SPEED)
  let soft = zero()
  const stiffness = gatherField(EXTENDED_PAIRS, offsetof<Pair>('stiffness'))
  if (v128.any_true(stiffness)) {
    // A spring k with a damper k · relaxation · dt. One stiffer than the rigid contact is the rigid contact.
    const own = f32x4.sqrt(stiffness / max4(splat(1e-30), pointMass))
    soft = v128.and(f32x4.gt(stiffness, zero()), f32x4.lt(own, angularFrequency))
    angularFrequency = choose(soft, own, angularFrequency)
    const relaxation = gatherField(EXTENDED_PAIRS, offsetof<Pair>('relaxation'))
    dampingRatio = choose(soft, own * relaxation * splat(<f32>(0.5 * world.dt)), dampingRatio)
  }
  batch.biasRate = biasRateOf(angularFrequency, dampingRatio)
  batch.massScale = massScaleOf(angularFrequency, dampingRatio)
  batch.relaxBiasRate = where(soft, batch.biasRate)
  batch.relaxMassScale = choose(soft, batch.massScale, splat(1))
  // To slow a body in the relax pass, for a substep that is yet to come, would spoil its impact speed. But points that
  // touch and cannot bounce must hold, or a stack that has just landed would rattle apart.
  const isBouncy = f32x4.gt(gatherField(PAIRS, offsetof<Pair>('restitution')), zero())
  const letsGo = v128.or(isBouncy, v128.not(lanesWith(PairFlag.Touching)))
  batch.widestSeparation = choose(letsGo, splat(world.closed), substep.slop)
  batch.friction = gatherField(PAIRS, offsetof<Pair>('friction'))
  const stepRate = splat(<f32>(1 / world.dt))
  batch.nominalImpulse = zero()
  if (world.frictionModel === FrictionModel.Cannon) {
    // The nominal load is each of n points' impulse in a step, so a substep has load · n · h / dt.
    // `staticSlip` holds `Pair.extraPoints` here.
    const load = gatherField(EXTENDED_PAIRS, offsetof<Pair>('nominalLoad'))
    const points = supports + gatherField(EXTENDED_PAIRS, offsetof<Pair>('staticSlip'))
    batch.nominalImpulse = load * substep.duration * (points * stepRate)
    batch.friction = v128.andnot(batch.friction, lanesWith(PairFlag.FrictionSpent))
  }
  // A force F creeps by c F in a step. Solving slip = −c λ / (h dt) gives up the share (c m / dt) / (c m / dt + h).
  const creep = gatherField(EXTENDED_PAIRS, offsetof<Pair>('frictionCreep')) * slidingMass * stepRate
  batch.creep = creep / (creep + substep.duration)
  batch.totalImpulse = zero()
}

export function gatherMinSeparation(batch: Batch, live: v128): v128 {
  let separation = splat(HUGE)
  for (let i = 0; i < batch.count; i++) {
    const own = gatherField(changetype<usize>(batch), pointOffset(i) + offsetof<ManifoldPoint>('separation'))
    separation = choose(i32x4.gt_s(live, i32x4.splat(i)), min4(separation, own), separation)
  }
  return separation
}

/** Returns the separation, or zero in lanes that do not solve the point. */
export function storePoint(batch: Batch, index: i32, separation: v128, impulse: v128, mass: v128): v128 {
  scatterField(changetype<usize>(batch), pointOffset(index) + offsetof<ManifoldPoint>('separation'), separation)
  storeForce(changetype<usize>(batch), pointOffset(index) + offsetof<ManifoldPoint>('normalForce'), impulse)
  return where(f32x4.gt(mass, zero()), separation)
}

function surfaceVelocityIn(lane: i32): v128 {
  return (
    vectorIn(EXTENDED_PAIRS, lane, offsetof<Pair>('surfaceVelocity')) +
    vectorIn(EXTENDED_PAIRS, lane, offsetof<Pair>('conveyorVelocity'))
  )
}

/** The velocity to which friction drives B's surface, relative to A's. */
export function gatherSurfaceVelocity(out: Wide): void {
  transposeInto(out, surfaceVelocityIn(0), surfaceVelocityIn(1), surfaceVelocityIn(2), surfaceVelocityIn(3))
}
