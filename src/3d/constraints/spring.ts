import { type SharedSpringOptions, SpringBase } from '../../core/constraints/spring'
import type { Vec3 } from '../maths/vec3'
import type { Types } from './space'

export type SpringOptions = SharedSpringOptions<Vec3>

/** A damped spring that acts as a plain force: call `applyForce` once for each step. */
export class Spring extends SpringBase<Types> {}
