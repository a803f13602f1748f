import { Vec3 } from '../../../3d/maths/vec3'
import { MAX_FACTOR } from '../../../core/limits'
import { integer, number, position, rotation, Unwrapped, velocity } from '../checks'
import type { BodyState } from '../dynamics/body-state'
import type { RigidBody } from '../dynamics/rigid-body'
import { PidAxesMask } from '../enums'
import { INSIDE } from '../inside'
import { copyVector, type Rotation, type Vector } from '../maths'
import { listOf, vec } from '../pose'
import type { ControlContext } from './context'

const OWNER = 'PidController'
const checkAxes = (axes: unknown): PidAxesMask => integer(0, PidAxesMask.All)(OWNER, 'axes', axes)

/** Gives the change of velocity that steers a body to a pose: kp e + ki ∫ e dt + kd ė, along each of the world's axes. */
export class PidController extends Unwrapped {
  /** For the three linear axes, and then the angular ones. */
  private readonly terms = Array.from({ length: 6 }, () => ({ kp: 0, ki: 0, kd: 0, integral: 0 }))
  private axes: PidAxesMask
  private readonly context: ControlContext

  /** @internal */
  constructor(context: ControlContext, kp: number, ki: number, kd: number, axes: PidAxesMask) {
    super()
    this.context = context
    this.axes = checkAxes(axes)
    this.setKp(kp, PidAxesMask.All)
    this.setKi(ki, PidAxesMask.All)
    this.setKd(kd, PidAxesMask.All)
  }

  setKp(kp: number, axes: PidAxesMask): void {
    this.setGain('kp', kp, axes)
  }

  setKi(ki: number, axes: PidAxesMask): void {
    this.setGain('ki', ki, axes)
  }

  setKd(kd: number, axes: PidAxesMask): void {
    this.setGain('kd', kd, axes)
  }

  /** Those that it steers along. */
  setAxes(axes: PidAxesMask): void {
    this.axes = checkAxes(axes)
  }

  resetIntegrals(): void {
    for (const term of this.terms) term.integral = 0
  }

  /** Each call adds a step's worth to the integral. */
  linearCorrection(body: RigidBody, targetPosition: Vector, targetLinvel: Vector, target?: Vector): Vector {
    const { pose, linvel } = this.stateOf(body)
    const error = vec(position(OWNER, 'targetPosition', targetPosition)).vsub(pose.translation)
    return copyVector(
      this.correct(0, listOf(error), vec(velocity(OWNER, 'targetLinvel', targetLinvel)).vsub(linvel)),
      target,
    )
  }

  angularCorrection(body: RigidBody, targetRotation: Rotation, targetAngVel: Vector, target?: Vector): Vector {
    const { core, angvel } = this.stateOf(body)
    const { x, y, z, w } = rotation(OWNER, 'targetRotation', targetRotation)
    return copyVector(
      this.correct(3, core.turnTo([x, y, z, w]), vec(velocity(OWNER, 'targetAngVel', targetAngVel)).vsub(angvel)),
      target,
    )
  }

  applyLinearCorrection(body: RigidBody, targetPosition: Vector, targetLinvel: Vector): void {
    body.setLinvel(vec(this.linearCorrection(body, targetPosition, targetLinvel)).vadd(body.linvel()), true)
  }

  applyAngularCorrection(body: RigidBody, targetRotation: Rotation, targetAngVel: Vector): void {
    body.setAngvel(vec(this.angularCorrection(body, targetRotation, targetAngVel)).vadd(body.angvel()), true)
  }

  free(): void {}

  private stateOf(body: RigidBody): BodyState {
    return this.context.simulation.bodies.resolve('RigidBody', body)[INSIDE]
  }

  private setGain(name: 'kp' | 'ki' | 'kd', gain: number, axes: PidAxesMask): void {
    number(-MAX_FACTOR, MAX_FACTOR)(OWNER, name, gain)
    checkAxes(axes)
    for (const [axis, term] of this.terms.entries()) if (axes & (1 << axis)) term[name] = gain
  }

  private correct(firstAxis: number, errors: number[], rates: Vector): Vec3 {
    const corrections = listOf(rates).map((rate, i) => {
      const term = this.terms[firstAxis + i]
      term.integral += errors[i] * this.context.integrationParameters.dt
      return this.axes & (1 << (firstAxis + i)) ? term.kp * errors[i] + term.ki * term.integral + term.kd * rate : 0
    })
    return new Vec3(...corrections)
  }
}
