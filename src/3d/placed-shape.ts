import { LoneShapes } from '../core/queries/lone-shapes'
import { PlacedShapeBase } from '../core/queries/placed-shape'
import { dimension } from './dimension'
import type { QuaternionLike } from './maths/quaternion'
import type { Vec3Like } from './maths/vec3'
import type { Types } from './types'
import { factory } from './world'

const loneShapes = new LoneShapes(dimension, factory)

/** A shape at a pose, in no world, to ask about rays, points and other shapes. */
export class PlacedShape extends PlacedShapeBase<Types> {
  constructor(shape: Types['Shape'], position?: Vec3Like, quaternion?: QuaternionLike) {
    super(loneShapes, shape, position, quaternion)
  }
}
