import type { Quaternion } from './quaternion'
import type { Vec3 } from './vec3'

// A result goes into its target in one call, so that a target which checks its input takes all of it or none.
// Targets that are only `{ x, y, z }` work too.

export function writeVector(target: Vec3, x: number, y: number, z: number): Vec3 {
  if (target.set === undefined) return Object.assign(target, { x, y, z })
  target.set(x, y, z)
  return target
}

export function writeQuaternion(target: Quaternion, x: number, y: number, z: number, w: number): Quaternion {
  if (target.set === undefined) return Object.assign(target, { x, y, z, w })
  target.set(x, y, z, w)
  return target
}
