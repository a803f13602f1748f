import { ColliderOption, PairSelection } from '../../bridge/generated/layout'
import type { ContactPoint } from '../../bridge/pair-record'
import { type BodyBase, findBody } from '../body/body'
import type { Collider } from '../body/collider'
import { armAlong } from '../body/origin'
import type { Vector } from '../dimension'
import { DEFAULT_STEP, MAX_FACTOR } from '../limits'
import type { ShapeBase } from '../shape'
import type { Contact, Friction } from '../types'
import { acceptsNumber } from '../validate'
import type { ContactContext } from '../world/context'
import type { PairHandle } from './pair-cursor'

/** An equation that a user has been given, and what it said then. */
interface Shown {
  readonly equation: Contact | Friction
  readonly pair: PairHandle
  enabled: boolean
  /** A contact's restitution, or the bound of a friction equation. */
  value: number
}

interface Side {
  readonly body: BodyBase
  readonly shape: ShapeBase
}

/** A pair that has begun to touch may be a step's travel apart, so its point is looked for within so many margins. */
const PROBE_MARGINS = 16

/** SPOOK's parameters are finite only for a stiffness that is finite and above zero. */
const spookStiffness = (stiffness: number): number => Math.min(stiffness, 1e12) || 1

const put = (target: Vector, [x, y, z]: readonly number[], sign = 1): unknown =>
  target.set(sign * x + 0, sign * y + 0, sign * z + 0)

/** The kernel's anchors start at the centre of mass, and an equation's at the origin. */
function putAnchor(target: Vector, body: BodyBase, anchor: readonly number[] = [0, 0, 0]): void {
  const core = findBody(body)
  put(target, core?.isOffCentre ? anchor.map((component, axis) => component + armAlong(core, axis)) : anchor)
}

const sideOf = ({ core, shape }: Collider): Side => ({ body: core.body, shape })

/** Shows the kernel's contacts as equations when somebody asks, and carries edits to those back to the kernel. */
export class ContactEquations {
  private readonly contacts: Contact[] = []
  private readonly frictions: Friction[] = []
  private areContactsCurrent = false
  private areFrictionsCurrent = false
  private readonly shownInEvents: Shown[] = []
  private readonly shownContacts: Shown[] = []
  private readonly shownFrictions: Shown[] = []

  constructor(private readonly context: ContactContext) {}

  get allContacts(): Contact[] {
    const { contacts } = this
    if (this.areContactsCurrent) return contacts
    this.recycle(this.shownContacts)
    this.areContactsCurrent = true
    contacts.length = 0
    this.eachPoint((a, b, point) => contacts.push(this.show(this.shownContacts, this.makeOriented(a, b, point))))
    return contacts
  }

  get allFrictions(): Friction[] {
    const { context, frictions } = this
    if (this.areFrictionsCurrent) return frictions
    this.recycle(this.shownFrictions)
    this.areFrictionsCurrent = true
    frictions.length = 0
    this.eachPoint((a, b, point) => {
      if (context.pair.isSensor) return
      const contact = this.makeContact(a, b, point)
      for (const friction of this.makeFrictions(contact, point))
        frictions.push(this.show(this.shownFrictions, friction))
      this.pools.contactPointPool.push(contact)
    })
    return frictions
  }

  /** The deepest point of a pair that has just begun to touch, and by convention that of each other face too. */
  forEvent(a: Collider, b: Collider, address: number, serial: number): Contact[] {
    const { pair, tables, conventions } = this.context
    const isLive = pair.returnTo({ address, serial, colliderA: a.id, colliderB: b.id })
    // A sensor's pair may keep no points.
    if (!isLive || pair.readPoints(0) === 0) pair.probe(a, b, PROBE_MARGINS * tables.record.margin)
    if (pair.colliderA !== a.id) [a, b] = [b, a]
    const count = pair.readPoints(tables.record.slop)
    const { points } = pair
    const contacts = [this.makeOriented(sideOf(a), sideOf(b), count > 0 ? points[0] : null)]
    for (let i = 1; conventions.collidesByFace && i < count; i++) {
      const isNewFace = points.findIndex(({ manifold }) => manifold === points[i].manifold) === i
      if (isNewFace) contacts.push(this.makeOriented(sideOf(a), sideOf(b), points[i]))
    }
    if (!isLive) return contacts
    pair.at(address)
    for (const contact of contacts) this.show(this.shownInEvents, contact)
    return contacts
  }

  /** Of the pair that the cursor is at. With `flip`, the point's A is side B. */
  makeContact(a: Side, b: Side, point: ContactPoint | null, flip = false): Contact {
    const { pair, factory, tables } = this.context
    const contact = this.pools.contactPointPool.pop() ?? factory.contact(a.body, b.body)
    const rule = tables.materials.defaultRule
    contact.bi = a.body
    contact.bj = b.body
    contact.si = a.shape
    contact.sj = b.shape
    put(contact.ni, point?.normal ?? [0, 1, 0], flip ? -1 : 1)
    putAnchor(contact.ri, a.body, flip ? point?.anchorB : point?.anchorA)
    putAnchor(contact.rj, b.body, flip ? point?.anchorA : point?.anchorB)
    contact.faceIndexA = point ? pair.faceAt(point, flip) : -1
    contact.faceIndexB = point ? pair.faceAt(point, !flip) : -1
    contact.multiplier = point?.force ?? 0
    contact.restitution = pair.restitution
    contact.enabled = !pair.isVetoed && (!pair.isSensor || this.isEnabledTrigger)
    contact.setSpookParams(spookStiffness(rule.contactEquationStiffness), rule.contactEquationRelaxation, this.dt)
    return contact
  }

  /** None for a pair without friction. Their bounds are forces. */
  makeFrictions(contact: Contact, point: ContactPoint): Friction[] {
    const { pair, dimension, factory, tables } = this.context
    const { settings, materials } = tables
    const { bi, bj, si, sj, enabled } = contact
    if (pair.friction <= 0) return []
    const rule = materials.defaultRule
    const inverseMass = bi.invMass + bj.invMass
    const weight = inverseMass > 0 ? settings.frictionGravity / inverseMass : 0
    const bound =
      pair.friction * (settings.values.frictionModel === 'coulomb' && point.force > 0 ? point.force : weight)
    const [x, y, z] = point.frictionForce
    return dimension.tangentsOf(contact.ni).map((tangent) => {
      const friction = this.pools.frictionEquationPool.pop() ?? factory.friction(bi, bj)
      Object.assign(friction, { bi, bj, si, sj, enabled, minForce: -bound, maxForce: bound })
      friction.ri.copy(contact.ri)
      friction.rj.copy(contact.rj)
      friction.t.copy(tangent)
      friction.multiplier = tangent.x * x + tangent.y * y + (tangent.z ?? 0) * z
      friction.setSpookParams(spookStiffness(rule.frictionEquationStiffness), rule.frictionEquationRelaxation, this.dt)
      return friction
    })
  }

  /** Carries edits to the kernel. They last until the two shapes part. */
  commit(): void {
    this.commitEdits(this.shownInEvents)
    this.commitEdits(this.shownContacts)
    this.commitEdits(this.shownFrictions)
  }

  /** The contacts of the last step's events go back to the pool. */
  startStep(): void {
    if (this.shownInEvents.length > 0) this.recycle(this.shownInEvents)
  }

  /** A step has changed the contacts. Edits do not count, so that a loop over the lists may edit the world. */
  invalidate(): void {
    this.areContactsCurrent = this.areFrictionsCurrent = false
  }

  /** The pairs that the equations stood for are gone. */
  forgetAll(): void {
    this.shownInEvents.length = this.shownContacts.length = this.shownFrictions.length = 0
    this.invalidate()
  }

  private get pools(): ContactContext['narrowphase']['narrowphase'] {
    return this.context.narrowphase.narrowphase
  }

  /** For the sensing pair that the cursor is at. cannon disables the contacts of `collisionResponse = false` alone. */
  private get isEnabledTrigger(): boolean {
    const { pair, conventions } = this.context
    return conventions.enablesTriggers && !((pair.a.options | pair.b.options) & ColliderOption.NoResponse)
  }

  private get dt(): number {
    const { dt } = this.context.world
    return dt > 0 ? dt : DEFAULT_STEP
  }

  private makeOriented(a: Side, b: Side, point: ContactPoint | null): Contact {
    const contact = this.makeContact(a, b, point)
    this.context.conventions.orient?.(contact)
    return contact
  }

  private eachPoint(visit: (a: Side, b: Side, point: ContactPoint) => void): void {
    const { pair, tables, conventions } = this.context
    const selection = conventions.listsSleepingContacts ? PairSelection.Touching : PairSelection.TouchingAwake
    for (const address of pair.list(selection)) {
      const [a, b] = [sideOf(pair.at(address).a), sideOf(pair.b)]
      const count = pair.readPoints(tables.record.slop)
      for (let i = 0; i < count; i++) visit(a, b, pair.points[i])
    }
  }

  private show<E extends Contact | Friction>(shown: Shown[], equation: E): E {
    const value = 'ni' in equation ? equation.restitution : equation.maxForce
    shown.push({ equation, pair: this.context.pair.handle, enabled: equation.enabled, value })
    return equation
  }

  private recycle(shown: Shown[]): void {
    const { contactPointPool, frictionEquationPool } = this.pools
    this.commitEdits(shown)
    for (const { equation } of shown) {
      if ('ni' in equation) contactPointPool.push(equation)
      else frictionEquationPool.push(equation)
    }
    shown.length = 0
  }

  private commitEdits(shown: Shown[]): void {
    const { pair, world, events } = this.context
    let last = 0
    let friction = 0
    for (let i = 0; i < shown.length; i++) {
      const entry = shown[i]
      const { equation } = entry
      const enabled = !!equation.enabled
      const value = 'ni' in equation ? equation.restitution : equation.maxForce
      if ((enabled === entry.enabled && Object.is(value, entry.value)) || !pair.returnTo(entry.pair)) continue
      // A pair's friction equations stand together, and each scales the coefficient that the pair had before them.
      if (last !== pair.address) friction = pair.friction
      last = pair.address
      try {
        if ('ni' in equation) {
          if (enabled !== entry.enabled) pair.veto(!enabled, 'contact')
          if (value !== entry.value && acceptsNumber(world, 'contact.restitution', value, 0, MAX_FACTOR)) {
            pair.override(pair.friction, value, 'contact')
          }
        } else if (acceptsNumber(world, 'frictionEquation.maxForce', value, 0, Infinity)) {
          const scale = !enabled ? 0 : entry.value > 0 ? value / entry.value : 1
          pair.override(Math.min(friction * scale || 0, MAX_FACTOR), pair.restitution, 'contact')
        }
      } catch (error) {
        events.errors.push(error)
      }
      entry.enabled = enabled
      entry.value = value
    }
  }
}
