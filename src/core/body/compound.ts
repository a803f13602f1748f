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
  if (subShapes.length > 0) core.boundsOf(subShapes[0], lowerBound, upperBound)
  else upperBound.copy(lowerBound.copy(dimension.vector(...originOf(core))))
  if (subShapes.length < 2) return bounds
  const lower = dimension.vector()
  const upper = dimension.vector()
  for (let i = 1; i < subShapes.length; i++) {
    core.boundsOf(subShapes[i], lower, upper)
    lowerBound.set(Math.min(lowerBound.x, lower.x), Math.min(lowerBound.y, lower.y), Math.min(lowerBound.z!, lower.z!))
    upperBound.set(Math.max(upperBound.x, upper.x), Math.max(upperBound.y, upper.y), Math.max(upperBound.z!, upper.z!))
  }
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
