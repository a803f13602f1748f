import { CORE, coreOf } from '../../core/hidden'
import { constraintCore } from '../../core/joints/constraint-core'
import { DEFINITION, type JointDefinition, type JointFields } from '../../core/joints/definition'
import { GenericBase, genericJoint, type GenericOptions, namedAxes } from '../../core/joints/generic'
import { orientationOf, setOrientation } from '../../core/joints/generic'
import type { JointAxis } from '../../core/joints/joint-axis'
import type { JointCore } from '../../core/joints/joint-core'
import type { Field } from '../../core/saved/fields'
import type { Body } from '../body'
import { dimension } from '../dimension'
import { Quaternion, type QuaternionLike } from '../maths/quaternion'
import type { Vec3, Vec3Like } from '../maths/vec3'
import { relativeRotation, TURN, unitQuaternion } from './frames'
import { angleAbout, ANGULAR, countOf, swingTwistRows, type SwingTwistSettings, twistAxisOf } from './swing-twist'
import type { Types } from './types'

export type GenericConstraintOptions<Vector extends Vec3Like = Vec3> = GenericOptions<Vector, QuaternionLike>

type Axes = Readonly<Record<'x' | 'y' | 'z', JointAxis>>

/** Those of the twist axis, so it is read after the limits that choose that. */
const savedTurns = ({ optional, finiteAngle }: JointFields): Field => ({
  ...optional(finiteAngle, 0),
  get: (joint: GenericConstraint) => Math.round(angleAbout(coreOf(joint), twistAxisOf(coreOf(joint).settings)) / TURN),
  set(joint: GenericConstraint, turns: number) {
    const { settings } = coreOf(joint)
    settings.startTurns = settings.startTurns.map((_, axis) => (axis === twistAxisOf(settings) ? turns : 0))
  },
})

function define(): JointDefinition<Types, SwingTwistSettings> {
  const shared = genericJoint<Types>(dimension, ({ components }) => components(Quaternion, 'xyzw'))
  return {
    ...shared,
    settings: (bodyA, bodyB) => ({ ...shared.settings(bodyA, bodyB), startTurns: [0, 0, 0] }),
    rows: (joint) => [...shared.rows(joint), ...swingTwistRows(joint)],
    turnsToKeep: (joint) => ({ startTurns: [0, 1, 2].map((axis) => Math.round(countOf(joint, axis) / TURN)) }),
    saved: (common, vector, fields) => ({ ...shared.saved(common, vector, fields), turns: savedTurns(fields) }),
  }
}

const GENERIC = /* @__PURE__ */ define()

/** Holds a frame on `bodyB` to a frame on `bodyA`. Each of its six axes is locked until its `limits` open it. */
export class GenericConstraint extends GenericBase<Types, Axes> {
  /** @internal */
  declare readonly [CORE]: JointCore<Types, SwingTwistSettings>

  constructor(bodyA: Body, bodyB: Body, options: GenericConstraintOptions<Vec3Like> = {}) {
    super(bodyA, bodyB, options)
    if (options.orientationB === undefined)
      this.orientationB = relativeRotation(bodyB, bodyA).mult(unitQuaternion(this.orientationA))
    else if (options.orientationA === undefined)
      this.orientationA = relativeRotation(bodyA, bodyB).mult(unitQuaternion(this.orientationB))
  }

  /** How the joint's frame is turned in `bodyA`'s. */
  get orientationA(): Quaternion {
    return orientationOf(constraintCore(this), 'orientationA') as Quaternion
  }
  set orientationA(value: QuaternionLike) {
    setOrientation(constraintCore(this), 'orientationA', value)
  }

  get orientationB(): Quaternion {
    return orientationOf(constraintCore(this), 'orientationB') as Quaternion
  }
  set orientationB(value: QuaternionLike) {
    setOrientation(constraintCore(this), 'orientationB', value)
  }

  /**
   * The turn of B's frame in A's. The axis with the widest range, or the first of equals, is the twist, and counts whole
   * turns. The other two are the parts of the rotation vector that swings it, which is shorter than π.
   */
  get angular(): Axes {
    const core = constraintCore(this)
    return namedAxes(core, 'angular', ANGULAR, (axis) => angleAbout(core, axis))
  }

  /** @internal */
  override get [DEFINITION](): typeof GENERIC {
    return GENERIC
  }
}
