import type { BodyBase } from '../body/body'
import type { Constraint } from '../constraints/constraint'
import { JointSet } from '../constraints/joint-set'
import { refuse } from '../input'
import { MAX_BODIES } from '../limits'
import type { Vocabulary } from '../vocabulary'
import type { WorldBase } from './world'
import { WorldQueries } from './world-queries'

/** A world's bodies and constraints. They may be added and removed at any time, also in listeners. */
export abstract class WorldContents<T extends Vocabulary = Vocabulary> extends WorldQueries<T> {
  readonly #joints: JointSet = new JointSet(this as unknown as WorldBase)

  /** @internal */
  get joints(): JointSet {
    return this.#joints
  }

  /** In the order in which they were added. */
  get bodies(): T['Body'][] {
    return this.simulation.roster.bodies
  }
  set bodies(value: T['Body'][]) {
    if (!Array.isArray(value)) refuse(this, 'bodies', 'an array', value)
    else if (Array.from(value).every((body) => this.#acceptsBody(body))) this.adoptBodies([...value])
  }

  get constraints(): T['Constraint'][] {
    return this.joints.constraints
  }
  set constraints(value: T['Constraint'][]) {
    if (!Array.isArray(value)) {
      refuse(this, 'constraints', 'an array', value)
      return
    }
    const wanted = new Set(value)
    for (const constraint of [...this.constraints]) if (!wanted.has(constraint)) this.removeConstraint(constraint)
    for (const constraint of wanted) this.addConstraint(constraint)
  }

  /** Does nothing if it is here already. A body is in one world at a time, so it leaves any other. */
  addBody(body: T['Body']): void {
    const { simulation } = this
    if (!this.#acceptsBody(body) || body.core.simulation === simulation) return
    if (simulation.roster.members.size >= MAX_BODIES) {
      return this.reject(
        new RangeError(`World: cannot add ${body.errorLabel}, because ${MAX_BODIES} bodies is the limit.`),
      )
    }
    body.world?.removeBody(body)
    if (body.core.simulation !== null) return
    simulation.addBody(body.core)
    this.joints.bodyAdded(body as never)
    this.#announce('addBody', body)
  }

  /** Does nothing if it is not here. Its contacts' end events come in the next step, or in this one if it is running. */
  removeBody(body: T['Body']): void {
    if (!this.#acceptsBody(body) || body.core.simulation !== this.simulation) return
    this.joints.bodyRemoving(body as never)
    this.simulation.removeBody(body.core)
    this.#announce('removeBody', body)
  }

  addConstraint(constraint: T['Constraint']): void {
    this.joints.add(constraint as Constraint)
  }

  removeConstraint(constraint: T['Constraint']): void {
    this.joints.remove(constraint as Constraint)
  }

  /** Undefined if there is none. */
  getBodyById(id: number): T['Body'] {
    return this.simulation.roster.find(id)!
  }

  getShapeById(id: number): T['Shape'] | null {
    for (const { placements } of this.simulation.roster.members) {
      for (const { shape } of placements) if (shape.id === id) return shape
    }
    return null
  }

  /** Zeroes every body's force and torque, as each step does at its end. */
  clearForces(): void {
    this.simulation.flush()
    this.simulation.kernel.exports.clearForces()
  }

  /** @internal Adds and removes bodies until the world holds just these. */
  adoptBodies(bodies: readonly BodyBase[]): void {
    const { roster } = this.simulation
    const wanted = new Set(bodies)
    roster.replaceAll(roster.members)
    for (const { body } of [...roster.members].reverse()) if (!wanted.has(body)) this.removeBody(body)
    for (const body of wanted) this.addBody(body)
  }

  #acceptsBody(body: BodyBase): boolean {
    const { space } = this.simulation
    return body?.core?.space === space || refuse(this, 'body', `a ${space.axes}D Body`, body)
  }

  #announce(type: string, body: BodyBase): void {
    if (this.hasAnyEventListener(type)) this.dispatchEvent({ type, body })
  }
}
