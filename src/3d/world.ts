import type * as bytes from '../core/bytes/world-bytes'
import { readBytes } from '../core/bytes/world-bytes'
import type { ShapeContact as SharedShapeContact } from '../core/collision/shape-contact'
import type { Explanation as SharedExplanation } from '../core/queries/explain'
import type * as queries from '../core/queries/options'
import type { ClosestPoint as SharedClosestPoint } from '../core/queries/queries'
import type { SlideResult as SharedSlideResult } from '../core/queries/slide'
import { type Dialect, DIALECT } from '../core/saved/dialect'
import { loadWorld } from '../core/saved/load'
import type * as saved from '../core/saved/options'
import type { SavedWorld } from '../core/saved/save'
import type { Factory } from '../core/world/context'
import { type SharedWorldOptions, WorldBase, worldCore } from '../core/world/world'
import { Body } from './body'
import type { Constraint } from './constraints/constraint'
import type { Spring } from './constraints/spring'
import { dimension } from './dimension'
import { ContactEquation } from './equations/contact-equation'
import { FrictionEquation } from './equations/friction-equation'
import type { Vec3, Vec3Like } from './maths/vec3'
import { Narrowphase } from './narrowphase'
import { RaycastResult } from './raycast-result'
import { dialect } from './saved'
import type { Types } from './types'
import type { RaycastVehicle } from './vehicles/raycast-vehicle'
import type { RigidVehicle } from './vehicles/rigid-vehicle'

declare module './types' {
  interface Types {
    World: World
    Constraint: Constraint
    Narrowphase: Narrowphase
    RaycastResult: RaycastResult
    Contact: ContactEquation
    Friction: FrictionEquation
  }
}

export type { SavedWorld }
export type SaveOptions = saved.SaveOptions<Types['Shape']>
export type BytesOptions = bytes.BytesOptions<Types['Shape']>
export type LoadOptions = saved.LoadOptions<Types['Shape']>
/** See `BodyOptions`. */
export type WorldOptions<Vector extends Vec3Like = Vec3> = SharedWorldOptions<Types, Vector>
export type QueryOptions = queries.QueryOptions<Types>
export type RayOptions = queries.RayOptions<Types>
export type ShapeCastOptions = queries.ShapeCastOptions<Types>
export type OverlapOptions = queries.OverlapOptions<Types>
export type ClosestPointsOptions = queries.ClosestPointsOptions<Types>
export type SlideOptions = queries.SlideOptions<Types>
export type ClosestPoint = SharedClosestPoint<Types>
export type SlideResult = SharedSlideResult<Types>
export type RaycastCallback = (result: RaycastResult) => void
export type Explanation = SharedExplanation<Types>
export type ShapeContact = SharedShapeContact<Types>

/** @internal */
export const factory: Factory = {
  body: () => new Body(),
  world: () => new World(),
  narrowphase: (world) => new Narrowphase(world as World),
  raycastResult: () => new RaycastResult(),
  contact: (bodyA, bodyB) => new ContactEquation(bodyA as Body, bodyB as Body),
  friction: (bodyA, bodyB) => new FrictionEquation(bodyA as Body, bodyB as Body, 0),
}

/** Bodies, constraints and the rules between them, in three dimensions. */
export class World extends WorldBase<Types> {
  constructor(options: WorldOptions<Vec3Like> = {}) {
    super(dimension, factory, options)
    worldCore(this).mayGetClassFields = new.target !== World
  }

  /** Makes a world from what `toJSON` gave, as text or as an object. An error gives the path to its cause. */
  static fromJSON(saved: string | object, options?: LoadOptions): World {
    const world = new this()
    loadWorld(worldCore(world), world[DIALECT](), saved, options)
    return world
  }

  /** Makes a world from what `toBytes` gave. In the release that wrote them, it goes on bit for bit as the first does. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer, options?: BytesOptions): World {
    const world = new this()
    readBytes(worldCore(world), world[DIALECT](), bytes, options)
    return world
  }

  /** A new array of those that were given to `addToWorld`, in the order in which they act. */
  listSprings(): Spring[] {
    return worldCore(this).attachments.ownersOf('spring') as Spring[]
  }

  /** As `listSprings`. */
  listVehicles(): (RaycastVehicle | RigidVehicle)[] {
    return worldCore(this).attachments.ownersOf('vehicle') as (RaycastVehicle | RigidVehicle)[]
  }

  /** @internal */
  override [DIALECT](): Dialect {
    return dialect()
  }
}
