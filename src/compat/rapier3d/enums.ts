// Rapier's constants. Programs store and compare these numbers, so they are its own.

export enum RigidBodyType {
  Dynamic,
  Fixed,
  KinematicPositionBased,
  KinematicVelocityBased,
}

/** Where two colliders differ, the later one counts. */
export enum CoefficientCombineRule {
  Average,
  Min,
  Multiply,
  Max,
}

export enum MassPropsMode {
  Density,
  Mass,
  MassProps,
}

/** Four bits for each `RigidBodyType`, which are the types that it meets. */
export enum ActiveCollisionTypes {
  DYNAMIC_DYNAMIC = 0x0001,
  DYNAMIC_KINEMATIC = 0x000c,
  DYNAMIC_FIXED = 0x0002,
  KINEMATIC_KINEMATIC = 0xcc00,
  KINEMATIC_FIXED = 0x2200,
  FIXED_FIXED = 0x0020,
  DEFAULT = 0x000f,
  ALL = 0xee0f,
}

export enum ActiveEvents {
  NONE,
  COLLISION_EVENTS,
  CONTACT_FORCE_EVENTS,
}

export enum ActiveHooks {
  NONE,
  FILTER_CONTACT_PAIRS,
  FILTER_INTERSECTION_PAIRS,
}

export enum SolverFlags {
  EMPTY,
  COMPUTE_IMPULSE,
}

export enum QueryFilterFlags {
  EXCLUDE_FIXED = 1,
  EXCLUDE_KINEMATIC = 2,
  EXCLUDE_DYNAMIC = 4,
  EXCLUDE_SENSORS = 8,
  EXCLUDE_SOLIDS = 16,
  ONLY_DYNAMIC = 3,
  ONLY_KINEMATIC = 5,
  ONLY_FIXED = 6,
}

export enum ShapeType {
  Ball,
  Cuboid,
  Capsule,
  Segment,
  Polyline,
  Triangle,
  TriMesh,
  HeightField,
  Compound,
  ConvexPolyhedron,
  Cylinder,
  Cone,
  RoundCuboid,
  RoundTriangle,
  RoundCylinder,
  RoundCone,
  RoundConvexPolyhedron,
  HalfSpace,
  Voxels,
}

export enum FeatureType {
  Vertex,
  Edge,
  Face,
  Unknown,
}

/** The engine mends inner edges whether or not it is asked to. */
export enum HeightFieldFlags {
  FIX_INTERNAL_EDGES = 1,
}

/** The engine welds every mesh, drops its degenerate triangles and mends its inner edges. */
export enum TriMeshFlags {
  DELETE_BAD_TOPOLOGY_TRIANGLES = 4,
  ORIENTED = 8,
  MERGE_DUPLICATE_VERTICES = 16,
  DELETE_DEGENERATE_TRIANGLES = 32,
  DELETE_DUPLICATE_TRIANGLES = 64,
  FIX_INTERNAL_EDGES = 144,
}

export enum JointType {
  Revolute,
  Fixed,
  Prismatic,
  Rope,
  Spring,
  Spherical,
  Generic,
}

export enum MotorModel {
  AccelerationBased,
  ForceBased,
}

export enum JointAxis {
  LinX,
  LinY,
  LinZ,
  AngX,
  AngY,
  AngZ,
}

export enum JointAxesMask {
  LinX = 1,
  LinY = 2,
  LinZ = 4,
  AngX = 8,
  AngY = 16,
  AngZ = 32,
}

export enum PidAxesMask {
  None = 0,
  LinX = 1,
  LinY = 2,
  LinZ = 4,
  AngX = 8,
  AngY = 16,
  AngZ = 32,
  AllLin = 7,
  AllAng = 56,
  All = 63,
}

/** The groups that it is in, as the upper 16 bits, and those that it meets, as the lower. */
export type InteractionGroups = number
export type RigidBodyHandle = number
export type ColliderHandle = number
export type ImpulseJointHandle = number
export type MultibodyJointHandle = number
