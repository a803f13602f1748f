import * as solid from '../../3d'
import type { Body, RaycastCallback, RaycastResult, Vec3 } from '../../3d'
import type { Dialect } from '../../core/saved/bodies'
import { TreeBroadphase } from './broadphases'
import { Narrowphase } from './collision'
import { crossingsOf } from './crossings'
import { ignoreWrites, standForParent, warnOnce } from './leniency'
import { ContactMaterial, Material } from './materials'
import { cannonDialect } from './saved'
import { GSSolver } from './solvers'

export interface WorldOptions extends solid.WorldOptions {
  quatNormalizeFast?: boolean
  quatNormalizeSkip?: number
}

interface WorldClass {
  new (options?: WorldOptions): World
  prototype: World
  fromJSON(saved: string | object): World
}

/** cannon-es bounces at any speed. This is in metres per second, and low enough for a pool table. */
const RESTITUTION_THRESHOLD = 0.05

/** Of two shapes, the one of lower rank is a contact's first. */
function rankOf({ type }: solid.Shape): number {
  const { PARTICLE, CYLINDER, CONVEXPOLYHEDRON } = solid.Shape.types
  return type === PARTICLE ? 0 : type === CYLINDER ? CONVEXPOLYHEDRON + 1 : type
}

/** A world with cannon's defaults: its friction model, and no sleep. */
export type World = solid.World
export const World: WorldClass = class World extends solid.World {
  static {
    standForParent(this)
    ignoreWrites(this, ['contacts', 'frictionEquations', 'hasActiveBodies', 'contactMaterialTable'])
    // Listeners see the time at which the call to `step` began, as they do in cannon-es.
    Object.defineProperty(this.prototype, 'time', {
      get(): number {
        return this.timeShown ?? this.timeReached
      },
      set(value: number): void {
        this.timeReached = value
      },
    })
  }

  override quatNormalizeSkip: number
  override quatNormalizeFast: boolean
  override default_dt = 1 / 60
  override nextId = 0
  override addBodyEvent = { type: 'addBody' as const, body: null as Body | null }
  override removeBodyEvent = { type: 'removeBody' as const, body: null as Body | null }
  declare timeShown: number | undefined
  #idToBodyMap: Record<number, Body> | null = null

  constructor(options: WorldOptions = {}) {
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
    this.simulation.record.letSteeringThrow()
  }

  override get idToBodyMap(): Record<number, Body> {
    const find = (key: string | symbol): Body | undefined =>
      typeof key === 'string' ? this.getBodyById(Number(key)) : undefined
    return (this.#idToBodyMap ??= new Proxy(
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
    for (const { source } of this.simulation.settings.contactMaterials) super.removeContactMaterial(source)
    for (const source of wanted) super.addContactMaterial(source)
  }

  override addContactMaterial(source: ContactMaterial): void {
    this.#followContactMaterials()
    super.addContactMaterial(source)
  }

  override removeContactMaterial(source: ContactMaterial): void {
    this.#followContactMaterials()
    super.removeContactMaterial(source)
  }

  override addBody(body: Body): void {
    if (body?.world !== this) (body as { noteStart?(): void } | undefined)?.noteStart?.()
    super.addBody(body)
  }

  override step(dt: number, elapsed?: number, maxSubSteps?: number): void {
    this.#followContactMaterials()
    this.#showing(this.time, () => super.step(dt, elapsed, maxSubSteps))
  }

  override snapshot(): solid.Snapshot {
    return this.#showing(undefined, () => super.snapshot())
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
  override raycastAll(from: Vec3, to: Vec3, options?: solid.RayOptions, callback?: RaycastCallback): boolean {
    const hits = crossingsOf(this, from, to, options ?? {})
    for (const hit of hits) {
      callback?.(hit)
      if (hit.shouldStop) break
    }
    return hits.length > 0
  }

  override rayTest(from: Vec3, to: Vec3, result: RaycastResult | RaycastCallback): void {
    if (typeof result === 'function') this.raycastAll(from, to, { skipBackfaces: true }, result)
    else this.raycastClosest(from, to, { skipBackfaces: true }, result)
  }

  override collisionMatrixTick(): void {
    ;[this.collisionMatrix, this.collisionMatrixPrevious] = [this.collisionMatrixPrevious, this.collisionMatrix]
    this.collisionMatrix.reset()
  }

  override emitContactEvents(): void {
    this.simulation.flushAndReport()
  }

  override get dialect(): Dialect {
    return cannonDialect()
  }

  /** Programs that assume which way `ni` points rely on cannon's choice of `bi`. */
  override orient(contact: solid.ContactEquation): solid.ContactEquation {
    const { bi, bj, si, sj, ri, rj, ni } = contact
    if ((rankOf(si) - rankOf(sj) || bi.index - bj.index) < 0) return contact
    return Object.assign(contact, {
      bi: bj,
      bj: bi,
      si: sj,
      sj: si,
      ri: rj,
      rj: ri,
      ni: ni.set(0 - ni.x, 0 - ni.y, 0 - ni.z),
    })
  }

  override get listsSleepingContacts(): boolean {
    return false
  }

  override reject(error: Error): void {
    warnOnce(error)
  }

  #showing<T>(time: number | undefined, action: () => T): T {
    const { timeShown } = this
    this.timeShown = time
    try {
      return action()
    } finally {
      this.timeShown = timeShown
    }
  }

  /** Programs from before `removeContactMaterial` splice the array. */
  #followContactMaterials(): void {
    const listed = this.contactmaterials
    if (listed.length !== this.simulation.settings.contactMaterials.length) this.contactmaterials = listed
  }
}
