import type { Space } from '../../core/constraints/joint'
import type { Body } from '../body'
import { ContactEquation } from '../equations/contact-equation'
import { Equation } from '../equations/equation'
import { Vec2 } from '../maths/vec2'

/** The classes that the shared constraints use in this dimension. */
export interface Types {
  Body: Body
  Vector: Vec2
  Angular: number
  Equation: Equation
  ContactEquation: ContactEquation
}

/** @internal */
export const SPACE: Space<Types> = {
  axes: [/* @__PURE__ */ new Vec2(1, 0), /* @__PURE__ */ new Vec2(0, 1)],
  Equation,
  ContactEquation,
}
