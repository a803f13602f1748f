import { COMBINE_CODES } from '../../bridge/shared-blocks'
import { adoptClassFields, ownAccessors } from '../class-fields'
import { attachCore, CORE, coreOf } from '../hidden'
import { MAX_FACTOR } from '../limits'
import { type Audience, logsOf } from '../shared-edits'
import { acceptsNumber, acceptsObject, LABEL, type Owner, refuse } from '../validate'

/** @internal */
export { STATIC_SLIP } from '../../bridge/shared-blocks'

/** How two materials' values make one. Where the two ask for different rules, the later in this list wins. */
export type CombineRule = 'average' | 'min' | 'multiply' | 'max'

export interface MaterialOptions {
  name?: string
  friction?: number
  restitution?: number
  rollingResistance?: number
  frictionCombine?: CombineRule | null
  restitutionCombine?: CombineRule | null
}

/** The fields that decide how a material behaves. */
export const MATERIAL_FIELDS = [
  'friction',
  'restitution',
  'rollingResistance',
  'frictionCombine',
  'restitutionCombine',
] as const

type NumberField = 'friction' | 'restitution' | 'rollingResistance'
type Rules = Record<CombineField, CombineRule | null>
type CombineField = 'frictionCombine' | 'restitutionCombine'

/** @internal The settings of a material or a contact material, which any number of worlds may read. */
export class MaterialCore<Public extends Exclude<Owner, string>, Field extends string, Rest = unknown> {
  audience: Audience = null
  private isUsed = false

  constructor(
    readonly material: Public,
    readonly values: Record<Field, number> & Rest,
  ) {}

  set(field: Field, value: number, low: number, high: number): void {
    if (value === this.values[field] || !acceptsNumber(this.material, field, value, low, high)) return
    const numbers: Record<Field, number> = this.values
    numbers[field] = value
    this.edited()
  }

  edited(): void {
    for (const log of logsOf(this.audience)) log.materials++
  }

  /** Returns the object itself, to be kept. */
  use(): Public {
    if (!this.isUsed) adoptClassFields(this.material)
    this.isUsed = true
    return this.material
  }
}

/**
 * A surface. Where two materials that both have a friction or a restitution meet, the product counts, unless one has a
 * rule for combining them. Otherwise their `ContactMaterial` decides, or else the world's default one.
 */
export class Material {
  static idCounter = 0

  /** @internal */
  declare readonly [CORE]: MaterialCore<Material, NumberField, Rules>
  name: string
  id: number

  /** A string is taken as the name. */
  constructor(options: MaterialOptions | string = {}) {
    const values = {
      friction: -1,
      restitution: -1,
      rollingResistance: 0,
      frictionCombine: null,
      restitutionCombine: null,
    }
    attachCore(this, new MaterialCore<Material, NumberField, Rules>(this, values))
    this.id = Material.idCounter++
    if (typeof options === 'string') options = { name: options }
    else if (!acceptsObject(this, 'options', options)) options = {}
    this.name = options.name ?? ''
    exposeFields(this)
    for (const field of MATERIAL_FIELDS) if (options[field] !== undefined) this[field] = options[field] as never
  }

  /** Coulomb's coefficient. Negative, as it is at first, for none of its own. */
  get friction(): number {
    return coreOf(this).values.friction
  }
  set friction(value: number) {
    coreOf(this).set('friction', value, -MAX_FACTOR, MAX_FACTOR)
  }

  /** The share of an impact's speed that is given back. Negative, as it is at first, for none of its own. */
  get restitution(): number {
    return coreOf(this).values.restitution
  }
  set restitution(value: number) {
    coreOf(this).set('restitution', value, -MAX_FACTOR, MAX_FACTOR)
  }

  /** The torque against rolling, as a share of normal force × radius. A contact takes the greater of its two. */
  get rollingResistance(): number {
    return coreOf(this).values.rollingResistance
  }
  set rollingResistance(value: number) {
    coreOf(this).set('rollingResistance', value, 0, MAX_FACTOR)
  }

  /**
   * How its friction and another's make one. Null, as it is at first, for the product. With a rule it also works against
   * a surface that has no friction of its own, which counts as that of the world's `defaultContactMaterial`.
   */
  get frictionCombine(): CombineRule | null {
    return coreOf(this).values.frictionCombine
  }
  set frictionCombine(value: CombineRule | null) {
    setCombine(this, 'frictionCombine', value)
  }

  /** As `frictionCombine`, for the restitution. */
  get restitutionCombine(): CombineRule | null {
    return coreOf(this).values.restitutionCombine
  }
  set restitutionCombine(value: CombineRule | null) {
    setCombine(this, 'restitutionCombine', value)
  }

  /** @internal */
  get [LABEL](): string {
    return `Material ${this.id}`
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'Material'
  }
}

const exposeFields = ownAccessors(Material.prototype, MATERIAL_FIELDS)

function setCombine(material: Material, field: CombineField, value: CombineRule | null): void {
  const core = coreOf(material)
  if (value === core.values[field]) return
  const isText = typeof value === 'string'
  if (value !== null && !(isText && Object.hasOwn(COMBINE_CODES, value))) {
    const wanted = "'average', 'min', 'multiply', 'max' or null"
    return void refuse(material, field, wanted, value, isText ? RangeError : TypeError)
  }
  core.values[field] = value
  core.edited()
}

/** @internal Checks the `material` of a body or a shape. Undefined if it was refused. */
export function materialFrom(owner: Owner, value: unknown): Material | null | undefined {
  if (value == null) return null
  if (value instanceof Material) return coreOf(value).use()
  refuse(owner, 'material', 'a Material or null', value)
}
