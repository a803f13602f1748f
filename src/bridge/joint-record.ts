import { baseOf, ORIENTATION, POSITION, ANGULAR_VELOCITY, VELOCITY } from './body-record'
import type { Address } from './exports'
import {
  BodyEdit,
  BodyField,
  BodyType,
  JointField,
  JointOption,
  JointRowField,
  type RowKind,
  RowMode,
  SpringKind,
} from './generated/layout'
import type { Heap, StateHome } from './heap'
import { HUGE } from './huge'
import type { Kernel } from './kernel'

interface Triple {
  x: number
  y: number
  z?: number
  /** Of a quaternion. */
  w?: number
}

/** The fields of a `JointRow`. Those left out are zero. */
export interface RowFields {
  kind: RowKind
  mode: RowMode
  axisA?: Triple
  axisB?: Triple
  referenceA?: Triple
  referenceB?: Triple
  target?: number
  speed?: number
  minForce?: number
  maxForce?: number
  stiffness?: number
  damping?: number
  springKind?: SpringKind
  /** If above zero, it stands for `stiffness` as an acceleration, and `damping` is a damping ratio. */
  hertz?: number
  /** The measure now, from which a twist is counted on. */
  value?: number
}

export interface PointConstraintFields {
  maxForce: number
  hertz: number
  dampingRatio: number
}

export interface JointFields {
  pointConstraint?: PointConstraintFields
  isEnabled: boolean
  collideConnected: boolean
  breakForce: number
  breakTorque: number
  /** For a gear: the kernel's ids of the joints that it couples. */
  geared?: readonly [number, number]
}

const ORIGIN: Triple = { x: 0, y: 0 }

function writeNumber(f32: Float32Array, address: Address, value = 0): void {
  f32[address >> 2] = Math.min(Math.max(value, -HUGE), HUGE)
}

function writeTriple(f32: Float32Array, address: Address, { x, y, z = 0, w = 0 } = ORIGIN): void {
  f32[address >> 2] = x
  f32[(address >> 2) + 1] = y
  f32[(address >> 2) + 2] = z
  f32[(address >> 2) + 3] = w
}

function addTriple(f32: Float32Array, address: Address, sum: Triple): void {
  sum.x += f32[address >> 2]
  sum.y += f32[(address >> 2) + 1]
  if (sum.z !== undefined) sum.z += f32[(address >> 2) + 2]
}

function rowOf(joint: Address, index: number): Address {
  return joint + JointField.SIZE + index * JointRowField.SIZE
}

export function createJoint(kernel: Kernel, bodyA: Address, bodyB: Address, rowCount: number): Address {
  kernel.reserve(rowOf(0, rowCount))
  return kernel.exports.createJoint(bodyA, bodyB, rowCount)
}

export function jointIdOf({ i32 }: Heap, joint: Address): number {
  return i32[(joint + JointField.id) >> 2]
}

/** Each is from its body's centre of mass, along the body's axes. */
export function writeAnchors({ f32 }: Heap, joint: Address, anchorA?: Triple, anchorB?: Triple): void {
  writeTriple(f32, joint + JointField.localAnchorA, anchorA)
  writeTriple(f32, joint + JointField.localAnchorB, anchorB)
}

export function writeJoint({ f32, i32 }: Heap, joint: Address, fields: JointFields): void {
  i32[(joint + JointField.options) >> 2] =
    (fields.isEnabled ? JointOption.Enabled : 0) |
    (fields.collideConnected ? JointOption.CollideConnected : 0) |
    (fields.pointConstraint ? JointOption.PointConstraint : 0)
  if (!fields.pointConstraint) writeTriple(f32, joint + JointField.pointForce)
  writeNumber(f32, joint + JointField.pointMaxForce, fields.pointConstraint?.maxForce)
  writeNumber(f32, joint + JointField.pointHertz, fields.pointConstraint?.hertz)
  writeNumber(f32, joint + JointField.pointDampingRatio, fields.pointConstraint?.dampingRatio)
  f32[(joint + JointField.breakForce) >> 2] = fields.breakForce
  f32[(joint + JointField.breakTorque) >> 2] = fields.breakTorque
  if (fields.geared) i32.set(fields.geared, (joint + JointField.gearedA) >> 2)
}

export function writeRow({ f32, i32 }: Heap, joint: Address, index: number, fields: RowFields): void {
  const row = rowOf(joint, index)
  writeTriple(f32, row + JointRowField.axisA, fields.axisA)
  writeTriple(f32, row + JointRowField.axisB, fields.axisB)
  writeTriple(f32, row + JointRowField.referenceA, fields.referenceA)
  writeTriple(f32, row + JointRowField.referenceB, fields.referenceB)
  i32[(row + JointRowField.kind) >> 2] = fields.kind
  i32[(row + JointRowField.mode) >> 2] = fields.mode
  writeNumber(f32, row + JointRowField.target, fields.target)
  writeNumber(f32, row + JointRowField.minForce, fields.minForce)
  writeNumber(f32, row + JointRowField.maxForce, fields.maxForce)
  writeNumber(f32, row + JointRowField.speed, fields.speed)
  const {
    hertz = 0,
    stiffness,
    damping = 0,
    springKind = hertz > 0 ? SpringKind.Acceleration : SpringKind.Force,
  } = fields
  const angularFrequency = 2 * Math.PI * hertz
  writeNumber(f32, row + JointRowField.stiffness, hertz > 0 ? angularFrequency * angularFrequency : stiffness)
  writeNumber(f32, row + JointRowField.damping, hertz > 0 ? 2 * angularFrequency * damping : damping)
  i32[(row + JointRowField.springKind) >> 2] = springKind
  if (fields.value !== undefined) writeNumber(f32, row + JointRowField.value, fields.value)
  if (fields.mode === RowMode.Off) writeNumber(f32, row + JointRowField.force, 0)
}

/** A number is the row's `target`. A quaternion is the frame `referenceA`, to which a `Turn` row drives. */
export function writeRowTarget({ f32 }: Heap, joint: Address, index: number, target: number | Triple): void {
  if (typeof target === 'number') writeNumber(f32, rowOf(joint, index) + JointRowField.target, target)
  else writeTriple(f32, rowOf(joint, index) + JointRowField.referenceA, target)
}

/** Hands the load of a joint's point constraint to the joint that replaces it, which then does not sag for a step. */
export function copyPointForce({ f32 }: Heap, from: Address, to: Address): void {
  const start = (from + JointField.pointForce) >> 2
  f32.copyWithin((to + JointField.pointForce) >> 2, start, start + 3)
}

export function copyRowForce({ f32 }: Heap, from: Address, fromIndex: number, to: Address, toIndex: number): void {
  f32[(rowOf(to, toIndex) + JointRowField.force) >> 2] = f32[(rowOf(from, fromIndex) + JointRowField.force) >> 2]
}

export function pointForceOf({ f32 }: Heap, joint: Address, axis: number): number {
  return f32[((joint + JointField.pointForce) >> 2) + axis]
}

export function rowForceOf({ f32 }: Heap, joint: Address, index: number): number {
  return f32[(rowOf(joint, index) + JointRowField.force) >> 2]
}

export function rowValueOf({ f32 }: Heap, joint: Address, index: number): number {
  return f32[(rowOf(joint, index) + JointRowField.value) >> 2]
}

export function addReaction({ f32 }: Heap, joint: Address, force: Triple, torque: Triple): void {
  addTriple(f32, joint + JointField.reactionForce, force)
  addTriple(f32, joint + JointField.reactionTorque, torque)
}

/** A static body without shapes, for joints to hold on to. */
export function createGroundBody(kernel: Kernel, model: StateHome): Address {
  kernel.reserve(BodyField.SIZE)
  const ground = kernel.exports.createBody()
  kernel.heap.i32[(ground + BodyField.type) >> 2] = BodyType.Static
  kernel.heap.f32[((ground + BodyField.principalAxes) >> 2) + 3] = 1
  copyMotion(model, kernel.heap, ground)
  kernel.exports.bodyEdited(ground, BodyEdit.New)
  return ground
}

/** Puts a ground body where its model is. */
export function moveGroundBody(kernel: Kernel, ground: Address, model: StateHome): boolean {
  const hasMoved = copyMotion(model, kernel.heap, ground)
  if (hasMoved) kernel.exports.bodyEdited(ground, BodyEdit.Pose | BodyEdit.Motion)
  return hasMoved
}

const slots = (start: number, count: number): number[] => Array.from({ length: count }, (_, i) => start + i)

const MOTION = [...slots(POSITION, 3), ...slots(ORIENTATION, 4), ...slots(VELOCITY, 3), ...slots(ANGULAR_VELOCITY, 3)]

/** Says whether anything changed. */
function copyMotion({ heap: { f64: source }, base }: StateHome, { f64 }: Heap, ground: Address): boolean {
  let hasChanged = false
  for (let i = 0; i < MOTION.length; i++) {
    const slot = MOTION[i]
    hasChanged ||= f64[baseOf(ground) + slot] !== source[base + slot]
    f64[baseOf(ground) + slot] = source[base + slot]
  }
  return hasChanged
}
