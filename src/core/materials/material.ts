import { acceptsNumber, acceptsObject, ownAccessors } from '../input'
import { MAX_FACTOR } from '../limits'
import { sharedEdits } from '../shared-edits'

export interface MaterialOptions {
  name?: string
  friction?: number
  restitution?: number
  rollingResistance?: number
}

/**
 * A surface. Where two materials that both have a friction or a restitution meet, the product counts. Otherwise their
 * `ContactMaterial` decides, or else the world's default one.
 */
export class Material {
  static idCounter = 0

  name: string
  id: number
  #friction = -1
  #restitution = -1
  #rollingResistance = 0

  /** A string is taken as the name. */
  constructor(options: MaterialOptions | string = {}) {
    this.id = Material.idCounter++
    if (typeof options === 'string') options = { name: options }
    else if (!acceptsObject(this, 'options', options)) options = {}
    this.name = options.name ?? ''
    exposeFields(this)
    const { materials } = sharedEdits
    if (options.friction !== undefined) this.friction = options.friction
    if (options.restitution !== undefined) this.restitution = options.restitution
    if (options.rollingResistance !== undefined) this.rollingResistance = options.rollingResistance
    // No world has it yet, so none needs to look.
    sharedEdits.materials = materials
  }

  /** Coulomb's coefficient. Negative, as it is at first, for none of its own. */
  get friction(): number {
    return this.#friction
  }
  set friction(value: number) {
    if (value !== this.#friction && this.#admits('friction', value, -MAX_FACTOR)) this.#friction = value
  }

  /** The share of an impact's speed that is given back. Negative, as it is at first, for none of its own. */
  get restitution(): number {
    return this.#restitution
  }
  set restitution(value: number) {
    if (value !== this.#restitution && this.#admits('restitution', value, -MAX_FACTOR)) this.#restitution = value
  }

  /** The torque against rolling, as a share of normal force × radius. A contact takes the greater of its two. */
  get rollingResistance(): number {
    return this.#rollingResistance
  }
  set rollingResistance(value: number) {
    if (value !== this.#rollingResistance && this.#admits('rollingResistance', value, 0))
      this.#rollingResistance = value
  }

  /** @internal */
  get errorLabel(): string {
    return `Material ${this.id}`
  }

  /** @internal */
  reject(error: Error): void {
    throw error
  }

  /** @internal Keeps reactive frameworks from wrapping it in a proxy, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return 'Material'
  }

  #admits(field: string, value: number, low: number): boolean {
    if (!acceptsNumber(this, field, value, low, MAX_FACTOR)) return false
    sharedEdits.materials++
    return true
  }
}

/** The fields that decide how a material behaves. */
export const MATERIAL_FIELDS = ['friction', 'restitution', 'rollingResistance'] as const

const exposeFields = ownAccessors(Material.prototype, MATERIAL_FIELDS)
