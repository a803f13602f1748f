import { Body } from './body'
import { Geometry } from './geometry'

/** A surface. Friction and restitution are negative when unset. Written by the API. */
@unmanaged
export class Material {
  friction!: f32
  restitution!: f32
  /** The greater of a pair's two, times the larger inner radius, is its `rollingResistance`. */
  rollingResistance!: f32
  /** Above zero and unique in the world. Contact rules name materials by it. */
  id!: i32
  /** A `Combine`. */
  frictionCombine!: i32
  restitutionCombine!: i32
  /** The greater of a pair's two is its `staticSlip`. */
  staticSlip!: f32
}

/** How two materials meet. Written by the API. */
@unmanaged
export class ContactRule {
  /** The lesser of the two material ids. */
  first!: i32
  second!: i32
  friction!: f32
  restitution!: f32
  /** Counts if it is greater than both materials' own. */
  rollingResistance!: f32
  /** Of each contact point, as force per length. Zero is rigid. */
  stiffness!: f32
  /** The damping of a soft contact, as the number of steps that it takes to settle. */
  relaxation!: f32
  /** Zero for friction that does not creep. */
  frictionStiffness!: f32
  frictionRelaxation!: f32
}

/** The `geometryKind` of a collider that has yet to have its first `colliderEdited`. */
export const NEW_COLLIDER: i32 = -1

/** One shape on one body. */
@unmanaged
export class Collider {
  /** Bounds of where the shape is and will be in the next step, padded by its arc and half the speculative margin. */
  lower!: v128
  upper!: v128
  /** Those bounds enlarged, so that the broadphase hears of the shape only now and then. A static one's are not. */
  enlargedLower!: v128
  enlargedUpper!: v128

  /** Written by the API: the shape's place on its body. */
  offset!: v128
  /** Written by the API: a unit quaternion in 3D, and (cos, sin, 0, 0) in 2D. */
  rotation!: v128
  body!: Body
  /** Written by the API: what collides. */
  geometry!: Geometry
  flags!: i32
  /** Dense, and reused once the collider is gone. The API may read it. */
  id!: i32
  next!: Collider | null
  /** The tree node that holds it, plus its slot there; or its index among the unbounded colliders. */
  leaf!: usize

  // Written by the API.

  /** Its contacts are those of the shape grown by so much. */
  skin!: f32
  /** What queries see: `geometry`, unless that is a substitute such as a moving mesh's hull. */
  queryGeometry!: Geometry
  /** The shape's material, or else the body's. */
  material!: Material | null
  bodyMaterial!: Material | null
  group!: i32
  mask!: i32
  /** `ColliderOption` bits. */
  options!: i32
  /** The complement of two sets of 16 bits, a group above a mask. Colliders that these keep apart meet as sensors do. */
  solverRefusals!: i32

  // The kernel's own.

  /** The kind of geometry that its pairs were made for, or `NEW_COLLIDER`. */
  geometryKind!: i32
  /** Of a stand-in: the id of the collider that it stands for, or a greater number. */
  rank!: i32
}

export const enum ColliderFlag {
  /** At the body's origin and not turned. */
  Centred = 1,
  /** Waiting for the broadphase. */
  Moved = 2,
  InStaticTree = 4,
  InMovingTree = 8,
  InUnboundedList = 16,
  /** A query's `filter` has refused it. */
  Excluded = 32,
  /** Waiting for `destroyDiscardedColliders`. */
  Discarded = 64,
  /** Queries see a stand-in instead. */
  Hidden = 128,
}

/** @inline */
export function setColliderFlag(collider: Collider, flag: ColliderFlag, isSet: bool): void {
  collider.flags = (collider.flags & ~flag) | (isSet ? flag : 0)
}
