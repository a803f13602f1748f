import {
  baseOf,
  bodyIdOf,
  copyState,
  ORIENTATION,
  rememberPose,
  SLEEP_STATE,
  writeBody,
  writeMass,
} from '../../bridge/body-record'
import { BodyEdit, BodyType, SleepState } from '../../bridge/generated/layout'
import { returnPrivateState } from '../../bridge/heap'
import { Kernel } from '../../bridge/kernel'
import { PairRecord } from '../../bridge/pair-record'
import { WorldRecord } from '../../bridge/world-record'
import { type BodyCore, Edit } from '../body/core'
import type { Broadphase } from '../collision/broadphase'
import { ContactEquations } from '../collision/contact-equations'
import type { ContactMaterial } from '../materials/contact-material'
import type { Material } from '../materials/material'
import { sharedEdits } from '../shared-edits'
import type { Parts, Space } from '../vocabulary'
import type { Census } from './census'
import { Colliders } from './colliders'
import { writeMaterials } from './contact-rules'
import { EventQueue } from './event-queue'
import { PoseWriter } from './poses'
import { repack, unpack } from './repacking'
import { Roster } from './roster'
import type { WorldBase } from './world'

/** What a user has set on a world. Arrays are replaced, never edited, so copies can be shallow. */
export interface WorldFields {
  gravity: readonly number[]
  frictionGravity: readonly number[] | null
  unitsPerMeter: number
  allowSleep: boolean
  mixRule: number
  frictionModel: number
  /** Null for the default, which depends on the scale. */
  restitutionThreshold: number | null
  broadphase: Broadphase
  defaultContactMaterial: ContactMaterial
  contactMaterials: readonly { source: ContactMaterial; pair: readonly [Material, Material] }[]
}

/** Slower impacts do not bounce, or a bouncing ball would never rest. In metres per second. */
const DEFAULT_RESTITUTION_THRESHOLD = 0.5

const NEW_BODY = BodyEdit.Pose | BodyEdit.Motion | BodyEdit.Mass | BodyEdit.Type | BodyEdit.Filter | BodyEdit.Wake

const inverseMoments = [0.5, 0.5, 0.5]

/** The inside of a world: its kernel, and what keeps the kernel in step with the objects that users edit. */
export class Simulation {
  readonly kernel: Kernel
  readonly record: WorldRecord
  readonly pair: PairRecord
  readonly colliders: Colliders
  readonly events: EventQueue
  readonly equations: ContactEquations
  readonly roster = new Roster()
  readonly poses: PoseWriter = new PoseWriter(this)
  /** What listeners have thrown. It waits until the step is over. */
  readonly errors: unknown[] = []
  bodiesById: (BodyCore | null)[] = []
  /** The materials that contact materials keep in the kernel. */
  ruleMaterials: readonly Material[] = []
  /** Bodies with edits that the kernel has not heard of, up to `editedCount`. */
  private readonly edited: (BodyCore | null)[] = []
  private editedCount = 0
  settingsEdited = true
  /** As the kernel last heard. */
  broadphaseKind = 0
  private broadphaseRevision = 0
  /** The counts in `sharedEdits` when it last looked. -1 makes it look again. */
  seenShapeEdits = sharedEdits.shapes
  seenMaterialEdits = -1
  /** Moves on when a step or a restore has changed the contacts. Edits do not, so that a loop over them may edit. */
  version = 0
  /** The bodies as the last snapshot had them, for as long as only their state has changed. */
  census: Census | null = null
  stepCount = 0
  isStepping = false
  /** Memory has run out, and some bodies are not in the kernel. */
  isUnpacked = false
  /** Bodies have been taken out of the kernel since it was last packed. */
  hasHoles = false
  /** How far the poses to draw are from the present ones towards the previous. */
  lag = 0

  constructor(
    readonly world: WorldBase,
    readonly space: Space,
    readonly parts: Parts,
    public settings: WorldFields,
  ) {
    this.kernel = new Kernel(space.pool, this)
    this.record = new WorldRecord(this.kernel)
    this.pair = new PairRecord(this.kernel.heap, this.record)
    this.colliders = new Colliders(this)
    this.events = new EventQueue(this)
    this.equations = new ContactEquations(this)
  }

  get restitutionThreshold(): number {
    return this.settings.restitutionThreshold ?? DEFAULT_RESTITUTION_THRESHOLD * this.settings.unitsPerMeter
  }

  get frictionGravity(): number {
    const [x, y, z] = this.settings.frictionGravity ?? this.settings.gravity
    return Math.sqrt(x * x + y * y + z * z)
  }

  queue(core: BodyCore): void {
    this.edited[this.editedCount++] = core
  }

  /** Tells the kernel of every edit. Every phase and every query starts with it. */
  flush(): void {
    this.kernel.touch()
    if (this.roster.isTamperedWith) this.world.adoptBodies([...this.roster.bodies])
    if (this.isUnpacked || this.kernel.isSpoilt) repack(this)
    if (this.settingsEdited || this.seenMaterialEdits !== sharedEdits.materials) this.flushSettings()
    if (this.seenShapeEdits !== sharedEdits.shapes) {
      this.colliders.findEditedShapes()
      this.seenShapeEdits = sharedEdits.shapes
    }
    if (this.editedCount > 0) this.flushBodies()
    this.world.joints.flush()
  }

  /** For calls whose events are expected at once. In a step, they wait for its next round of listeners. */
  flushAndReport(): void {
    this.flush()
    this.events.drain()
    if (this.isStepping) return
    this.events.deliver()
    this.events.throwErrors()
  }

  /** A broadphase may serve several worlds and tells none of its edits, so it is looked at before each step. */
  checkBroadphase(): void {
    const { broadphase } = this.settings
    if (broadphase.kind !== this.broadphaseKind || broadphase.revision !== this.broadphaseRevision)
      this.settingsEdited = true
  }

  private flushSettings(): void {
    const { record, settings } = this
    const { broadphase } = settings
    record.writeSettings(settings, this.frictionGravity, this.restitutionThreshold)
    this.broadphaseKind = broadphase.kind
    this.broadphaseRevision = broadphase.revision
    record.writeBroadphase(this.broadphaseKind, broadphase.cellSizeFor(settings.unitsPerMeter), broadphase.sweepAxis)
    if (this.seenMaterialEdits !== sharedEdits.materials) writeMaterials(this)
    this.seenMaterialEdits = sharedEdits.materials
    this.settingsEdited = false
    if (record.commit()) this.events.drain()
  }

  /** If it throws, the body has not been added. */
  addBody(core: BodyCore): void {
    if (this.isUnpacked || this.kernel.isSpoilt) repack(this)
    try {
      this.install(core)
    } catch (error) {
      const mayFit = this.hasHoles && this.kernel.isFull
      if (core.simulation === this) {
        this.roster.add(core)
        this.removeBody(core)
      }
      if (!mayFit) throw error
      unpack(this)
      return this.addBody(core)
    }
    this.roster.add(core)
    this.events.watch(core.body)
  }

  /** Gives a body its record and its colliders in the kernel. */
  install(core: BodyCore): void {
    const { kernel } = this
    if (this.settingsEdited) this.flushSettings()
    this.colliders.reserveFor(core.placements, core.settings.type === BodyType.Dynamic)
    const isAsleep = core.read(SLEEP_STATE) === SleepState.Sleeping
    core.write(SLEEP_STATE, SleepState.Awake)
    rememberPose(core)
    const address = kernel.exports.createBody()
    copyState(core.heap, core.base, kernel.heap, baseOf(address))
    returnPrivateState(core)
    core.enter(this, address)
    this.bodiesById[bodyIdOf(kernel.heap, address)] = core
    this.census = null
    this.poses.note(core)
    this.tellKernel(core, NEW_BODY)
    this.colliders.update(core)
    if (isAsleep) kernel.exports.bodyEdited(address, BodyEdit.Sleep)
    this.events.drain()
  }

  /** Call it before taking something out. Room that is freed in a full kernel is of use only once it is repacked. */
  unpackIfFull(): void {
    if (this.kernel.isFull) unpack(this)
  }

  removeBody(core: BodyCore): void {
    const { kernel, events } = this
    this.unpackIfFull()
    const { address, colliders } = core
    core.leave()
    this.roster.remove(core)
    this.census = null
    this.poses.noteAll()
    if (address === 0) return
    this.hasHoles = true
    const id = bodyIdOf(kernel.heap, address)
    try {
      kernel.exports.destroyBody(address)
    } catch (error) {
      // Removing bodies is the cure for a lack of memory, so it must not fail of one.
      if (kernel.isSpoilt) return unpack(this)
      throw error
    }
    events.drain()
    for (const collider of colliders) this.colliders.forget(collider)
    this.bodiesById[id] = null
    // Without steps, a queue of bodies that have come and gone would grow for ever.
    if (!this.isUnpacked && this.editedCount > 2 * this.roster.members.size + 64) this.flushBodies()
  }

  discardEdits(): void {
    this.edited.length = this.editedCount = 0
  }

  private flushBodies(): void {
    const { edited } = this
    for (let i = 0; i < this.editedCount; i++) {
      const core = edited[i]
      if (core?.simulation === this && core.edits !== 0) this.applyEdits(core)
      edited[i] = null
    }
    this.editedCount = 0
    this.events.drain()
  }

  private applyEdits(core: BodyCore): void {
    core.arrays?.absorb()
    const { edits, settings } = core
    if (edits & Edit.Colliders) this.colliders.reserveFor(settings.placements, settings.type === BodyType.Dynamic)
    // A body is put to sleep last, or its new shapes would wake it.
    const first = edits & Edit.KernelBits & ~(edits & Edit.Colliders ? BodyEdit.Sleep : 0)
    if (first !== 0) this.tellKernel(core, first)
    if (edits & Edit.Colliders) {
      const count = core.colliders.length
      this.colliders.update(core)
      if (core.colliders.length !== count && !(edits & BodyEdit.Mass)) this.tellKernel(core, BodyEdit.Mass)
    }
    if (edits & ~first & BodyEdit.Sleep) this.tellKernel(core, BodyEdit.Sleep)
    if (edits & (BodyEdit.Pose | BodyEdit.Type | BodyEdit.Sleep)) this.poses.note(core)
    core.edits = 0
    core.body.forgetSleep()
  }

  private tellKernel(core: BodyCore, edits: number): void {
    const { heap } = this.kernel
    if (edits & (BodyEdit.Mass | BodyEdit.Type | BodyEdit.Filter)) {
      const mass = core.settings.type === BodyType.Dynamic ? core.mass : 0
      writeBody(heap, core.address, core.settings, core.sleepSpeedLimit)
      writeMass(heap, core.address, mass, core.inverseMoments(inverseMoments), core.principalAxes)
    }
    if (edits & BodyEdit.Pose && this.space.axes === 3) {
      // Writing one component at a time may pass through zero, so a quaternion of zero is caught only here.
      let squared = 0
      for (let i = 0; i < 4; i++) squared += core.read(ORIENTATION + i) * core.read(ORIENTATION + i)
      if (squared <= 1e-24) core.write(ORIENTATION + 3, 1)
    }
    this.kernel.exports.bodyEdited(core.address, edits)
  }
}
