import type { ShapeContact as SharedShapeContact } from '../core/collision/shape-contact'
import type { Dialect } from '../core/saved/bodies'
import { loadWorld, type SavedWorld, saveWorld } from '../core/saved/world'
import type { Parts } from '../core/vocabulary'
import type { Explanation as SharedExplanation } from '../core/world/explain'
import { type SharedWorldOptions, WorldBase } from '../core/world/world'
import type * as queries from '../core/world/world-queries'
import { Body } from './body'
import { ContactEquation } from './equations/contact-equation'
import { FrictionEquation } from './equations/friction-equation'
import { Narrowphase } from './narrowphase'
import { RaycastResult } from './raycast-result'
import { dialect } from './saved'
import { space, type Types } from './space'

export type { SavedWorld }
export type WorldOptions = SharedWorldOptions<Types>
export type QueryOptions = queries.QueryOptions<Types>
export type RayOptions = queries.RayOptions<Types>
export type OverlapOptions = queries.OverlapOptions<Types>
export type RaycastCallback = (result: RaycastResult) => void
export type Explanation = SharedExplanation<Types>
export type ShapeContact = SharedShapeContact<Types>

const parts: Parts = {
  body: () => new Body(),
  world: () => new World(),
  narrowphase: (world) => new Narrowphase(world as World),
  raycastResult: () => new RaycastResult(),
  contact: (bodyA, bodyB) => new ContactEquation(bodyA as Body, bodyB as Body),
  friction: (bodyA, bodyB) => new FrictionEquation(bodyA as Body, bodyB as Body, 0),
}

/** Bodies, constraints and the rules between them, in two dimensions. */
export class World extends WorldBase<Types> {
  constructor(options: WorldOptions = {}) {
    super(space, parts, options)
  }

  /** Makes a world from what `toJSON` gave, as text or as an object. An error gives the path to its cause. */
  static fromJSON(saved: string | object): World {
    const world = new this()
    loadWorld(world, world.dialect, saved)
    return world
  }

  /** Its settings, materials, shapes, bodies, joints and `userData` as plain data. Throws if any cannot be saved. */
  toJSON(): SavedWorld {
    return saveWorld(this, this.dialect)
  }

  /** @internal The classes that a saved world is made of. */
  get dialect(): Dialect {
    return dialect()
  }
}
