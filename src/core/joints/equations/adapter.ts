// Shows a built-in joint's rows as cannon's equations, and carries what is written to those back to the rows.
import { RowMode } from '../../../bridge/generated/layout'
import { coreOf, findCore } from '../../hidden'
import { type EquationBase, EquationCore, type EquationHolder, type EquationSettings } from '../../solver/equation'
import type { RowOverrides } from '../build-rows'
import { HAS_OWN_UPDATE } from '../constraint-core'
import type { JointEquations, JointSettings, JointState } from '../definition'
import { isSpring } from '../joint-spring'
import { changeMotor, MOTOR_EQUATION, type MotorCore } from '../motor'
import type { Row } from '../rows'
import type { CoreWith } from '../settings'

type AdaptedJoint = CoreWith<JointSettings> & JointState

/** For a joint whose definition names none. Users can still add their own. */
const NO_EQUATIONS: JointEquations = { make: () => [], canReplaceRows: () => false }

/** The settings that a motor's equation does not keep itself, and their names on the motor. */
const MOTOR_KEYS = { enabled: 'enabled', minForce: 'minForce', maxForce: 'maxForce', targetVelocity: 'speed' } as const

function showMotor(equation: EquationBase, joint: MotorCore): void {
  for (const [name, key] of Object.entries(MOTOR_KEYS)) {
    Object.defineProperty(coreOf(equation).settings, name, {
      get: () => joint.settings.motor[key],
      set: (value) => changeMotor(joint, key, value),
    })
  }
}

export class EquationAdapter implements EquationHolder, RowOverrides {
  /** Those that stand for the joint's rows. */
  readonly own: readonly EquationBase[]
  /** `joint.equations`, which starts as those. Its edits report themselves, so that no step has to look for any. */
  readonly list: EquationBase[]
  /** The solve after which they were last aimed. */
  private aimedAt = 0

  constructor(
    private readonly joint: AdaptedJoint,
    readonly definition: JointEquations = NO_EQUATIONS,
  ) {
    this.own = this.make()
    for (const equation of this.own) coreOf(equation).holder = this
    this.list = new Proxy([...this.own], {
      set: (list, key, value) => (joint.markEdited(), Reflect.set(list, key, value)),
    })
  }

  get motor(): EquationBase | undefined {
    return this.joint.settings.motor?.hasEquation ? this.own.at(MOTOR_EQUATION) : undefined
  }

  /** Apart from the motor's. */
  get areAllEnabled(): boolean {
    const { motor } = this
    return this.list.every(
      (equation) => equation.enabled || (motor && findCore(equation, EquationCore) === coreOf(motor)),
    )
  }

  /** Whether the list has lost or gained any. */
  get isListAltered(): boolean {
    return this.list.length !== this.own.length || !this.own.every((equation) => this.isListed(equation))
  }

  /** What the joint's settings alone would make of each equation. */
  defaults(): EquationSettings[] {
    return this.make().map((equation) => ({ ...coreOf(equation).settings }))
  }

  // From the joint to the equations

  aim(): void {
    this.aimedAt = this.joint.host?.solveCount ?? 0
    this.definition.aim?.(this.joint, this.own)
  }

  aimIfStale(): void {
    const { host, constraint } = this.joint
    if (host && host.solveCount !== this.aimedAt && !constraint[HAS_OWN_UPDATE]) this.aim()
  }

  /** The joint's `maxForce` has changed. */
  resetBounds(): void {
    this.defaults().forEach(({ minForce, maxForce }, i) => Object.assign(this.own[i], { minForce, maxForce }))
  }

  /** A snapshot has been restored, which may be from before there were any equations. */
  rewind(wereSaved: boolean): void {
    this.aimedAt = -1
    if (wereSaved) return
    this.list.splice(0, Infinity, ...this.own)
    this.defaults().forEach((settings, i) => Object.assign(coreOf(this.own[i]).settings, settings))
  }

  forceOf({ equation }: EquationCore): number | undefined {
    const { host, record } = this.joint
    if (!host || this.replacesRows) return undefined
    return record?.forceOf(host.heap, equation === this.motor ? MOTOR_EQUATION : this.own.indexOf(equation)) ?? 0
  }

  // From the equations to the rows

  markEdited(): void {
    this.joint.markEdited()
  }

  dropMotorTarget(): void {
    changeMotor(this.joint as AdaptedJoint & MotorCore, 'servo', null)
  }

  findRawEquations(): readonly EquationBase[] | null {
    if (this.replacesRows) return this.joint.constraint.equations
    const added = this.list.filter((equation) => findCore(equation, EquationCore)?.holder !== this)
    return added.length > 0 || this.joint.constraint[HAS_OWN_UPDATE] ? added : null
  }

  pointMaxForce(axes: number): number | null {
    const { maxForce } = this.own[0]
    const isAlike = (equation: EquationBase): boolean =>
      this.usesRowsOf(equation) &&
      !coreOf(equation).isSoftened &&
      equation.maxForce === maxForce &&
      equation.minForce === -maxForce
    return maxForce >= 0 && this.own.slice(0, axes).every(isAlike) ? maxForce : null
  }

  apply(row: Row, dt: number): void {
    const equation = row.equation === undefined ? undefined : this.own.at(row.equation)
    if (!equation) return
    const { minForce, maxForce, a, b, eps } = equation
    const isSoft = coreOf(equation).isSoftened && equation !== this.motor
    if (!this.usesRowsOf(equation) || (isSoft && eps === Infinity)) {
      row.mode = RowMode.Off
      return
    }
    row.target = this.definition.targetOf?.(equation) ?? row.target
    row.minForce = row.sign === -1 ? -maxForce : minForce
    row.maxForce = row.sign === -1 ? -minForce : maxForce
    // At rest, eps·λ = −a·Gq − b·GW, and the force is λ / dt.
    if (isSoft) Object.assign(row, { hertz: 0, stiffness: a / (eps * dt), damping: b / (eps * dt) })
  }

  /**
   * A subclass with its own `update` may aim the equations as it likes, so they are solved as it leaves them.
   * No equation can stand for a spring or a servo.
   */
  private get replacesRows(): boolean {
    const { constraint, settings } = this.joint
    const hasServo = settings.motor?.enabled && settings.motor.servo
    return (
      constraint[HAS_OWN_UPDATE] && !isSpring(settings.spring) && !hasServo && this.definition.canReplaceRows(settings)
    )
  }

  private usesRowsOf(equation: EquationBase): boolean {
    return equation.enabled && !this.replacesRows && this.isListed(equation)
  }

  private isListed(equation: EquationBase): boolean {
    return this.list.some((listed) => findCore(listed, EquationCore)?.equation === equation)
  }

  private make(): EquationBase[] {
    const { joint } = this
    const equations = this.definition.make(joint)
    const motor = joint.settings.motor?.hasEquation && equations.at(MOTOR_EQUATION)
    if (motor) showMotor(motor, joint as AdaptedJoint & MotorCore)
    return equations
  }
}
