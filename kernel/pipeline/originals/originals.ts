// The rules of matter-js and cannon that games are tuned to. Only a world with `World.original` set follows them.
import { Body } from '../../base/records/body'
import { BodyType, Original } from '../../base/records/codes'
import { world } from '../../base/records/world'
import { awakeBodies } from '../tables'
import { beginEulerStep, isLoose, restoreForces } from './euler'
import { clearSteeringFlags, markDriven, spendFriction } from './steering'

export function beginSolveAsOriginal(): void {
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    const isSteered = body.isSteered && body.motionType === BodyType.Dynamic
    body.isSteered = false
    if (isSteered && world.original === Original.Matter) markDriven(body)
    beginEulerStep(body)
    if (isSteered && world.original === Original.Cannon && isLoose(body)) spendFriction(body)
  }
}

export function finishSolveAsOriginal(): void {
  restoreForces()
  clearSteeringFlags()
}
