// The solver's work on a range of batches, which is one block of a job. A block writes to its own batches and their
// constraints, and to their dynamic bodies' states. The filler of empty lanes takes stores that nothing reads.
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
import { relaxGroup, solveGroup, storeGroup, warmStartGroup } from './direct/solve'
import { solveRows, storeRows, warmStartRows } from './joint-rows'
import { reviewContacts } from './refinement'
import { setResidualAt } from './residual'
import { jointGroupAt, planAt } from './stages'

/** @inline */
function contactsAt(index: i32): ContactBatch {
  return changetype<ContactBatch>(planAt(index).batch)
}

/** @inline */
function pointConstraintsAt(index: i32): PointConstraintBatch {
  return changetype<PointConstraintBatch>(planAt(index).batch)
}

export function warmStartGroups(first: i32, end: i32): void {
  for (let i = first; i < end; i++) warmStartGroup(jointGroupAt(i))
}

export function warmStartRowBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) warmStartRows(planAt(i).batch)
}

export function warmStartPointConstraintBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) warmStartPointConstraints(pointConstraintsAt(i))
}

export function solveGroups(first: i32, end: i32): void {
  for (let i = first; i < end; i++) solveGroup(jointGroupAt(i))
}

export function solveRowBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) setResidualAt(i, solveRows(planAt(i).batch, false))
}

export function solvePointConstraintBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) setResidualAt(i, solvePointConstraints(pointConstraintsAt(i), false))
}

export function solveContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) setResidualAt(i, solveContacts(contactsAt(i)))
}

export function relaxGroups(first: i32, end: i32): void {
  for (let i = first; i < end; i++) relaxGroup(jointGroupAt(i))
}

export function relaxRowBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) solveRows(planAt(i).batch, true)
}

export function relaxPointConstraintBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) solvePointConstraints(pointConstraintsAt(i), true)
}

export function relaxContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) relaxContacts(contactsAt(i))
}

export function storeGroups(first: i32, end: i32): void {
  for (let i = first; i < end; i++) storeGroup(jointGroupAt(i))
}

export function storeRowBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) storeRows(planAt(i).batch)
}

export function storePointConstraintBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) storePointConstraints(pointConstraintsAt(i))
}

export function storeContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) reviewContacts(contactsAt(i), storeContacts(contactsAt(i)))
}

export function slideContactBatches(first: i32, end: i32): void {
  for (let i = first; i < end; i++) slideContacts(contactsAt(i), substep.slidingPass)
}
