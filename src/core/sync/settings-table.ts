import { BroadphaseKind, FrictionModel, Original } from '../../bridge/generated/layout'
import type { WorldRecord } from '../../bridge/world-record'
import type { BroadphaseCore } from '../collision/broadphase-core'
import type { Restore, Table } from './table'

const FRICTION_MODELS = { coulomb: FrictionModel.Coulomb, cannon: FrictionModel.Cannon, matter: FrictionModel.Matter }
const ORIGINALS = { none: Original.None, cannon: Original.Cannon, matter: Original.Matter }
const BROADPHASE_KINDS = {
  tree: BroadphaseKind.Tree,
  sweepAndPrune: BroadphaseKind.SweepAndPrune,
  grid: BroadphaseKind.Grid,
  naive: BroadphaseKind.Naive,
  user: BroadphaseKind.User,
}

/** Slower impacts do not bounce, or a bouncing ball would never rest. In metres per second. */
const DEFAULT_RESTITUTION_THRESHOLD = 0.5

/** What a user has set on a world. Arrays are replaced, never edited, so copies can be shallow. */
interface WorldSettings {
  gravity: readonly number[]
  frictionGravity: readonly number[] | null
  unitsPerMeter: number
  allowSleep: boolean
  /** The library whose rules a drop-in's world follows. */
  original: keyof typeof ORIGINALS
  frictionModel: keyof typeof FRICTION_MODELS
  /** Null for the default, which depends on the scale. */
  restitutionThreshold: number | null
  broadphase: BroadphaseCore
}

/** A world's settings. A flush writes them to the world's record, whose `commit` tells the kernel. */
export class SettingsTable implements Table {
  private current: WorldSettings
  private hasEdits = true
  /** As the kernel last heard. */
  private broadphaseKind: keyof typeof BROADPHASE_KINDS = 'tree'
  private broadphaseRevision = 0

  constructor(
    private readonly record: WorldRecord,
    private readonly axes: number,
    broadphase: BroadphaseCore,
  ) {
    this.current = {
      gravity: [0, 0, 0],
      frictionGravity: null,
      unitsPerMeter: 1,
      allowSleep: true,
      original: 'none',
      frictionModel: 'coulomb',
      restitutionThreshold: null,
      broadphase,
    }
  }

  get values(): Readonly<WorldSettings> {
    return this.current
  }

  get isEdited(): boolean {
    return this.hasEdits
  }

  /** Whether the kernel waits for the user's broadphase to propose pairs. */
  get hasUserBroadphase(): boolean {
    return this.broadphaseKind === 'user'
  }

  get restitutionThreshold(): number {
    return this.current.restitutionThreshold ?? DEFAULT_RESTITUTION_THRESHOLD * this.current.unitsPerMeter
  }

  /** The length of the vector that bounds friction. */
  get frictionGravity(): number {
    const [x, y, z] = this.current.frictionGravity ?? this.current.gravity
    return Math.sqrt(x * x + y * y + z * z)
  }

  set<Key extends keyof WorldSettings>(key: Key, value: WorldSettings[Key]): void {
    this.current[key] = value
    this.hasEdits = true
  }

  /** All but the broadphase, which serves one world at a time. */
  copyFrom(other: SettingsTable): void {
    this.current = { ...other.current, broadphase: this.current.broadphase }
    this.hasEdits = true
  }

  /** A broadphase may serve several worlds and tells none of its edits, so it is looked at before each step. */
  checkBroadphase(): void {
    const { kind, revision } = this.current.broadphase
    if (kind !== this.broadphaseKind || revision !== this.broadphaseRevision) this.hasEdits = true
  }

  flush(): void {
    const { gravity, unitsPerMeter, allowSleep, original, frictionModel, broadphase } = this.current
    this.record.writeSettings({
      gravity,
      unitsPerMeter,
      allowSleep,
      original: ORIGINALS[original],
      frictionModel: FRICTION_MODELS[frictionModel],
      frictionGravity: this.frictionGravity,
      restitutionThreshold: this.restitutionThreshold,
    })
    this.broadphaseKind = broadphase.kind
    this.broadphaseRevision = broadphase.revision
    this.showBroadphase()
    this.hasEdits = false
  }

  /** Writes the broadphase's own settings, which change no result. */
  showBroadphase(): void {
    const { unitsPerMeter, broadphase } = this.current
    const axis = broadphase.axis < this.axes ? broadphase.axis : 0
    this.record.writeBroadphase(BROADPHASE_KINDS[this.broadphaseKind], broadphase.cellSizeFor(unitsPerMeter), axis)
  }

  save(): Restore {
    const saved = { ...this.current }
    return () => {
      this.current = { ...saved }
      this.record.forgetEdits()
      this.hasEdits = true
    }
  }

  reset(): void {
    this.record.allSettingsChanged()
    this.hasEdits = true
  }
}
