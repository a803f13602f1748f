import { ORIENTATION, squaredOrientationOf } from '../bridge/body-record'
import type { BodyBase } from '../core/body/body'
import { BodyCore } from '../core/body/body-core'
import { invertInertia, movedMassOf } from '../core/body/mass'
import { BODY_AXES } from '../core/body/mass-distribution'
import type { Geometry } from '../core/geometry'
import { coreOf } from '../core/hidden'
import { quaternionMatrix, rotateTensor } from '../core/matrices'
import { originAlong } from '../core/body/origin'
import { STATE } from '../core/body/state'
import type { SubShape } from '../core/body/sub-shape'
import { atan2, cos, sin } from '../core/trig'
import { dimension } from './dimension'
import type { Mat3 } from './maths/mat3'
import { Quaternion, rotate } from './maths/quaternion'
import { Vec3, type Vec3Like } from './maths/vec3'
import { boundGeometry } from './shapes/bounds'
import type { Point } from './shapes/geometry/points'
import type { Shape } from './shapes/shape'

/** The angular vectors that few bodies need. */
interface RareAngular {
  torque?: Vec3
  previousQuaternion?: Quaternion
  interpolatedQuaternion?: Quaternion
  angularFactor?: Vec3
  inertia?: Vec3
  invInertia?: Vec3
  invInertiaWorld?: Mat3
  wlambda?: Vec3
}

// Scratch. A fraction has the array hold floats.
const spin = new Vec3()
const place = new Vec3()
const rotation = new Quaternion()
const shapeRotation = new Quaternion()
const inverseMoments = [0.5, 0.5, 0.5]

/** The inside of a body that turns about any axis. */
export class BodyCore3D extends BodyCore {
  quaternion: Quaternion | null = null
  angularVelocity: Vec3 | null = null

  constructor(body: BodyBase) {
    super(body, dimension)
  }

  get rareAngular(): RareAngular {
    return this.rare as RareAngular
  }

  /** Along the world's axes: R I⁻¹ Rᵀ, where I⁻¹ is diagonal about the principal axes. */
  get inverseInertiaTensor(): number[] {
    const axes = invertInertia(this, movedMassOf(this), inverseMoments)
    const [x, y, z] = inverseMoments
    const local = rotateTensor(quaternionMatrix(axes), [x, 0, 0, 0, y, 0, 0, 0, z])
    return rotateTensor(quaternionMatrix(this.readAll(STATE.quaternion.slot, 4)), local)
  }

  override poseOf(subShape: SubShape): [Vec3, Quaternion] {
    this.findPose(subShape)
    return [place.clone(), rotation.clone()]
  }

  override boundsOf(subShape: SubShape, lower: Vec3, upper: Vec3): void {
    const { shape, scaling } = subShape
    const scaled = scaling && (coreOf(shape).geometryWith(scaling) as Geometry<Point> | undefined)
    this.findPose(subShape)
    if (!scaled || scaled === coreOf(shape).geometry) (shape as Shape).calculateWorldAABB(place, rotation, lower, upper)
    else boundGeometry(scaled, scaled.boundingRadius, place, rotation, lower, upper)
  }

  /** √F I⁻¹ √F L, with F the angular factors. A root on each side keeps the matrix symmetric. */
  override angularResponse(impulse: number[], isLocked: boolean): void {
    const { angularFactor } = this.settings
    const axes = invertInertia(this, movedMassOf(this), inverseMoments)
    if (isLocked) for (let i = 0; i < 3; i++) impulse[i] *= Math.sqrt(angularFactor[i])
    this.turn(spin.set(impulse[0], impulse[1], impulse[2]), -1, spin)
    if (axes !== BODY_AXES) rotate(axes[0], axes[1], axes[2], -axes[3], spin, spin)
    spin.set(spin.x * inverseMoments[0], spin.y * inverseMoments[1], spin.z * inverseMoments[2])
    if (axes !== BODY_AXES) rotate(axes[0], axes[1], axes[2], axes[3], spin, spin)
    this.turn(spin, 1, spin)
    // A quaternion that was written need not be of unit length, and each of the two turns scales by |q|².
    const squared = squaredOrientationOf(this) || 1
    const scale = 1 / (squared * squared)
    impulse[0] = spin.x * scale
    impulse[1] = spin.y * scale
    impulse[2] = spin.z * scale
    if (isLocked) for (let i = 0; i < 3; i++) impulse[i] *= Math.sqrt(angularFactor[i])
  }

  /** Turns a vector from its frame to the world's, or with a sense of -1 the other way. */
  turn(vector: Vec3Like, sense: number, target: Vec3): Vec3 {
    const { f64 } = this.heap
    const at = this.base + ORIENTATION
    return rotate(f64[at], f64[at + 1], f64[at + 2], sense * f64[at + 3], vector, target)
  }

  /** Sets `place` and `rotation` to those of one of its shapes. */
  private findPose({ offset, rotation: own }: SubShape): void {
    const length = Math.sqrt(squaredOrientationOf(this))
    const { f64 } = this.heap
    const at = this.base + ORIENTATION
    if (length > 1e-12) rotation.set(f64[at] / length, f64[at + 1] / length, f64[at + 2] / length, f64[at + 3] / length)
    else rotation.set(0, 0, 0, 1)
    const { x, y, z } = rotation.vmult(place.set(offset[0], offset[1], offset[2]), place)
    place.set(x + originAlong(this, 0), y + originAlong(this, 1), z + originAlong(this, 2))
    if (own !== BODY_AXES) rotation.mult(shapeRotation.set(own[0], own[1], own[2], own[3]), rotation)
  }

  /** The short way round. */
  override turnTo(orientation: readonly number[]): number[] {
    const present = this.readAll(STATE.quaternion.slot, 4)
    if (present.every((component, i) => component === orientation[i])) return [0, 0, 0]
    const { x, y, z, w } = new Quaternion(...orientation).mult(new Quaternion(...present).conjugate())
    const sine = Math.sqrt(x * x + y * y + z * z)
    const scale = sine > 0 ? ((w < 0 ? -2 : 2) * atan2(sine, Math.abs(w))) / sine : 0
    return [x * scale, y * scale, z * scale]
  }

  override integrateRotation(dt: number): void {
    const omega = new Vec3(...this.readAll(STATE.angularVelocity.slot, 3))
    const half = (omega.length() * dt) / 2
    if (half === 0) return
    const { x, y, z } = omega.unit().scale(sin(half))
    const before = new Quaternion(...this.readAll(STATE.quaternion.slot, 4))
    this.assign(STATE.quaternion, new Quaternion(x, y, z, cos(half)).mult(before).normalize(), 4)
  }
}
