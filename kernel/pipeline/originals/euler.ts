// Both originals take one step of Euler's method: v ← damping · v + a dt, and then x ← x + v dt. Games are tuned to that.
// But substeps hold a stack only if its weight comes little by little. So damping acts as the step begins, and so does
// the acceleration of a body with an applied force, less what presses it on to something firm. The rest is spread over the
// substeps, and `solver/states.ts` makes that up to a body that turns out to be in free flight.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { addToVector, angularVelocityOf, forceOf, loadVector, storeVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag, hasMass } from '../../base/records/body'
import { Manifold, nextPairOf, normalFrom, partnerIn } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, scale, splat, splatX, splatY } from '../../base/simd'
import { SIMILAR_NORMAL } from '../../base/tolerances'
import { accelerationOf, dampingOver } from '../accelerations'
import { bearsLoad } from '../narrowphase/manifolds'

/** A body's force, while the solver sees only what is left of it. */
@unmanaged
class WholeForce {
  force!: v128
  body!: Body
}

const WHOLE_FORCE_BYTES: usize = 32

/** A longer row of bodies counts as firm. */
const MAX_ROW_LENGTH = 16

const wholeForces = sharedScratch<List>()

/** Adding the change keeps all 64 bits of a velocity that is not damped. @inline */
function damp(velocity: usize, kept: v128): void {
  addToVector(velocity, loadVector(velocity) * (kept - splat(1)))
}

/** The body that this one pressed on in the last step, in about some direction. */
function nextInRow(body: Body, direction: v128): Body | null {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    const manifold = pair.firstManifold
    if (manifold !== null && bearsLoad(manifold) && dot(normalFrom(body, manifold), direction) > SIMILAR_NORMAL)
      return partnerIn(pair, body)
  }
  return null
}

/** Whether a row of bodies from this one on ends at the ground, or at something with a force of its own. */
function standsFirm(first: Body, direction: v128): bool {
  let body: Body | null = first
  for (let left = MAX_ROW_LENGTH; body !== null && left > 0; left--, body = nextInRow(body!, direction)) {
    if (!isLoose(body) || body.flags & BodyFlag.HasForce) return true
  }
  return body !== null
}

/** The part of an acceleration that presses on nothing firm. */
function unopposedPartOf(body: Body, acceleration: v128): v128 {
  let free = acceleration
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      const towards = normalFrom(body, manifold)
      const pressing = dot(free, towards)
      if (pressing > 0 && bearsLoad(manifold) && standsFirm(partnerIn(pair, body), towards))
        free -= scale(towards, pressing)
    }
  }
  return free * body.linearFactor
}

export function accelerateAtOnce(body: Body): void {
  const whole = changetype<WholeForce>(wholeForces.append(WHOLE_FORCE_BYTES))
  whole.force = loadVector(forceOf(body))
  whole.body = body
  const free = unopposedPartOf(body, accelerationOf(body, true))
  addToVector(velocityOf(body), scale(free, <f32>world.dt))
  storeVector(forceOf(body), whole.force - scale(free, body.mass))
}

/** Whether only its contacts stand between the program and a body's motion. @inline */
export function isLoose(body: Body): bool {
  return hasMass(body) && !body.firstJoint && !(body.flags & BodyFlag.Character)
}

/** @inline */
export function dampAtOnce(body: Body): void {
  const kept = dampingOver(body, <f32>world.dt)
  damp(velocityOf(body), splatX(kept))
  damp(angularVelocityOf(body), splatY(kept))
}

/** After the solve. Whether a body may sleep depends on its whole force. */
export function restoreForces(): void {
  for (let i = 0; i < wholeForces.length; i++) {
    const whole = changetype<WholeForce>(wholeForces.data + <usize>i * WHOLE_FORCE_BYTES)
    storeVector(forceOf(whole.body), whole.force)
  }
  wholeForces.length = 0
}
