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
  Entry,
  ENTRY_BYTES,
  firstBlockOf,
  nextEntry,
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

/** Also chains the entries whose rows take part, which are all that the other loops visit. @inline */
function assemble(block: Block): void {
  clearSquare(pivotOf(block))
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end))
    addGram(pivotOf(block), scaledRowOf(end, 0), block.softness + f32(!end.member.isHub))
  let first: usize = 0
  for (let entry = block.entriesEnd - ENTRY_BYTES; entry >= block.entries; entry -= ENTRY_BYTES) {
    if (blockOf(entry).isLeftOut) continue
    assembleEntry(entry, block)
    changetype<Entry>(entry).next = first
    first = entry
  }
  block.firstEntry = first
}

/** Takes a column out of the later ones. Each of those has an entry in every row below it that this one has. @inline */
function eliminate(block: Block): void {
  const pivot = pivotOf(block)
  factorPivot(pivot, unknownsOf(block))
  for (let entry = block.firstEntry; entry; entry = nextEntry(entry)) reduce(squareOf(entry), pivot)
  for (let entry = block.firstEntry; entry; entry = nextEntry(entry)) {
    subtractProduct(pivotOf(blockOf(entry)), squareOf(entry), squareOf(entry), pivot, true)
    let target = blockOf(entry).firstEntry
    for (let lower = nextEntry(entry); lower; lower = nextEntry(lower)) {
      while (blockOf(target) !== blockOf(lower)) target = nextEntry(target)
      subtractProduct(squareOf(target), squareOf(lower), squareOf(entry), pivot, false)
    }
  }
}

/** @inline */
function takesPart(block: Block, index: i32): bool {
  return index < AXES && unknownAt(unknownsOf(block), index).compliance < Infinity
}

/** Goes backwards, so that it knows which later blocks are left out. Most limits are, most of the time. */
export function factor(group: JointGroup): void {
  group.firstBlock = group.lastBlock = 0
  for (let i = group.blockCount - 1; i >= 0; i--) {
    const block = blockAt(group, i)
    block.isLeftOut = !(takesPart(block, 0) || takesPart(block, 1) || takesPart(block, 2))
    if (block.isLeftOut) continue
    assemble(block)
    const next = (block.next = firstBlockOf(group))
    block.previous = null
    if (next) next.previous = block
    else group.lastBlock = changetype<usize>(block)
    group.firstBlock = changetype<usize>(block)
  }
  for (let block = firstBlockOf(group); block; block = block!.next) eliminate(block)
  group.isFactored = true
}

/** @inline */
function addToPending(block: Block): void {
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end))
    addRows(pendingOf(end.member), scaledRowOf(end, 0), unknownsOf(block))
}

/** Adds each row's `x` to its impulse, and to what is pending. @inline */
export function addImpulses(block: Block): void {
  const unknowns = unknownsOf(block)
  addToPending(block)
  unknownAt(unknowns, 0).impulse += unknownAt(unknowns, 0).x
  unknownAt(unknowns, 1).impulse += unknownAt(unknowns, 1).x
  if (AXES === 3) unknownAt(unknowns, 2).impulse += unknownAt(unknowns, 2).x
}

/** The same for one row. */
export function addImpulse(block: Block, index: i32, impulse: f64): void {
  for (let i = 0; i < AXES; i++) unknownAt(unknownsOf(block), i).x = i === index ? impulse : 0
  addImpulses(block)
}

/** Solves for the right-hand sides in `x`, and makes the result pending. If it `isImpulse`, the rows keep it too. */
export function substitute(group: JointGroup, isImpulse: bool): void {
  for (let block = firstBlockOf(group); block; block = block!.next) {
    forwardPivot(unknownsOf(block), pivotOf(block))
    for (let entry = block.firstEntry; entry; entry = nextEntry(entry))
      forwardEntry(unknownsOf(blockOf(entry)), squareOf(entry), unknownsOf(block))
  }
  for (let block = changetype<Block | null>(group.lastBlock); block; block = block!.previous) {
    for (let entry = block.firstEntry; entry; entry = nextEntry(entry))
      backwardEntry(unknownsOf(block), pivotOf(block), squareOf(entry), unknownsOf(blockOf(entry)))
    backwardPivot(unknownsOf(block), pivotOf(block))
    if (block.isHub) continue
    if (isImpulse) addImpulses(block)
    else addToPending(block)
  }
}

/** What the members' pending impulses will add to a row's rate. @inline */
export function pendingRateOf(block: Block, index: i32): f64 {
  let rate: f64 = 0
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end))
    rate += dotScaled(scaledRowOf(end, index), pendingOf(end.member))
  return rate
}

const softImpulse = threadScratch<usize>(48)

/** Subtracts softness · G Gᵀ λ from one field of the unknowns. */
export function subtractGive(block: Block, field: usize): void {
  for (let end = endAt(block, 0); hasEnd(block, end); end = nextEnd(end)) {
    clearRecord(softImpulse, SCALED_BYTES)
    addRows(softImpulse, scaledRowOf(end, 0), unknownsOf(block) + offsetof<Unknown>('impulse'))
    for (let i = 0; i < AXES; i++)
      unknownAt(unknownsOf(block) + field, i).x -= block.softness * dotScaled(scaledRowOf(end, i), softImpulse)
  }
}

/** @inline */
function setRightSide(block: Block, index: i32, hasPending: bool): void {
  const unknown = unknownAt(unknownsOf(block), index)
  if (block.isHub || !takesPart(block, index)) unknown.x = 0
  else
    unknown.x = -(unknown.speed + unknown.compliance * unknown.impulse + (hasPending ? pendingRateOf(block, index) : 0))
}

/** Adds the impulses that satisfy every row that is not left out. */
export function solveMatrix(group: JointGroup): void {
  if (!group.isFactored) factor(group)
  for (let block = firstBlockOf(group); block; block = block!.next) {
    setRightSide(block, 0, group.hasPending)
    setRightSide(block, 1, group.hasPending)
    if (AXES === 3) setRightSide(block, 2, group.hasPending)
    if (block.softness > 0) subtractGive(block, offsetof<Unknown>('x'))
  }
  substitute(group, true)
  group.hasPending = true
}
