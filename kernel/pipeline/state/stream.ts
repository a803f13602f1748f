// The bytes that carry the simulation's state from one world to another. One routine serves both ways:
//
//   body.travel = transferVector(body.travel)
//
// Writing returns what it is given, and reading returns what was written. Bytes that are read may be anybody's, so each
// number is checked here, and each reference by `require`, before anything rests on it.
import { sharedScratch } from '../../base/context'
import { stateRefused } from '../../base/host'
import { List } from '../../base/list'
import { HUGE } from '../../base/tolerances'

@unmanaged
class Stream {
  isReading!: bool
  /** How many of the bytes have been read. */
  offset!: i32
}

const stream = sharedScratch<Stream>()

export const bytes = sharedScratch<List>()

export function beginWriting(): void {
  stream.isReading = false
  bytes.length = 0
}

export function beginReading(length: i32): void {
  stream.isReading = true
  stream.offset = 0
  bytes.length = length
}

/** @inline */
export function isReading(): bool {
  return stream.isReading
}

export function bytesLeft(): i32 {
  return bytes.length - stream.offset
}

/** Of what has been read. Otherwise the call ends, and leaves the kernel fit for nothing. @inline */
export function require(holds: bool): void {
  if (!holds && stream.isReading) stateRefused()
}

/** The address of the next so many bytes. @inline */
function advance(count: i32): usize {
  const start = stream.isReading ? stream.offset : bytes.length
  if (stream.isReading) {
    stream.offset += count
    if (stream.offset > bytes.length) stateRefused()
  } else {
    bytes.length += count
    if (<usize>bytes.length > bytes.capacity) bytes.grow(bytes.length, start)
  }
  return bytes.data + <usize>start
}

/** @inline */
function transferByte(byte: u32): u32 {
  const address = advance(1)
  if (!stream.isReading) store<u8>(address, byte)
  return load<u8>(address)
}

function transferWord(word: u32): u32 {
  const address = advance(4)
  if (!stream.isReading) store<u32>(address, word)
  return load<u32>(address)
}

/** Seven bits to a byte, from the lowest. The eighth says that more follow. */
export function transferInteger(value: i32): i32 {
  let result: u32 = 0
  for (let shift: u32 = 0, more: u32 = 128; more; shift += 7) {
    require(shift < 32)
    const rest = (<u32>value) >> shift
    const byte = transferByte(rest > 127 ? rest | 128 : rest)
    result |= (byte & 127) << shift
    more = byte & 128
  }
  return <i32>result
}

/** From zero to below a limit. */
export function transferIndex(value: i32, limit: i32): i32 {
  const index = transferInteger(value)
  require(<u32>index < <u32>limit)
  return index
}

/** Of items that follow. Each takes a byte at least, so a few bytes cannot ask for much work. */
export function transferCount(count: i32): i32 {
  return transferIndex(count, bytesLeft() + 1)
}

export function transferFlag(flag: bool): bool {
  const byte = transferByte(u32(flag))
  require(byte < 2)
  return byte !== 0
}

/** A byte with a bit for each lane that is not zero, and then those lanes. What has blown up goes as zero. */
export function transferVector(vector: v128): v128 {
  let sent = v128.and(vector, f32x4.le(f32x4.abs(vector), f32x4.splat(HUGE)))
  const lanes = transferByte(i32x4.bitmask(i32x4.ne(sent, i32x4.splat(0))))
  if (!lanes) return stream.isReading ? f32x4.splat(0) : vector
  let address = advance(4 * popcnt(lanes & 15))
  for (let lane = 0; lane < 4; lane++) {
    const isSent = (lanes & (1 << lane)) !== 0
    if (isSent && !stream.isReading) store<i32>(address, i32x4.extract_lane(sent, 0))
    sent = v128.shuffle<i32>(sent, i32x4.splat(isSent ? load<i32>(address) : 0), 1, 2, 3, 4)
    if (isSent) address += 4
  }
  require(lanes < 16 && i32x4.all_true(f32x4.le(f32x4.abs(sent), f32x4.splat(HUGE))))
  return stream.isReading ? sent : vector
}

export function transferFloat(value: f32): f32 {
  return f32x4.extract_lane(transferVector(f32x4(value, 0, 0, 0)), 0)
}

/** For a measure that can overflow in a sound world, and that can at worst spoil a velocity, which the solver then stops. */
export function transferUnbounded(value: f32): f32 {
  return transferFlag(reinterpret<u32>(value) !== 0) ? reinterpret<f32>(transferWord(reinterpret<u32>(value))) : 0
}

/** Of a normal or a rotation that has been read. A rotation's error grows in the normals that it turns, so it is allowed less. */
export function requireUnit(squaredLength: f32, tolerance: f32): void {
  require(abs<f32>(squaredLength - 1) < tolerance)
}

/** Most have been computed in 32 bits, and go as that. */
export function transferDouble(value: f64): f64 {
  if (!transferFlag(abs<f64>(value) <= HUGE && <f64>(<f32>value) !== value)) {
    const rounded = transferFloat(<f32>value)
    return stream.isReading ? rounded : value
  }
  const low = transferWord(<u32>reinterpret<u64>(value))
  const high = transferWord(<u32>(reinterpret<u64>(value) >> 32))
  const result = reinterpret<f64>(((<u64>high) << 32) | (<u64>low))
  require(abs<f64>(result) <= HUGE)
  return result
}
