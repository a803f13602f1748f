// Packs the constraints of each colour into batches of four, and makes a stage of them. A block of the job takes whole fours
// of the colour's list, and has a plan for each. It prepares as it goes, while the constraints are in its nearest cache.
import { contactBatchBytes, MAX_POINTS, POINT_CONSTRAINT_BATCH_BYTES } from 'dimension'
import { arena } from '../../base/arena'
import { sharedScratch, threadScratch } from '../../base/context'
import { List } from '../../base/list'
import { clearRecord } from '../../base/memory'
import { keepLoads, MANY_BODIES, PREFETCH_RUN, prefetchBody, prefetchLines } from '../../base/prefetch'
import { Body } from '../../base/records/body'
import { BodyType, JointOption } from '../../base/records/codes'
import { Constraint } from '../../base/records/constraint'
import { Joint, JOINT_HEADER_BYTES } from '../../base/records/joint'
import { JointGroup } from '../../base/records/joint-group'
import { blankBody, Manifold, ManifoldPoint } from '../../base/records/pair'
import { Batch, laneAt } from '../../base/wide'
import { runJob } from '../jobs/jobs'
import { colourByPlace } from '../jobs/locality'
import { MANIFOLD_BYTES } from '../narrowphase/manifolds'
import { grouping } from './direct/membership'
import { colourInSolveOrder, colourList, contactColours, jointColours, OVERFLOW } from './graph'
import { SolverGroup } from './groups'
import { rowBatchBytes } from './joint-rows'
import { blankPair, prepareBatches, prepareGroups, USES_EXTENDED_FIELDS } from './prepare'
import { reserveResidual } from './residual'
import { isSolvedAsImpact, watchIfApproaching } from './restitution'
import {
  addGroupPlan,
  addPlans,
  addStage,
  BatchKind,
  clearStages,
  dropEmptyPlans,
  grainOf,
  planAt,
  plans,
} from './stages'
import { states, STATIC_STATE } from './states'

// These stand in empty lanes. They have no points or rows, and their bodies have no mass. The 16 bytes are for padding.
const fillerManifold = sharedScratch<Manifold>(offsetof<Manifold>() + 16 + MAX_POINTS * offsetof<ManifoldPoint>())
const fillerJoint = sharedScratch<Joint>(offsetof<Joint>() + 16)

/** A batch that is being filled. It starts with the constraints' addresses. */
@unmanaged
class Queue {
  constraints!: v128
  length!: i32
}

const QUEUE_BYTES: usize = 32

/** One queue for each number of points or rows, so that no lane waits on a longer one. Queue 0 takes any. */
const QUEUES = threadScratch<usize>((MAX_POINTS + 1) * QUEUE_BYTES)

/** The constraints of one colour. */
@unmanaged
class Run {
  list!: List
  start!: i32
  end!: i32
  kind!: BatchKind
  firstPlan!: i32
  isOverflow!: bool
}

const run = sharedScratch<Run>()

@unmanaged
class Packer {
  nextPlan!: i32
}

const packer = threadScratch<Packer>()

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
  const plan = planAt(packer.nextPlan++)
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
  }
  plan.count = count
  plan.hasRolling = hasRolling
  plan.batch = changetype<Batch>(arena.take(bytesOf(kind, count, hasRolling)))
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
  return kind === BatchKind.Contacts || constraint.count > 0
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

/** @inline */
function enqueueRange(kind: BatchKind, first: i32, end: i32): void {
  const data = run.list.data
  const isOverflow = run.isOverflow
  for (let next = first; next < end; next++) {
    const constraint = load<Constraint>(data + 4 * <usize>next)
    if (!belongs(kind, constraint)) continue
    if (kind === BatchKind.Contacts && isSolvedAsImpact(changetype<Manifold>(constraint).pair))
      watchIfApproaching(changetype<Manifold>(constraint))
    let index = kind === BatchKind.PointConstraints ? 0 : min(<i32>constraint.count, MAX_POINTS)
    if (isOverflow) {
      if (isQueued(constraint.bodyA) || isQueued(constraint.bodyB)) flush(kind)
      index = 0
    }
    enqueue(kind, queueAt(index), constraint)
  }
}

/** Fills a range of the run's plans, from four constraints for each. */
function packPlans(first: i32, end: i32): void {
  const kind = run.kind
  const stop = min(run.end, run.start + 4 * (end - run.firstPlan))
  for (let index = 0; index <= MAX_POINTS; index++) queueAt(index).length = 0
  packer.nextPlan = first
  for (let next = run.start + 4 * (first - run.firstPlan); next < stop; next += PREFETCH_RUN) {
    const prepared = packer.nextPlan
    const last = min(next + PREFETCH_RUN, stop)
    if (kind === BatchKind.Contacts) prefetchManifolds(run.list, next, last)
    enqueueRange(kind, next, last)
    if (last === stop) flush(kind)
    prepareBatches(kind, prepared, packer.nextPlan)
  }
  for (let i = packer.nextPlan; i < end; i++) planAt(i).batch = changetype<Batch>(0)
}

/** Of a list in which each colour's constraints lie together. */
function endOfColour(list: List, start: i32): i32 {
  const colour = list.at<Constraint>(start).colour
  let end = list.length
  if (list.at<Constraint>(end - 1).colour === colour) return end
  for (let last = start; end - last > 1;) {
    const middle = (last + end) >> 1
    if (list.at<Constraint>(middle).colour === colour) last = middle
    else end = middle
  }
  return end
}

/** Makes a stage of each colour in a list. In the overflow, each constraint may need a batch to itself. */
function pack(kind: BatchKind, list: List): void {
  run.kind = kind
  run.list = list
  for (run.start = 0; run.start < list.length; run.start = run.end) {
    const first = (run.firstPlan = plans.length)
    run.end = endOfColour(list, run.start)
    run.isOverflow = <i32>list.at<Constraint>(run.start).colour === OVERFLOW
    addPlans(run.isOverflow ? run.end - run.start : (run.end - run.start + 3) >> 2)
    if (run.isOverflow) packPlans(first, plans.length)
    else runJob(packPlans, first, plans.length - first, grainOf(kind))
    if (run.isOverflow || kind !== BatchKind.Contacts) dropEmptyPlans(first)
    if (plans.length > first) addStage(kind, first, run.isOverflow)
  }
}

function packColours(kind: BatchKind, colours: List): void {
  for (let order = 0; order <= OVERFLOW; order++) {
    const list = colourByPlace(colours, colourInSolveOrder(order))
    if (list.length) pack(kind, list)
  }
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
  else for (let order = 0; order <= OVERFLOW; order++) addGroupsOf(colourList(jointColours, colourInSolveOrder(order)))
  if (!plans.length) return
  runJob(prepareGroups, 0, plans.length, grainOf(BatchKind.Groups))
  addStage(BatchKind.Groups, 0, false)
}

function resetFillers(): void {
  clearRecord(changetype<usize>(fillerManifold), MANIFOLD_BYTES)
  clearRecord(changetype<usize>(fillerJoint), JOINT_HEADER_BYTES)
  fillerManifold.bodyA = fillerManifold.bodyB = fillerJoint.bodyA = fillerJoint.bodyB = blankBody
  fillerManifold.pair = blankPair
  blankBody.solverState = STATIC_STATE
}

/** Makes and prepares the stages of a group, or of everything. */
export function buildStages(group: SolverGroup | null): void {
  clearStages()
  resetFillers()
  if (grouping.directCount) packGroups(group)
  for (let kind = BatchKind.Rows; kind <= BatchKind.Contacts; kind++) {
    if (group) pack(kind, kind === BatchKind.Contacts ? group.contacts : group.joints)
    else packColours(kind, kind === BatchKind.Contacts ? contactColours : jointColours)
  }
  reserveResidual(plans.length)
}
