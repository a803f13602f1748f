// Reads whole numbers from text in which each takes about as many bits as it was hard to predict.
//
// A number is a few digits of base 15. Each of its four contexts, such as "the last two instructions", picks a row of
// weights by a hash, and a digit's probability goes with 2 to the sum of its weights in those rows. The rows start
// empty and learn from each digit, by gradient descent on its cost in bits. The text is a rANS code of the digits.

const BASE: i32 = 15
/** A first digit below this is the whole number. */
const FIRST_OF_TWO: i32 = 9
/** A first digit from this up is only a length: two, three or four digits follow. */
const FIRST_OF_MORE: i32 = 12

const ROW_BITS: i32 = 16
/** 16 lanes of 16 bits: a weight for each digit, in 1,024ths of a bit, and how far the row's rate has fallen. */
const ROW_BYTES: i32 = 32
const WEIGHT_BITS: i32 = 10

/** The step of a weight for an error of 1, in a new row and in a well-used one. */
const FIRST_RATE: i16 = 1100
const LAST_RATE: i16 = 200
/** The share of its rate that a row loses by an error of 1, in 32,768ths. */
const RATE_DECAY: i16 = 1400

/** The digits divide a range of 2¹⁵ among them. Each has at least 1, so a little less than all is shared by odds. */
const RANGE_BITS: i32 = 15
const SHARED_RANGE: f32 = 32744
/** The coder takes in a word whenever its state has no more bits than one. */
const WORD_BITS: u64 = 24

const PLACE_FACTOR: u32 = 0x61c88647

/** The rows lie in memory that is grown later, so that a lack of it can be told. The module's own data ends well before. */
const ROWS: usize = 1 << 17
export const ROWS_END: usize = ROWS + ((<usize>ROW_BYTES) << (<usize>ROW_BITS))

/** Digit d has the range from bound d to bound d + 1. */
const bounds = memory.data(2 + ROW_BYTES, 16)

let input: usize = 0
let state: u64 = 0
let isPacking: bool = false

/**
 * To pack, `from` holds the digits themselves, 32 bits each, and each is replaced by the two bounds of its range. So the
 * packer needs no copy of the model.
 */
export function startReading(from: usize, packing: bool): void {
  input = from
  isPacking = packing
  // A fresh page that is read before it is written is mapped twice.
  memory.fill(ROWS, 0, ROWS_END - ROWS)
}

/** @inline */
export function hash(a: u32, b: u32): u32 {
  return a * 0x2c1b3c6d + b
}

/** Four characters, of six bits each. They are `./0-9`, `A-Z` and `a-z`, in that order. @inline */
function readWord(): u64 {
  let word = 0
  for (let i = 0; i < 4; i++) {
    const code = <i32>load<u8>(input++)
    word = (word << 6) | (code - 46 - 7 * i32(code >= 65) - 6 * i32(code >= 97))
  }
  return word
}

/** 2 to each of four weights, near enough: a weight becomes the exponent and the top of the fraction. @inline */
function oddsOf(weights: v128): v128 {
  return i32x4.add(i32x4.shl(weights, 23 - WEIGHT_BITS), f32x4.splat(1))
}

/** Each is rounded, and has 1 added. Adding 2²³ leaves a float's whole part in its low bits. @inline */
function widthsOf(first: v128, second: v128, scale: v128): v128 {
  const whole = f32x4.splat(<f32>(1 << 23))
  const shift = f32x4.splat(<f32>((1 << 23) + 1))
  return i16x8.narrow_i32x4_s(i32x4.sub(first * scale + shift, whole), i32x4.sub(second * scale + shift, whole))
}

/** @inline */
function runningTotals(lanes: v128): v128 {
  lanes = i16x8.add(lanes, i64x2.shl(lanes, 16))
  lanes = i16x8.add(lanes, i64x2.shl(lanes, 32))
  return i16x8.add(lanes, v128.swizzle(lanes, i8x16(-1, -1, -1, -1, -1, -1, -1, -1, 6, 7, 6, 7, 6, 7, 6, 7)))
}

/** Takes the digit whose range holds the low bits of the state. @inline */
function decode(lowEnds: v128, highEnds: v128): i32 {
  v128.store(bounds, lowEnds, 2, 2)
  v128.store(bounds, highEnds, 18, 2)
  if (isPacking) {
    const given = load<i32>(input)
    store<u32>(input, load<u32>(bounds + 2 * given))
    input += 4
    return given
  }
  while (state >> WORD_BITS === 0) state = (state << WORD_BITS) | readWord()
  const point = (<u32>state) & ((1 << RANGE_BITS) - 1)
  const points = i16x8.splat(<i16>point)
  const digit = ctz(i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.gt_s(lowEnds, points), i16x8.gt_s(highEnds, points))))
  const start = <u32>load<u16>(bounds + 2 * digit)
  state = (<u32>load<u16>(bounds + 2 * digit, 2) - start) * (state >> RANGE_BITS) + point - start
  return digit
}

/** w += rate × error. The last lane's error lowers the rate itself. @inline */
function learn(row: usize, lowErrors: v128, highErrors: v128): void {
  const rate = i16x8.max_s(v128.load16_splat(row, 2 * BASE), i16x8.splat(LAST_RATE - FIRST_RATE))
  const step = i16x8.add(rate, i16x8.splat(FIRST_RATE))
  v128.store(row, i16x8.add_sat_s(v128.load(row), i16x8.q15mulr_sat_s(step, lowErrors)))
  v128.store(row, i16x8.add_sat_s(v128.load(row, 16), i16x8.q15mulr_sat_s(step, highErrors)), 16)
}

/** @inline */
function sumOf(a: usize, b: usize, c: usize, d: usize): v128 {
  return i16x8.add_sat_s(i16x8.add_sat_s(v128.load(a), v128.load(b)), i16x8.add_sat_s(v128.load(c), v128.load(d)))
}

/** `place` stands for the kind of number and its digits so far. Each context has its own odd `factor`. @inline */
function rowOf(context: u32, place: u32, factor: u32): usize {
  return ROWS + (((context + place) * factor) >> (32 - ROW_BITS)) * ROW_BYTES
}

/** Takes the four rows that predict it. @inline */
function readDigit(a: usize, b: usize, c: usize, d: usize): i32 {
  const low = sumOf(a, b, c, d)
  const high = sumOf(a + 16, b + 16, c + 16, d + 16)
  const odds0 = oddsOf(i32x4.extend_low_i16x8_s(low))
  const odds4 = oddsOf(i32x4.extend_high_i16x8_s(low))
  const odds8 = oddsOf(i32x4.extend_low_i16x8_s(high))
  const odds12 = v128.and(oddsOf(i32x4.extend_high_i16x8_s(high)), i32x4(-1, -1, -1, 0))
  let total = odds0 + odds4 + (odds8 + odds12)
  total = total + f32x4.shuffle(total, total, 2, 3, 0, 1)
  total = total + f32x4.shuffle(total, total, 1, 0, 3, 2)
  const scale = f32x4.splat(SHARED_RANGE) / total
  const lowWidths = widthsOf(odds0, odds4, scale)
  const highWidths = widthsOf(odds8, odds12, scale)

  const lowEnds = runningTotals(lowWidths)
  const highEnds = i16x8.add(runningTotals(highWidths), i16x8.shuffle(lowEnds, lowEnds, 7, 7, 7, 7, 7, 7, 7, 7))
  const digit = decode(lowEnds, highEnds)

  // error = outcome − probability
  const digits = i16x8.splat(<i16>digit)
  const lowOutcomes = i16x8.shr_u(i16x8.eq(digits, i16x8(0, 1, 2, 3, 4, 5, 6, 7)), 1)
  const highOutcomes = i16x8.shr_u(i16x8.eq(digits, i16x8(8, 9, 10, 11, 12, 13, 14, 15)), 1)
  const miss = (1 << RANGE_BITS) - <i32>load<u16>(bounds + 2 * digit, 2) + <i32>load<u16>(bounds + 2 * digit)
  const lowErrors = i16x8.sub(lowOutcomes, lowWidths)
  const highErrors = i16x8.replace_lane(
    i16x8.sub(highOutcomes, highWidths),
    7,
    <i16>((-miss * RATE_DECAY) >> RANGE_BITS),
  )
  learn(a, lowErrors, highErrors)
  learn(b, lowErrors, highErrors)
  learn(c, lowErrors, highErrors)
  learn(d, lowErrors, highErrors)
  return digit
}

/** Numbers of different kinds learn apart. The other arguments are the contexts: anything that hints at the number. */
export function readNumber(kind: u32, a: u32, b: u32, c: u32, d: u32): i32 {
  let place = hash(kind, 0) * PLACE_FACTOR
  let number = 0
  let offset = 0
  // How many digits are to come, once the first has told.
  let left = 0
  do {
    const digit = readDigit(
      rowOf(a, place, 0x9e3779b1),
      rowOf(b, place, 0x85ebca6b),
      rowOf(c, place, 0xc2b2ae35),
      rowOf(d, place, 0x27d4eb2f),
    )
    if (left > 0) {
      number = number * BASE + digit
      left--
    } else if (digit < FIRST_OF_TWO) return digit
    else if (digit < FIRST_OF_MORE) {
      offset = FIRST_OF_TWO + (digit - FIRST_OF_TWO) * BASE
      left = 1
    } else left = digit - FIRST_OF_MORE + 2
    place = (place + digit + 1) * PLACE_FACTOR
  } while (left > 0)
  return offset + number
}
