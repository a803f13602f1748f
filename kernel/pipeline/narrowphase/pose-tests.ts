// Collides a pair's shapes at some pose, and leaves the result in the local manifolds.
import { collide } from 'dimension'
import { localManifoldAt, separationOf } from '../../base/geometry-results'
import { Pair } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { minF32 } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { relativeMotion, relativePose, setRelativePoseAt } from '../poses'

/** At `relativePose`. Returns the number of manifolds. @inline */
export function collideAtPose(pair: Pair, margin: f32): i32 {
  const cache = changetype<usize>(pair) + offsetof<Pair>('cache')
  return collide(
    pair.colliderA.geometry,
    pair.colliderB.geometry,
    relativePose.rotation,
    relativePose.translation,
    margin,
    cache,
  )
}

/** @inline */
export function minLocalSeparation(count: i32): f32 {
  let separation = HUGE
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < localManifoldAt(i).count; k++)
      separation = minF32(separation, separationOf(localManifoldAt(i).point(k)))
  }
  return separation
}

/** Sets `relativeMotion`. `offset` is from A's origin to B's. @inline */
export function predictRelativeMotion(pair: Pair, offset: v128): void {
  relativeMotion.offset = offset
  relativeMotion.travel = pair.bodyB.predictedTravel - pair.bodyA.predictedTravel
  relativeMotion.turnA = pair.bodyA.predictedTurn
  relativeMotion.turnB = pair.bodyB.predictedTurn
}

/** At the end of `relativeMotion`, or `HUGE` if that is over the slop. The pair is left as it was. */
export function separationAtEnd(pair: Pair): f32 {
  const cache = pair.cache
  setRelativePoseAt(pair.colliderA, pair.colliderB, 1)
  const separation = minLocalSeparation(collideAtPose(pair, world.slop))
  pair.cache = cache
  return separation
}
