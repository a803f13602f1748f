// The first half of the narrowphase: a function of a range of active pairs. It writes to those pairs, their manifolds
// and entries, and to the context. What concerns anything else is saved as `PairChanges`, for the commit.
import { turnBetween } from 'dimension'
import { threadScratch } from '../../base/context'
import { offsetBetween } from '../../base/precise'
import { keepLoads, MANY_BODIES, PREFETCH_RUN, prefetchBody, prefetchLines } from '../../base/prefetch'
import { PairFlag } from '../../base/records/codes'
import { isBoundedConvex } from '../../base/records/geometry'
import { Manifold, minSeparationIn, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { abs4, boxesOverlap, getW, getX, getY, getZ, minF32, xyz } from '../../base/simd'
import { RECYCLE_STEPS } from '../../base/tolerances'
import { sumEach } from '../../base/wide'
import { proxiesOverlap } from '../broadphase/proxies'
import { isSleepingDynamic } from '../islands/search'
import { inOrder } from '../jobs/effects'
import { hasHelp, itemAt } from '../jobs/jobs'
import { halfSpaceReaches } from '../poses'
import { awakeBodies } from '../tables'
import { ActivePair, activePairAt } from './active-pairs'
import { predictedOpening } from './closing'
import { collidePair } from './collide-pair'
import { MANIFOLD_BYTES } from './manifolds'
import { mixMaterials } from './materials'
import { Outcome, setOutcome } from './outcomes'
import { Change, changes, clearChanges, noteChange, PairChanges, saveChanges } from './pair-changes'
import { liftOverrides } from './pairs'
import { removeManifolds } from './replace-manifolds'

/** The pairs of one run. It also stands in for a missing manifold when manifolds are prefetched. */
const RUN = threadScratch<usize>(256)

/** |x| + |y| + |z|, which is at least the length and needs no root. @inline */
function l1Norm(v: v128): f32 {
  return getX(sumEach(abs4(v), v, v, v))
}

/**
 * Contact recycling, from Box2D: while the bodies have hardly moved relative to each other, the manifolds stay as they
 * are, with the separations that the solver left. A pair that was well apart is skipped likewise.
 * @inline
 */
function updateManifolds(pair: Pair): void {
  const a = pair.bodyA
  const b = pair.bodyB
  const offset = offsetBetween(a, b)
  const moved = offset - xyz(pair.cachedOffset)
  const turnedA = turnBetween(a.rotation, pair.cachedRotationA)
  const turnedB = turnBetween(b.rotation, pair.cachedRotationB)
  const coming = b.predictedTravel - a.predictedTravel
  const lengths = f32x4.sqrt(sumEach(moved * moved, turnedA * turnedA, turnedB * turnedB, coming * coming))
  const movedDistance = getX(lengths)
  const angleA = getY(lengths)
  const angleB = getZ(lengths)
  const comingDistance = getW(lengths)
  // A large body's turning matters only as far out as the other body is.
  const apart = l1Norm(offset) + comingDistance
  const extentA = minF32(a.coreExtent, apart + b.maxExtent)
  const extentB = minF32(b.coreExtent, apart + a.maxExtent)
  const arc = minF32(a.predictedArc, a.predictedAngle * extentA) + minF32(b.predictedArc, b.predictedAngle * extentB)
  const travel = comingDistance + arc
  const drift = movedDistance + angleA * extentA + angleB * extentB
  // Pairs take turns by a number of their own, so that no other island has a say.
  const turn = reinterpret<i32>(pair.cachedOffsetX + pair.cachedOffsetY)
  const due = pair.flags & PairFlag.Stale || !((turn + world.stepCount) & (RECYCLE_STEPS - 1))
  if (!due && drift + travel < pair.recycleDistance) return
  const recycleDistance = collidePair(pair, offset, travel, arc)
  pair.cachedOffset = offset
  pair.recycleDistance = recycleDistance
  pair.cachedRotationA = a.rotation
  pair.cachedRotationB = b.rotation
}

/**
 * Whether a point is within the slop, or closes in this step, or the solver had to keep it open in the last.
 * @inline
 */
function willTouch(pair: Pair): bool {
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
    if (minSeparationIn(manifold) <= world.slop) return true
    if (manifold.impulse > 0 && !(pair.flags & (PairFlag.Touching | PairFlag.Stale))) return true
    for (let i = 0; i < <i32>manifold.count; i++) {
      const point = pointOf(manifold, i)
      const opening = predictedOpening(manifold, point)
      if (point.separation + opening < 0) return true
    }
  }
  return false
}

/** Brings a pair up to date, and leaves the rest in `changes`. @inline */
function computePair(pair: Pair): void {
  const a = pair.colliderA
  const b = pair.colliderB
  const unbounded = (pair.flags & PairFlag.Unbounded) !== 0
  const isNear =
    unbounded && isBoundedConvex(b.geometry)
      ? halfSpaceReaches(a, b.lower, b.upper)
      : boxesOverlap(a.lower, a.upper, b.lower, b.upper)
  let status = 0
  clearChanges()
  if (isNear) {
    if (pair.materialRevision !== world.materialRevision) mixMaterials(pair)
    updateManifolds(pair)
    if (!pair.firstManifold) liftOverrides(pair)
    else if (willTouch(pair)) status = PairFlag.WillTouch
  } else {
    if (pair.firstManifold || pair.flags & PairFlag.Stale) {
      removeManifolds(pair)
      liftOverrides(pair)
      pair.recycleDistance = 0
    }
    if (
      !(unbounded
        ? proxiesOverlap(a, b)
        : boxesOverlap(a.enlargedLower, a.enlargedUpper, b.enlargedLower, b.enlargedUpper))
    )
      status = PairFlag.Disjoint
  }
  const flags = pair.flags
  if (flags & PairFlag.Crossed) status |= PairFlag.WillTouch
  if (status !== (flags & PairFlag.Touching ? PairFlag.WillTouch : 0) || flags & PairFlag.Stale) {
    pair.flags = flags | status
    noteChange(Change.Status)
  }
}

/** Waking changes a body's bounds and predicted motion, and an earlier pair's commit may wake this one's. @inline */
function hasSleeper(pair: Pair): bool {
  const a = pair.bodyA
  const b = pair.bodyB
  return (a.awakeIndex | b.awakeIndex) < 0 && (isSleepingDynamic(a) || isSleepingDynamic(b))
}

/** @inline */
function prefetchRun(end: usize): void {
  let loaded: usize = 0
  for (let at = RUN; at < end; at += 4) loaded ^= prefetchLines(load<usize>(at), 128)
  for (let at = RUN; at < end; at += 4) {
    const manifold = changetype<usize>(load<Pair>(at).firstManifold)
    loaded ^= prefetchLines(manifold ? manifold : RUN, MANIFOLD_BYTES)
  }
  for (let at = RUN; at < end && awakeBodies.length >= MANY_BODIES; at += 4) {
    loaded ^= prefetchBody(load<Pair>(at).bodyA) ^ prefetchBody(load<Pair>(at).bodyB)
  }
  keepLoads(loaded)
}

function leaveForCommit(pair: Pair): void {
  setOutcome(pair.activeIndex, Outcome.Deferred)
}

function fileChanges(saved: PairChanges): void {
  setOutcome(saved.index, Outcome.Changed)
  activePairAt(saved.index).changes = saved
}

/** Computes the pairs in `RUN`. Neighbouring entries are other threads', so it writes to one only if it must. */
function computeListed(end: usize, defersSleepers: bool): void {
  for (let at = RUN; at < end; at += 4) {
    const pair = load<Pair>(at)
    if (defersSleepers && hasSleeper(pair)) {
      inOrder<Pair>(leaveForCommit, pair, 0)
      continue
    }
    computePair(pair)
    const entry = activePairAt(pair.activeIndex)
    const busy = i32(pair.firstManifold !== null)
    if (changes.flags) inOrder<PairChanges>(fileChanges, saveChanges(pair.activeIndex), 0)
    else if (!hasHelp() || entry.busy !== busy) entry.busy = busy
  }
}

/** Computes the next run of pairs that are not idle, and returns where it stopped looking. */
function computeRun(first: i32, last: i32): i32 {
  let end = RUN
  let next = first
  for (; next < last && end < RUN + 4 * PREFETCH_RUN; next++) {
    const entry = hasHelp() ? itemAt<ActivePair>(next) : activePairAt(next)
    const a = entry.colliderA
    const b = entry.colliderB
    const near = i32(boxesOverlap(a.lower, a.upper, b.lower, b.upper))
    const parted = i32(!boxesOverlap(a.enlargedLower, a.enlargedUpper, b.enlargedLower, b.enlargedUpper))
    store<Pair>(end, entry.pair)
    end += <usize>((entry.busy | near | parted) << 2)
  }
  prefetchRun(end)
  computeListed(end, true)
  return next
}

export function computePairs(first: i32, end: i32): void {
  for (let next = first; next < end;) next = computeRun(next, end)
}

/** For the commit, when it comes to a pair that was deferred. */
export function computeDeferred(pair: Pair): void {
  setOutcome(pair.activeIndex, Outcome.Done)
  store<Pair>(RUN, pair)
  computeListed(RUN + 4, false)
}
