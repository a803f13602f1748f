import { KERNEL } from 'kernel-2d'
import { KernelPool } from '../bridge/kernel-pool'
import type { Dimension } from '../core/dimension'
import { acceptsNumber } from '../core/validate'
import { MAX_POSITION } from '../core/limits'
import { cos, sin } from '../core/trig'
import { defineViews } from '../core/vector-view'
import { AABB } from './maths/aabb'
import { Vec2 } from './maths/vec2'
import { Shape } from './shapes/shape'

const NO_ANGLE = [0, 0, 0, 0]
const NO_ROTATION = [1, 0, 0, 0]

/** A vector's components are asked for one after the other, with the same angle. */
const lastTurn = { angle: NaN, cosine: NaN, sine: NaN }

const vectorViews = defineViews(Vec2, 2)

/** @internal */
export const dimension: Dimension = {
  axes: 2,
  pool: new KernelPool(KERNEL, 2),
  vectorViews,
  identity: NO_ANGLE,
  rotationName: 'angle',
  vector: (x, y) => new Vec2(x, y),
  bounds: () => new AABB(),
  isShape: (shape) => shape instanceof Shape,
  readOrientation: (owner, field, value) =>
    acceptsNumber(owner, field, value, -MAX_POSITION, MAX_POSITION) ? [0, 0, value, 0] : null,
  showOrientation: (property) => property.get()[2],
  rotationOf: ({ 2: angle }) => (angle === 0 ? NO_ROTATION : [cos(angle), sin(angle), 0, 0]),
  matrixOf: ([, , angle]) => [cos(angle), -sin(angle), 0, sin(angle), cos(angle), 0, 0, 0, 1],
  rotateAlong(axis, vector, orientation, at) {
    if (axis === 2) return 0
    const angle = orientation[at + 2]
    if (!Object.is(angle, lastTurn.angle)) {
      lastTurn.angle = angle
      lastTurn.cosine = cos(angle)
      lastTurn.sine = sin(angle)
    }
    return lastTurn.cosine * vector[axis] + lastTurn.sine * (axis === 0 ? -vector[1] : vector[0])
  },
  tangentsOf: (normal) => [new Vec2(-normal.y, normal.x)],
}

/**
 * For places where WebAssembly may not be compiled from bytes. Give it a module made from
 * `clatter-physics/kernel-2d.wasm`, before the first `World`.
 */
export function useKernelModule(module: WebAssembly.Module): void {
  dimension.pool.useModule(module)
}
