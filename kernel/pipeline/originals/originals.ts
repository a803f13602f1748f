// The rules of matter-js and cannon that games are tuned to. Only a world with `World.original` set follows them.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { Body, BodyFlag, Steering } from '../../base/records/body'
import { BodyType, Original } from '../../base/records/codes'
import { world } from '../../base/records/world'
import { awakeBodies } from '../tables'
import { spendFriction } from './cannon-friction'
import { accelerateAtOnce, dampAtOnce, isLoose, restoreForces } from './euler'
import { reportLateHits, reportsOverlaps } from './overlap-events'
import { markDriven, shove } from './shoving'
import { clearSolveFlags } from './solve-flags'

const steeredBodies = sharedScratch<List>()

export function beginSolveAsOriginal(): void {
  world.isInPreStep = false
  steeredBodies.length = 0
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    if (body.motionType !== BodyType.Dynamic) continue
    dampAtOnce(body)
    if (body.steering) steeredBodies.push<Body>(body)
  }
  for (let i = 0; i < steeredBodies.length; i++) {
    const body = steeredBodies.at<Body>(i)
    if (world.original === Original.Matter) markDriven(body)
    if (body.flags & BodyFlag.HasForce && isLoose(body)) accelerateAtOnce(body)
  }
  // Bodies that are all steered alike do not press on each other, so this waits until each has its velocity.
  for (let i = 0; i < steeredBodies.length; i++) {
    const body = steeredBodies.at<Body>(i)
    const steering = <i32>body.steering
    body.steering = <u8>Steering.None
    if (!isLoose(body)) continue
    if (world.original === Original.Matter) shove(body)
    else spendFriction(body, steering)
  }
}

export function finishSolveAsOriginal(): void {
  restoreForces()
  clearSolveFlags()
  if (reportsOverlaps()) reportLateHits()
}
