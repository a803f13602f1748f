import { baseOf, bodyIdOf, copyState, ORIENTATION, rememberPose, SLEEP_STATE } from '../../bridge/body-record'
import { type BodyPreview, readPreview, squaredOrientationOf, writeBody, writeMass } from '../../bridge/body-record'
import { BodyEdit, SleepState } from '../../bridge/generated/layout'
import type { Heap } from '../../bridge/heap'
import { returnPrivateState } from '../../bridge/private-state'
import type { BodyCore, BodyHost } from '../body/body-core'
import type { Collider } from '../body/collider'
import { invertInertia, movedMassOf } from '../body/mass'
import { type BodySettings, copySettings, Edit, STATE_EDITS, UNSEEN_EDITS } from '../body/settings'
import { detached } from '../body/shape-changes'
import type { SubShape } from '../body/sub-shape'
import { MAX_BODIES } from '../limits'
import { MIN_SQUARED_LENGTH } from '../validate'
import type { BodyList } from './body-list'
import type { ColliderTable } from './collider-table'
import { EditQueue } from './edit-queue'
import type { SettingsTable } from './settings-table'
import type { StandIns } from './stand-ins'
import type { Table, TableContext } from './table'
import { Targets } from './targets'

export type { BodyPreview }

/** What a body asks of its world and the table cannot do alone. */
export type BodyWorld = Pick<BodyHost, 'world' | 'clock' | 'flushAndReport' | 'watchListeners'>

/** What a body has outside the kernel. Snapshots share one copy for as long as the body only moves. */
interface SavedBody {
  readonly core: BodyCore
  readonly address: number
  readonly settings: BodySettings
  readonly colliders: readonly Collider[]
}

function saveBody(core: BodyCore): SavedBody {
  const { address, settings, colliders } = core
  core.savedAs ??= { core, address, settings: copySettings(settings), colliders: detached(colliders) }
  return core.savedAs as SavedBody
}

/** The bodies at one moment. While they only move, snapshots share one copy, and going back to it is little work. */
interface SavedBodies {
  readonly entries: readonly SavedBody[]
  readonly byId: readonly (BodyCore | null)[]
  readonly order: readonly BodyCore[]
}

/** Going back takes three calls, in this order. */
interface RestoreBodies {
  /** One of the saved bodies that has since joined another world, and so stands in the way. */
  findTaken(): BodyCore | undefined
  /** Takes out the bodies that came later. Call it while the kernel still holds their state. */
  removeNewcomers(): void
  restore(): void
}

/** Scratch. A fraction has it hold floats. */
const inverseMoments = [0.5, 0.5, 0.5]

/** The kernel's bodies, and the queue of those with edits. */
export class BodyTable implements Omit<Table, 'save'>, BodyHost {
  readonly heap: Heap
  readonly world: BodyHost['world']
  readonly clock: BodyHost['clock']
  readonly targets: Targets = new Targets(this)
  /** By the kernel's id. */
  private byId: (BodyCore | null)[] = []
  readonly queue = new EditQueue()
  /** Those with `UNSEEN_EDITS`. */
  private readonly unseen = new EditQueue()
  /** This flush has come to an edit of a parked body. */
  private isParking = false
  private movedByEdits: Set<BodyCore> | null = null
  private saved: SavedBodies | null = null

  constructor(
    private readonly context: TableContext,
    private readonly owner: BodyWorld,
    readonly list: BodyList,
    private readonly settings: SettingsTable,
    private readonly colliders: ColliderTable,
    private readonly standIns: StandIns,
  ) {
    this.heap = context.kernel.heap
    this.world = owner.world
    this.clock = owner.clock
  }

  /** Null for a ground body, which only the kernel has. */
  at(id: number): BodyCore | null {
    return this.byId[id] ?? null
  }

  /** Between finding contacts and solving them. Null for a body that is not in this table. */
  preview(core: BodyCore): BodyPreview | null {
    return core.host === this ? readPreview(this.heap, this.context.kernel.exports.previewBody(core.address)) : null
  }

  // What a body calls

  get unitsPerMeter(): number {
    return this.settings.values.unitsPerMeter
  }

  get gravity(): readonly number[] {
    return this.settings.values.gravity
  }

  noteEdits(core: BodyCore, edits: number): void {
    if (core.edits === 0) this.queue.push(core)
    if (edits & UNSEEN_EDITS && !(core.edits & UNSEEN_EDITS)) this.unseen.push(core)
    if (edits & (BodyEdit.Pose | BodyEdit.Type | BodyEdit.Sleep)) this.movedByEdits?.add(core)
    if (edits & ~STATE_EDITS) this.saved = core.savedAs = null
    if (edits & BodyEdit.Pose) core.teleportedAt = this.clock.stepCount
  }

  noteTarget(core: BodyCore): void {
    this.targets.add(core)
  }

  indexOf(core: BodyCore): number {
    return this.list.indexOf(core)
  }

  reserveFor(subShapes: readonly SubShape[], isDynamic: boolean): void {
    this.colliders.reserveFor(subShapes, isDynamic)
  }

  flushAndReport(): void {
    this.owner.flushAndReport()
  }

  watchListeners(core: BodyCore): void {
    this.owner.watchListeners(core)
  }

  // Adding and removing

  /** If it throws with `core.host` set, the body is half in, and must be removed. */
  add(core: BodyCore): void {
    try {
      this.create(core)
    } finally {
      if (core.host === this) this.list.add(core)
    }
    if (core.mayGetClassFields) this.context.newSubclassed.add(core)
    if (core.destination) this.targets.add(core)
    if (core.hasListeners) this.watchListeners(core)
  }

  /** Makes the records of the bodies that have none, after a reset. */
  recreate(): void {
    for (const core of this.list.cores) if (core.address === 0) this.create(core)
  }

  /** The body is out even if this throws. */
  remove(core: BodyCore): void {
    const { address, colliders } = core
    const { context, list, queue, unseen } = this
    this.standIns.drop(core)
    core.leave(null)
    list.remove(core)
    if (queue.length > 0) queue.prune(list.cores)
    if (unseen.length > 0) unseen.prune(list.cores)
    this.targets.delete(core)
    if (core.mayGetClassFields) context.newSubclassed.delete(core)
    this.saved = this.movedByEdits = null
    if (address === 0) return
    const id = bodyIdOf(this.heap, address)
    context.kernel.exports.destroyBody(address)
    context.drainEvents()
    for (let i = 0; i < colliders.length; i++) this.colliders.forget(colliders[i])
    this.byId[id] = null
  }

  /** The kernel has read its state from bytes, and so has other ids. */
  renumber(): void {
    this.byId = []
    for (const core of this.list.cores) {
      this.byId[bodyIdOf(this.heap, core.address)] = core
      core.savedAs = null
      core.clearEdits()
    }
    this.saved = this.movedByEdits = null
  }

  // Poses

  /** The bodies that have moved since `clearMoved`, in ways that the kernel does not list. Null means all. */
  get moved(): ReadonlySet<BodyCore> | null {
    return this.movedByEdits
  }

  noteMoved(core: BodyCore): void {
    this.movedByEdits?.add(core)
  }

  clearMoved(): void {
    if (this.movedByEdits === null || this.movedByEdits.size > 0) this.movedByEdits = new Set()
  }

  /** See `BodyList.arrange`. */
  arrange(first: readonly BodyCore[]): void {
    this.list.arrange(first)
    this.saved = this.movedByEdits = null
  }

  // The table

  get isEdited(): boolean {
    return this.queue.length > 0
  }

  flush(): void {
    const { queue } = this
    queue.sort((core) => this.turnOf(core))
    for (let i = 0; i < queue.length; i++) {
      const core = queue.at(i)
      if (core.host === this && core.edits !== 0) this.applyEdits(core)
    }
    this.clearQueues()
    this.context.drainEvents()
    this.isParking = false
    if (this.isEdited) this.flush()
  }

  /** Lets queries see the edits that are waiting, and applies none. */
  showEdits(): void {
    const { unseen } = this
    while (unseen.length > 0) {
      const core = unseen.at(unseen.length - 1)
      if (core.host === this && core.edits & UNSEEN_EDITS) {
        this.standIns.show(core)
        core.edits &= ~UNSEEN_EDITS
      } else unseen.pop()
    }
  }

  /**
   * The kernel has woken a parked body. Returns whether it sleeps on. A pool's spare bodies may all lie in one place, so
   * one that comes or goes must not wake the others.
   */
  staysParked(core: BodyCore): boolean {
    if (core.read(SLEEP_STATE) === SleepState.Sleeping || core.edits & BodyEdit.Sleep) return true
    if (this.isParking) core.mark(BodyEdit.Sleep)
    else core.change('isParked', false, Edit.Bookkeeping)
    return this.isParking
  }

  save(): RestoreBodies {
    const saved = (this.saved ??= {
      entries: [...this.list.cores].map(saveBody),
      byId: this.byId.slice(),
      order: this.list.order,
    })
    return {
      findTaken: () =>
        this.saved === saved ? undefined : saved.entries.find(({ core }) => core.host && core.host !== this)?.core,
      removeNewcomers: () => this.removeAllBut(saved),
      restore: () => this.restore(saved),
    }
  }

  /** The bodies stay in the world, with their state in buffers of their own. Call it before the kernel is emptied. */
  reset(): void {
    for (const core of this.list.cores) core.leave(this)
    this.byId = []
    this.clearQueues()
    this.saved = this.movedByEdits = null
  }

  /** Edits take effect in the order of the ids, since even reading a body may queue it. A sleep goes last, or the others would undo it. */
  private turnOf(core: BodyCore): number {
    return core.host === this
      ? bodyIdOf(this.heap, core.address) + (core.edits & (BodyEdit.Sleep | Edit.Parking) ? 2 * MAX_BODIES : 0)
      : -1
  }

  private clearQueues(): void {
    this.queue.clear()
    this.unseen.clear()
  }

  private removeAllBut(saved: SavedBodies): void {
    const { list } = this
    list.inspect()
    if (this.saved === saved && !list.isEdited) return
    const cores = saved.entries.map(({ core }) => core)
    const appended = saved.order.length === 0 ? list.addedAfter(cores) : null
    if (appended) {
      for (const core of appended.reverse()) {
        this.dismiss(core)
        list.remove(core)
      }
      return
    }
    const kept = new Set(cores)
    for (const core of list.cores) if (!kept.has(core)) this.dismiss(core)
    list.replaceAll(cores)
    list.arrange(saved.order)
  }

  private dismiss(newcomer: BodyCore): void {
    newcomer.leave(null)
    this.context.newSubclassed.delete(newcomer)
  }

  private restore(saved: SavedBodies): void {
    const { entries } = saved
    if (this.saved !== saved) {
      this.byId = saved.byId.slice()
      for (const entry of entries) {
        const { core, address, settings, colliders } = entry
        if (core.savedAs === entry) continue
        if (core.host === null || core.address !== address) core.enter(this, address)
        core.settings = copySettings(settings)
        core.colliders = detached(colliders)
        core.savedAs = entry
        core.followCentre()
        for (const { shape } of settings.subShapes) shape.body ??= core.body
        this.watchListeners(core)
      }
    }
    for (let i = 0; i < entries.length; i++) entries[i].core.rewind()
    this.clearQueues()
    this.movedByEdits = null
    this.saved = saved
  }

  /** Gives a body its record and its colliders in the kernel. */
  private create(core: BodyCore): void {
    const { heap, colliders } = this
    core.applyArrayEdits()
    colliders.reserveFor(core.settings.subShapes, core.isDynamic)
    const { exports } = this.context.kernel
    const isAsleep = core.read(SLEEP_STATE) === SleepState.Sleeping
    core.write(SLEEP_STATE, SleepState.Awake)
    rememberPose(core)
    const address = exports.createBody()
    copyState(core.heap, core.base, heap, baseOf(address))
    returnPrivateState(core)
    core.enter(this, address)
    this.byId[bodyIdOf(heap, address)] = core
    this.saved = null
    this.movedByEdits?.add(core)
    if (core.character) exports.createCharacter(address)
    this.tellKernel(core, BodyEdit.New)
    colliders.add(core)
    if (!isAsleep) return
    exports.bodyEdited(address, BodyEdit.Sleep)
    this.context.drainEvents()
  }

  private applyEdits(core: BodyCore): void {
    core.applyArrayEdits()
    const { edits } = core
    this.isParking ||= (edits & Edit.Parking) !== 0
    const changes = edits & Edit.Colliders ? null : core.shapeChanges
    const reshaped = edits & Edit.Colliders ? core.settings.subShapes : changes?.subShapes
    if (reshaped) this.colliders.reserveFor(reshaped, core.isDynamic)
    // A body is put to sleep last, or its new shapes would wake it.
    const first = edits & Edit.KernelBits & ~(reshaped ? BodyEdit.Sleep : 0)
    if (first !== 0) this.tellKernel(core, first)
    if (changes) this.colliders.follow(core, changes)
    else if (reshaped) {
      const count = core.colliders.length
      this.colliders.update(core)
      if (core.colliders.length !== count && !(edits & BodyEdit.Properties)) this.tellKernel(core, BodyEdit.Properties)
    }
    if (edits & ~first & BodyEdit.Sleep) this.tellKernel(core, BodyEdit.Sleep)
    if (edits & BodyEdit.Type) this.context.bodyRetyped(core)
    if (edits & BodyEdit.Pose) this.context.bodyPlaced(core)
    if (edits & Edit.Centre) this.context.bodyRecentred(core)
    core.clearEdits()
  }

  private tellKernel(core: BodyCore, edits: number): void {
    if (edits & (BodyEdit.Properties | BodyEdit.Type | BodyEdit.Filter)) {
      const { heap } = this
      const { address } = core
      const mass = movedMassOf(core)
      const axes = invertInertia(core, mass, inverseMoments)
      writeBody(heap, address, core.settings, core.sleepSpeedLimit)
      writeMass(heap, address, mass, inverseMoments, axes, core.conventions.isGyroscopic)
    }
    core.character?.write()
    if (edits & BodyEdit.Pose && core.dimension.axes === 3) {
      // Writing one component at a time may pass through zero, so a quaternion of zero is caught only here.
      if (squaredOrientationOf(core) <= MIN_SQUARED_LENGTH) core.write(ORIENTATION + 3, 1)
    }
    this.context.kernel.exports.bodyEdited(core.address, edits)
  }
}
