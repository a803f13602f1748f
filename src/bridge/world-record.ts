import type { Address } from './exports'
import { ContactRuleField, EventField, WorldEdit, WorldField } from './generated/layout'
import type { Heap } from './heap'
import type { Kernel } from './kernel'

interface WorldFields {
  readonly gravity: readonly number[]
  readonly unitsPerMeter: number
  readonly allowSleep: boolean
  readonly original: number
  readonly frictionModel: number
  readonly frictionGravity: number
  readonly restitutionThreshold: number
}

export interface RuleFields {
  readonly first: number
  readonly second: number
  readonly friction: number
  readonly restitution: number
  readonly rollingResistance: number
  readonly stiffness: number
  readonly relaxation: number
  readonly frictionStiffness: number
  readonly frictionRelaxation: number
}

const RULE_WORDS = ContactRuleField.SIZE >> 2

/** A change of gravity wakes every body, and so should any other that may upset all that rests. */
const WAKES_ALL = WorldEdit.Gravity
const ALL_EDITS =
  WorldEdit.Gravity | WorldEdit.Scale | WorldEdit.Broadphase | WorldEdit.Materials | WorldEdit.AllowSleep

function materialsOfRulesMissing(rules: Int32Array, from: Int32Array): number[] {
  const split = (words: Int32Array): Int32Array[] =>
    Array.from({ length: words.length / RULE_WORDS }, (_, i) => words.subarray(i * RULE_WORDS, (i + 1) * RULE_WORDS))
  const present = new Set(split(from).map(String))
  return split(rules)
    .filter((rule) => !present.has(String(rule)))
    .flatMap((rule) => [rule[ContactRuleField.first >> 2], rule[ContactRuleField.second >> 2]])
}

function encodeRules(rules: readonly RuleFields[]): Int32Array {
  const i32 = new Int32Array(rules.length * RULE_WORDS)
  const f32 = new Float32Array(i32.buffer)
  rules.forEach((rule, index) => {
    const at = index * ContactRuleField.SIZE
    i32[(at + ContactRuleField.first) >> 2] = rule.first
    i32[(at + ContactRuleField.second) >> 2] = rule.second
    f32[(at + ContactRuleField.friction) >> 2] = rule.friction
    f32[(at + ContactRuleField.restitution) >> 2] = rule.restitution
    f32[(at + ContactRuleField.rollingResistance) >> 2] = rule.rollingResistance
    f32[(at + ContactRuleField.stiffness) >> 2] = rule.stiffness
    f32[(at + ContactRuleField.relaxation) >> 2] = rule.relaxation
    f32[(at + ContactRuleField.frictionStiffness) >> 2] = rule.frictionStiffness
    f32[(at + ContactRuleField.frictionRelaxation) >> 2] = rule.frictionRelaxation
  })
  return i32
}

export interface SolverSettings {
  substeps: number
  iterations: number
  tolerance: number
}

/** The kernel's `World` record. Writes note what they change, and `commit` tells the kernel. */
export class WorldRecord {
  private readonly heap: Heap
  private readonly address: Address
  private edits: number = ALL_EDITS

  constructor(private readonly kernel: Kernel) {
    this.heap = kernel.heap
    this.address = kernel.exports.worldRecord()
  }

  /** Empties the kernel but for the settings, which stand before the rules. A step may be running on them. */
  resetKernel(): void {
    const settings = this.heap.bytes(this.address, WorldField.rules)
    const kept = settings.slice()
    this.kernel.reset()
    settings.set(kept)
  }

  /** An empty kernel has heard of none of them. */
  allSettingsChanged(): void {
    this.edits = ALL_EDITS
  }

  /** The record has been loaded from a snapshot, in which the kernel had heard of everything. */
  forgetEdits(): void {
    this.edits = 0
  }

  writeSettings(fields: WorldFields): void {
    for (let i = 0; i < 3; i++) this.putFloat(WorldField.gravity + 4 * i, fields.gravity[i], WorldEdit.Gravity)
    this.putFloat(WorldField.unitsPerMeter, fields.unitsPerMeter, WorldEdit.Scale)
    this.putInteger(WorldField.allowSleep, +fields.allowSleep, WorldEdit.AllowSleep)
    this.putInteger(WorldField.original, fields.original, WorldEdit.Materials | WAKES_ALL)
    this.putInteger(WorldField.frictionModel, fields.frictionModel, WorldEdit.Materials | WAKES_ALL)
    this.putFloat(WorldField.frictionGravity, fields.frictionGravity, WorldEdit.Materials | WAKES_ALL)
    this.putFloat(WorldField.restitutionThreshold, fields.restitutionThreshold, 0)
  }

  writeBroadphase(kind: number, cellSize: number, sweepAxis: number): void {
    this.putInteger(WorldField.broadphase, kind, WorldEdit.Broadphase)
    this.putFloat(WorldField.cellSize, cellSize, WorldEdit.Broadphase)
    this.putInteger(WorldField.sweepAxis, sweepAxis, WorldEdit.Broadphase)
  }

  writeStep(dt: number, { substeps, iterations, tolerance }: SolverSettings): void {
    const { f32, f64, i32 } = this.heap
    f64[(this.address + WorldField.dt) >> 3] = dt
    i32[(this.address + WorldField.substeps) >> 2] = substeps
    i32[(this.address + WorldField.iterations) >> 2] = iterations
    f32[(this.address + WorldField.tolerance) >> 2] = tolerance
  }

  /** The rules must be in the kernel's order. Returns the ids of the materials whose rules have changed. */
  writeRules(rules: readonly RuleFields[]): number[] {
    const words = encodeRules(rules)
    const count = this.integer(WorldField.ruleCount)
    let block = this.integer(WorldField.rules)
    const old = this.heap.i32.slice(block >> 2, (block >> 2) + count * RULE_WORDS)
    if (count === rules.length && words.every((word, i) => word === old[i])) return []
    if (count !== rules.length) {
      const previous = block
      block = this.kernel.exports.allocate(words.byteLength)
      if (previous !== 0) this.kernel.exports.release(previous, old.byteLength)
      this.putInteger(WorldField.rules, block, 0)
      this.putInteger(WorldField.ruleCount, rules.length, 0)
    }
    this.heap.i32.set(words, block >> 2)
    this.materialsChanged()
    if (count === 0) return []
    const ids = [...materialsOfRulesMissing(words, old), ...materialsOfRulesMissing(old, words)]
    if (ids.includes(0)) this.edits |= WAKES_ALL
    return ids
  }

  materialsChanged(): void {
    this.edits |= WorldEdit.Materials
  }

  /** Says whether there was anything to tell. */
  commit(): boolean {
    if (this.edits === 0) return false
    this.kernel.exports.worldEdited(this.edits)
    this.edits = 0
    return true
  }

  set reportsContacts(value: boolean) {
    this.putInteger(WorldField.reportsContacts, +value, 0)
  }

  /** A fraction that is returned from a call is boxed, so this fills in fields. */
  readSolverReport(report: { sweepsUsed: number; residual: number }): void {
    report.sweepsUsed = this.integer(WorldField.iterationsUsed)
    report.residual = this.heap.f32[(this.address + WorldField.residual) >> 2]
  }

  get awakeBodies(): number {
    return this.integer(WorldField.awakeBodies)
  }

  get droppedPairs(): number {
    return this.integer(WorldField.droppedPairs)
  }

  get contactsOutdated(): boolean {
    return this.integer(WorldField.contactsOutdated) !== 0
  }

  get slop(): number {
    return this.heap.f32[(this.address + WorldField.slop) >> 2]
  }

  get margin(): number {
    return this.heap.f32[(this.address + WorldField.margin) >> 2]
  }

  private integer(field: number): number {
    return this.heap.i32[(this.address + field) >> 2]
  }

  private putInteger(field: number, value: number, edit: number): void {
    if (this.integer(field) !== value) this.edits |= edit
    this.heap.i32[(this.address + field) >> 2] = value
  }

  private putFloat(field: number, value: number, edit: number): void {
    const at = (this.address + field) >> 2
    if (this.heap.f32[at] !== Math.fround(value)) this.edits |= edit
    this.heap.f32[at] = value
  }
}

/** Reads one of the kernel's events at a time. */
export class EventRecord {
  kind = 0
  first = 0
  second = 0
  pair: Address = 0
  serial = 0
  wholeBodies = false
  sensor = false

  read({ i32 }: Heap, data: Address, index: number): this {
    const at = data + index * EventField.SIZE
    this.kind = i32[(at + EventField.kind) >> 2]
    this.first = i32[(at + EventField.first) >> 2]
    this.second = i32[(at + EventField.second) >> 2]
    this.pair = i32[(at + EventField.pair) >> 2]
    this.serial = i32[(at + EventField.serial) >> 2]
    this.wholeBodies = i32[(at + EventField.wholeBodies) >> 2] !== 0
    this.sensor = i32[(at + EventField.sensor) >> 2] !== 0
    return this
  }
}
