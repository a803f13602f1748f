import { acos, asin, atan2, cos, sin } from '../../core/trig'
import { refuse } from '../../core/validate'
import { Vec3, type Vec3Like } from './vec3'
import { writeQuaternion, writeVector } from './write'

/** The indices of the axes of each Euler order, and +1 if they follow each other as x, y and z do. */
const EULER_ORDERS = [
  { name: 'XYZ', i: 0, j: 1, k: 2, parity: 1 },
  { name: 'YZX', i: 1, j: 2, k: 0, parity: 1 },
  { name: 'ZXY', i: 2, j: 0, k: 1, parity: 1 },
  { name: 'XZY', i: 0, j: 2, k: 1, parity: -1 },
  { name: 'YXZ', i: 1, j: 0, k: 2, parity: -1 },
  { name: 'ZYX', i: 2, j: 1, k: 0, parity: -1 },
]

function axesOf(order: string): (typeof EULER_ORDERS)[number] {
  for (let at = 0; at < EULER_ORDERS.length; at++) if (EULER_ORDERS[at].name === order) return EULER_ORDERS[at]
  const names = EULER_ORDERS.map(({ name }) => name)
  return refuse('Quaternion', 'order', `one of ${names.join(', ')}`, order, RangeError) as never
}

// Scratch. A fraction has an array hold floats.
const parts = [0.5, 0.5, 0.5]
const start = /* @__PURE__ */ new Vec3()
const halfway = /* @__PURE__ */ new Vec3()

/** What will do where a quaternion is only read. */
export interface QuaternionLike {
  readonly x: number
  readonly y: number
  readonly z: number
  readonly w: number
}

/** A rotation in space. A method with a `target` writes its result there, and the target may be one of its inputs. */
export class Quaternion {
  x: number
  y: number
  z: number
  w: number

  constructor(x = 0, y = 0, z = 0, w = 1) {
    this.x = x
    this.y = y
    this.z = z
    this.w = w
  }

  set(x: number, y: number, z: number, w: number): Quaternion {
    this.x = x
    this.y = y
    this.z = z
    this.w = w
    return this
  }

  copy(quaternion: QuaternionLike): Quaternion {
    return this.set(quaternion.x, quaternion.y, quaternion.z, quaternion.w)
  }

  clone(): Quaternion {
    return new Quaternion(this.x, this.y, this.z, this.w)
  }

  /** A turn of `angle` radians about an axis of length 1. */
  setFromAxisAngle(axis: Vec3Like, angle: number): Quaternion {
    const sine = sin(angle / 2)
    return this.set(axis.x * sine, axis.y * sine, axis.z * sine, cos(angle / 2))
  }

  /** The axis, which is zero for no turn, and the angle from 0 to 2π. */
  toAxisAngle(targetAxis = new Vec3()): [Vec3, number] {
    const { x, y, z, w } = this
    const sine = Math.sqrt(x * x + y * y + z * z)
    const scale = sine > 0 ? 1 / sine : 0
    return [writeVector(targetAxis, x * scale, y * scale, z * scale), 2 * atan2(sine, w)]
  }

  /** The shortest turn from one direction to another. */
  setFromVectors(from: Vec3Like, to: Vec3Like): Quaternion {
    start.copy(from).unit(start)
    halfway.copy(to).unit(halfway).vadd(start, halfway)
    if (halfway.almostZero(1e-8)) {
      const axis = new Vec3()
      start.tangents(axis, halfway)
      return this.setFromAxisAngle(axis, Math.PI)
    }
    halfway.normalize()
    const w = start.dot(halfway)
    const { x, y, z } = start.cross(halfway, halfway)
    return this.set(x, y, z, w)
  }

  /** Turns about the three axes of the turning frame, in the given order. */
  setFromEuler(x: number, y: number, z: number, order = 'XYZ'): Quaternion {
    const { i, j, k, parity } = axesOf(order)
    const sx = sin(x / 2)
    const sy = sin(y / 2)
    const sz = sin(z / 2)
    const cx = cos(x / 2)
    const cy = cos(y / 2)
    const cz = cos(z / 2)
    // The order decides only the sign of each second product.
    parts[i] = parts[k] = parity
    parts[j] = -parity
    return this.set(
      sx * cy * cz + parts[0] * cx * sy * sz,
      cx * sy * cz + parts[1] * sx * cy * sz,
      cx * cy * sz + parts[2] * sx * sy * cz,
      cx * cy * cz - parity * sx * sy * sz,
    )
  }

  /** The inverse of `setFromEuler` for the same order. Mind that the two default to different orders. */
  toEuler(target: Vec3, order = 'YZX'): void {
    const { i, j, k, parity } = axesOf(order)
    const scale = 1 / (Math.sqrt(dot(this, this)) || Infinity)
    parts[0] = this.x * scale
    parts[1] = this.y * scale
    parts[2] = this.z * scale
    const first = parts[i]
    const second = parts[j]
    const third = parity * parts[k]
    const w = this.w * scale
    const sine = 2 * (w * second + first * third)
    const angles = parts
    if (Math.abs(sine) > 1 - 1e-12) {
      // Gimbal lock: the first and last axes coincide, so the first takes their whole turn.
      angles[i] = w < 0 ? 2 * atan2(-first, -w) : 2 * atan2(first, w)
      angles[j] = (Math.sign(sine) * Math.PI) / 2
      angles[k] = 0
    } else {
      angles[i] = atan2(2 * (w * first - second * third), 1 - 2 * (first * first + second * second))
      angles[j] = asin(sine)
      angles[k] = parity * atan2(2 * (w * third - first * second), 1 - 2 * (second * second + third * third))
    }
    writeVector(target, angles[0] + 0, angles[1] + 0, angles[2] + 0)
  }

  /** The other rotation, followed by this one. */
  mult(other: QuaternionLike, target = new Quaternion()): Quaternion {
    const { x, y, z, w } = this
    return writeQuaternion(
      target,
      w * other.x + other.w * x + (y * other.z - z * other.y),
      w * other.y + other.w * y + (z * other.x - x * other.z),
      w * other.z + other.w * z + (x * other.y - y * other.x),
      w * other.w - (x * other.x + y * other.y + z * other.z),
    )
  }

  /** Rotates a vector. */
  vmult(vector: Vec3Like, target = new Vec3()): Vec3 {
    return rotate(this.x, this.y, this.z, this.w, vector, target)
  }

  conjugate(target = new Quaternion()): Quaternion {
    return writeQuaternion(target, -this.x, -this.y, -this.z, this.w)
  }

  inverse(target = new Quaternion()): Quaternion {
    const scale = 1 / dot(this, this)
    return writeQuaternion(target, -this.x * scale, -this.y * scale, -this.z * scale, this.w * scale)
  }

  /** Scales to length 1, in place. Zero stays zero. */
  normalize(): Quaternion {
    const length = Math.sqrt(dot(this, this))
    return blend(this, length > 0 ? 1 / length : 0, this, 0, this)
  }

  /** One Newton step towards length 1, for a quaternion that is already close to it. */
  normalizeFast(): Quaternion {
    return blend(this, (3 - dot(this, this)) / 2, this, 0, this)
  }

  /** The rotation a fraction `t` of the way to another, the short way round and at a steady rate. */
  slerp(to: QuaternionLike, t: number, target = new Quaternion()): Quaternion {
    const cosine = dot(this, to)
    const side = cosine < 0 ? -1 : 1
    if (side * cosine > 1 - 1e-6) return blend(this, 1 - t, to, side * t, target)
    const arc = acos(side * cosine)
    const sine = sin(arc)
    return blend(this, sin((1 - t) * arc) / sine, to, (side * sin(t * arc)) / sine, target)
  }

  /** One Euler step of turning at `angularVelocity`, scaled axis by axis. The result is not normalised. */
  integrate(angularVelocity: Vec3Like, dt: number, angularFactor: Vec3Like, target = new Quaternion()): Quaternion {
    const { x, y, z } = angularVelocity
    const rate = new Quaternion(x * angularFactor.x, y * angularFactor.y, z * angularFactor.z, 0)
    return blend(this, 1, rate.mult(this, rate), dt / 2, target)
  }

  toArray(): [number, number, number, number] {
    return [this.x, this.y, this.z, this.w]
  }

  toString(): string {
    return this.toArray().join(',')
  }
}

function dot(a: QuaternionLike, b: QuaternionLike): number {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w
}

/** s·a + t·b */
function blend(a: QuaternionLike, s: number, b: QuaternionLike, t: number, target: Quaternion): Quaternion {
  return writeQuaternion(target, s * a.x + t * b.x, s * a.y + t * b.y, s * a.z + t * b.z, s * a.w + t * b.w)
}

/** q v q* = (w² − u·u) v + 2 (u·v) u + 2w (u × v), where u is (x, y, z). Negating w turns the other way. */
export function rotate(x: number, y: number, z: number, w: number, vector: Vec3Like, target: Vec3): Vec3 {
  const { x: vx, y: vy, z: vz } = vector
  const kept = w * w - (x * x + y * y + z * z)
  const along = 2 * (x * vx + y * vy + z * vz)
  return writeVector(
    target,
    kept * vx + along * x + 2 * w * (y * vz - z * vy),
    kept * vy + along * y + 2 * w * (z * vx - x * vz),
    kept * vz + along * z + 2 * w * (x * vy - y * vx),
  )
}
