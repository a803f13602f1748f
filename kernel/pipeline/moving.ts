// Carries out the motion that the solver worked out.
import { applyGyroscopicTorque, turnBody, unlockedAngularVelocity, updateInertia } from 'dimension'
import {
  addToVector,
  angularVelocityOf,
  loadVector,
  positionOf,
  rememberPose,
  storeVector,
  velocityOf,
} from '../base/precise'
import { Body, BodyFlag, hasMass } from '../base/records/body'
import { isCharacter } from '../base/records/character'
import { world } from '../base/records/world'
import { zero } from '../base/simd'
import { accelerationOf } from './accelerations'
import { findCoupledCharacters } from './characters/coupling'
import { moveCharacters } from './characters/motion'
import { solveContinuous } from './continuous/casts'
import { keepOutOfGround } from './continuous/ground'
import { predictMotionFrom } from './continuous/prediction'
import { BODIES_PER_GRAIN, itemAt, runJobOn } from './jobs/jobs'
import { awakeBodiesByPlace } from './jobs/locality'

function moveBody(body: Body): void {
  const half = <f32>(0.5 * world.dt)
  let angularVelocity = unlockedAngularVelocity(body, loadVector(angularVelocityOf(body)))
  if (body.flags & (BodyFlag.Sunk | BodyFlag.Clamped)) {
    keepOutOfGround(body)
    body.flags &= ~(<u16>BodyFlag.Sunk)
  }
  rememberPose(body)
  addToVector(positionOf(body), body.travel)
  const isGyroscope = (body.flags & BodyFlag.Gyroscope) !== 0
  if (isGyroscope && !(body.flags & BodyFlag.Clamped)) body.rotation = body.spunRotation
  if (isGyroscope || v128.any_true(f32x4.ne(body.turn, zero()))) {
    const before = body.rotation
    turnBody(body, body.turn)
    if (hasMass(body)) {
      updateInertia(body)
      const precessed = applyGyroscopicTorque(body, angularVelocity, before, body.rotation, isGyroscope ? 0 : half)
      if (v128.any_true(v128.xor(precessed, angularVelocity)))
        storeVector(angularVelocityOf(body), (angularVelocity = precessed))
    }
  }
  // The applied force is about to be cleared, so only gravity is predicted.
  predictMotionFrom(body, loadVector(velocityOf(body)), angularVelocity, accelerationOf(body, false), zero())
}

function moveRange(first: i32, end: i32): void {
  for (let i = first; i < end; i++) if (!isCharacter(itemAt<Body>(i))) moveBody(itemAt<Body>(i))
}

export function moveBodies(): void {
  findCoupledCharacters()
  const bodies = awakeBodiesByPlace()
  solveContinuous(bodies)
  runJobOn(moveRange, bodies, BODIES_PER_GRAIN >> 1)
  moveCharacters()
  world.stepCount++
}
