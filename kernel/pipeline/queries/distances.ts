// The geometry routines want the greater kind first. These take a convex shape or a half space, and then a convex shape of
// any kind, whose pose is given in the frame of the first. `found.normal` points out of the first.
import { distance, invert, rotate, separationBound, unrotate } from 'dimension'
import { found } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { scale } from '../../base/simd'

/** Also sets `found.point`, on the first. */
export function distanceFrom(first: Geometry, second: Geometry, rotation: v128, translation: v128): f32 {
  if (first.kind >= second.kind) return distance(first, second, rotation, translation)
  const separation = distance(second, first, invert(rotation), -unrotate(rotation, translation))
  found.point = translation + rotate(rotation, found.point + scale(found.normal, separation))
  found.normal = -rotate(rotation, found.normal)
  return separation
}

/** It may be less than the distance, but its normal is sure even where two flat faces touch. */
export function separationFrom(first: Geometry, second: Geometry, rotation: v128, translation: v128): f32 {
  if (first.kind >= second.kind) return separationBound(first, second, rotation, translation)
  const separation = separationBound(second, first, invert(rotation), -unrotate(rotation, translation))
  found.normal = -rotate(rotation, found.normal)
  return separation
}
