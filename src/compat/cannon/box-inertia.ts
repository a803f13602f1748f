// cannon-es gives a body the inertia of a solid box that fills its bounds. Bowling and dice are tuned to that.
import { Quaternion } from '../../3d/maths/quaternion'
import { Vec3 } from '../../3d/maths/vec3'
import { boundGeometry } from '../../3d/shapes/bounds'
import type { Point } from '../../3d/shapes/geometry/points'
import { SHAPE_TYPES } from '../../3d/shapes/shape'
import { BODY_AXES } from '../../core/body/mass-distribution'
import type { SubShape } from '../../core/body/sub-shape'
import type { Geometry, MassData } from '../../core/geometry'
import { coreOf } from '../../core/hidden'

const NO_TURNING: readonly number[] = [0, 0, 0]
const CENTRE = new Vec3()
const turn = new Quaternion()
const lower = new Vec3()
const upper = new Vec3()

/** With a, b and c the sides of the bounds: (b² + c²) / 12, and so on. */
function measure(geometry: Geometry<Point>, rotation: readonly number[]): readonly number[] {
  turn.set(rotation[0], rotation[1], rotation[2], rotation[3])
  boundGeometry(geometry, geometry.boundingRadius, CENTRE, turn, lower, upper)
  const { x, y, z } = upper.vsub(lower, upper)
  return [(y * y + z * z) / 12, (z * z + x * x) / 12, (x * x + y * y) / 12]
}

/** Of a unit of mass, from the shape's bounds on the unturned body. */
export function boxMomentsOf({ shape, rotation, scaling }: SubShape): readonly number[] {
  const geometry = coreOf(shape).geometryWith(scaling) as Geometry<Point> | undefined
  // The bounds of these two are endless, so nothing can turn them.
  if (!geometry || shape.type === SHAPE_TYPES.PLANE || shape.type === SHAPE_TYPES.HEIGHTFIELD) return NO_TURNING
  if (rotation !== BODY_AXES) return measure(geometry, rotation)
  // Equal shapes share their mass data.
  const mass: MassData & { boxMoments?: readonly number[] } = geometry.mass
  return (mass.boxMoments ??= measure(geometry, rotation))
}
