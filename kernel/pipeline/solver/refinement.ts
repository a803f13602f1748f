// How many substeps an island takes. Twice the substeps make a quarter of the strain, so an island doubles them until
// its greatest strain is within the tolerance. Nothing outside the island has a say.
import { AXES, spinsSteadily } from 'dimension'
import { ContactBatch } from '../../base/contact-batch'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { Body, BodyFlag } from '../../base/records/body'
import { Island } from '../../base/records/island'
import { Manifold, minSeparationIn } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { max4, maxF32, splat } from '../../base/simd'
import { substep } from '../../base/softness'
import { GYROSCOPE_TURN, NOMINAL_STEP, SETTLED_STRAIN, STRAIN_TOLERANCE } from '../../base/tolerances'
import { laneAt } from '../../base/wide'
import { safeDepth } from '../continuous/time-of-impact'
import { islandOf } from '../islands/islands'
import { isDueToSplit, splitIfDue } from '../islands/search'
import { inOrder } from '../jobs/effects'
import { BODIES_PER_GRAIN, itemAt, runJobOn } from '../jobs/jobs'
import { bodyOnGroundOf } from '../narrowphase/manifolds'
import { swingInertia } from './gyroscopes'
import { slackenContactsOf } from './slack'
import { affordableStrain, isMeasured, mayBeMostStrained, measureManifold, updateStrain } from './strain'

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
  if (!level && !island.level) return
  island.level = <u8>level
  // Bodies that have just joined it may come from any level.
  for (let body = island.firstBody; body; body = body!.nextInIsland) {
    if (body.level < level) slackenContactsOf(body, level)
    body.level = level
  }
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

/** Those of this step. */
export const islands = sharedScratch<List>()

function reviewBody(body: Body): void {
  splitIfDue(body)
  reviewSpin(body)
  if (!body.previousInIsland) islands.push<Island>(islandOf(body))
}

/** Few need a review: the first of each island, those of an island that is to be split, and those that spin. */
function pickBodies(first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const body = itemAt<Body>(i)
    const island = body.island
    if (body.flags & BodyFlag.Gyroscope) body.flags &= ~(<u16>BodyFlag.Gyroscope)
    if (!island) continue
    if (!body.previousInIsland || isDueToSplit(island) || (AXES === 3 && body.predictedAngle > GYROSCOPE_TURN))
      inOrder<Body>(reviewBody, body, body.awakeIndex)
  }
}

/** Brings the islands up to date for a solve. Says whether any is refined. */
export function refineIslands(bodies: List): bool {
  let levels = 0
  islands.length = 0
  runJobOn(pickBodies, bodies, 4 * BODIES_PER_GRAIN)
  for (let i = 0; i < islands.length; i++) {
    const island = islands.at<Island>(i)
    setLevel(island)
    island.isRestless = false
    levels |= island.level
  }
  return levels > 0
}

function reviewManifold(manifold: Manifold): void {
  const depth = -minSeparationIn(manifold)
  if (isMeasured() && mayBeMostStrained(manifold)) inOrder<Manifold>(measureManifold, manifold, 0)
  const body = bodyOnGroundOf(manifold.pair)
  if (body && depth > safeDepth(manifold.pair.colliderA, manifold.pair.colliderB)) body.flags |= <u16>BodyFlag.Sunk
}

/** Of contacts that have just been stored, those whose overlap may be over the tolerance. @inline */
export function reviewContacts(batch: ContactBatch, minSeparation: v128): void {
  const strained = f32x4.lt(minSeparation, max4(batch.size * substep.toleratedOverlap, splat(-world.margin)))
  for (let lanes = i32x4.bitmask(strained); lanes; lanes &= lanes - 1)
    reviewManifold(changetype<Manifold>(laneAt(changetype<usize>(batch), ctz(lanes))))
}
