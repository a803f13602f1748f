import * as solid from '../../3d'
import type { Vec3 } from '../../3d'
import { standForParent } from './leniency'

/**
 * Programs tell a rod from a ball joint by whether it has a `pivotA`. So here both pivots read as undefined, for as
 * long as the rod joins the two origins.
 */
export type DistanceConstraint = solid.DistanceConstraint
export const DistanceConstraint: typeof solid.DistanceConstraint = class DistanceConstraint
  extends solid.DistanceConstraint
{
  static {
    standForParent(this)
  }

  override get pivotA(): Vec3 {
    return (this.joinsOrigins ? undefined : super.pivotA)!
  }
  override set pivotA(value: Vec3) {
    super.pivotA = value
  }

  override get pivotB(): Vec3 {
    return (this.joinsOrigins ? undefined : super.pivotB)!
  }
  override set pivotB(value: Vec3) {
    super.pivotB = value
  }

  get joinsOrigins(): boolean {
    return this.vector('pivotA').isZero() && this.vector('pivotB').isZero()
  }
}
