// An island is a set of dynamic bodies joined by constraints. None is stored: one is gathered when it is needed, by
// a search that gives up as soon as it cannot succeed. A round of searches visits each body once at most.
import { List, LIST_BYTES } from '../base/list'
import { Body } from '../base/records/body'
import { BodyType, JointOption, PairFlag, SleepState } from '../base/records/codes'
import { world } from '../base/records/world'
import { nextPairOf, partnerIn } from './contacts/pairs'
import { nextJointOf } from './tables'
import { stirs } from './waking'

/** What the last search gathered. */
export const island = changetype<List>(memory.data(LIST_BYTES, 4))

/** The first stamp of this round. Each search in it has a later one. */
const ROUND = memory.data(8, 8)

export function beginSearches(): void {
  store<i64>(ROUND, world.lastStamp + 1)
}

/** @inline */
export function isUnsearched(body: Body): bool {
  return body.stamp < load<i64>(ROUND)
}

/** @inline */
export function isReadyToSleep(body: Body): bool {
  return body.sleepState === <f64>SleepState.Sleepy && body.restTime >= body.sleepTimeLimit
}

/** Returns false if the neighbour spoils the search. */
function visit(neighbour: Body, forSleep: bool): bool {
  if (neighbour.kind !== BodyType.Dynamic) return !(forSleep && stirs(neighbour))
  if (neighbour.stamp === world.lastStamp || neighbour.awakeIndex < 0) return true
  // An earlier search of this round that reached it gave up, or else it would have reached this body too.
  if (!isUnsearched(neighbour) || (forSleep && !isReadyToSleep(neighbour))) return false
  neighbour.stamp = world.lastStamp
  island.push<Body>(neighbour)
  return true
}

/** Gathers the island of an awake body. Gives up beyond `limit` bodies or, `forSleep`, at one that is not ready. */
export function gatherIsland(seed: Body, forSleep: bool, limit: i32): bool {
  seed.stamp = ++world.lastStamp
  island.length = 0
  island.push<Body>(seed)
  for (let i = 0; seed.kind === BodyType.Dynamic && i < island.length; i++) {
    if (island.length > limit) return false
    const body = island.at<Body>(i)
    for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
      if (pair.firstPatch && !(pair.flags & PairFlag.Sensor) && !visit(partnerIn(pair, body), forSleep)) return false
    }
    for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) {
      if (joint.applied & JointOption.Enabled && !visit(joint.bodyA === body ? joint.bodyB : joint.bodyA, forSleep))
        return false
    }
  }
  return true
}
