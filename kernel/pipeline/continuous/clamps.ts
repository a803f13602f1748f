// Time-of-impact clamping. Of two bodies whose cast shows a hit, the one of lower rank is clamped where it touches, and
// moves with the other for the rest of the step. Static bodies rank highest, then kinematic ones, then the rest by
// mass. A clamped body takes on its carrier's rank, so that what follows it is clamped in turn and does not push it
// through.
import { rotate, rotationBy } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { offsetBetween } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { nextPairOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, maxF32, minF32, scale, zero } from '../../base/simd'
import { MIN_SAFE_TRAVEL_SHARE, SAFE_TRAVEL_SHARE } from '../../base/tolerances'
import { updateBodyBounds } from '../broadphase/proxies'
import { arcOf } from '../poses'

export const STATIC_RANK: f32 = 3e30
export const KINEMATIC_RANK: f32 = 2e30

/** The hit that clamps a body in this round, if it has `BodyFlag.HasImpact`. */
@unmanaged
class Clamp {
  /** How far it is carried and turned after that. */
  travel!: v128
  turn!: v128
  /** With `BodyFlag.Clamped`: the motion that the solver gave it. */
  solvedTravel!: v128
  solvedTurn!: v128
  /** From 0 up to 1. */
  time!: f32
  /** Of the collider that it hits, which settles a tie. */
  id!: i32
  priority!: f32
  /** The rank that this hit gives it, and the one that it has with `BodyFlag.Clamped`. */
  nextRank!: f32
  rank!: f32
}

const CLAMP_BYTES: usize = (offsetof<Clamp>() + 15) & ~15

/** One for each body that has had a hit in this step. */
const clamps = sharedScratch<List>()

const clampedBodies = sharedScratch<List>()

function clampOf(body: Body): Clamp {
  return changetype<Clamp>(clamps.data + <usize>body.clampIndex * CLAMP_BYTES)
}

export function prepareClamps(): void {
  clamps.length = 0
}

export function travelOf(body: Body): v128 {
  return body.awakeIndex < 0 ? zero() : body.travel
}

export function turnOf(body: Body): v128 {
  return body.awakeIndex < 0 ? zero() : body.turn
}

export function solvedTravelOf(body: Body): v128 {
  return body.flags & BodyFlag.Clamped ? clampOf(body).solvedTravel : body.travel
}

export function solvedTurnOf(body: Body): v128 {
  return body.flags & BodyFlag.Clamped ? clampOf(body).solvedTurn : body.turn
}

export function rankOf(body: Body, borrowed: bool): f32 {
  if (body.awakeIndex < 0) return STATIC_RANK
  if (body.motionType !== BodyType.Dynamic) return KINEMATIC_RANK
  return borrowed && body.flags & BodyFlag.Clamped ? clampOf(body).rank : body.mass
}

/** How far a body may move and be sure not to have crossed anything. */
export function safeTravelOf(body: Body): f32 {
  return maxF32(MIN_SAFE_TRAVEL_SHARE * world.slop, SAFE_TRAVEL_SHARE * body.innerRadius)
}

/** Whether this change of course is enough to cross something. */
export function couldTunnel(body: Body, travel: v128, turn: v128): bool {
  const safe = safeTravelOf(body)
  const distance = length(travel)
  return distance + length(turn) * body.coreExtent > safe && distance + arcOf(body, turn) > safe
}

/**
 * Clamps an awake dynamic body where it hits a collider. Unless that `carries` it, it stays there. Of a body's hits in
 * one round, the one of highest `priority` counts, and then the earliest. Says whether this one does.
 */
export function clampAtImpact(body: Body, obstacle: Collider, time: f32, carries: bool, priority: f32): bool {
  if (time >= 1) return false
  if (!(body.flags & (BodyFlag.HasImpact | BodyFlag.Clamped))) {
    body.clampIndex = clamps.length
    clamps.append(CLAMP_BYTES)
  }
  const clamp = clampOf(body)
  if (!(body.flags & BodyFlag.HasImpact)) clampedBodies.push<Body>(body)
  else {
    const isEarlier = time < clamp.time || (time === clamp.time && obstacle.id < clamp.id)
    if (priority === clamp.priority ? !isEarlier : priority < clamp.priority) return false
  }
  body.flags |= <u16>BodyFlag.HasImpact
  clamp.priority = priority
  const carrier = obstacle.body
  clamp.time = time
  clamp.id = obstacle.id
  clamp.travel = clamp.turn = zero()
  // Just under its carrier's, so that it cannot clamp that in turn.
  clamp.nextRank = maxF32(body.mass, minF32(rankOf(carrier, true), KINEMATIC_RANK) * 0.99)
  if (!carries) return true
  clamp.travel = scale(travelOf(carrier), 1 - time)
  // A ball's surface stays where it is when it turns.
  if (carrier.coreExtent === 0) return true
  const arm = offsetBetween(carrier, body) + scale(body.travel - travelOf(carrier), time)
  clamp.turn = scale(turnOf(carrier), 1 - time)
  clamp.travel += rotate(rotationBy(clamp.turn), arm) - arm
  return true
}

/** Lets a body that has just been clamped at some depth go on along the ground, and rise a little out of it. */
export function slideOn(body: Body, up: v128, depth: f32): void {
  const clamp = clampOf(body)
  const rest = scale(body.travel, 1 - clamp.time) - clamp.travel
  clamp.travel += (rest + scale(up, maxF32(0, -dot(rest, up)) + depth * 0.5)) * body.linearFactor
}

/** Changes the paths of the clamped bodies, and lists those whose new paths need a cast. */
export function applyClamps(changed: List): void {
  changed.length = 0
  while (clampedBodies.length) {
    const body = clampedBodies.pop<Body>()
    const clamp = clampOf(body)
    const travel = scale(body.travel, clamp.time) + clamp.travel
    const turn = scale(body.turn, clamp.time) + clamp.turn
    const isCarried = v128.any_true(f32x4.ne(clamp.travel, zero()))
    if (isCarried || couldTunnel(body, travel - body.travel, turn - body.turn)) changed.push<Body>(body)
    if (isCarried) updateBodyBounds(body, travel, arcOf(body, turn))
    if (!(body.flags & BodyFlag.Clamped)) {
      clamp.solvedTravel = body.travel
      clamp.solvedTurn = body.turn
    }
    body.travel = travel
    body.turn = turn
    body.motionFraction *= clamp.time
    body.flags |= <u16>BodyFlag.Clamped
    clamp.rank = clamp.nextRank
    body.flags &= ~(<u16>BodyFlag.HasImpact)
    // The separations that the solver left are those of the whole path.
    for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) pair.recycleDistance = 0
  }
}
