// How many substeps an island takes. Twice the substeps make a quarter of the strain, so an island doubles them until
// its greatest strain is within the tolerance. Nothing outside the island has a say.
import { spinsSteadily } from 'dimension'
import { ContactBatch } from '../../base/contact-batch'
import { Body, BodyFlag } from '../../base/records/body'
import { Island } from '../../base/records/island'
import { Manifold } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { max4, maxF32, splat } from '../../base/simd'
import { substep } from '../../base/softness'
import { GYROSCOPE_TURN, NOMINAL_STEP, SETTLED_STRAIN, STRAIN_TOLERANCE } from '../../base/tolerances'
import { laneAt } from '../../base/wide'
import { safeDepth } from '../continuous/time-of-impact'
import { islandOf } from '../islands/islands'
import { splitIfDue } from '../islands/search'
import { bodyOnGroundOf, minSeparationIn } from '../narrowphase/manifolds'
import { awakeBodies } from '../tables'
import { swingInertia } from './gyroscopes'
import { firstContactPlan, planAt, plans } from './stages'
import { affordableStrain, isMeasured, measureManifold, updateStrain } from './strain'

export const MAX_LEVEL = 4

/** @inline */
function strainAt(island: Island, level: i32): f32 {
  return island.strain / <f32>(1 << (2 * level))
}

/** Each change of stiffness shakes the island a little, so a level is given up only with some way to spare. */
function setLevel(island: Island): void {
  updateStrain(island)
  let level = <i32>island.level
  while (level < MAX_LEVEL && strainAt(island, level) > STRAIN_TOLERANCE + affordableStrain(island, level)) level++
  while (level > 0 && strainAt(island, level - 1) < SETTLED_STRAIN + 0.5 * affordableStrain(island, level - 1)) level--
  island.level = <u8>level
}

/** A gyroscope's error also falls with the square of the substep, so it counts as a strain. @inline */
function reviewSpin(body: Body): void {
  if (!(
    body.predictedAngle > GYROSCOPE_TURN &&
    body.constraintCount > 0 &&
    spinsSteadily(body, body.rotation, body.predictedTurn)
  ))
    return
  body.flags |= <u16>BodyFlag.Gyroscope
  swingInertia(body)
  const turn = (body.predictedAngle * <f32>(NOMINAL_STEP / world.dt)) / (<f32>world.substeps * GYROSCOPE_TURN)
  islandOf(body).strain = maxF32(islandOf(body).strain, STRAIN_TOLERANCE * turn * turn)
}

/** Brings the islands up to date for a solve. Says whether any is refined. */
export function refineIslands(): bool {
  let levels = 0
  let first: Island | null = null
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    splitIfDue(body)
    body.flags &= ~(<u16>BodyFlag.Gyroscope)
    if (!body.island) continue
    reviewSpin(body)
    if (body.previousInIsland) continue
    islandOf(body).next = first
    first = body.island
  }
  for (let island = first; island; island = island!.next) {
    setLevel(island)
    island.group = -1
    island.isRestless = false
    levels |= island.level
  }
  return levels > 0
}

function reviewManifold(manifold: Manifold): void {
  const depth = -minSeparationIn(manifold)
  if (isMeasured()) measureManifold(manifold, depth)
  const body = bodyOnGroundOf(manifold.pair)
  if (body && depth > safeDepth(manifold.pair.colliderA, manifold.pair.colliderB)) body.flags |= <u16>BodyFlag.Sunk
}

/** Of the contacts that have just been solved and stored. */
export function measureStrains(): void {
  for (let i = firstContactPlan(); i < plans.length; i++) {
    const plan = planAt(i)
    for (let lanes = <i32>plan.strainedLanes; lanes; lanes &= lanes - 1)
      reviewManifold(changetype<Manifold>(laneAt(changetype<usize>(plan), ctz(lanes))))
  }
}

/** One bit for each lane whose overlap may be over the tolerance. @inline */
export function strainedLanesOf(batch: ContactBatch, minSeparation: v128): i32 {
  return i32x4.bitmask(f32x4.lt(minSeparation, max4(batch.size * substep.toleratedOverlap, splat(-world.margin))))
}
