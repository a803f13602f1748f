// The constraints that are being solved, sorted into colours. No two of one colour share a dynamic body, so any four
// can be solved at once. A constraint keeps its colour from step to step, which keeps the order of solving steady.
import { worldState } from '../../base/context'
import { List, LIST_BYTES, listAt } from '../../base/list'
import { areBoth, Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Constraint } from '../../base/records/constraint'
import { Manifold } from '../../base/records/pair'
import { islandOf, mergeIslands, noteLostLink } from '../islands/islands'
import { dissolveGroupsOf } from './direct/membership'
import { predictContactStrain } from './strain'

/** Constraints that find no colour go in one more list, and are solved with whichever of them they can be. */
export const OVERFLOW = 32

/** A list for each colour. Contacts and joints have their own, and share the colours. */
export const contactColours = worldState<List>((OVERFLOW + 1) * LIST_BYTES)
export const jointColours = worldState<List>((OVERFLOW + 1) * LIST_BYTES)

@unmanaged
class GraphCounts {
  constraints!: i32
}

export const graphCounts = worldState<GraphCounts>()

export function colourList(colours: List, colour: i32): List {
  return listAt(colours, colour)
}

/** The overflow is solved first, so that the ground is still last. */
export function colourInSolveOrder(order: i32): i32 {
  return order ? order - 1 : OVERFLOW
}

/** Constraints between dynamic bodies take colours from the first on, and those with the ground from the last back. */
export function isStackColour(colour: i32): bool {
  return colour < OVERFLOW >> 1
}

/** Whether it has a dynamic body, and none that is asleep. */
export function canBeSolved(constraint: Constraint): bool {
  const a = constraint.bodyA
  const b = constraint.bodyB
  if (a.motionType !== BodyType.Dynamic) return b.motionType === BodyType.Dynamic && b.awakeIndex >= 0
  return a.awakeIndex >= 0 && (b.motionType !== BodyType.Dynamic || b.awakeIndex >= 0)
}

function toggleColour(body: Body, constraint: Constraint, added: i32): void {
  if (body.motionType !== BodyType.Dynamic) return
  body.constraintCount += added
  if (body.island) islandOf(body).constraintEnds += added
  if (<i32>constraint.colour < OVERFLOW) body.colours ^= 1 << (<u32>constraint.colour)
}

export function takeColour(constraint: Constraint, colours: List, colour: i32): void {
  constraint.graphIndex = colourList(colours, colour).push<Constraint>(constraint)
  constraint.colour = <u8>colour
  toggleColour(constraint.bodyA, constraint, 1)
  toggleColour(constraint.bodyB, constraint, 1)
  graphCounts.constraints++
}

function joinGraph(constraint: Constraint, colours: List): void {
  const a = constraint.bodyA
  const b = constraint.bodyB
  const free = ~(a.colours | b.colours)
  // The ground is solved last, so that it has the last word and nothing is pushed into it.
  const colour = !free ? OVERFLOW : areBoth(BodyType.Dynamic, a, b) ? <i32>ctz(free) : 31 - <i32>clz(free)
  takeColour(constraint, colours, colour)
  if (areBoth(BodyType.Dynamic, a, b)) mergeIslands(a, b)
  if (colours === jointColours) dissolveGroupsOf(constraint)
  else predictContactStrain(changetype<Manifold>(constraint))
}

export function leaveGraph(constraint: Constraint, colours: List): void {
  const index = constraint.graphIndex
  if (index < 0) return
  colourList(colours, constraint.colour).swapRemove<Constraint>(index).graphIndex = index
  constraint.graphIndex = -1
  if (colours === jointColours) dissolveGroupsOf(constraint)
  toggleColour(constraint.bodyA, constraint, -1)
  toggleColour(constraint.bodyB, constraint, -1)
  if (areBoth(BodyType.Dynamic, constraint.bodyA, constraint.bodyB)) noteLostLink(constraint.bodyA, constraint.bodyB)
  graphCounts.constraints--
}

export function setSolved(constraint: Constraint, colours: List, solved: bool): void {
  if (!solved) leaveGraph(constraint, colours)
  else if (constraint.graphIndex < 0) joinGraph(constraint, colours)
}
