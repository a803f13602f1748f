import * as solid from '../../3d'
import { standForParent } from './leniency'

export type Narrowphase = solid.Narrowphase
export const Narrowphase: typeof solid.Narrowphase = class Narrowphase extends solid.Narrowphase {
  static {
    standForParent(this)
  }

  override enableFrictionReduction = false
}

/** For each pair of shapes, the bits of their two `Shape.types`. */
export const COLLISION_TYPES = {
  sphereSphere: 1,
  spherePlane: 3,
  boxBox: 4,
  sphereBox: 5,
  planeBox: 6,
  convexConvex: 16,
  sphereConvex: 17,
  planeConvex: 18,
  boxConvex: 20,
  sphereHeightfield: 33,
  boxHeightfield: 36,
  convexHeightfield: 48,
  sphereParticle: 65,
  planeParticle: 66,
  boxParticle: 68,
  convexParticle: 80,
  cylinderCylinder: 128,
  sphereCylinder: 129,
  planeCylinder: 130,
  boxCylinder: 132,
  convexCylinder: 144,
  heightfieldCylinder: 160,
  particleCylinder: 192,
  sphereTrimesh: 257,
  planeTrimesh: 258,
} as const

export type CollisionType = (typeof COLLISION_TYPES)[keyof typeof COLLISION_TYPES]

export type ConvexPolyhedronContactPoint = { point: solid.Vec3; normal: solid.Vec3; depth: number }

function keyOf(bodyA: { id: number }, bodyB: { id: number }): string {
  return `${Math.max(bodyA.id, bodyB.id)}-${Math.min(bodyA.id, bodyB.id)}`
}

/** One flag for each two bodies, found by their ids. */
export class ObjectCollisionMatrix {
  matrix: Record<string, boolean> = {}

  get(bodyA: solid.Body, bodyB: solid.Body): boolean {
    return keyOf(bodyA, bodyB) in this.matrix
  }

  set(bodyA: solid.Body, bodyB: solid.Body, value: boolean): void {
    if (value) this.matrix[keyOf(bodyA, bodyB)] = true
    else delete this.matrix[keyOf(bodyA, bodyB)]
  }

  reset(): void {
    this.matrix = {}
  }

  /** Has nothing to do: it grows as it is filled. */
  setNumObjects(_count: number): void {}
}
