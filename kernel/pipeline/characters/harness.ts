// What is joined to a character has to keep up with its walk. So the solver sees a jointed character walking, as it did in the
// last step, on feet that drive it as a belt would. The mover still has the last word on walls and steps.
import { storeVector, velocityOf } from '../../base/precise'
import { Body } from '../../base/records/body'
import { Character } from '../../base/records/character'
import { JointOption, PairFlag } from '../../base/records/codes'
import { nextJointOf } from '../../base/records/joint'
import { Manifold, nextPairOf, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, maxF32, minF32, scale, zero } from '../../base/simd'
import { isWalkable, levelPartOf, mover } from '../mover/mover'
import { walkOf } from './intent'

export function isJointed(body: Body): bool {
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body))
    if (joint.applied & JointOption.Enabled) return true
  return false
}

/** How much of a velocity across `up` another has, from 0 to 1. */
export function shareOf(whole: v128, part: v128): f32 {
  const level = levelPartOf(whole)
  return minF32(1, maxF32(0, dot(part, level) / (dot(level, level) + 1e-30)))
}

/** Call it last before the solve. */
export function shareWalk(body: Body, character: Character): void {
  const walked = character.walkedVelocity
  const shared = isJointed(body) ? scale(walked, shareOf(walked, walkOf(body, mover.up))) : zero()
  // A load that has held its walk back does not pull it backwards once it stops.
  const drift = character.passiveVelocity - (character.ground ? character.groundVelocity : zero())
  character.passiveVelocity += scale(character.sharedWalk - shared, shareOf(character.sharedWalk, -drift))
  character.sharedWalk = shared
  storeVector(velocityOf(body), character.passiveVelocity + shared)
  for (let pair = body.firstPair; pair !== null && v128.any_true(shared); pair = nextPairOf(pair!, body)) {
    const sign: f32 = pair.bodyB === body ? 1 : -1
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      // Walls must not slow the walk, even in the last relax pass.
      const room: f32 = 2 * maxF32(0, -sign * dot(manifold.normal, shared)) * <f32>world.dt
      for (let i = 0; i < <i32>manifold.count && !isWalkable(scale(manifold.normal, sign)); i++)
        pointOf(manifold, i).separation += room
    }
    pair.conveyorVelocity += scale(shared, sign)
    pair.flags |= PairFlag.Extended
    pair.materialRevision = 0
  }
}
