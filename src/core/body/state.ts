// A body's state is what a step changes: its pose, velocities, forces and sleep. It is 64-bit floats in a heap.
import * as record from '../../bridge/body-record'
import { BodyEdit } from '../../bridge/generated/layout'
import { MAX_FORCE, MAX_POSITION, MAX_SPEED } from '../limits'
import { outOfLine } from '../out-of-line'
import type { Owner } from '../validate'
import { CheckedSource, type Views } from '../vector-view'
import { originAlong, type Pose, type PoseHolder, PRESENT, PREVIOUS, writePose } from './origin'

export interface StateQuantity {
  readonly name: string
  /** Of its first component. */
  readonly slot: number
  /** The greatest absolute value of a component. */
  readonly limit: number
  /** The `BodyEdit` that writing it is. */
  readonly edit: number
  /** The pose that it is a part of, if any. */
  readonly pose: Pose | null
}

function quantity(name: string, slot: number, limit: number, edit: number, pose: Pose | null = null): StateQuantity {
  return { name, slot, limit, edit, pose }
}

/** In 2D, each angular quantity is its third component alone. */
export const STATE = {
  position: quantity('position', record.POSITION, MAX_POSITION, BodyEdit.Pose, PRESENT),
  quaternion: quantity('quaternion', record.ORIENTATION, MAX_POSITION, BodyEdit.Pose, PRESENT),
  angle: quantity('angle', record.ORIENTATION + 2, MAX_POSITION, BodyEdit.Pose, PRESENT),
  velocity: quantity('velocity', record.VELOCITY, MAX_SPEED, BodyEdit.Motion),
  angularVelocity: quantity('angularVelocity', record.ANGULAR_VELOCITY, MAX_SPEED, BodyEdit.Motion),
  angularVelocityZ: quantity('angularVelocity', record.ANGULAR_VELOCITY + 2, MAX_SPEED, BodyEdit.Motion),
  force: quantity('force', record.FORCE, MAX_FORCE, BodyEdit.Motion),
  torque: quantity('torque', record.TORQUE, MAX_FORCE, BodyEdit.Motion),
  torqueZ: quantity('torque', record.TORQUE + 2, MAX_FORCE, BodyEdit.Motion),
  previousPosition: quantity('previousPosition', record.PREVIOUS_POSITION, MAX_POSITION, 0, PREVIOUS),
  previousQuaternion: quantity('previousQuaternion', record.PREVIOUS_ORIENTATION, MAX_POSITION, 0, PREVIOUS),
  previousAngle: quantity('previousAngle', record.PREVIOUS_ORIENTATION + 2, MAX_POSITION, 0, PREVIOUS),
}

interface StateHolder extends PoseHolder {
  readonly body: Owner
}

/** One component, as users see it. */
function shownAlong(holder: StateHolder, { slot, pose }: StateQuantity, index: number): number {
  return slot === pose?.position ? originAlong(holder, index, pose) : holder.heap.f64[holder.base + slot + index]
}

/** Writes a part of a pose, of a body whose centre of mass is not its origin. */
export function assignOffCentre(holder: StateHolder, quantity: StateQuantity, values: readonly number[]): void {
  if (values.every((value, i) => value === shownAlong(holder, quantity, i))) return
  writePose(holder, quantity.pose!, quantity.slot, values)
  holder.mark(quantity.edit)
}

/** Reads a vector straight from a body's state, and marks the body as edited when it is written. */
class StateSource extends CheckedSource {
  private readonly slot: number

  constructor(
    private readonly holder: StateHolder,
    private readonly quantity: StateQuantity,
    readonly size: number,
  ) {
    super()
    this.slot = quantity.slot
  }

  get owner(): Owner {
    return this.holder.body
  }

  get name(): string {
    return this.quantity.name
  }

  get limit(): number {
    return this.quantity.limit
  }

  get isDirection(): boolean {
    return this.size === 4
  }

  read(index: number): number {
    const { holder } = this
    return holder.isOffCentre ? this.readOffCentre(index) : holder.heap.f64[holder.base + this.slot + index]
  }

  override write(index: number, value: number): void {
    const { holder } = this
    if (holder.isOffCentre) return super.write(index, value)
    const at = holder.base + this.slot + index
    if (value === holder.heap.f64[at] || !this.accepts(index, value)) return
    holder.heap.f64[at] = value
    holder.mark(this.quantity.edit)
  }

  /** A zero keeps its sign if it is written as a zero, so that writing back what was read changes no bit. */
  protected store(x: number, y: number, z: number, w: number): void {
    if (this.holder.isOffCentre && this.quantity.pose) return this.storeOffCentre(x, y, z, w)
    const { f64 } = this.holder.heap
    const at = this.holder.base + this.slot
    if (f64[at] !== x) f64[at] = x
    if (f64[at + 1] !== y) f64[at + 1] = y
    if (this.size > 2 && f64[at + 2] !== z) f64[at + 2] = z
    if (this.size > 3 && f64[at + 3] !== w) f64[at + 3] = w
    this.holder.mark(this.quantity.edit)
  }

  // These two stand apart so that `read` and `store` stay small enough to be inlined.

  private readOffCentre(index: number): number {
    return shownAlong(this.holder, this.quantity, index)
  }

  private storeOffCentre(x: number, y: number, z: number, w: number): void {
    assignOffCentre(this.holder, this.quantity, this.size > 3 ? [x, y, z, w] : [x, y, this.size > 2 ? z : 0])
  }
}

/** Makes a live vector. That happens once for each body, but in the user's loop over all of them. */
export const stateView = outOfLine(
  <View>(holder: StateHolder, views: Views<View>, quantity: StateQuantity, size: number): View =>
    views.on(new StateSource(holder, quantity, size)),
)
