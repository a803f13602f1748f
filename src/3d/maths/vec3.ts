import type { QuaternionLike } from './quaternion'
import { writeVector } from './write'

/** What will do where a vector is only read, such as a plain object or a vector of three.js. */
export interface Vec3Like {
  readonly x: number
  readonly y: number
  readonly z: number
}

/** A vector in space. A method with a `target` writes its result there, and the target may be one of its inputs. */
export class Vec3 {
  static ZERO = new Vec3(0, 0, 0)
  static UNIT_X = new Vec3(1, 0, 0)
  static UNIT_Y = new Vec3(0, 1, 0)
  static UNIT_Z = new Vec3(0, 0, 1)

  x: number
  y: number
  z: number

  constructor(x = 0, y = 0, z = 0) {
    this.x = x
    this.y = y
    this.z = z
  }

  set(x: number, y: number, z: number): Vec3 {
    this.x = x
    this.y = y
    this.z = z
    return this
  }

  setZero(): void {
    this.set(0, 0, 0)
  }

  copy(vector: Vec3Like): Vec3 {
    return this.set(vector.x, vector.y, vector.z)
  }

  clone(): Vec3 {
    return new Vec3(this.x, this.y, this.z)
  }

  vadd(vector: Vec3Like, target = new Vec3()): Vec3 {
    return writeVector(target, this.x + vector.x, this.y + vector.y, this.z + vector.z)
  }

  vsub(vector: Vec3Like, target = new Vec3()): Vec3 {
    return writeVector(target, this.x - vector.x, this.y - vector.y, this.z - vector.z)
  }

  /** The product of each component with its counterpart. */
  vmul(vector: Vec3Like, target = new Vec3()): Vec3 {
    return writeVector(target, this.x * vector.x, this.y * vector.y, this.z * vector.z)
  }

  scale(scalar: number, target = new Vec3()): Vec3 {
    return writeVector(target, this.x * scalar, this.y * scalar, this.z * scalar)
  }

  /** this + scalar · vector */
  addScaledVector(scalar: number, vector: Vec3Like, target = new Vec3()): Vec3 {
    return writeVector(target, this.x + scalar * vector.x, this.y + scalar * vector.y, this.z + scalar * vector.z)
  }

  negate(target = new Vec3()): Vec3 {
    return writeVector(target, -this.x, -this.y, -this.z)
  }

  dot(vector: Vec3Like): number {
    return this.x * vector.x + this.y * vector.y + this.z * vector.z
  }

  cross(vector: Vec3Like, target = new Vec3()): Vec3 {
    const { x, y, z } = this
    return writeVector(target, y * vector.z - z * vector.y, z * vector.x - x * vector.z, x * vector.y - y * vector.x)
  }

  /** The matrix M for which M · v = this × v. */
  crossmat(): Mat3 {
    const { x, y, z } = this
    return new Mat3([0, -z, y, z, 0, -x, -y, x, 0])
  }

  length(): number {
    return Math.sqrt(this.lengthSquared())
  }

  lengthSquared(): number {
    return this.dot(this)
  }

  distanceTo(point: Vec3Like): number {
    return Math.sqrt(this.distanceSquared(point))
  }

  distanceSquared(point: Vec3Like): number {
    const x = point.x - this.x
    const y = point.y - this.y
    const z = point.z - this.z
    return x * x + y * y + z * z
  }

  /** Scales this vector to length 1, and returns the length that it had. Zero stays zero. */
  normalize(): number {
    const length = this.length()
    if (length > 0) this.scale(1 / length, this)
    else this.setZero()
    return length
  }

  /** This vector's direction. That of zero is +x. */
  unit(target = new Vec3()): Vec3 {
    const length = this.length()
    return length > 0 ? this.scale(1 / length, target) : writeVector(target, 1, 0, 0)
  }

  /** Two unit vectors at right angles to this one and to each other, with first × second along this one. */
  tangents(first: Vec3, second: Vec3): void {
    if (this.isZero()) {
      normal.set(0, 0, 1)
      writeVector(first, 1, 0, 0)
    } else {
      this.unit(normal)
      normal.cross(Math.abs(normal.x) < 0.9 ? X_AXIS : Y_AXIS, across).unit(first)
    }
    normal.cross(first, second)
  }

  /** The point a fraction `t` of the way from this vector to the other. */
  lerp(vector: Vec3Like, t: number, target = new Vec3()): Vec3 {
    const { x, y, z } = this
    return writeVector(target, x + (vector.x - x) * t, y + (vector.y - y) * t, z + (vector.z - z) * t)
  }

  isZero(): boolean {
    return this.x === 0 && this.y === 0 && this.z === 0
  }

  /** Whether no component differs by more than `precision`. */
  almostEquals(vector: Vec3Like, precision = 1e-6): boolean {
    return Math.max(Math.abs(this.x - vector.x), Math.abs(this.y - vector.y), Math.abs(this.z - vector.z)) <= precision
  }

  almostZero(precision = 1e-6): boolean {
    return Math.max(Math.abs(this.x), Math.abs(this.y), Math.abs(this.z)) <= precision
  }

  /** Whether the other vector is this one negated, length included. */
  isAntiparallelTo(vector: Vec3Like, precision?: number): boolean {
    return this.vadd(vector).almostZero(precision)
  }

  toArray(): [number, number, number] {
    return [this.x, this.y, this.z]
  }

  toString(): string {
    return this.toArray().join(',')
  }
}

/** @internal For a field that holds a `Vec3`: the very object if it is one, and otherwise a copy. */
export function toVec3(vector: Vec3Like): Vec3 {
  return vector instanceof Vec3 ? vector : new Vec3().copy(vector)
}

// Not the public constants, which a program can overwrite.
const X_AXIS = new Vec3(1, 0, 0)
const Y_AXIS = new Vec3(0, 1, 0)

// Scratch.
const normal = new Vec3()
const across = new Vec3()

// Each of these two classes makes instances of the other, so they share a module.

/** A 3 × 3 matrix. */
export class Mat3 {
  /** Row after row. */
  elements: number[]

  constructor(elements = [0, 0, 0, 0, 0, 0, 0, 0, 0]) {
    this.elements = elements
  }

  identity(): void {
    fill(this, [1, 0, 0, 0, 1, 0, 0, 0, 1])
  }

  setZero(): void {
    this.elements.fill(0)
  }

  /** Sets the diagonal. */
  setTrace(vector: Vec3Like): void {
    this.elements[0] = vector.x
    this.elements[4] = vector.y
    this.elements[8] = vector.z
  }

  /** The diagonal. */
  getTrace(target = new Vec3()): Vec3 {
    return writeVector(target, this.elements[0], this.elements[4], this.elements[8])
  }

  /** Reads an element or, given a value, writes it. */
  e(row: number, column: number): number
  e(row: number, column: number, value: number): void
  e(row: number, column: number, value?: number): number | void {
    if (value === undefined) return this.elements[3 * row + column]
    this.elements[3 * row + column] = value
  }

  copy(matrix: Mat3): Mat3 {
    return fill(this, matrix.elements)
  }

  /** this · vector */
  vmult(vector: Vec3Like, target = new Vec3()): Vec3 {
    const { x, y, z } = vector
    const m = this.elements
    return writeVector(
      target,
      m[0] * x + m[1] * y + m[2] * z,
      m[3] * x + m[4] * y + m[5] * z,
      m[6] * x + m[7] * y + m[8] * z,
    )
  }

  /** Multiplies every element, in place. */
  smult(scalar: number): void {
    for (let i = 0; i < 9; i++) this.elements[i] *= scalar
  }

  /** this · matrix */
  mmult(matrix: Mat3, target = new Mat3()): Mat3 {
    const left = this.elements
    const right = matrix.elements
    for (let row = 0; row < 9; row += 3) {
      for (let column = 0; column < 3; column++) {
        product[row + column] =
          left[row] * right[column] + left[row + 1] * right[column + 3] + left[row + 2] * right[column + 6]
      }
    }
    return fill(target, product)
  }

  /** Multiplies each column by a component of the vector. */
  scale(vector: Vec3Like, target = new Mat3()): Mat3 {
    for (let row = 0; row < 9; row += 3) {
      target.elements[row] = this.elements[row] * vector.x
      target.elements[row + 1] = this.elements[row + 1] * vector.y
      target.elements[row + 2] = this.elements[row + 2] * vector.z
    }
    return target
  }

  transpose(target = new Mat3()): Mat3 {
    const m = this.elements
    return fill(target, [m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]])
  }

  /** The inverse. Throws a `RangeError` if there is none. */
  reverse(target = new Mat3()): Mat3 {
    const [first, second, third] = [0, 3, 6].map((row) => new Vec3(...this.elements.slice(row, row + 3)))
    // Each column of the inverse is at right angles to two of the rows.
    const columns = [second.cross(third), third.cross(first), first.cross(second)]
    const determinant = first.dot(columns[0])
    const transposed = columns.flatMap((column) => column.toArray()).map((value) => value / determinant + 0)
    if (!transposed.every(Number.isFinite)) throw new RangeError(`Mat3: [${this.elements}] has no inverse.`)
    return new Mat3(transposed).transpose(target)
  }

  /** The x for which this · x = b. Throws a `RangeError` if there is no single one. */
  solve(b: Vec3Like, target = new Vec3()): Vec3 {
    return this.reverse().vmult(b, target)
  }

  setRotationFromQuaternion(quaternion: QuaternionLike): Mat3 {
    const { x, y, z, w } = quaternion
    // prettier-ignore
    return fill(this, [
      1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y),
      2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x),
      2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y),
    ])
  }

  toString(): string {
    return this.elements.map((value) => `${value},`).join('')
  }
}

function fill(matrix: Mat3, values: readonly number[]): Mat3 {
  for (let i = 0; i < 9; i++) matrix.elements[i] = values[i]
  return matrix
}

/** Holds a product until it is whole, in case its target is one of its factors. */
const product = [0, 0, 0, 0, 0, 0, 0, 0, 0]
