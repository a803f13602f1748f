// Computes a pair's patches afresh. Shapes that are close get them where they stand. Shapes that are apart but will
// hit in this step get those of the moment of impact, so the solver stops them there, and a near miss gets none.
import { collide, rotate } from 'dimension'
import { found, manifoldAt } from '../../base/manifold'
import { Body, BodyFlag } from '../../base/records/body'
import { GeometryFlag } from '../../base/records/codes'
import { Pair, Patch, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { loadVector, spinOf, velocityOf } from '../../base/precise'
import { cross, dot, getW, greater, lesser, withW, xyz, zero } from '../../base/simd'
import { HUGE, RECYCLE_DISTANCE, RECYCLE_SHARE } from '../../base/tolerances'
import { paths, place, placeAlongPaths, placement } from '../placement'
import { NEVER, safeTravel, timeOfImpact } from './impact'
import { dropPatches, setPatches } from './patches'

/** How much the gap at a contact point is expected to grow in this step. @inline */
export function expectedOpening(a: Body, b: Body, normal: v128, anchorA: v128, anchorB: v128): f32 {
  const turning = cross(b.expectedTurn, anchorB) - cross(a.expectedTurn, anchorA)
  return dot(normal, b.expectedTravel - a.expectedTravel + turning)
}

/** @inline */
function collideAtPlacement(pair: Pair, margin: f32): i32 {
  const cache = changetype<usize>(pair) + offsetof<Pair>('cache')
  return collide(
    pair.colliderA.geometry,
    pair.colliderB.geometry,
    placement.rotation,
    placement.translation,
    margin,
    cache,
  )
}

/** @inline */
function leastGapOf(count: i32): f32 {
  let gap = HUGE
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < manifoldAt(i).count; k++) gap = lesser(gap, getW(manifoldAt(i).point(k)))
  }
  return gap
}

/** Whether any point of the manifolds is expected to close in this step. */
function closes(pair: Pair, count: i32): bool {
  for (let i = 0; i < count; i++) {
    const normal = rotate(placement.frame, manifoldAt(i).normal)
    for (let k = 0; k < manifoldAt(i).count; k++) {
      const point = manifoldAt(i).point(k)
      const anchor = placement.originA + rotate(placement.frame, xyz(point))
      if (getW(point) + expectedOpening(pair.bodyA, pair.bodyB, normal, anchor, anchor - placement.offset) < world.slop)
        return true
    }
  }
  return false
}

/** Gives the pair the patches of its impact, with the gaps that will have closed just then. */
function collideAtImpact(pair: Pair, offset: v128, margin: f32): void {
  const a = pair.bodyA
  const b = pair.bodyB
  paths.offset = offset
  paths.travel = b.expectedTravel - a.expectedTravel
  paths.turnA = a.expectedTurn
  paths.turnB = b.expectedTurn
  const time = timeOfImpact(pair.colliderA, pair.colliderB, 0.5 * world.slop, false)
  if (time === NEVER) return dropPatches(pair)
  placeAlongPaths(pair.colliderA, pair.colliderB, time)
  setPatches(pair, collideAtPlacement(pair, margin))
  if (!pair.firstPatch) suspect(pair)
  for (let patch: Patch | null = pair.firstPatch; patch; patch = patch!.next) {
    for (let i = 0; i < <i32>patch.count; i++) {
      const point = pointOf(patch, i)
      const gap = getW(point.anchorA)
      const earlier = gap - time * expectedOpening(a, b, patch.normal, point.anchorA, point.anchorB)
      // A point that is moving away may seem to have overlapped at the start. It did not.
      point.anchorA = withW(point.anchorA, greater(earlier, lesser(gap, world.slop)))
    }
  }
}

/** The patches may not hold these bodies for a whole step, so their paths are to be swept afterwards. */
function suspect(pair: Pair): void {
  const faster = pair.bodyA.reach < pair.bodyB.reach ? pair.bodyA : pair.bodyB
  const body = faster.awakeIndex < 0 ? (faster === pair.bodyA ? pair.bodyB : pair.bodyA) : faster
  body.flags |= <u16>BodyFlag.Suspect
}

/** The velocity that a static body lends its surface. */
function conveyorAt(body: Body, anchor: v128): v128 {
  return body.flags & BodyFlag.Conveyor
    ? loadVector(velocityOf(body)) + cross(loadVector(spinOf(body)), anchor)
    : zero()
}

/**
 * `travel` bounds how far the surfaces move relative to each other in this step, and `swing` is the part of it that
 * comes from turning. Returns the drift that the result survives.
 */
export function refreshPatches(pair: Pair, offset: v128, travel: f32, swing: f32): f32 {
  const a = pair.colliderA
  const b = pair.colliderB
  const safe = safeTravel(a, b)
  const margin = world.margin + lesser(travel, safe)
  place(a, b, pair.bodyA.rotation, pair.bodyB.rotation, offset)
  const count = collideAtPlacement(pair, margin)
  const gap = count ? leastGapOf(count) : found.gap
  let allowance: f32 = 0

  if (count && gap <= world.margin) {
    setPatches(pair, count)
    if (swing > safe || (travel > safe && a.geometry.flags & GeometryFlag.Parts)) suspect(pair)
    allowance = lesser(RECYCLE_DISTANCE * world.unitsPerMeter, 2 * RECYCLE_SHARE * safe)
  } else if (gap > travel + world.slop) {
    dropPatches(pair)
    return gap - 0.5 * world.margin
  } else if (travel > safe) {
    collideAtImpact(pair, offset, margin)
    if (swing > safe) suspect(pair)
  } else if (!closes(pair, count)) dropPatches(pair)
  // The normal of a curved surface changes on the way in.
  else if (b.geometry.rounding > 0) collideAtImpact(pair, offset, margin)
  else setPatches(pair, count)

  const patch = pair.firstPatch
  pair.conveyorVelocity = zero()
  if (patch && (pair.bodyA.flags | pair.bodyB.flags) & BodyFlag.Conveyor) {
    const point = pointOf(patch, 0)
    pair.conveyorVelocity = conveyorAt(pair.bodyA, point.anchorA) - conveyorAt(pair.bodyB, point.anchorB)
  }
  return allowance
}
