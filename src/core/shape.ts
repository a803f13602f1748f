import { acceptsBits, acceptsFlag, acceptsObject, refuse } from './input'
import { Material } from './materials/material'
import { sharedEdits } from './shared-edits'

export interface ShapeOptions {
  type?: number
  collisionResponse?: boolean
  collisionFilterGroup?: number
  collisionFilterMask?: number
  isTrigger?: boolean
  material?: Material | null
}

/** @internal The kernel's bytes for one collider. */
export interface EncodedShape {
  readonly geometry: ArrayBuffer
  /** What queries see, if `geometry` is a stand-in. */
  readonly surface?: ArrayBuffer
}

/** @internal */
export interface MassData {
  /** In 2D, the area. */
  readonly volume: number
  readonly centre: readonly number[]
  /** The tensor per unit mass about the centroid, as xx, yy, zz, xy, yz, zx. In 2D only zz counts. */
  readonly inertia: readonly number[]
}

let nextId = 0

/** What the shapes of both dimensions share. Any number of bodies and worlds may use one shape. */
export abstract class ShapeBase<Body = unknown> {
  /** The id of the next shape. */
  static get idCounter(): number {
    return nextId
  }
  static set idCounter(value: number) {
    nextId = value
  }

  id: number
  /** One of `Shape.types`. */
  type: number
  /** The greatest distance from the shape's origin to its surface. */
  boundingSphereRadius = 0
  #body: Body | null = null
  #material: Material | null = null
  #collisionResponse = true
  #collisionFilterGroup = 1
  #collisionFilterMask = -1
  #isTrigger = false
  #revision = 0
  #updates = 0
  #isPlaced = false

  constructor(options: ShapeOptions = {}) {
    this.id = nextId++
    if (!acceptsObject(this, 'options', options)) options = {}
    this.type = options.type ?? 0
    if (options.material !== undefined) this.material = options.material
    if (options.collisionResponse !== undefined) this.collisionResponse = options.collisionResponse
    if (options.collisionFilterGroup !== undefined) this.collisionFilterGroup = options.collisionFilterGroup
    if (options.collisionFilterMask !== undefined) this.collisionFilterMask = options.collisionFilterMask
    if (options.isTrigger !== undefined) this.isTrigger = options.isTrigger
  }

  /** The body that it was last added to. */
  get body(): Body | null {
    return this.#body
  }
  set body(value: Body | null) {
    this.#body = value
  }

  /** Takes the place of the body's material. */
  get material(): Material | null {
    return this.#material
  }
  set material(value: Material | null) {
    value ??= null
    if (value === this.#material) return
    if (value !== null && !(value instanceof Material)) refuse(this, 'material', 'a Material or null', value)
    else {
      this.#material = value
      this.#edited()
    }
  }

  /** If false, it reports contacts and pushes nothing, and rays pass through it. */
  get collisionResponse(): boolean {
    return this.#collisionResponse
  }
  set collisionResponse(value: boolean) {
    if (value === this.#collisionResponse || !acceptsFlag(this, 'collisionResponse', value)) return
    this.#collisionResponse = !!value
    this.#edited()
  }

  /** Two shapes collide if each one's group shares a bit with the other's mask, and the same holds for their bodies. */
  get collisionFilterGroup(): number {
    return this.#collisionFilterGroup
  }
  set collisionFilterGroup(value: number) {
    if (value === this.#collisionFilterGroup || !acceptsBits(this, 'collisionFilterGroup', value)) return
    this.#collisionFilterGroup = value
    this.#edited()
  }

  get collisionFilterMask(): number {
    return this.#collisionFilterMask
  }
  set collisionFilterMask(value: number) {
    if (value === this.#collisionFilterMask || !acceptsBits(this, 'collisionFilterMask', value)) return
    this.#collisionFilterMask = value
    this.#edited()
  }

  /** A sensor: it reports what enters and leaves it, and pushes nothing. */
  get isTrigger(): boolean {
    return this.#isTrigger
  }
  set isTrigger(value: boolean) {
    if (value === this.#isTrigger || !acceptsFlag(this, 'isTrigger', value)) return
    this.#isTrigger = !!value
    this.#edited()
  }

  /** Call this after editing the geometry in place. Every body and world that uses the shape follows. */
  update(): void {
    this.rebuild()
    this.#updates++
    this.#edited()
  }

  /**
   * @internal Checks the geometry fields, keeps what `encode` and `massData` need, drops their caches and sets
   * `boundingSphereRadius`. If it throws, it has changed nothing.
   */
  rebuild(): void {}

  /** @internal One entry for each collider. Equal results are the same object. */
  encode(_dynamic: boolean): readonly EncodedShape[] {
    throw new TypeError(`${this.errorLabel} has no geometry. Use one of the built-in shapes, or a subclass of one.`)
  }

  /** @internal */
  massData(): MassData {
    return { volume: 0, centre: [0, 0, 0], inertia: [0, 0, 0, 0, 0, 0] }
  }

  /** @internal Counts the edits, of geometry or anything else. */
  get revision(): number {
    return this.#revision
  }

  /** @internal Each counts as new geometry. Whether equal geometry is the same object depends on what else was made. */
  get updates(): number {
    return this.#updates
  }

  /** @internal From now on, worlds need to hear of its edits. */
  markPlaced(): void {
    this.#isPlaced = true
  }

  /** @internal */
  get errorLabel(): string {
    return `Shape ${this.id}`
  }

  /** @internal */
  reject(error: Error): void {
    throw error
  }

  /** @internal Keeps reactive frameworks from wrapping it in a proxy, which private fields do not survive. */
  get [Symbol.toStringTag](): string {
    return 'Shape'
  }

  #edited(): void {
    this.#revision++
    if (this.#isPlaced) sharedEdits.shapes++
  }
}

/** The fields that every shape has and that decide how it behaves. */
export const SHAPE_FIELDS = [
  'material',
  'collisionResponse',
  'collisionFilterGroup',
  'collisionFilterMask',
  'isTrigger',
] as const
