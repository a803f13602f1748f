// The arithmetic of a block LDLᵀ factorisation, on blocks of 2 × 2 in 64 bits. See `pipeline/solver/direct/matrix.ts`.
// @inline-all
import { getZ, vector } from '../base/simd'
import { addToPair, sumPair, sumPairs, unknownAt } from '../base/unknowns'

/**
 * By rows. Of a diagonal block only the lower half counts. Once that is factored as L E⁻¹ Lᵀ, with L of unit diagonal, it
 * has E on the diagonal and L below.
 */
@unmanaged
export class Square {
  xx!: f64
  xy!: f64
  yx!: f64
  yy!: f64
}

export const SQUARE_BYTES: usize = 32

/** A scaled vector is a spatial vector in 64 bits: a row of G = J S, or an impulse as Sᵀ sees it. It ends with a zero. */
export const SCALED_BYTES: usize = 32

export function storeScaled(address: usize, linear: v128, angular: v128): void {
  v128.store(address, f64x2.promote_low_f32x4(linear))
  v128.store(address, f64x2(getZ(angular), 0), 16)
}

export function scaledLinearAt(address: usize): v128 {
  return f32x4.demote_f64x2_zero(v128.load(address))
}

export function scaledAngularAt(address: usize): v128 {
  return vector(0, 0, <f32>load<f64>(address, 16))
}

/** The terms of a dot product, in two lanes. */
function terms(a: usize, b: usize): v128 {
  return f64x2.add(f64x2.mul(v128.load(a), v128.load(b)), f64x2.mul(v128.load(a, 16), v128.load(b, 16)))
}

export function dotScaled(a: usize, b: usize): f64 {
  return sumPair(terms(a, b))
}

function combined(rows: usize, x: v128, y: v128): v128 {
  return f64x2.add(f64x2.mul(v128.load(rows), x), f64x2.mul(v128.load(rows, 32), y))
}

/** sum ← sum + Gᵀ x */
export function addRows(sum: usize, rows: usize, unknowns: usize): void {
  const x = f64x2.splat(unknownAt(unknowns, 0).x)
  const y = f64x2.splat(unknownAt(unknowns, 1).x)
  addToPair(sum, combined(rows, x, y))
  addToPair(sum + 16, combined(rows + 16, x, y))
}

export function clearSquare(square: Square): void {
  v128.store(changetype<usize>(square), f64x2.splat(0))
  v128.store(changetype<usize>(square), f64x2.splat(0), 16)
}

/** square ← square + A Bᵀ */
export function addProduct(square: Square, a: usize, b: usize): void {
  const first = sumPairs(terms(a, b), terms(a, b + 32))
  const second = sumPairs(terms(a + 32, b), terms(a + 32, b + 32))
  addToPair(changetype<usize>(square), first)
  addToPair(changetype<usize>(square) + 16, second)
}

/** The lower half of: square ← square + weight · G Gᵀ */
export function addGram(square: Square, rows: usize, weight: f64): void {
  const second = sumPairs(terms(rows + 32, rows), terms(rows + 32, rows + 32))
  square.xx += weight * dotScaled(rows, rows)
  addToPair(changetype<usize>(square) + 16, f64x2.mul(second, f64x2.splat(weight)))
}

/** Adds the compliances to a diagonal block, and factors it. */
export function factorPivot(pivot: Square, unknowns: usize): void {
  const yx = pivot.yx
  const ex = (pivot.xx = 1 / (pivot.xx + unknownAt(unknowns, 0).compliance))
  const lyx = (pivot.yx = yx * ex)
  pivot.yy = 1 / (pivot.yy - lyx * yx + unknownAt(unknowns, 1).compliance)
}

/** One of E. */
export function inversePivotOf(pivot: Square, index: i32): f64 {
  return index === 0 ? pivot.xx : pivot.yy
}

/** B ← B L⁻ᵀ, for a block below the pivot. */
export function reduce(entry: Square, pivot: Square): void {
  entry.xy -= pivot.yx * entry.xx
  entry.yy -= pivot.yx * entry.yx
}

/** target ← target − A E Bᵀ. For a diagonal block, which is a constant, only the lower half. */
export function subtractProduct(target: Square, a: Square, b: Square, pivot: Square, isDiagonal: bool): void {
  const xx = b.xx * pivot.xx,
    xy = b.xy * pivot.yy,
    yx = b.yx * pivot.xx,
    yy = b.yy * pivot.yy
  target.xx -= a.xx * xx + a.xy * xy
  target.yx -= a.yx * xx + a.yy * xy
  if (!isDiagonal) target.xy -= a.xx * yx + a.xy * yy
  target.yy -= a.yx * yx + a.yy * yy
}

/** x ← E L⁻¹ x */
export function forwardPivot(unknowns: usize, pivot: Square): void {
  const x = unknownAt(unknowns, 0).x
  unknownAt(unknowns, 0).x = x * pivot.xx
  unknownAt(unknowns, 1).x = (unknownAt(unknowns, 1).x - pivot.yx * x) * pivot.yy
}

/** later ← later − B x */
export function forwardEntry(later: usize, entry: Square, unknowns: usize): void {
  const x = unknownAt(unknowns, 0).x,
    y = unknownAt(unknowns, 1).x
  unknownAt(later, 0).x -= entry.xx * x + entry.xy * y
  unknownAt(later, 1).x -= entry.yx * x + entry.yy * y
}

/** x ← x − E Bᵀ later */
export function backwardEntry(unknowns: usize, pivot: Square, entry: Square, later: usize): void {
  const x = unknownAt(later, 0).x,
    y = unknownAt(later, 1).x
  unknownAt(unknowns, 0).x -= pivot.xx * (entry.xx * x + entry.yx * y)
  unknownAt(unknowns, 1).x -= pivot.yy * (entry.xy * x + entry.yy * y)
}

/** x ← L⁻ᵀ x */
export function backwardPivot(unknowns: usize, pivot: Square): void {
  unknownAt(unknowns, 0).x -= pivot.yx * unknownAt(unknowns, 1).x
}
