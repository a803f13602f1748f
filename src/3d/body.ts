import { BodyBase, type SharedBodyOptions } from '../core/body/body'
import { quaternionMatrix, turnTensor, turnVector } from '../core/body/mass'
import type { Placement } from '../core/body/placement'
import { STATE } from '../core/body/quantities'
import { ShapeArrays } from '../core/body/shape-arrays'
import { acceptsObject, acceptsVector } from '../core/input'
import { MAX_FORCE, MAX_POSITION } from '../core/limits'
import { cos, sin } from '../core/trig'
import { blendQuaternions } from '../core/world/poses'
import { Mat3 } from './maths/mat3'
import { Quaternion } from './maths/quaternion'
import { Transform } from './maths/transform'
import { Vec3 } from './maths/vec3'
import type { Shape } from './shapes/shape'
import { quaternionViews, space, type Types, vectorViews } from './space'

export interface BodyOptions extends SharedBodyOptions<Types> {
  quaternion?: Quaternion
  angularVelocity?: Vec3
  angularFactor?: Vec3
}

const [StateVector, LinkedVector] = vectorViews
const [StateQuaternion, LinkedQuaternion] = quaternionViews

/** The vectors that few bodies need. */
interface Extras {
  torque?: Vec3
  previousQuaternion?: Quaternion
  interpolatedQuaternion?: Quaternion
  angularFactor?: Vec3
  inertia?: Vec3
  invInertia?: Vec3
  invInertiaWorld?: Mat3
  wlambda?: Vec3
}

/** A rigid body in 3D. Write anything at any time: the next step and the next query see it. */
export class Body extends BodyBase<Types> {
  #quaternion: Quaternion | null = null
  #angularVelocity: Vec3 | null = null
  #extras: Extras | null = null

  constructor(options: BodyOptions = {}) {
    super(space)
    if (!acceptsObject(this, 'options', options)) return
    if (options.quaternion != null) this.quaternion = options.quaternion
    if (options.angularVelocity != null) this.angularVelocity = options.angularVelocity
    if (options.angularFactor != null) this.angularFactor = options.angularFactor
    this.applyOptions(options)
  }

  /** It need not be of unit length when written. */
  get quaternion(): Quaternion {
    return (this.#quaternion ??= this.core.view(StateQuaternion, STATE.quaternion))
  }
  set quaternion(value: Quaternion) {
    this.writeVector(STATE.quaternion, value, 4)
  }

  /** In radians per second, about the world's axes. */
  get angularVelocity(): Vec3 {
    return (this.#angularVelocity ??= this.core.view(StateVector, STATE.angularVelocity))
  }
  set angularVelocity(value: Vec3) {
    this.writeVector(STATE.angularVelocity, value, 3)
  }

  /** Acts through the next step, and is then cleared. */
  get torque(): Vec3 {
    return (this.#more.torque ??= this.core.view(StateVector, STATE.torque))
  }
  set torque(value: Vec3) {
    this.writeVector(STATE.torque, value, 3)
  }

  get previousQuaternion(): Quaternion {
    return (this.#more.previousQuaternion ??= this.core.view(StateQuaternion, STATE.previousQuaternion))
  }
  set previousQuaternion(value: Quaternion) {
    this.writeVector(STATE.previousQuaternion, value, 4)
  }

  /** Goes with `interpolatedPosition`. */
  get interpolatedQuaternion(): Quaternion {
    return (this.#more.interpolatedQuaternion ??= new LinkedQuaternion(
      this.link('interpolatedQuaternion', MAX_POSITION, () => {
        const components = this.core.readAll(STATE.quaternion.slot, 4)
        if (this.lag > 0) blendQuaternions(this.core, this.lag, components, 0)
        return components
      }),
    ))
  }

  /** Scales its response about each of the world's axes. Zero locks an axis. */
  get angularFactor(): Vec3 {
    return (this.#more.angularFactor ??= new LinkedVector(this.factorLink('angularFactor')))
  }
  set angularFactor(value: Vec3) {
    this.angularFactor.copy(value)
  }

  /** Each shape's rotation in the body's frame. */
  get shapeOrientations(): Quaternion[] {
    return ShapeArrays.lend(this.core).orientations as Quaternion[]
  }
  set shapeOrientations(value: Quaternion[]) {
    this.replaceArray('orientations', 'shapeOrientations', value)
  }

  /**
   * The moments about the body's own axes. The simulation uses the shapes' whole tensor, until these are written:
   * then they take its place, up to the next `updateMassProperties()`. Zero or infinity stops an axis from turning.
   */
  get inertia(): Vec3 {
    return (this.#more.inertia ??= new LinkedVector(
      this.link(
        'inertia',
        Infinity,
        () => this.core.inertia,
        (moments) => this.overrideInertia(moments),
      ),
    ))
  }
  set inertia(value: Vec3) {
    this.inertia.copy(value)
  }

  get invInertia(): Vec3 {
    const write = (inverses: number[]): void => this.overrideInertia(inverses.map((inverse) => 1 / Math.abs(inverse)))
    return (this.#more.invInertia ??= new LinkedVector(
      this.link('invInertia', Infinity, () => this.core.inverseInertia, write),
    ))
  }
  set invInertia(value: Vec3) {
    this.invInertia.copy(value)
  }

  /** The inverse of the inertia tensor along the world's axes, worked out on each read. */
  get invInertiaWorld(): Mat3 {
    const matrix = (this.#more.invInertiaWorld ??= new Mat3())
    matrix.elements = this.#inverseTensor()
    return matrix
  }

  /** The change of angular velocity that `GSSolver.solve` has built up so far. */
  get wlambda(): Vec3 {
    return (this.#more.wlambda ??= new Vec3())
  }

  applyTorque(torque: Vec3): void {
    if (!acceptsVector(this, 'torque', torque, 3, MAX_FORCE) || this.type !== Body.DYNAMIC) return
    this.addToState(STATE.force, [0, 0, 0], STATE.torque, [torque.x, torque.y, torque.z])
  }

  pointToLocalFrame(worldPoint: Vec3, result = new Vec3()): Vec3 {
    return Transform.pointToLocalFrame(this.position, this.quaternion, worldPoint, result)
  }

  vectorToLocalFrame(worldVector: Vec3, result = new Vec3()): Vec3 {
    return Transform.vectorToLocalFrame(this.position, this.quaternion, worldVector, result)
  }

  pointToWorldFrame(localPoint: Vec3, result = new Vec3()): Vec3 {
    return Transform.pointToWorldFrame(this.position, this.quaternion, localPoint, result)
  }

  override vectorToWorldFrame(localVector: Vec3, result = new Vec3()): Vec3 {
    return Transform.vectorToWorldFrame(this.quaternion, localVector, result)
  }

  /** @internal */
  override poseOf({ offset, rotation }: Placement): [Vec3, Quaternion] {
    const quaternion = new Quaternion(...space.rotationOf(this.core.readAll(STATE.quaternion.slot, 4)))
    return [quaternion.vmult(new Vec3(...offset)).vadd(this.position), quaternion.mult(new Quaternion(...rotation))]
  }

  /** @internal */
  override boundsOf(placement: Placement, lower: Vec3, upper: Vec3): void {
    ;(placement.shape as Shape).calculateWorldAABB(...this.poseOf(placement), lower, upper)
  }

  /** @internal */
  override spinFrom(impulse: number[]): number[] {
    const roots = this.core.settings.angularFactor.map(Math.sqrt)
    const lock = (vector: number[]): number[] => vector.map((component, i) => component * roots[i])
    return lock(turnVector(this.#inverseTensor(), lock(impulse)))
  }

  /** @internal */
  override turnFor(dt: number): void {
    const half = (this.angularVelocity.length() * dt) / 2
    if (half === 0) return
    const { x, y, z } = this.angularVelocity.unit().scale(sin(half))
    this.quaternion = new Quaternion(x, y, z, cos(half)).mult(this.quaternion).normalize()
  }

  get #more(): Extras {
    return (this.#extras ??= {})
  }

  #inverseTensor(): number[] {
    const { core } = this
    const [x, y, z] = core.inverseMoments([0, 0, 0])
    const local = turnTensor(quaternionMatrix(core.principalAxes), [x, 0, 0, 0, y, 0, 0, 0, z])
    return turnTensor(quaternionMatrix(core.readAll(STATE.quaternion.slot, 4)), local)
  }
}
