// An island falls asleep once every body in it has been slow for long enough.
import { sharedScratch, worldState } from '../../base/context'
import { List } from '../../base/list'
import { angularVelocityOf, forceOf, loadVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyOption, BodyType, EventKind, Original, SleepState } from '../../base/records/codes'
import { world } from '../../base/records/world'
import { dot, length, maxF32, scale } from '../../base/simd'
import { COMMAND_SHARE, STEADY_SHARE } from '../../base/tolerances'
import { angularAccelerationOf } from '../accelerations'
import { isWalking } from '../characters/intent'
import { addEvent } from '../events'
import { inOrder } from '../jobs/effects'
import { BODIES_PER_GRAIN, itemAt, runJobOn } from '../jobs/jobs'
import { awakeBodiesByPlace } from '../jobs/locality'
import { islandOf } from './islands'
import { beginSleepRound, disturbs, gathered, gatherReadyPiece, isReadyToSleep } from './search'
import { putToSleep, restartWait } from './waking'

/** Ids of the bodies that fell asleep in the last step. */
export const fellAsleep = worldState<List>()

const ready = sharedScratch<List>()

/** Whether a body has been given another velocity than it moved by in the last step. */
export function hasNewVelocity(body: Body): bool {
  const dt = <f32>world.dt
  const travel = scale(loadVector(velocityOf(body)), dt) - body.travel
  const turn = scale(loadVector(angularVelocityOf(body)), dt) - body.turn
  return length(travel) + length(turn) * body.maxExtent > COMMAND_SHARE * body.sleepSpeedLimit * dt
}

/** A force drives a body, however weakly, unless something holds it to less speed than a step of that force gives. */
function yieldsToForce(body: Body): bool {
  const half = <f32>(0.5 * world.dt)
  const pushed = scale(loadVector(forceOf(body)) * body.inverseMass, half)
  const turned = scale(angularAccelerationOf(body), half)
  const speed = length(pushed) + length(turned) * body.maxExtent
  return (
    speed > 0 &&
    length(loadVector(velocityOf(body))) + length(loadVector(angularVelocityOf(body))) * body.maxExtent > speed
  )
}

/** Judged by how far the surface moved, so that a body that is being pushed out of an overlap stays awake. @inline */
function isSlow(body: Body): bool {
  if (!(body.options & BodyOption.AllowSleep)) return false
  if (body.motionType !== BodyType.Dynamic) return !disturbs(body)
  if (body.flags & BodyFlag.Character && isWalking(body)) return false
  if (body.flags & BodyFlag.HasForce && yieldsToForce(body)) return false
  const travel = sqrt<f32>(
    maxF32(
      dot(body.travel, body.travel),
      dot(body.predictedTravel, body.predictedTravel) * f32(body.motionFraction < 1),
    ),
  )
  const turn = length(body.turn)
  // cannon takes a radian for a unit of length, whatever the body's size.
  const moved =
    world.original === Original.Cannon ? sqrt<f32>(travel * travel + turn * turn) : travel + turn * body.maxExtent
  return moved < body.sleepSpeedLimit * <f32>world.dt
}

/** Adds a step to a slow body's wait. A ball at the top of its roll up a slope is slow but not steady, and starts again, unless the world is a drop-in's. */
function wait(body: Body): void {
  const before = body.sleepTime
  const after = (body.sleepTime += <f32>world.dt)
  const limit = body.sleepTimeLimit
  if (before >= limit || world.original) return
  const velocity = loadVector(velocityOf(body))
  if (before <= limit * 0.5) body.halfwayVelocity = velocity
  else if (after >= limit && length(velocity - body.halfwayVelocity) > STEADY_SHARE * body.sleepSpeedLimit)
    body.sleepTime = 0
}

/** An island that is in one piece needs no search to show that it stays awake. @inline */
function isKeptAwake(body: Body): bool {
  const island = body.island
  return island !== null && !island.splitAt && island.isRestless
}

function reportSleepy(body: Body): void {
  addEvent(EventKind.Sleepy, body.id)
}

function listAsReady(body: Body): void {
  ready.push<Body>(body)
}

function reviewRange(first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const body = itemAt<Body>(i)
    if (!isSlow(body)) restartWait(body)
    else if (body.sleepState === <f64>SleepState.Awake) {
      body.sleepState = <f64>SleepState.Sleepy
      inOrder<Body>(reportSleepy, body, body.awakeIndex)
    } else {
      wait(body)
      if (isReadyToSleep(body)) {
        inOrder<Body>(listAsReady, body, body.awakeIndex)
        continue
      }
    }
    // Any thread may write this, but all write the same, and only once.
    if (body.island && !islandOf(body).isRestless) islandOf(body).isRestless = true
  }
}

export function updateSleep(): void {
  fellAsleep.length = ready.length = 0
  if (world.allowSleep) runJobOn(reviewRange, awakeBodiesByPlace(), 2 * BODIES_PER_GRAIN)
  beginSleepRound()
  for (let i = 0; i < ready.length; i++) {
    if (isKeptAwake(ready.at<Body>(i)) || !gatherReadyPiece(ready.at<Body>(i))) continue
    for (let k = 0; k < gathered.length; k++) {
      putToSleep(gathered.at<Body>(k))
      fellAsleep.push<i32>(gathered.at<Body>(k).id)
    }
  }
}
