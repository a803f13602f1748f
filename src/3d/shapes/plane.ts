import { encodeHalfSpace } from '../../bridge/geometry-3d'
import { type Geometry, MasslessGeometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { BUILD } from '../../core/shape'
import type { QuaternionLike } from '../maths/quaternion'
import { Transform } from '../maths/transform'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { Shape, SHAPE_TYPES } from './shape'

class HalfSpaceGeometry extends MasslessGeometry {
  override scaleNeeded([, , z]: readonly number[]): string | undefined {
    return z > 0 ? undefined : 'above zero along z for a Plane, which is turned over by its orientation'
  }
}

const HALF_SPACE = new HalfSpaceGeometry(Number.MAX_VALUE, encodeHalfSpace)

/** Everything below z = 0. To make a floor with y up, turn it by -π/2 about x. */
export class Plane extends Shape {
  constructor() {
    super({ type: SHAPE_TYPES.PLANE })
    coreOf(this).build()
  }

  override volume(): number {
    return Number.MAX_VALUE
  }

  /** The box has one finite side if the plane faces exactly along an axis, and otherwise none. */
  override calculateWorldAABB(position: Vec3Like, quaternion: QuaternionLike, min: Vec3, max: Vec3): void {
    const normal = Transform.vectorToWorldFrame(quaternion, new Vec3(0, 0, 1))
    const sideways = Math.abs(normal.x) + Math.abs(normal.y) + Math.abs(normal.z) - 1e-12
    for (const axis of ['x', 'y', 'z'] as const) {
      min[axis] = -normal[axis] > sideways ? position[axis] : -Number.MAX_VALUE
      max[axis] = normal[axis] > sideways ? position[axis] : Number.MAX_VALUE
    }
  }

  /** @internal */
  override [BUILD](): Geometry<never> {
    return HALF_SPACE
  }
}
