import { type SharedSpringOptions, SpringBase } from '../../core/constraints/spring'
import type { Vec2 } from '../maths/vec2'
import type { Types } from './space'

export type SpringOptions = SharedSpringOptions<Vec2>

/** A damped spring that acts as a plain force: call `applyForce` once for each step. */
export class Spring extends SpringBase<Types> {}
