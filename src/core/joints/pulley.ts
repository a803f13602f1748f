import { RowKind, RowMode } from '../../bridge/generated/layout'
import type { Dimension } from '../dimension'
import { CORE } from '../hidden'
import { MAX_FACTOR, MAX_POSITION } from '../limits'
import { given, number, optional } from '../saved/fields'
import { acceptsVector, checkOptions } from '../validate'
import { axesOf } from '../body/solver-body'
import { constraintCore } from './constraint-core'
import type { JointDefinition, JointSettings, JointState } from './definition'
import { Joint, type JointOptions } from './joint'
import type { JointCore } from './joint-core'
import { softnessOf } from './joint-spring'
import { rowOf } from './rows'
import { setNumber, settingsOf, vectors } from './settings'
import type { JointTypes } from './types'

export type PulleyOptions<VectorLike> = JointOptions<VectorLike> & {
  /** The fixed points that the rope runs over, in the world's frame. */
  groundA: VectorLike
  groundB: VectorLike
  /** 1 by default. */
  ratio?: number
  /** By default, what the rope measures at the start. */
  length?: number
}

/** @internal */
interface PulleySettings<T extends JointTypes> extends JointSettings<T> {
  groundA: T['Vector']
  groundB: T['Vector']
  ratio: number
  length: number
}

/** @internal */
export function pulleyJoint<T extends JointTypes>(dimension: Dimension): JointDefinition<T, PulleySettings<T>> {
  return {
    dimension,
    settings: () => ({ groundA: dimension.vector(), groundB: dimension.vector(), ratio: 1, length: 0 }),

    // |pA − groundA| + ratio |pB − groundB| ≤ length
    rows({ settings: { groundA, groundB, ratio, length, spring } }) {
      const rope = { kind: RowKind.Pulley, axisA: { x: ratio, y: 0 }, referenceA: groundA, referenceB: groundB }
      return [rowOf(rope, RowMode.AtMost, { target: length, ...softnessOf(spring) })]
    },

    sketch: ({ bodyA, bodyB, settings: { pivotA, pivotB, groundA, groundB } }) => [
      [bodyA.pointToWorldFrame(pivotA), groundA, groundB, bodyB.pointToWorldFrame(pivotB)],
    ],

    saved: (common, vector) => ({
      ...common,
      groundA: vector,
      groundB: vector,
      ratio: given(optional(number, 1)),
      length: number,
    }),
    load: (Class, { bodyA, bodyB, pivotA, pivotB, groundA, groundB, ratio }) =>
      new Class(bodyA, bodyB, { pivotA, pivotB, groundA, groundB, ratio }),
  }
}

function lengthOfSideB({ bodyB, settings }: JointState<JointTypes, PulleySettings<JointTypes>>): number {
  return bodyB.pointToWorldFrame(settings.pivotB).distanceTo(settings.groundB)
}

const withinRange = (length: number): number => Math.min(Math.max(length, 0), MAX_POSITION)

/** A rope from `pivotA` over two fixed points to `pivotB`. It can go slack, and a `spring` makes it elastic. */
export abstract class PulleyBase<T extends JointTypes> extends Joint<T> {
  /** @internal */
  declare readonly [CORE]: JointCore<T, PulleySettings<T>>

  constructor(bodyA: T['Body'], bodyB: T['Body'], options: PulleyOptions<T['VectorLike']>) {
    const { groundA, groundB } = checkOptions('PulleyConstraint', options)
    acceptsVector('PulleyConstraint', 'groundA', groundA, axesOf(bodyA) ?? 2, MAX_POSITION)
    acceptsVector('PulleyConstraint', 'groundB', groundB, axesOf(bodyA) ?? 2, MAX_POSITION)
    super(bodyA, bodyB, options)
    this.groundA = groundA
    this.groundB = groundB
    if (options.ratio !== undefined) this.ratio = options.ratio
    this.length = withinRange(this.currentLength)
    if (options.length !== undefined) this.length = options.length
  }

  /** The fixed point from which `bodyA` hangs, in the world's frame. */
  get groundA(): T['Vector'] {
    return vectors.get(this, 'groundA')
  }
  set groundA(value: T['VectorLike']) {
    vectors.set(this, 'groundA', value)
  }

  get groundB(): T['Vector'] {
    return vectors.get(this, 'groundB')
  }
  set groundB(value: T['VectorLike']) {
    vectors.set(this, 'groundB', value)
  }

  /** How many times the rope's force `bodyB` feels. A write changes `length` too, so that the slack stays the same. */
  get ratio(): number {
    return settingsOf(this).ratio
  }
  set ratio(value: number) {
    const core = constraintCore(this)
    const { ratio: old, length } = core.settings
    setNumber(this, 'ratio', value, 1 / MAX_FACTOR, MAX_FACTOR)
    core.change('length', withinRange(length + (core.settings.ratio - old) * lengthOfSideB(core)))
  }

  /** The most that `currentLength` can be. */
  get length(): number {
    return settingsOf(this).length
  }
  set length(value: number) {
    setNumber(this, 'length', value, 0, MAX_POSITION)
  }

  /** The length of side A, plus `ratio` times that of side B. */
  get currentLength(): number {
    const core = constraintCore(this)
    return this.getWorldPivotA().distanceTo(core.settings.groundA) + core.settings.ratio * lengthOfSideB(core)
  }
}
