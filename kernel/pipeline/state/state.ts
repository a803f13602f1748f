// All that a world's future depends on beyond its scene: contacts, forces to start from, and the order of every list.
// It goes record by record, and holds no address. Results do not depend on the trees, which are built anew.
//
// A field or a list that lasts from one step to the next belongs here too. `test/bytes` fails without it.
import { Body } from '../../base/records/body'
import { Roster } from '../../base/records/codes'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { Joint } from '../../base/records/joint'
import { world } from '../../base/records/world'
import { movedColliders } from '../broadphase/proxies'
import { movingTree, staticTree } from '../broadphase/tree'
import { clearEvents } from '../events'
import { forcedBodies } from '../forces'
import { forcedSleepers, leaveAwakeSet } from '../islands/waking'
import { bodiesOnSeams } from '../narrowphase/manifolds'
import { pairSet } from '../narrowphase/pair-set'
import { lateBodies } from '../originals/cannon-friction'
import { jointColours, leaveGraph } from '../solver/graph'
import { placedBodies } from '../solver/overlaps'
import { requireSleepState, transferAwakeSet, transferBodyState, transferCharacters, transferIslands } from './bodies'
import { requireConstraintsSolved, transferGraph } from './graph'
import { transferJointGroups, transferJointsOf, transferJointState } from './joints'
import { transferFloors, transferPairs } from './pairs'
import { rosterOf, transferBodyIds, transferNumbering } from './references'
import { beginReading, beginWriting, bytes, bytesLeft, require } from './stream'
import { transferDouble, transferFlag, transferFloat, transferInteger } from './stream'

function transferWorld(): void {
  world.dt = transferDouble(world.dt)
  world.boundsDt = transferFloat(world.boundsDt)
  // Edits before the next step estimate strains by these.
  world.substeps = transferInteger(world.substeps)
  world.stepCount = transferInteger(world.stepCount)
  world.wasWorthSplitting = transferFlag(world.wasWorthSplitting)
  world.contactsOutdated = i32(transferFlag(world.contactsOutdated !== 0))
  transferBodyIds(forcedBodies)
  transferBodyIds(forcedSleepers)
  transferBodyIds(placedBodies)
  transferBodyIds(bodiesOnSeams)
  transferBodyIds(lateBodies)
}

function transferState(): void {
  const bodies = rosterOf(Roster.Bodies)
  const joints = rosterOf(Roster.Joints)
  transferNumbering()
  transferWorld()
  for (let i = 0; i < bodies.length; i++) transferBodyState(bodies.at<Body>(i))
  transferAwakeSet()
  for (let i = 0; i < bodies.length; i++) requireSleepState(bodies.at<Body>(i))
  transferIslands()
  transferCharacters()
  transferPairs()
  for (let i = 0; i < bodies.length; i++) transferFloors(bodies.at<Body>(i))
  for (let i = 0; i < joints.length; i++) transferJointState(joints.at<Joint>(i))
  for (let i = 0; i < bodies.length; i++) transferJointsOf(bodies.at<Body>(i))
  transferGraph()
  for (let i = 0; i < bodies.length; i++) requireConstraintsSolved(bodies.at<Body>(i))
  transferJointGroups()
}

/** A tree knows its colliders by their ids, and takes in those that wait only when it is next searched. */
function sendBackToWait(collider: Collider): void {
  collider.flags &= ~ColliderFlag.Moved
  if (!collider.leaf || collider.flags & ColliderFlag.InUnboundedList) return
  const tree = collider.flags & ColliderFlag.InStaticTree ? staticTree : movingTree
  tree.remove(collider)
  tree.insert(collider)
}

/** Takes back what making the records has brought about. */
function forgetOwnState(): void {
  const joints = rosterOf(Roster.Joints)
  const bodies = rosterOf(Roster.Bodies)
  const colliders = rosterOf(Roster.Colliders)
  require(pairSet.count === 0)
  for (let i = 0; i < joints.length; i++) leaveGraph(joints.at<Joint>(i), jointColours)
  for (let i = 0; i < bodies.length; i++) leaveAwakeSet(bodies.at<Body>(i))
  for (let i = 0; i < colliders.length; i++) sendBackToWait(colliders.at<Collider>(i))
  movedColliders.length = 0
  clearEvents()
}

export function reserveState(length: i32): usize {
  return bytes.reserve(length)
}

export function writeState(): i32 {
  beginWriting()
  transferState()
  return bytes.length
}

export function readState(length: i32): void {
  beginReading(length)
  forgetOwnState()
  transferState()
  require(bytesLeft() === 0)
}
