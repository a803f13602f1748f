// What a joint's row asks of its rate J v in a substep. With λ its impulse and m its effective mass, it is
//   J v + bias + softness · λ / m = 0
// With C the error, h the substep, k the stiffness, c the damping and s the speed of the target:
//
//   row                         bias                       softness
//   raw, of compliance ε        −target                    ε m dt / h
//   motor                       −target                    0
//   limit that is not reached   C / h − s                  0
//   spring or servo             (k C − c s) / (c + h k)    m / (h (c + h k)), with m = 1 for an acceleration
//   rigid                       biasRate · C − s           0
//
// The relax pass asks the same, but that a rigid row no longer closes its error.
import { SPATIAL_BYTES, storeSpatial } from 'dimension'
import { threadScratch } from '../../base/context'
import { sharedPartOf } from '../../base/limits'
import { angularVelocityOf, loadVector, velocityOf } from '../../base/precise'
import { Body } from '../../base/records/body'
import { RowKind, RowMode, SpringKind } from '../../base/records/codes'
import { isLength, isSpring, Joint, JointRow } from '../../base/records/joint'
import { world } from '../../base/records/world'
import { getX, maxF32, minF32 } from '../../base/simd'
import { substep } from '../../base/softness'
import { HUGE, JOINT_CLOSING_SPEED } from '../../base/tolerances'
import { rateOf } from './joint-jacobians'

@unmanaged
class RowSpring {
  bias!: f32
  relaxBias!: f32
  softness!: f32
  /** Whether it is rigid, and closing an error. */
  isHolding!: bool
}

export const rowSpring = threadScratch<RowSpring>()

const startVelocities = threadScratch<usize>(64)

/** @inline */
export function minImpulseOf(row: JointRow): f32 {
  return maxF32(row.mode === RowMode.AtLeast ? 0 : -HUGE, row.minForce * getX(substep.duration))
}

/** @inline */
export function maxImpulseOf(row: JointRow): f32 {
  return minF32(row.mode === RowMode.AtMost ? 0 : HUGE, row.maxForce * getX(substep.duration))
}

/** In m/s: see `JOINT_CLOSING_SPEED`. @inline */
export function maxClosingSpeedOf(joint: Joint): f32 {
  return JOINT_CLOSING_SPEED * maxF32(world.unitsPerMeter, minF32(joint.bodyA.maxExtent, joint.bodyB.maxExtent))
}

/** Call it once a step is solved. @inline */
export function rememberTarget(row: JointRow): void {
  row.lastTargetSpeed = (row.target - row.lastTarget) / <f32>world.dt
  row.lastTarget = row.target
}

/**
 * A target that is written in step after step moves, as a winch's rope does, and its bodies get that speed. One that is
 * written once only jumps. So its speed is what this step's change and the last one's have in common.
 * @inline
 */
function targetSpeedOf(row: JointRow): f32 {
  const last = row.lastTargetSpeed
  if (last === 0) return 0
  return sharedPartOf(last, (row.target - row.lastTarget) / <f32>world.dt)
}

function storeVelocity(address: usize, body: Body): usize {
  storeSpatial(address, loadVector(velocityOf(body)), loadVector(angularVelocityOf(body)))
  return address
}

/** J v as the step begins. The first substep's states already have its acceleration. */
export function startRateOf(joint: Joint, jacobians: usize): f32 {
  return rateOf(
    jacobians,
    storeVelocity(startVelocities, joint.bodyA),
    storeVelocity(startVelocities + SPATIAL_BYTES, joint.bodyB),
  )
}

/** @inline */
export function isOnPath(row: JointRow): bool {
  return row.mode === RowMode.Servo && row.springKind === SpringKind.Path
}

/** The speed that a servo's spring would give a free body in a substep, by implicit Euler. */
export function nextPathSpeed(row: JointRow, value: f32, speed: f32): f32 {
  const h = getX(substep.duration)
  const pull = row.stiffness * (row.target - value) + row.damping * row.speed
  return (speed + h * pull) / (1 + h * (row.damping + h * row.stiffness))
}

/**
 * Sets `rowSpring` for a row that has just been measured, and is not on a path. A rigid one closes no more than
 * `longestError` of a positive error.
 * @inline
 */
export function findRowSpring(joint: Joint, row: JointRow, mass: f32, longestError: f32): void {
  const h = getX(substep.duration)
  const spring = rowSpring
  spring.softness = 0
  spring.isHolding = false
  if (row.mode === RowMode.Motor) {
    spring.bias = spring.relaxBias = -row.target
    if (row.kind === RowKind.Raw) spring.softness = (row.stiffness * mass * <f32>world.dt) / h
    return
  }
  const isServo = row.mode === RowMode.Servo
  const speed = isServo ? row.speed : isSpring(row) ? <f32>0 : targetSpeedOf(row)
  const error = row.value - row.target + (isServo ? 0 : speed * substep.timeLeft)
  if (row.mode === RowMode.AtLeast ? error > 0 : row.mode === RowMode.AtMost && error < 0)
    spring.bias = spring.relaxBias = error / h - speed
  else if (isSpring(row)) {
    const resistance = maxF32(1e-20, minF32(HUGE, row.damping + h * row.stiffness))
    spring.bias = spring.relaxBias =
      error * minF32(1 / h, row.stiffness / resistance) - speed * (row.damping / resistance)
    spring.softness = minF32(HUGE, (row.springKind === SpringKind.Force ? mass : 1) / (h * resistance))
  } else {
    const fastest = isLength(row.kind) ? maxClosingSpeedOf(joint) : JOINT_CLOSING_SPEED
    spring.bias = maxF32(-fastest, minF32(fastest, minF32(error, longestError) * getX(substep.jointBiasRate))) - speed
    spring.relaxBias = -speed
    spring.isHolding = true
  }
}
