// A contact keeps its normal and its arms for a whole step, and longer if it is recycled. Where a body rocks on it, as a plank
// does on a log or a ball in a bowl, the torque that brings the body back would lag behind the swing, and drive it ever wider.
// So such a contact is computed afresh in each step that moves it, with the shapes as they will stand about its middle.
import { AXES, isRevolved, rotate } from 'dimension'
import { localManifoldAt } from '../../base/geometry-results'
import { Body, BodyFlag } from '../../base/records/body'
import { GeometryFlag } from '../../base/records/codes'
import { Manifold, otherColliderIn, Pair } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, minF32 } from '../../base/simd'
import { substepCountWith } from '../../base/softness'
import { LEVEL_SLOPE, SIMILAR_NORMAL } from '../../base/tolerances'
import { relativeMotion, relativePose } from '../poses'
import { bearsLoad, bodyOnGroundOf } from './manifolds'

/** With more contacts than this, it is wedged in a pile. */
function isLoose(body: Body): bool {
  return body.jointGroup !== null || body.constraintCount <= AXES
}

/** Whether it has too few points to keep its bodies from turning. A ball finds a hollow only in a mesh. */
export function canRock(manifold: Manifold): bool {
  const pair = manifold.pair
  const body = bodyOnGroundOf(pair)
  if (body && body.coreExtent === 0) return (pair.colliderA.geometry.flags & GeometryFlag.Parts) !== 0
  return <i32>manifold.count < AXES && (body !== null || isLoose(pair.bodyA) || isLoose(pair.bodyB))
}

/** The manifold on which its bodies rocked in the last step. A gyroscope's arms are turned in the substeps. */
export function pivotOf(pair: Pair): Manifold | null {
  if ((pair.bodyA.flags | pair.bodyB.flags) & (BodyFlag.Gyroscope | BodyFlag.Character)) return null
  let manifold = pair.firstManifold
  while (manifold && !(bearsLoad(manifold) && canRock(manifold))) manifold = manifold!.next
  return manifold
}

/**
 * The share of the step after which the contact is taken. The forces of n substeps act at the poses that those start from,
 * whose mean is at (n − 1) / 2n. There a swing neither gains nor loses, and a short way further acts as a slight rolling
 * resistance. But where a joint brings the body back, the contact may be tipping it over, and then that lead would drive it.
 */
export function leadOf(pair: Pair, travel: f32): f32 {
  const a = pair.bodyA
  const b = pair.bodyB
  const mean: f32 = 0.5 - 0.5 / <f32>substepCountWith(1 << max(a.level, b.level))
  return a.jointGroup || b.jointGroup ? mean : minF32(1, mean + world.closed / travel)
}

/**
 * Whether one of the local manifolds goes on from a pivot. None does if the shapes have crossed, or if the body has gone over an
 * edge of the ground. That may be a seam, which only a contact with the face can show to be one.
 */
export function keepsPivot(pivot: Manifold, count: i32): bool {
  const body = bodyOnGroundOf(pivot.pair)
  const ground = body ? otherColliderIn(pivot.pair, body).geometry : null
  const hasEdges = ground !== null && ground.convexRadius === 0 && !isRevolved(ground)
  for (let i = 0; i < count; i++) {
    const normal = rotate(relativePose.frame, localManifoldAt(i).normal)
    const fallsAway = dot(normal - pivot.normal, relativeMotion.travel) > LEVEL_SLOPE * length(relativeMotion.travel)
    if (dot(normal, pivot.normal) > SIMILAR_NORMAL && !(hasEdges && fallsAway)) return true
  }
  return false
}
