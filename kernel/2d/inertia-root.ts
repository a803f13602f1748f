// The square root S of a body's inverse inertia W, for the direct solver. See `pipeline/solver/direct/members.ts`.
// @inline-all
import { Body } from '../base/records/body'
import { getZ, splat, vector } from '../base/simd'

/** A plane has one axis to turn about: z. */
@unmanaged
export class Tensor {
  diagonal!: v128
}

export const TENSOR_BYTES: usize = 16

@unmanaged
export class InertiaRoot {
  z!: v128
}

export const INERTIA_ROOT_BYTES: usize = 16

export function applyTensor(tensor: Tensor, v: v128): v128 {
  return tensor.diagonal * v
}

/** Adds `amount` about the axis across an arm. */
export function addAcross(tensor: Tensor, _arm: v128, amount: f32): void {
  tensor.diagonal += vector(0, 0, amount)
}

/** W times such a tensor. */
export function responseTo(tensor: Tensor, body: Body): f32 {
  return getZ(body.inverseInertia * tensor.diagonal)
}

export function setInertiaRoot(root: InertiaRoot, body: Body): void {
  root.z = f32x4.sqrt(body.inverseInertia)
}

/** The root of 1 / (I + X). */
export function setAugmentedRoot(root: InertiaRoot, body: Body, extra: Tensor): void {
  root.z = f32x4.sqrt(body.inverseInertia / splat(1 + responseTo(extra, body)))
}

/** Sᵀ torque */
export function scaleAngular(root: InertiaRoot, torque: v128): v128 {
  return root.z * torque
}

/** S scaled */
export function unscaleAngular(root: InertiaRoot, scaled: v128): v128 {
  return root.z * scaled
}
