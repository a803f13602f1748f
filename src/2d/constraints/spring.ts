import { type SharedSpringOptions, SpringBase } from '../../core/joints/spring'
import type { Vec2, Vec2Like } from '../maths/vec2'
import type { Types } from './types'

export type SpringOptions<Vector extends Vec2Like = Vec2> = SharedSpringOptions<Vector>

/** A damped spring that acts as a plain force: call `addToWorld`, or else `applyForce` once for each step. */
export class Spring extends SpringBase<Types> {}
