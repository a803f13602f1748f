// Maths on plain vectors alone. Code that has also seen a body's live vectors boxes the numbers that it reads.
import { ANGULAR_VELOCITY, ORIENTATION, POSITION, VELOCITY } from '../../bridge/body-record'
import type { BodyCore } from '../../core/body/body-core'
import { originAlong } from '../../core/body/origin'
import { Quaternion } from '../maths/quaternion'
import { Vec3 } from '../maths/vec3'

const vector = /* @__PURE__ */ new Vec3()
const offset = /* @__PURE__ */ new Vec3()
const rotation = /* @__PURE__ */ new Quaternion()

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z
}

export function readVector({ heap: { f64 }, base }: BodyCore, slot: number, target: Vec3): Vec3 {
  target.x = f64[base + slot]
  target.y = f64[base + slot + 1]
  target.z = f64[base + slot + 2]
  return target
}

/** Only until the next call. */
export function rotationOf({ heap: { f64 }, base }: BodyCore): Quaternion {
  rotation.x = f64[base + ORIENTATION]
  rotation.y = f64[base + ORIENTATION + 1]
  rotation.z = f64[base + ORIENTATION + 2]
  rotation.w = f64[base + ORIENTATION + 3]
  return rotation
}

function readOrigin(core: BodyCore, target: Vec3): Vec3 {
  if (!core.isOffCentre) return readVector(core, POSITION, target)
  return target.set(originAlong(core, 0), originAlong(core, 1), originAlong(core, 2))
}

/** From the body's origin to a point of the world. */
export function armTo(core: BodyCore, point: Vec3, target: Vec3): Vec3 {
  return point.vsub(readOrigin(core, vector), target)
}

export function toWorld(core: BodyCore, point: Vec3, target: Vec3): Vec3 {
  return rotationOf(core).vmult(point, target).vadd(readOrigin(core, vector), target)
}

export function toLocal(core: BodyCore, point: Vec3, target: Vec3): Vec3 {
  return rotationOf(core)
    .conjugate(rotation)
    .vmult(armTo(core, point, target), target)
}

/** v + ω × r, with r from the centre of mass */
export function velocityAt(core: BodyCore, point: Vec3, target: Vec3): Vec3 {
  point.vsub(readVector(core, POSITION, vector), offset)
  readVector(core, ANGULAR_VELOCITY, vector).cross(offset, target)
  return target.vadd(readVector(core, VELOCITY, vector), target)
}
