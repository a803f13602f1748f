// The residual: the summed size of the changes of impulse in the last biased iteration. Each batch writes its own four terms.
// How constraints fall into batches depends on the number of threads, so the terms are added as whole numbers, which come to
// the same in any order. Those of an island that has blown up are left out.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { getX, max4, maxLane, splat, where, zero } from '../../base/simd'
import { HUGE } from '../../base/tolerances'

/** The greatest term counts as so many units. */
const UNITS: f32 = <f32>(1 << 30)

/** Anything less than this is nothing, and dividing by it would overflow. */
const MIN_TERM: f32 = 1e-28

const terms = sharedScratch<List>()

export function reserveResidual(batches: i32): void {
  terms.reserve((<usize>batches) << 4)
  terms.length = batches
}

/** @inline */
export function setResidualAt(index: i32, change: v128): void {
  v128.store(terms.data + ((<usize>index) << 4), change)
}

/** @inline */
function termsAt(index: i32): v128 {
  const change = v128.load(terms.data + ((<usize>index) << 4))
  return where(f32x4.lt(change, splat(HUGE)), change)
}

export function sumResidual(): f32 {
  let greatest = zero()
  for (let i = 0; i < terms.length; i++) greatest = max4(greatest, termsAt(i))
  const unit = getX(maxLane(greatest))
  if (unit < MIN_TERM) return 0
  let sum = zero()
  for (let i = 0; i < terms.length; i++) {
    const units = i32x4.trunc_sat_f32x4_s(termsAt(i) * splat(UNITS / unit))
    sum = i64x2.add(sum, i64x2.add(i64x2.extend_low_i32x4_u(units), i64x2.extend_high_i32x4_u(units)))
  }
  return <f32>(i64x2.extract_lane(sum, 0) + i64x2.extract_lane(sum, 1)) * (unit / UNITS)
}

/** Mostly the first term shows that it does. */
export function residualExceeds(tolerance: f32): bool {
  for (let i = 0; i < terms.length; i++) if (v128.any_true(f32x4.gt(termsAt(i), splat(tolerance)))) return true
  return sumResidual() > tolerance
}
