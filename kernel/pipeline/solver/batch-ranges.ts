// The solver's work on a range of batches, which is one block of `schedule.ts`. A
// block writes to its own batches and their constraints, to the states of their bodies, and to the context. It
// allocates nothing. `prepare.ts` and `states.ts` have more work of this kind.
//
// Blocks of one stage have two things in common. One is the state of each body that is not dynamic, to which they add
// impulses times an inverse mass of zero. The other is the filler of empty lanes, which takes stores that nothing
// reads.
import {
  slideContacts,
  solvePointConstraints,
  storeContacts,
  storePointConstraints,
  warmStartPointConstraints,
} from 'dimension'
import { ContactBatch } from '../../base/contact-batch'
import { PointConstraintBatch } from '../../base/point-constraint-batch'
import { substep } from '../../base/softness'
import { relaxContacts, solveContacts } from './contacts'
import { solveRows, storeRows, warmStartRows } from './joint-rows'
import { strainedLanesOf } from './refinement'
import { planAt, setResidualTerm } from './stages'

/** @inline */
function contactsAt(index: i32): ContactBatch {
  return changetype<ContactBatch>(planAt(index).batch)
}

/** @inline */
function pointConstraintsAt(index: i32): PointConstraintBatch {
  return changetype<PointConstraintBatch>(planAt(index).batch)
}

export function warmStartRowBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) warmStartRows(planAt(i).batch)
}

export function warmStartPointConstraintBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) warmStartPointConstraints(pointConstraintsAt(i))
}

export function solveRowBatches(first: i32, end: i32, relax: bool): void {
  for (let i = first; i < end; i++) solveRows(planAt(i).batch, relax)
}

export function solvePointConstraintBatches(first: i32, end: i32, relax: bool): void {
  for (let i = first; i < end; i++) {
    const change = solvePointConstraints(pointConstraintsAt(i), relax)
    if (!relax) setResidualTerm(pointConstraintsAt(i), 0, change)
  }
}

export function solveContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) solveContacts(contactsAt(i))
}

export function relaxContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) relaxContacts(contactsAt(i))
}

export function storeRowBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) storeRows(planAt(i).batch)
}

export function storePointConstraintBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) storePointConstraints(pointConstraintsAt(i))
}

export function storeContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++)
    planAt(i).strainedLanes = <u8>strainedLanesOf(contactsAt(i), storeContacts(contactsAt(i)))
}

export function slideContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) slideContacts(contactsAt(i), substep.slidingPass)
}
