// What an edit to a body or a collider does to its pairs. No pair outlives the facts that it was made from.
import { Body } from '../base/records/body'
import { PairFlag, Refusal } from '../base/records/codes'
import { nextJointOf } from '../base/records/joint'
import { Manifold, nextPairOf, Pair } from '../base/records/pair'
import { world } from '../base/records/world'
import { markMoved } from './broadphase/proxies'
import { isLink, isSleepingDynamic } from './islands/search'
import { wake } from './islands/waking'
import { activate } from './narrowphase/active-pairs'
import { refusalOf } from './narrowphase/filters'
import { destroyPair, isSensing } from './narrowphase/pairs'
import { contactColours, jointColours, leaveGraph } from './solver/graph'

/** Ends a pair, and wakes a sleeper that may have been leaning on it. */
export function breakPair(pair: Pair): void {
  const a = pair.bodyA
  const b = pair.bodyB
  const wasLink = isLink(pair)
  destroyPair(pair)
  if (wasLink && isSleepingDynamic(a)) wake(a)
  if (wasLink && isSleepingDynamic(b)) wake(b)
}

/** Has the narrowphase look at a body's pairs afresh, asleep or not. */
export function markPairsStale(body: Body): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    pair.flags |= PairFlag.Stale
    pair.materialRevision = 0
    activate(pair)
  }
  world.contactsOutdated = 1
}

/** Ends the body's pairs that could not be made now. */
export function endRefusedPairs(body: Body): void {
  for (let pair = body.firstPair; pair;) {
    const next = nextPairOf(pair, body)
    const a = pair.colliderA
    const b = pair.colliderB
    const unchanged =
      a.geometryKind === a.geometry.kind &&
      b.geometryKind === b.geometry.kind &&
      isSensing(a, b) === ((pair.flags & PairFlag.Sensor) !== 0)
    if (!unchanged || refusalOf(a, b) !== Refusal.None) breakPair(pair)
    pair = next
  }
}

/** Also has the broadphase look for the pairs that could be made now. */
export function refilter(body: Body): void {
  endRefusedPairs(body)
  for (let collider = body.firstCollider; collider; collider = collider!.next) markMoved(collider)
  world.contactsOutdated = 1
}

/** Takes a body's constraints out of the graph, ahead of a change to what their colours depend on. */
export function withdrawConstraints(body: Body): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next)
      leaveGraph(manifold, contactColours)
  }
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) leaveGraph(joint, jointColours)
}
