// Packs the constraints of each colour into batches of four, and makes a stage of them. One thread does this, in the
// order of the colour's list. Each stage is prepared as soon as it is packed.
import { contactBatchBytes, MAX_POINTS, POINT_CONSTRAINT_BATCH_BYTES } from 'dimension'
import { sharedScratch, worldState } from '../../base/context'
import { List } from '../../base/list'
import { clearRecord } from '../../base/memory'
import { keepLoads, MANY_BODIES, PREFETCH_RUN, prefetchBody, prefetchLines } from '../../base/prefetch'
import { Body } from '../../base/records/body'
import { BodyType, JointOption } from '../../base/records/codes'
import { Constraint } from '../../base/records/constraint'
import { Joint, JOINT_HEADER_BYTES } from '../../base/records/joint'
import { JointGroup } from '../../base/records/joint-group'
import { Manifold, ManifoldPoint } from '../../base/records/pair'
import { laneAt } from '../../base/wide'
import { MANIFOLD_BYTES } from '../narrowphase/manifolds'
import { isSharedOut } from '../schedule'
import { grouping } from './direct/membership'
import { contactColours, jointColours, listInSolveOrder, OVERFLOW } from './graph'
import { SolverGroup } from './groups'
import { rowBatchBytes } from './joint-rows'
import { prepareFrom } from './passes'
import { blankPair, USES_EXTENDED_FIELDS } from './prepare'
import { isSolvedAsImpact, watchIfApproaching } from './restitution'
import { addGroupPlan, addPlan, addStage, allotBatch, BatchKind, clearStages, plans, reserveResidual } from './stages'
import { states, STATIC_STATE } from './states'

// These stand in empty lanes. They have no points or rows, and their bodies have no mass. The 16 bytes are for padding.
const fillerManifold = sharedScratch<Manifold>(offsetof<Manifold>() + 16 + MAX_POINTS * offsetof<ManifoldPoint>())
const fillerJoint = sharedScratch<Joint>(offsetof<Joint>() + 16)
const blankBody = worldState<Body>()

/** A batch that is being filled. It starts with the constraints' addresses. */
@unmanaged
class Queue {
  constraints!: v128
  length!: i32
}

const QUEUE_BYTES: usize = 32

/** One queue for each number of points or rows, so that no lane waits on a longer one. Queue 0 takes any. */
const QUEUES = sharedScratch<usize>((MAX_POINTS + 1) * QUEUE_BYTES)

/** @inline */
function queueAt(index: i32): Queue {
  return changetype<Queue>(QUEUES + <usize>index * QUEUE_BYTES)
}

/** @inline */
function constraintIn(queue: Queue, lane: i32): Constraint {
  return changetype<Constraint>(laneAt(changetype<usize>(queue), lane))
}

/** @inline */
function bytesOf(kind: BatchKind, count: i32, hasRolling: bool): usize {
  if (kind === BatchKind.Contacts) return contactBatchBytes(count, hasRolling)
  return kind === BatchKind.PointConstraints ? POINT_CONSTRAINT_BATCH_BYTES : rowBatchBytes(count)
}

/** Empties a queue into the plan of a batch. */
function emit(kind: BatchKind, queue: Queue): void {
  const plan = addPlan()
  const filled = queue.length
  let count = 0
  let hasRolling = false
  plan.constraints = i32x4.splat(
    kind === BatchKind.Contacts ? changetype<i32>(fillerManifold) : changetype<i32>(fillerJoint),
  )
  for (let lane = 0; lane < filled; lane++) {
    const constraint = constraintIn(queue, lane)
    store<Constraint>(changetype<usize>(plan) + 4 * <usize>lane, constraint)
    count = max(count, <i32>constraint.count)
    if (kind !== BatchKind.Contacts) continue
    const pair = changetype<Manifold>(constraint).pair
    if (pair.flags & USES_EXTENDED_FIELDS && pair.rollingResistance !== 0) hasRolling = true
    if (isSolvedAsImpact(pair)) watchIfApproaching(changetype<Manifold>(constraint))
  }
  plan.count = count
  plan.hasRolling = hasRolling
  allotBatch(plan, bytesOf(kind, count, hasRolling), kind === BatchKind.Rows ? count : 1)
  queue.length = 0
}

/** @inline */
function enqueue(kind: BatchKind, queue: Queue, constraint: Constraint): void {
  store<Constraint>(changetype<usize>(queue) + 4 * <usize>queue.length, constraint)
  if (++queue.length === 4) emit(kind, queue)
}

/** Pools what is left in the queues, longest first, and emits it. */
function flush(kind: BatchKind): void {
  for (let index = MAX_POINTS; index > 0; index--) {
    const queue = queueAt(index)
    for (let lane = 0; lane < queue.length; lane++) enqueue(kind, queueAt(0), constraintIn(queue, lane))
    queue.length = 0
  }
  if (queueAt(0).length) emit(kind, queueAt(0))
}

/** Whether a dynamic body is in the first queue already. */
function isQueued(body: Body): bool {
  for (let lane = 0; body.motionType === BodyType.Dynamic && lane < queueAt(0).length; lane++) {
    const other = constraintIn(queueAt(0), lane)
    if (other.bodyA === body || other.bodyB === body) return true
  }
  return false
}

/** @inline */
function belongs(kind: BatchKind, constraint: Constraint): bool {
  if (kind !== BatchKind.Contacts && changetype<Joint>(constraint).isDirect) return false
  if (kind === BatchKind.PointConstraints)
    return (changetype<Joint>(constraint).applied & JointOption.PointConstraint) !== 0
  return constraint.count > 0
}

function prefetchManifolds(list: List, first: i32, end: i32): void {
  let loaded: usize = 0
  for (let i = first; i < end; i++) loaded ^= prefetchLines(list.at<usize>(i), MANIFOLD_BYTES)
  for (let i = first; i < end; i++) loaded ^= prefetchLines(changetype<usize>(list.at<Manifold>(i).pair), 1)
  for (let i = first; i < end && states.length >= MANY_BODIES; i++) {
    loaded ^= prefetchBody(list.at<Manifold>(i).bodyA) ^ prefetchBody(list.at<Manifold>(i).bodyB)
  }
  keepLoads(loaded)
}

/**
 * Queues constraints from `first` up to `end` for as long as they have this colour. Returns where it stopped.
 * @inline
 */
function enqueueRun(kind: BatchKind, list: List, first: i32, end: i32, colour: i32): i32 {
  const data = list.data
  for (let next = first; next < end; next++) {
    const constraint = load<Constraint>(data + 4 * <usize>next)
    if (<i32>constraint.colour !== colour) return next
    if (!belongs(kind, constraint)) continue
    let index = kind === BatchKind.PointConstraints ? 0 : min(<i32>constraint.count, MAX_POINTS)
    if (colour === OVERFLOW) {
      if (isQueued(constraint.bodyA) || isQueued(constraint.bodyB)) flush(kind)
      index = 0
    }
    enqueue(kind, queueAt(index), constraint)
  }
  return end
}

/** Makes a stage of the constraints from `start` on that have one colour. Returns where the next colour starts. */
function packColour(kind: BatchKind, list: List, start: i32): i32 {
  const colour = <i32>list.at<Constraint>(start).colour
  const isSerial = colour === OVERFLOW
  const firstBatch = plans.length
  let prepared = firstBatch
  let next = start
  while (true) {
    const end = min(next + PREFETCH_RUN, list.length)
    if (kind === BatchKind.Contacts) prefetchManifolds(list, next, end)
    next = enqueueRun(kind, list, next, end, colour)
    if (next < end || next === list.length) break
    // A thread that has no help prepares as it goes, while the constraints are still in its nearest cache.
    if (isSharedOut()) continue
    prepareFrom(prepared, kind, isSerial)
    prepared = plans.length
  }
  flush(kind)
  prepareFrom(prepared, kind, isSerial)
  if (plans.length > firstBatch) addStage(kind, firstBatch, isSerial)
  return next
}

/** @inline */
function pack(kind: BatchKind, list: List): void {
  for (let next = 0; next < list.length;) next = packColour(kind, list, next)
}

function addGroupsOf(list: List): void {
  for (let i = 0; i < list.length; i++) {
    const joint = list.at<Joint>(i)
    if (joint.leadsGroup)
      addGroupPlan(changetype<JointGroup>(joint.bodyA.island ? joint.bodyA.jointGroup : joint.bodyB.jointGroup))
  }
}

function packGroups(group: SolverGroup | null): void {
  if (group) addGroupsOf(group.joints)
  else for (let order = 0; order <= OVERFLOW; order++) addGroupsOf(listInSolveOrder(jointColours, order))
  if (!plans.length) return
  prepareFrom(0, BatchKind.Groups, false)
  addStage(BatchKind.Groups, 0, false)
}

function resetPacking(): void {
  for (let index = 0; index <= MAX_POINTS; index++) queueAt(index).length = 0
  clearRecord(changetype<usize>(fillerManifold), MANIFOLD_BYTES)
  clearRecord(changetype<usize>(fillerJoint), JOINT_HEADER_BYTES)
  fillerManifold.bodyA = fillerManifold.bodyB = fillerJoint.bodyA = fillerJoint.bodyB = blankBody
  fillerManifold.pair = blankPair
  blankBody.solverState = STATIC_STATE
}

/** Makes and prepares the stages of a group, or of everything. */
export function buildStages(group: SolverGroup | null): void {
  clearStages()
  resetPacking()
  if (grouping.directCount) packGroups(group)
  for (let kind = BatchKind.Rows; kind <= BatchKind.Contacts; kind++) {
    const colours = kind === BatchKind.Contacts ? contactColours : jointColours
    if (group) pack(kind, kind === BatchKind.Contacts ? group.contacts : group.joints)
    else for (let order = 0; order <= OVERFLOW; order++) pack(kind, listInSolveOrder(colours, order))
  }
  reserveResidual()
}
