// An island whose impulses overflow writes NaN even to bodies of no inverse mass. Islands share the states of those
// bodies, so one of them would spoil all that stand on the same ground. A solve in which that has happened is thrown
// away, and its islands are solved again in smaller and smaller subsets until the one at fault is alone.
import { angularAt, linearAt } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List, LIST_BYTES } from '../../base/list'
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Constraint } from '../../base/records/constraint'
import { Manifold, pointOf } from '../../base/records/pair'
import { islandOf } from '../islands/islands'
import { forgetJointForces } from '../joints'
import { forgetForces } from '../narrowphase/manifolds'
import { nextPairOf } from '../narrowphase/pairs'
import { nextJointOf } from '../tables'
import { dissolveGroupsOf } from './direct/membership'
import { SolverGroup } from './groups'
import { sharedStates, stopDiverged } from './states'

const subsetLists = sharedScratch<List>(3 * LIST_BYTES)

/** Some of the islands of a group. */
export const subset = changetype<SolverGroup>(subsetLists)

export function hasSpreadNaN(): bool {
  for (let i = 0; i < sharedStates.length; i++) {
    const sum = linearAt(sharedStates.at<usize>(i)) + angularAt(sharedStates.at<usize>(i))
    if (v128.any_true(f32x4.ne(sum, sum))) return true
  }
  return false
}

/** An island's number is its first body's place in the awake set. Bodies that are not dynamic are in every subset. */
function isInSubset(body: Body, first: i32, count: i32): bool {
  return (
    body.motionType !== BodyType.Dynamic ||
    <u32>(changetype<Body>(islandOf(body).firstBody).awakeIndex - first) < <u32>count
  )
}

function selectConstraints(selected: List, all: List, first: i32, count: i32): void {
  selected.length = 0
  for (let i = 0; i < all.length; i++) {
    const constraint = all.at<Constraint>(i)
    if (isInSubset(constraint.bodyA, first, count) && isInSubset(constraint.bodyB, first, count))
      selected.push(constraint)
  }
}

/** Fills `subset` with those of a group's islands whose numbers are in a range. */
export function selectSubset(group: SolverGroup, first: i32, count: i32): void {
  subset.bodies.length = 0
  for (let i = 0; i < group.bodies.length; i++) {
    if (isInSubset(group.bodies.at<Body>(i), first, count)) subset.bodies.push(group.bodies.at<Body>(i))
  }
  selectConstraints(subset.joints, group.joints, first, count)
  selectConstraints(subset.contacts, group.contacts, first, count)
}

export function stopSubset(): void {
  for (let i = 0; i < subset.bodies.length; i++) {
    if (subset.bodies.at<Body>(i).motionType === BodyType.Dynamic) stopDiverged(subset.bodies.at<Body>(i))
  }
}

/** Keeps the forces and separations of a body that blew up from being used again. */
export function forgetAllForces(body: Body): void {
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) {
    forgetJointForces(joint)
    dissolveGroupsOf(joint)
  }
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    pair.recycleDistance = 0
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      forgetForces(manifold)
      manifold.impulse = 0
      for (let i = 0; i < <i32>manifold.count; i++) pointOf(manifold, i).separation = 0
    }
  }
}
