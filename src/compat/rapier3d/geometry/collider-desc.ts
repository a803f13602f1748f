import { MAX_FACTOR, MAX_MASS } from '../../../core/limits'
import {
  amount,
  bits,
  checkFields,
  type Checks,
  editFields,
  flag,
  integer,
  leftOut,
  length,
  number,
  position,
  rotation,
} from '../checks'
import { MASS_CHECKS } from '../dynamics/body-desc'
import type { GivenMass } from '../dynamics/mass'
import { ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, MassPropsMode } from '../enums'
import type { HeightFieldFlags, InteractionGroups, TriMeshFlags } from '../enums'
import { type Rotation, RotationOps, type Vector, VectorOps } from '../maths'
import * as shapes from './shapes'

/** @internal All of a description but its shape. */
export interface ColliderSettings extends GivenMass {
  enabled: boolean
  translation: Vector
  rotation: Rotation
  massPropsMode: MassPropsMode
  density: number
  friction: number
  restitution: number
  frictionCombineRule: CoefficientCombineRule
  restitutionCombineRule: CoefficientCombineRule
  isSensor: boolean
  collisionGroups: InteractionGroups
  solverGroups: InteractionGroups
  activeEvents: ActiveEvents
  activeHooks: ActiveHooks
  activeCollisionTypes: ActiveCollisionTypes
  contactForceEventThreshold: number
  contactSkin: number
}

const coefficient = number(-MAX_FACTOR, Infinity)
const rule = integer(0, CoefficientCombineRule.Max)

/** @internal */
export const COLLIDER_CHECKS: Checks<ColliderSettings> = {
  ...MASS_CHECKS,
  enabled: flag,
  translation: position,
  rotation,
  massPropsMode: integer(0, MassPropsMode.MassProps),
  density: number(0, MAX_MASS),
  friction: coefficient,
  restitution: coefficient,
  frictionCombineRule: rule,
  restitutionCombineRule: rule,
  isSensor: flag,
  collisionGroups: bits,
  solverGroups: bits,
  activeEvents: bits,
  activeHooks: bits,
  activeCollisionTypes: bits,
  contactForceEventThreshold: amount,
  contactSkin: length,
}

const edit = (desc: ColliderDesc, edits: Partial<ColliderSettings>): ColliderDesc =>
  editFields('ColliderDesc', COLLIDER_CHECKS, desc, edits)

/** What `world.createCollider` makes a collider of. One description may serve for many. */
export class ColliderDesc {
  enabled = true
  /** From its body, or in the world if it has none. */
  translation = VectorOps.zeros()
  rotation = RotationOps.identity()
  /** Which of the next five count. */
  massPropsMode = MassPropsMode.Density
  density = 1
  mass = 0
  centerOfMass = VectorOps.zeros()
  principalAngularInertia = VectorOps.zeros()
  angularInertiaLocalFrame = RotationOps.identity()
  friction = 0.5
  restitution = 0
  frictionCombineRule = CoefficientCombineRule.Average
  restitutionCombineRule = CoefficientCombineRule.Average
  isSensor = false
  collisionGroups: InteractionGroups = 0xffffffff
  solverGroups: InteractionGroups = 0xffffffff
  activeEvents = ActiveEvents.NONE
  activeHooks = ActiveHooks.NONE
  activeCollisionTypes = ActiveCollisionTypes.DEFAULT
  contactForceEventThreshold = 0
  contactSkin = 0

  constructor(public shape: shapes.Shape) {}

  static ball(radius: number): ColliderDesc {
    return new ColliderDesc(new shapes.Ball(radius))
  }

  static capsule(halfHeight: number, radius: number): ColliderDesc {
    return new ColliderDesc(new shapes.Capsule(halfHeight, radius))
  }

  static cuboid(hx: number, hy: number, hz: number): ColliderDesc {
    return new ColliderDesc(new shapes.Cuboid(hx, hy, hz))
  }

  static roundCuboid(hx: number, hy: number, hz: number, borderRadius: number): ColliderDesc {
    return new ColliderDesc(new shapes.RoundCuboid(hx, hy, hz, borderRadius))
  }

  static cylinder(halfHeight: number, radius: number): ColliderDesc {
    return new ColliderDesc(new shapes.Cylinder(halfHeight, radius))
  }

  static roundCylinder(halfHeight: number, radius: number, borderRadius: number): ColliderDesc {
    return new ColliderDesc(new shapes.RoundCylinder(halfHeight, radius, borderRadius))
  }

  static cone(halfHeight: number, radius: number): ColliderDesc {
    return new ColliderDesc(new shapes.Cone(halfHeight, radius))
  }

  static roundCone(halfHeight: number, radius: number, borderRadius: number): ColliderDesc {
    return new ColliderDesc(new shapes.RoundCone(halfHeight, radius, borderRadius))
  }

  static segment(a: Vector, b: Vector): ColliderDesc {
    return new ColliderDesc(new shapes.Segment(a, b))
  }

  static triangle(a: Vector, b: Vector, c: Vector): ColliderDesc {
    return new ColliderDesc(new shapes.Triangle(a, b, c))
  }

  static roundTriangle(a: Vector, b: Vector, c: Vector, borderRadius: number): ColliderDesc {
    return new ColliderDesc(new shapes.RoundTriangle(a, b, c, borderRadius))
  }

  static polyline(vertices: Float32Array, indices?: Uint32Array | null): ColliderDesc {
    return new ColliderDesc(new shapes.Polyline(vertices, indices))
  }

  static trimesh(vertices: Float32Array, indices: Uint32Array, flags?: TriMeshFlags): ColliderDesc {
    return new ColliderDesc(new shapes.TriMesh(vertices, indices, flags))
  }

  static heightfield(
    nrows: number,
    ncols: number,
    heights: Float32Array,
    scale: Vector,
    flags?: HeightFieldFlags,
  ): ColliderDesc {
    return new ColliderDesc(new shapes.Heightfield(nrows, ncols, heights, scale, flags))
  }

  static convexHull(points: Float32Array): ColliderDesc | null {
    return new ColliderDesc(new shapes.ConvexPolyhedron(points, null))
  }

  static convexMesh(vertices: Float32Array, indices?: Uint32Array | null): ColliderDesc | null {
    return new ColliderDesc(new shapes.ConvexPolyhedron(vertices, indices))
  }

  static roundConvexHull(points: Float32Array, borderRadius: number): ColliderDesc | null {
    return new ColliderDesc(new shapes.RoundConvexPolyhedron(points, null, borderRadius))
  }

  static roundConvexMesh(
    vertices: Float32Array,
    indices: Uint32Array | null,
    borderRadius: number,
  ): ColliderDesc | null {
    return new ColliderDesc(new shapes.RoundConvexPolyhedron(vertices, indices, borderRadius))
  }

  static compound(parts: shapes.Shape[], positions: Vector[], rotations: Rotation[]): ColliderDesc {
    return new ColliderDesc(new shapes.Compound(parts, positions, rotations))
  }

  /** Left out: it is an error. */
  static voxels(voxels: Float32Array | Int32Array, voxelSize: Vector): ColliderDesc {
    return new ColliderDesc(new shapes.Voxels(voxels, voxelSize))
  }

  /** Left out: it is an error. */
  static convexDecomposition(_vertices: Float32Array, _indices: Uint32Array): ColliderDesc | null {
    return leftOut('convexDecomposition', 'Use a trimesh: on a dynamic body it is cut into convex pieces.')
  }

  setTranslation(x: number, y: number, z: number): ColliderDesc {
    return edit(this, { translation: { x, y, z } })
  }

  setRotation(rot: Rotation): ColliderDesc {
    return edit(this, { rotation: rot })
  }

  setSensor(isSensor: boolean): ColliderDesc {
    return edit(this, { isSensor })
  }

  setDensity(density: number): ColliderDesc {
    return edit(this, { density, massPropsMode: MassPropsMode.Density })
  }

  setMass(mass: number): ColliderDesc {
    return edit(this, { mass, massPropsMode: MassPropsMode.Mass })
  }

  setMassProperties(
    mass: number,
    centerOfMass: Vector,
    principalAngularInertia: Vector,
    angularInertiaLocalFrame: Rotation,
  ): ColliderDesc {
    return edit(this, {
      mass,
      centerOfMass,
      principalAngularInertia,
      angularInertiaLocalFrame,
      massPropsMode: MassPropsMode.MassProps,
    })
  }

  setEnabled(enabled: boolean): ColliderDesc {
    return edit(this, { enabled })
  }

  setContactSkin(contactSkin: number): ColliderDesc {
    return edit(this, { contactSkin })
  }

  setFriction(friction: number): ColliderDesc {
    return edit(this, { friction })
  }

  setRestitution(restitution: number): ColliderDesc {
    return edit(this, { restitution })
  }

  setFrictionCombineRule(frictionCombineRule: CoefficientCombineRule): ColliderDesc {
    return edit(this, { frictionCombineRule })
  }

  setRestitutionCombineRule(restitutionCombineRule: CoefficientCombineRule): ColliderDesc {
    return edit(this, { restitutionCombineRule })
  }

  setCollisionGroups(collisionGroups: InteractionGroups): ColliderDesc {
    return edit(this, { collisionGroups })
  }

  setSolverGroups(solverGroups: InteractionGroups): ColliderDesc {
    return edit(this, { solverGroups })
  }

  setActiveHooks(activeHooks: ActiveHooks): ColliderDesc {
    return edit(this, { activeHooks })
  }

  setActiveEvents(activeEvents: ActiveEvents): ColliderDesc {
    return edit(this, { activeEvents })
  }

  setActiveCollisionTypes(activeCollisionTypes: ActiveCollisionTypes): ColliderDesc {
    return edit(this, { activeCollisionTypes })
  }

  setContactForceEventThreshold(contactForceEventThreshold: number): ColliderDesc {
    return edit(this, { contactForceEventThreshold })
  }
}

/** @internal */
export const USUAL_COLLIDER: Readonly<ColliderSettings> = checkFields('', COLLIDER_CHECKS, ColliderDesc.ball(1))
