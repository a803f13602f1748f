// Turns packed batches into solver rows. Preparing a batch applies the last step's impulses.
import { prepareContacts, preparePointConstraints } from 'dimension'
import { ContactBatch } from '../../base/contact-batch'
import { worldState } from '../../base/context'
import { PointConstraintBatch } from '../../base/point-constraint-batch'
import { Body } from '../../base/records/body'
import { BodyType, PairFlag } from '../../base/records/codes'
import { Constraint } from '../../base/records/constraint'
import { Manifold, Pair } from '../../base/records/pair'
import { choose } from '../../base/simd'
import {
  Batch,
  BODIES_A,
  BODIES_B,
  EXTENDED_PAIRS,
  gatherBodies,
  gatherField,
  JUNK,
  laneAt,
  motionTypesOf,
  PAIRS,
} from '../../base/wide'
import { prepareGroup } from './direct/solve'
import { isStackColour } from './graph'
import { prepareRows } from './joint-rows'
import { BatchKind, BatchPlan, jointGroupAt, planAt } from './stages'

/** The solver reads the last fields of a pair only if it has one of these flags. */
export const USES_EXTENDED_FIELDS = PairFlag.Extended | PairFlag.Overridden

/** Stands in for a pair that has nothing but friction and restitution, and for that of an empty lane. All zeros. */
export const blankPair = worldState<Pair>()

/** Sets `PAIRS` and `EXTENDED_PAIRS` from the addresses of four manifolds. @inline */
function gatherPairs(manifolds: usize): void {
  const pairs = gatherField(manifolds, offsetof<Manifold>('pair'))
  v128.store(PAIRS, pairs)
  const flags = gatherField(PAIRS, offsetof<Pair>('flags'))
  const plain = i32x4.eq(v128.and(flags, i32x4.splat(USES_EXTENDED_FIELDS)), i32x4.splat(0))
  v128.store(EXTENDED_PAIRS, choose(plain, i32x4.splat(changetype<i32>(blankPair)), pairs))
}

/** @inline */
function sinksOf(bodies: usize, states: v128): v128 {
  return choose(i32x4.eq(motionTypesOf(bodies), i32x4.splat(BodyType.Dynamic)), states, i32x4.splat(<i32>JUNK))
}

/** Fills in what every batch starts with, and sets `BODIES_A` and `BODIES_B`. @inline */
function beginBatch(plan: BatchPlan): Batch {
  const batch = plan.batch
  batch.constraints = plan.constraints
  batch.count = plan.count
  batch.hasRolling = plan.hasRolling
  batch.isInStack = isStackColour(changetype<Constraint>(laneAt(changetype<usize>(plan), 0)).colour)
  gatherBodies(batch)
  batch.statesA = gatherField(BODIES_A, offsetof<Body>('solverState'))
  batch.statesB = gatherField(BODIES_B, offsetof<Body>('solverState'))
  batch.sinksA = sinksOf(BODIES_A, batch.statesA)
  batch.sinksB = sinksOf(BODIES_B, batch.statesB)
  return batch
}

export function prepareGroups(first: i32, end: i32): void {
  for (let i = first; i < end; i++) prepareGroup(jointGroupAt(i))
}

export function prepareBatches(kind: BatchKind, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const batch = beginBatch(planAt(i))
    if (kind === BatchKind.Rows) prepareRows(batch)
    else if (kind === BatchKind.PointConstraints) preparePointConstraints(changetype<PointConstraintBatch>(batch))
    else {
      gatherPairs(changetype<usize>(planAt(i)))
      prepareContacts(changetype<ContactBatch>(batch))
    }
  }
}
