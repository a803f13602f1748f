// Moving data between records and the lanes of vectors, so that four constraints are solved at once.
// @inline-all
import { threadScratch } from './context'
import { Body } from './records/body'
import { Constraint } from './records/constraint'
import { joinHigh, joinLow, zipHigh, zipLow } from './simd'

/** One vector for each of four constraints. */
@unmanaged
export class Wide {
  x!: v128
  y!: v128
  z!: v128
  w!: v128
}

export function transposeInto(wide: Wide, a: v128, b: v128, c: v128, d: v128): void {
  const lowAB = zipLow(a, b)
  const lowCD = zipLow(c, d)
  const highAB = zipHigh(a, b)
  const highCD = zipHigh(c, d)
  wide.x = joinLow(lowAB, lowCD)
  wide.y = joinHigh(lowAB, lowCD)
  wide.z = joinLow(highAB, highCD)
  wide.w = joinHigh(highAB, highCD)
}

/** The sum of the lanes of a, of b, of c and of d. */
export function sumEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = zipLow(a, b) + zipHigh(a, b)
  const cd = zipLow(c, d) + zipHigh(c, d)
  return joinLow(ab, cd) + joinHigh(ab, cd)
}

/** The address in one lane of four that are stored side by side. */
export function laneAt(addresses: usize, lane: i32): usize {
  return load<usize>(addresses + ((<usize>lane) << 2))
}

/** Transposes the vectors that lie `offset` bytes into four records. */
export function gather(wide: Wide, addresses: usize, offset: usize): void {
  transposeInto(
    wide,
    v128.load(laneAt(addresses, 0) + offset),
    v128.load(laneAt(addresses, 1) + offset),
    v128.load(laneAt(addresses, 2) + offset),
    v128.load(laneAt(addresses, 3) + offset),
  )
}

/** The 32-bit fields that lie `offset` bytes into four records. */
export function gatherField(addresses: usize, offset: usize): v128 {
  let fields = v128.load32_zero(laneAt(addresses, 0) + offset)
  fields = v128.load32_lane(laneAt(addresses, 1) + offset, fields, 1)
  fields = v128.load32_lane(laneAt(addresses, 2) + offset, fields, 2)
  return v128.load32_lane(laneAt(addresses, 3) + offset, fields, 3)
}

export function scatterField(addresses: usize, offset: usize, fields: v128): void {
  v128.store32_lane(laneAt(addresses, 0) + offset, fields, 0)
  v128.store32_lane(laneAt(addresses, 1) + offset, fields, 1)
  v128.store32_lane(laneAt(addresses, 2) + offset, fields, 2)
  v128.store32_lane(laneAt(addresses, 3) + offset, fields, 3)
}

/** Stores lane i of (x, y, z, w) as one vector, `offset` bytes into record i. */
export function scatter(addresses: usize, offset: usize, x: v128, y: v128, z: v128, w: v128): void {
  const lowXY = zipLow(x, y)
  const lowZW = zipLow(z, w)
  const highXY = zipHigh(x, y)
  const highZW = zipHigh(z, w)
  v128.store(laneAt(addresses, 0) + offset, joinLow(lowXY, lowZW))
  v128.store(laneAt(addresses, 1) + offset, joinHigh(lowXY, lowZW))
  v128.store(laneAt(addresses, 2) + offset, joinLow(highXY, highZW))
  v128.store(laneAt(addresses, 3) + offset, joinHigh(highXY, highZW))
}

/** Four constraints with no dynamic body in common. It starts with their addresses, so it serves as `addresses`. */
@unmanaged
export class Batch {
  constraints!: v128
  /** Addresses of the bodies' velocities in the solver. */
  statesA!: v128
  statesB!: v128
  /**
   * Where their new velocities go: the same, but `JUNK` for a body that is not dynamic. Many batches of a stage may have such a
   * body, so to write to it would make threads wait for each other, and would let one island's NaN into another.
   */
  sinksA!: v128
  sinksB!: v128
  /** The most points or rows that any lane has. */
  count!: i32
  /** Whether a lane has rolling resistance. */
  hasRolling!: bool
  /** Whether its colour is one of those for constraints between two dynamic bodies. */
  isInStack!: bool
}

export function statesOfA(batch: Batch): usize {
  return changetype<usize>(batch) + offsetof<Batch>('statesA')
}

export function statesOfB(batch: Batch): usize {
  return changetype<usize>(batch) + offsetof<Batch>('statesB')
}

export function sinksOfA(batch: Batch): usize {
  return changetype<usize>(batch) + offsetof<Batch>('sinksA')
}

export function sinksOfB(batch: Batch): usize {
  return changetype<usize>(batch) + offsetof<Batch>('sinksB')
}

/** Takes the writes to a state that nothing is to see. */
export const JUNK = threadScratch<usize>(64)

/** Addresses of the bodies and pairs of the batch that is being prepared, four of each. */
export const BODIES_A = threadScratch<usize>(16)
export const BODIES_B = threadScratch<usize>(16)
export const PAIRS = threadScratch<usize>(16)

/** The same pairs, with a blank one in place of each that has nothing but friction and restitution. */
export const EXTENDED_PAIRS = threadScratch<usize>(16)

/** Sets `BODIES_A` and `BODIES_B`. */
export function gatherBodies(batch: Batch): void {
  v128.store(BODIES_A, gatherField(changetype<usize>(batch), offsetof<Constraint>('bodyA')))
  v128.store(BODIES_B, gatherField(changetype<usize>(batch), offsetof<Constraint>('bodyB')))
}

export function motionTypesOf(bodies: usize): v128 {
  return v128.and(gatherField(bodies, offsetof<Body>('motionType')), i32x4.splat(0xff))
}

export function bodyInLane(bodies: usize, lane: i32): Body {
  return changetype<Body>(laneAt(bodies, lane))
}

// The three columns of four vectors, for code that wants them in locals. The compiler shares the zips between them.

export function columnX(a: v128, b: v128, c: v128, d: v128): v128 {
  return joinLow(zipLow(a, b), zipLow(c, d))
}

export function columnY(a: v128, b: v128, c: v128, d: v128): v128 {
  return joinHigh(zipLow(a, b), zipLow(c, d))
}

export function columnZ(a: v128, b: v128, c: v128, d: v128): v128 {
  return joinLow(zipHigh(a, b), zipHigh(c, d))
}

/** The vector that lies `offset` bytes into the record of one lane. */
export function vectorIn(addresses: usize, lane: i32, offset: usize): v128 {
  return v128.load(laneAt(addresses, lane) + offset)
}
