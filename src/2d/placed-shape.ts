import { LoneShapes } from '../core/queries/lone-shapes'
import { PlacedShapeBase } from '../core/queries/placed-shape'
import { dimension } from './dimension'
import type { Vec2Like } from './maths/vec2'
import type { Types } from './types'
import { factory } from './world'

const loneShapes = new LoneShapes(dimension, factory)

/** A shape at a pose, in no world, to ask about rays, points and other shapes. */
export class PlacedShape extends PlacedShapeBase<Types> {
  constructor(shape: Types['Shape'], position?: Vec2Like, angle?: number) {
    super(loneShapes, shape, position, angle)
  }
}
