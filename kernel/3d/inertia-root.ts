// A square root S of a body's inverse inertia W = S Sᵀ, for the direct solver. See `pipeline/solver/direct/members.ts`.
import { Body } from '../base/records/body'
import { getX, getY, getZ, splatX, splatY, splatZ, vector, zero } from '../base/simd'
import { sumEach } from '../base/wide'

/** The rows of S. */
@unmanaged
export class InertiaRoot {
  x!: v128
  y!: v128
  z!: v128
}

export const INERTIA_ROOT_BYTES: usize = 48

/** 1 / √pivot, or zero for an axis of which only rounding error is left. @inline */
function inverseRoot(pivot: f32, whole: f32): f32 {
  return pivot > 1e-6 * whole + 1e-30 ? 1 / sqrt<f32>(pivot) : 0
}

/** Of a symmetric matrix with this xx, yy, zz and xy, yz, zx, by Cholesky's method. @inline */
function factor(root: InertiaRoot, diagonal: v128, products: v128): void {
  const first = inverseRoot(getX(diagonal), 0)
  const yx = getX(products) * first
  const zx = getZ(products) * first
  const yy = getY(diagonal) - yx * yx
  const second = inverseRoot(yy, getY(diagonal))
  const zy = (getY(products) - zx * yx) * second
  root.x = vector(getX(diagonal) * first, 0, 0)
  root.y = vector(yx, yy * second, 0)
  const zz = getZ(diagonal) - zx * zx - zy * zy
  root.z = vector(zx, zy, zz * inverseRoot(zz, getZ(diagonal)))
}

/** @inline */
export function setInertiaRoot(root: InertiaRoot, body: Body): void {
  factor(root, body.inverseInertia, body.inverseProducts)
}

/**
 * The root of the inverse inertia with X more about every axis. That is W − W k kᵀ W / (kᵀ W k + 1 / X) for each axis k in
 * turn, in 64 bits, since X may be far greater than the body's own.
 */
export function setAugmentedRoot(root: InertiaRoot, body: Body, extra: f32): void {
  let xx: f64 = getX(body.inverseInertia),
    yy: f64 = getY(body.inverseInertia),
    zz: f64 = getZ(body.inverseInertia)
  let xy: f64 = getX(body.inverseProducts),
    yz: f64 = getY(body.inverseProducts),
    zx: f64 = getZ(body.inverseProducts)
  for (let axis = 0; axis < 3; axis++) {
    const kept = 1 / (1 + extra * xx)
    const share = extra * kept
    // The axes move up by one, and so end as they began.
    const first = xx * kept,
      withY = xy * kept,
      withZ = zx * kept
    xx = max<f64>(0, yy - share * xy * xy)
    yy = max<f64>(0, zz - share * zx * zx)
    xy = yz - share * xy * zx
    zz = first
    yz = withZ
    zx = withY
  }
  factor(root, vector(<f32>xx, <f32>yy, <f32>zz), vector(<f32>xy, <f32>yz, <f32>zx))
}

/** Sᵀ torque @inline */
export function scaleAngular(root: InertiaRoot, torque: v128): v128 {
  return splatX(torque) * root.x + splatY(torque) * root.y + splatZ(torque) * root.z
}

/** S scaled @inline */
export function unscaleAngular(root: InertiaRoot, scaled: v128): v128 {
  return sumEach(root.x * scaled, root.y * scaled, root.z * scaled, zero())
}
