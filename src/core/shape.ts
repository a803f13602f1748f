import { adoptClassFields } from './class-fields'
import { type EncodedShape, type Geometry, type MassData, noMass, type Scaling } from './geometry'
import { attachCore, CORE, coreOf } from './hidden'
import { MAX_MASS, MAX_OFFSET } from './limits'
import { type Material, materialFrom } from './materials/material'
import { type Audience, logsOf, sharedEdits } from './shared-edits'
import { acceptsBits, acceptsFlag, acceptsNumber, acceptsObject, LABEL, reject } from './validate'

export interface ShapeOptions {
  type?: number
  collisionResponse?: boolean
  collisionFilterGroup?: number
  collisionFilterMask?: number
  isTrigger?: boolean
  material?: Material | null
  density?: number | null
  contactSkin?: number
}

/**
 * @internal The method that checks a shape's fields and returns its geometry. It also writes the public fields that
 * follow from those, but for `boundingSphereRadius`. If it throws, it has changed nothing.
 */
export const BUILD: unique symbol = Symbol('build')

type Fields = Record<string, unknown>

/** @internal */
export interface ShapeSettings {
  material: Material | null
  density: number | null
  collisionResponse: boolean
  collisionFilterGroup: number
  collisionFilterMask: number
  isTrigger: boolean
  contactSkin: number
  /** These two are a drop-in's: see `collision/marks.ts`. */
  marks: number
  solverGroups: number
}

/** @internal */
export const DEFAULT_SHAPE_SETTINGS: Readonly<ShapeSettings> = {
  material: null,
  density: null,
  collisionResponse: true,
  collisionFilterGroup: 1,
  collisionFilterMask: -1,
  isTrigger: false,
  contactSkin: 0,
  marks: 0,
  solverGroups: -1,
}

let lastSerial = 0

/** @internal The inside of a shape. */
export class ShapeCore<Built extends Geometry | undefined = Geometry | undefined, Derived = unknown> {
  /** An edit replaces them, so a collider can keep those that it was made from. */
  settings = DEFAULT_SHAPE_SETTINGS
  body: unknown = null
  /** Counts the edits, of geometry or anything else. */
  revision = 0
  /** Counts the calls to `update`. Whether equal geometry is the same object depends on what else was made. */
  geometryRevision = 0
  /** It has been put on one, whose mass may follow from it. */
  isOnBody = false
  /** Names it in the logs of its `audience`. Its `id` is the user's to change. */
  readonly serial = ++lastSerial
  audience: Audience = null
  /** What the shape has worked out from its geometry for its users. It is dropped with that geometry. */
  derived: Derived | undefined = undefined
  private built = undefined as Built
  /** A user's subclass defines its fields after our constructors have returned, and so after the first build. */
  mayGetClassFields: boolean
  /** A user's subclass may also override the accessors of `settings`. */
  readonly isSubclassed: boolean
  /** While it may get class fields: those that the geometry was built from, as they were. */
  private builtFrom: Fields | undefined = undefined

  constructor(readonly shape: ShapeBase) {
    // Each of our classes has a `BUILD` of its own, and no user's class can.
    this.mayGetClassFields = this.isSubclassed = !Object.hasOwn(Object.getPrototypeOf(shape), BUILD)
  }

  get geometry(): Built {
    this.adoptClassFields()
    return this.built
  }

  /** The first build, from the fields of these names. A shape's constructor calls it. */
  build(...fields: string[]): void {
    this.rebuild()
    this.watch(fields)
  }

  /** Names more fields that the geometry was built from, and notes their values. */
  watch(fields: readonly string[]): void {
    if (!this.mayGetClassFields) return
    this.builtFrom ??= {}
    for (const name of fields) this.builtFrom[name] = Reflect.get(this.shape, name)
  }

  /** Takes geometry that matches the shape's fields. */
  setGeometry(geometry: NonNullable<Built>): void {
    this.built = geometry
    this.derived = undefined
    this.shape.boundingSphereRadius = geometry.boundingRadius
    if (this.builtFrom && this.mayGetClassFields) this.watch(Object.keys(this.builtFrom))
  }

  update(): void {
    const previous = this.built
    try {
      this.rebuild()
    } catch (error) {
      return void reject(this.shape, error as Error)
    }
    if (this.built?.isEditOf(previous)) return
    this.geometryRevision++
    this.edited()
  }

  /** Has a subclass's fields take effect. The geometry is built again only if one of its fields was replaced. */
  adoptClassFields(): void {
    if (!this.mayGetClassFields) return
    adoptClassFields(this.shape)
    const fields = this.shape as unknown as Fields
    let isReplaced = false
    for (const name in this.builtFrom) {
      // A field that is only declared, as in `radius: number`, is defined as undefined.
      if (fields[name] === undefined) fields[name] = this.builtFrom[name]
      isReplaced ||= fields[name] !== this.builtFrom[name]
    }
    if (isReplaced) this.update()
  }

  change<Key extends keyof ShapeSettings>(key: Key, value: ShapeSettings[Key]): void {
    if (value === this.settings[key]) return
    const settings = { ...this.settings }
    settings[key] = value
    this.settings = settings
    this.edited()
  }

  edited(): void {
    this.revision++
    if (this.isOnBody) sharedEdits.shapes++
    for (const log of logsOf(this.audience)) log.noteShape(this.serial)
  }

  /** One entry for each collider. Equal results are the same object. */
  encode(isDynamic: boolean, scaling: Scaling | null = null): readonly EncodedShape[] {
    const geometry = this.geometryWith(scaling)
    if (geometry) return geometry.encode(isDynamic)
    throw new TypeError(`${this.shape[LABEL]} has no geometry. Use one of the built-in shapes, or a subclass of one.`)
  }

  massData(scaling: Scaling | null = null): MassData {
    return this.geometryWith(scaling)?.mass ?? noMass()
  }

  radiusWith(scaling: Scaling | null): number {
    return scaling ? (this.geometryWith(scaling)?.boundingRadius ?? 0) : this.shape.boundingSphereRadius
  }

  geometryWith(scaling: Scaling | null): Geometry | undefined {
    const geometry = this.mayGetClassFields ? this.geometry : this.built
    return geometry && scaling ? scaling.of(geometry) : geometry
  }

  private rebuild(): void {
    const geometry = this.shape[BUILD](this.built) as Built
    if (geometry) this.setGeometry(geometry)
  }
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

  /** @internal */
  declare readonly [CORE]: ShapeCore
  id: number
  /** One of `Shape.types`. */
  type: number
  /** The greatest distance from the shape's origin to its surface. */
  boundingSphereRadius = 0

  constructor(options: ShapeOptions = {}) {
    attachCore(this, new ShapeCore(this))
    this.id = nextId++
    if (!acceptsObject(this, 'options', options)) options = {}
    this.type = options.type ?? 0
    if (options.material !== undefined) this.material = options.material
    if (options.density !== undefined) this.density = options.density
    if (options.collisionResponse !== undefined) this.collisionResponse = options.collisionResponse
    if (options.collisionFilterGroup !== undefined) this.collisionFilterGroup = options.collisionFilterGroup
    if (options.collisionFilterMask !== undefined) this.collisionFilterMask = options.collisionFilterMask
    if (options.isTrigger !== undefined) this.isTrigger = options.isTrigger
    if (options.contactSkin !== undefined) this.contactSkin = options.contactSkin
  }

  /** The body that it was last added to. */
  get body(): Body | null {
    return coreOf(this).body as Body | null
  }
  set body(value: Body | null) {
    coreOf(this).body = value
  }

  /** Takes the place of the body's material. */
  get material(): Material | null {
    return coreOf(this).settings.material
  }
  set material(value: Material | null) {
    const material = materialFrom(this, value)
    if (material !== undefined) coreOf(this).change('material', material)
  }

  /**
   * Takes the place of the body's density, unless it is null. On a body that was given a `mass`, it decides only how that
   * is shared between the shapes. It makes no body dynamic.
   */
  get density(): number | null {
    return coreOf(this).settings.density
  }
  set density(value: number | null) {
    if (value === null || acceptsNumber(this, 'density', value, 0, MAX_MASS)) coreOf(this).change('density', value)
  }

  /** If false, it reports contacts and pushes nothing, and rays pass through it. */
  get collisionResponse(): boolean {
    return coreOf(this).settings.collisionResponse
  }
  set collisionResponse(value: boolean) {
    if (acceptsFlag(this, 'collisionResponse', value)) coreOf(this).change('collisionResponse', !!value)
  }

  /** Two shapes collide if each one's group shares a bit with the other's mask, and the same holds for their bodies. */
  get collisionFilterGroup(): number {
    return coreOf(this).settings.collisionFilterGroup
  }
  set collisionFilterGroup(value: number) {
    if (acceptsBits(this, 'collisionFilterGroup', value)) coreOf(this).change('collisionFilterGroup', value)
  }

  get collisionFilterMask(): number {
    return coreOf(this).settings.collisionFilterMask
  }
  set collisionFilterMask(value: number) {
    if (acceptsBits(this, 'collisionFilterMask', value)) coreOf(this).change('collisionFilterMask', value)
  }

  /** A sensor: it reports what enters and leaves it, and pushes nothing. */
  get isTrigger(): boolean {
    return coreOf(this).settings.isTrigger
  }
  set isTrigger(value: boolean) {
    if (acceptsFlag(this, 'isTrigger', value)) coreOf(this).change('isTrigger', !!value)
  }

  /** Bodies collide with it as if it were grown by so much all round. Its mass, queries, sensors and characters ignore that. */
  get contactSkin(): number {
    return coreOf(this).settings.contactSkin
  }
  set contactSkin(value: number) {
    if (acceptsNumber(this, 'contactSkin', value, 0, MAX_OFFSET)) coreOf(this).change('contactSkin', value)
  }

  /** Call this after editing the geometry in place. Every body and world that uses the shape follows. */
  update(): void {
    coreOf(this).update()
  }

  /** The same as `update()`. */
  updateBoundingSphereRadius(): void {
    this.update()
  }

  /** In 2D, the area. */
  volume(): number {
    return coreOf(this).massData().volume
  }

  /** @internal */
  [BUILD](_previous?: Geometry): Geometry | undefined {
    return undefined
  }

  /** @internal */
  get [LABEL](): string {
    return `Shape ${this.id}`
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'Shape'
  }
}

/** @internal The shape itself, which this may be a Proxy of. A typed array's `length` cannot be read through one. */
export function unwrapShape<Shape extends ShapeBase>(shape: Shape): Shape {
  return coreOf<ShapeCore>(shape).shape as Shape
}

/** The fields that every shape has and that decide how it behaves. */
export const SHAPE_FIELDS = [
  'material',
  'density',
  'collisionResponse',
  'collisionFilterGroup',
  'collisionFilterMask',
  'isTrigger',
  'contactSkin',
] as const
