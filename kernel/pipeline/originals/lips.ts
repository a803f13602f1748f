// Both originals find a contact only once the shapes overlap, and part them along the least overlap. So a body that would
// run further into an obstacle in a step than it reaches across the obstacle's edge is put over that edge, and goes on.
import { rotate } from 'dimension'
import { localManifoldAt, separationOf } from '../../base/geometry-results'
import { GeometryFlag, Original, PairFlag } from '../../base/records/codes'
import { Manifold, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, minF32 } from '../../base/simd'
import { HUGE, SAFE_TRAVEL_SHARE, SIMILAR_NORMAL } from '../../base/tolerances'
import { predictedOpening } from '../narrowphase/closing'
import { Change, noteChange } from '../narrowphase/pair-changes'
import { collideAtPose, predictRelativeMotion } from '../narrowphase/pose-tests'
import { replaceManifolds } from '../narrowphase/replace-manifolds'
import { relativeMotion, relativePose, setRelativePoseAt } from '../poses'

/**
 * cannon solves a contact before it moves the bodies. So once a lip has stopped one that is driven at the speed v, it sinks in only
 * until the push out, 4 depth / dt, matches v: by this share of a step's way.
 */
const SPOOK_SINKING: f32 = 0.25

/**
 * For a pair whose fresh manifold is a hit. If that is on a lip, gives it the manifold that lifts the body over, and returns
 * true. A lip is low beside the shape that runs into it, so nothing is passed through. A round shape rides over one by itself.
 */
export function crossLip(pair: Pair, offset: v128): bool {
  const a = pair.colliderA.geometry
  if (pair.flags & PairFlag.Sensor || a.flags & (GeometryFlag.Parts | GeometryFlag.Unbounded)) return false
  if (pair.bodyA.coreExtent === 0 || pair.bodyB.coreExtent === 0) return false
  predictRelativeMotion(pair, offset)
  setRelativePoseAt(pair.colliderA, pair.colliderB, 1)
  if (collideAtPose(pair, world.margin) !== 1) return false
  const local = localManifoldAt(0)
  const normal = rotate(relativePose.frame, local.normal)
  if (abs<f32>(dot(normal, pair.firstManifold!.normal)) > SIMILAR_NORMAL) return false
  let separation = HUGE
  for (let i = 0; i < local.count; i++) separation = minF32(separation, separationOf(local.point(i)))
  const height = -minF32(separation, separation - dot(normal, relativeMotion.travel))
  const runner =
    length(pair.bodyA.predictedTravel) > length(pair.bodyB.predictedTravel) ? pair.colliderA : pair.colliderB
  if (height > SAFE_TRAVEL_SHARE * runner.geometry.innerRadius) return false
  const isStopped = world.original === Original.Cannon && pair.firstManifold!.impulse > 0
  if (isStopped && height > -SPOOK_SINKING * dot(pair.firstManifold!.normal, relativeMotion.travel)) return false

  replaceManifolds(pair, 1)
  pair.impactTime = 1
  const manifold = changetype<Manifold>(pair.firstManifold)
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    point.separation -= predictedOpening(manifold, point)
  }
  // An overlap that is added to this goes at once.
  manifold.overlap = 0
  noteChange(Change.Placed)
  return true
}
