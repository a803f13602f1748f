// Islands do not affect each other in a step, so they can be solved one group after another. There are two reasons to.
// Islands that are refined take more substeps than the others. And the iterations over a large world would wait for
// memory, where those over a group stay in the processor's cache.
import { contactBatchBytes } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List, LIST_BYTES, listAt } from '../../base/list'
import { Body } from '../../base/records/body'
import { Constraint } from '../../base/records/constraint'
import { Island } from '../../base/records/island'
import { world } from '../../base/records/world'
import { islandOfConstraint } from '../islands/islands'
import { BODIES_PER_GRAIN, itemAt, runJobOn } from '../jobs/jobs'
import { colourByPlace } from '../jobs/locality'
import { Work } from '../jobs/seats'
import { colourInSolveOrder, contactColours, graphCounts, jointColours, OVERFLOW } from './graph'
import { islands, MAX_LEVEL } from './refinement'

/** Solver rows that a group aims for, and those that a world needs before it is split at all. In bytes. */
const GROUP_BYTES = 512 << 10
const LARGE_WORLD_BYTES = 3 << 20

/** A large world that is mostly one island is looked at again only once in so many steps. */
const RETRY_STEPS = 16

/** The first are one for each level of refinement, from the highest down. All others have the usual substeps. */
export const GROUPS = 32

/** Three lists in a row. Constraints are in the order of solving. */
@unmanaged
export class SolverGroup {
  @inline get bodies(): List {
    return changetype<List>(this)
  }
  @inline get joints(): List {
    return listAt(this.bodies, 1)
  }
  @inline get contacts(): List {
    return listAt(this.bodies, 2)
  }
}

const groupLists = sharedScratch<List>(GROUPS * 3 * LIST_BYTES)
const kinematicBodies = sharedScratch<List>()

/** A byte for each item of a list: its group, or -1. */
const foundGroups = sharedScratch<List>()

/** @inline */
export function groupAt(index: i32): SolverGroup {
  return changetype<SolverGroup>(listAt(groupLists, 3 * index))
}

/** How many times the usual number of substeps a group takes. @inline */
export function refinementOf(index: i32): i32 {
  return 1 << max(0, MAX_LEVEL - index)
}

/** Fills groups with the usual islands in turn. Returns the last that it has opened. */
function assignIslands(groupSize: i32): i32 {
  let open = MAX_LEVEL
  let filled = 0
  let largest = 0
  for (let i = 0; i < islands.length; i++) {
    const island = islands.at<Island>(i)
    if (island.level) {
      island.group = <i8>(MAX_LEVEL - island.level)
      continue
    }
    if (filled >= groupSize && open < GROUPS - 1) {
      open++
      filled = 0
    }
    island.group = <i8>open
    // A contact with the ground has only one end in the island.
    const constraints = (island.constraintEnds + 1) >> 1
    filled += constraints
    largest = max(largest, constraints)
  }
  world.wasWorthSplitting = 4 * largest < 3 * graphCounts.constraints
  return open
}

function findGroupsOfBodies(first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const island = itemAt<Body>(i).island
    store<i8>(foundGroups.data + <usize>i, island ? island.group : -1)
  }
}

function findGroupsOfConstraints(first: i32, end: i32): void {
  for (let i = first; i < end; i++)
    store<i8>(foundGroups.data + <usize>i, islandOfConstraint(itemAt<Constraint>(i)).group)
}

/** Adds each item to one of its group's three lists. */
function distribute(items: List, findGroups: Work, firstList: List): void {
  const found = foundGroups.reserve(<usize>items.length)
  runJobOn(findGroups, items, 4 * BODIES_PER_GRAIN)
  for (let i = 0; i < items.length; i++) {
    const group = <i32>load<i8>(found + <usize>i)
    const list = group < 0 ? kinematicBodies : listAt(firstList, 3 * group)
    list.push<usize>(items.at<usize>(i))
  }
}

/** Kinematic ones are in every group. */
function assignBodies(bodies: List, open: i32): void {
  kinematicBodies.length = 0
  distribute(bodies, findGroupsOfBodies, groupAt(0).bodies)
  for (let index = 0; index <= open; index++) {
    const members = groupAt(index).bodies
    for (let i = 0; i < kinematicBodies.length && (members.length > 0 || index === open); i++)
      members.push<Body>(kinematicBodies.at<Body>(i))
  }
}

function assignConstraints(colours: List, firstList: List): void {
  for (let order = 0; order <= OVERFLOW; order++) {
    const list = colourByPlace(colours, colourInSolveOrder(order))
    if (list.length) distribute(list, findGroupsOfConstraints, firstList)
  }
}

/** Fills the groups, unless everything had better be solved together. Says whether it did. */
export function formGroups(bodies: List, isRefined: bool): bool {
  const bytesEach = (<i32>contactBatchBytes(2, false)) >> 2
  const isLarge = graphCounts.constraints > LARGE_WORLD_BYTES / bytesEach
  const isDue = world.wasWorthSplitting || !(world.stepCount & (RETRY_STEPS - 1))
  if (!isRefined && !(isLarge && isDue)) return false

  for (let i = 0; i < 3 * GROUPS; i++) listAt(groupLists, i).length = 0
  const groupSize = isLarge
    ? max(GROUP_BYTES / bytesEach, graphCounts.constraints / (GROUPS - MAX_LEVEL))
    : i32.MAX_VALUE
  assignBodies(bodies, assignIslands(groupSize))
  assignConstraints(jointColours, groupAt(0).joints)
  assignConstraints(contactColours, groupAt(0).contacts)
  return true
}
