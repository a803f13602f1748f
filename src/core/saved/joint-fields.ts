// The fields from which a joint's definition builds its saved form.
import { type CORE, coreOf } from '../hidden'
import type { JointSpringOptions } from '../joints/joint-spring'
import { changeMotor, DEFAULT_MOTOR_FORCE, type MotorCore, type MotorTarget, switchOf } from '../joints/motor'
import { springOptionsOf } from '../joints/servo'
import { MAX_POSITION } from '../limits'
import { apply, type Field, type Loose, number, numberWithin, optional, record, type Schema, settings } from './fields'

export { expected } from './errors'
export { components, number, optional } from './fields'

/** A setting that has no public field. Nothing else checks it, so `field` must. */
export function hiddenSetting<Settings>(key: keyof Settings, field: Field): Field {
  type Owner = { readonly [CORE]: { readonly settings: Settings } }
  return {
    ...field,
    get: (joint: Owner) => coreOf(joint).settings[key],
    set: (joint: Owner, value) => (coreOf(joint).settings[key] = value),
  }
}

export const finiteAngle = /* @__PURE__ */ numberWithin(2 * MAX_POSITION, 'a finite angle')

/** Always written. A joint whose constructor gives it a spring has to say that it has none. */
export const savedSpring = (): Field => record(settings({ frequency: 0, dampingRatio: 0, stiffness: 0, damping: 0 }))

export const savedLimits = (): Field => ({
  ...optional(record(settings({ lower: -Infinity, upper: Infinity })), {}),
  set(owner, limits) {
    // A locked axis would take −0 for the 0 that it has.
    owner.limits = {}
    owner.limits = limits
  },
})

/** An object that its owner has made already, such as an axis of a joint. What the file gives is written to it. */
export function part(key: string, schema: Schema): Schema {
  const set = (owner: Loose, values: Loose): void => apply(schema, owner[key], values, '')
  return { [key]: { ...optional(record(schema), {}), set } }
}

/** The motor as it would be if its joint were enabled. */
export function motorValues(core: MotorCore<MotorTarget>): MotorValues {
  const { speed, maxForce, servo, target, [switchOf(core)]: enabled } = core.settings.motor
  return { enabled, speed, maxForce: Math.abs(maxForce), ...(servo && { target, spring: springOptionsOf(servo) }) }
}

interface MotorValues {
  enabled: boolean
  speed: number
  maxForce: number
  target?: MotorTarget
  spring?: JointSpringOptions
}

/** A ball joint's has a target of another kind, and no speed. */
export const savedMotor = (ballTarget?: Field): Field => ({
  ...optional(
    record({
      ...settings({ enabled: false, ...(!ballTarget && { speed: 0 }), maxForce: DEFAULT_MOTOR_FORCE }),
      target: ballTarget ?? number,
      spring: record({ frequency: number, dampingRatio: number, stiffness: number, damping: number }),
    }),
    {},
  ),
  get: (joint) => motorValues(coreOf(joint)),
  set(joint: Loose, { enabled = false, speed, maxForce = DEFAULT_MOTOR_FORCE, target, spring }: Partial<MotorValues>) {
    const core: MotorCore = coreOf(joint)
    if (speed !== undefined) joint.setMotorSpeed(speed)
    if (target !== undefined || spring) {
      // A target sets the speed to zero, but a servo can have both.
      const checkedSpeed = core.settings.motor.speed
      joint.setMotorTarget(target, spring)
      changeMotor(core, 'speed', checkedSpeed)
    }
    changeMotor(core, 'enabled', enabled)
    joint.setMotorMaxForce(maxForce)
    // The setters take −0 for the 0 that they have.
    if (speed === 0) core.settings.motor = { ...core.settings.motor, speed }
    if (target === 0) core.settings.motor = { ...core.settings.motor, target }
  },
})
