import { BodyEdit, BodyType as KernelBodyType } from '../../bridge/generated/layout'
import { EventTarget } from '../event-target'
import { acceptsBits, acceptsFlag, acceptsNumber, refuse } from '../input'
import { MAX_FACTOR, MAX_INERTIA, MAX_MASS, MIN_MASS } from '../limits'
import { Material } from '../materials/material'
import type { Space } from '../vocabulary'
import type { BodyBase } from './body'
import { BodyCore, Edit, type Settings } from './core'

export const BODY_TYPES = { DYNAMIC: 1, STATIC: 2, KINEMATIC: 4 } as const
export type BodyType = (typeof BODY_TYPES)[keyof typeof BODY_TYPES]

let nextId = 0

/** A body's settings that are the same in both dimensions. Each may be written at any time. */
export abstract class BodySettings extends EventTarget {
  /** The id of the next body. */
  static get idCounter(): number {
    return nextId
  }
  static set idCounter(value: number) {
    nextId = value
  }

  id: number
  readonly #core: BodyCore

  /** @internal */
  constructor(space: Space) {
    super()
    this.id = nextId++
    this.#core = new BodyCore(this as unknown as BodyBase, space)
  }

  /** @internal */
  get core(): BodyCore {
    return this.#core
  }

  /**
   * `Body.DYNAMIC`, `STATIC` or `KINEMATIC`. Until it is given, a body is dynamic if it has a mass and static if not.
   * A body that is made dynamic without a mass gets a density of 1.
   */
  get type(): BodyType {
    return this.core.settings.type as BodyType
  }
  set type(value: BodyType) {
    if (value !== KernelBodyType.Dynamic && value !== KernelBodyType.Static && value !== KernelBodyType.Kinematic) {
      refuse(
        this,
        'type',
        'Body.DYNAMIC, Body.STATIC or Body.KINEMATIC',
        value,
        typeof value === 'number' ? RangeError : TypeError,
      )
      return
    }
    const { settings } = this.core
    this.change('typeFollowsMass', false, Edit.Bookkeeping)
    if (value === settings.type) return
    if (value === KernelBodyType.Dynamic && this.couplesMassAndType && this.core.mass === 0) settings.density = 1
    this.#changeType(value)
  }

  /** Zero, or from 1e-12 to 1e18. Writing it scales the inertia, and takes the place of a density. */
  get mass(): number {
    return this.core.mass
  }
  set mass(value: number) {
    if (value !== 0 && !acceptsNumber(this, 'mass', value, MIN_MASS, MAX_MASS)) return
    this.#weigh(value, 0)
  }

  /** Mass per unit of volume, or of area in 2D. Once it is written, the mass follows the shapes. */
  get density(): number {
    const { core } = this
    return core.settings.density || (core.mass > 0 ? core.mass / (core.distribution.volume || 1) : 0)
  }
  set density(value: number) {
    if (acceptsNumber(this, 'density', value, 0, MAX_MASS)) this.#weigh(0, value)
  }

  /** Zero unless the body is dynamic and has a mass. */
  get invMass(): number {
    return this.core.inverseMass
  }
  set invMass(value: number) {
    if (value !== this.invMass) this.mass = value === 0 ? 0 : 1 / value
  }

  /** For shapes that have none of their own. */
  get material(): Material | null {
    return this.core.settings.material
  }
  set material(value: Material | null) {
    if (value == null || value instanceof Material) this.change('material', value ?? null, Edit.Colliders)
    else refuse(this, 'material', 'a Material or null', value)
  }

  /** The share of the velocity that is lost each second, from 0 to 1. */
  get linearDamping(): number {
    return this.core.settings.linearDamping
  }
  set linearDamping(value: number) {
    if (!acceptsNumber(this, 'linearDamping', value, 0, 1) || value === this.linearDamping) return
    this.core.settings.linearDamping = value
    this.core.mark(BodyEdit.Mass)
  }

  get angularDamping(): number {
    return this.core.settings.angularDamping
  }
  set angularDamping(value: number) {
    if (!acceptsNumber(this, 'angularDamping', value, 0, 1) || value === this.angularDamping) return
    this.core.settings.angularDamping = value
    this.core.mark(BodyEdit.Mass)
  }

  get gravityScale(): number {
    return this.core.settings.gravityScale
  }
  set gravityScale(value: number) {
    if (acceptsNumber(this, 'gravityScale', value, -MAX_FACTOR, MAX_FACTOR))
      this.change('gravityScale', value, BodyEdit.Mass)
  }

  /** If true, no contact, joint or torque turns it. */
  get fixedRotation(): boolean {
    return this.core.settings.fixedRotation
  }
  set fixedRotation(value: boolean) {
    if (acceptsFlag(this, 'fixedRotation', value)) this.change('fixedRotation', !!value, BodyEdit.Mass)
  }

  /** If false, it stays awake, and so does all that it touches. */
  get allowSleep(): boolean {
    return this.core.settings.allowSleep
  }
  set allowSleep(value: boolean) {
    if (acceptsFlag(this, 'allowSleep', value)) this.change('allowSleep', !!value, BodyEdit.Mass)
  }

  /** It gets sleepy below this speed. Unless given, 0.1 m/s in the world's units. */
  get sleepSpeedLimit(): number {
    return this.core.sleepSpeedLimit
  }
  set sleepSpeedLimit(value: number) {
    if (acceptsNumber(this, 'sleepSpeedLimit', value, 0, Infinity)) this.change('sleepSpeedLimit', value, BodyEdit.Mass)
  }

  /** It falls asleep once it and all that it touches have been sleepy for so many seconds. */
  get sleepTimeLimit(): number {
    return this.core.settings.sleepTimeLimit
  }
  set sleepTimeLimit(value: number) {
    if (acceptsNumber(this, 'sleepTimeLimit', value, 0, Infinity)) this.change('sleepTimeLimit', value, BodyEdit.Mass)
  }

  /** Two bodies collide if each one's group shares a bit with the other's mask. */
  get collisionFilterGroup(): number {
    return this.core.settings.group
  }
  set collisionFilterGroup(value: number) {
    if (acceptsBits(this, 'collisionFilterGroup', value)) this.change('group', value, BodyEdit.Filter)
  }

  get collisionFilterMask(): number {
    return this.core.settings.mask
  }
  set collisionFilterMask(value: number) {
    if (acceptsBits(this, 'collisionFilterMask', value)) this.change('mask', value, BodyEdit.Filter)
  }

  /** @internal Bodies of one positive family always collide, and of one negative family never. */
  get collisionFamily(): number {
    return this.core.settings.family
  }
  set collisionFamily(value: number) {
    if (acceptsBits(this, 'collisionFamily', value)) this.change('family', value, BodyEdit.Filter)
  }

  /** If false, it reports contacts and pushes nothing, and rays pass through it. */
  get collisionResponse(): boolean {
    return this.core.settings.collisionResponse
  }
  set collisionResponse(value: boolean) {
    if (acceptsFlag(this, 'collisionResponse', value)) this.change('collisionResponse', !!value, Edit.Colliders)
  }

  /** A sensor: it reports what enters and leaves it, and pushes nothing. */
  get isTrigger(): boolean {
    return this.core.settings.isTrigger
  }
  set isTrigger(value: boolean) {
    if (acceptsFlag(this, 'isTrigger', value)) this.change('isTrigger', !!value, Edit.Colliders)
  }

  /** Goes back to the inertia of the shapes, after `inertia` has been written. No other edit needs this call. */
  updateMassProperties(): void {
    this.change('inertia', null, BodyEdit.Mass)
    this.core.arrays?.absorb()
  }

  /** @internal Whether writing the mass may change the type, and the other way round. */
  get couplesMassAndType(): boolean {
    return true
  }

  /** @internal */
  get errorLabel(): string {
    return `Body ${this.id}`
  }

  /** @internal Every bad input comes here. If an override returns, the write or call is ignored. */
  reject(error: Error): void {
    throw error
  }

  /** @internal Keeps reactive frameworks from wrapping it in a proxy, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return 'Body'
  }

  /** @internal Writing what is already there wakes nothing. */
  change<Key extends keyof Settings>(key: Key, value: Settings[Key], edit: number): void {
    if (this.core.settings[key] === value) return
    this.core.settings[key] = value
    this.core.mark(edit)
  }

  /** @internal Zero and infinity both stop an axis from turning. */
  overrideInertia(moments: readonly number[]): void {
    if (moments.every((moment) => moment === Infinity || acceptsNumber(this, 'inertia', moment, 0, MAX_INERTIA))) {
      if (!this.core.settings.inertia?.every((moment, i) => moment === moments[i]))
        this.change('inertia', moments, BodyEdit.Mass)
    }
  }

  /** @internal Called last by the constructor. */
  inferType(): void {
    const { settings } = this.core
    if (!settings.typeFollowsMass) return
    const type = settings.mass > 0 || settings.density > 0 ? KernelBodyType.Dynamic : KernelBodyType.Static
    if (type !== settings.type) this.#changeType(type)
  }

  #weigh(mass: number, density: number): void {
    const { settings } = this.core
    if (settings.mass === mass && settings.density === density) return
    settings.mass = mass
    settings.density = density
    this.core.mark(BodyEdit.Mass)
    if (this.couplesMassAndType) this.inferType()
  }

  #changeType(type: number): void {
    this.core.settings.type = type
    this.core.mark(BodyEdit.Type | BodyEdit.Mass | Edit.Colliders)
  }
}
