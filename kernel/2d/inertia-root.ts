// The square root S of a body's inverse inertia W, for the direct solver. See `pipeline/solver/direct/members.ts`.
// @inline-all
import { Body } from '../base/records/body'
import { getZ, splat } from '../base/simd'

@unmanaged
export class InertiaRoot {
  z!: v128
}

export const INERTIA_ROOT_BYTES: usize = 16

export function setInertiaRoot(root: InertiaRoot, body: Body): void {
  root.z = f32x4.sqrt(body.inverseInertia)
}

/** The root of 1 / (I + X). */
export function setAugmentedRoot(root: InertiaRoot, body: Body, extra: f32): void {
  root.z = f32x4.sqrt(body.inverseInertia / splat(1 + extra * getZ(body.inverseInertia)))
}

/** Sᵀ torque */
export function scaleAngular(root: InertiaRoot, torque: v128): v128 {
  return root.z * torque
}

/** S scaled */
export function unscaleAngular(root: InertiaRoot, scaled: v128): v128 {
  return root.z * scaled
}
