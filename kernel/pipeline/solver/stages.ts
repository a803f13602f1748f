// The solver's table of stages. A stage is a range of batches of one kind and one colour. They share no dynamic body,
// so a stage may be cut into blocks that run in any order. The stages themselves run one after another.
import { arena } from '../../base/arena'
import { sharedScratch } from '../../base/context'
import { List, LIST_BYTES, listAt } from '../../base/list'
import { JointGroup } from '../../base/records/joint-group'
import { sumOfLanes, zero } from '../../base/simd'
import { Batch } from '../../base/wide'

/** In the order of solving. */
export const enum BatchKind {
  /** Each batch is a whole joint group, and all are of one stage. */
  Groups,
  Rows,
  PointConstraints,
  Contacts,
}

@unmanaged
export class Stage {
  /** Its range in `plans`. */
  first!: i32
  count!: i32
  /** The overflow colour: its batches do share bodies, and must run in order on one thread. */
  isSerial!: bool
}

const STAGE_BYTES: usize = 12

/** A list of stages for each `BatchKind`. */
const stageLists = sharedScratch<List>(4 * LIST_BYTES)

/**
 * What packing decides about a batch. Packing leaves the batch's own memory alone, which would be slow to skip through.
 */
@unmanaged
export class BatchPlan {
  constraints!: v128
  batch!: Batch
  count!: i32
  firstTerm!: i32
  hasRolling!: bool
  /** Of contacts, once they are stored: see `strainedLanesOf`. */
  strainedLanes!: u8
}

const PLAN_BYTES: usize = 32

/** The plan of every batch, in the order of solving. */
export const plans = sharedScratch<List>()

/**
 * The terms of the residual: the size of each change of impulse in the last biased iteration, four lanes to a term.
 * Each batch writes its own, and they are added afterwards, so the sum does not depend on the order of the blocks.
 */
const residualTerms = sharedScratch<List>()

/** @inline */
export function stagesOf(kind: BatchKind): List {
  return listAt(stageLists, kind)
}

/** @inline */
export function stageAt(stages: List, index: i32): Stage {
  return changetype<Stage>(stages.data + <usize>index * STAGE_BYTES)
}

/** @inline */
export function planAt(index: i32): BatchPlan {
  assert(<u32>index < <u32>plans.length)
  return changetype<BatchPlan>(plans.data + <usize>index * PLAN_BYTES)
}

/** @inline */
export function jointGroupAt(index: i32): JointGroup {
  return changetype<JointGroup>(planAt(index).batch)
}

/** The batches of contacts come last. */
export function firstContactPlan(): i32 {
  const stages = stagesOf(BatchKind.Contacts)
  return stages.length ? stageAt(stages, 0).first : plans.length
}

export function clearStages(): void {
  for (let kind = BatchKind.Groups; kind <= BatchKind.Contacts; kind++) stagesOf(kind).length = 0
  plans.length = residualTerms.length = 0
  arena.clear()
}

/** A plan with undefined contents. @inline */
export function addPlan(): BatchPlan {
  return changetype<BatchPlan>(plans.append(PLAN_BYTES))
}

/** A plan for a joint group, which has its own memory. */
export function addGroupPlan(group: JointGroup): void {
  addPlan().batch = changetype<Batch>(group)
  group.term = residualTerms.length++
}

/** Gives a batch its memory, and its terms in the residual. @inline */
export function allotBatch(plan: BatchPlan, bytes: usize, terms: i32): void {
  plan.batch = changetype<Batch>(arena.take(bytes))
  plan.firstTerm = residualTerms.length
  residualTerms.length += terms
}

/** Makes a stage of the batches from `first` on. */
export function addStage(kind: BatchKind, first: i32, isSerial: bool): void {
  const stage = changetype<Stage>(stagesOf(kind).append(STAGE_BYTES))
  stage.first = first
  stage.count = plans.length - first
  stage.isSerial = isSerial
}

/** Call it once all batches are added. */
export function reserveResidual(): void {
  residualTerms.reserve((<usize>residualTerms.length) << 4)
}

/** @inline */
export function setResidualAt(term: i32, change: v128): void {
  v128.store(residualTerms.data + ((<usize>term) << 4), change)
}

/** @inline */
export function setResidualTerm(batch: Batch, index: i32, change: v128): void {
  setResidualAt(batch.firstTerm + index, change)
}

export function sumResidual(): f32 {
  const end = residualTerms.data + ((<usize>residualTerms.length) << 4)
  let sum = zero()
  for (let term = residualTerms.data; term < end; term += 16) sum += v128.load(term)
  return sumOfLanes(sum)
}
