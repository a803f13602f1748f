// A mesh or a chain has no inside, so each shape is pushed to the side of it that its own centroid is on. The shapes of a
// compound that is placed across one would be pushed both ways, and hold it there. So the body first takes one side, that
// of its centre of mass: it is lifted until every centroid is there too.
import { centroidOf, raycast, rotate, unrotate } from 'dimension'
import { found } from '../../base/geometry-results'
import { addToVector, positionOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { Collider } from '../../base/records/collider'
import { isBoundedConvex } from '../../base/records/geometry'
import { Manifold, nextPairOf, normalInto, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, maxF32, scale, zero } from '../../base/simd'
import { TINY } from '../../base/tolerances'
import { updateBodyBounds } from '../broadphase/proxies'
import { safeTravel } from '../continuous/time-of-impact'
import { colliderRotation, pointInFrame } from '../poses'

/**
 * The move that brings the furthest of a body's centroids back through a surface. It is zero if all are beyond it, as those
 * of a ring are, whose centre is inside a pole.
 */
function liftThrough(surface: Collider, body: Body): v128 {
  const frame = colliderRotation(surface, surface.body.rotation)
  // A centre that is in the surface counts as above it.
  const raised = scale(world.gravity, -world.closed / maxF32(TINY, length(world.gravity)))
  const centre = pointInFrame(positionOf(body), surface, frame) + unrotate(frame, raised)
  let lift = zero()
  let isAnyNear = false
  for (let shape = body.firstCollider; shape; shape = shape!.next) {
    if (!isBoundedConvex(shape.geometry)) continue
    const centroid = rotate(body.rotation, shape.offset + rotate(shape.rotation, centroidOf(shape.geometry)))
    const arm = unrotate(frame, centroid - raised)
    const far = length(arm)
    const heading = scale(arm, 1 / maxF32(TINY, far))
    const crossing = far > 0 ? raycast(surface.geometry, centre, heading, 0, far, false) : <f32>-1
    const normal = dot(found.normal, heading) > 0 ? -found.normal : found.normal
    // A line that crosses twice has gone through a post or a ridge, and ends on the side where it began.
    if (crossing < 0 || raycast(surface.geometry, centre, heading, crossing + world.closed, far, false) >= 0) {
      isAnyNear = true
      continue
    }
    const height = safeTravel(shape, shape) - dot(normal, heading) * (far - crossing)
    if (height > length(lift)) lift = scale(normal, height)
  }
  return isAnyNear ? rotate(frame, lift) : zero()
}

/** Of a placed compound, one of whose shapes is deep in a static or kinematic mesh or chain. Says whether it moved. */
export function takeOneSide(surface: Collider, body: Body): bool {
  const lift = liftThrough(surface, body) * body.linearFactor
  if (!(length(lift) > 0)) return false
  addToVector(positionOf(body), lift)
  updateBodyBounds(body, body.predictedTravel, body.predictedArc)
  // Its manifolds were made where it was. Until the next step they push nothing, and a cast keeps it out of trouble.
  body.flags |= <u16>BodyFlag.Fast
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    pair.recycleDistance = 0
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      const room = maxF32(0, -dot(lift, normalInto(body, manifold)))
      for (let i = 0; i < <i32>manifold.count; i++)
        pointOf(manifold, i).separation = maxF32(0, pointOf(manifold, i).separation) + room
    }
  }
  return true
}
