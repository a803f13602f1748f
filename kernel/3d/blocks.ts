// The arithmetic of a block LDLᵀ factorisation, on blocks of 3 × 3 in 64 bits. See `pipeline/solver/direct/matrix.ts`.
// @inline-all
import { loadVector } from '../base/precise'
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
  zx!: f64
  zy!: f64
  xz!: f64
  yz!: f64
  zz!: f64
  padding!: f64
}

export const SQUARE_BYTES: usize = 80

/** A scaled vector is a spatial vector in 64 bits: a row of G = J S, or an impulse as Sᵀ sees it. */
export const SCALED_BYTES: usize = 48

export function storeScaled(address: usize, linear: v128, angular: v128): void {
  v128.store(address, f64x2.promote_low_f32x4(linear))
  v128.store(address, f64x2.promote_low_f32x4(v128.shuffle<f32>(linear, angular, 2, 4, 2, 4)), 16)
  v128.store(address, f64x2.promote_low_f32x4(v128.shuffle<f32>(angular, angular, 1, 2, 1, 2)), 32)
}

export function scaledLinearAt(address: usize): v128 {
  return loadVector(address)
}

export function scaledAngularAt(address: usize): v128 {
  return loadVector(address + 24)
}

/** The terms of a dot product, in two lanes. */
function terms(a: usize, b: usize): v128 {
  const first = f64x2.add(f64x2.mul(v128.load(a), v128.load(b)), f64x2.mul(v128.load(a, 16), v128.load(b, 16)))
  return f64x2.add(first, f64x2.mul(v128.load(a, 32), v128.load(b, 32)))
}

export function dotScaled(a: usize, b: usize): f64 {
  return sumPair(terms(a, b))
}

function combined(rows: usize, x: v128, y: v128, z: v128): v128 {
  const first = f64x2.add(f64x2.mul(v128.load(rows), x), f64x2.mul(v128.load(rows, 48), y))
  return f64x2.add(first, f64x2.mul(v128.load(rows, 96), z))
}

/** sum ← sum + Gᵀ x */
export function addRows(sum: usize, rows: usize, unknowns: usize): void {
  const x = f64x2.splat(unknownAt(unknowns, 0).x)
  const y = f64x2.splat(unknownAt(unknowns, 1).x)
  const z = f64x2.splat(unknownAt(unknowns, 2).x)
  addToPair(sum, combined(rows, x, y, z))
  addToPair(sum + 16, combined(rows + 16, x, y, z))
  addToPair(sum + 32, combined(rows + 32, x, y, z))
}

export function clearSquare(square: Square): void {
  const address = changetype<usize>(square)
  v128.store(address, f64x2.splat(0))
  v128.store(address, f64x2.splat(0), 16)
  v128.store(address, f64x2.splat(0), 32)
  v128.store(address, f64x2.splat(0), 48)
  square.zz = 0
}

/** square ← square + A Bᵀ */
export function addProduct(square: Square, a: usize, b: usize): void {
  const address = changetype<usize>(square)
  const first = sumPairs(terms(a, b), terms(a, b + 48))
  const second = sumPairs(terms(a + 48, b), terms(a + 48, b + 48))
  const third = sumPairs(terms(a + 96, b), terms(a + 96, b + 48))
  const last = sumPairs(terms(a, b + 96), terms(a + 48, b + 96))
  square.zz += dotScaled(a + 96, b + 96)
  addToPair(address, first)
  addToPair(address + 16, second)
  addToPair(address + 32, third)
  addToPair(address + 48, last)
}

/** The lower half of: square ← square + weight · G Gᵀ */
export function addGram(square: Square, rows: usize, weight: f64): void {
  const address = changetype<usize>(square)
  const second = sumPairs(terms(rows + 48, rows), terms(rows + 48, rows + 48))
  const third = sumPairs(terms(rows + 96, rows), terms(rows + 96, rows + 48))
  const corners = f64x2.mul(sumPairs(terms(rows, rows), terms(rows + 96, rows + 96)), f64x2.splat(weight))
  square.xx += f64x2.extract_lane(corners, 0)
  square.zz += f64x2.extract_lane(corners, 1)
  addToPair(address + 16, f64x2.mul(second, f64x2.splat(weight)))
  addToPair(address + 32, f64x2.mul(third, f64x2.splat(weight)))
}

/** Adds the compliances to a diagonal block, and factors it. */
export function factorPivot(pivot: Square, unknowns: usize): void {
  const yx = pivot.yx,
    zx = pivot.zx
  const ex = (pivot.xx = 1 / (pivot.xx + unknownAt(unknowns, 0).compliance))
  const lyx = (pivot.yx = yx * ex),
    lzx = (pivot.zx = zx * ex)
  const ey = (pivot.yy = 1 / (pivot.yy - lyx * yx + unknownAt(unknowns, 1).compliance))
  const zy = pivot.zy - lzx * yx
  const lzy = (pivot.zy = zy * ey)
  pivot.zz = 1 / (pivot.zz - lzx * zx - lzy * zy + unknownAt(unknowns, 2).compliance)
}

/** One of E. */
export function inversePivotOf(pivot: Square, index: i32): f64 {
  return index === 0 ? pivot.xx : index === 1 ? pivot.yy : pivot.zz
}

/** B ← B L⁻ᵀ, for a block below the pivot. */
export function reduce(entry: Square, pivot: Square): void {
  const lyx = pivot.yx,
    lzx = pivot.zx,
    lzy = pivot.zy
  const xy = (entry.xy -= lyx * entry.xx),
    yy = (entry.yy -= lyx * entry.yx),
    zy = (entry.zy -= lyx * entry.zx)
  entry.xz -= lzx * entry.xx + lzy * xy
  entry.yz -= lzx * entry.yx + lzy * yy
  entry.zz -= lzx * entry.zx + lzy * zy
}

/** target ← target − A E Bᵀ. For a diagonal block, which is a constant, only the lower half. */
export function subtractProduct(target: Square, a: Square, b: Square, pivot: Square, isDiagonal: bool): void {
  const ex = pivot.xx,
    ey = pivot.yy,
    ez = pivot.zz
  let x = b.xx * ex,
    y = b.xy * ey,
    z = b.xz * ez
  target.xx -= a.xx * x + a.xy * y + a.xz * z
  target.yx -= a.yx * x + a.yy * y + a.yz * z
  target.zx -= a.zx * x + a.zy * y + a.zz * z
  x = b.yx * ex
  y = b.yy * ey
  z = b.yz * ez
  if (!isDiagonal) target.xy -= a.xx * x + a.xy * y + a.xz * z
  target.yy -= a.yx * x + a.yy * y + a.yz * z
  target.zy -= a.zx * x + a.zy * y + a.zz * z
  x = b.zx * ex
  y = b.zy * ey
  z = b.zz * ez
  if (!isDiagonal) target.xz -= a.xx * x + a.xy * y + a.xz * z
  if (!isDiagonal) target.yz -= a.yx * x + a.yy * y + a.yz * z
  target.zz -= a.zx * x + a.zy * y + a.zz * z
}

/** x ← E L⁻¹ x */
export function forwardPivot(unknowns: usize, pivot: Square): void {
  const x = unknownAt(unknowns, 0).x
  const y = unknownAt(unknowns, 1).x - pivot.yx * x
  const z = unknownAt(unknowns, 2).x - pivot.zx * x - pivot.zy * y
  unknownAt(unknowns, 0).x = x * pivot.xx
  unknownAt(unknowns, 1).x = y * pivot.yy
  unknownAt(unknowns, 2).x = z * pivot.zz
}

/** later ← later − B x */
export function forwardEntry(later: usize, entry: Square, unknowns: usize): void {
  const x = unknownAt(unknowns, 0).x,
    y = unknownAt(unknowns, 1).x,
    z = unknownAt(unknowns, 2).x
  unknownAt(later, 0).x -= entry.xx * x + entry.xy * y + entry.xz * z
  unknownAt(later, 1).x -= entry.yx * x + entry.yy * y + entry.yz * z
  unknownAt(later, 2).x -= entry.zx * x + entry.zy * y + entry.zz * z
}

/** x ← x − E Bᵀ later */
export function backwardEntry(unknowns: usize, pivot: Square, entry: Square, later: usize): void {
  const x = unknownAt(later, 0).x,
    y = unknownAt(later, 1).x,
    z = unknownAt(later, 2).x
  unknownAt(unknowns, 0).x -= pivot.xx * (entry.xx * x + entry.yx * y + entry.zx * z)
  unknownAt(unknowns, 1).x -= pivot.yy * (entry.xy * x + entry.yy * y + entry.zy * z)
  unknownAt(unknowns, 2).x -= pivot.zz * (entry.xz * x + entry.yz * y + entry.zz * z)
}

/** x ← L⁻ᵀ x */
export function backwardPivot(unknowns: usize, pivot: Square): void {
  const z = unknownAt(unknowns, 2).x
  const y = (unknownAt(unknowns, 1).x -= pivot.zy * z)
  unknownAt(unknowns, 0).x -= pivot.yx * y + pivot.zx * z
}
