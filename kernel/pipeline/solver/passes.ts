// The passes of a substep. Each runs some tasks in turn, a stage at a time, and each stage in blocks.
import { SLIDING_PASSES } from 'dimension'
import { substep } from '../../base/softness'
import { beginBlock, blockCount, endOfBlock, isSharedOut } from '../schedule'
import {
  relaxContactBatches,
  slideContactBatches,
  solveContactBatches,
  solvePointConstraintBatches,
  solveRowBatches,
  storeContactBatches,
  storePointConstraintBatches,
  storeRowBatches,
  warmStartPointConstraintBatches,
  warmStartRowBatches,
} from './batch-ranges'
import { prepareGroup, relaxGroup, solveGroup, storeGroup, warmStartGroup } from './direct/solve'
import { prepareContactBatches, preparePointConstraintBatches, prepareRowBatches } from './prepare'
import { BatchKind, jointGroupAt, plans, stageAt, stagesOf } from './stages'
import { integratePositions, integrateVelocities, states } from './states'

const enum Task {
  PrepareGroups,
  PrepareRows,
  PreparePointConstraints,
  PrepareContacts,
  SolveGroups,
  SolveRows,
  SolvePointConstraints,
  SolveContacts,
  RelaxGroups,
  RelaxRows,
  RelaxPointConstraints,
  RelaxContacts,
  StoreGroups,
  StoreRows,
  StorePointConstraints,
  StoreContacts,
  SlideContacts,
  WarmStartGroups,
  WarmStartRows,
  WarmStartPointConstraints,
  // These two are on a range of bodies.
  IntegrateVelocities,
  IntegratePositions,
}

/**
 * Every caller names its task, so inlining leaves only that case. Indirect calls would slow a small world.
 * @inline
 */
function runBlock(task: Task, first: i32, end: i32): void {
  switch (task) {
    case Task.PrepareGroups:
      for (let i = first; i < end; i++) prepareGroup(jointGroupAt(i))
      return
    case Task.PrepareRows:
      return prepareRowBatches(first, end)
    case Task.PreparePointConstraints:
      return preparePointConstraintBatches(first, end)
    case Task.PrepareContacts:
      return prepareContactBatches(first, end)
    case Task.SolveGroups:
      for (let i = first; i < end; i++) solveGroup(jointGroupAt(i))
      return
    case Task.SolveRows:
      return solveRowBatches(first, end, false)
    case Task.SolvePointConstraints:
      return solvePointConstraintBatches(first, end, false)
    case Task.SolveContacts:
      return solveContactBatches(first, end)
    case Task.RelaxGroups:
      for (let i = first; i < end; i++) relaxGroup(jointGroupAt(i))
      return
    case Task.RelaxRows:
      return solveRowBatches(first, end, true)
    case Task.RelaxPointConstraints:
      return solvePointConstraintBatches(first, end, true)
    case Task.RelaxContacts:
      return relaxContactBatches(first, end)
    case Task.StoreGroups:
      for (let i = first; i < end; i++) storeGroup(jointGroupAt(i))
      return
    case Task.StoreRows:
      return storeRowBatches(first, end)
    case Task.StorePointConstraints:
      return storePointConstraintBatches(first, end)
    case Task.StoreContacts:
      return storeContactBatches(first, end)
    case Task.SlideContacts:
      return slideContactBatches(first, end)
    case Task.WarmStartGroups:
      for (let i = first; i < end; i++) warmStartGroup(jointGroupAt(i))
      return
    case Task.WarmStartRows:
      return warmStartRowBatches(first, end)
    case Task.WarmStartPointConstraints:
      return warmStartPointConstraintBatches(first, end)
    case Task.IntegrateVelocities:
      return integrateVelocities(first, end)
    case Task.IntegratePositions:
      return integratePositions(first, end)
  }
}

/** @inline */
function runRange(task: Task, start: i32, count: i32, isSerial: bool): void {
  const blocks = isSerial ? 1 : blockCount(count)
  for (let nth = 0; nth < blocks; nth++) {
    const first = isSerial ? 0 : beginBlock(nth, count)
    runBlock(task, start + first, start + (isSerial ? count : endOfBlock(first, count)))
  }
}

/** @inline */
function runStages(task: Task, kind: BatchKind): void {
  const stages = stagesOf(kind)
  if (!stages.length) return
  // The stages of a kind lie one after another, so a thread that has no help runs through them as one block.
  const last = stageAt(stages, stages.length - 1)
  if (!isSharedOut()) return runBlock(task, stageAt(stages, 0).first, last.first + last.count)
  for (let i = 0; i < stages.length; i++) {
    const stage = stageAt(stages, i)
    runRange(task, stage.first, stage.count, stage.isSerial)
  }
}

/** Prepares the batches from `first` on, which are of one stage. */
export function prepareFrom(first: i32, kind: BatchKind, isSerial: bool): void {
  const count = plans.length - first
  if (kind === BatchKind.Contacts) runRange(Task.PrepareContacts, first, count, isSerial)
  else if (kind === BatchKind.PointConstraints) runRange(Task.PreparePointConstraints, first, count, isSerial)
  else if (kind === BatchKind.Rows) runRange(Task.PrepareRows, first, count, isSerial)
  else runRange(Task.PrepareGroups, first, count, isSerial)
}

/** Starts a later substep. Contacts need no warm start of their own: see `integrateVelocities`. */
export function warmStartPass(): void {
  runRange(Task.IntegrateVelocities, 0, states.length, false)
  runStages(Task.WarmStartGroups, BatchKind.Groups)
  runStages(Task.WarmStartRows, BatchKind.Rows)
  runStages(Task.WarmStartPointConstraints, BatchKind.PointConstraints)
}

/** One Gauss-Seidel iteration with the bias. It sets every term of the residual. */
export function solvePass(): void {
  runStages(Task.SolveGroups, BatchKind.Groups)
  runStages(Task.SolveRows, BatchKind.Rows)
  runStages(Task.SolvePointConstraints, BatchKind.PointConstraints)
  runStages(Task.SolveContacts, BatchKind.Contacts)
}

export function movePass(): void {
  runRange(Task.IntegratePositions, 0, states.length, false)
}

/** One iteration without the bias. */
export function relaxPass(): void {
  runStages(Task.RelaxGroups, BatchKind.Groups)
  runStages(Task.RelaxRows, BatchKind.Rows)
  runStages(Task.RelaxPointConstraints, BatchKind.PointConstraints)
  runStages(Task.RelaxContacts, BatchKind.Contacts)
}

/** Gives the manifolds and joints their forces, for the next step to start from. */
export function storePass(): void {
  runStages(Task.StoreGroups, BatchKind.Groups)
  runStages(Task.StoreRows, BatchKind.Rows)
  runStages(Task.StorePointConstraints, BatchKind.PointConstraints)
  runStages(Task.StoreContacts, BatchKind.Contacts)
}

/** matter-js's sliding friction, which acts once the bodies have moved and the forces are stored. */
export function slidePasses(): void {
  for (substep.slidingPass = 0; substep.slidingPass < SLIDING_PASSES; substep.slidingPass++)
    runStages(Task.SlideContacts, BatchKind.Contacts)
}
