import { applyOptions, BodyBase, bodyCore, type SharedBodyOptions } from '../core/body/body'
import { blendAngle } from '../core/body/interpolation'
import { inertiaOf, inverseInertiaOf } from '../core/body/mass'
import { STATE } from '../core/body/state'
import { MAX_FORCE } from '../core/limits'
import { acceptsNumber, acceptsObject } from '../core/validate'
import { BodyCore2D } from './body-core'
import { Transform } from './maths/transform'
import { Vec2, type Vec2Like } from './maths/vec2'
import type { Types } from './types'

/** Its vectors are `Vec2`s, for programs that read them back. The constructor takes any `{ x, y }`. */
export interface BodyOptions<Vector extends Vec2Like = Vec2> extends SharedBodyOptions<Types, Vector> {
  angle?: number
  angularVelocity?: number
  angularFactor?: number
}

const ANGLE = STATE.angle.slot

/** A rigid body in 2D. Write anything at any time: the next step and the next query see it. */
export class Body extends BodyBase<Types> {
  /** The change of angular velocity that `GSSolver.solve` has built up so far. */
  wlambda = 0

  constructor(options: BodyOptions<Vec2Like> = {}) {
    super(BodyCore2D)
    if (!acceptsObject(this, 'options', options)) return
    if (options.angle !== undefined) this.angle = options.angle
    if (options.angularVelocity !== undefined) this.angularVelocity = options.angularVelocity
    if (options.angularFactor !== undefined) this.angularFactor = options.angularFactor
    applyOptions(this, options)
    bodyCore(this).mayGetClassFields = new.target !== Body
  }

  /** In radians, from x towards y. It counts on through whole turns. */
  get angle(): number {
    return bodyCore(this).read(ANGLE)
  }
  set angle(value: number) {
    bodyCore(this).assignNumber(STATE.angle, value)
  }

  /** In radians per second. */
  get angularVelocity(): number {
    return bodyCore(this).read(STATE.angularVelocityZ.slot)
  }
  set angularVelocity(value: number) {
    bodyCore(this).assignNumber(STATE.angularVelocityZ, value)
  }

  /** Acts through the next step, and is then cleared. */
  get torque(): number {
    return bodyCore(this).read(STATE.torqueZ.slot)
  }
  set torque(value: number) {
    bodyCore(this).assignNumber(STATE.torqueZ, value)
  }

  get previousAngle(): number {
    return bodyCore(this).read(STATE.previousAngle.slot)
  }
  set previousAngle(value: number) {
    bodyCore(this).assignNumber(STATE.previousAngle, value)
  }

  /** Goes with `interpolatedPosition`. */
  get interpolatedAngle(): number {
    const core = bodyCore(this)
    return blendAngle(core, core.lag)
  }

  /** Scales how much it turns in response to anything. Zero locks it. */
  get angularFactor(): number {
    return bodyCore(this).settings.angularFactor[2]
  }
  set angularFactor(value: number) {
    if (value !== this.angularFactor) bodyCore(this).setFactor('angularFactor', [1, 1, value])
  }

  /** Each shape's angle in the body's frame. */
  get shapeAngles(): number[] {
    return bodyCore(this).exposeArrays().orientations as number[]
  }
  set shapeAngles(value: number[]) {
    bodyCore(this).exposeArrays().replace('orientations', 'shapeAngles', value)
  }

  /**
   * The moment about the centre of mass. Once written, it takes the place of the shapes' own, up to the next
   * `updateMassProperties()`. Zero or infinity stops anything from turning the body.
   */
  get inertia(): number {
    return inertiaOf(bodyCore(this))[2]
  }
  set inertia(value: number) {
    bodyCore(this).setInertia([0, 0, value])
  }

  get invInertia(): number {
    return inverseInertiaOf(bodyCore(this))[2]
  }
  set invInertia(value: number) {
    if (acceptsNumber(this, 'invInertia', value, 0, Infinity)) this.inertia = 1 / Math.abs(value)
  }

  applyTorque(torque: number): void {
    if (acceptsNumber(this, 'torque', torque, -MAX_FORCE, MAX_FORCE) && this.type === Body.DYNAMIC)
      this.torque += torque
  }

  pointToLocalFrame(worldPoint: Vec2Like, result = new Vec2()): Vec2 {
    return Transform.pointToLocalFrame(this.position, this.angle, worldPoint, result)
  }

  vectorToLocalFrame(worldVector: Vec2Like, result = new Vec2()): Vec2 {
    return Transform.vectorToLocalFrame(this.position, this.angle, worldVector, result)
  }

  pointToWorldFrame(localPoint: Vec2Like, result = new Vec2()): Vec2 {
    return Transform.pointToWorldFrame(this.position, this.angle, localPoint, result)
  }

  override vectorToWorldFrame(localVector: Vec2Like, result = new Vec2()): Vec2 {
    return Transform.vectorToWorldFrame(this.angle, localVector, result)
  }
}
