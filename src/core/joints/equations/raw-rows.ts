import { RowKind, RowMode, SleepState } from '../../../bridge/generated/layout'
import { type JointFields, type RowFields, rowForceOf, writeJoint, writeRow } from '../../../bridge/joint-record'
import { bodyCore } from '../../body/body'
import type { BodyCore } from '../../body/body-core'
import { MAX_FORCE } from '../../limits'
import { asVector, axesOf, conventionsOf } from '../../body/solver-body'
import { EquationBase } from '../../solver/equation'
import { acceptsNumber, acceptsVector, type Components, refuse } from '../../validate'
import type { GroundBodies, KernelJoint } from '../ground-bodies'

interface RawRow {
  readonly kernelJoint: KernelJoint
  readonly bodyA: BodyCore
  readonly bodyB: BodyCore
  /** Its last fields as text if a body was asleep, or an empty string if both were awake. */
  fieldsInSleep: string
}

const BARE_JOINT: JointFields = { isEnabled: true, collideConnected: true, breakForce: Infinity, breakTorque: Infinity }

/**
 * The kernel starts from the bodies' velocities v and applies the forces itself, so both come out of the right-hand
 * side: it solves Gv + eps·λ = B + GW + dt·GiMf.
 */
function evaluate(equation: EquationBase, dt: number): RowFields | null {
  const target = equation.computeB(dt) + equation.computeGW() + dt * equation.computeGiMf()
  const { jacobianElementA: a, jacobianElementB: b, bi, bj } = equation
  const size = axesOf(bi)!
  for (const [name, { spatial, rotational }] of [
    ['jacobianElementA', a],
    ['jacobianElementB', b],
  ] as const) {
    if (!acceptsVector(equation, `${name}.spatial`, spatial, size, MAX_FORCE)) return null
    if (!acceptsVector(equation, `${name}.rotational`, asVector(rotational), 3, MAX_FORCE)) return null
  }
  if (!acceptsNumber(equation, 'computeB()', target, -MAX_FORCE, MAX_FORCE)) return null
  const isPlain = equation.computeC === EquationBase.prototype.computeC
  const compliance = isPlain ? equation.eps : equation.computeC() - equation.computeGiMGt()
  if (!acceptsNumber(equation, 'computeC()', compliance, -MAX_FORCE, Infinity)) return null
  const scale = conventionsOf(bi).boundsAreImpulses ? 1 / dt : 1
  const row: RowFields = {
    kind: RowKind.Raw,
    mode: RowMode.Motor,
    axisA: a.spatial,
    axisB: b.spatial,
    referenceA: asVector(a.rotational),
    referenceB: asVector(b.rotational),
    target,
    stiffness: Math.max(compliance, 0),
    minForce: Math.min(equation.minForce, equation.maxForce) * scale,
    maxForce: equation.maxForce * scale,
  }
  if (bodyCore(bi) !== bodyCore(bj)) return row
  const sum = (p: Components, q: Components): Components => ({ x: p.x + q.x, y: p.y + q.y, z: (p.z ?? 0) + (q.z ?? 0) })
  const merged = { axisB: sum(a.spatial, b.spatial), referenceB: sum(row.referenceA!, row.referenceB!) }
  return { ...row, axisA: undefined, referenceA: undefined, ...merged }
}

/** Equations that are evaluated in JavaScript in each step. Each is a joint of one row for as long as it is given. */
export class RawRows {
  private rows = new Map<EquationBase, RawRow>()
  private readonly given = new Set<EquationBase>()

  constructor(private readonly groundBodies: GroundBodies) {}

  get isEmpty(): boolean {
    return this.rows.size === 0
  }

  /** Has the next solve include an equation. */
  give(equation: EquationBase, dt: number): void {
    if (!axesOf(equation.bi) || !axesOf(equation.bj)) {
      refuse(equation, 'each of bi and bj', 'a Body', axesOf(equation.bi) ? equation.bj : equation.bi)
      return
    }
    const fields = evaluate(equation, dt)
    const row = fields && this.findOrMakeRow(equation)
    if (!row) return
    this.given.add(equation)
    const { heap, exports } = this.groundBodies.kernel
    writeRow(heap, row.kernelJoint.address, 0, fields)
    // Sleeping bodies give the same row step after step, so any change in it is an edit.
    const isAsleep = equation.bi.sleepState === SleepState.Sleeping || equation.bj.sleepState === SleepState.Sleeping
    const text = isAsleep ? JSON.stringify(fields) : ''
    if (text && row.fieldsInSleep && text !== row.fieldsInSleep) exports.jointEdited(row.kernelJoint.address, 1)
    row.fieldsInSleep = text
  }

  /** Ends the rows whose equations were not given since the last call. */
  dropOthers(): void {
    if (this.rows.size > this.given.size)
      for (const equation of this.rows.keys()) if (!this.given.has(equation)) this.drop(equation)
    if (this.given.size > 0) this.given.clear()
  }

  dropThoseOf(body: BodyCore): void {
    if (this.rows.size === 0) return
    for (const [equation, { bodyA, bodyB }] of this.rows) if (bodyA === body || bodyB === body) this.drop(equation)
  }

  forget(): void {
    this.rows.clear()
    this.given.clear()
  }

  readForces(): void {
    if (this.rows.size === 0) return
    const { heap } = this.groundBodies.kernel
    for (const [equation, { kernelJoint }] of this.rows) equation.multiplier = rowForceOf(heap, kernelJoint.address, 0)
  }

  /** Returns the call that goes back to this state. */
  save(): () => void {
    const copy = (rows: Map<EquationBase, RawRow>): Map<EquationBase, RawRow> =>
      new Map([...rows].map(([equation, row]) => [equation, { ...row }]))
    const saved = copy(this.rows)
    return () => (this.rows = copy(saved))
  }

  private findOrMakeRow(equation: EquationBase): RawRow | null {
    const [bodyA, bodyB] = [bodyCore(equation.bi), bodyCore(equation.bj)]
    const known = this.rows.get(equation)
    if (known?.bodyA === bodyA && known.bodyB === bodyB) return known
    if (known) this.drop(equation)
    const kernelJoint = this.groundBodies.attach(bodyA, bodyB, 1)
    if (!kernelJoint) return null
    const { heap, exports } = this.groundBodies.kernel
    writeJoint(heap, kernelJoint.address, BARE_JOINT)
    writeRow(heap, kernelJoint.address, 0, { kind: RowKind.Raw, mode: RowMode.Motor })
    exports.jointEdited(kernelJoint.address, 1)
    const row = { kernelJoint, bodyA, bodyB, fieldsInSleep: '' }
    this.rows.set(equation, row)
    return row
  }

  private drop(equation: EquationBase): void {
    this.groundBodies.detach(this.rows.get(equation)!.kernelJoint)
    this.rows.delete(equation)
    equation.multiplier = 0
  }
}
