import { acceptsNumber, acceptsObject, describe } from '../input'
import { MAX_FACTOR } from '../limits'
import { sharedEdits } from '../shared-edits'
import { Material } from './material'

/** A contact or its friction is rigid at this stiffness and above. */
export const RIGID_STIFFNESS = 1e7

const DEFAULTS = {
  friction: 0.3,
  restitution: 0.3,
  rollingResistance: 0,
  contactEquationStiffness: RIGID_STIFFNESS,
  contactEquationRelaxation: 3,
  frictionEquationStiffness: RIGID_STIFFNESS,
  frictionEquationRelaxation: 3,
}

type Field = keyof typeof DEFAULTS

export type ContactMaterialOptions = Partial<typeof DEFAULTS>

/** The fields that decide how a contact material behaves. */
export const CONTACT_MATERIAL_FIELDS = Object.keys(DEFAULTS) as Field[]

/** How two materials meet. Give it to `world.addContactMaterial`. Its fields may be written at any time. */
export class ContactMaterial {
  static idCounter = 0

  static readonly #accessors: PropertyDescriptorMap = Object.fromEntries(
    CONTACT_MATERIAL_FIELDS.map((field) => [
      field,
      {
        enumerable: true,
        get(this: ContactMaterial): number {
          return this.#values[field]
        },
        set(this: ContactMaterial, value: number): void {
          const high = field.endsWith('Stiffness') ? Infinity : MAX_FACTOR
          if (value === this.#values[field] || !acceptsNumber(this, field, value, 0, high)) return
          this.#values[field] = value
          sharedEdits.materials++
        },
      },
    ]),
  )

  id: number
  /** Read when it is added to a world. */
  materials: [Material, Material]
  /** Coulomb's coefficient. 0.3 unless given. */
  declare friction: number
  /** The share of an impact's speed that is given back. 0.3 unless given. */
  declare restitution: number
  /** Counts where it is greater than both materials' own. */
  declare rollingResistance: number
  /** Force per unit of overlap at each contact point. At the default of 1e7 and above, contacts are rigid. */
  declare contactEquationStiffness: number
  /** The damping of a soft contact, as the number of steps that it takes to settle. */
  declare contactEquationRelaxation: number
  /** Below the default of 1e7, surfaces creep under a load that friction would hold. */
  declare frictionEquationStiffness: number
  declare frictionEquationRelaxation: number
  readonly #values = { ...DEFAULTS }

  constructor(first: Material, second: Material, options: ContactMaterialOptions = {}) {
    this.id = ContactMaterial.idCounter++
    this.materials = [first, second]
    for (const material of this.materials) {
      if (material instanceof Material) continue
      this.reject(new TypeError(`${this.errorLabel}: materials must be two of Material, got ${describe(material)}.`))
    }
    Object.defineProperties(this, ContactMaterial.#accessors)
    if (!acceptsObject(this, 'options', options)) return
    const { materials } = sharedEdits
    for (const field of CONTACT_MATERIAL_FIELDS) if (options[field] !== undefined) this[field] = options[field]
    // No world has it yet, so none needs to look.
    sharedEdits.materials = materials
  }

  /** @internal */
  get errorLabel(): string {
    return `ContactMaterial ${this.id}`
  }

  /** @internal */
  reject(error: Error): void {
    throw error
  }

  /** @internal Keeps reactive frameworks from wrapping it in a proxy, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return 'ContactMaterial'
  }
}
