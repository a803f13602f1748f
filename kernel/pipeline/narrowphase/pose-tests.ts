// Collides a pair's shapes at some pose, and leaves the result in the local manifolds.
import { collide } from 'dimension'
import { found, localManifoldAt, separationOf, withSeparation } from '../../base/geometry-results'
import { BodyFlag } from '../../base/records/body'
import { PairFlag } from '../../base/records/codes'
import { Pair } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { minF32, scale } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { relativeMotion, relativePose, setRelativePoseAt } from '../poses'

/** Sensors and characters meet the shapes themselves. */
function skinsOf(pair: Pair): f32 {
  const skins = pair.colliderA.skin + pair.colliderB.skin
  if (skins === 0) return 0
  return pair.flags & PairFlag.Sensor || (pair.bodyA.flags | pair.bodyB.flags) & BodyFlag.Character ? 0 : skins
}

/** Moves each point of the local manifolds to halfway between the two skins. */
function addSkins(count: i32, skinA: f32, skinB: f32): void {
  found.separation -= skinA + skinB
  for (let i = 0; i < count; i++) {
    const manifold = localManifoldAt(i)
    const shift = withSeparation(scale(manifold.normal, 0.5 * (skinA - skinB)), -(skinA + skinB))
    for (let k = 0; k < manifold.count; k++) manifold.setPoint(k, manifold.point(k) + shift)
  }
}

/** At `relativePose`. Returns the number of manifolds. */
export function collideAtPose(pair: Pair, margin: f32): i32 {
  const cache = changetype<usize>(pair) + offsetof<Pair>('cache')
  const skins = skinsOf(pair)
  const count = collide(
    pair.colliderA.geometry,
    pair.colliderB.geometry,
    relativePose.rotation,
    relativePose.translation,
    margin + skins,
    cache,
  )
  if (skins > 0) addSkins(count, pair.colliderA.skin, pair.colliderB.skin)
  return count
}

export function minLocalSeparation(count: i32): f32 {
  let separation = HUGE
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < localManifoldAt(i).count; k++)
      separation = minF32(separation, separationOf(localManifoldAt(i).point(k)))
  }
  return separation
}

/** Sets `relativeMotion`. `offset` is from A's origin to B's. */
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
