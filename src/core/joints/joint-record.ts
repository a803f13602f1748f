import { RowMode } from '../../bridge/generated/layout'
import type { Heap } from '../../bridge/heap'
import * as joints from '../../bridge/joint-record'
import type { Kernel } from '../../bridge/kernel'
import type { BodyCore } from '../body/body-core'
import { appended } from '../body/shape-changes'
import type { Vector } from '../dimension'
import type { Components } from '../validate'
import type { GroundBodies, KernelJoint } from './ground-bodies'
import type { JointRows, Row } from './rows'

/** A constraint as the kernel is to have it. */
export type JointContents = JointRows & Omit<joints.JointFields, keyof JointRows>

/** Most joints are a point constraint and no rows. */
const NONE: readonly never[] = []

/** A pivot is given from its body's origin, and the kernel's anchor from the centre of mass. */
function anchorOn({ isOffCentre, settings }: BodyCore, pivot: Components | undefined): Components | undefined {
  if (!isOffCentre || !pivot) return pivot
  const [x, y, z] = settings.centerOfMass
  return { x: pivot.x - x, y: pivot.y - y, z: (pivot.z ?? 0) - z }
}

/** What the kernel holds for a constraint. It is replaced, never edited, so a snapshot can keep it as it is. */
export class JointRecord {
  private constructor(
    readonly kernelJoint: KernelJoint,
    readonly id: number,
    /** How many axes its point constraint holds, or 0 if it has none. */
    private readonly pointAxes: number,
    /** Those that the kernel has. */
    private readonly rows: readonly Row[],
    /** Their places among the constraint's rows, in order. One that has been used stays when it is turned off. */
    readonly kept: readonly number[],
  ) {}

  /**
   * Writes over the old record if that has room, and otherwise makes another, which takes over its forces. The caller
   * then detaches the old one. Null if there is nothing to solve. `used` are the rows to keep even if they are off.
   */
  static write(
    groundBodies: GroundBodies,
    bodyA: BodyCore,
    bodyB: BodyCore,
    contents: JointContents,
    old: JointRecord | null,
    wakes: boolean,
    used = old?.kept,
  ): JointRecord | null {
    const { rows, pointConstraint } = contents
    let kept: readonly number[] = NONE
    for (let i = 0; i < rows.length; i++) {
      if (rows[i].mode !== RowMode.Off || rows[i].isMeasured || used?.includes(i)) kept = appended(kept, i)
    }
    const kernelJoint =
      old?.kept.length === kept.length ? old.kernelJoint : groundBodies.attach(bodyA, bodyB, kept.length)
    if (!kernelJoint) return null

    const { heap, exports } = groundBodies.kernel
    const { address } = kernelJoint
    if (old && old.kernelJoint !== kernelJoint) {
      joints.copyPointForce(heap, old.kernelJoint.address, address)
      old.kept.forEach((row, i) => joints.copyRowForce(heap, old.kernelJoint.address, i, address, kept.indexOf(row)))
    }
    const isEmpty = !pointConstraint && kept.length === 0
    joints.writeJoint(heap, address, isEmpty ? { ...contents, isEnabled: false } : contents)
    joints.writeAnchors(heap, address, anchorOn(bodyA, contents.anchorA), anchorOn(bodyB, contents.anchorB))
    const keptRows = kept === NONE ? NONE : kept.map((row) => rows[row])
    for (let i = 0; i < keptRows.length; i++) joints.writeRow(heap, address, i, keptRows[i])
    exports.jointEdited(address, +wakes)
    const pointAxes = pointConstraint ? bodyA.dimension.axes : 0
    return new JointRecord(kernelJoint, joints.jointIdOf(heap, address), pointAxes, keptRows, kept)
  }

  /** Writes the present targets of its servos, and wakes its bodies if it has any. */
  retarget({ heap, exports }: Kernel): void {
    const { rows, kernelJoint } = this
    let hasServo = false
    for (let i = 0; i < rows.length; i++) {
      const { mode, readTarget } = rows[i]
      if (mode !== RowMode.Servo || !readTarget) continue
      joints.writeRowTarget(heap, kernelJoint.address, i, readTarget())
      hasServo = true
    }
    if (hasServo) exports.jointEdited(kernelJoint.address, 1)
  }

  hasRow(row: number): boolean {
    return this.kept.includes(row)
  }

  /** What a row measured at the end of the last step. */
  measureOf(heap: Heap, row: number): number | undefined {
    const index = this.kept.indexOf(row)
    return index < 0 ? undefined : joints.rowValueOf(heap, this.kernelJoint.address, index)
  }

  /** The force of the rows that one of the joint's own equations stands for. */
  forceOf(heap: Heap, equation: number): number {
    const { address } = this.kernelJoint
    if (equation >= 0 && equation < this.pointAxes) return joints.pointForceOf(heap, address, equation)
    return this.rows.reduce((sum, { equation: owner, sign = 1 }, i) => {
      return owner === equation ? sum + sign * joints.rowForceOf(heap, address, i) : sum
    }, 0)
  }

  /** Adds its force and torque on `bodyB`. */
  addReaction(heap: Heap, force: Vector, torque: { x: number; y: number; z: number }): void {
    joints.addReaction(heap, this.kernelJoint.address, force, torque)
  }
}
