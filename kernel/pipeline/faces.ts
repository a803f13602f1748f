// Which face, triangle or segment a contact is on. It is worked out only when the API asks.
import { allAxes, distanceToPoint, faceAlong, findParts, partOf, unrotate } from 'dimension'
import { foundParts } from '../base/geometry-results'
import { GeometryFlag } from '../base/records/codes'
import { Geometry } from '../base/records/geometry'
import { Manifold, Pair, pointOf } from '../base/records/pair'
import { world } from '../base/records/world'
import { xyz } from '../base/simd'
import { colliderOrigin, colliderRotation } from './poses'

/** Of those that meet at the point, one that has the contact's normal comes first. */
function partAt(surface: Geometry, point: v128, normal: v128): i32 {
  let nearest: f32 = 2 * world.margin
  let best = -1
  findParts(surface, point - allAxes(nearest), point + allAxes(nearest))
  for (let i = 0; i < foundParts.length; i++) {
    const part = partOf(surface, foundParts.at<i32>(i))
    const distance = distanceToPoint(part, point) + (faceAlong(part, normal) < 0 ? world.slop : 0)
    if (!(distance < nearest)) continue
    nearest = distance
    best = foundParts.at<i32>(i)
  }
  return best
}

export function faceAt(manifold: Manifold, index: i32, isB: bool): i32 {
  const pair: Pair = manifold.pair
  const collider = isB ? pair.colliderB : pair.colliderA
  const rotation = isB ? pair.cachedRotationB : pair.cachedRotationA
  const frame = colliderRotation(collider, rotation)
  const normal = unrotate(frame, isB ? -manifold.normal : manifold.normal)
  const surface = collider.queryGeometry
  if (!(surface.flags & GeometryFlag.Parts)) return faceAlong(surface, normal)
  const anchor = xyz(isB ? pointOf(manifold, index).anchorB : pointOf(manifold, index).anchorA)
  return partAt(surface, unrotate(frame, anchor - colliderOrigin(collider, rotation)), normal)
}
