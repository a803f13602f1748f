import { MaterialBlocks } from '../../bridge/shared-blocks'
import type { RuleFields, WorldRecord } from '../../bridge/world-record'
import { CONTACT_MATERIAL_FIELDS, type ContactMaterial, RIGID_STIFFNESS } from '../materials/contact-material'
import { type Material, MATERIAL_FIELDS } from '../materials/material'
import { TupleDictionary } from '../containers/tuple-dictionary'
import { coreOf } from '../hidden'
import { type Audience, joined } from '../shared-edits'
import { type Restore, saveFields, type Table, type TableContext } from './table'

/** Contact materials in the order of their coming, each with the two materials that it had then. */
type Rules = Map<ContactMaterial, readonly [Material, Material]>

/** The rules as users see them. */
interface Listing {
  readonly list: ContactMaterial[]
  readonly table: TupleDictionary<ContactMaterial>
}

/** More than a rule and the blocks of its two materials take. */
const BYTES_WITH_RULE = 256

/** A count that the `EditLog` never has. */
const NEVER_SEEN = -1

/** Zero means rigid to the kernel, so a stiffness of zero becomes the softest that it can take. */
const kernelStiffness = (stiffness: number): number => (stiffness >= RIGID_STIFFNESS ? 0 : Math.max(stiffness, 1e-9))

function ruleFields(source: ContactMaterial, first: number, second: number): RuleFields {
  return {
    first: Math.min(first, second),
    second: Math.max(first, second),
    friction: source.friction,
    restitution: source.restitution,
    rollingResistance: source.rollingResistance,
    stiffness: kernelStiffness(source.contactEquationStiffness),
    relaxation: source.contactEquationRelaxation,
    frictionStiffness: kernelStiffness(source.frictionEquationStiffness),
    frictionRelaxation: source.frictionEquationRelaxation,
  }
}

/** The materials that a world's colliders use, and its contact materials, which the kernel calls rules. */
export class MaterialTable implements Table {
  readonly blocks: MaterialBlocks<Material>
  private rules: Rules = new Map()
  /** A snapshot or another table has the same map, so an edit begins by copying it. */
  private sharesRules = false
  /** The materials that the rules keep in the kernel. */
  private retained: readonly Material[] = []
  /** The count in the `EditLog` at the last flush. */
  private seenEdits = NEVER_SEEN
  private listing: Listing | null = null
  /** Null if the listing is out of date. */
  private listedRules: Rules | null = null

  constructor(
    private readonly context: TableContext,
    private readonly record: WorldRecord,
    private fallback: ContactMaterial,
    private readonly onChange: (materials: ReadonlySet<Material | null>) => void,
  ) {
    this.blocks = new MaterialBlocks(context.kernel, (material) => this.watch(material))
  }

  /** Whether one of this world's materials or rules has been edited. */
  get isEdited(): boolean {
    return this.seenEdits !== this.context.editLog.materials
  }

  get hasNewRules(): boolean {
    return this.seenEdits === NEVER_SEEN
  }

  get defaultRule(): ContactMaterial {
    return this.fallback
  }
  set defaultRule(value: ContactMaterial) {
    this.fallback = value
    this.seenEdits = NEVER_SEEN
  }

  get sources(): ContactMaterial[] {
    return [...this.rules.keys()]
  }

  /** Whether the list has been edited in place. With `added`, only in a way that adding that one depends on. */
  isListEdited(added?: ContactMaterial): boolean {
    if (this.listedRules !== this.rules) return false
    const { list } = this.listing!
    if (list.length !== this.rules.size) return true
    if (added && !this.rules.has(added)) return false
    let i = 0
    for (const source of this.rules.keys()) if (list[i++] !== source) return true
    return false
  }

  /** The same two objects each time, brought up to date. */
  get listed(): Listing {
    const { list, table } = (this.listing ??= { list: [], table: new TupleDictionary() })
    if (this.listedRules === this.rules) return this.listing
    this.listedRules = this.rules
    list.length = 0
    table.reset()
    for (const [source, pair] of this.rules) {
      list.push(source)
      table.set(pair[0].id, pair[1].id, source)
    }
    return this.listing
  }

  addRule(source: ContactMaterial, pair: readonly [Material, Material]): void {
    this.removeRule(source)
    const listing = this.beginEdit()
    this.rules.set(source, pair)
    listing?.list.push(source)
    listing?.table.set(pair[0].id, pair[1].id, source)
  }

  removeRule(source: ContactMaterial): void {
    const pair = this.rules.get(source)
    if (!pair) return
    const listing = this.beginEdit()
    this.rules.delete(source)
    if (!listing) return
    const { list, table } = listing
    const index = list.indexOf(source)
    // With fewer keys than rules, one may have hidden an earlier one for the same materials.
    if (index < 0 || table.data.keys.length !== list.length) return void (this.listedRules = null)
    list.splice(index, 1)
    table.delete(pair[0].id, pair[1].id)
  }

  removeAllRules(): void {
    this.rules = new Map()
    this.seenEdits = NEVER_SEEN
    if (this.listing) void this.listed
  }

  copyFrom(other: MaterialTable): void {
    this.rules = other.rules
    this.sharesRules = other.sharesRules = true
    this.defaultRule = other.fallback
  }

  /** Writes the present values of all materials and rules. Only a real change counts as an edit. */
  flush(): void {
    if (!this.isEdited) return
    const { record, blocks } = this
    this.context.kernel.reserve(BYTES_WITH_RULE * this.rules.size)
    const byPair = new Map<string, RuleFields>()
    this.watch(this.fallback)
    for (const [source, pair] of this.rules) {
      this.watch(source)
      const fields = ruleFields(source, blocks.acquire(pair[0]), blocks.acquire(pair[1]))
      byPair.set(`${fields.first} ${fields.second}`, fields)
    }
    for (const material of this.retained) blocks.release(material)
    this.retained = [...this.rules.values()].flat()
    const sorted = [...byPair.values()].sort((a, b) => a.first - b.first || a.second - b.second)
    const ids = new Set([...record.writeRules([ruleFields(this.fallback, 0, 0), ...sorted]), ...blocks.refresh()])
    if (ids.size > 0) {
      record.materialsChanged()
      this.onChange(new Set([...blocks.addresses].filter(([, id]) => ids.has(id)).map(([material]) => material)))
    }
    this.seenEdits = this.context.editLog.materials
  }

  /** Materials may be shared with other worlds, which see going back as an edit. */
  save(): Restore {
    const { rules, retained, fallback, seenEdits } = this
    this.sharesRules = true
    const restoreBlocks = this.blocks.save()
    const restoreMaterials = saveFields(this.blocks.addresses.keys(), MATERIAL_FIELDS)
    const restoreRules = saveFields([fallback, ...this.sources], CONTACT_MATERIAL_FIELDS)
    return () => {
      Object.assign(this, { rules, retained, fallback, seenEdits, sharesRules: true })
      if (this.listedRules !== rules) this.listedRules = null
      restoreBlocks()
      restoreMaterials()
      restoreRules()
    }
  }

  reset(): void {
    this.blocks.reset()
    this.retained = []
    this.seenEdits = NEVER_SEEN
  }

  private watch(material: Material | ContactMaterial): void {
    const core = coreOf<{ audience: Audience }>(material)
    core.audience = joined(core.audience, this.context.editLog)
  }

  /** Makes the rules its own. Returns the listing, if that is up to date and so is to be edited with them. */
  private beginEdit(): Listing | null {
    const isListed = this.listedRules === this.rules && this.listing!.list.length === this.rules.size
    if (this.sharesRules) this.rules = new Map(this.rules)
    this.sharesRules = false
    this.seenEdits = NEVER_SEEN
    this.listedRules = isListed ? this.rules : null
    return isListed ? this.listing : null
  }
}
