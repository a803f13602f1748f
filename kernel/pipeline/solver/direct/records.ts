// The records of a joint group that is solved directly. They lie in the group's one block of memory.
// @inline-all
import { AXES, INERTIA_ROOT_BYTES, InertiaRoot, SCALED_BYTES, SPATIAL_BYTES, Square, SQUARE_BYTES } from 'dimension'
import { Body } from '../../../base/records/body'
import { Joint, JointRow } from '../../../base/records/joint'
import { JointGroup } from '../../../base/records/joint-group'
import { Unknown, UNKNOWN_BYTES } from '../../../base/unknowns'
import { EXTRA_MASS_BYTES, ExtraMass } from './extra-mass'

/** A body, as the group sees it. */
@unmanaged
export class Member {
  /** As it stands in this substep. */
  rotation!: v128
  /** The square root of its inverse mass along each axis. */
  linearRoot!: v128
  /** The angular velocity that it last moved by. */
  spin!: v128
  body!: Body
  state!: usize
  /** For `curvature.ts`: the mean square of its rate of turning, and the share of its curvature that is allowed for. */
  meanTurn!: f32
  curvatureShare!: f32
  /** The size of what contacts have given it in this substep. */
  contactImpulse!: f32
  /** It has blocks of its own in the matrix, and does not couple its joints directly. */
  isHub!: bool
}

const MEMBER_HEADER: usize = (offsetof<Member>() + 15) & ~15
export const MEMBER_BYTES: usize = MEMBER_HEADER + SCALED_BYTES + SPATIAL_BYTES + INERTIA_ROOT_BYTES + EXTRA_MASS_BYTES

/** Sᵀ times the impulses that its velocity has yet to get: a scaled vector. */
export function pendingOf(member: Member): usize {
  return changetype<usize>(member) + MEMBER_HEADER
}

/** What the group has added to its velocity in this substep: a spatial vector. */
export function changeOf(member: Member): usize {
  return pendingOf(member) + SCALED_BYTES
}

export function rootOf(member: Member): InertiaRoot {
  return changetype<InertiaRoot>(changeOf(member) + SPATIAL_BYTES)
}

export function extraInertiaOf(member: Member): ExtraMass {
  return changetype<ExtraMass>(changetype<usize>(rootOf(member)) + INERTIA_ROOT_BYTES)
}

/** A diagonal block of the matrix, with the blocks below it. Its `Unknown`s, its pivot and its `End`s follow it. */
@unmanaged
export class Block {
  /** The blocks of its column that are not zero, from the top down. They start where its ends stop. */
  entries!: usize
  entriesEnd!: usize
  /** For a point constraint that is a spring: its compliance over its own response G Gᵀ. */
  softness!: f32
  /** Whether its unknowns are a hub's, and not impulses. */
  isHub!: bool

  // As of the last factorisation.

  /** None of its rows takes part. The others, and their entries, are chained. */
  isLeftOut!: bool
  next!: Block | null
  previous!: Block | null
  firstEntry!: usize
}

/** What a block's rows do to one member: a scaled vector for each row follows it. */
@unmanaged
export class End {
  member!: Member
}

export const BLOCK_HEADER: usize = 32 + <usize>AXES * UNKNOWN_BYTES + SQUARE_BYTES
export const END_BYTES: usize = 16 + <usize>AXES * SCALED_BYTES

export function unknownsOf(block: Block): usize {
  return changetype<usize>(block) + 32
}

export function pivotOf(block: Block): Square {
  return changetype<Square>(unknownsOf(block) + <usize>AXES * UNKNOWN_BYTES)
}

export function endAt(block: Block, index: i32): End {
  return changetype<End>(changetype<usize>(block) + BLOCK_HEADER + <usize>index * END_BYTES)
}

export function nextEnd(end: End): End {
  return changetype<End>(changetype<usize>(end) + END_BYTES)
}

export function hasEnd(block: Block, end: End): bool {
  return changetype<usize>(end) < block.entries
}

export function scaledRowOf(end: End, index: i32): usize {
  return changetype<usize>(end) + 16 + <usize>index * SCALED_BYTES
}

/** A block below the diagonal. Its `Square` follows it. */
@unmanaged
export class Entry {
  /** The diagonal block of its row. */
  block!: Block
  next!: usize
}

export const ENTRY_BYTES: usize = 16 + SQUARE_BYTES

export function squareOf(entry: usize): Square {
  return changetype<Square>(entry + 16)
}

export function nextEntry(entry: usize): usize {
  return changetype<Entry>(entry).next
}

export function blockOf(entry: usize): Block {
  return changetype<Entry>(entry).block
}

export const enum Bound {
  /** The row is solved for. */
  None,
  Min,
  Max,
  /** Its bounds have not settled in this solve, and it sits the rest of it out. */
  Dropped,
}

/** A joint's row in the matrix. Its Jacobian for each end of its block follows it, as spatial vectors. */
@unmanaged
export class Slot {
  /** Null for a row across a rod: see `rods.ts`. */
  row!: JointRow | null
  block!: Block
  unknown!: Unknown
  /** Of `unknown`, in its block. */
  index!: i32
  /** The `Bound` that its impulse is at. */
  bound!: i32
  minImpulse!: f32
  maxImpulse!: f32
  /** In this step so far. */
  totalImpulse!: f32
  bias!: f32
  relaxBias!: f32
  /** For `paths.ts`: the path's speed in the last move and in the next, and how far the row is ahead of it. */
  pathSpeed!: f32
  nextPathSpeed!: f32
  pathLead!: f32
  /** The value that the solve expects of its row after the move: see `drift.ts`. */
  predictedValue!: f32
  /** For a rod: the curvature of the last solve with the bias. */
  curvature!: f32
  /** Its compliance while it is solved for. */
  compliance!: f32
  /** J M⁻¹ Jᵀ with the rows before it holding, as of the last factorisation in which it took part. */
  response!: f32
  /** Whether it is rigid, and closing an error. */
  isHolding!: bool
  hasPath!: bool
}

export const SLOT_HEADER: usize = (offsetof<Slot>() + 15) & ~15

export function jacobianOf(slot: Slot, end: i32): usize {
  return changetype<usize>(slot) + SLOT_HEADER + <usize>end * SPATIAL_BYTES
}

/** A joint, as the group sees it. */
@unmanaged
export class Tie {
  /** From A's origin to B's, at the start of the step. */
  offset!: v128
  armA!: v128
  armB!: v128
  /** From anchor A to anchor B. */
  span!: v128
  /** The span that the solve expects after the move: see `drift.ts`. */
  predictedSpan!: v128
  /** A rod's: the velocity of anchor B less that of anchor A, when the group last acted. */
  swing!: v128
  /** The point constraint's, and its impulse in this step so far. */
  bias!: v128
  totalImpulse!: v128
  /** That of its impulse, while it `isSaturated`. */
  direction!: v128
  joint!: Joint
  memberA!: Member
  memberB!: Member
  /** Null if it has no point constraint. */
  point!: Block | null
  slots!: usize
  slotsEnd!: usize
  slotBytes!: usize
  /** The first of the rows across a rod, or `slotsEnd`. */
  acrossSlots!: usize
  /** A rod's: the mean square of its rate of turning, and the share of its curvature that is allowed for. */
  meanTurn!: f32
  curvatureShare!: f32
  /** The size of its linear impulse in this substep. */
  impulse!: f32
  /** The point constraint's mean over its axes, and its compliance while it is solved for. */
  response!: f32
  compliance!: f32
  /** The ground counts as one body. */
  isInLoop!: bool
  hasMotor!: bool
  /** The point constraint is at its greatest force. */
  isSaturated!: bool
}

export const TIE_BYTES: usize = (offsetof<Tie>() + 15) & ~15

/** Only a rod has one, after its slots. */
export function extraMassOf(tie: Tie): ExtraMass {
  return changetype<ExtraMass>(tie.slotsEnd)
}

export function memberAt(group: JointGroup, index: i32): Member {
  return changetype<Member>(group.members + <usize>index * MEMBER_BYTES)
}

export function tieAt(group: JointGroup, index: i32): Tie {
  return changetype<Tie>(group.ties + <usize>index * TIE_BYTES)
}

export function blockAt(group: JointGroup, index: i32): Block {
  return load<Block>(group.blocks + 4 * <usize>index)
}

export function firstBlockOf(group: JointGroup): Block | null {
  return changetype<Block | null>(group.firstBlock)
}
