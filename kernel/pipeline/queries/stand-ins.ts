// Colliders that only queries see, in the place of those whose edits the simulation has yet to hear of. They have a table
// and a tree of their own, and bodies that the API allocates, so making one changes nothing that a step reads.
import { allAxes, boundsOf, readOrientation } from 'dimension'
import { found } from '../../base/geometry-results'
import { List } from '../../base/list'
import { allocate, release } from '../../base/memory'
import { loadVector, positionOf } from '../../base/precise'
import { Body } from '../../base/records/body'
import { FIRST_STAND_IN } from '../../base/records/codes'
import { Collider, ColliderFlag, setColliderFlag } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { abs4, splat } from '../../base/simd'
import { BOUNDS_ROUNDING } from '../../base/tolerances'
import { collectBounded, unboundedColliders } from '../broadphase/proxies'
import { standInTree } from '../broadphase/tree'
import { markIfCentred } from '../colliders'
import { colliderOrigin, colliderRotation, isUnbounded } from '../poses'
import { standIns } from '../tables'

/** A half space's bounds. No position is beyond them, and a tree can still add them up. */
const EVERYWHERE: f32 = 1e15

export function createStandIn(body: Body, rank: i32): Collider {
  const collider = changetype<Collider>(allocate(offsetof<Collider>()))
  collider.id = FIRST_STAND_IN + standIns.add(changetype<usize>(collider))
  collider.rank = rank
  collider.body = body
  standInTree.insert(collider)
  return collider
}

export function standInEdited(collider: Collider, unmoved: Body | null): void {
  const body = collider.body
  body.motionType = <u8>body.type
  if (unmoved) body.rotation = unmoved.rotation
  else readOrientation(body)
  markIfCentred(collider)
  if (isUnbounded(collider)) {
    collider.lower = allAxes(-EVERYWHERE)
    collider.upper = allAxes(EVERYWHERE)
  } else {
    const origin = loadVector(positionOf(body)) + colliderOrigin(collider, body.rotation)
    const padding = allAxes(0.5 * world.margin) + abs4(origin) * splat(BOUNDS_ROUNDING)
    boundsOf(collider.geometry, colliderRotation(collider, body.rotation))
    collider.lower = origin + (found.lower - padding)
    collider.upper = origin + (found.upper + padding)
  }
  collider.enlargedLower = collider.lower
  collider.enlargedUpper = collider.upper
  standInTree.move(collider)
}

export function destroyStandIn(collider: Collider): void {
  standInTree.remove(collider)
  standIns.remove(collider.id - FIRST_STAND_IN)
  release(changetype<usize>(collider), offsetof<Collider>())
}

export function hideCollider(collider: Collider, isHidden: bool): void {
  setColliderFlag(collider, ColliderFlag.Hidden, isHidden)
}

/** What decides ties between hits. A stand-in's own id depends on what was asked before. @inline */
export function rankOf(collider: Collider): i32 {
  return collider.id < FIRST_STAND_IN ? collider.id : collider.rank
}

/** Lists the ids of the colliders that may reach a box, with the stand-ins. */
export function collectQueried(lower: v128, upper: v128, ids: List): void {
  collectBounded(lower, upper, ids)
  for (let i = 0; i < unboundedColliders.length; i++) ids.push<i32>(unboundedColliders.at<Collider>(i).id)
  if (!standIns.living) return
  standInTree.refresh()
  standInTree.collect(lower, upper, ids)
}
