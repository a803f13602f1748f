// The matrix of a group's rows, and its sparse block LDLᵀ factorisation.
//
// With M⁻¹ = S Sᵀ and G = J S, impulses λ change the rows' rates by G Gᵀ λ. G is rounded to 32 bits, but its products are
// taken in 64, so the matrix is positive whatever the masses. A hub's part of Gᵀ λ is an unknown u of its own:
//   [ G Gᵀ + compliance   G ] [ λ ]   [ x ]
//   [ Gᵀ                 −1 ] [ u ] = [ 0 ]
import {
  addGram,
  addProduct,
  addRows,
  AXES,
  dotScaled,
  SCALED_BYTES,
  backwardEntry,
  backwardPivot,
  clearSquare,
  factorPivot,
  forwardEntry,
  forwardPivot,
  reduce,
  subtractProduct,
} from 'dimension'
import { threadScratch } from '../../../base/context'
import { clearRecord } from '../../../base/memory'
import { JointGroup } from '../../../base/records/joint-group'
import { Unknown, unknownAt } from '../../../base/unknowns'
import {
  Block,
  blockAt,
  blockOf,
  endAt,
  ENTRY_BYTES,
  hasEnd,
  nextEnd,
  pendingOf,
  pivotOf,
  scaledRowOf,
  squareOf,
  unknownsOf,
} from './records'

/** @inline */
function assembleEntry(entry: usize, column: Block): void {
  const row = blockOf(entry)
  clearSquare(squareOf(entry))
  for (let a = endAt(row, 0); hasEnd(row, a); a = nextEnd(a)) {
    for (let b = endAt(column, 0); hasEnd(column, b); b = nextEnd(b)) {
      if (a.member === b.member && a.member.isHub === (row.isHub !== column.isHub))
        addProduct(squareOf(entry), scaledRowOf(a, 0), scaledRowOf(b, 0))
    }
  }
}

/** @inline */
function assemble(block: Block): void {
  clearSquare(pivotOf(block))
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end))
    addGram(pivotOf(block), scaledRowOf(end, 0), block.softness + f32(!end.member.isHub))
  for (let entry = block.entries; entry < block.entriesEnd; entry += ENTRY_BYTES) assembleEntry(entry, block)
}

/** Takes a column out of the later ones. Each of those has an entry in every row below it that this one has. @inline */
function eliminate(block: Block): void {
  const pivot = pivotOf(block)
  factorPivot(pivot, unknownsOf(block))
  for (let entry = block.entries; entry < block.entriesEnd; entry += ENTRY_BYTES) reduce(squareOf(entry), pivot)
  for (let entry = block.entries; entry < block.entriesEnd; entry += ENTRY_BYTES) {
    subtractProduct(pivotOf(blockOf(entry)), squareOf(entry), squareOf(entry), pivot, true)
    let target = blockOf(entry).entries
    for (let lower = entry + ENTRY_BYTES; lower < block.entriesEnd; lower += ENTRY_BYTES) {
      while (blockOf(target) !== blockOf(lower)) target += ENTRY_BYTES
      subtractProduct(squareOf(target), squareOf(lower), squareOf(entry), pivot, false)
    }
  }
}

function factor(group: JointGroup): void {
  for (let i = 0; i < group.blockCount; i++) assemble(blockAt(group, i))
  for (let i = 0; i < group.blockCount; i++) eliminate(blockAt(group, i))
  group.isFactored = true
}

/** Turns each unknown's `x` from the right-hand side into the solution. */
function substitute(group: JointGroup): void {
  for (let i = 0; i < group.blockCount; i++) {
    const block = blockAt(group, i)
    forwardPivot(unknownsOf(block), pivotOf(block))
    for (let entry = block.entries; entry < block.entriesEnd; entry += ENTRY_BYTES)
      forwardEntry(unknownsOf(blockOf(entry)), squareOf(entry), unknownsOf(block))
  }
  for (let i = group.blockCount - 1; i >= 0; i--) {
    const block = blockAt(group, i)
    for (let entry = block.entries; entry < block.entriesEnd; entry += ENTRY_BYTES)
      backwardEntry(unknownsOf(block), pivotOf(block), squareOf(entry), unknownsOf(blockOf(entry)))
    backwardPivot(unknownsOf(block), pivotOf(block))
  }
}

/** What the members' pending impulses will add to a row's rate. @inline */
export function pendingRateOf(block: Block, index: i32): f64 {
  let rate: f64 = 0
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end))
    rate += dotScaled(scaledRowOf(end, index), pendingOf(end.member))
  return rate
}

/** Adds each row's `x` to its impulse, and to what is pending. @inline */
export function addImpulses(block: Block): void {
  const unknowns = unknownsOf(block)
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end))
    addRows(pendingOf(end.member), scaledRowOf(end, 0), unknowns)
  unknownAt(unknowns, 0).impulse += unknownAt(unknowns, 0).x
  unknownAt(unknowns, 1).impulse += unknownAt(unknowns, 1).x
  if (AXES === 3) unknownAt(unknowns, 2).impulse += unknownAt(unknowns, 2).x
}

/** The same for one row. */
export function addImpulse(block: Block, index: i32, impulse: f64): void {
  for (let i = 0; i < AXES; i++) unknownAt(unknownsOf(block), i).x = i === index ? impulse : 0
  addImpulses(block)
}

const softImpulse = threadScratch<usize>(48)

/** x ← x − softness · G Gᵀ λ */
function yieldToImpulses(block: Block): void {
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end)) {
    clearRecord(softImpulse, SCALED_BYTES)
    addRows(softImpulse, scaledRowOf(end, 0), unknownsOf(block) + offsetof<Unknown>('impulse'))
    for (let i = 0; i < AXES; i++)
      unknownAt(unknownsOf(block), i).x -= block.softness * dotScaled(scaledRowOf(end, i), softImpulse)
  }
}

/** @inline */
function setRightSide(block: Block, index: i32, hasPending: bool): void {
  const unknown = unknownAt(unknownsOf(block), index)
  if (block.isHub || !(unknown.compliance < Infinity)) unknown.x = 0
  else
    unknown.x = -(unknown.speed + unknown.compliance * unknown.impulse + (hasPending ? pendingRateOf(block, index) : 0))
}

/** Adds the impulses that satisfy every row that is not left out. */
export function solveMatrix(group: JointGroup): void {
  if (!group.isFactored) factor(group)
  for (let i = 0; i < group.blockCount; i++) {
    const block = blockAt(group, i)
    setRightSide(block, 0, group.hasPending)
    setRightSide(block, 1, group.hasPending)
    if (AXES === 3) setRightSide(block, 2, group.hasPending)
    if (block.softness > 0) yieldToImpulses(block)
  }
  substitute(group)
  for (let i = 0; i < group.blockCount; i++) if (!blockAt(group, i).isHub) addImpulses(blockAt(group, i))
  group.hasPending = true
}
