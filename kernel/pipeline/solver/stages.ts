// The solver's table of stages. A stage is a range of batches of one kind and one colour. They share no dynamic body,
// so a stage may be cut into blocks that run in any order. The stages themselves run one after another.
import { AXES } from 'dimension'
import { clearArenas } from '../../base/arena'
import { sharedScratch } from '../../base/context'
import { List, LIST_BYTES, listAt } from '../../base/list'
import { copyRecord } from '../../base/memory'
import { JointGroup } from '../../base/records/joint-group'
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
class Stage {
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
  /** Null in a plan that was not needed. */
  batch!: Batch
  count!: i32
  hasRolling!: bool
}

const PLAN_BYTES: usize = 32

/** The plan of every batch, in the order of solving. */
export const plans = sharedScratch<List>()

/** See `runJob`. @inline */
export function grainOf(kind: BatchKind): i32 {
  if (kind === BatchKind.Groups) return 1
  return (kind === BatchKind.Rows ? 8 : 24) >> (AXES - 2)
}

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
  plans.length = 0
  clearArenas()
}

/** Adds so many plans, with undefined contents. */
export function addPlans(count: i32): void {
  const used = <usize>plans.length * PLAN_BYTES
  plans.length += count
  if (<usize>plans.length * PLAN_BYTES > plans.capacity) plans.grow(<usize>plans.length * PLAN_BYTES, used)
}

/** Closes up the plans from `first` on, over those that were not needed. */
export function dropEmptyPlans(first: i32): void {
  let kept = first
  for (let i = first; i < plans.length; i++) {
    if (changetype<usize>(planAt(i).batch))
      copyRecord(changetype<usize>(planAt(kept++)), changetype<usize>(planAt(i)), PLAN_BYTES)
  }
  plans.length = kept
}

/** A plan for a joint group, which has its own memory. */
export function addGroupPlan(group: JointGroup): void {
  group.term = plans.length
  addPlans(1)
  planAt(group.term).batch = changetype<Batch>(group)
}

/** Makes a stage of the batches from `first` on. */
export function addStage(kind: BatchKind, first: i32, isSerial: bool): void {
  const stage = changetype<Stage>(stagesOf(kind).append(STAGE_BYTES))
  stage.first = first
  stage.count = plans.length - first
  stage.isSerial = isSerial
}
