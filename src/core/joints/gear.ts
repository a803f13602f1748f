import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { Dimension } from '../dimension'
import { CORE, findCore } from '../hidden'
import { MAX_FACTOR } from '../limits'
import { finiteNumber, given, number, optional, reference } from '../saved/fields'
import { hiddenSetting } from '../saved/joint-fields'
import { unwrapBody } from '../body/solver-body'
import { checkOptions, refuse } from '../validate'
import { MAKE_CORE } from './constraint'
import { constraintCore } from './constraint-core'
import type { JointDefinition } from './definition'
import { gearBodiesOf, GearCore, type GearedJoints, type GearSettings } from './gear-core'
import { Joint, type JointOptions } from './joint'
import { JointCore } from './joint-core'
import { softnessOf } from './joint-spring'
import { rowOf } from './rows'
import { setNumber, settingsOf } from './settings'
import type { JointTypes } from './types'

export type GearOptions = Omit<JointOptions<never>, 'pivotA' | 'pivotB'> & {
  /** 1 by default. */
  ratio?: number
}

/** @internal */
export function gearJoint<T extends JointTypes>(dimension: Dimension): JointDefinition<T, GearSettings<T>> {
  return {
    dimension,
    settings: () => ({ collideConnected: false, ratio: 1, offset: null }),

    // A + ratio · B = offset, where A and B are the two joints' angles or translations.
    rows(joint) {
      const { ratio, offset, spring } = joint.settings
      const gear = { kind: RowKind.Gear, axisA: { x: ratio, y: 0 } }
      if (offset === null) return [rowOf(gear, RowMode.Off)]
      return [rowOf(gear, RowMode.Hold, { target: (joint as GearCore<T>).zero + offset, ...softnessOf(spring) })]
    },

    saved: ({ maxForce, spring }) => ({
      jointA: given(reference('joint')),
      jointB: given(reference('joint')),
      ratio: optional(number, 1),
      offset: hiddenSetting<GearSettings>('offset', optional(finiteNumber, null)),
      maxForce,
      spring,
    }),
    load: (Class, { jointA, jointB }) => new Class(jointA, jointB),
  }
}

function checkJoints(dimension: Dimension, jointA: unknown, jointB: unknown): GearedJoints {
  const check = (field: string, joint: unknown): JointCore => {
    const core = findCore(joint, JointCore)
    if (!core?.definition.coordinate || core.dimension !== dimension)
      refuse('GearConstraint', field, `a ${dimension.axes}D HingeConstraint or PrismaticConstraint`, joint)
    return core!
  }
  const joints = [check('jointA', jointA), check('jointB', jointB)] as const
  if (joints[0] === joints[1]) throw new RangeError('GearConstraint: jointA and jointB must be different joints.')
  return joints
}

/** The joint on one side of a gear, and the name of its pivot on the gear's body there. */
function pivotOf<T extends JointTypes>(gear: GearBase<T>, side: number): [Joint<T>, 'pivotA' | 'pivotB'] {
  const { joints } = constraintCore(gear)
  return [joints[side].constraint as Joint<T>, gearBodiesOf(joints)[side] === joints[side].bodyA ? 'pivotA' : 'pivotB']
}

/** Couples two hinges or sliders. Its bodies and pivots are theirs: one of each, and a dynamic body where there is one. */
export abstract class GearBase<T extends JointTypes, Geared extends Joint<T> = Joint<T>> extends Joint<T> {
  /** @internal */
  declare readonly [CORE]: GearCore<T>

  /** @internal */
  constructor(dimension: Dimension, jointA: Geared, jointB: Geared, options: GearOptions) {
    const joints = checkJoints(dimension, jointA, jointB)
    for (const key of ['pivotA', 'pivotB'] as const) {
      const pivot = (checkOptions('GearConstraint', options) as JointOptions<unknown>)[key]
      if (pivot !== undefined)
        refuse('GearConstraint', key, 'left out, since a gear has the pivots of its joints', pivot)
    }
    super(...gearBodiesOf(joints), options)
    constraintCore(this).joints = joints
    if (options.ratio !== undefined) this.ratio = options.ratio
  }

  get jointA(): Geared {
    return constraintCore(this).joints[0].constraint as Geared
  }

  get jointB(): Geared {
    return constraintCore(this).joints[1].constraint as Geared
  }

  /** `jointA` moves by −`ratio` for each unit that `jointB` moves. After a write, that counts from where they are. */
  get ratio(): number {
    return settingsOf(this).ratio
  }
  set ratio(value: number) {
    const core = constraintCore(this)
    const old = core.settings.ratio
    setNumber(this, 'ratio', value, -MAX_FACTOR, MAX_FACTOR)
    if (core.settings.ratio !== old) core.settings.offset = null
  }

  /** A body of `jointA`. To change it, write to that joint. */
  override get bodyA(): T['Body'] {
    return gearBodiesOf(constraintCore(this).joints)[0]
  }
  override set bodyA(value: T['Body']) {
    if (unwrapBody(value) !== this.bodyA) refuse(this, 'bodyA', 'written to jointA, and not to the gear', value)
  }

  override get bodyB(): T['Body'] {
    return gearBodiesOf(constraintCore(this).joints)[1]
  }
  override set bodyB(value: T['Body']) {
    if (unwrapBody(value) !== this.bodyB) refuse(this, 'bodyB', 'written to jointB, and not to the gear', value)
  }

  /** The pivot that `jointA` has on `bodyA`. */
  override get pivotA(): T['Vector'] {
    const [joint, key] = pivotOf(this, 0)
    return joint[key]
  }
  override set pivotA(value: T['VectorLike']) {
    const [joint, key] = pivotOf(this, 0)
    joint[key] = value
  }

  override get pivotB(): T['Vector'] {
    const [joint, key] = pivotOf(this, 1)
    return joint[key]
  }
  override set pivotB(value: T['VectorLike']) {
    const [joint, key] = pivotOf(this, 1)
    joint[key] = value
  }

  override getWorldPivotA(target?: T['Vector']): T['Vector'] {
    return this.bodyA.pointToWorldFrame(this.pivotA, target)
  }

  override getWorldPivotB(target?: T['Vector']): T['Vector'] {
    return this.bodyB.pointToWorldFrame(this.pivotB, target)
  }

  /** @internal */
  override [MAKE_CORE](bodyA: T['Body'], bodyB: T['Body']): JointCore<T> {
    return super[MAKE_CORE](bodyA, bodyB, GearCore as typeof JointCore)
  }
}
