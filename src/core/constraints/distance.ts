import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { Dimension } from './constraint'
import { Joint, type JointOptions } from './joint'
import { JointLimits, type JointLimitsOptions } from './joint-limits'
import type { Plan, Row } from './plan'
import { LARGEST_SETTING } from './watched-vector'

export type DistanceOptions<Vector> = JointOptions<Vector> & {
  /** By default, how far apart the pivots are at the start. */
  distance?: number
  limits?: JointLimitsOptions
}

/** Keeps two points `distance` apart: as a rod, as a spring, or as a rope that is slack between its `limits`. */
export abstract class DistanceBase<D extends Dimension> extends Joint<D> {
  #limits = new JointLimits(this)

  /** The third argument is `distance`, or any of the options. */
  constructor(bodyA: D['Body'], bodyB: D['Body'], distance?: number | DistanceOptions<D['Vector']>, maxForce?: number) {
    const options = typeof distance === 'object' ? { maxForce, ...distance } : { distance, maxForce }
    super(bodyA, bodyB, options)
    this.distance = Math.min(this.currentDistance, LARGEST_SETTING)
    if (options.distance !== undefined) this.distance = options.distance
    if (options.limits !== undefined) this.limits = options.limits
  }

  /** The length of the rod, or of the spring at rest. */
  get distance(): number {
    return this.jointSettings.distance
  }
  set distance(value: number) {
    this.writeSetting('distance', value, 0, LARGEST_SETTING)
  }

  /** The least and greatest length. With either set, only a `spring` acts between them. */
  get limits(): JointLimits {
    return this.#limits
  }
  set limits(options: JointLimitsOptions) {
    this.#limits.assign(options)
  }

  /** How far apart the pivots are now. */
  get currentDistance(): number {
    return this.getWorldPivotA().distanceTo(this.getWorldPivotB())
  }

  /** Its `multiplier` is negative under tension. */
  get distanceEquation(): D['ContactEquation'] {
    return this.equationAt(0) as D['ContactEquation']
  }

  /** @internal */
  override get equationsSuffice(): boolean {
    return super.equationsSuffice && !this.#limits.isSet
  }

  /** @internal */
  override makeEquations(): D['Equation'][] {
    const equation = new this.space.ContactEquation(this.bodyA, this.bodyB, this.maxForce)
    equation.minForce = -this.maxForce
    return [equation]
  }

  /** @internal The equation's two points meet in the middle of the rod. */
  override aimEquations(): void {
    const { ni, ri, rj } = this.distanceEquation
    this.getWorldPivotB().vsub(this.getWorldPivotA()).unit(ni)
    this.bodyA.vectorToWorldFrame(this.vector('pivotA'), ri).addScaledVector(this.distance / 2, ni, ri)
    this.bodyB.vectorToWorldFrame(this.vector('pivotB'), rj).addScaledVector(-this.distance / 2, ni, rj)
  }

  /** @internal */
  override planRows(): Plan {
    const measure = { kind: RowKind.Distance, equation: 0 }
    const spring = this.springIfSet
    const mode = spring || !this.#limits.isSet ? RowMode.Hold : RowMode.Off
    const rod: Row = { ...measure, mode, target: this.distance, ...(spring?.softness ?? this.anchorSpring) }
    return {
      anchorA: this.vector('pivotA'),
      anchorB: this.vector('pivotB'),
      rows: [rod, ...this.#limits.planRows(measure)],
    }
  }
}
