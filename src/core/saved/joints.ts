// The built-in constraints in a saved world. Each one's definition lists the fields that are its own.
import { coreOf } from '../hidden'
import { constraintCore, type ConstraintSettings, HAS_OWN_UPDATE } from '../joints/constraint-core'
import { DEFINITION } from '../joints/definition'
import type { Joint } from '../joints/joint'
import type { JointCore } from '../joints/joint-core'
import type { MotorCore } from '../joints/motor'
import type { JointTypes } from '../joints/types'
import type { Dialect } from './dialect'
import { apply, type Field, flag, given, type Kind, list, type Loose, number, optional } from './fields'
import { record, reference, settings, type Schema, text, unsaveable, unwritten, userData } from './fields'
import * as jointFields from './joint-fields'
import { hiddenSetting, motorValues, savedSpring } from './joint-fields'
import { type ClassField, oneOf } from './kinds'

type AnyJoint = Joint<JointTypes>

/** What can be edited on one of a joint's own equations. */
const EQUATION = {
  enabled: flag,
  minForce: number,
  maxForce: number,
  a: number,
  b: number,
  eps: number,
  maxAngle: number,
} satisfies Schema

/** For each equation, the fields that differ from what the joint's other settings would make them. */
function editsOf(joint: AnyJoint): object[] | undefined {
  const core = constraintCore(joint)
  const { adapter } = core
  if (!adapter) return undefined
  const isOn = !core.settings.isDisabled
  const allKeys = Object.keys(EQUATION) as (keyof typeof EQUATION)[]
  const keys = allKeys.filter((key) => key !== 'maxAngle' || !adapter.definition.aimsMaxAngle)
  const edits = adapter.defaults().map((usual, index) => {
    const equation = adapter.own[index]
    usual.enabled = isOn
    if (equation === adapter.motor) {
      const { enabled, maxForce } = motorValues(core as JointCore & MotorCore)
      Object.assign(usual, { enabled: isOn && enabled, minForce: -maxForce, maxForce })
    }
    const actual = coreOf(equation).settings
    return Object.fromEntries(keys.filter((key) => actual[key] !== usual[key]).map((key) => [key, actual[key]]))
  })
  return edits.some((edit) => Object.keys(edit).length) ? edits : undefined
}

const equations = (): Field => ({
  ...list(record(EQUATION)),
  get: editsOf,
  set(joint: AnyJoint, edits: object[]) {
    const own = joint.equations
    if (edits.length > own.length) throw new RangeError(`equations must be at most ${own.length}, got ${edits.length}.`)
    edits.forEach((edit, index) => {
      if ('maxAngle' in edit && !('maxAngle' in own[index])) throw new TypeError(`equations[${index}] has no maxAngle.`)
      apply(EQUATION, own[index], edit, `equations[${index}]`)
    })
  },
})

/** The saved forms of some classes, by the `type` that each has in a file. */
export function jointKinds(
  vector: Field,
  classes: Record<string, new (...args: Loose[]) => AnyJoint>,
): Record<string, Kind> {
  const body = given(reference('body'))
  const common = {
    bodyA: body,
    bodyB: body,
    pivotA: vector,
    pivotB: vector,
    maxForce: number,
    spring: optional(savedSpring(), {}),
  }
  const kinds = Object.entries(classes).map(([type, Class]): [string, Kind] => {
    const { saved, load = loadWithPivots } = (Class.prototype as AnyJoint)[DEFINITION]
    return [type, [Class, saved(common, vector, jointFields), (values) => load(Class, values)]]
  })
  return Object.fromEntries(kinds)
}

/** The constructor works out what is left out from the pivots, such as a rod's length. */
function loadWithPivots(Class: new (...args: Loose[]) => unknown, { bodyA, bodyB, pivotA, pivotB }: Loose): unknown {
  return new Class(bodyA, bodyB, { pivotA, pivotB })
}

export function jointField({ joints }: Dialect): ClassField {
  const field = oneOf(joints, {
    isOpen: true,
    first: { id: unwritten(text), inWorld: unwritten(flag) },
    last: {
      collideConnected: flag,
      ...settings({ breakForce: Infinity, breakTorque: Infinity }),
      enabled: {
        ...optional(flag, true),
        get: (joint: AnyJoint) => !coreOf(joint).settings.isDisabled,
        set: (joint: AnyJoint, on) => on || joint.disable(),
      },
      broken: hiddenSetting<ConstraintSettings>('isBroken', optional(flag, false)),
      wakeUpBodies: hiddenSetting<ConstraintSettings>('wakeUpBodies', optional(flag, true)),
      equations: equations(),
      userData,
    },
  })
  return {
    ...field,
    write(joint: AnyJoint, path, links) {
      const data = field.write(joint, path, links)
      if (joint[HAS_OWN_UPDATE] || coreOf(joint).adapter?.isListAltered)
        unsaveable(path, 'its update or its list of equations has been replaced')
      return data
    },
  }
}
