import { RaycastResultBase } from '../core/queries/raycast-result'
import { Vec3 } from './maths/vec3'
import type { Types } from './types'

/** What a ray or a shape cast has hit. Give the same one to many queries, and they allocate nothing. */
export class RaycastResult extends RaycastResultBase<Types> {
  /** Where a ray has hit a triangle: the weights of its three corners, in their order. Otherwise zero. */
  hitBarycentric = new Vec3()

  constructor() {
    super(Vec3)
  }

  override reset(): void {
    super.reset()
    this.hitBarycentric.set(0, 0, 0)
  }
}
