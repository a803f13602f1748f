import { CORE } from '../hidden'
import { axesOf } from '../body/solver-body'
import { LABEL, refuse } from '../validate'
import { Constraint, type ConstraintOptions, MAKE_CORE } from './constraint'
import { constraintCore, HAS_OWN_UPDATE } from './constraint-core'
import { DEFINITION, type JointDefinition } from './definition'
import { JointCore } from './joint-core'
import { type JointSpring, type JointSpringOptions, setSpring, springOf } from './joint-spring'
import { setNumber, settingsOf, vectors } from './settings'
import type { JointTypes } from './types'

export type JointOptions<VectorLike> = ConstraintOptions & {
  /** Where the joint takes hold of each body, in that body's frame. */
  pivotA?: VectorLike
  pivotB?: VectorLike
  maxForce?: number
  spring?: JointSpringOptions
}

/** What every built-in constraint has. The kernel solves it, so one that nobody edits costs no JavaScript. */
export abstract class Joint<T extends JointTypes> extends Constraint<T> {
  /** @internal */
  declare readonly [CORE]: JointCore<T>

  constructor(bodyA: T['Body'], bodyB: T['Body'], options: JointOptions<T['VectorLike']>) {
    super(bodyA, bodyB, options)
    if (options.maxForce !== undefined) {
      this.maxForce = options.maxForce
      const { settings } = constraintCore(this)
      settings.motor &&= { ...settings.motor, minForce: -settings.maxForce, maxForce: settings.maxForce }
    }
    if (options.pivotA != null) vectors.set(this, 'pivotA', options.pivotA)
    if (options.pivotB != null) vectors.set(this, 'pivotB', options.pivotB)
    if (options.spring !== undefined) this.spring = options.spring
  }

  get pivotA(): T['Vector'] {
    return vectors.get(this, 'pivotA')
  }
  set pivotA(value: T['VectorLike']) {
    vectors.set(this, 'pivotA', value)
  }

  get pivotB(): T['Vector'] {
    return vectors.get(this, 'pivotB')
  }
  set pivotB(value: T['VectorLike']) {
    vectors.set(this, 'pivotB', value)
  }

  /** The greatest force, or torque, with which each part of the joint holds. A write leaves a motor's limit alone. */
  get maxForce(): number {
    return settingsOf(this).maxForce
  }
  set maxForce(value: number) {
    const core = constraintCore(this)
    const old = core.settings.maxForce
    setNumber(this, 'maxForce', value, 0, Infinity)
    if (core.settings.maxForce !== old) core.adapter?.resetBounds()
  }

  /** Draws the pivots to their place as a spring does. While it is all zeros, there is no spring. */
  get spring(): JointSpring {
    return springOf(constraintCore(this))
  }
  set spring(options: JointSpringOptions) {
    setSpring(constraintCore(this), options)
  }

  override get equations(): T['Equation'][] {
    const adapter = constraintCore(this).useAdapter()
    adapter.aimIfStale()
    return adapter.list
  }
  override set equations(equations: T['Equation'][]) {
    if (Array.isArray(equations)) this.equations.splice(0, Infinity, ...equations)
    else refuse(this, 'equations', 'an array', equations)
  }

  override getWorldPivotA(target?: T['Vector']): T['Vector'] {
    const { bodyA, settings } = constraintCore(this)
    return bodyA.pointToWorldFrame(settings.pivotA, target)
  }

  override getWorldPivotB(target?: T['Vector']): T['Vector'] {
    const { bodyB, settings } = constraintCore(this)
    return bodyB.pointToWorldFrame(settings.pivotB, target)
  }

  override update(): void {
    const core = constraintCore(this)
    if (core.definition.equations?.aim) core.useAdapter().aim()
  }

  /** A motor comes back as it was when the joint was disabled. */
  override enable(): void {
    const core = constraintCore(this)
    const { motor, isDisabled } = core.settings
    if (core.useAdapter().areAllEnabled && core.isEnabled) return
    super.enable()
    if (motor) core.change('motor', { ...motor, enabled: motor.enabled || (isDisabled && motor.wasEnabled) })
  }

  override disable(): void {
    const core = constraintCore(this)
    const { motor, isDisabled } = core.settings
    if (motor?.hasEquation && !isDisabled) core.change('motor', { ...motor, wasEnabled: motor.enabled })
    super.disable()
  }

  /** @internal */
  abstract get [DEFINITION](): JointDefinition<T>

  /** @internal */
  override [MAKE_CORE](bodyA: T['Body'], bodyB: T['Body'], Core = JointCore): JointCore<T> {
    const definition = this[DEFINITION]
    const { axes } = definition.dimension
    if (axesOf(bodyB) !== axesOf(bodyA)) refuse(this[LABEL], 'bodyB', "a Body of the other's dimension", bodyB)
    if (axesOf(bodyA) !== axes) throw new TypeError(`${this[LABEL]}: its bodies must be ${axes}D bodies.`)
    const core = new Core(this, definition, bodyA, bodyB)
    // Only our own classes name a definition.
    core.mayGetClassFields = !Object.hasOwn(Object.getPrototypeOf(this), DEFINITION)
    return core
  }

  /** @internal */
  override get [HAS_OWN_UPDATE](): boolean {
    return this.update !== Joint.prototype.update
  }
}

/** @internal For getters such as `equationX`. A negative index counts from the end. */
export function equationOf<Equation>(joint: { readonly [CORE]: JointCore }, index: number): Equation {
  const adapter = constraintCore(joint).useAdapter()
  adapter.aimIfStale()
  return adapter.own.at(index) as Equation
}
