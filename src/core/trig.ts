// Elementary functions made of + - * / and square roots, which IEEE 754 fixes to the bit. The language leaves the last
// digits of Math.sin and its kin to each engine, so a simulation that used them would not replay on another.

// π/2 and ln 2 in pieces. The leading pieces end in zeros, so that their products with a whole number are exact.
const QUARTER_TURN_HIGH = 1.5707963267341256
const QUARTER_TURN_MIDDLE = 6.077100506303966e-11
const QUARTER_TURN_LOW = 2.0222662487959506e-21
const LN2_HIGH = 0.6931471803691238
const LN2_LOW = 1.9082149292705877e-10

/** Beyond this many radians the products above are no longer exact, and whole turns are taken off first. */
const LARGEST_EXACT_ANGLE = 1.6e6

/** Just under π/4. Below it, no quarter turn is taken off. */
const UNREDUCED_ANGLE = 0.78

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))

// The Taylor series in z = x², written out: a loop with a division in each round takes several times as long.

/** (x − sin x) / x³ */
function sineTail(z: number): number {
  const late = 1 / 39916800 - z * (1 / 6227020800 - z * (1 / 1307674368000 - z * (1 / 355687428096000)))
  return 1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * (1 / 362880))) + z * z * (z * z) * late
}

/** (cos x − 1 + x² / 2) / x⁴ */
function cosineTail(z: number): number {
  const late = 1 / 479001600 - z * (1 / 87178291200 - z * (1 / 20922789888000 - z * (1 / 6402373705728000)))
  return 1 / 24 - z * (1 / 720 - z * (1 / 40320 - z * (1 / 3628800))) + z * z * (z * z) * late
}

// Of `rest + lost`: what is left of an angle after its quarter turns, and what rounding took from that.

function reducedCosine(rest: number, lost: number): number {
  const square = rest * rest
  const leading = 1 - square / 2
  return leading + (1 - leading - square / 2 + square * square * cosineTail(square) - rest * lost)
}

function reducedSine(rest: number, lost: number): number {
  const square = rest * rest
  return rest + (lost * (1 - square / 2) - rest * square * sineTail(square))
}

/** sin(angle + quarterTurns · π/2) */
function shiftedSine(angle: number, quarterTurns: number): number {
  if (Math.abs(angle) > LARGEST_EXACT_ANGLE) angle %= 2 * Math.PI
  const turns = Math.floor(angle * (2 / Math.PI) + 0.5)
  const rough = angle - turns * QUARTER_TURN_HIGH
  const rest = rough - turns * QUARTER_TURN_MIDDLE
  const lost = rough - rest - turns * QUARTER_TURN_MIDDLE - turns * QUARTER_TURN_LOW
  const quadrant = (turns + quarterTurns) & 3
  const value = quadrant & 1 ? reducedCosine(rest, lost) : reducedSine(rest, lost)
  return quadrant & 2 ? -value : value
}

export function sin(angle: number): number {
  if (!(Math.abs(angle) < UNREDUCED_ANGLE)) return shiftedSine(angle, 0)
  return angle === 0 ? angle : angle - angle * (angle * angle) * sineTail(angle * angle)
}

export function cos(angle: number): number {
  return shiftedSine(angle, 1)
}

/** Reads an angle in a list, and writes its cosine and sine after it, to the same bits. It is quicker than calling both. */
export function addCosineAndSine(list: number[], at: number): void {
  const angle = Math.abs(list[at]) > LARGEST_EXACT_ANGLE ? list[at] % (2 * Math.PI) : list[at]
  const turns = Math.floor(angle * (2 / Math.PI) + 0.5)
  const rough = angle - turns * QUARTER_TURN_HIGH
  const rest = rough - turns * QUARTER_TURN_MIDDLE
  const lost = rough - rest - turns * QUARTER_TURN_MIDDLE - turns * QUARTER_TURN_LOW
  const cosine = reducedCosine(rest, lost)
  const sine = reducedSine(rest, lost)
  const sign = turns & 2 ? -1 : 1
  list[at + 1] = sign * (turns & 1 ? -sine : cosine)
  list[at + 2] = Math.abs(list[at]) < UNREDUCED_ANGLE ? sin(angle) : sign * (turns & 1 ? cosine : sine)
}

/** x + z·x/3 + z²·x/5 + …, which is atan x for z = −x² and atanh x for z = x². For |x| up to tan(π/8). */
function oddSeries(x: number, z: number): number {
  // Every other term, in two sums that do not wait for each other.
  const s = z * z
  const lateFirst = 1 / 23 + s * (1 / 27 + s * (1 / 31 + s * (1 / 35 + s * (1 / 39 + s * (1 / 43)))))
  const lateSecond = 1 / 25 + s * (1 / 29 + s * (1 / 33 + s * (1 / 37 + s * (1 / 41))))
  const first = 1 / 3 + s * (1 / 7 + s * (1 / 11 + s * (1 / 15 + s * (1 / 19 + s * lateFirst))))
  const second = 1 / 5 + s * (1 / 9 + s * (1 / 13 + s * (1 / 17 + s * (1 / 21 + s * lateSecond))))
  return x + x * (z * first + s * second)
}

/** For a ratio from 0 to 1. */
function arctangent(ratio: number): number {
  if (ratio < Math.SQRT2 - 1) return oddSeries(ratio, -ratio * ratio)
  const rest = (ratio - 1) / (ratio + 1)
  return Math.PI / 4 + oddSeries(rest, -rest * rest)
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y)
  const run = Math.abs(x)
  let angle: number
  if (rise === run) angle = rise === 0 ? 0 : Math.PI / 4
  else angle = rise < run ? arctangent(rise / run) : Math.PI / 2 - arctangent(run / rise)
  if (x < 0 || Object.is(x, -0)) angle = Math.PI - angle
  return y < 0 || Object.is(y, -0) ? -angle : angle
}

export function asin(x: number): number {
  return atan2(x, Math.sqrt((1 - x) * (1 + x)))
}

export function acos(x: number): number {
  return atan2(Math.sqrt((1 - x) * (1 + x)), x)
}

/** For exponents from −1022 to 1023. */
function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20)
  bits.setUint32(4, 0)
  return bits.getFloat64(0)
}

export function exp(x: number): number {
  if (x > 710) return Infinity
  if (x < -746) return 0
  const doublings = Math.round(x / Math.LN2)
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW
  let sum = 1
  for (let n = 14; n > 0; n--) sum = 1 + (rest * sum) / n
  // In two halves, since the whole power of two may be out of range where the result is not.
  const half = doublings >> 1
  return sum * powerOfTwo(half) * powerOfTwo(doublings - half)
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN
  if (x === Infinity) return x
  if (x < 1e-300) return log(x * powerOfTwo(200)) - 200 * Math.LN2
  bits.setFloat64(0, x)
  let doublings = (bits.getUint32(0) >>> 20) - 1023
  let fraction = x / powerOfTwo(doublings)
  if (fraction > Math.SQRT2) {
    fraction /= 2
    doublings++
  }
  const ratio = (fraction - 1) / (fraction + 1)
  return doublings * LN2_HIGH + (2 * oddSeries(ratio, ratio * ratio) + doublings * LN2_LOW)
}

export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exp(exponent * log(base))
  let result = 1
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result *= base
    base *= base
  }
  return exponent < 0 ? 1 / result : result
}
