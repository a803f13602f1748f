import { SleepState } from '../../bridge/generated/layout'
import { Kernel } from '../../bridge/kernel'
import { WorldRecord } from '../../bridge/world-record'
import type { BodyCore } from '../body/body-core'
import { NewSubclassed } from '../class-fields'
import type { BroadphaseCore } from '../collision/broadphase-core'
import type { ContactMaterial } from '../materials/contact-material'
import { EditLog } from '../shared-edits'
import { LABEL } from '../validate'
import { BodyList } from './body-list'
import { BodyTable, type BodyWorld } from './body-table'
import { ColliderTable } from './collider-table'
import { JointTable, type JointWorld } from './joint-table'
import { MaterialTable } from './material-table'
import { SettingsTable } from './settings-table'
import { StandIns } from './stand-ins'
import type { TableContext } from './table'

/** What the tables ask of the world above them. */
type TableOwner = BodyWorld &
  JointWorld & {
    /** Turns the kernel's events into objects. Without `canReadPairs`, the kernel may be half changed. */
    drainEvents(canReadPairs: boolean): void
    piecesChanged(): void
    /** Adds and removes bodies, as the user has in `world.bodies`. */
    followBodyArray(): void
    /** Every pair has gone, or is another: the kernel has been emptied, or loaded from a snapshot. */
    kernelReplaced(): void
  }

/** The kernel's memory, and the tables that go with it, at one moment. */
export interface SavedTables {
  readonly image: ReturnType<Kernel['save']>
  /** Returns why it cannot, having changed nothing, or null. */
  restore(): string | null
}

/**
 * A world's kernel and its tables, and the order in which those act.
 *
 * When memory runs out, the kernel may stop with any structure half changed, and its allocator never joins free
 * blocks. The cure for both is the same: empty it, and fill it again from the objects.
 */
export class Tables implements TableContext {
  readonly kernel: Kernel
  readonly record: WorldRecord
  readonly newSubclassed = new NewSubclassed()
  readonly settings: SettingsTable
  readonly materials: MaterialTable
  readonly colliders: ColliderTable
  readonly standIns: StandIns
  readonly bodies: BodyTable
  readonly joints: JointTable
  /** The kernel's owner. What a finalizer watches outlives each quick collection, so it must lead to nothing else. */
  private readonly lifeline = {}
  readonly editLog = new EditLog(this.lifeline)
  private needsRefill = false
  /** Bodies have been taken out of the kernel since it was last emptied. */
  private hasFreeBlocks = false

  constructor(
    private readonly owner: TableOwner,
    broadphase: BroadphaseCore,
    defaultRule: ContactMaterial,
  ) {
    const list = new BodyList()
    this.kernel = new Kernel(owner.dimension.pool, this.lifeline)
    this.record = new WorldRecord(this.kernel)
    this.settings = new SettingsTable(this.record, owner.dimension.axes, broadphase)
    this.materials = new MaterialTable(this, this.record, defaultRule, (changed) => this.colliders.wakeUsersOf(changed))
    this.colliders = new ColliderTable(this, this.materials.blocks, list)
    this.standIns = new StandIns(this, this.colliders)
    this.bodies = new BodyTable(this, owner, list, this.settings, this.colliders, this.standIns)
    this.joints = new JointTable(this, owner)
  }

  /** The kernel has been emptied, and some bodies are not back in it. */
  get isEmptied(): boolean {
    return this.needsRefill
  }

  drainEvents(): void {
    this.owner.drainEvents(true)
  }

  piecesChanged(): void {
    this.owner.piecesChanged()
  }

  bodyRetyped(body: BodyCore): void {
    this.joints.bodyRetyped(body)
  }

  bodyRecentred(body: BodyCore): void {
    this.joints.bodyRecentred(body)
  }

  bodyPlaced(body: BodyCore): void {
    this.joints.bodyPlaced(body)
  }

  /** What a query starts with. It sees every edit, and what the next step does stays the same. */
  showEdits(): void {
    this.followMembers()
    this.bodies.showEdits()
    this.standIns.showShapeEdits()
  }

  /** Brings the kernel's set of bodies up to date, which is all that reading their state needs. */
  followMembers(): void {
    const { kernel, newSubclassed } = this
    kernel.touch()
    if (this.bodies.list.isEdited) this.owner.followBodyArray()
    if (newSubclassed.hasRecent) newSubclassed.adoptRecent()
    if (this.needsRefill || kernel.isCorrupt) this.refill()
  }

  /** Tells the kernel of every edit. A step calls it wherever user code may have run. */
  flush(): void {
    const { settings, materials, colliders, standIns, bodies, joints } = this
    this.followMembers()
    if (!standIns.isEmpty) standIns.dropAll()
    if (settings.isEdited || materials.isEdited) this.flushSettings()
    if (colliders.isEdited) colliders.flush()
    if (bodies.isEdited) bodies.flush()
    if (joints.isEdited) joints.flush()
  }

  /** Looks for the edits that tell nobody, and that are too costly to look for in every query. A flush applies them. */
  inspect(): void {
    this.newSubclassed.adoptAll()
    this.bodies.list.inspect()
    this.joints.inspect()
  }

  /** If it throws, the body has not been added. */
  addBody(core: BodyCore): void {
    if (this.needsRefill || this.kernel.isCorrupt) this.refill()
    try {
      // Rules that came before a sleeper must not wake it. For any other body they can wait, and be written together.
      const needsRules = this.materials.hasNewRules && core.sleepState === SleepState.Sleeping
      if (this.settings.isEdited || needsRules) this.flushSettings()
      this.bodies.add(core)
    } catch (error) {
      const mayFit = this.hasFreeBlocks && this.kernel.isFull
      if (core.host === this.bodies) this.takeOut(core)
      if (!mayFit) throw error
      this.empty()
      return this.addBody(core)
    }
    this.joints.bodyAdded(core)
  }

  removeBody(core: BodyCore): void {
    this.joints.bodyRemoving(core)
    this.takeOut(core)
  }

  /** Call it before taking something out. Room that is freed in a full kernel is of use only once it is refilled. */
  emptyIfFull(): void {
    if (this.kernel.isFull) this.empty()
  }

  /** Takes out every body, joint and contact material, with no event, and leaves the kernel as a new one is. */
  clear(): void {
    const { bodies } = this
    this.empty(false)
    this.joints.clear()
    bodies.arrange([])
    for (const core of [...bodies.list.cores].reverse()) bodies.remove(core)
    this.materials.removeAllRules()
  }

  /** Call it after a flush. The copy goes in the memory of an old one, if that is large enough. */
  save(old: SavedTables | null): SavedTables {
    const { kernel } = this
    const image = kernel.save(old?.image ?? null, this.colliders.geometries.omittedRanges)
    const restoreBodies = this.bodies.save()
    const restoreColliders = this.colliders.save()
    const restorers = [this.settings.save(), this.materials.save(), this.joints.save(), this.bodies.targets.save()]
    const restore = (): string | null => {
      const taken = restoreBodies.findTaken()
      if (taken) return `${taken.body[LABEL]} is now in another world. Remove it from that one first`
      this.emptyIfFull()
      kernel.prepareToLoad(image)
      restoreBodies.removeNewcomers()
      kernel.load(image)
      this.standIns.reset()
      restoreColliders()
      restoreBodies.restore()
      for (const restoreTable of restorers) restoreTable()
      this.needsRefill = false
      this.owner.kernelReplaced()
      return null
    }
    return { image, restore }
  }

  private flushSettings(): void {
    this.settings.flush()
    this.materials.flush()
    if (this.record.commit()) this.drainEvents()
  }

  private takeOut(core: BodyCore): void {
    this.emptyIfFull()
    this.hasFreeBlocks ||= core.address !== 0
    try {
      this.bodies.remove(core)
    } catch (error) {
      // Removing bodies is the cure for a lack of memory, so it must not fail of one.
      if (this.kernel.isCorrupt) return this.empty()
      throw error
    }
  }

  private empty(endsContacts = true): void {
    if (endsContacts) this.endContacts()
    else this.kernel.reopen()
    this.joints.keepTurns()
    this.bodies.reset()
    this.record.resetKernel()
    for (const table of [this.settings, this.materials, this.colliders, this.standIns, this.joints]) table.reset()
    this.hasFreeBlocks = false
    this.needsRefill = true
    this.owner.kernelReplaced()
  }

  /** Every contact that began gets its end. Bodies' lists of pairs are whole wherever the kernel can run out. */
  private endContacts(): void {
    const exports = this.kernel.reopen()
    this.owner.drainEvents(false)
    // Without room for an event, none has ever been written.
    if (exports.eventData() === 0) return
    for (const { address } of this.bodies.list.cores) {
      for (let pair = 0; address !== 0 && (pair = exports.endNextTouch(address, pair)) !== 0;) this.drainEvents()
    }
  }

  /** Puts the bodies back into a kernel that was emptied. Their joints follow with the next flush. */
  private refill(): void {
    if (this.kernel.isCorrupt) this.empty()
    if (!this.needsRefill) return
    this.flushSettings()
    this.bodies.recreate()
    this.needsRefill = false
  }
}
