import { KERNEL } from 'kernel-3d'
import { KernelPool } from '../bridge/kernel-pool'
import { BODY_AXES } from '../core/body/mass-distribution'
import type { Dimension } from '../core/dimension'
import { acceptsVector, MIN_SQUARED_LENGTH } from '../core/validate'
import { MAX_POSITION } from '../core/limits'
import { quaternionMatrix } from '../core/matrices'
import { defineViews } from '../core/vector-view'
import { AABB } from './maths/aabb'
import { Quaternion } from './maths/quaternion'
import { Vec3 } from './maths/vec3'
import { Shape } from './shapes/shape'

/** @internal */
export const vectorViews = defineViews(Vec3, 3)
/** @internal */
export const quaternionViews = defineViews(Quaternion, 4)

/** @internal */
export const dimension: Dimension = {
  axes: 3,
  pool: new KernelPool(KERNEL, 3),
  vectorViews,
  identity: BODY_AXES,
  rotationName: 'quaternion',
  vector: (x, y, z) => new Vec3(x, y, z),
  bounds: () => new AABB(),
  isShape: (shape) => shape instanceof Shape,
  readOrientation(owner, field, value) {
    const quaternion = value as Quaternion
    return acceptsVector(owner, field, value, 4, MAX_POSITION)
      ? [quaternion.x, quaternion.y, quaternion.z, quaternion.w]
      : null
  },
  showOrientation: quaternionViews.of,
  rotationOf(orientation) {
    if (orientation === BODY_AXES) return orientation
    const length = Math.sqrt(orientation.reduce((sum, component) => sum + component * component, 0))
    // Normalising what is already of unit length would change its last bits.
    if (Math.abs(length - 1) < 1e-14) return orientation
    return length > 1e-12 ? orientation.map((component) => component / length) : BODY_AXES
  },
  matrixOf: quaternionMatrix,
  // v + 2 (w u × v + u × (u × v)) / |q|², for the quaternion q = (u, w)
  rotateAlong(i, v, q, at) {
    const j = (i + 1) % 3
    const k = (i + 2) % 3
    const ui = q[at + i]
    const uj = q[at + j]
    const uk = q[at + k]
    const w = q[at + 3]
    const squared = ui * ui + uj * uj + uk * uk + w * w
    if (squared <= MIN_SQUARED_LENGTH) return v[i]
    const twice = uj * (ui * v[j] - uj * v[i]) - uk * (uk * v[i] - ui * v[k])
    return v[i] + (2 * (w * (uj * v[k] - uk * v[j]) + twice)) / squared
  },
  tangentsOf(normal) {
    const [first, second] = [new Vec3(), new Vec3()]
    Vec3.prototype.tangents.call(normal, first, second)
    return [first, second]
  },
}

/**
 * For places where WebAssembly may not be compiled from bytes. Give it a module made from
 * `clatter-physics/kernel-3d.wasm`, before the first `World`.
 */
export function useKernelModule(module: WebAssembly.Module): void {
  dimension.pool.useModule(module)
}
