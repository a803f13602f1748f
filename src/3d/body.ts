import { applyOptions, BodyBase, bodyCore, type SharedBodyOptions } from '../core/body/body'
import { addShape } from '../core/body/compound'
import { applyTorque } from '../core/body/forces'
import { blendQuaternion } from '../core/body/interpolation'
import { inertiaOf, inertiaTensorOf, inverseInertiaOf } from '../core/body/mass'
import { originAlong } from '../core/body/origin'
import { STATE, stateView } from '../core/body/state'
import { CORE } from '../core/hidden'
import { MAX_FORCE, MAX_POSITION } from '../core/limits'
import { outOfLine } from '../core/out-of-line'
import { acceptsObject, acceptsVector } from '../core/validate'
import { BodyCore3D } from './body-core'
import { quaternionViews, vectorViews } from './dimension'
import { setInertiaTensor } from './inertia-tensor'
import { Mat3 } from './maths/mat3'
import { type Quaternion, type QuaternionLike } from './maths/quaternion'
import { Vec3, type Vec3Like } from './maths/vec3'
import { writeVector } from './maths/write'
import type { Types } from './types'

/** Its vectors are `Vec3`s, for programs that read them back. The constructor takes any `{ x, y, z }`. */
export interface BodyOptions<
  Vector extends Vec3Like = Vec3,
  Rotation extends QuaternionLike = Quaternion,
> extends SharedBodyOptions<Types, Vector> {
  quaternion?: Rotation
  angularVelocity?: Vector
  angularFactor?: Vector
}

// Scratch. A fraction has the array hold floats.
const blend = [0.5, 0.5, 0.5, 0.5]
const arm = new Vec3()

/** A rigid body in 3D. Write anything at any time: the next step and the next query see it. */
export class Body extends BodyBase<Types> {
  /** @internal */
  declare readonly [CORE]: BodyCore3D
  /** The core's, as with `position`. */
  #quaternion: Quaternion | null = null

  constructor(options: BodyOptions<Vec3Like, QuaternionLike> = {}) {
    super(BodyCore3D)
    if (!acceptsObject(this, 'options', options)) return
    if (options.quaternion != null) this.quaternion = options.quaternion
    if (options.angularVelocity != null) this.angularVelocity = options.angularVelocity
    if (options.angularFactor != null) this.angularFactor = options.angularFactor
    applyOptions(this, options)
    bodyCore(this).mayGetClassFields = new.target !== Body
  }

  /** It need not be of unit length when written. */
  get quaternion(): Quaternion {
    return #quaternion in this && this.#quaternion !== null ? this.#quaternion : Body.#findQuaternion(this)
  }
  set quaternion(value: QuaternionLike) {
    bodyCore(this).assign(STATE.quaternion, value, 4)
  }

  /** In radians per second, about the world's axes. */
  get angularVelocity(): Vec3 {
    const core = bodyCore(this)
    return (core.angularVelocity ??= stateView(core, vectorViews, STATE.angularVelocity, 3))
  }
  set angularVelocity(value: Vec3Like) {
    bodyCore(this).assign(STATE.angularVelocity, value)
  }

  /** Acts through the next step, and is then cleared. */
  get torque(): Vec3 {
    const core = bodyCore(this)
    return (core.rareAngular.torque ??= stateView(core, vectorViews, STATE.torque, 3))
  }
  set torque(value: Vec3Like) {
    bodyCore(this).assign(STATE.torque, value)
  }

  get previousQuaternion(): Quaternion {
    const core = bodyCore(this)
    return (core.rareAngular.previousQuaternion ??= stateView(core, quaternionViews, STATE.previousQuaternion, 4))
  }
  set previousQuaternion(value: QuaternionLike) {
    bodyCore(this).assign(STATE.previousQuaternion, value, 4)
  }

  /** Goes with `interpolatedPosition`. */
  get interpolatedQuaternion(): Quaternion {
    const core = bodyCore(this)
    return (core.rareAngular.interpolatedQuaternion ??= quaternionViews.of({
      owner: core.body,
      name: 'interpolatedQuaternion',
      limit: MAX_POSITION,
      get(): number[] {
        blendQuaternion(core, core.lag, blend, 0)
        return blend
      },
    }))
  }

  /** Scales its response about each of the world's axes. Zero locks an axis. */
  get angularFactor(): Vec3 {
    const core = bodyCore(this)
    return (core.rareAngular.angularFactor ??= vectorViews.of(core.factorProperty('angularFactor')))
  }
  set angularFactor(value: Vec3Like) {
    this.angularFactor.copy(value)
  }

  /** Adds a shape: scaled along its own axes, then turned, and then moved by the offset. A negative factor mirrors it. */
  override addShape(shape: Types['Shape'], offset?: Vec3Like, orientation?: QuaternionLike, scale?: Vec3Like): this {
    addShape(bodyCore(this), shape, offset, orientation, scale)
    return this
  }

  /** Each shape's scale along its own axes. */
  get shapeScales(): Vec3[] {
    return bodyCore(this).exposeArrays().scales as Vec3[]
  }
  set shapeScales(value: readonly Vec3Like[]) {
    bodyCore(this).exposeArrays().replace('scales', 'shapeScales', value)
  }

  /** Each shape's rotation in the body's frame. */
  get shapeOrientations(): Quaternion[] {
    return bodyCore(this).exposeArrays().orientations as Quaternion[]
  }
  set shapeOrientations(value: readonly QuaternionLike[]) {
    bodyCore(this).exposeArrays().replace('orientations', 'shapeOrientations', value)
  }

  /**
   * The diagonal of `inertiaTensor`: the moments about the body's own axes, through its centre of mass. Once written,
   * they take the place of the whole tensor, up to the next `updateMassProperties()`. Zero or infinity stops an axis from turning.
   */
  get inertia(): Vec3 {
    const core = bodyCore(this)
    return (core.rareAngular.inertia ??= vectorViews.of({
      owner: core.body,
      name: 'inertia',
      limit: Infinity,
      get: () => inertiaOf(core),
      set: (moments) => core.setInertia(moments),
    }))
  }
  set inertia(value: Vec3Like) {
    this.inertia.copy(value)
  }

  /**
   * A copy of the whole tensor, about the centre of mass and along the body's own axes. Assign one to take the place of
   * the shapes', up to the next `updateMassProperties()`. It must be symmetric, and one that a real body can have.
   */
  get inertiaTensor(): Mat3 {
    return new Mat3(inertiaTensorOf(bodyCore(this)))
  }
  set inertiaTensor(value: { readonly elements: ArrayLike<number> }) {
    setInertiaTensor(bodyCore(this), value)
  }

  get invInertia(): Vec3 {
    const core = bodyCore(this)
    return (core.rareAngular.invInertia ??= vectorViews.of({
      owner: core.body,
      name: 'invInertia',
      limit: Infinity,
      get: () => inverseInertiaOf(core),
      set: (inverses) => core.setInertia(inverses.map((inverse) => 1 / Math.abs(inverse))),
    }))
  }
  set invInertia(value: Vec3Like) {
    this.invInertia.copy(value)
  }

  /** The inverse of the inertia tensor along the world's axes, worked out on each read. */
  get invInertiaWorld(): Mat3 {
    const core = bodyCore(this)
    const matrix = (core.rareAngular.invInertiaWorld ??= new Mat3())
    matrix.elements = core.inverseInertiaTensor
    return matrix
  }

  /** The change of angular velocity that `GSSolver.solve` has built up so far. */
  get wlambda(): Vec3 {
    return (bodyCore(this).rareAngular.wlambda ??= new Vec3())
  }

  applyTorque(torque: Vec3Like): void {
    if (!acceptsVector(this, 'torque', torque, 3, MAX_FORCE) || this.type !== Body.DYNAMIC) return
    applyTorque(bodyCore(this), torque.x, torque.y, torque.z)
  }

  pointToLocalFrame(worldPoint: Vec3Like, result = new Vec3()): Vec3 {
    const core = bodyCore(this)
    const { x, y, z } = worldPoint
    return core.turn(arm.set(x - originAlong(core, 0), y - originAlong(core, 1), z - originAlong(core, 2)), -1, result)
  }

  vectorToLocalFrame(worldVector: Vec3Like, result = new Vec3()): Vec3 {
    return bodyCore(this).turn(worldVector, -1, result)
  }

  pointToWorldFrame(localPoint: Vec3Like, result = new Vec3()): Vec3 {
    const core = bodyCore(this)
    const { x, y, z } = core.turn(localPoint, 1, arm)
    return writeVector(result, x + originAlong(core, 0), y + originAlong(core, 1), z + originAlong(core, 2))
  }

  override vectorToWorldFrame(localVector: Vec3Like, result = new Vec3()): Vec3 {
    return bodyCore(this).turn(localVector, 1, result)
  }

  static readonly #findQuaternion = outOfLine((body: Body): Quaternion => {
    const core = bodyCore(body)
    core.quaternion ??= stateView(core, quaternionViews, STATE.quaternion, 4)
    if (!core.mayGetClassFields && #quaternion in core.body) core.body.#quaternion = core.quaternion
    return core.quaternion
  })
}
