// Moving bodies in and out of the awake set. A sleeping body is in none of the lists that a step walks.
import { worldState } from '../../base/context'
import { List } from '../../base/list'
import { angularVelocityOf, rememberPose, storeVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, EventKind, JointOption, PairFlag, SleepState } from '../../base/records/codes'
import { Joint, nextJointOf } from '../../base/records/joint'
import { hasAwakeBody, Manifold, nextPairOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { zero } from '../../base/simd'
import { predictMotion } from '../continuous/prediction'
import { addEvent } from '../events'
import { activate, deactivate } from '../narrowphase/active-pairs'
import { syncManifold } from '../narrowphase/manifolds'
import { canBeSolved, jointColours, setSolved } from '../solver/graph'
import { STATIC_STATE } from '../solver/states'
import { awakeBodies, bodies } from '../tables'
import { createIsland, leaveIsland, moveToIsland } from './islands'
import { disturbs, gathered, gatherSleepersAround, gatherLinkedSleepers, isSleepingDynamic } from './search'

/** Ids of the bodies that the API has put to sleep since the last narrowphase. */
export const forcedSleepers = worldState<List>()

/** @inline */
export function jointNeedsSolving(joint: Joint): bool {
  return (joint.applied & JointOption.Enabled) !== 0 && canBeSolved(joint)
}

/** Puts a joint into the constraint graph or takes it out, as its state requires. */
export function syncJoint(joint: Joint): void {
  setSolved(joint, jointColours, jointNeedsSolving(joint))
}

/** Brings a body's pairs and joints in line with whether it is awake. */
export function syncConstraints(body: Body): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (hasAwakeBody(pair)) activate(pair)
    else if (!(pair.flags & PairFlag.Stale)) deactivate(pair)
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) syncManifold(manifold)
  }
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) syncJoint(joint)
}

/** Gives a body an island of its own, or none, as its state requires. Its links merge it with others. */
export function syncIsland(body: Body): void {
  if (body.awakeIndex >= 0 && body.motionType === BodyType.Dynamic) moveToIsland(body, createIsland())
  else leaveIsland(body)
}

/** Of a body that is awake. @inline */
export function restartWait(body: Body): void {
  body.sleepState = <f64>SleepState.Awake
  body.sleepTime = 0
}

export function enterAwakeSet(body: Body): void {
  if (body.sleepState === <f64>SleepState.Sleeping) addEvent(EventKind.Wake, body.id)
  restartWait(body)
  body.awakeIndex = awakeBodies.push<Body>(body)
  world.awakeBodies = awakeBodies.length
  syncIsland(body)
}

export function leaveAwakeSet(body: Body): void {
  if (body.awakeIndex >= 0) awakeBodies.swapRemove<Body>(body.awakeIndex).awakeIndex = body.awakeIndex
  body.awakeIndex = -1
  body.solverState = STATIC_STATE
  world.awakeBodies = awakeBodies.length
  syncIsland(body)
}

/** All enter the awake set first, since a constraint is solved only once both its bodies are awake. */
function wakeGathered(): void {
  for (let i = 0; i < gathered.length; i++) enterAwakeSet(gathered.at<Body>(i))
  for (let i = 0; i < gathered.length; i++) {
    syncConstraints(gathered.at<Body>(i))
    predictMotion(gathered.at<Body>(i))
  }
}

/** Wakes a body that is asleep, and the sleepers that are linked to it. */
export function wake(body: Body): void {
  if (body.awakeIndex >= 0 || body.motionType === BodyType.Static) return
  gatherLinkedSleepers(body)
  wakeGathered()
}

/** What an edit does to a body: it wakes, or its wait for sleep starts again. */
export function rouse(body: Body): void {
  if (body.awakeIndex < 0) wake(body)
  else restartWait(body)
}

export function wakeNeighbours(body: Body): void {
  gatherSleepersAround(body)
  wakeGathered()
}

export function putToSleep(body: Body): void {
  if (body.awakeIndex < 0) return
  leaveAwakeSet(body)
  body.sleepState = <f64>SleepState.Sleeping
  storeVector(velocityOf(body), zero())
  storeVector(angularVelocityOf(body), zero())
  rememberPose(body)
  syncConstraints(body)
  predictMotion(body)
  addEvent(EventKind.Sleep, body.id)
}

/** Puts one body to sleep at the API's request. It stays so unless a moving body touches it or pulls on it. */
export function forceSleep(body: Body): void {
  putToSleep(body)
  if (body.flags & BodyFlag.ForcedAsleep) return
  body.flags |= <u16>BodyFlag.ForcedAsleep
  forcedSleepers.push<i32>(body.id)
  world.contactsOutdated = 1
}

export function wakeForcedSleepersByJoints(): void {
  for (let i = 0; i < forcedSleepers.length; i++) {
    if (!bodies.has(forcedSleepers.at<i32>(i))) continue
    const body = bodies.at<Body>(forcedSleepers.at<i32>(i))
    for (let joint = body.firstJoint; joint && isSleepingDynamic(body); joint = nextJointOf(joint!, body)) {
      if (joint.applied & JointOption.Enabled && (disturbs(joint.bodyA) || disturbs(joint.bodyB))) wake(body)
    }
  }
}

export function releaseForcedSleepers(): void {
  while (forcedSleepers.length) {
    const id = forcedSleepers.pop<i32>()
    if (bodies.has(id)) bodies.at<Body>(id).flags &= ~(<u16>BodyFlag.ForcedAsleep)
  }
}
