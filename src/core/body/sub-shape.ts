import type { Dimension } from '../dimension'
import type { Scaling } from '../geometry'
import { coreOf } from '../hidden'
import { MAX_OFFSET } from '../limits'
import { toTriple } from '../matrices'
import type { ShapeBase } from '../shape'
import { acceptsVector, type Components, type Owner, refuse } from '../validate'
import { scalingFrom } from './scaling'

/** A shape in its place on a body. An edit makes a new one with the same key. */
export interface SubShape {
  readonly key: number
  readonly shape: ShapeBase
  readonly offset: readonly number[]
  /** As it was written. */
  readonly orientation: readonly number[]
  /** As the kernel takes it. */
  readonly rotation: readonly number[]
  /** Null for a scale of one. It is along the shape's own axes. */
  readonly scaling: Scaling | null
}

export const ORIGIN: readonly number[] = [0, 0, 0]

let lastKey = 0

/** The shape itself, which the value may be a Proxy of. Null if it was refused. */
export function shapeFrom(dimension: Dimension, owner: Owner, value: unknown): ShapeBase | null {
  if (!dimension.isShape(value)) return refuse(owner, 'shape', `a ${dimension.axes}D Shape`, value) || null
  const core = coreOf(value as ShapeBase)
  if (core.mayGetClassFields) core.adoptClassFields()
  return core.shape
}

/** Checks what is to be put on a body. Null if it was refused. */
export function subShapeFrom(
  dimension: Dimension,
  owner: Owner,
  given: unknown,
  offset?: Components | null,
  rotation?: unknown,
  scale?: Components | null,
  key = ++lastKey,
): SubShape | null {
  const shape = shapeFrom(dimension, owner, given)
  if (shape === null) return null
  if (offset != null && !acceptsVector(owner, 'offset', offset, dimension.axes, MAX_OFFSET)) return null
  const orientation = rotation == null ? dimension.identity : dimension.readOrientation(owner, 'orientation', rotation)
  if (orientation === null) return null
  const scaling = scale == null ? null : scalingFrom(owner, 'scale', shape, scale)
  if (scaling === undefined) return null
  coreOf(shape).isOnBody = true
  return {
    key,
    shape,
    offset: offset == null ? ORIGIN : toTriple(offset, dimension.axes),
    orientation,
    rotation: dimension.rotationOf(orientation),
    scaling,
  }
}
