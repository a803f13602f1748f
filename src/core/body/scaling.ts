import { Scaling } from '../geometry'
import { coreOf } from '../hidden'
import { MAX_OFFSET, MAX_SCALE, MIN_SCALE } from '../limits'
import type { ShapeBase } from '../shape'
import { acceptsVector, type Components, type Owner, refuse } from '../validate'

/** Null for a scale of one, and undefined if it was refused. */
export function scalingFrom(
  owner: Owner,
  field: string,
  shape: ShapeBase,
  scale: Components,
): Scaling | null | undefined {
  if (!acceptsVector(owner, field, scale, 3, MAX_SCALE)) return undefined
  const factors = [scale.x, scale.y, scale.z!]
  if (factors.every((factor) => factor === 1)) return null
  const { geometry } = coreOf(shape)
  const sizes = factors.map(Math.abs)
  const radius = geometry?.boundingRadius ?? 0
  let wanted = geometry?.scaleNeeded(factors)
  if (Math.min(...sizes) < MIN_SCALE) wanted = `at least ${MIN_SCALE} in size along each axis`
  else if (radius <= MAX_OFFSET && radius * Math.max(...sizes) > MAX_OFFSET)
    wanted = `small enough to keep the shape within ${MAX_OFFSET} of its origin`
  if (wanted === undefined) return new Scaling(factors)
  return void refuse(owner, field, wanted, factors.join(', '), RangeError)
}
