// The spring with which a motor draws towards a target.
import { SpringKind } from '../../bridge/generated/layout'
import { acceptsNumber, acceptsObject, refuse } from '../validate'
import { type JointSpringOptions, MAX_SPRING, SPRING_FIELDS } from './joint-spring'
import type { SettingsHolder } from './settings'

/** The fields of a servo's row. With `hertz` above zero, `stiffness` is unused and `damping` is a ratio. */
export interface Servo {
  readonly springKind: SpringKind
  readonly stiffness: number
  readonly damping: number
  readonly hertz: number
}

/** Closes an error as a critically damped spring would, whatever the load, and then holds exactly. */
const EXACT_SERVO: Servo = { springKind: SpringKind.Path, stiffness: 0, damping: 1, hertz: 5 }

/** With `isAcceleration`, the two give the acceleration of bodies that nothing else holds, and not a force. They must have been checked. */
export function servoOf(stiffness: number, damping: number, isAcceleration: boolean): Servo {
  return { springKind: isAcceleration ? SpringKind.FreeAcceleration : SpringKind.Force, stiffness, damping, hertz: 0 }
}

export function isSameServo(servo: Servo, other: Servo | null): boolean {
  return (
    servo.springKind === other?.springKind &&
    servo.stiffness === other.stiffness &&
    servo.damping === other.damping &&
    servo.hertz === other.hertz
  )
}

/** A spring that has been faded out to nothing lets go. */
export function isSlack({ stiffness, damping, hertz }: Servo): boolean {
  return stiffness === 0 && damping === 0 && hertz === 0
}

/** Checks the `spring` of `setMotorTarget`. Null if it was refused. */
export function readServo(joint: SettingsHolder<object>, spring: JointSpringOptions | undefined): Servo | null {
  if (spring === undefined) return EXACT_SERVO
  const { constraint } = joint
  const name = `the ${joint.fieldPrefix}motor's spring`
  if (!acceptsObject(constraint, name, spring)) return null
  let isEmpty = true
  for (const field of SPRING_FIELDS) {
    const value = spring[field]
    if (value === undefined) continue
    if (!acceptsNumber(constraint, `${name}.${field}`, value, 0, MAX_SPRING)) return null
    isEmpty = false
  }
  if (isEmpty) return EXACT_SERVO

  const { stiffness = 0, damping = 0, frequency, dampingRatio = 0 } = spring
  const isByMass = frequency !== undefined && (frequency > 0 || stiffness + damping === 0)
  const unused = !isByMass ? 'dampingRatio' : stiffness > 0 ? 'stiffness' : 'damping'
  if (spring[unused]) {
    const wanted = `left out ${isByMass ? 'beside' : 'without'} a frequency`
    refuse(constraint, `${name}.${unused}`, wanted, spring[unused], RangeError)
    return null
  }
  return frequency
    ? { springKind: SpringKind.Acceleration, stiffness: 0, damping: dampingRatio, hertz: frequency }
    : servoOf(stiffness, damping, false)
}

/** The inverse of `readServo`. */
export function springOptionsOf({ springKind, stiffness, damping, hertz }: Servo): JointSpringOptions | undefined {
  if (springKind === SpringKind.Path) return undefined
  return hertz > 0 ? { frequency: hertz, dampingRatio: damping } : { stiffness, damping }
}
