import type { BodyBase } from '../core/body/body'
import { BodyCore } from '../core/body/body-core'
import { inverseMomentsOf, principalAxesOf } from '../core/body/mass'
import type { Geometry } from '../core/geometry'
import { coreOf } from '../core/hidden'
import { quaternionMatrix, rotateTensor, rotateVector } from '../core/matrices'
import { originOf } from '../core/body/origin'
import { STATE } from '../core/body/state'
import type { SubShape } from '../core/body/sub-shape'
import { atan2, cos, sin } from '../core/trig'
import { dimension } from './dimension'
import type { Mat3 } from './maths/mat3'
import { Quaternion } from './maths/quaternion'
import { Vec3 } from './maths/vec3'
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
    const [x, y, z] = inverseMomentsOf(this, [0, 0, 0])
    const local = rotateTensor(quaternionMatrix(principalAxesOf(this)), [x, 0, 0, 0, y, 0, 0, 0, z])
    return rotateTensor(quaternionMatrix(this.readAll(STATE.quaternion.slot, 4)), local)
  }

  override poseOf({ offset, rotation }: SubShape): [Vec3, Quaternion] {
    const position = new Vec3(...originOf(this))
    const quaternion = new Quaternion(...dimension.rotationOf(this.readAll(STATE.quaternion.slot, 4)))
    return [quaternion.vmult(new Vec3(...offset)).vadd(position), quaternion.mult(new Quaternion(...rotation))]
  }

  override boundsOf(subShape: SubShape, lower: Vec3, upper: Vec3): void {
    const { shape, scaling } = subShape
    const scaled = scaling && (coreOf(shape).geometryWith(scaling) as Geometry<Point> | undefined)
    if (!scaled || scaled === coreOf(shape).geometry)
      (shape as Shape).calculateWorldAABB(...this.poseOf(subShape), lower, upper)
    else boundGeometry(scaled, scaled.boundingRadius, ...this.poseOf(subShape), lower, upper)
  }

  /** √F I⁻¹ √F L, with F the angular factors. A root on each side keeps the matrix symmetric. */
  override angularResponse(impulse: number[]): number[] {
    const roots = this.settings.angularFactor.map(Math.sqrt)
    const lock = (vector: number[]): number[] => vector.map((component, i) => component * roots[i])
    return lock(rotateVector(this.inverseInertiaTensor, lock(impulse)))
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
