import { FrictionModel, PairSelection } from '../../bridge/generated/layout'
import { listPairs } from '../../bridge/lists'
import type { ContactPoint } from '../../bridge/pair-record'
import type { BodyBase } from '../body/body'
import { acceptsNumber } from '../input'
import { MAX_FACTOR } from '../limits'
import type { ShapeBase } from '../shape'
import type { Contact, Friction, Vector } from '../vocabulary'
import type { Collider, PairHandle } from '../world/colliders'
import type { Simulation } from '../world/simulation'

/** An equation that a user has been given, and what it said then. */
interface Loan {
  readonly equation: Contact | Friction
  readonly pair: PairHandle
  enabled: boolean
  /** A contact's restitution, or the bound of a friction equation. */
  value: number
}

export interface Side {
  readonly body: BodyBase
  readonly shape: ShapeBase
}

const put = (target: Vector, [x, y, z]: readonly number[], sign = 1): unknown =>
  target.set(sign * x + 0, sign * y + 0, sign * z + 0)

/** Shows the kernel's contacts as equations when somebody asks, and carries edits to those back to the kernel. */
export class ContactEquations {
  private readonly contacts: Contact[] = []
  private readonly frictions: Friction[] = []
  /** The simulation's version when each list was filled. */
  private contactsVersion = -1
  private frictionsVersion = -1
  private readonly eventLoans: Loan[] = []
  private readonly contactLoans: Loan[] = []
  private readonly frictionLoans: Loan[] = []

  constructor(private readonly simulation: Simulation) {}

  get allContacts(): Contact[] {
    const { simulation, contacts } = this
    if (this.contactsVersion === simulation.version) return contacts
    this.recall(this.contactLoans)
    this.contactsVersion = simulation.version
    contacts.length = 0
    this.eachPoint((a, b, point) =>
      contacts.push(this.lend(this.contactLoans, simulation.world.orient(this.makeContact(a, b, point)))),
    )
    return contacts
  }

  get allFrictions(): Friction[] {
    const { simulation, frictions } = this
    if (this.frictionsVersion === simulation.version) return frictions
    this.recall(this.frictionLoans)
    this.frictionsVersion = simulation.version
    frictions.length = 0
    this.eachPoint((a, b, point) => {
      if (simulation.pair.isSensor) return
      for (const friction of this.makeFrictions(this.makeContact(a, b, point), point, true)) {
        frictions.push(this.lend(this.frictionLoans, friction))
      }
    })
    return frictions
  }

  /** The deepest point of a pair that has just begun to touch. */
  forEvent(a: Collider, b: Collider, address: number, serial: number): Contact {
    const { pair, kernel, record, colliders } = this.simulation
    const isLive = colliders.findPair({ address, serial, colliderA: a.id, colliderB: b.id })
    // A sensor's pair may keep no points.
    if (!isLive || pair.readPoints(0) === 0) pair.at(kernel.exports.probePair(a.address, b.address, 16 * record.margin))
    if (pair.colliderA !== a.id) [a, b] = [b, a]
    const contact = this.simulation.world.orient(this.makeContact(a, b, pair.readPoints(0) > 0 ? pair.points[0] : null))
    if (!isLive) return contact
    pair.at(address)
    return this.lend(this.eventLoans, contact)
  }

  /** Of the pair that `simulation.pair` is at. With `flip`, the point's A is side B. */
  makeContact(a: Side, b: Side, point: ContactPoint | null, flip = false): Contact {
    const { pair, world, parts, settings } = this.simulation
    const contact = world.narrowphase.contactPointPool.pop() ?? parts.contact(a.body, b.body)
    const rule = settings.defaultContactMaterial
    contact.bi = a.body
    contact.bj = b.body
    contact.si = a.shape
    contact.sj = b.shape
    put(contact.ni, point?.normal ?? [0, 1, 0], flip ? -1 : 1)
    put(contact.ri, (flip ? point?.armB : point?.armA) ?? [0, 0, 0])
    put(contact.rj, (flip ? point?.armA : point?.armB) ?? [0, 0, 0])
    contact.multiplier = point?.force ?? 0
    contact.restitution = pair.restitution
    contact.enabled = !pair.isVetoed && !pair.isSensor
    contact.setSpookParams(Math.min(rule.contactEquationStiffness, 1e12) || 1, rule.contactEquationRelaxation, this.dt)
    return contact
  }

  /** None for a pair without friction. Their bounds are forces. */
  makeFrictions(
    contact: Contact,
    point: ContactPoint,
    recycle: boolean,
    coefficient = this.simulation.pair.friction,
  ): Friction[] {
    const { world, space, parts, settings, frictionGravity } = this.simulation
    const { bi, bj, si, sj, enabled } = contact
    if (recycle) world.narrowphase.contactPointPool.push(contact)
    if (coefficient <= 0) return []
    const rule = settings.defaultContactMaterial
    const inverseMass = bi.invMass + bj.invMass
    const weight = inverseMass > 0 ? frictionGravity / inverseMass : 0
    const bound =
      coefficient * (settings.frictionModel === FrictionModel.Coulomb && point.force > 0 ? point.force : weight)
    const [x, y, z] = point.frictionForce
    return space.tangentsOf(contact.ni).map((tangent) => {
      const friction = world.narrowphase.frictionEquationPool.pop() ?? parts.friction(bi, bj)
      Object.assign(friction, { bi, bj, si, sj, enabled, minForce: -bound, maxForce: bound })
      friction.ri.copy(contact.ri)
      friction.rj.copy(contact.rj)
      friction.t.copy(tangent)
      friction.multiplier = tangent.x * x + tangent.y * y + (tangent.z ?? 0) * z
      friction.setSpookParams(
        Math.min(rule.frictionEquationStiffness, 1e12) || 1,
        rule.frictionEquationRelaxation,
        this.dt,
      )
      return friction
    })
  }

  /** Carries edits to the kernel. They last until the two shapes part. */
  commit(): void {
    this.commitLoans(this.eventLoans)
    this.commitLoans(this.contactLoans)
    this.commitLoans(this.frictionLoans)
  }

  /** The contacts of the last step's events go back to the pool. */
  startStep(): void {
    if (this.eventLoans.length > 0) this.recall(this.eventLoans)
  }

  /** The pairs that the equations stood for are gone. */
  forgetAll(): void {
    this.eventLoans.length = this.contactLoans.length = this.frictionLoans.length = 0
  }

  private get dt(): number {
    const { dt } = this.simulation.world
    return dt > 0 ? dt : 1 / 60
  }

  private eachPoint(visit: (a: Side, b: Side, point: ContactPoint) => void): void {
    const { kernel, pair, colliders, record, world } = this.simulation
    for (const address of listPairs(
      kernel,
      world.listsSleepingContacts ? PairSelection.Touching : PairSelection.TouchingAwake,
    )) {
      const a = colliders.byId[pair.at(address).colliderA]!
      const b = colliders.byId[pair.colliderB]!
      const count = pair.readPoints(record.slop)
      for (let i = 0; i < count; i++) visit(a, b, pair.points[i])
    }
  }

  private lend<E extends Contact | Friction>(loans: Loan[], equation: E): E {
    const value = 'ni' in equation ? equation.restitution : equation.maxForce
    loans.push({ equation, pair: this.simulation.colliders.holdPair(), enabled: equation.enabled, value })
    return equation
  }

  private recall(loans: Loan[]): void {
    const { contactPointPool, frictionEquationPool } = this.simulation.world.narrowphase
    this.commitLoans(loans)
    for (const { equation } of loans) {
      if ('ni' in equation) contactPointPool.push(equation)
      else frictionEquationPool.push(equation)
    }
    loans.length = 0
  }

  private commitLoans(loans: Loan[]): void {
    const { pair, world, colliders } = this.simulation
    let last = 0
    let friction = 0
    for (let i = 0; i < loans.length; i++) {
      const loan = loans[i]
      const { equation } = loan
      const enabled = !!equation.enabled
      const value = 'ni' in equation ? equation.restitution : equation.maxForce
      if ((enabled === loan.enabled && Object.is(value, loan.value)) || !colliders.findPair(loan.pair)) continue
      // A pair's friction equations stand together, and each scales the coefficient that the pair had before them.
      if (last !== pair.address) friction = pair.friction
      last = pair.address
      try {
        if ('ni' in equation) {
          if (enabled !== loan.enabled) pair.veto(!enabled, false)
          if (value !== loan.value && acceptsNumber(world, 'contact.restitution', value, 0, MAX_FACTOR)) {
            pair.override(pair.friction, value, false)
          }
        } else if (acceptsNumber(world, 'frictionEquation.maxForce', value, 0, Infinity)) {
          const scale = !enabled ? 0 : loan.value > 0 ? value / loan.value : 1
          pair.override(Math.min(friction * scale || 0, MAX_FACTOR), pair.restitution, false)
        }
      } catch (error) {
        this.simulation.errors.push(error)
      }
      loan.enabled = enabled
      loan.value = value
    }
  }
}
