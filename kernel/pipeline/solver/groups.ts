// Islands do not affect each other in a step, so they can be solved one group after another. There are two reasons to.
// Islands that are refined take more substeps than the others. And the iterations over a large world would wait for
// memory, where those over a group stay in the processor's cache.
import { contactBatchBytes } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List, LIST_BYTES, listAt } from '../../base/list'
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Constraint } from '../../base/records/constraint'
import { world } from '../../base/records/world'
import { islandOf, islandOfConstraint } from '../islands/islands'
import { awakeBodies } from '../tables'
import { contactColours, graphCounts, jointColours, listInSolveOrder, OVERFLOW } from './graph'
import { MAX_LEVEL } from './refinement'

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

/** @inline */
export function groupAt(index: i32): SolverGroup {
  return changetype<SolverGroup>(listAt(groupLists, 3 * index))
}

/** How many times the usual number of substeps a group takes. @inline */
export function refinementOf(index: i32): i32 {
  return 1 << max(0, MAX_LEVEL - index)
}

/** Fills groups with the usual islands in turn, and lists each group's bodies. Kinematic ones are in every group. */
function assignBodies(groupSize: i32): void {
  let open = MAX_LEVEL
  let filled = 0
  let largest = 0
  kinematicBodies.length = 0
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    if (body.motionType !== BodyType.Dynamic) {
      kinematicBodies.push<Body>(body)
      continue
    }
    const island = islandOf(body)
    if (island.level) island.group = <i8>(MAX_LEVEL - island.level)
    else if (island.group < 0) {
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
    groupAt(island.group).bodies.push<Body>(body)
  }
  for (let index = 0; index <= open; index++) {
    const members = groupAt(index).bodies
    for (let i = 0; i < kinematicBodies.length && (members.length > 0 || index === open); i++)
      members.push<Body>(kinematicBodies.at<Body>(i))
  }
  world.wasWorthSplitting = 4 * largest < 3 * graphCounts.constraints
}

function assignConstraints(colours: List): void {
  for (let order = 0; order <= OVERFLOW; order++) {
    const list = listInSolveOrder(colours, order)
    for (let i = 0; i < list.length; i++) {
      const constraint = list.at<Constraint>(i)
      const group = groupAt(islandOfConstraint(constraint).group)
      const members = colours === jointColours ? group.joints : group.contacts
      members.push<Constraint>(constraint)
    }
  }
}

/** Fills the groups, unless everything had better be solved together. Says whether it did. */
export function formGroups(isRefined: bool): bool {
  const bytesEach = (<i32>contactBatchBytes(2, false)) >> 2
  const isLarge = graphCounts.constraints > LARGE_WORLD_BYTES / bytesEach
  const isDue = world.wasWorthSplitting || !(world.stepCount & (RETRY_STEPS - 1))
  if (!isRefined && !(isLarge && isDue)) return false

  for (let i = 0; i < 3 * GROUPS; i++) listAt(groupLists, i).length = 0
  assignBodies(isLarge ? max(GROUP_BYTES / bytesEach, graphCounts.constraints / (GROUPS - MAX_LEVEL)) : i32.MAX_VALUE)
  assignConstraints(jointColours)
  assignConstraints(contactColours)
  return true
}
