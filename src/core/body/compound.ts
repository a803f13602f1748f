// A body's shapes as a whole: adding and removing them, their bounds and their centroid.
import { ANGULAR_VELOCITY, ORIENTATION, POSITION, PREVIOUS_POSITION, VELOCITY } from '../../bridge/body-record'
import { BodyEdit } from '../../bridge/generated/layout'
import type { Bounds, Rotation } from '../dimension'
import { coreOf } from '../hidden'
import { rotateVector } from '../matrices'
import type { ShapeBase } from '../shape'
import type { Components } from '../validate'
import type { BodyCore } from './body-core'
import { moveCentre } from './center-of-mass'
import { massDistributionOf } from './mass'
import { originOf } from './origin'
import { ORIGIN, subShapeFrom } from './sub-shape'

const AXES = ['x', 'y', 'z'] as const

export function addShape(
  core: BodyCore,
  shape: ShapeBase,
  offset?: Components,
  rotation?: Rotation,
  scale?: Components,
): void {
  const subShape = subShapeFrom(core.dimension, core.body, shape, offset, rotation, scale)
  if (subShape === null) return
  core.host?.reserveFor([subShape], core.isDynamic)
  core.appendSubShape(subShape)
  subShape.shape.body = core.body
}

export function removeShape(core: BodyCore, given: ShapeBase): void {
  if (!core.dimension.isShape(given)) return
  const { shape } = coreOf(given)
  if (core.removeFirstUse(shape) && shape.body === core.body && !core.usesShape(shape)) shape.body = null
}

export function boundingRadiusOf(core: BodyCore): number {
  let radius = 0
  for (const { shape, offset, scaling } of core.subShapes) {
    const [x, y, z] = offset
    radius = Math.max(radius, Math.sqrt(x * x + y * y + z * z) + coreOf(shape).radiusWith(scaling))
  }
  return radius
}

/** A body without shapes is a point. */
export function measureBounds(core: BodyCore, bounds: Bounds): Bounds {
  const { dimension, subShapes } = core
  const { lowerBound, upperBound } = bounds
  const lower = dimension.vector()
  const upper = dimension.vector()
  const [x, y, z] = originOf(core)
  lowerBound.set(x, y, z)
  upperBound.set(x, y, z)
  subShapes.forEach((subShape, index) => {
    core.boundsOf(subShape, lower, upper)
    for (let i = 0; i < dimension.axes; i++) {
      const axis = AXES[i]
      if (index === 0 || lower[axis]! < lowerBound[axis]!) lowerBound[axis] = lower[axis]!
      if (index === 0 || upper[axis]! > upperBound[axis]!) upperBound[axis] = upper[axis]!
    }
  })
  return bounds
}

/** Returns the centroid as it was in the body's frame. With r the shift in the world, the velocity gains ω × r. */
export function moveOriginToCentroid(core: BodyCore): readonly number[] {
  moveCentre(core, ORIGIN)
  const { centre } = massDistributionOf(core)
  const shift = rotateVector(core.dimension.matrixOf(core.readAll(ORIENTATION, 4)), centre)
  const omega = core.readAll(ANGULAR_VELOCITY, 3)
  for (let i = 0; i < 3; i++) {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3]
    core.write(POSITION + i, core.read(POSITION + i) + shift[i])
    core.write(PREVIOUS_POSITION + i, core.read(PREVIOUS_POSITION + i) + shift[i])
    core.write(VELOCITY + i, core.read(VELOCITY + i) + omega[j] * shift[k] - omega[k] * shift[j])
  }
  core.mark(BodyEdit.Pose | BodyEdit.Motion)
  core.setSubShapes(core.subShapes.map((old) => ({ ...old, offset: old.offset.map((value, i) => value - centre[i]) })))
  return centre
}
