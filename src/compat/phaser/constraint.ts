// The fork's `Constraint`: ours, with the style that Phaser's debug drawing reads.
import { Constraint, type IConstraintDefinition } from '../matter/constraints/constraint'
import { type Fork, numberedBy } from './fork'

const ours = { ...Constraint }

/** Phaser fills these in from its debug settings. */
const UNSTYLED = {
  lineColor: null,
  lineOpacity: null,
  lineThickness: null,
  pinSize: null,
  anchorColor: null,
  anchorSize: null,
}

export function constraintMethods(fork: Fork): object {
  const createOurs = numberedBy(fork, ours.create)
  return {
    ...ours,

    create(options: IConstraintDefinition): Constraint {
      // Phaser's factory lets a length of null through, and its solver takes that for 0.
      const constraint = createOurs(options.length === null ? { ...options, length: 0 } : options)
      const { visible, type, anchors } = constraint.render
      constraint.render = { visible, type, anchors, ...UNSTYLED, ...options.render }
      return constraint
    },
  }
}
