import type { Space } from '../../core/constraints/joint'
import type { Body } from '../body'
import { ContactEquation } from '../equations/contact-equation'
import { Equation } from '../equations/equation'
import { Vec3 } from '../maths/vec3'

/** The classes that the shared constraints use in this dimension. */
export interface Types {
  Body: Body
  Vector: Vec3
  Angular: Vec3
  Equation: Equation
  ContactEquation: ContactEquation
}

/** @internal */
export const SPACE: Space<Types> = {
  axes: [/* @__PURE__ */ new Vec3(1, 0, 0), /* @__PURE__ */ new Vec3(0, 1, 0), /* @__PURE__ */ new Vec3(0, 0, 1)],
  Equation,
  ContactEquation,
}
