import { adoptClassFields } from '../class-fields'
import { attachCore, CORE, coreBehindProxy } from '../hidden'
import { DEFAULT_STEP } from '../limits'
import { RIGID_STIFFNESS } from '../materials/contact-material'
import type { ShapeBase } from '../shape'
import { acceptsNumber, FINITE, LABEL, REJECT } from '../validate'
import { rejectAs, unwrapBody, worldCentreOf } from '../body/solver-body'
import { accumulate, type JacobianElementBase, type JacobianTypes, responseOf } from './jacobian'

export interface EquationTypes extends JacobianTypes {
  Shape: ShapeBase
  JacobianElement: JacobianElementBase
}

/** @internal The built-in joint that an equation stands for a part of. */
export interface EquationHolder {
  markEdited(): void
  /** A speed has been written to its motor's equation. */
  dropMotorTarget(): void
  /** The equation's force, if the kernel solves it as some of the joint's own rows. */
  forceOf(equation: EquationCore): number | undefined
}

/** @internal All that a snapshot keeps of an equation. Only the rotational ones show the last two. */
export interface EquationSettings {
  enabled: boolean
  minForce: number
  maxForce: number
  a: number
  b: number
  eps: number
  multiplier: number
  targetVelocity: number
  maxAngle: number
}

/** @internal The bound on an equation's force, unless another is given. */
export const DEFAULT_MAX_FORCE = 1e6
const DEFAULT_RELAXATION = 4

/** @internal */
export class EquationCore {
  readonly settings: EquationSettings = {
    enabled: true,
    minForce: 0,
    maxForce: 0,
    a: 0,
    b: 0,
    eps: 0,
    multiplier: 0,
    targetVelocity: 0,
    maxAngle: Math.PI / 2,
  }
  holder: EquationHolder | null = null
  private mayGetClassFields = true

  constructor(readonly equation: EquationBase) {}

  /** Whether it has been made softer than the default: a / (eps · dt) is its stiffness. The 0.999 allows for rounding. */
  get isSoftened(): boolean {
    return this.settings.a < 0.999 * RIGID_STIFFNESS * DEFAULT_STEP * this.settings.eps
  }

  /** Whether a write is new and good. If so the holder has been told, and the caller stores it. */
  acceptsEdit(name: string, old: number, value: number, low: number, high: number): boolean {
    if (value === old || !acceptsNumber(this.equation, name, value, low, high)) return false
    this.holder?.markEdited()
    return true
  }

  /** Returns the equation itself, ready to be solved. */
  use(): EquationBase {
    if (this.mayGetClassFields) adoptClassFields(this.equation)
    this.mayGetClassFields = false
    return this.equation
  }
}

/** `coreOf`, but quicker: each contact that users are shown is an equation. */
let equationCore: (equation: EquationBase) => EquationCore

/**
 * One row of the system that the solver works on: a Jacobian G, a target, a compliance, and bounds on the force.
 * The terms are those of Lacoursière's SPOOK scheme: q is position, W velocity, f force, and iM the inverse mass.
 * In a step of length h, it asks for the impulse λ that solves
 *
 *     (G iM Gᵀ + eps) λ = −a Gq − b GW − h G iM f,   with minForce ≤ λ / h ≤ maxForce
 */
export abstract class EquationBase<T extends EquationTypes = EquationTypes> {
  static idCounter = 0

  static {
    equationCore = (equation) => (#core in equation ? equation.#core : coreBehindProxy(equation))
  }

  /** @internal */
  declare readonly [CORE]: EquationCore
  readonly #core: EquationCore
  id = EquationBase.idCounter++
  bi: T['Body']
  bj: T['Body']
  /** The two shapes, if it comes from a contact. */
  declare si: T['Shape']
  declare sj: T['Shape']
  jacobianElementA: T['JacobianElement']
  jacobianElementB: T['JacobianElement']

  /** @internal */
  constructor(
    Element: new () => T['JacobianElement'],
    bi: T['Body'],
    bj: T['Body'],
    minForce: number,
    maxForce: number,
  ) {
    this.#core = attachCore(this, new EquationCore(this))
    this.bi = unwrapBody(bi)
    this.bj = unwrapBody(bj)
    this.jacobianElementA = new Element()
    this.jacobianElementB = new Element()
    this.minForce = minForce
    this.maxForce = maxForce
    this.setSpookParams(RIGID_STIFFNESS, DEFAULT_RELAXATION, DEFAULT_STEP)
  }

  get enabled(): boolean {
    return equationCore(this).settings.enabled
  }
  set enabled(value: boolean) {
    const { settings, holder } = equationCore(this)
    if (!!value === settings.enabled) return
    settings.enabled = !!value
    holder?.markEdited()
  }

  get minForce(): number {
    return equationCore(this).settings.minForce
  }
  set minForce(value: number) {
    const core = equationCore(this)
    if (core.acceptsEdit('minForce', core.settings.minForce, value, -Infinity, Infinity)) core.settings.minForce = value
  }

  get maxForce(): number {
    return equationCore(this).settings.maxForce
  }
  set maxForce(value: number) {
    const core = equationCore(this)
    if (core.acceptsEdit('maxForce', core.settings.maxForce, value, -Infinity, Infinity)) core.settings.maxForce = value
  }

  /** The weight of the error in position. */
  get a(): number {
    return equationCore(this).settings.a
  }
  set a(value: number) {
    const core = equationCore(this)
    if (core.acceptsEdit('a', core.settings.a, value, 0, FINITE)) core.settings.a = value
  }

  /** The weight of the error in velocity. */
  get b(): number {
    return equationCore(this).settings.b
  }
  set b(value: number) {
    const core = equationCore(this)
    if (core.acceptsEdit('b', core.settings.b, value, 0, FINITE)) core.settings.b = value
  }

  /** The compliance. */
  get eps(): number {
    return equationCore(this).settings.eps
  }
  set eps(value: number) {
    const core = equationCore(this)
    if (core.acceptsEdit('eps', core.settings.eps, value, 0, Infinity)) core.settings.eps = value
  }

  /** The force, or torque, that it applied in the last step. */
  get multiplier(): number {
    const core = equationCore(this)
    return core.holder?.forceOf(core) ?? core.settings.multiplier
  }
  set multiplier(value: number) {
    equationCore(this).settings.multiplier = value
  }

  /** Makes it a spring of this stiffness, which settles in about `relaxation` steps of length `timeStep`. */
  setSpookParams(stiffness: number, relaxation: number, timeStep: number): void {
    if (!acceptsNumber(this, 'stiffness', stiffness, 0, Infinity)) return
    if (!acceptsNumber(this, 'relaxation', relaxation, 0, 1e30)) return
    if (!acceptsNumber(this, 'timeStep', timeStep, 1e-9, 1e9)) return
    // a = s / h,  b = s d,  eps = s / (h² k),  where s = 4 / (1 + 4 d)
    const share = 4 / (1 + 4 * relaxation)
    this.a = share / timeStep
    this.b = share * relaxation
    this.eps = share / (timeStep * timeStep * stiffness)
  }

  /**
   * The right-hand side, −a·Gq − b·GW − h·GiMf. The solver passes the step length alone, and a subclass overrides
   * that form to fill in its Jacobian first.
   */
  computeB(a: number, b?: number, h?: number): number {
    if (b === undefined || h === undefined) return rightHandSide(this, this.computeGq(), this.computeGW(), a)
    return -a * this.computeGq() - b * this.computeGW() - h * this.computeGiMf()
  }

  /** The diagonal term, GiMGt + eps. */
  computeC(): number {
    return this.computeGiMGt() + this.eps
  }

  /** Of the positions of the two centres of mass. */
  computeGq(): number {
    const { bi, bj, jacobianElementA: a, jacobianElementB: b } = this
    return a.spatial.dot(worldCentreOf(bi)) + b.spatial.dot(worldCentreOf(bj))
  }

  computeGW(): number {
    const { bi, bj, jacobianElementA: a, jacobianElementB: b } = this
    return a.multiplyVectors(bi.velocity, bi.angularVelocity) + b.multiplyVectors(bj.velocity, bj.angularVelocity)
  }

  /** G times the change of velocity that `addToWlambda` has gathered on the two bodies. */
  computeGWlambda(): number {
    const { bi, bj, jacobianElementA: a, jacobianElementB: b } = this
    return a.multiplyVectors(bi.vlambda, bi.wlambda) + b.multiplyVectors(bj.vlambda, bj.wlambda)
  }

  computeGiMf(): number {
    const { bi, bj, jacobianElementA: a, jacobianElementB: b } = this
    return (
      responseOf(a, bi).multiplyVectors(bi.force, bi.torque) + responseOf(b, bj).multiplyVectors(bj.force, bj.torque)
    )
  }

  computeGiMGt(): number {
    const { jacobianElementA: a, jacobianElementB: b } = this
    return responseOf(a, this.bi).multiplyElement(a) + responseOf(b, this.bj).multiplyElement(b)
  }

  /** Gathers the change of velocity that an impulse along this row gives each body. */
  addToWlambda(impulse: number): void {
    accumulate(this.jacobianElementA, this.bi, impulse)
    accumulate(this.jacobianElementB, this.bj, impulse)
  }

  /** @internal */
  get [LABEL](): string {
    return `Equation ${this.id}`
  }

  /** @internal */
  [REJECT](error: Error): void {
    rejectAs(this.bi, error)
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'Equation'
  }
}

/** A dimension's `Equation`. */
export interface EquationClass<T extends EquationTypes> {
  new (bi: T['Body'], bj: T['Body'], minForce: number, maxForce: number): EquationBase<T>
  idCounter: number
}

/** A subclass of it that is made from two bodies and a force. */
export interface EquationSubclass<T extends EquationTypes, Instance> {
  new (bodyA: T['Body'], bodyB: T['Body'], maxForce?: number): Instance
  idCounter: number
}

/** @internal B = −a·error − b·rate − h·GiMf */
export function rightHandSide(equation: EquationBase, error: number, rate: number, h: number): number {
  return -equation.a * error - equation.b * rate - h * equation.computeGiMf()
}
