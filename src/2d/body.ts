import { BodyBase, type SharedBodyOptions } from '../core/body/body'
import type { Placement } from '../core/body/placement'
import { STATE } from '../core/body/quantities'
import { ShapeArrays } from '../core/body/shape-arrays'
import { acceptsNumber, acceptsObject } from '../core/input'
import { MAX_FORCE } from '../core/limits'
import type { StateQuantity } from '../core/views'
import { Transform } from './maths/transform'
import { Vec2 } from './maths/vec2'
import type { Shape } from './shapes/shape'
import { space, type Types } from './space'

export interface BodyOptions extends SharedBodyOptions<Types> {
  angle?: number
  angularVelocity?: number
  angularFactor?: number
}

const ANGLE = STATE.angle.slot

/** A rigid body in 2D. Write anything at any time: the next step and the next query see it. */
export class Body extends BodyBase<Types> {
  /** The change of angular velocity that `GSSolver.solve` has built up so far. */
  wlambda = 0

  constructor(options: BodyOptions = {}) {
    super(space)
    if (!acceptsObject(this, 'options', options)) return
    if (options.angle !== undefined) this.angle = options.angle
    if (options.angularVelocity !== undefined) this.angularVelocity = options.angularVelocity
    if (options.angularFactor !== undefined) this.angularFactor = options.angularFactor
    this.applyOptions(options)
  }

  /** In radians, from x towards y. It counts on through whole turns. */
  get angle(): number {
    return this.core.read(ANGLE)
  }
  set angle(value: number) {
    this.#write(STATE.angle, value)
  }

  /** In radians per second. */
  get angularVelocity(): number {
    return this.core.read(STATE.planarSpin.slot)
  }
  set angularVelocity(value: number) {
    this.#write(STATE.planarSpin, value)
  }

  /** Acts through the next step, and is then cleared. */
  get torque(): number {
    return this.core.read(STATE.planarTorque.slot)
  }
  set torque(value: number) {
    this.#write(STATE.planarTorque, value)
  }

  get previousAngle(): number {
    return this.core.read(STATE.previousAngle.slot)
  }
  set previousAngle(value: number) {
    this.#write(STATE.previousAngle, value)
  }

  /** Goes with `interpolatedPosition`. */
  get interpolatedAngle(): number {
    return this.angle + this.lag * (this.previousAngle - this.angle)
  }

  /** Scales how much it turns in response to anything. Zero locks it. */
  get angularFactor(): number {
    return this.core.settings.angularFactor[2]
  }
  set angularFactor(value: number) {
    if (value !== this.angularFactor) this.factorLink('angularFactor').write([1, 1, value])
  }

  /** Each shape's angle in the body's frame. */
  get shapeAngles(): number[] {
    return ShapeArrays.lend(this.core).orientations as number[]
  }
  set shapeAngles(value: number[]) {
    this.replaceArray('orientations', 'shapeAngles', value)
  }

  /**
   * The moment about the origin. Once written, it takes the place of the shapes' own, up to the next
   * `updateMassProperties()`. Zero or infinity stops anything from turning the body.
   */
  get inertia(): number {
    return this.core.inertia[2]
  }
  set inertia(value: number) {
    this.overrideInertia([0, 0, value])
  }

  get invInertia(): number {
    return this.core.inverseInertia[2]
  }
  set invInertia(value: number) {
    if (acceptsNumber(this, 'invInertia', value, 0, Infinity)) this.inertia = 1 / Math.abs(value)
  }

  applyTorque(torque: number): void {
    if (acceptsNumber(this, 'torque', torque, -MAX_FORCE, MAX_FORCE) && this.type === Body.DYNAMIC)
      this.torque += torque
  }

  pointToLocalFrame(worldPoint: Vec2, result = new Vec2()): Vec2 {
    return Transform.pointToLocalFrame(this.position, this.angle, worldPoint, result)
  }

  vectorToLocalFrame(worldVector: Vec2, result = new Vec2()): Vec2 {
    return Transform.vectorToLocalFrame(this.position, this.angle, worldVector, result)
  }

  pointToWorldFrame(localPoint: Vec2, result = new Vec2()): Vec2 {
    return Transform.pointToWorldFrame(this.position, this.angle, localPoint, result)
  }

  override vectorToWorldFrame(localVector: Vec2, result = new Vec2()): Vec2 {
    return Transform.vectorToWorldFrame(this.angle, localVector, result)
  }

  /** @internal */
  override poseOf({ offset, orientation }: Placement): [Vec2, number] {
    return [this.pointToWorldFrame(new Vec2(offset[0], offset[1])), this.angle + orientation[2]]
  }

  /** @internal */
  override boundsOf(placement: Placement, lower: Vec2, upper: Vec2): void {
    ;(placement.shape as Shape).calculateWorldAABB(...this.poseOf(placement), lower, upper)
  }

  /** @internal */
  override spinFrom(impulse: number[]): number[] {
    return [0, 0, impulse[2] * this.invInertia * this.angularFactor]
  }

  /** @internal */
  override turnFor(dt: number): void {
    this.angle += this.angularVelocity * dt
  }

  #write({ name, slot, limit, edit }: StateQuantity, value: number): void {
    if (value === this.core.read(slot) || !acceptsNumber(this, name, value, -limit, limit)) return
    this.core.write(slot, value)
    this.core.mark(edit)
  }
}
