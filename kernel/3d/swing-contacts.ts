// A gyroscope's contact points swing round with its axis, as a top's tip does. If an anchor r moves by δr, a row along u
// gains δr × u in its angular Jacobian. The impulse that the warm start has just repeated moves with it.
import {
  ContactBatch,
  gatherPoint,
  gatherResponders,
  RESPONDERS_A,
  RESPONDERS_B,
  WidePoint,
} from '../base/contact-batch'
import { threadScratch } from '../base/context'
import { BodyFlag } from '../base/records/body'
import { Manifold } from '../base/records/pair'
import { world } from '../base/records/world'
import { length, splat, zero } from '../base/simd'
import { GYROSCOPE_SWING } from '../base/tolerances'
import {
  BODIES_A,
  BODIES_B,
  bodyInLane,
  gather,
  gatherField,
  PAIRS,
  sinksOfA,
  sinksOfB,
  statesOfA,
  statesOfB,
  transposeInto,
  Wide,
} from '../base/wide'
import { axisOf, Contacts, rowAt } from './contact-layout'
import { compose, rotationBy } from './maths'
import { ANGULAR_VELOCITY, angularAt, DISPLACEMENT, swingOf, TURN } from './motion'
import {
  addScaled,
  gatherInverseInertia,
  multiplySymmetric,
  scatterAngularVelocity,
  wideCross,
  wideDot,
} from './wide-maths'

const INVERSE_INERTIA = threadScratch<usize>(112)
const point = threadScratch<WidePoint>()
const swing = threadScratch<Wide>()
const shift = threadScratch<Wide>()
const gain = threadScratch<Wide>()
const turn = threadScratch<Wide>()
const angularVelocity = threadScratch<Wide>()

function swingIn(bodies: usize, lane: i32, seconds: f32): v128 {
  const body = bodyInLane(bodies, lane)
  if (!(body.flags & BodyFlag.Gyroscope)) return zero()
  const rotation = compose(rotationBy(angularAt(body.solverState + DISPLACEMENT)), body.rotation)
  const swing = swingOf(body, rotation, angularAt(body.solverState) * splat(seconds))
  // One that swings faster is being knocked over. Under a great load, its arms and its spin would drive each other without bound.
  return length(swing) < GYROSCOPE_SWING * (seconds / <f32>world.dt) ? swing : zero()
}

function swingSide(batch: Contacts, isB: bool, seconds: f32): void {
  const bodies = isB ? BODIES_B : BODIES_A
  const states = isB ? statesOfB(batch) : statesOfA(batch)
  const sign = splat(isB ? 1 : -1)
  transposeInto(
    swing,
    swingIn(bodies, 0, seconds),
    swingIn(bodies, 1, seconds),
    swingIn(bodies, 2, seconds),
    swingIn(bodies, 3, seconds),
  )
  if (!v128.any_true(v128.or(swing.x, v128.or(swing.y, swing.z)))) return
  v128.store(PAIRS, gatherField(changetype<usize>(batch), offsetof<Manifold>('pair')))
  gatherResponders()
  gatherInverseInertia(INVERSE_INERTIA, isB ? RESPONDERS_B : RESPONDERS_A)
  gather(turn, states, TURN)
  gather(angularVelocity, states, ANGULAR_VELOCITY)
  for (let i = 0; i < batch.count + 2; i++) {
    const row = rowAt(batch, i)
    const isPoint = i < batch.count
    // The tangents go with the first point.
    gatherPoint(point, batch, isPoint ? i : 0)
    wideCross(shift, swing, isB ? point.anchorB : point.anchorA)
    wideCross(gain, shift, axisOf(batch, isPoint ? 2 : i - batch.count))
    addScaled(isB ? row.angularB : row.angularA, gain, splat(1))
    if (isPoint) row.startSeparation -= sign * wideDot(gain, turn)
    multiplySymmetric(gain, INVERSE_INERTIA, gain.x, gain.y, gain.z)
    addScaled(isB ? row.responseB : row.responseA, gain, splat(1))
    addScaled(angularVelocity, gain, sign * row.impulse)
  }
  scatterAngularVelocity(isB ? sinksOfB(batch) : sinksOfA(batch), angularVelocity)
}

/** Moves the anchors on by so many seconds. `BODIES_A` and `BODIES_B` must be the batch's. */
export function swingContacts(batch: ContactBatch, seconds: f32): void {
  swingSide(changetype<Contacts>(batch), false, seconds)
  swingSide(changetype<Contacts>(batch), true, seconds)
}
