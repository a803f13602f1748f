import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { Dimension } from '../dimension'
import { CORE } from '../hidden'
import { MAX_POSITION } from '../limits'
import { pivotSoftnessOf } from './build-rows'
import { constraintCore } from './constraint-core'
import type { JointDefinition, JointEquations, JointSettings } from './definition'
import { equationOf, Joint, type JointOptions } from './joint'
import type { JointCore } from './joint-core'
import { isLimited, type JointLimits, type JointLimitsOptions, type Limits } from './joint-limits'
import { limitRows, limitsOf, NO_LIMITS, setLimits } from './joint-limits'
import { isSpring } from './joint-spring'
import { rowOf } from './rows'
import { setNumber, settingsOf } from './settings'
import type { JointTypes } from './types'

export type DistanceOptions<VectorLike> = JointOptions<VectorLike> & {
  /** By default, how far apart the pivots are at the start. */
  distance?: number
  limits?: JointLimitsOptions
}

/** @internal */
interface DistanceSettings<T extends JointTypes> extends JointSettings<T> {
  distance: number
  limits: Limits
}

/** @internal */
export function distanceJoint<T extends JointTypes>(
  dimension: Dimension,
  equations: JointEquations<T, DistanceSettings<T>>,
): JointDefinition<T, DistanceSettings<T>> {
  return {
    dimension,
    settings: () => ({ distance: 0, limits: NO_LIMITS }),

    // C = |pB − pA|, between the pivots in the world.
    // A rod or a spring holds C = distance. A rope only keeps lower ≤ C ≤ upper.
    rows(joint) {
      const { distance, limits, spring } = joint.settings
      const length = { kind: RowKind.Distance, equation: 0 }
      const mode = isSpring(spring) || !isLimited(limits) ? RowMode.Hold : RowMode.Off
      return [rowOf(length, mode, { target: distance, ...pivotSoftnessOf(joint) }), ...limitRows(limits, length)]
    },

    saved: (common, _vector, { number, savedLimits }) => ({ ...common, distance: number, limits: savedLimits() }),
    equations,
  }
}

/** Keeps two points `distance` apart: as a rod, as a spring, or as a rope that is slack between its `limits`. */
export abstract class DistanceBase<T extends JointTypes> extends Joint<T> {
  /** @internal */
  declare readonly [CORE]: JointCore<T, DistanceSettings<T>>

  /** The third argument is `distance`, or any of the options. */
  constructor(
    bodyA: T['Body'],
    bodyB: T['Body'],
    distance?: number | DistanceOptions<T['VectorLike']>,
    maxForce?: number,
  ) {
    const options = typeof distance === 'object' ? { maxForce, ...distance } : { distance, maxForce }
    super(bodyA, bodyB, options)
    this.distance = Math.min(this.currentDistance, MAX_POSITION)
    if (options.distance !== undefined) this.distance = options.distance
    if (options.limits !== undefined) this.limits = options.limits
  }

  /** The length of the rod, or of the spring at rest. */
  get distance(): number {
    return settingsOf(this).distance
  }
  set distance(value: number) {
    setNumber(this, 'distance', value, 0, MAX_POSITION)
  }

  /** The range of its length. With either end set, only a `spring` acts between them. */
  get limits(): JointLimits {
    return limitsOf(constraintCore(this))
  }
  set limits(options: JointLimitsOptions) {
    setLimits(constraintCore(this), options)
  }

  /** How far apart the pivots are now. */
  get currentDistance(): number {
    return this.getWorldPivotA().distanceTo(this.getWorldPivotB())
  }

  /** Its `multiplier` is negative under tension. */
  get distanceEquation(): T['ContactEquation'] {
    return equationOf(this, 0)
  }
}
