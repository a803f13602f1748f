import * as engine from '../../3d'
import type { Body, RaycastCallback, RaycastResult, Vec3Like } from '../../3d'
import { findBody } from '../../core/body/body'
import { CONVENTIONS, type WorldConventions } from '../../core/conventions'
import { coreOf } from '../../core/hidden'
import { reportHits } from '../../core/queries/queries'
import { type Dialect, DIALECT } from '../../core/saved/dialect'
import { REJECT } from '../../core/validate'
import { worldCore } from '../../core/world/world'
import { NOTE_INITIAL_STATE } from './body'
import { TreeBroadphase } from './broadphases'
import { Narrowphase } from './collision'
import { crossingsOf } from './crossings'
import { openEquationFields } from './equation-fields'
import { ignoreWrites, standForParent, warnOnce } from './leniency'
import { ContactMaterial, Material } from './materials'
import { cannonDialect } from './saved'
import { GSSolver } from './solvers'

export interface WorldOptions<Vector extends Vec3Like = engine.Vec3> extends engine.WorldOptions<Vector> {
  quatNormalizeFast?: boolean
  quatNormalizeSkip?: number
}

interface WorldClass {
  new (options?: WorldOptions<Vec3Like>): World
  prototype: World
  fromJSON(saved: string | object, options?: engine.LoadOptions): World
  fromBytes(bytes: Uint8Array | ArrayBuffer, options?: engine.BytesOptions): World
}

/** cannon-es bounces at any speed. This is in metres per second, and low enough for a pool table. */
const RESTITUTION_THRESHOLD = 0.05

/** Of two shapes, the one of lower rank is a contact's first. */
function rankOf({ type }: engine.Shape): number {
  const { PARTICLE, CYLINDER, CONVEXPOLYHEDRON } = engine.Shape.types
  return type === PARTICLE ? 0 : type === CYLINDER ? CONVEXPOLYHEDRON + 1 : type
}

const CANNON_WORLD: WorldConventions<engine.ContactEquation> = {
  listsSleepingContacts: false,
  nestsSteps: true,
  collidesByFace: true,
  ordersById: true,
  enablesTriggers: true,
  /** Programs that assume which way `ni` points rely on cannon's choice of `bi`. */
  orient(contact) {
    const { bi, bj, si, sj, ri, rj, ni, faceIndexA, faceIndexB } = contact
    if ((rankOf(si) - rankOf(sj) || bi.index - bj.index) < 0) return
    contact.bi = bj
    contact.bj = bi
    contact.si = sj
    contact.sj = si
    contact.ri = rj
    contact.rj = ri
    contact.faceIndexA = faceIndexB
    contact.faceIndexB = faceIndexA
    ni.set(0 - ni.x, 0 - ni.y, 0 - ni.z)
  },
}

/** Programs from before `removeContactMaterial` edit the array. */
function followContactMaterials(world: engine.World, added?: ContactMaterial): void {
  const { materials } = worldCore(world).tables
  if (materials.isListEdited(added)) world.contactmaterials = materials.listed.list
}

/** A world with cannon's defaults: its friction model, and no sleep. */
export type World = engine.World
export const World: WorldClass = class World extends engine.World {
  static {
    standForParent(this)
    ignoreWrites(this, ['contacts', 'frictionEquations', 'hasActiveBodies', 'contactMaterialTable'])
    ignoreWrites(this, ['idToBodyMap', 'bodyOverlapKeeper', 'shapeOverlapKeeper'])
    openEquationFields()
  }

  override quatNormalizeSkip: number
  override quatNormalizeFast: boolean
  override default_dt = 1 / 60
  override nextId = 0
  override addBodyEvent = { type: 'addBody' as const, body: null as Body | null }
  override removeBodyEvent = { type: 'removeBody' as const, body: null as Body | null }
  #idToBodyMap?: Record<number, Body>

  constructor(options: WorldOptions<Vec3Like> = {}) {
    super({
      ...options,
      allowSleep: !!options.allowSleep,
      frictionModel: options.frictionModel ?? 'cannon',
      restitutionThreshold: options.restitutionThreshold ?? RESTITUTION_THRESHOLD * (options.unitsPerMeter ?? 1),
      broadphase: options.broadphase ?? new TreeBroadphase(),
      solver: options.solver ?? new GSSolver(),
    })
    this.quatNormalizeSkip = options.quatNormalizeSkip ?? 0
    this.quatNormalizeFast = options.quatNormalizeFast ?? false
    this.defaultMaterial = new Material('default')
    this.defaultContactMaterial = new ContactMaterial(this.defaultMaterial, this.defaultMaterial, { restitution: 0 })
    this.narrowphase = new Narrowphase(this)
    coreOf(this).tables.settings.set('original', 'cannon')
    coreOf(this).mayGetClassFields = new.target !== World
  }

  /** Without sleep, it is true from the first step on, whatever the world holds. */
  override get hasActiveBodies(): boolean {
    return (!this.allowSleep && this.stepnumber > 0) || super.hasActiveBodies
  }

  override get idToBodyMap(): Record<number, Body> {
    const find = (key: string | symbol): Body | undefined =>
      typeof key === 'string' ? this.getBodyById(Number(key)) : undefined
    return ((coreOf(this).world as World).#idToBodyMap ??= new Proxy(
      {},
      {
        get: (target, key) => find(key) ?? Reflect.get(target, key),
        has: (_, key) => find(key) !== undefined,
        ownKeys: () => this.bodies.map(({ id }) => String(id)),
        getOwnPropertyDescriptor: (_, key) => find(key) && { value: find(key), enumerable: true, configurable: true },
      },
    ))
  }

  override get contactmaterials(): ContactMaterial[] {
    return super.contactmaterials
  }
  override set contactmaterials(value: ContactMaterial[]) {
    const wanted = [...value]
    worldCore(this).tables.materials.removeAllRules()
    for (const source of wanted) super.addContactMaterial(source)
  }

  override addContactMaterial(source: ContactMaterial): void {
    followContactMaterials(this, source)
    super.addContactMaterial(source)
  }

  override removeContactMaterial(source: ContactMaterial): void {
    followContactMaterials(this)
    super.removeContactMaterial(source)
  }

  override addBody(body: Body): void {
    if (findBody(body)?.host !== worldCore(this).tables.bodies)
      (body as { [NOTE_INITIAL_STATE]?(): void } | undefined)?.[NOTE_INITIAL_STATE]?.()
    super.addBody(body)
  }

  override step(dt: number, elapsed?: number, maxSubSteps?: number): void {
    followContactMaterials(this)
    super.step(dt, elapsed, maxSubSteps)
  }

  /** Programs set `lastCallTime` to zero after a pause. */
  override fixedStep(dt?: number, maxSubSteps?: number): void {
    this.lastCallTime ||= undefined
    super.fixedStep(dt, maxSubSteps)
  }

  override internalStep(dt: number): void {
    const { time } = this
    try {
      World.prototype.step.call(this, dt)
    } finally {
      this.time = time
    }
  }

  /** Reports where the ray leaves each shape too, unless told to skip back faces. */
  override raycastAll(from: Vec3Like, to: Vec3Like, options?: engine.RayOptions, callback?: RaycastCallback): boolean {
    return reportHits(crossingsOf(this, from, to, options ?? {}), callback)
  }

  override rayTest(from: Vec3Like, to: Vec3Like, result: RaycastResult | RaycastCallback): void {
    if (typeof result === 'function') this.raycastAll(from, to, { skipBackfaces: true }, result)
    else this.raycastClosest(from, to, { skipBackfaces: true }, result)
  }

  override collisionMatrixTick(): void {
    ;[this.collisionMatrix, this.collisionMatrixPrevious] = [this.collisionMatrixPrevious, this.collisionMatrix]
    this.collisionMatrix.reset()
  }

  override emitContactEvents(): void {
    worldCore(this).flushAndReport()
  }

  override [DIALECT](): Dialect {
    return cannonDialect()
  }

  override get [CONVENTIONS](): WorldConventions<engine.ContactEquation> {
    return CANNON_WORLD
  }

  [REJECT](error: Error): void {
    warnOnce(error)
  }
}
