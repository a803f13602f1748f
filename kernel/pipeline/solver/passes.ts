// The passes of a substep. Each runs some jobs in turn, one for each stage.
import { AXES, SLIDING_PASSES } from 'dimension'
import { substep } from '../../base/softness'
import { hasHelp, runJob } from '../jobs/jobs'
import { Work } from '../jobs/seats'
import {
  relaxContactBatches,
  relaxGroups,
  relaxPointConstraintBatches,
  relaxRowBatches,
  slideContactBatches,
  solveContactBatches,
  solveGroups,
  solvePointConstraintBatches,
  solveRowBatches,
  storeContactBatches,
  storeGroups,
  storePointConstraintBatches,
  storeRowBatches,
  warmStartGroups,
  warmStartPointConstraintBatches,
  warmStartRowBatches,
} from './batch-ranges'
import { BatchKind, grainOf, stageAt, stagesOf } from './stages'
import { integratePositions, integrateVelocities, states } from './states'

const STATES_PER_GRAIN = AXES === 2 ? 512 : 256

function runStagesWithHelp(work: Work, kind: BatchKind): void {
  const stages = stagesOf(kind)
  for (let i = 0; i < stages.length; i++) {
    const stage = stageAt(stages, i)
    if (stage.isSerial) work(stage.first, stage.first + stage.count)
    else runJob(work, stage.first, stage.count, grainOf(kind))
  }
}

/** @inline */
function runStages(work: Work, kind: BatchKind): void {
  const stages = stagesOf(kind)
  if (!stages.length) return
  if (hasHelp()) return runStagesWithHelp(work, kind)
  // The stages of a kind lie one after another, so a thread that has no help runs through them as one block.
  const last = stageAt(stages, stages.length - 1)
  work(stageAt(stages, 0).first, last.first + last.count)
}

/** Starts a later substep. Contacts need no warm start of their own: see `integrateVelocities`. */
export function warmStartPass(): void {
  runJob(integrateVelocities, 0, states.length, STATES_PER_GRAIN)
  runStages(warmStartGroups, BatchKind.Groups)
  runStages(warmStartRowBatches, BatchKind.Rows)
  runStages(warmStartPointConstraintBatches, BatchKind.PointConstraints)
}

/** One Gauss-Seidel iteration with the bias. It sets every term of the residual. */
export function solvePass(): void {
  runStages(solveGroups, BatchKind.Groups)
  runStages(solveRowBatches, BatchKind.Rows)
  runStages(solvePointConstraintBatches, BatchKind.PointConstraints)
  runStages(solveContactBatches, BatchKind.Contacts)
}

export function movePass(): void {
  runJob(integratePositions, 0, states.length, STATES_PER_GRAIN)
}

/** One iteration without the bias. */
export function relaxPass(): void {
  runStages(relaxGroups, BatchKind.Groups)
  runStages(relaxRowBatches, BatchKind.Rows)
  runStages(relaxPointConstraintBatches, BatchKind.PointConstraints)
  runStages(relaxContactBatches, BatchKind.Contacts)
}

/** Gives the manifolds and joints their forces, for the next step to start from, and measures the contacts' strain. */
export function storePass(): void {
  runStages(storeGroups, BatchKind.Groups)
  runStages(storeRowBatches, BatchKind.Rows)
  runStages(storePointConstraintBatches, BatchKind.PointConstraints)
  runStages(storeContactBatches, BatchKind.Contacts)
}

/** matter-js's sliding friction, which acts once the bodies have moved and the forces are stored. */
export function slidePasses(): void {
  for (substep.slidingPass = 0; substep.slidingPass < SLIDING_PASSES; substep.slidingPass++)
    runStages(slideContactBatches, BatchKind.Contacts)
}
