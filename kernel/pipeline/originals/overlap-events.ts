// matter-js moves the bodies and then looks for overlaps. So here a contact begins and ends by whether its shapes overlap
// where their predicted paths end. Nothing but the events depends on this.
import { Original, PairFlag } from '../../base/records/codes'
import { Manifold, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { offsetBetween } from '../../base/precise'
import { dot, length, minF32 } from '../../base/simd'
import { HUGE, MIN_OVERLAP } from '../../base/tolerances'
import { NEVER, safeTravel, timeOfDepth } from '../continuous/time-of-impact'
import { activePairAt, activePairs } from '../narrowphase/active-pairs'
import { predictedOpening } from '../narrowphase/closing'
import { isSolved } from '../narrowphase/manifolds'
import { toggleOverlapping } from '../narrowphase/pairs'
import { predictRelativeMotion, separationAtEnd } from '../narrowphase/pose-tests'

/** @inline */
export function reportsOverlaps(): bool {
  return world.reportsContacts !== 0 && world.original === Original.Matter
}

/** By the planes of its manifolds, which take no notice of an edge that is passed on the way. */
function predictedSeparationOf(pair: Pair): f32 {
  let minSeparation = HUGE
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
    for (let i = 0; i < <i32>manifold.count; i++) {
      const point = pointOf(manifold, i)
      const opening = predictedOpening(manifold, point)
      minSeparation = minF32(minSeparation, point.separation + opening)
    }
  }
  return minSeparation
}

/** In this step. */
function overlapPreventedBy(manifold: Manifold): f32 {
  const response = dot(manifold.normal, manifold.normal * (manifold.bodyA.inverseMass + manifold.bodyB.inverseMass))
  return manifold.impulse * response * <f32>world.dt
}

function endsInOverlap(pair: Pair): bool {
  const manifold = pair.firstManifold
  // It was crossed in the last step.
  if (!manifold) return true
  const a = pair.bodyA
  const b = pair.bodyB
  const did = (pair.flags & PairFlag.Overlapping) !== 0
  const isSolid = isSolved(manifold)
  // matter-js leaves solid shapes in a slight overlap, which lasts until they move apart.
  const limit = did && !(pair.flags & PairFlag.Sensor) ? world.closed : -MIN_OVERLAP * world.unitsPerMeter
  const separation = predictedSeparationOf(pair)
  if (separation >= limit) return false
  if (length(b.predictedTravel - a.predictedTravel) + a.predictedArc + b.predictedArc <= world.slop) return true
  // The solver will stop a hit, even if the path ends beyond the other shape.
  if (isSolid && (!did || separation < -safeTravel(pair.colliderA, pair.colliderB))) return true
  predictRelativeMotion(pair, offsetBetween(a, b))
  if (separationAtEnd(pair) < limit) return true
  return !did && timeOfDepth(pair.colliderA, pair.colliderB, world.slop) !== NEVER
}

/** Once the narrowphase knows which pairs touch. */
export function reportOverlaps(): void {
  for (let i = 0; i < activePairs.length; i++) {
    const pair = activePairAt(i).pair
    if (!(pair.flags & (PairFlag.Touching | PairFlag.Overlapping | PairFlag.JustParted))) continue
    const did = (pair.flags & PairFlag.Overlapping) !== 0
    const does = (pair.flags & PairFlag.Touching) !== 0 && endsInOverlap(pair)
    if (does !== did) toggleOverlapping(pair)
    pair.flags = (pair.flags & ~PairFlag.JustParted) | (did && !does ? PairFlag.JustParted : 0)
  }
}

/** After the solve: one hit may have brought about another, which nobody predicted. */
export function reportLateHits(): void {
  for (let i = 0; i < activePairs.length; i++) {
    const pair = activePairAt(i).pair
    const manifold = pair.firstManifold
    if (!manifold || pair.flags & (PairFlag.Overlapping | PairFlag.JustParted) || !isSolved(manifold)) continue
    if (overlapPreventedBy(manifold) > MIN_OVERLAP * world.unitsPerMeter) toggleOverlapping(pair)
  }
}
