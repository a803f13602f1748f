import { ownAccessors } from '../class-fields'
import { attachCore, CORE, coreOf } from '../hidden'
import { MAX_FACTOR } from '../limits'
import { acceptsObject, LABEL, refuse } from '../validate'
import { Material, MaterialCore } from './material'

/** In N/m, and the default. A contact, its friction or a joint's equation is rigid at this stiffness and above. */
export const RIGID_STIFFNESS = 1e7

export const CONTACT_MATERIAL_DEFAULTS = {
  friction: 0.3,
  restitution: 0.3,
  rollingResistance: 0,
  contactEquationStiffness: RIGID_STIFFNESS,
  contactEquationRelaxation: 3,
  frictionEquationStiffness: RIGID_STIFFNESS,
  frictionEquationRelaxation: 3,
}

type Field = keyof typeof CONTACT_MATERIAL_DEFAULTS

export type ContactMaterialOptions = Partial<typeof CONTACT_MATERIAL_DEFAULTS>

/** The fields that decide how a contact material behaves. */
export const CONTACT_MATERIAL_FIELDS = Object.keys(CONTACT_MATERIAL_DEFAULTS) as Field[]

/** How two materials meet. Give it to `world.addContactMaterial`. Its fields may be written at any time. */
export class ContactMaterial {
  static idCounter = 0

  /** @internal */
  declare readonly [CORE]: MaterialCore<ContactMaterial, Field>
  id: number
  /** Read when it is added to a world. */
  materials: [Material, Material]

  constructor(first: Material, second: Material, options: ContactMaterialOptions = {}) {
    attachCore(this, new MaterialCore(this, { ...CONTACT_MATERIAL_DEFAULTS }))
    this.id = ContactMaterial.idCounter++
    this.materials = [first, second]
    for (const material of this.materials) {
      if (!(material instanceof Material)) refuse(this, 'materials', 'two of Material', material)
    }
    exposeFields(this)
    if (!acceptsObject(this, 'options', options)) return
    for (const field of CONTACT_MATERIAL_FIELDS) if (options[field] !== undefined) this[field] = options[field]
  }

  /** Coulomb's coefficient. 0.3 unless given. */
  get friction(): number {
    return coreOf(this).values.friction
  }
  set friction(value: number) {
    coreOf(this).set('friction', value, 0, MAX_FACTOR)
  }

  /** The share of an impact's speed that is given back. 0.3 unless given. */
  get restitution(): number {
    return coreOf(this).values.restitution
  }
  set restitution(value: number) {
    coreOf(this).set('restitution', value, 0, MAX_FACTOR)
  }

  /** Counts where it is greater than both materials' own. */
  get rollingResistance(): number {
    return coreOf(this).values.rollingResistance
  }
  set rollingResistance(value: number) {
    coreOf(this).set('rollingResistance', value, 0, MAX_FACTOR)
  }

  /** Force per unit of overlap at each contact point. At the default of 1e7 and above, contacts are rigid. */
  get contactEquationStiffness(): number {
    return coreOf(this).values.contactEquationStiffness
  }
  set contactEquationStiffness(value: number) {
    coreOf(this).set('contactEquationStiffness', value, 0, Infinity)
  }

  /** The damping of a soft contact, as the number of steps that it takes to settle. */
  get contactEquationRelaxation(): number {
    return coreOf(this).values.contactEquationRelaxation
  }
  set contactEquationRelaxation(value: number) {
    coreOf(this).set('contactEquationRelaxation', value, 0, MAX_FACTOR)
  }

  /** Below the default of 1e7, surfaces creep under a load that friction would hold. */
  get frictionEquationStiffness(): number {
    return coreOf(this).values.frictionEquationStiffness
  }
  set frictionEquationStiffness(value: number) {
    coreOf(this).set('frictionEquationStiffness', value, 0, Infinity)
  }

  get frictionEquationRelaxation(): number {
    return coreOf(this).values.frictionEquationRelaxation
  }
  set frictionEquationRelaxation(value: number) {
    coreOf(this).set('frictionEquationRelaxation', value, 0, MAX_FACTOR)
  }

  /** @internal */
  get [LABEL](): string {
    return `ContactMaterial ${this.id}`
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'ContactMaterial'
  }
}

const exposeFields = ownAccessors(ContactMaterial.prototype, CONTACT_MATERIAL_FIELDS)
