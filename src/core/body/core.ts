import { baseOf, clearState, copyState, ORIENTATION, SLEEP_STATE } from '../../bridge/body-record'
import { BodyEdit, BodyType, SleepState } from '../../bridge/generated/layout'
import { type Heap, takePrivateState } from '../../bridge/heap'
import { MAX_INERTIA, MAX_MASS, MIN_INERTIA, MIN_MASS } from '../limits'
import type { Material } from '../materials/material'
import { sharedEdits } from '../shared-edits'
import { type StateQuantity, StateView, type StateViewClass } from '../views'
import type { Space } from '../vocabulary'
import type { Collider } from '../world/colliders'
import type { Simulation } from '../world/simulation'
import type { BodyBase } from './body'
import { BODY_AXES, type Distribution, distributionOf } from './mass'
import type { Placement } from './placement'
import type { ShapeArrays } from './shape-arrays'

/** Edits that the kernel does not see as such. They continue `BodyEdit`. */
export const enum Edit {
  KernelBits = 255,
  /** The colliders may no longer match the shapes. */
  Colliders = 256,
  /** The user has had the shape arrays, and may have edited them. */
  Arrays = 512,
  /** A setting that only snapshots need to know of. */
  Bookkeeping = 1024,
}

/** The edits that leave a body's settings and colliders as they are. */
const STATE_EDITS = BodyEdit.Pose | BodyEdit.Motion | BodyEdit.Wake | BodyEdit.Sleep | Edit.Arrays

/** In metres per second. */
const DEFAULT_SLEEP_SPEED = 0.1
const FREE: readonly number[] = [1, 1, 1]
const NONE: readonly never[] = []

/** All that a user has set on a body, but for its state. Arrays are replaced, never edited, so copies can be shallow. */
export interface Settings {
  type: number
  /** The type was not given, so it is dynamic with a mass and static without. */
  typeFollowsMass: boolean
  mass: number
  /** If above zero, it decides the mass. */
  density: number
  /** Moments about the body's axes that take the place of the shapes'. */
  inertia: readonly number[] | null
  fixedRotation: boolean
  linearFactor: readonly number[]
  angularFactor: readonly number[]
  linearDamping: number
  angularDamping: number
  gravityScale: number
  allowSleep: boolean
  /** Null for the default, which depends on the world's scale. */
  sleepSpeedLimit: number | null
  sleepTimeLimit: number
  group: number
  mask: number
  family: number
  material: Material | null
  collisionResponse: boolean
  isTrigger: boolean
  placements: readonly Placement[]
}

function defaultSettings(): Settings {
  return {
    type: BodyType.Static,
    typeFollowsMass: true,
    mass: 0,
    density: 0,
    inertia: null,
    fixedRotation: false,
    linearFactor: FREE,
    angularFactor: FREE,
    linearDamping: 0.01,
    angularDamping: 0.01,
    gravityScale: 1,
    allowSleep: true,
    sleepSpeedLimit: null,
    sleepTimeLimit: 1,
    group: 1,
    mask: -1,
    family: 0,
    material: null,
    collisionResponse: true,
    isTrigger: false,
    placements: NONE,
  }
}

function invertMoment(moment: number): number {
  return moment > 0 && moment < Infinity ? 1 / Math.min(Math.max(moment, MIN_INERTIA), MAX_INERTIA) : 0
}

/** The inside of a body. Users put their own fields on bodies, so ours are kept apart. */
export class BodyCore {
  /** The state is in the kernel's memory while the body is in a world, and in a private buffer otherwise. */
  heap!: Heap
  base = 0
  simulation: Simulation | null = null
  /** Of its record in the kernel, or 0. */
  address = 0
  /** What has been written since the kernel last heard. */
  edits = 0
  settings = defaultSettings()
  colliders: readonly Collider[] = NONE
  arrays: ShapeArrays | null = null
  /** Its place in `world.bodies`, once the roster has numbered them. */
  index = -1
  /** The step after which its pose was last written. It is not interpolated across that jump. */
  placedAt = -1
  /** Marks it as seen in a search. */
  stamp = 0
  private views: StateView | null = null
  private knownDistribution: Distribution | null = null
  private knownPlacements: readonly Placement[] = NONE
  private knownShapeEdits = 0

  constructor(
    readonly body: BodyBase,
    readonly space: Space,
  ) {
    takePrivateState(this)
    clearState(this)
    this.heap.f64[this.base + ORIENTATION + 3] = space.noOrientation[3]
  }

  mark(edits: number): void {
    const { simulation } = this
    if (edits === 0) return
    if (simulation === null) {
      if (edits & (BodyEdit.Pose | BodyEdit.Motion | BodyEdit.Wake)) this.write(SLEEP_STATE, SleepState.Awake)
      return
    }
    if (this.edits === 0) simulation.queue(this)
    if (edits & ~STATE_EDITS) simulation.census = null
    if (edits & BodyEdit.Pose) this.placedAt = simulation.stepCount
    this.edits |= edits
    this.body.forgetSleep()
  }

  read(slot: number): number {
    return this.heap.f64[this.base + slot]
  }

  write(slot: number, value: number): void {
    this.heap.f64[this.base + slot] = value
  }

  readAll(slot: number, count: number): number[] {
    const values = []
    for (let i = 0; i < count; i++) values.push(this.read(slot + i))
    return values
  }

  view<T>(View: StateViewClass<T>, quantity: StateQuantity): T {
    const view = new View(this, quantity, this.views)
    this.views = view as StateView
    return view
  }

  /** Its state is already at the address. */
  enter(simulation: Simulation, address: number): void {
    this.simulation = simulation
    this.address = address
    this.heap = simulation.kernel.heap
    this.base = baseOf(address)
    this.settle()
  }

  /** A snapshot has been restored, and with it the body's state. */
  rewind(): void {
    this.edits = 0
    this.placedAt = -1
    this.arrays?.show()
    this.body.forgetSleep()
  }

  /** Takes its state out of the kernel. */
  leave(): void {
    const { heap, base } = this
    takePrivateState(this)
    copyState(heap, base, this.heap, this.base)
    this.write(SLEEP_STATE, SleepState.Awake)
    this.simulation = null
    this.address = 0
    this.colliders = NONE
    this.settle()
  }

  /** After this, `settings.placements` is up to date with the arrays that the user may have edited. */
  get placements(): readonly Placement[] {
    this.arrays?.absorb()
    return this.settings.placements
  }

  setPlacements(placements: readonly Placement[]): void {
    this.settings.placements = placements
    this.arrays?.show()
    this.mark(BodyEdit.Mass | Edit.Colliders)
  }

  get distribution(): Distribution {
    const { placements } = this
    if (!this.knownDistribution || this.knownPlacements !== placements || this.knownShapeEdits !== sharedEdits.shapes) {
      this.knownDistribution = distributionOf(placements, this.space)
      this.knownPlacements = placements
      this.knownShapeEdits = sharedEdits.shapes
    }
    return this.knownDistribution
  }

  get mass(): number {
    const { mass, density } = this.settings
    // Without a volume it would have no mass, and so would not fall.
    return density > 0 ? Math.min(Math.max(density * (this.distribution.volume || 1), MIN_MASS), MAX_MASS) : mass
  }

  /** Zero unless it is dynamic. */
  get inverseMass(): number {
    const mass = this.settings.type === BodyType.Dynamic ? this.mass : 0
    return mass > 0 ? 1 / mass : 0
  }

  /** About the body's own axes. */
  get inertia(): readonly number[] {
    const { mass } = this
    return this.settings.inertia ?? (mass > 0 ? this.distribution.diagonal.map((moment) => moment * mass) : [0, 0, 0])
  }

  get inverseInertia(): readonly number[] {
    return this.canTurn ? this.inertia.map(invertMoment) : [0, 0, 0]
  }

  /** About `principalAxes`. */
  inverseMoments(target: number[]): number[] {
    const { inertia } = this.settings
    if (!this.canTurn) return target.fill(0)
    const moments = inertia ?? this.distribution.moments
    const scale = inertia ? 1 : this.mass
    for (let i = 0; i < 3; i++) target[i] = invertMoment(moments[i] * scale)
    return target
  }

  get principalAxes(): readonly number[] {
    return this.canTurn && !this.settings.inertia ? this.distribution.axes : BODY_AXES
  }

  get sleepSpeedLimit(): number {
    return this.settings.sleepSpeedLimit ?? DEFAULT_SLEEP_SPEED * (this.simulation?.settings.unitsPerMeter ?? 1)
  }

  private get canTurn(): boolean {
    return !this.settings.fixedRotation && this.inverseMass > 0
  }

  private settle(): void {
    this.edits = 0
    this.index = -1
    this.body.forgetSleep()
    StateView.follow(this.views)
  }
}
