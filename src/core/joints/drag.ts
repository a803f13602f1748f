import { bodyCore } from '../body/body'
import type { Dimension } from '../dimension'
import { locate } from '../saved/errors'
import { type Field, unsaveable } from '../saved/fields'
import { savedSpring } from '../saved/joint-fields'
import { axesOf } from '../body/solver-body'
import { checkOptions, refuse } from '../validate'
import type { JointDefinition, JointEquations } from './definition'
import { equationOf, Joint, type JointOptions } from './joint'
import { pointToPointJoint } from './point-to-point'
import type { JointTypes } from './types'

export type DragOptions<VectorLike> = Pick<JointOptions<VectorLike>, 'maxForce' | 'spring' | 'breakForce'> & {
  /** The point of the body that is grabbed, in the world's frame. By default its origin. */
  target?: VectorLike
}

/** The default limit on the pull, in m/s² of the body's mass: brisk, and too weak to force it through a wall. */
const PULL_PER_MASS = 1000
const DEFAULT_SPRING = { frequency: 5, dampingRatio: 0.7 }

/** The first bodies that drags have made for themselves. */
const hands = new WeakSet<object>()

/** @internal A point constraint with a spring. Its first body is not saved, since it makes that itself. */
export function dragJoint<T extends JointTypes>(
  dimension: Dimension,
  equations: JointEquations<T>,
): JointDefinition<T> {
  return {
    ...pointToPointJoint(dimension, equations),
    ownsBodyA: true,
    saved(common, vector) {
      const fields = Object.fromEntries(Object.entries(common).filter(([key]) => key !== 'bodyA'))
      const target: Field = {
        ...vector,
        get: (drag) => drag.bodyA,
        write: (hand, path, links) =>
          hands.has(bodyCore(hand))
            ? vector.write(hand.position, path, links)
            : unsaveable(path, "the drag's bodyA has been replaced"),
      }
      return { ...fields, target, spring: savedSpring() }
    },
    load: (Class, { bodyB, target }) => locate('bodyB', {}, '', () => new Class(bodyB, { target })),
  }
}

/** Pulls a point of `bodyB` towards `target`, for a pointer. `bodyA` is a static body of its own, in no world. */
export abstract class DragBase<T extends JointTypes> extends Joint<T> {
  constructor(hand: T['Body'], body: T['Body'], options: DragOptions<T['VectorLike']>) {
    if (!axesOf(body)) refuse('DragConstraint', 'body', 'a Body', body)
    checkOptions('DragConstraint', options)
    const unitsPerMeter = bodyCore(body).host?.unitsPerMeter ?? 1
    const { maxForce = PULL_PER_MASS * unitsPerMeter * body.mass, spring = DEFAULT_SPRING, breakForce } = options
    hands.add(bodyCore(hand))
    hand.position.copy(options.target ?? body.position)
    super(hand, body, { pivotB: body.pointToLocalFrame(hand.position), maxForce, spring, breakForce })
  }

  /** Where the pointer is, in the world's frame. */
  get target(): T['Vector'] {
    return this.bodyA.position
  }
  set target(value: T['VectorLike']) {
    this.bodyA.position = value
  }

  get equationX(): T['ContactEquation'] {
    return equationOf(this, 0)
  }

  get equationY(): T['ContactEquation'] {
    return equationOf(this, 1)
  }
}
