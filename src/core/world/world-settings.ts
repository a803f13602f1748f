import { BodyEdit, FrictionModel as KernelFrictionModel } from '../../bridge/generated/layout'
import { Broadphase } from '../collision/broadphase'
import { TreeBroadphase } from '../collision/broadphases'
import type { BodyBase } from '../body/body'
import { EventTarget } from '../event-target'
import { acceptsFlag, acceptsNumber, acceptsVector, refuse } from '../input'
import { MAX_SPEED } from '../limits'
import { ContactMaterial } from '../materials/contact-material'
import { Material } from '../materials/material'
import { TupleDictionary } from '../records/tuple-dictionary'
import type { ShapeBase } from '../shape'
import type { Parts, Space, Vector, Vocabulary } from '../vocabulary'
import { Simulation, type WorldFields } from './simulation'
import type { WorldBase } from './world'

export type FrictionModel = 'coulomb' | 'cannon'

/** A world's settings and materials. Each may be written at any time. */
export abstract class WorldSettings<T extends Vocabulary = Vocabulary> extends EventTarget {
  readonly #simulation: Simulation
  /** The two materials of the first `defaultContactMaterial`. */
  defaultMaterial: Material
  #gravity: Vector | null = null
  #frictionGravity: Vector | null = null
  #rules: {
    of: WorldFields['contactMaterials']
    list: ContactMaterial[]
    table: TupleDictionary<ContactMaterial>
  } | null = null

  /** @internal */
  constructor(space: Space, parts: Parts) {
    super()
    const material = (this.defaultMaterial = new Material('default'))
    this.#simulation = new Simulation(this as unknown as WorldBase, space, parts, {
      gravity: [0, 0, 0],
      frictionGravity: null,
      unitsPerMeter: 1,
      allowSleep: true,
      mixRule: 0,
      frictionModel: KernelFrictionModel.Coulomb,
      restitutionThreshold: null,
      broadphase: new TreeBroadphase(),
      defaultContactMaterial: new ContactMaterial(material, material, { restitution: 0 }),
      contactMaterials: [],
    })
  }

  /** @internal */
  get simulation(): Simulation {
    return this.#simulation
  }

  /** Zero at first. Changing it wakes every body. */
  get gravity(): T['Vector'] {
    return (this.#gravity ??= this.#view('gravity'))
  }
  set gravity(value: T['Vector']) {
    this.#writeVector('gravity', value)
  }

  /** With the `'cannon'` friction model, takes the place of gravity in the bound on friction. */
  get frictionGravity(): T['Vector'] | undefined {
    return this.simulation.settings.frictionGravity
      ? (this.#frictionGravity ??= this.#view('frictionGravity'))
      : undefined
  }
  set frictionGravity(value: T['Vector'] | undefined) {
    if (value == null) this.#change('frictionGravity', null)
    else this.#writeVector('frictionGravity', value)
  }

  /** How many of your units of length make a metre, such as 50 for pixels. Every tolerance follows it. */
  get unitsPerMeter(): number {
    return this.simulation.settings.unitsPerMeter
  }
  set unitsPerMeter(value: number) {
    if (!acceptsNumber(this, 'unitsPerMeter', value, 1e-6, 1e6) || value === this.unitsPerMeter) return
    this.#change('unitsPerMeter', value)
    for (const core of this.simulation.roster.members) core.mark(BodyEdit.Mass)
  }

  /** Whether bodies at rest may sleep. A sleeping body costs nothing. */
  get allowSleep(): boolean {
    return this.simulation.settings.allowSleep
  }
  set allowSleep(value: boolean) {
    if (acceptsFlag(this, 'allowSleep', value)) this.#change('allowSleep', !!value)
  }

  /**
   * `'coulomb'`: friction is at most the coefficient × the normal force. `'cannon'`: each contact point's impulse in a
   * step is at most the coefficient × gravity × the reduced mass, whatever the load.
   */
  get frictionModel(): FrictionModel {
    return this.simulation.settings.frictionModel === KernelFrictionModel.Cannon ? 'cannon' : 'coulomb'
  }
  set frictionModel(value: FrictionModel) {
    if (value === 'coulomb') this.#change('frictionModel', KernelFrictionModel.Coulomb)
    else if (value === 'cannon') this.#change('frictionModel', KernelFrictionModel.Cannon)
    else refuse(this, 'frictionModel', "'coulomb' or 'cannon'", value, RangeError)
  }

  /** Slower impacts do not bounce. Unless given, 0.5 m/s in the world's units. */
  get restitutionThreshold(): number {
    return this.simulation.restitutionThreshold
  }
  set restitutionThreshold(value: number) {
    if (acceptsNumber(this, 'restitutionThreshold', value, 0, Infinity)) this.#change('restitutionThreshold', value)
  }

  /** @internal A `MixRule`. */
  set mixRule(value: number) {
    this.#change('mixRule', value)
  }

  get broadphase(): Broadphase<T> {
    return this.simulation.settings.broadphase as Broadphase<T>
  }
  set broadphase(value: Broadphase<T>) {
    if (!(value instanceof Broadphase)) {
      refuse(this, 'broadphase', 'a Broadphase', value)
      return
    }
    value.setWorld(this as unknown as T['World'])
    value.world ??= this as unknown as T['World']
    this.#change('broadphase', value as Broadphase)
  }

  /** For shapes whose materials have no contact material. At first its friction is 0.3 and its restitution 0. */
  get defaultContactMaterial(): ContactMaterial {
    return this.simulation.settings.defaultContactMaterial
  }
  set defaultContactMaterial(value: ContactMaterial) {
    if (!(value instanceof ContactMaterial)) refuse(this, 'defaultContactMaterial', 'a ContactMaterial', value)
    else this.#changeRules('defaultContactMaterial', value)
  }

  /** Use `addContactMaterial` and `removeContactMaterial` to change it. */
  get contactmaterials(): ContactMaterial[] {
    return this.#currentRules.list
  }

  /** The contact materials by the ids of their two materials. */
  get contactMaterialTable(): TupleDictionary<ContactMaterial> {
    return this.#currentRules.table
  }

  /** Of two for the same materials, the later one counts. */
  addContactMaterial(source: ContactMaterial): void {
    if (!(source instanceof ContactMaterial)) return void refuse(this, 'contactMaterial', 'a ContactMaterial', source)
    const [first, second] = source.materials
    for (const material of [first, second]) {
      if (!(material instanceof Material))
        return void refuse(this, 'contactMaterial.materials', 'two of Material', material)
    }
    const others = this.simulation.settings.contactMaterials.filter((entry) => entry.source !== source)
    this.#changeRules('contactMaterials', [...others, { source, pair: [first, second] }])
  }

  removeContactMaterial(source: ContactMaterial): void {
    this.#changeRules(
      'contactMaterials',
      this.simulation.settings.contactMaterials.filter((entry) => entry.source !== source),
    )
  }

  /** The one that was added for two materials, in either order. Undefined if there is none. */
  getContactMaterial(first: Material, second: Material): ContactMaterial {
    return this.contactMaterialTable.get(first?.id, second?.id)!
  }

  /** @internal */
  contactMaterialFor(bodyA: BodyBase, shapeA: ShapeBase, bodyB: BodyBase, shapeB: ShapeBase): ContactMaterial {
    const find = (a: Material | null, b: Material | null): ContactMaterial | null =>
      a && b && this.getContactMaterial(a, b)
    const own = find(shapeA.material ?? bodyA.material, shapeB.material ?? bodyB.material)
    return own ?? find(bodyA.material, bodyB.material) ?? this.defaultContactMaterial
  }

  /** @internal */
  override listenersChanged(): void {
    this.simulation.events.watch(this)
  }

  /** @internal */
  get errorLabel(): string {
    return 'World'
  }

  /** @internal Every bad input comes here. If an override returns, the write or call is ignored. */
  reject(error: Error): void {
    throw error
  }

  /** @internal Keeps reactive frameworks from wrapping it in a proxy, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return 'World'
  }

  get #currentRules(): { list: ContactMaterial[]; table: TupleDictionary<ContactMaterial> } {
    const { contactMaterials } = this.simulation.settings
    if (this.#rules?.of !== contactMaterials) {
      const { list, table } = this.#rules ?? {
        list: [] as ContactMaterial[],
        table: new TupleDictionary<ContactMaterial>(),
      }
      list.length = 0
      table.reset()
      for (const { source, pair } of contactMaterials) {
        list.push(source)
        table.set(pair[0].id, pair[1].id, source)
      }
      this.#rules = { of: contactMaterials, list, table }
    }
    return this.#rules
  }

  #change<Key extends keyof WorldFields>(key: Key, value: WorldFields[Key]): void {
    this.simulation.settings[key] = value
    this.simulation.settingsEdited = true
  }

  #changeRules<Key extends keyof WorldFields>(key: Key, value: WorldFields[Key]): void {
    this.#change(key, value)
    this.simulation.seenMaterialEdits = -1
  }

  #writeVector(name: 'gravity' | 'frictionGravity', value: Vector): void {
    const { axes } = this.simulation.space
    if (acceptsVector(this, name, value, axes, MAX_SPEED))
      this.#change(name, [value.x, value.y, axes === 3 ? value.z! : 0])
  }

  #view(name: 'gravity' | 'frictionGravity'): Vector {
    return new this.simulation.space.LinkedVector({
      owner: this,
      name,
      limit: MAX_SPEED,
      read: () => this.simulation.settings[name] ?? [0, 0, 0],
      write: (components) => this.#change(name, components),
    })
  }
}
