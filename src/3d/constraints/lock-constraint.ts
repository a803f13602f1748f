import { CORE } from '../../core/hidden'
import { DEFINITION, type JointDefinition, type JointSettings } from '../../core/joints/definition'
import { equationOf, type JointOptions } from '../../core/joints/joint'
import type { JointCore } from '../../core/joints/joint-core'
import { completePivots } from '../../core/joints/point-to-point'
import { directions } from '../../core/joints/settings'
import { checkOptions } from '../../core/validate'
import type { Body } from '../body'
import { dimension } from '../dimension'
import type { RotationalEquation } from '../equations/rotational-equation'
import type { RotationalMotorEquation } from '../equations/rotational-motor-equation'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { type LockAxis, RIGHT_ANGLES, rightAngleRow } from './frames'
import { LOCK_EQUATIONS } from './joint-equations'
import { PointToPointConstraint } from './point-to-point-constraint'
import type { Types } from './types'

export type LockConstraintOptions<Vector extends Vec3Like = Vec3> = JointOptions<Vector>

/** The world's axes when it was made, in each body's frame. */
type LockSettings = JointSettings<Types> & Record<LockAxis, Vec3>

const LOCK: JointDefinition<Types, LockSettings> = {
  dimension,
  hasPointConstraint: true,
  settings: (bodyA, bodyB) => ({
    xA: bodyA.vectorToLocalFrame(new Vec3(1, 0, 0)),
    yA: bodyA.vectorToLocalFrame(new Vec3(0, 1, 0)),
    zA: bodyA.vectorToLocalFrame(new Vec3(0, 0, 1)),
    xB: bodyB.vectorToLocalFrame(new Vec3(1, 0, 0)),
    yB: bodyB.vectorToLocalFrame(new Vec3(0, 1, 0)),
    zB: bodyB.vectorToLocalFrame(new Vec3(0, 0, 1)),
  }),

  // xA · yB = 0,  yA · zB = 0,  zA · xB = 0
  rows: ({ settings }) =>
    RIGHT_ANGLES.map(([a, b], i) =>
      rightAngleRow(settings[a].unit(), settings[b].unit(), settings[RIGHT_ANGLES[(i + 1) % 3][0]].unit(), 3 + i),
    ),

  saved: (common, vector) => ({ ...common, xA: vector, yA: vector, zA: vector, xB: vector, yB: vector, zB: vector }),
  equations: LOCK_EQUATIONS,
}

const MOTOR_METHODS = ['setMotorTarget', 'enableMotor', 'disableMotor', 'setMotorMaxForce']

/** A lock has no motor, so the methods that it would inherit from the ball joint are undefined. */
export interface LockConstraint {
  setMotorTarget: never
  enableMotor: never
  disableMotor: never
  setMotorMaxForce: never
}

/** Holds two bodies together as they are placed when it is made. The pivots default to halfway between them. */
export class LockConstraint extends PointToPointConstraint {
  static {
    for (const name of MOTOR_METHODS)
      Object.defineProperty(this.prototype, name, { writable: true, configurable: true })
  }

  /** @internal */
  declare readonly [CORE]: JointCore<Types, LockSettings>
  /** A lock has no motor. The field is here for programs that treat locks and hinges alike. */
  declare motorEquation?: RotationalMotorEquation

  constructor(bodyA: Body, bodyB: Body, options: LockConstraintOptions<Vec3Like> = {}) {
    super(bodyA, undefined, bodyB, undefined, checkOptions('Constraint', options))
    completePivots(this, options)
  }

  /** The axes that are kept in line, each in its own body's frame. */
  get xA(): Vec3 {
    return directions.get(this, 'xA')
  }
  set xA(value: Vec3Like) {
    directions.set(this, 'xA', value)
  }

  get xB(): Vec3 {
    return directions.get(this, 'xB')
  }
  set xB(value: Vec3Like) {
    directions.set(this, 'xB', value)
  }

  get yA(): Vec3 {
    return directions.get(this, 'yA')
  }
  set yA(value: Vec3Like) {
    directions.set(this, 'yA', value)
  }

  get yB(): Vec3 {
    return directions.get(this, 'yB')
  }
  set yB(value: Vec3Like) {
    directions.set(this, 'yB', value)
  }

  get zA(): Vec3 {
    return directions.get(this, 'zA')
  }
  set zA(value: Vec3Like) {
    directions.set(this, 'zA', value)
  }

  get zB(): Vec3 {
    return directions.get(this, 'zB')
  }
  set zB(value: Vec3Like) {
    directions.set(this, 'zB', value)
  }

  get rotationalEquation1(): RotationalEquation {
    return equationOf(this, 3)
  }

  get rotationalEquation2(): RotationalEquation {
    return equationOf(this, 4)
  }

  get rotationalEquation3(): RotationalEquation {
    return equationOf(this, 5)
  }

  /** @internal */
  override get [DEFINITION](): JointDefinition<Types, LockSettings> {
    return LOCK
  }
}
