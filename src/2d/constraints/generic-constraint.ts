import { RowKind } from '../../bridge/generated/layout'
import { constraintCore } from '../../core/joints/constraint-core'
import { DEFINITION, type JointDefinition } from '../../core/joints/definition'
import { axisRows, GenericBase, genericJoint, type GenericOptions } from '../../core/joints/generic'
import { type GenericSettings, orientationOf, setOrientation } from '../../core/joints/generic'
import { AxisCore, JointAxis } from '../../core/joints/joint-axis'
import { liveObjectOf } from '../../core/joints/settings'
import { MAX_POSITION } from '../../core/limits'
import type { Body } from '../body'
import { dimension } from '../dimension'
import type { Vec2, Vec2Like } from '../maths/vec2'
import type { Types } from './types'

export type GenericConstraintOptions<Vector extends Vec2Like = Vec2> = GenericOptions<Vector, number>

/** The index of the angular axis, which follows the two linear ones. */
const ANGULAR = 2

/** θB − θA when the two frames line up. */
const restAngleOf = ({ orientationA, orientationB }: Readonly<GenericSettings<Types>>): number =>
  orientationA[2] - orientationB[2]

function define(): JointDefinition<Types, GenericSettings<Types>> {
  const shared = genericJoint<Types>(dimension, ({ number }) => number)
  return {
    ...shared,
    // C = θB − θA
    rows: (joint) => [
      ...shared.rows(joint),
      ...axisRows(joint, ANGULAR, { kind: RowKind.Twist }, restAngleOf(joint.settings)),
    ],
  }
}

const GENERIC = /* @__PURE__ */ define()

const withinRange = (angle: number): number => Math.min(Math.max(angle, -MAX_POSITION), MAX_POSITION)

/** Holds a frame on `bodyB` to a frame on `bodyA`. Each of its three axes is locked until its `limits` open it. */
export class GenericConstraint extends GenericBase<Types, Readonly<Record<'x' | 'y', JointAxis>>> {
  constructor(bodyA: Body, bodyB: Body, options: GenericConstraintOptions<Vec2Like> = {}) {
    super(bodyA, bodyB, options)
    const turn = bodyB.angle - bodyA.angle
    if (options.orientationB === undefined) this.orientationB = withinRange(this.orientationA - turn)
    else if (options.orientationA === undefined) this.orientationA = withinRange(this.orientationB + turn)
  }

  /** The angle of the joint's frame in `bodyA`'s. */
  get orientationA(): number {
    return orientationOf(constraintCore(this), 'orientationA') as number
  }
  set orientationA(value: number) {
    setOrientation(constraintCore(this), 'orientationA', value)
  }

  get orientationB(): number {
    return orientationOf(constraintCore(this), 'orientationB') as number
  }
  set orientationB(value: number) {
    setOrientation(constraintCore(this), 'orientationB', value)
  }

  /** The turn of B's frame in A's. It counts whole turns. */
  get angular(): JointAxis {
    const core = constraintCore(this)
    const read = (): number => core.bodyB.angle - core.bodyA.angle - restAngleOf(core.settings)
    return liveObjectOf(core, 'angular', () => new JointAxis(new AxisCore(core, ANGULAR, 'angular.', read)))
  }

  /** @internal */
  override get [DEFINITION](): typeof GENERIC {
    return GENERIC
  }
}
