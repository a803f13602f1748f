import type { Heap } from '../../bridge/heap'
import { bodyCore, findBody } from '../body/body'
import { adoptClassFields } from '../class-fields'
import type { Dimension, Vector } from '../dimension'
import { Emitter } from '../event-target'
import { CORE, coreOf, findCore } from '../hidden'
import { type Angular, asVector, type SolverBody, unwrapBody } from '../body/solver-body'
import { type EquationBase, EquationCore, type EquationSettings } from '../solver/equation'
import type { Owner } from '../validate'
import type { JointRecord } from './joint-record'
import type { JointRows } from './rows'

/** A getter of a constraint: whether its `update` is a user's. */
export const HAS_OWN_UPDATE: unique symbol = Symbol('has own update')

/** What a core uses of the public object. */
export type PublicConstraint = Exclude<Owner, string> & {
  readonly equations: readonly EquationBase[]
  readonly [HAS_OWN_UPDATE]: boolean
  update(): void
}

/** What a constraint needs of the world that it is in. `JointTable` is the one that there is. */
export interface JointHost {
  readonly heap: Heap
  /** How many times the world has solved its joints. */
  readonly solveCount: number
  noteEdit(core: ConstraintCore): void
  noteTarget(core: ConstraintCore): void
  /** Called once the core has its new bodies. */
  noteBodies(core: ConstraintCore, old: readonly SolverBody[]): void
  remove(constraint: object): void
}

/** What can be written on any constraint. A value that is an object is replaced, never edited: snapshots share it. */
export interface ConstraintSettings {
  collideConnected: boolean
  wakeUpBodies: boolean
  breakForce: number
  breakTorque: number
  isDisabled: boolean
  isBroken: boolean
}

/** What a snapshot keeps of a constraint. */
export interface SavedConstraint<Settings = ConstraintSettings> {
  readonly settings: Readonly<Settings>
  readonly bodyA: SolverBody
  readonly bodyB: SolverBody
  /** Of `bodyA`, if that is the joint's own. */
  readonly position?: Vector
  readonly equations?: readonly { equation: EquationBase; settings?: Readonly<EquationSettings> }[]
}

export function constraintSettings(): ConstraintSettings {
  return {
    collideConnected: true,
    wakeUpBodies: true,
    breakForce: Infinity,
    breakTorque: Infinity,
    isDisabled: false,
    isBroken: false,
  }
}

/** `coreOf` for a constraint, with a subclass's fields taken over. */
export function constraintCore<Core extends { adoptClassFields(): void }>(constraint: { readonly [CORE]: Core }): Core {
  const core = coreOf(constraint)
  core.adoptClassFields()
  return core
}

/** The inside of a constraint. As it stands, that of a user's own, which has equations and no rows. */
export class ConstraintCore<
  Body extends SolverBody = SolverBody,
  Settings extends ConstraintSettings = ConstraintSettings,
> extends Emitter {
  readonly dimension: Dimension
  /** See `ClassFieldTarget`. */
  mayGetClassFields = true
  /** Null until somebody asks for them. */
  equations: EquationBase[] | null = null
  // These three belong to the host.
  host: JointHost | null = null
  record: JointRecord | null = null
  /** Those that are evaluated in JavaScript in each step, or null if it needs no JavaScript in a step. */
  rawEquations: readonly EquationBase[] | null = null

  /** A drop-in's constraint only warns of a bad `bodyB`, and keeps it. */
  constructor(
    readonly constraint: PublicConstraint,
    public bodyA: Body,
    public bodyB: Body,
    public settings: Settings,
  ) {
    super(constraint)
    this.dimension = bodyCore(bodyA).dimension
  }

  get hasTwoBodies(): boolean {
    return this.bodyA !== this.bodyB && findBody(this.bodyB) !== undefined
  }

  /** One equation that is switched on again brings back a constraint that was disabled. */
  get isEnabled(): boolean {
    const { isBroken, isDisabled } = this.settings
    return !isBroken && (!isDisabled || !!this.equations?.some(({ enabled }) => enabled))
  }

  /** Whether its rows are written again when the length of the step changes. */
  get followsStepLength(): boolean {
    return !!this.equations?.some((equation) => findCore(equation, EquationCore)?.isSoftened)
  }

  /** Whether what a snapshot keeps of it can change without an edit. */
  get changesUnnoticed(): boolean {
    return this.equations !== null
  }

  /** Whether moving its fixed body by hand throws the other: see `hauling.ts`. */
  get canBeHauled(): boolean {
    return false
  }

  /** Its record is about to go, and with it what only the kernel has counted. */
  keepTurns(): void {}

  buildRows(_dt: number, _isHauled: boolean): JointRows {
    return { rows: [] }
  }

  findRawEquations(): readonly EquationBase[] | null {
    return this.constraint.equations
  }

  adoptClassFields(): void {
    if (this.mayGetClassFields) adoptClassFields(this.constraint)
  }

  // Edits

  markEdited(): void {
    this.host?.noteEdit(this)
  }

  /** Only the targets of its servos are new. Animations write them in every frame, so no row is built again. */
  markRetargeted(): void {
    this.host?.noteTarget(this)
  }

  /** Writing what is already there wakes nothing. */
  change<Key extends keyof Settings>(key: Key, value: Settings[Key]): void {
    if (this.settings[key] === value) return
    this.settings[key] = value
    this.markEdited()
  }

  /** Its equations go over to the new bodies too. */
  setBodies(bodyA: Body, bodyB: Body): void {
    const old = [this.bodyA, this.bodyB]
    if (bodyA === old[0] && bodyB === old[1]) return
    const successor = (body: SolverBody): SolverBody => [bodyA, bodyB][old.indexOf(unwrapBody(body) as Body)] ?? body
    for (const equation of this.equations ?? []) {
      equation.bi = successor(equation.bi)
      equation.bj = successor(equation.bj)
    }
    this.bodyA = bodyA
    this.bodyB = bodyB
    this.host?.noteBodies(this, old)
  }

  // Forces

  /** What it put on `bodyB` in the last step. */
  reaction(): { force: Vector; torque: Angular } {
    const { host, record, bodyB, dimension } = this
    const force = dimension.vector()
    const torque = { x: 0, y: 0, z: 0 }
    if (host && this.isEnabled) {
      record?.addReaction(host.heap, force, torque)
      // F = λ G for each raw equation. One that only turns counts as a torque.
      for (const { bi, bj, jacobianElementA, jacobianElementB, multiplier } of this.rawEquations ?? []) {
        const isSecond = unwrapBody(bj) === bodyB
        if (!isSecond && unwrapBody(bi) !== bodyB) continue
        const { spatial, rotational } = isSecond ? jacobianElementB : jacobianElementA
        force.addScaledVector(multiplier, spatial, force)
        if (!spatial.isZero()) continue
        for (const axis of ['x', 'y', 'z'] as const) torque[axis] += multiplier * asVector(rotational)[axis]!
      }
    }
    return { force, torque: dimension.axes === 2 ? torque.z : dimension.vector(torque.x, torque.y, torque.z) }
  }

  // Snapshots

  save(): SavedConstraint<Settings> {
    const equations = this.equations?.map((equation) => {
      const core = findCore(equation, EquationCore)
      core?.use()
      return { equation, settings: core && { ...core.settings } }
    })
    return { settings: { ...this.settings }, bodyA: this.bodyA, bodyB: this.bodyB, equations }
  }

  /** Its host must be null meanwhile, so that going back is noted as no edit. */
  restore({ settings, bodyA, bodyB, equations }: SavedConstraint<Settings>): void {
    this.settings = { ...settings }
    this.setBodies(bodyA as Body, bodyB as Body)
    if (!equations) return
    this.equations!.splice(0, Infinity, ...equations.map(({ equation }) => equation))
    for (const { equation, settings } of equations) if (settings) Object.assign(coreOf(equation).settings, settings)
  }
}
