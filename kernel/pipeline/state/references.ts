// How the bytes refer to records. Both worlds have made theirs from one scene, and the API lists them in its order.
// Bodies and colliders then take the ids that they had, since those decide ties and the order of new pairs.
import { sharedScratch } from '../../base/context'
import { List, LIST_BYTES, listAt } from '../../base/list'
import { Body } from '../../base/records/body'
import { Collider } from '../../base/records/collider'
import { Joint } from '../../base/records/joint'
import { Manifold, Pair } from '../../base/records/pair'
import { MAX_MANIFOLDS } from '../../base/geometry-results'
import { Roster } from '../../base/records/codes'
import { pairBetween } from '../narrowphase/pair-set'
import { bodies, colliders, joints, Table } from '../tables'
import { isReading, require, transferCount, transferIndex } from './stream'

const rosters = sharedScratch<List>(3 * LIST_BYTES)

/** By a joint's id, its place in the roster. */
const jointPlaces = sharedScratch<List>()

/** @inline */
export function rosterOf(kind: Roster): List {
  return listAt(rosters, kind)
}

/** Returns where the API is to write so many addresses. */
export function reserveRoster(kind: Roster, count: i32): usize {
  rosterOf(kind).length = count
  return rosterOf(kind).reserve((<usize>count) << 2)
}

/** In a table that is being numbered, a place that nothing has taken. */
const UNTAKEN: usize = 0

function claimId(table: Table, id: i32, holder: usize): i32 {
  const claimed = transferIndex(id, table.length)
  if (!isReading()) return id
  require(table.at<usize>(claimed) === UNTAKEN)
  table.set<usize>(claimed, holder)
  return claimed
}

/** `idField` is the offset of the id in each record. The free ids follow, in the order in which they will be used. */
function transferIds(table: Table, roster: List, idField: usize): void {
  require(roster.length === table.living)
  const freeCount = transferCount(table.length - table.living)
  if (isReading()) {
    table.length = table.living + freeCount
    memory.fill(table.reserve((<usize>table.length) << 2), 0, (<usize>table.length) << 2)
    table.firstFree = 0
  }
  for (let i = 0; i < roster.length; i++) {
    const record = roster.at<usize>(i)
    store<i32>(record + idField, claimId(table, load<i32>(record + idField), record))
  }
  for (let i = 0, last = -1; i < freeCount; i++) {
    const id = claimId(table, (last < 0 ? table.firstFree : table.at<i32>(last) >> 1) - 1, 1)
    if (last < 0) table.firstFree = id + 1
    else table.set<i32>(last, ((id + 1) << 1) | 1)
    last = id
  }
}

/** Comes before any reference. */
export function transferNumbering(): void {
  transferIds(bodies, rosterOf(Roster.Bodies), offsetof<Body>('id'))
  transferIds(colliders, rosterOf(Roster.Colliders), offsetof<Collider>('id'))
  const roster = rosterOf(Roster.Joints)
  require(transferCount(joints.living) === roster.length)
  jointPlaces.reserve((<usize>joints.length) << 2)
  jointPlaces.length = joints.length
  for (let i = 0; i < roster.length; i++) jointPlaces.set<i32>(roster.at<Joint>(i).id, i)
}

/** An item of a list that is being written. In reading there is none yet. */
export function itemToWrite<T>(list: List, index: i32): T {
  return changetype<T>(isReading() ? 0 : list.at<usize>(index))
}

function transferRecord(table: Table, id: i32): usize {
  const found = transferIndex(id, table.length)
  require(table.has(found))
  return table.at<usize>(found)
}

// Each of these ignores its argument in reading.

export function transferBody(body: Body | null): Body {
  return changetype<Body>(transferRecord(bodies, isReading() ? 0 : body!.id))
}

export function transferCollider(collider: Collider | null): Collider {
  return changetype<Collider>(transferRecord(colliders, isReading() ? 0 : collider!.id))
}

export function transferJoint(joint: Joint | null): Joint {
  const roster = rosterOf(Roster.Joints)
  return roster.at<Joint>(transferIndex(isReading() ? 0 : jointPlaces.at<i32>(joint!.id), roster.length))
}

export function transferPair(pair: Pair | null): Pair {
  const a = transferCollider(isReading() ? null : pair!.colliderA)
  const b = transferCollider(isReading() ? null : pair!.colliderB)
  const found = pairBetween(a, b)
  require(found !== null)
  return changetype<Pair>(found)
}

export function transferManifold(manifold: Manifold | null): Manifold {
  const pair = transferPair(isReading() ? null : manifold!.pair)
  let place = 0
  for (let other = pair.firstManifold; !isReading() && other !== manifold; other = other!.next) place++
  let found = pair.firstManifold
  for (let left = transferIndex(place, MAX_MANIFOLDS); found && left > 0; left--) found = found!.next
  require(found !== null)
  return changetype<Manifold>(found)
}

/** Ids of bodies, which may have gone since they were listed. */
export function transferBodyIds(list: List): void {
  const count = transferCount(list.length)
  if (isReading()) list.length = 0
  for (let i = 0; i < count; i++) {
    const id = transferIndex(isReading() ? 0 : list.at<i32>(i), bodies.length)
    if (isReading()) list.push<i32>(id)
  }
}
