// A square root S of a body's inverse inertia W = S Sᵀ, for the direct solver. See `pipeline/solver/direct/members.ts`.
import { Body } from '../base/records/body'
import { cross, dot, getX, getY, getZ, scale, splatX, splatY, splatZ, vector, yzx, zero, zxy } from '../base/simd'
import { sumEach } from '../base/wide'
import { applyInverseInertia } from './motion'

/** A symmetric matrix: xx, yy, zz, and xy, yz, zx. */
@unmanaged
export class Tensor {
  diagonal!: v128
  products!: v128
}

export const TENSOR_BYTES: usize = 32

/** The rows of S. */
@unmanaged
export class InertiaRoot {
  x!: v128
  y!: v128
  z!: v128
}

export const INERTIA_ROOT_BYTES: usize = 48

/** @inline */
export function applyTensor(tensor: Tensor, v: v128): v128 {
  return tensor.diagonal * v + tensor.products * yzx(v) + zxy(tensor.products) * zxy(v)
}

/** Adds `amount` about every axis across an arm, and nothing about the arm itself. @inline */
export function addAcross(tensor: Tensor, arm: v128, amount: f32): void {
  const share = scale(arm, amount / (dot(arm, arm) + 1e-30))
  const squares = share * arm
  tensor.diagonal += yzx(squares) + zxy(squares)
  tensor.products -= share * yzx(arm)
}

/** The mean, over the two axes across an arm, of W times such a tensor. @inline */
export function responseTo(tensor: Tensor, body: Body): f32 {
  return 0.5 * dot(body.inverseInertia, tensor.diagonal) + dot(body.inverseProducts, tensor.products)
}

/** 1 / √pivot, or zero for an axis of which only rounding error is left. @inline */
function inverseRoot(pivot: f32, whole: f32): f32 {
  return pivot > 1e-6 * whole + 1e-30 ? 1 / sqrt<f32>(pivot) : 0
}

/** By Cholesky's method. @inline */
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
 * The root of (I + X)⁻¹ = (1 + W X)⁻¹ W. X first gets a thousandth of itself about every axis, which keeps the condition
 * of that inverse within 32 bits.
 */
export function setAugmentedRoot(root: InertiaRoot, body: Body, extra: Tensor): void {
  extra.diagonal += scale(extra.diagonal + yzx(extra.diagonal) + zxy(extra.diagonal), 5e-4)
  const x = vector(1, 0, 0),
    y = vector(0, 1, 0),
    z = vector(0, 0, 1)
  const unit: f32 = 1 / (1 + responseTo(extra, body))
  const a = scale(x + applyInverseInertia(body, applyTensor(extra, x)), unit)
  const b = scale(y + applyInverseInertia(body, applyTensor(extra, y)), unit)
  const c = scale(z + applyInverseInertia(body, applyTensor(extra, z)), unit)
  const size = unit / dot(a, cross(b, c))
  const rowX = applyInverseInertia(body, scale(cross(b, c), size))
  const rowY = applyInverseInertia(body, scale(cross(c, a), size))
  const rowZ = applyInverseInertia(body, scale(cross(a, b), size))
  factor(root, vector(getX(rowX), getY(rowY), getZ(rowZ)), vector(getY(rowX), getZ(rowY), getX(rowZ)))
}

/** Sᵀ torque @inline */
export function scaleAngular(root: InertiaRoot, torque: v128): v128 {
  return splatX(torque) * root.x + splatY(torque) * root.y + splatZ(torque) * root.z
}

/** S scaled @inline */
export function unscaleAngular(root: InertiaRoot, scaled: v128): v128 {
  return sumEach(root.x * scaled, root.y * scaled, root.z * scaled, zero())
}
