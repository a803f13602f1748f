// Finds the new pairs of the colliders that have moved. Pairs end in the narrowphase.
import { sharedScratch, threadScratch } from '../../base/context'
import { List } from '../../base/list'
import { Body } from '../../base/records/body'
import { BroadphaseKind } from '../../base/records/codes'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { hasAwakeBody } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { predictAllMotion } from '../continuous/prediction'
import { inOrder } from '../jobs/effects'
import { runJob } from '../jobs/jobs'
import { activePairAt, activePairs } from '../narrowphase/active-pairs'
import { pairBetween } from '../narrowphase/pair-set'
import { destroyPair } from '../narrowphase/pairs'
import { halfSpaceReaches } from '../poses'
import { colliders, colliderWithId } from '../tables'
import { searchGrid } from './grid'
import { collectProposals, createProposedPairs, isHoldingTooMany, propose, proposeAll, proposeNew } from './new-pairs'
import {
  isBoundedCollider,
  markMoved,
  movedColliders,
  proxiesOverlap,
  refreshTrees,
  unboundedColliders,
} from './proxies'
import { sweepAndPrune } from './sweep-and-prune'
import { movingTree, staticTree } from './tree'

const MOVERS_PER_GRAIN = 8

const movers = sharedScratch<List>()
const neighbours = threadScratch<List>()

function searchTrees(mover: Collider): void {
  neighbours.length = 0
  movingTree.collect(mover.enlargedLower, mover.enlargedUpper, neighbours)
  if (mover.flags & ColliderFlag.InMovingTree) staticTree.collect(mover.enlargedLower, mover.enlargedUpper, neighbours)
  proposeAll(mover, neighbours)
}

function searchTreesFor(first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    if (isHoldingTooMany()) inOrder<Collider>(searchTrees, movers.at<Collider>(i), 0)
    else searchTrees(movers.at<Collider>(i))
  }
}

/** Tests a collider against every bounded one. */
function searchAll(mover: Collider): void {
  for (let id = 0; id < colliders.length; id++) {
    if (!isBoundedCollider(id)) continue
    if (proxiesOverlap(mover, colliderWithId(id))) propose(mover, id)
  }
}

/** Sorts the bounded movers into `movers`. Each keeps its `Moved` flag, and is listed once. */
function listMovers(): void {
  movers.length = 0
  for (let i = 0; i < movedColliders.length; i++) {
    const id = movedColliders.at<i32>(i)
    if (!colliders.has(id) || !(colliderWithId(id).flags & ColliderFlag.Moved)) continue
    const collider = colliderWithId(id)
    if (collider.flags & ColliderFlag.InUnboundedList) continue
    collider.flags &= ~ColliderFlag.Moved
    movers.push<Collider>(collider)
  }
  for (let i = 0; i < movers.length; i++) movers.at<Collider>(i).flags |= ColliderFlag.Moved
}

function searchBounded(): void {
  const kind = world.broadphase
  if (kind === BroadphaseKind.SweepAndPrune) sweepAndPrune()
  else if (kind === BroadphaseKind.Grid) searchGrid(movers)
  else if (kind === BroadphaseKind.Naive) for (let i = 0; i < movers.length; i++) searchAll(movers.at<Collider>(i))
  else {
    refreshTrees()
    runJob(searchTreesFor, 0, movers.length, MOVERS_PER_GRAIN)
    collectProposals()
  }
}

function searchHalfSpaces(): void {
  for (let i = 0; i < unboundedColliders.length; i++) {
    const plane = unboundedColliders.at<Collider>(i)
    if (plane.flags & ColliderFlag.Moved) searchAll(plane)
    for (let k = 0; k < movers.length; k++) {
      const mover = movers.at<Collider>(k)
      if (halfSpaceReaches(plane, mover.enlargedLower, mover.enlargedUpper)) propose(mover, plane.id)
    }
  }
}

export function proposePair(bodyA: Body, bodyB: Body): void {
  predictAllMotion()
  for (let a = bodyA.firstCollider; a; a = a!.next) {
    for (let b = bodyB.firstCollider; b; b = b!.next) {
      const pair = pairBetween(a, b)
      if (pair) pair.proposed = world.stepCount
      else if (proxiesOverlap(a, b)) proposeNew(a, b)
    }
  }
}

/** A user's broadphase has the last word on the pairs of awake bodies. */
function dropUnproposedPairs(): void {
  for (let i = activePairs.length - 1; i >= 0; i--) {
    const pair = activePairAt(i).pair
    if (pair.proposed !== world.stepCount && hasAwakeBody(pair)) destroyPair(pair)
  }
}

export function findPairs(): void {
  predictAllMotion()
  listMovers()
  if (world.broadphase === BroadphaseKind.User) dropUnproposedPairs()
  else {
    if (movers.length) searchBounded()
    searchHalfSpaces()
  }
  const complete = createProposedPairs()
  for (let i = 0; i < unboundedColliders.length; i++) movers.push<Collider>(unboundedColliders.at<Collider>(i))
  movedColliders.length = 0
  for (let i = 0; i < movers.length; i++) {
    const mover = movers.at<Collider>(i)
    mover.flags &= ~ColliderFlag.Moved
    if (!complete) markMoved(mover)
  }
}
