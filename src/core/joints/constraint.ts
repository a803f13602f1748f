import { EventTarget } from '../event-target'
import { attachCore, CORE, coreOf } from '../hidden'
import { axesOf, rejectAs, unwrapBody } from '../body/solver-body'
import { acceptsObject, LABEL, refuse, reject, REJECT } from '../validate'
import { ConstraintCore, constraintCore, constraintSettings, HAS_OWN_UPDATE } from './constraint-core'
import { setNumber, settingsOf } from './settings'
import type { JointTypes } from './types'

export type ConstraintOptions = {
  /** Whether the two bodies collide with each other. */
  collideConnected?: boolean
  /** If false, making the constraint and adding it leave sleeping bodies asleep. */
  wakeUpBodies?: boolean
  breakForce?: number
  breakTorque?: number
}

/** What each type of event carries, for `on`. */
interface ConstraintEvents<T extends JointTypes> {
  /** The load on `bodyB` has passed `breakForce` or `breakTorque`. */
  break: { constraint: Constraint<T>; force: T['Vector']; torque: T['Torque'] }
}

/** @internal A method of a constraint, which its constructor calls once `bodyA` has been checked. */
export const MAKE_CORE: unique symbol = Symbol('make core')

let isMakingQuietly = false

/** @internal The constraints that are made meanwhile wake nothing, since a load that may yet fail is making them. */
export function makeQuietly<T>(make: () => T): T {
  const was = isMakingQuietly
  isMakingQuietly = true
  try {
    return make()
  } finally {
    isMakingQuietly = was
  }
}

/**
 * Joins two bodies by equations. A subclass fills `equations`, and keeps them current in `update`.
 * It dispatches `break` when its load passes `breakForce` or `breakTorque`.
 */
export class Constraint<T extends JointTypes = JointTypes> extends EventTarget<ConstraintEvents<T>> {
  static idCounter = 0

  /** @internal */
  declare readonly [CORE]: ConstraintCore<T['Body']>
  id = Constraint.idCounter++

  constructor(bodyA: T['Body'], bodyB: T['Body'], options: ConstraintOptions = {}) {
    super()
    if (!axesOf(bodyA)) refuse(this[LABEL], 'bodyA', 'a Body', bodyA)
    const core = attachCore(this, this[MAKE_CORE](unwrapBody(bodyA), unwrapBody(bodyB)))
    acceptsBody(core, 'bodyB', core.bodyB, core.bodyA)
    if (!acceptsObject(this, 'options', options)) options = {}
    if (options.collideConnected !== undefined) this.collideConnected = options.collideConnected
    if (options.breakForce !== undefined) this.breakForce = options.breakForce
    if (options.breakTorque !== undefined) this.breakTorque = options.breakTorque
    if (options.wakeUpBodies === false) core.settings.wakeUpBodies = false
    else if (!isMakingQuietly) for (const body of [bodyA, bodyB]) if (axesOf(body)) body.wakeUp()
  }

  get bodyA(): T['Body'] {
    return constraintCore(this).bodyA
  }
  set bodyA(value: T['Body']) {
    const [core, body] = [constraintCore(this), unwrapBody(value)]
    if (body !== core.bodyA && acceptsBody(core, 'bodyA', body, core.bodyB)) core.setBodies(body, core.bodyB)
  }

  get bodyB(): T['Body'] {
    return constraintCore(this).bodyB
  }
  set bodyB(value: T['Body']) {
    const [core, body] = [constraintCore(this), unwrapBody(value)]
    if (body !== core.bodyB && acceptsBody(core, 'bodyB', body, core.bodyA)) core.setBodies(core.bodyA, body)
  }

  get equations(): T['Equation'][] {
    return (constraintCore(this).equations ??= [])
  }
  set equations(equations: T['Equation'][]) {
    if (Array.isArray(equations)) constraintCore(this).equations = equations
    else refuse(this, 'equations', 'an array', equations)
  }

  get collideConnected(): boolean {
    return settingsOf(this).collideConnected
  }
  set collideConnected(value: boolean) {
    constraintCore(this).change('collideConnected', !!value)
  }

  /** It breaks when `reactionForce` is longer than this, in newtons. */
  get breakForce(): number {
    return settingsOf(this).breakForce
  }
  set breakForce(value: number) {
    setNumber(this, 'breakForce', value, 0, Infinity)
  }

  /** It breaks when `reactionTorque` is greater than this, in newton metres. */
  get breakTorque(): number {
    return settingsOf(this).breakTorque
  }
  set breakTorque(value: number) {
    setNumber(this, 'breakTorque', value, 0, Infinity)
  }

  /** A broken constraint stays in its world and does nothing, until `enable` mends it. */
  get isBroken(): boolean {
    return settingsOf(this).isBroken
  }

  get isEnabled(): boolean {
    return constraintCore(this).isEnabled
  }

  /** The force that it put on `bodyB` in the last step, in newtons and in the world's frame. */
  get reactionForce(): T['Vector'] {
    return constraintCore(this).reaction().force
  }

  /** The torque with which it held or drove `bodyB`'s turning in the last step, apart from that of `reactionForce`. */
  get reactionTorque(): T['Torque'] {
    return constraintCore(this).reaction().torque
  }

  /** Where it takes hold of `bodyA`, in the world's frame. */
  getWorldPivotA(target: T['Vector'] = this.bodyA.position.clone()): T['Vector'] {
    target.copy(this.bodyA.position)
    return target
  }

  getWorldPivotB(target: T['Vector'] = this.bodyA.position.clone()): T['Vector'] {
    target.copy(this.bodyB.position)
    return target
  }

  /** Brings the equations up to date with the bodies. The world calls a subclass's own version before each solve. */
  update(): void {
    throw new TypeError(`${this[LABEL]}: a subclass of Constraint must implement update().`)
  }

  enable(): void {
    const core = constraintCore(this)
    for (const equation of this.equations) equation.enabled = true
    core.change('isDisabled', false)
    core.change('isBroken', false)
  }

  disable(): void {
    const core = constraintCore(this)
    for (const equation of this.equations) equation.enabled = false
    core.change('isDisabled', true)
  }

  /** @internal */
  [MAKE_CORE](bodyA: T['Body'], bodyB: T['Body']): ConstraintCore<T['Body']> {
    return new ConstraintCore(this, bodyA, bodyB, constraintSettings())
  }

  /** @internal */
  get [HAS_OWN_UPDATE](): boolean {
    return this.update !== Constraint.prototype.update
  }

  /** @internal */
  get [LABEL](): string {
    return `Constraint ${this.id}`
  }

  /** @internal */
  [REJECT](error: Error): void {
    rejectAs(coreOf(this).bodyA, error)
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'Constraint'
  }
}

function acceptsBody({ constraint, dimension }: ConstraintCore, field: string, body: unknown, other: unknown): boolean {
  if (axesOf(body) !== dimension.axes) return refuse(constraint, field, "a Body of the other's dimension", body)
  if (body !== other) return true
  return reject(constraint, new RangeError(`${constraint[LABEL]}: bodyA and bodyB must be different bodies.`))
}
