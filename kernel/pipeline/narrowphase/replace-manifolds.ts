// Turns the geometry routines' results into a pair's manifolds. Those that the pair has are reused, so that they keep
// their colours and forces. Any more are drafts in the arena, which the commit allocates.
import { MAX_POINTS, rotate } from 'dimension'
import { arena } from '../../base/arena'
import { threadScratch } from '../../base/context'
import { localManifoldAt, separationOf, withSeparation } from '../../base/geometry-results'
import { clearRecord } from '../../base/memory'
import { Manifold, normalForceOf, Pair, pointOf, withNormalForce } from '../../base/records/pair'
import { dot, minF32, scale, xyz, zero } from '../../base/simd'
import { HUGE, SIMILAR_NORMAL } from '../../base/tolerances'
import { relativePose } from '../poses'
import { bodyOnSeamsOf, hasFellowFloors, DRAFT, MANIFOLD_BYTES } from './manifolds'
import { Change, changes, noteChange } from './pair-changes'

/** The anchors of the points that are being replaced, each with its normal force in the spare lane. */
const OLD_POINTS = threadScratch<usize>(MAX_POINTS * 16)

/** Unlinks the pair's manifold whose normal is nearest to this one, if it has any. @inline */
function takeNearest(pair: Pair, normal: v128): Manifold | null {
  let best = pair.firstManifold
  if (!best) return null
  let beforeBest: Manifold | null = null
  for (let before: Manifold = best; before.next; before = changetype<Manifold>(before.next)) {
    const manifold = changetype<Manifold>(before.next)
    if (dot(manifold.normal, normal) <= dot(best.normal, normal)) continue
    best = manifold
    beforeBest = before
  }
  if (beforeBest) beforeBest.next = best.next
  else pair.firstManifold = best.next
  return best
}

/** Sets up a manifold with no points in `MANIFOLD_BYTES` bytes. */
export function draftManifold(address: usize, pair: Pair): Manifold {
  clearRecord(address, MANIFOLD_BYTES)
  const manifold = changetype<Manifold>(address)
  manifold.bodyA = pair.bodyA
  manifold.bodyB = pair.bodyB
  manifold.pair = pair
  manifold.graphIndex = DRAFT
  manifold.overlap = HUGE
  return manifold
}

/**
 * Copies a local manifold into a pair's. Each old point hands its force to the nearest new one, as seen from the
 * smaller body, so the manifold bears the same load whichever features the points now come from.
 * @inline
 */
export function fillManifold(manifold: Manifold, index: i32, normal: v128): void {
  const local = localManifoldAt(index)
  const fromA = manifold.bodyA.maxExtent < manifold.bodyB.maxExtent
  const oldCount = dot(manifold.normal, normal) > SIMILAR_NORMAL ? <i32>manifold.count : 0
  if (!oldCount) manifold.frictionForce = manifold.rollingTorque = zero()
  for (let i = 0; i < oldCount; i++) {
    const old = pointOf(manifold, i)
    v128.store(OLD_POINTS + 16 * <usize>i, fromA ? withNormalForce(old.anchorA, old.normalForce) : old.anchorB)
  }
  const count = local.count
  assert(count > 0 && count <= MAX_POINTS)
  manifold.normal = normal
  manifold.count = <u16>count
  for (let i = 0; i < count; i++) {
    const separation = separationOf(local.point(i))
    const middle = relativePose.originA + rotate(relativePose.frame, xyz(local.point(i)))
    const half = scale(normal, 0.5 * separation)
    pointOf(manifold, i).anchorA = withSeparation(middle - half, separation)
    // This leaves `normalForce` at zero.
    pointOf(manifold, i).anchorB = middle + half - relativePose.offset
  }
  for (let i = 0; i < oldCount; i++) {
    const oldAnchor = v128.load(OLD_POINTS + 16 * <usize>i)
    const oldForce = normalForceOf(oldAnchor)
    if (oldForce === 0) continue
    let heir = 0
    let nearest = HUGE
    for (let k = 0; k < count; k++) {
      const apart = xyz((fromA ? pointOf(manifold, k).anchorA : pointOf(manifold, k).anchorB) - oldAnchor)
      const square = dot(apart, apart)
      heir = select(k, heir, square < nearest)
      nearest = minF32(nearest, square)
    }
    pointOf(manifold, heir).addNormalForce(oldForce)
  }
}

/** @inline */
export function removeManifolds(pair: Pair): void {
  if (!pair.firstManifold) return
  changes.removed = pair.firstManifold
  pair.firstManifold = null
  noteChange(Change.Manifolds)
}

/** Takes back one of the manifolds that `replaceManifolds` has just given a pair. */
export function withdrawManifold(pair: Pair, manifold: Manifold, previous: Manifold | null): void {
  if (previous) previous.next = manifold.next
  else pair.firstManifold = manifold.next
  noteChange(Change.Manifolds)
  if (manifold.graphIndex === DRAFT) return
  manifold.next = changes.removed
  changes.removed = manifold
}

/** Gives a pair the first `count` local manifolds, which were found at `relativePose`. They end up in reverse order. */
export function replaceManifolds(pair: Pair, count: i32): void {
  const onSeams = bodyOnSeamsOf(pair)
  let first: Manifold | null = null
  for (let i = 0; i < count; i++) {
    const normal = rotate(relativePose.frame, localManifoldAt(i).normal)
    let manifold = takeNearest(pair, normal)
    if (!manifold) manifold = draftManifold(arena.take(MANIFOLD_BYTES), pair)
    fillManifold(manifold, i, normal)
    manifold.next = first
    first = manifold
    if (manifold.graphIndex < 0 || manifold.floorOf !== onSeams || hasFellowFloors(manifold))
      noteChange(Change.Manifolds)
  }
  removeManifolds(pair)
  pair.firstManifold = first
}
