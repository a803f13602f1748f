import { Body } from './body'

/** What the constraint graph knows of a contact manifold or a joint. */
@unmanaged
export class Constraint {
  bodyA!: Body
  bodyB!: Body
  /** Its place in its colour's list, or negative while it is not being solved. */
  graphIndex!: i32
  colour!: u8
  /** Points of a manifold, or rows of a joint. */
  count!: u16
}

/** @inline */
export function partnerAcross(constraint: Constraint, body: Body): Body {
  return constraint.bodyA === body ? constraint.bodyB : constraint.bodyA
}
