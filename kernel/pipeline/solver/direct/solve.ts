// The passes of a substep for a joint group, which is solved exactly and as a whole. Contacts iterate round it.
// It is measured and factored once the bodies have moved, for the relax pass and for the next substep's solve.
import { angularAt, AXES, DISPLACEMENT, linearAt, rotate, SCALED_BYTES } from 'dimension'
import { clearRecord } from '../../../base/memory'
import { offsetBetween } from '../../../base/precise'
import { BodyFlag } from '../../../base/records/body'
import { RowKind } from '../../../base/records/codes'
import { JointGroup } from '../../../base/records/joint-group'
import { length, vector, zero } from '../../../base/simd'
import { unknownAt } from '../../../base/unknowns'
import { setResidualAt } from '../residual'
import { isInFreeFlight } from '../states'
import { holdAtBounds, reviewBounds } from './bounds'
import { driftIn, predictErrors, undoDrift } from './drift'
import { isUnstable } from './extra-mass'
import { finishSubstep, storeTieForces } from './forces'
import { solveMatrix } from './matrix'
import {
  addStiffness,
  applyPending,
  augment,
  beginMemberSubstep,
  measureContactImpulse,
  followBody,
  loadMember,
  anchorToGround,
  shareMomentum,
  undoWarmStart,
} from './members'
import { holdsPoint, linearisePoint, pointImpulseOf, setPointSpeed } from './points'
import {
  blockAt,
  Bound,
  extraInertiaOf,
  extraMassOf,
  firstBlockOf,
  memberAt,
  pendingOf,
  Slot,
  Tie,
  tieAt,
  unknownsOf,
} from './records'
import { hasLockedAxis, keepStress, weighContacts } from './rigidity'
import { holdSaturated, pivotPoints } from './saturation'
import { beginRodSubstep, carryRodMass, isRod, lineariseRod, setRodSpeeds, weighRod } from './rods'
import {
  advancePaths,
  countTurns,
  linearImpulseOn,
  lineariseSlots,
  loadSlots,
  rateOfSlot,
  rowIn,
  scaleSlot,
} from './slots'

/** Rounds of pivoting before rows are dropped. */
const MAX_ROUNDS = 8

/** Solves of one substep, each with more inertia than the last. */
const MAX_ATTEMPTS = 3

const MAX_NEWTON_STEPS = 8

/** @inline */
function measureTie(tie: Tie): void {
  const a = tie.memberA
  const b = tie.memberB
  tie.armA = rotate(a.rotation, tie.joint.localAnchorA)
  tie.armB = rotate(b.rotation, tie.joint.localAnchorB)
  tie.span = tie.offset + (tie.armB - tie.armA) + (linearAt(b.state + DISPLACEMENT) - linearAt(a.state + DISPLACEMENT))
}

/** Brings the inertias and G up to date. Unless the bodies `haveMoved`, the rows keep their Jacobians and biases. */
function linearise(group: JointGroup, haveMoved: bool, isFirst: bool): void {
  for (let i = 0; i < group.bodyCount; i++) augment(memberAt(group, i))
  for (let i = 0; i < group.tieCount; i++) {
    const tie = tieAt(group, i)
    const point = tie.point
    if (haveMoved) measureTie(tie)
    if (point) linearisePoint(group, tie, point)
    if (tie.slots === tie.slotsEnd) continue
    if (haveMoved) lineariseSlots(group, tie)
    else for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) scaleSlot(changetype<Slot>(at))
    if (!isRod(tie)) continue
    if (isFirst) carryRodMass(tie)
    lineariseRod(tie)
  }
  group.isFactored = false
}

function clearImpulses(group: JointGroup): void {
  for (let i = 0; i < group.blockCount; i++) {
    const unknowns = unknownsOf(blockAt(group, i))
    unknownAt(unknowns, 0).impulse = unknownAt(unknowns, 1).impulse = 0
    if (AXES === 3) unknownAt(unknowns, 2).impulse = 0
  }
}

function beginSubstep(group: JointGroup): void {
  for (let i = 0; i < group.bodyCount; i++) beginMemberSubstep(memberAt(group, i))
  for (let i = 0; group.hasSlots && i < group.tieCount; i++)
    if (isRod(tieAt(group, i))) beginRodSubstep(tieAt(group, i))
  clearImpulses(group)
  group.isSolved = false
}

export function prepareGroup(group: JointGroup): void {
  group.hasLocks = false
  let contactEnds = 0
  for (let i = 0; i < group.memberCount; i++) {
    const member = memberAt(group, i)
    loadMember(member)
    if (i >= group.bodyCount) continue
    if (hasLockedAxis(member.body)) group.hasLocks = true
    contactEnds += member.body.constraintCount
  }
  for (let i = 0; i < group.tieCount; i++) {
    const tie = tieAt(group, i)
    tie.totalImpulse = zero()
    // Its greatest force may have been raised.
    if (tie.isSaturated) tie.isSaturated = tie.joint.pointMaxForce < 2 * length(tie.joint.pointForce)
    tie.offset = offsetBetween(tie.joint.bodyA, tie.joint.bodyB)
    contactEnds -= i32(tie.joint.bodyA.island !== null) + i32(tie.joint.bodyB.island !== null)
    if (holdsPoint(tie) && !tie.joint.bodyA.island) anchorToGround(tie.memberB, tie.joint.localAnchorB)
    if (holdsPoint(tie) && !tie.joint.bodyB.island) anchorToGround(tie.memberA, tie.joint.localAnchorA)
    if (tie.joint.count) loadSlots(tie)
  }
  group.isTouched = contactEnds > 0
  linearise(group, true, true)
  for (let i = 0; i < group.tieCount; i++) if (tieAt(group, i).joint.count) countTurns(tieAt(group, i))
  beginSubstep(group)
}

export function warmStartGroup(group: JointGroup): void {
  for (let i = 0; i < group.bodyCount; i++) undoWarmStart(memberAt(group, i))
  beginSubstep(group)
}

function setSlotSpeeds(group: JointGroup, tie: Tie, relax: bool): void {
  for (let at = tie.slots; at < tie.acrossSlots; at += tie.slotBytes) {
    const slot = changetype<Slot>(at)
    slot.unknown.speed = <f64>rateOfSlot(slot) + (relax ? slot.relaxBias : slot.bias)
    if (relax && slot.isHolding) keepStress(slot.unknown, slot.compliance)
    if (slot.bound === Bound.Dropped) slot.bound = Bound.None
  }
  holdAtBounds(group, tie)
  if (isRod(tie)) setRodSpeeds(tie, relax)
}

/** Says whether any row has reached a bound or left one. */
function pivot(group: JointGroup, mustEnd: bool): bool {
  let hasChanged = false
  for (let i = 0; group.hasSlots && i < group.tieCount; i++)
    if (reviewBounds(tieAt(group, i), mustEnd)) hasChanged = true
  for (let i = 0; hasChanged && i < group.tieCount; i++) holdAtBounds(group, tieAt(group, i))
  return hasChanged || pivotPoints(group, mustEnd)
}

/** Finds the impulses, and leaves them pending. */
function findImpulses(group: JointGroup, relax: bool): void {
  group.hasPending = false
  for (let i = 0; i < group.bodyCount; i++) {
    if (extraInertiaOf(memberAt(group, i)).mass === 0) continue
    shareMomentum(memberAt(group, i))
    group.hasPending = true
  }
  for (let i = 0; i < group.tieCount; i++) {
    const tie = tieAt(group, i)
    const point = tie.point
    if (point) setPointSpeed(tie, point, relax)
    if (point && tie.isSaturated) holdSaturated(group, tie, point)
    if (tie.slots < tie.slotsEnd) setSlotSpeeds(group, tie, relax)
  }
  let round = 0
  do solveMatrix(group)
  while (pivot(group, ++round >= MAX_ROUNDS))
}

/** Works out the geometric stiffness of the impulses. Says whether the masses that they were found with can bear it. */
function weigh(group: JointGroup): bool {
  let isStable = true
  for (let i = 0; i < group.memberCount; i++) extraInertiaOf(memberAt(group, i)).stiffness = 0
  for (let i = 0; i < group.tieCount; i++) {
    const tie = tieAt(group, i)
    const point = tie.point
    let onB = point ? pointImpulseOf(point) : zero()
    let onA = -onB
    let armA = tie.armA
    if (tie.slots < tie.slotsEnd) {
      onA += linearImpulseOn(tie, 0)
      onB += linearImpulseOn(tie, 1)
      if (rowIn(changetype<Slot>(tie.slots)).kind === RowKind.Slide) armA += tie.span
    }
    tie.impulse = length(onB)
    addStiffness(tie.memberA, armA, onA)
    addStiffness(tie.memberB, tie.armB, onB)
    if (!isRod(tie)) continue
    weighRod(tie, onB)
    if (isUnstable(extraMassOf(tie))) isStable = false
  }
  for (let i = 0; i < group.bodyCount; i++) if (isUnstable(extraInertiaOf(memberAt(group, i)))) isStable = false
  return isStable
}

function applyImpulses(group: JointGroup): void {
  for (let i = 0; i < group.bodyCount; i++) applyPending(memberAt(group, i))
  for (let i = group.bodyCount; i < group.memberCount; i++) clearRecord(pendingOf(memberAt(group, i)), SCALED_BYTES)
  for (let i = 0; group.hasSlots && i < group.tieCount; i++) if (isRod(tieAt(group, i))) carryRodMass(tieAt(group, i))
}

/** The size of the last change of impulse. */
function residualOf(group: JointGroup): f32 {
  let sum: f64 = 0
  for (let block = firstBlockOf(group); block; block = block!.next) {
    for (let k = 0; k < AXES && !block.isHub; k++) sum += abs<f64>(unknownAt(unknownsOf(block), k).x)
  }
  return <f32>sum
}

/** A solve with the bias. Unless contacts have disturbed it, the first of a substep has left nothing to do. */
export function solveGroup(group: JointGroup): void {
  if (group.isSolved && !group.isTouched) return setResidualAt(group.term, zero())
  findImpulses(group, false)
  for (let attempt = 1; !group.isSolved && !weigh(group) && attempt < MAX_ATTEMPTS; attempt++) {
    for (let i = 0; i < group.bodyCount; i++) clearRecord(pendingOf(memberAt(group, i)), SCALED_BYTES)
    clearImpulses(group)
    linearise(group, false, false)
    findImpulses(group, false)
  }
  applyImpulses(group)
  setResidualAt(group.term, vector(group.isSolved ? residualOf(group) : 0, 0, 0))
  group.isSolved = true
}

export function relaxGroup(group: JointGroup): void {
  for (let i = 0; i < group.memberCount; i++) memberAt(group, i).spin = angularAt(memberAt(group, i).state)
  for (let i = 0; group.isTouched && i < group.bodyCount; i++) measureContactImpulse(memberAt(group, i))
  for (let i = 0; i < group.tieCount; i++) {
    weighContacts(tieAt(group, i), tieAt(group, i).impulse)
    predictErrors(tieAt(group, i))
    if (tieAt(group, i).hasMotor) advancePaths(tieAt(group, i))
  }
  let drift: f32 = Infinity
  for (let steps = 0; ; steps++) {
    for (let i = 0; i < group.memberCount; i++) followBody(memberAt(group, i))
    linearise(group, true, false)
    const last = drift
    drift = driftIn(group)
    if (!(drift > 0 && drift < last) || steps === MAX_NEWTON_STEPS) break
    undoDrift(group)
  }
  findImpulses(group, true)
  applyImpulses(group)
  for (let i = 0; i < group.tieCount; i++) finishSubstep(tieAt(group, i))
}

/** Gives the joints their forces. The bodies follow a parabola all together, or not at all. */
export function storeGroup(group: JointGroup): void {
  for (let i = 0; i < group.tieCount; i++) storeTieForces(tieAt(group, i))
  let isHeld = false
  for (let i = 0; i < group.bodyCount && !isHeld; i++) isHeld = !isInFreeFlight(memberAt(group, i).body)
  for (let i = 0; i < group.bodyCount && isHeld; i++) memberAt(group, i).body.flags |= <u16>BodyFlag.Held
}
