// A hull against a chain. Each segment is met alone, and then normals that the whole chain does not have are put right.
import { threadScratch } from '../../base/context'
import { found, foundParts, LocalManifold, separationOf } from '../../base/geometry-results'
import { pierces } from '../../base/piercing'
import { world } from '../../base/records/world'
import { maxF32, minF32, zero } from '../../base/simd'
import { ROUNDING_SINE } from '../../base/tolerances'
import { allAxes, perpendicular, rotate } from '../maths'
import { boundsOf } from './bounds'
import { chainVertexAt, findParts, partOf } from './chain'
import { addToClusters } from './clusters'
import { clipHull, collideConvex, minSeparation, setSinglePoint, trim } from './convex'
import { centroidOf, dot2, normalOf } from './hull'
import { Chain, Hull } from './records'

const contact = threadScratch<LocalManifold>()

/** For a contact that is of no use as it is. Says whether the hull pierces the segment, which then pushes along its normal. */
function keepIfPierced(hull: Hull, deepest: v128, normal: v128): bool {
  contact.normal = normal
  setSinglePoint(contact, deepest)
  return pierces(hull, separationOf(deepest))
}

/**
 * Says whether `contact` with a segment is to be kept, and may remake it.
 *
 * A normal that leans toward one end of the segment comes from the vertex there. That vertex is a true corner only if
 * the neighbouring segment falls away from the hull as well. Otherwise the hull would trip on it, so the segment may
 * push along its own normal or not at all.
 */
function smoothNormal(
  chain: Chain,
  segment: Hull,
  hull: Hull,
  rotation: v128,
  translation: v128,
  margin: f32,
  tolerance: f32,
): bool {
  let normal = normalOf(segment, 0)
  const lean = dot2(contact.normal, perpendicular(normal))
  if (lean === 0) return true
  const step = lean > 0 ? 1 : -1
  const index = segment.part + (lean > 0 ? 1 : 0)
  const vertex = chainVertexAt(chain, index)
  const onward = chainVertexAt(chain, index + step) - vertex
  if (dot2(onward, contact.normal) <= 0) return true

  const inward = chainVertexAt(chain, index - step) - vertex
  const centroid = rotate(rotation, centroidOf(hull)) + translation - vertex
  if (dot2(centroid, normal) < 0) normal = zero() - normal
  const rise = dot2(onward, normal) / sqrt<f32>(dot2(onward, onward))
  const separation = minSeparation(contact)
  const deepest = separationOf(contact.point0) === separation ? contact.point0 : contact.point1
  // The segment under the hull's centroid must hold it, however deep it has sunk.
  const carries =
    dot2(centroid, inward) >= 0
      ? dot2(centroid - inward, inward) <= 0
      : dot2(centroid, onward) <= 0 && dot2(onward, inward) < 0
  // Past a crest, this segment's normal would catch a hull that slides along the neighbour.
  if (rise < -ROUNDING_SINE && !(carries && separation < -world.slop)) return keepIfPierced(hull, deepest, normal)

  // In a hollow the face may run on behind the neighbour, so that a hull sliding toward it sees it coming.
  const tangent = perpendicular(normal)
  const inner = dot2(inward, tangent)
  let outer = dot2(onward, tangent)
  const sameSide = dot2(centroid, perpendicular(onward)) * outer < 0
  if (!(rise > ROUNDING_SINE && sameSide && inner * outer < 0)) outer = 0
  const lower = minF32(inner, outer)
  const upper = maxF32(inner, outer)
  const hasSunk = carries && separation <= 0
  if (!clipHull(contact, vertex, normal, lower, upper, hull, rotation, translation, tolerance) && !hasSunk)
    return keepIfPierced(hull, deepest, normal)
  // A long hull that leans over the segment from elsewhere has its centroid on the wrong side. It shows as new depth.
  const isSound = hasSunk || minSeparation(contact) >= minF32(separation, 0) - world.slop
  return (isSound && trim(contact, margin)) || keepIfPierced(hull, deepest, normal)
}

export function collideChain(
  chain: Chain,
  hull: Hull,
  rotation: v128,
  translation: v128,
  margin: f32,
  tolerance: f32,
): i32 {
  boundsOf(hull, rotation)
  findParts(chain, found.lower + translation - allAxes(margin), found.upper + translation + allAxes(margin))
  let count = 0
  let separation = margin
  for (let index = 0; index < foundParts.length; index++) {
    const segment = changetype<Hull>(partOf(chain, foundParts.at<i32>(index)))
    const near = collideConvex(contact, segment, hull, rotation, translation, margin, tolerance)
    separation = minF32(separation, found.separation)
    if (!near || !smoothNormal(chain, segment, hull, rotation, translation, margin, tolerance)) continue
    for (let point = 0; point < contact.count; point++) {
      count = addToClusters(count, contact.normal, contact.point(point), tolerance)
    }
  }
  found.separation = maxF32(separation, 0)
  return count
}
