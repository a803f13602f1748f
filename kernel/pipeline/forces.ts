// The forces and torques on bodies, which last for one step.
import { worldState } from '../base/context'
import { List } from '../base/list'
import { addToVector, forceOf, storeVector, torqueOf } from '../base/precise'
import { Body, BodyFlag } from '../base/records/body'
import { cross, zero } from '../base/simd'
import { bodies } from './tables'

/** Ids of the bodies that have a force or a torque. */
export const forcedBodies = worldState<List>()

export function noteForce(body: Body): void {
  if (!(body.flags & BodyFlag.HasForce)) forcedBodies.push<i32>(body.id)
  body.flags |= <u16>BodyFlag.HasForce
}

export function addForce(body: Body, force: v128, arm: v128): void {
  addToVector(forceOf(body), force)
  addToVector(torqueOf(body), cross(arm, force))
  noteForce(body)
}

export function clearForces(): void {
  while (forcedBodies.length) {
    const id = forcedBodies.pop<i32>()
    if (!bodies.has(id)) continue
    const body = bodies.at<Body>(id)
    storeVector(forceOf(body), zero())
    storeVector(torqueOf(body), zero())
    body.flags &= ~(<u16>BodyFlag.HasForce)
  }
}
