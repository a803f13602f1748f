import { makeDialect } from '../../3d/saved'
import type { Dialect } from '../../core/saved/dialect'
import { Body } from './body'
import { GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase } from './broadphases'
import { Narrowphase } from './collision'
import { DistanceConstraint } from './distance-constraint'
import { ContactMaterial, Material } from './materials'
import * as shapes from './shapes'
import { GSSolver } from './solvers'
import { Spring } from './spring'
import { RigidVehicle } from './vehicles'

let made: Dialect | undefined

/** @internal A saved world is the same here as in `/3d`, and is made of the drop-in's own classes. */
export function cannonDialect(): Dialect {
  const broadphases = { TreeBroadphase, SAPBroadphase, GridBroadphase, NaiveBroadphase }
  return (made ??= makeDialect({
    Body,
    Material,
    ContactMaterial,
    GSSolver,
    Narrowphase,
    DistanceConstraint,
    ...broadphases,
    ...shapes,
    Spring,
    RigidVehicle,
  }))
}
