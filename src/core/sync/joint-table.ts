import { RowMode } from '../../bridge/generated/layout'
import type { Heap } from '../../bridge/heap'
import { bodyCore, findBody } from '../body/body'
import type { BodyCore } from '../body/body-core'
import type { NewSubclassed } from '../class-fields'
import type { Dimension } from '../dimension'
import type { Emitter } from '../event-target'
import type { EventQueue } from '../events/event-queue'
import { findCore, isFromAnotherCopy } from '../hidden'
import { GroundBodies, type GroundTables } from '../joints/ground-bodies'
import { ConstraintCore, type JointHost, type SavedConstraint } from '../joints/constraint-core'
import type { Scripts } from '../joints/equations/scripts'
import { GearCore } from '../joints/gear-core'
import { GearTrain } from '../joints/gear-train'
import { SETTLED_ERROR } from '../joints/hauling'
import { JointRecord } from '../joints/joint-record'
import { conventionsOf, type SolverBody } from '../body/solver-body'
import { DEFAULT_STEP } from '../limits'
import { type Owner, refuse } from '../validate'
import { ExposedArray } from './exposed-array'
import type { Restore, Table } from './table'

/** What joints need of the other tables. */
interface JointTables extends GroundTables {
  readonly newSubclassed: NewSubclassed
  emptyIfFull(): void
  flush(): void
}

/** What joints need of their world. */
export interface JointWorld {
  readonly world: Owner
  readonly dimension: Dimension
  readonly emitter: Emitter
  readonly events: EventQueue
  /** A world that users never see runs none of their code. */
  scriptsFor?(groundBodies: GroundBodies): Scripts
}

interface SavedEntry {
  readonly core: ConstraintCore
  readonly record: JointRecord | null
  readonly saved: SavedConstraint
}

/** The constraints at one moment. While none is edited, snapshots share one copy, and going back to it is little work. */
interface SavedJoints {
  readonly entries: readonly SavedEntry[]
  readonly scripted: readonly ConstraintCore[]
  /** Each of their bodies, and whether it had been taken out of the world. */
  readonly removals: readonly (readonly [BodyCore, boolean])[]
}

/** What the records of a world's constraints owe to their past. Constraints go by their places in the list. */
export interface JointHistory {
  readonly dt: number
  /** See `JointRecord.kept`. */
  readonly usedRows: readonly (readonly number[])[]
  readonly hauls: readonly { readonly joint: number; readonly hasMoved: boolean }[]
}

const saveEntry = (core: ConstraintCore): SavedEntry => ({ core, record: core.record, saved: core.save() })

/** The kernel's joints. It keeps them in step with the constraints, and does nothing for those left alone. */
export class JointTable implements Table, JointHost {
  readonly heap: Heap
  private readonly list = new ExposedArray<object>()
  private readonly cores = new Set<ConstraintCore>()
  /** By the kernel's id. */
  private byId: (ConstraintCore | undefined)[] = []
  private readonly byBody = new Map<BodyCore, Set<ConstraintCore>>()
  private readonly edited = new Set<ConstraintCore>()
  /** Those whose servos have new targets. They may be among the edited too. */
  private readonly retargeted = new Set<ConstraintCore>()
  private readonly gears = new GearTrain((gear) => this.shiftGear(gear))
  /** Those that need JavaScript in each step. */
  private readonly scripted = new Set<ConstraintCore>()
  /** Those whose fixed body is moved by hand, each with whether that was since the last solve. */
  private hauled = new Map<ConstraintCore, boolean>()
  private readonly groundBodies: GroundBodies
  private readonly scripts: Scripts | undefined
  private saved: SavedJoints | null = null
  /** `cores` and the sets of `byBody` may not be in the order of the list, which is all that a saved world knows. */
  private isOutOfOrder = false
  /** It has never had a constraint, an equation or a removal to note, so bodies come and go without it. */
  private isUnused = true
  /** The length of step that the rows are written for. */
  private dt = DEFAULT_STEP
  private solves = 0

  constructor(
    private readonly tables: JointTables,
    private readonly owner: JointWorld,
  ) {
    this.heap = tables.kernel.heap
    this.groundBodies = new GroundBodies(tables)
    this.scripts = owner.scriptsFor?.(this.groundBodies)
  }

  // What a constraint calls

  get solveCount(): number {
    return this.solves
  }

  noteEdit(core: ConstraintCore): void {
    this.edited.add(core)
    this.saved = null
  }

  noteTarget(core: ConstraintCore): void {
    this.retargeted.add(core)
    this.saved = null
  }

  noteBodies(core: ConstraintCore, old: readonly SolverBody[]): void {
    this.destroyRecord(core)
    for (const body of old) this.unindex(core, body)
    this.index(core)
    this.isOutOfOrder = true
    this.noteEdit(core)
  }

  // Adding and removing

  /** `world.constraints`. Edits to it in place are followed. */
  expose(): object[] {
    return this.list.expose()
  }

  add(constraint: unknown): void {
    const core = this.check(constraint)
    if (!core) return
    if (core.host === this) return this.list.relist(core.constraint)
    core.adoptClassFields()
    this.list.push(core.constraint)
    this.enter(core)
  }

  remove(constraint: object): void {
    const core = findCore(constraint, ConstraintCore)
    this.list.remove(core?.constraint ?? constraint)
    if (core?.host !== this) return
    this.tables.emptyIfFull()
    this.leave(core)
  }

  // Bodies

  bodyAdded(body: BodyCore): void {
    if (this.isUnused) return
    this.groundBodies.setRemoved(body, false)
    this.groundBodies.unwatch(body)
    this.remakeJointsOf(body)
  }

  bodyRemoving(body: BodyCore): void {
    if (this.isUnused) return
    this.noteRemoval(body, this.byBody.has(body) || this.scripted.size > 0)
    this.remakeJointsOf(body)
  }

  /** A gear takes hold of the most mobile bodies of its joints. By convention, a joint to a fixed body may be a spring. */
  bodyRetyped(body: BodyCore): void {
    if (body.conventions.anchorSpring) for (const core of this.byBody.get(body) ?? []) this.noteEdit(core)
    if (this.gears.isEmpty) return
    for (const core of this.byBody.get(body) ?? []) this.noteGearsOf(core)
  }

  /** The kernel's anchors are measured from the centre of mass. */
  bodyRecentred(body: BodyCore): void {
    for (const core of this.byBody.get(body) ?? []) this.noteEdit(core)
  }

  bodyPlaced(body: BodyCore): void {
    const cores = body.isDynamic || !body.conventions.haul ? undefined : this.byBody.get(body)
    if (cores) for (const core of cores) if (core.canBeHauled) this.hauled.set(core, true)
  }

  /** Whether a constraint between two of the world's bodies keeps them from colliding, with the edits that are waiting. */
  keepsApart(bodyA: BodyCore, bodyB: BodyCore): boolean {
    return this.list.items.some((constraint) => {
      const core: ConstraintCore | undefined = findCore(constraint, ConstraintCore)
      if (!core || core.settings.collideConnected || core.settings.isBroken) return false
      const ends = [findBody(core.bodyA), findBody(core.bodyB)]
      return ends.includes(bodyA) && ends.includes(bodyB)
    })
  }

  /** A joint hangs from a body that was never added, but lets go of a dynamic one that was taken out. */
  noteRemoval(body: BodyCore, isRemoved = true): void {
    this.isUnused = false
    this.groundBodies.setRemoved(body, isRemoved)
  }

  /** The bodies outside the world that joints hang from. */
  get outsiders(): BodyCore[] {
    return this.groundBodies.outsiders
  }

  wasRemoved(body: BodyCore): boolean {
    return this.groundBodies.wasRemoved(body)
  }

  // The step

  beforeSolve(dt: number): void {
    if (dt !== this.dt) this.changeStepLength(dt)
    if (this.hauled.size > 0) this.haul()
    if (this.scripted.size > 0 || this.scripts?.hasAddedEquations) {
      this.isUnused = false
      this.scripts!.run(this.tables, this.scripted, dt)
    }
    this.scripts?.rows.dropOthers()
    this.gears.mesh()
  }

  afterSolve(): void {
    this.solves++
    this.scripts?.rows.readForces()
    if (this.scripted.size === 0) return
    // The kernel weighs one joint at a time, and each raw equation is a joint of its own.
    for (const core of [...this.scripted]) {
      const { breakForce, breakTorque } = core.settings
      if (breakForce === Infinity && breakTorque === Infinity) continue
      const { force, torque } = core.reaction()
      const turning = typeof torque === 'number' ? Math.abs(torque) : torque.length()
      if (force.length() > breakForce || turning > breakTorque) this.break(core)
    }
  }

  /** The kernel reports it. */
  broke(jointId: number): void {
    const core = this.byId[jointId]
    if (core) this.break(core)
  }

  // The table

  /** Looks for edits to `world.constraints`. */
  inspect(): void {
    this.list.inspect()
  }

  get isEdited(): boolean {
    return this.edited.size > 0 || this.retargeted.size > 0 || this.groundBodies.count > 0 || this.list.isEdited
  }

  /** The bodies' own edits must have gone first. */
  flush(): void {
    if (this.list.isEdited) this.followArray()
    if (this.groundBodies.isWatching) this.followRemovedBodies()
    this.groundBodies.follow()
    if (this.retargeted.size > 0) this.flushTargets()
    if (this.edited.size > 0) this.flushEdits()
    if (this.isOutOfOrder) this.putInOrder()
  }

  save(): Restore {
    const { dt } = this
    const restorers = [this.groundBodies.save(), ...(this.scripts ? [this.scripts.rows.save()] : [])]
    const listed = [...this.list.items]
    const hauled = new Map(this.hauled)
    const saved = (this.saved ??= {
      entries: Array.from(this.cores, saveEntry),
      scripted: [...this.scripted],
      removals: Array.from(this.byBody.keys(), (body) => [body, this.wasRemoved(body)]),
    })
    const fresh = saved.entries.filter(({ core }) => core.changesUnnoticed).map(({ core }) => saveEntry(core))
    return () => {
      if (this.saved !== saved) this.restoreAll(saved)
      else for (const entry of saved.entries) if (entry.core.equations) this.restoreEntry(entry)
      for (const entry of fresh) this.restoreEntry(entry)
      for (const restore of restorers) restore()
      this.list.replaceAll(listed)
      this.edited.clear()
      this.retargeted.clear()
      this.gears.review()
      this.hauled = new Map(hauled)
      this.dt = dt
      this.saved = saved
    }
  }

  /** Call it before the kernel is emptied. */
  keepTurns(): void {
    for (const core of this.cores) core.keepTurns()
  }

  reset(): void {
    this.groundBodies.forget()
    this.scripts?.rows.forget()
    this.byId = []
    for (const core of this.cores) {
      core.record = null
      this.noteEdit(core)
    }
  }

  /** After a reset. Forgets every constraint. */
  clear(): void {
    for (const core of [...this.cores].reverse()) this.leave(core)
    this.list.replaceAll([])
    this.edited.clear()
    this.dt = DEFAULT_STEP
  }

  /** In the order of `world.constraints`, with any edits of it that the world has yet to follow. */
  get listedCores(): ConstraintCore[] {
    return [...new Set(this.list.items.flatMap((entry) => findCore(entry, ConstraintCore) ?? []))]
  }

  // Bytes. Each of these comes after a flush.

  get hasRawRows(): boolean {
    return this.scripts?.rows.isEmpty === false
  }

  /** The addresses of the kernel's joints and ground bodies, in the order of the constraints. */
  get addresses(): { joints: number[]; groundBodies: number[] } {
    const kernelJoints = [...this.cores].flatMap(({ record }) => record?.kernelJoint ?? [])
    const outsiders = new Set(kernelJoints.flatMap(({ outsiders }) => outsiders))
    return {
      joints: kernelJoints.map(({ address }) => address),
      groundBodies: Array.from(outsiders, (body) => this.groundBodies.addressFor(body)),
    }
  }

  get history(): JointHistory {
    const cores = [...this.cores]
    return {
      dt: this.dt,
      usedRows: cores.map(({ record }) => record?.kept ?? []),
      hauls: Array.from(this.hauled, ([core, hasMoved]) => ({ joint: cores.indexOf(core), hasMoved })),
    }
  }

  /** Of a table that has just been given the same constraints. */
  set history({ dt, usedRows, hauls }: JointHistory) {
    const cores = [...this.cores]
    this.changeStepLength(dt)
    this.hauled = new Map(
      hauls.filter(({ joint }) => cores[joint]).map(({ joint, hasMoved }) => [cores[joint], hasMoved]),
    )
    for (const writesGears of [false, true]) {
      cores.forEach((core, i) => {
        const used = [...(core.record?.kept ?? []), ...(usedRows[i] ?? [])]
        const isOutdated = this.hauled.has(core) || new Set(used).size > (core.record?.kept.length ?? 0)
        if (isOutdated && core instanceof GearCore === writesGears) this.writeRecord(core, false, used)
      })
      this.flushEdits()
    }
  }

  // Membership

  /** Null if it was refused. */
  check(constraint: unknown): ConstraintCore | null {
    const { world, dimension } = this.owner
    const core = findCore(constraint, ConstraintCore)
    if (core?.dimension === dimension) return core
    refuse(world, 'constraint', core ? `one between ${dimension.axes}D bodies` : 'a Constraint', constraint)
    return null
  }

  private enter(core: ConstraintCore): void {
    core.host?.remove(core.constraint)
    core.host = this
    this.isUnused = false
    this.cores.add(core)
    this.tables.newSubclassed.add(core)
    this.index(core)
    this.noteEdit(core)
    this.gears.add(core)
    if (!(core instanceof GearCore)) return
    for (const joint of core.joints) if (joint.host === this && !joint.record?.hasRow(0)) this.noteEdit(joint)
  }

  private leave(core: ConstraintCore): void {
    this.saved = null
    this.destroyRecord(core)
    this.unindex(core, core.bodyA)
    this.unindex(core, core.bodyB)
    for (const set of [this.cores, this.edited, this.retargeted, this.scripted, this.hauled]) set.delete(core)
    this.gears.remove(core)
    this.tables.newSubclassed.delete(core)
    core.host = core.rawEquations = null
  }

  /** The edits have been made, so an entry that does not belong is dropped before anything is refused. */
  private followArray(): void {
    const listed = new Set<ConstraintCore>()
    const misfits: object[] = []
    for (const entry of this.list.items) {
      const core = findCore(entry, ConstraintCore)
      if (core?.dimension === this.owner.dimension) listed.add(core)
      else if (core || isFromAnotherCopy(entry)) misfits.push(entry)
    }
    this.list.replaceAll(Array.from(listed, ({ constraint }) => constraint))
    for (const core of this.cores) if (!listed.has(core)) this.leave(core)
    for (const core of listed) if (core.host !== this) this.enter(core)
    this.isOutOfOrder = true
    for (const core of listed) core.adoptClassFields()
    for (const entry of misfits) this.check(entry)
  }

  private putInOrder(): void {
    this.cores.clear()
    this.byBody.clear()
    for (const constraint of this.list.items) {
      const core = findCore(constraint, ConstraintCore)!
      this.cores.add(core)
      this.index(core)
    }
    this.isOutOfOrder = false
    this.saved = null
  }

  private index(core: ConstraintCore): void {
    for (const body of [findBody(core.bodyA), findBody(core.bodyB)]) {
      if (body) this.byBody.set(body, (this.byBody.get(body) ?? new Set()).add(core))
    }
  }

  private unindex(core: ConstraintCore, publicBody: SolverBody): void {
    const body = findBody(publicBody)
    const cores = body && this.byBody.get(body)
    if (!cores?.delete(core) || cores.size > 0) return
    this.byBody.delete(body!)
    this.groundBodies.unwatch(body!)
  }

  // Records

  private flushTargets(): void {
    for (const core of this.retargeted) if (!this.edited.has(core)) core.record?.retarget(this.tables.kernel)
    this.retargeted.clear()
  }

  /** A gear's record names those of its joints, so gears go last. */
  private flushEdits(): void {
    for (const core of this.edited) if (!(core instanceof GearCore)) this.flushEdit(core)
    for (const gear of this.edited) this.flushEdit(gear)
  }

  /** A record that had to be made anew has taken those of its gears with it. */
  private flushGears(): void {
    for (const core of this.edited) if (core instanceof GearCore) this.flushEdit(core)
  }

  private flushEdit(core: ConstraintCore): void {
    this.writeRecord(core, core.record !== null || core.settings.wakeUpBodies)
    core.rawEquations = core.findRawEquations()
    if (core.rawEquations) this.scripted.add(core)
    else if (this.scripted.size > 0) this.scripted.delete(core)
    this.edited.delete(core)
    this.noteGearsOf(core)
  }

  /** A haul lasts until the hand stands still and the error has gone. */
  private haul(): void {
    for (const [core, hasMoved] of this.hauled) {
      const isHauled = core.canBeHauled
      const error = isHauled ? this.writeRecord(core, false) : 0
      if (isHauled && (hasMoved || error > SETTLED_ERROR * this.tables.bodies.unitsPerMeter))
        this.hauled.set(core, false)
      else {
        this.hauled.delete(core)
        this.writeRecord(core, false)
      }
    }
    this.flushGears()
  }

  /** Returns the error of a joint that is being hauled. */
  private writeRecord(core: ConstraintCore, wakes: boolean, usedRows?: readonly number[]): number {
    const link = core instanceof GearCore ? this.gears.link(core) : null
    if (!core.hasTwoBodies) return 0
    // Nothing tells a gear when the bodies of a joint that is not here come and go, so it cannot know which it would hold.
    if (core instanceof GearCore && core.joints.some(({ host }) => host !== this)) {
      this.destroyRecord(core)
      return 0
    }
    const { isEnabled } = link ?? core
    const old = core.record
    const { collideConnected, isBroken, breakForce, breakTorque } = core.settings
    const {
      anchorA,
      anchorB,
      pointConstraint,
      rows,
      error = 0,
    } = core.buildRows(this.dt, this.hauled.has(core) && core.canBeHauled)
    if (this.gears.gearsOf(core)) rows[0].isMeasured = true
    const contents = {
      geared: link?.geared,
      anchorA,
      anchorB,
      pointConstraint: isEnabled ? pointConstraint : undefined,
      rows: isEnabled ? rows : rows.map((row) => ({ ...row, mode: RowMode.Off })),
      isEnabled,
      // A joint that is only disabled still keeps its bodies from colliding.
      collideConnected: collideConnected || isBroken,
      breakForce,
      breakTorque,
    }
    const record = JointRecord.write(
      this.groundBodies,
      bodyCore(core.bodyA),
      bodyCore(core.bodyB),
      contents,
      old,
      wakes,
      usedRows,
    )
    if (!record) return 0
    if (old && record.kernelJoint !== old.kernelJoint) this.destroyRecord(core)
    core.record = record
    this.byId[record.id] = core
    this.saved = null
    return error
  }

  private destroyRecord(core: ConstraintCore): void {
    if (!core.record) return
    // No gear in the kernel may name a joint that has gone.
    for (const gear of this.gears.gearsOf(core) ?? []) this.destroyRecord(gear)
    this.noteGearsOf(core)
    core.keepTurns()
    this.groundBodies.detach(core.record.kernelJoint)
    this.byId[core.record.id] = undefined
    core.record = this.saved = null
  }

  private noteGearsOf(joint: ConstraintCore): void {
    const gears = this.gears.gearsOf(joint)
    if (gears) for (const gear of gears) this.noteEdit(gear)
  }

  /** A gear has a new offset, or none. That is where its joints are already, so nothing wakes. */
  private shiftGear(gear: GearCore): void {
    this.saved = null
    this.writeRecord(gear, false)
  }

  private followRemovedBodies(): void {
    this.groundBodies.findRetyped((body) => this.remakeJointsOf(body))
  }

  /** The body enters or leaves the world, so it takes the place of a ground body or a ground body takes its. */
  private remakeJointsOf(body: BodyCore): void {
    this.scripts?.rows.dropThoseOf(body)
    const cores = this.byBody.get(body)
    if (!cores) return
    for (const core of cores) {
      this.destroyRecord(core)
      this.noteEdit(core)
    }
  }

  /** Bounds on an impulse, and SPOOK parameters, mean another force in a step of another length. */
  private changeStepLength(dt: number): void {
    this.dt = dt
    for (const core of this.cores) {
      if (core.record && (core.followsStepLength || conventionsOf(core.bodyA).boundsAreImpulses))
        this.writeRecord(core, false)
    }
    this.flushGears()
  }

  private break(core: ConstraintCore): void {
    if (core.settings.isBroken) return
    const details = { constraint: core.constraint, ...core.reaction() }
    core.change('isBroken', true)
    const { events, emitter } = this.owner
    events.post(core, { type: 'break', ...details })
    events.post(emitter, { type: 'constraintBreak', ...details })
  }

  // Snapshots

  private restoreEntry({ core, record, saved }: SavedEntry): void {
    core.host = null
    core.restore(saved)
    core.host = this
    core.record = record
    core.rawEquations = core.findRawEquations()
  }

  /** The kernel's memory has gone back already, and the records of later joints with it. */
  private restoreAll({ entries, scripted, removals }: SavedJoints): void {
    for (const core of this.cores) core.host = core.record = core.rawEquations = null
    for (const collection of [this.cores, this.byBody, this.scripted, this.gears]) collection.clear()
    this.byId = []
    for (const entry of entries) {
      const { core, record } = entry
      core.host?.remove(core.constraint)
      this.restoreEntry(entry)
      if (record) this.byId[record.id] = core
      this.cores.add(core)
      this.index(core)
      this.gears.add(core)
    }
    for (const core of scripted) this.scripted.add(core)
    for (const [body, wasRemoved] of removals) this.groundBodies.setRemoved(body, wasRemoved)
  }
}
