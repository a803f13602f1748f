import { KERNEL } from 'kernel-2d'
import { KernelPool } from '../bridge/kernel-pool'
import { acceptsNumber } from '../core/input'
import { MAX_POSITION } from '../core/limits'
import { cos, sin } from '../core/trig'
import { defineViews } from '../core/views'
import type { Space } from '../core/vocabulary'
import type { Body } from './body'
import type { Constraint } from './constraints/constraint'
import type { ContactEquation } from './equations/contact-equation'
import type { FrictionEquation } from './equations/friction-equation'
import { AABB } from './maths/aabb'
import { Vec2 } from './maths/vec2'
import type { Narrowphase } from './narrowphase'
import type { RaycastResult } from './raycast-result'
import { Shape } from './shapes/shape'
import type { World } from './world'

/** The types of the 2D engine, for the classes that it shares with the 3D one. */
export interface Types {
  Vector: Vec2
  Rotation: number
  Turned: { angle?: number }
  Bounds: AABB
  Shape: Shape
  Body: Body
  World: World
  Constraint: Constraint
  Narrowphase: Narrowphase
  RaycastResult: RaycastResult
  Contact: ContactEquation
  Friction: FrictionEquation
}

const NO_ANGLE = [0, 0, 0, 0]
const NO_ROTATION = [1, 0, 0, 0]

const vectorViews = defineViews(Vec2, 2)

/** @internal */
export const space: Space = {
  axes: 2,
  pool: new KernelPool(KERNEL, 2),
  StateVector: vectorViews[0],
  LinkedVector: vectorViews[1],
  noOrientation: NO_ANGLE,
  rotationName: 'angle',
  vector: (x, y) => new Vec2(x, y),
  bounds: () => new AABB(),
  isShape: (shape) => shape instanceof Shape,
  readOrientation: (owner, field, value) =>
    acceptsNumber(owner, field, value, -MAX_POSITION, MAX_POSITION) ? [0, 0, value, 0] : null,
  showOrientation: (link) => link.read()[2],
  rotationOf: ([, , angle]) => (angle === 0 ? NO_ROTATION : [cos(angle), sin(angle), 0, 0]),
  matrixOf: ([, , angle]) => [cos(angle), -sin(angle), 0, sin(angle), cos(angle), 0, 0, 0, 1],
  tangentsOf: (normal) => [new Vec2(-normal.y, normal.x)],
}

/**
 * For places where WebAssembly may not be compiled from bytes. Give it a module made from
 * `clatter-physics/kernel-2d.wasm`, before the first `World`.
 */
export function useKernelModule(module: WebAssembly.Module): void {
  space.pool.useModule(module)
}
