import { type SharedSpringOptions, SpringBase } from '../../core/joints/spring'
import type { Vec3, Vec3Like } from '../maths/vec3'
import type { Types } from './types'

export type SpringOptions<Vector extends Vec3Like = Vec3> = SharedSpringOptions<Vector>

/** A damped spring that acts as a plain force: call `addToWorld`, or else `applyForce` once for each step. */
export class Spring extends SpringBase<Types> {}
