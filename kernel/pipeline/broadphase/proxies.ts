// Colliders' bounds. This is the only code that enlarges them or says that one has moved, whatever the broadphase.
import { allAxes, boundsOf } from 'dimension'
import { worldState } from '../../base/context'
import { found } from '../../base/geometry-results'
import { List } from '../../base/list'
import { loadVector, positionOf } from '../../base/precise'
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { abs4, boxContains, boxesOverlap, getX, max4, maxLane, min4, minF32, scale, splat, zero } from '../../base/simd'
import { BOUNDS_LOOKAHEAD, BOUNDS_MARGIN, BOUNDS_MARGIN_SHARE, BOUNDS_ROUNDING, HUGE } from '../../base/tolerances'
import { inOrder } from '../jobs/effects'
import { colliderOrigin, colliderRotation, halfSpaceReaches, isUnbounded } from '../poses'
import { colliders, colliderWithId } from '../tables'
import { movingTree, staticTree } from './tree'

/** Ids of the colliders that may have new pairs. One that is gone, or listed twice, has lost its `Moved` flag. */
export const movedColliders = worldState<List>()

/** Half spaces, which no tree or grid can hold. */
export const unboundedColliders = worldState<List>()

const HAS_PROXY = ColliderFlag.InStaticTree | ColliderFlag.InMovingTree | ColliderFlag.InUnboundedList

/** False for an id that is free, too. @inline */
export function isBoundedCollider(id: i32): bool {
  return colliders.has(id) && !(colliderWithId(id).flags & ColliderFlag.InUnboundedList)
}

export function markMoved(collider: Collider): void {
  if (collider.flags & ColliderFlag.Moved) return
  movedColliders.push<i32>(collider.id)
  collider.flags |= ColliderFlag.Moved
}

export function removeProxy(collider: Collider): void {
  if (collider.flags & ColliderFlag.InStaticTree) staticTree.remove(collider)
  else if (collider.flags & ColliderFlag.InMovingTree) movingTree.remove(collider)
  else if (collider.flags & ColliderFlag.InUnboundedList) {
    unboundedColliders.swapRemove<Collider>(<i32>collider.leaf).leaf = collider.leaf
  }
  collider.flags &= ~HAS_PROXY
}

/** Puts a collider where its geometry and its body's type say that it belongs. Its bounds are to be set next. */
export function insertProxy(collider: Collider): void {
  let home = collider.body.motionType === BodyType.Static ? ColliderFlag.InStaticTree : ColliderFlag.InMovingTree
  if (isUnbounded(collider)) home = ColliderFlag.InUnboundedList
  markMoved(collider)
  if (collider.flags & home) return
  removeProxy(collider)
  collider.flags |= home
  collider.lower = collider.enlargedLower = allAxes(-HUGE)
  collider.upper = collider.enlargedUpper = allAxes(HUGE)
  if (home === ColliderFlag.InUnboundedList) collider.leaf = <usize>unboundedColliders.push<Collider>(collider)
  else if (home === ColliderFlag.InStaticTree) staticTree.insert(collider)
  else movingTree.insert(collider)
}

function moveProxy(collider: Collider): void {
  if (collider.flags & ColliderFlag.InMovingTree) movingTree.move(collider)
  else staticTree.move(collider)
  markMoved(collider)
}

/** Sets a collider's bounds to hold it along a motion from where its body is now. */
export function updateColliderBounds(collider: Collider, travel: v128, arc: f32): void {
  const body = collider.body
  if (!(collider.flags & (ColliderFlag.InStaticTree | ColliderFlag.InMovingTree))) {
    if (body.awakeIndex >= 0 && collider.flags & ColliderFlag.InUnboundedList) inOrder<Collider>(markMoved, collider, 0)
    return
  }
  const origin = loadVector(positionOf(body)) + colliderOrigin(collider, body.rotation)
  const padding =
    allAxes(0.5 * world.margin + collider.skin + minF32(arc, 2 * body.coreExtent)) +
    abs4(origin) * splat(BOUNDS_ROUNDING)
  const behind = min4(zero(), travel)
  const ahead = max4(zero(), travel)
  boundsOf(collider.geometry, colliderRotation(collider, body.rotation))
  const lower = (collider.lower = origin + (found.lower + behind - padding))
  const upper = (collider.upper = origin + (found.upper + ahead + padding))

  const moving = (collider.flags & ColliderFlag.InMovingTree) !== 0
  const size = getX(maxLane(found.upper - found.lower))
  const room = allAxes(moving ? minF32(BOUNDS_MARGIN * world.unitsPerMeter, BOUNDS_MARGIN_SHARE * size) : 0)
  // Enlarged bounds that were made for a faster or larger shape are given up too.
  const slack = (room + padding + ahead - behind) * splat(2 + BOUNDS_LOOKAHEAD)
  const holds = boxContains(collider.enlargedLower, collider.enlargedUpper, lower, upper)
  if (holds && boxContains(lower - slack, upper + slack, collider.enlargedLower, collider.enlargedUpper)) return
  collider.enlargedLower = lower - room + scale(behind, BOUNDS_LOOKAHEAD)
  collider.enlargedUpper = upper + room + scale(ahead, BOUNDS_LOOKAHEAD)
  inOrder<Collider>(moveProxy, collider, 0)
}

/** @inline */
export function updateBodyBounds(body: Body, travel: v128, arc: f32): void {
  for (let collider = body.firstCollider; collider; collider = collider!.next)
    updateColliderBounds(collider, travel, arc)
}

export function refreshTrees(): void {
  staticTree.refresh()
  movingTree.refresh()
}

/** Lists the ids of the bounded colliders whose enlarged bounds overlap a box. */
export function collectBounded(lower: v128, upper: v128, ids: List): void {
  ids.length = 0
  refreshTrees()
  staticTree.collect(lower, upper, ids)
  movingTree.collect(lower, upper, ids)
}

/** Whether the enlarged bounds of any two colliders overlap. Two half spaces never meet. */
export function proxiesOverlap(a: Collider, b: Collider): bool {
  if (a.flags & b.flags & ColliderFlag.InUnboundedList) return false
  if (a.flags & ColliderFlag.InUnboundedList) return halfSpaceReaches(a, b.enlargedLower, b.enlargedUpper)
  if (b.flags & ColliderFlag.InUnboundedList) return halfSpaceReaches(b, a.enlargedLower, a.enlargedUpper)
  return boxesOverlap(a.enlargedLower, a.enlargedUpper, b.enlargedLower, b.enlargedUpper)
}
