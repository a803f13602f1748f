/** @module clatter-physics/cannon */

// The drop-in for cannon-es 0.20: all of `/3d`, with the names below in place of its own or added to them.
export * from '../../3d'
export type {} from './members'
export { SHAPE_TYPES } from '../../3d/shapes/shape'
export type { ShapeOptions } from '../../core/shape'
export { Body } from './body'
export { Broadphase, GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase } from './broadphases'
export {
  COLLISION_TYPES,
  type CollisionType,
  type ConvexPolyhedronContactPoint,
  Narrowphase,
  ObjectCollisionMatrix,
} from './collision'
export { DistanceConstraint } from './distance-constraint'
export { ContactMaterial, Material } from './materials'
export { Ray, RAY_MODES, type RayMode, type RayOptions } from './ray'
export { Box, ConvexPolyhedron, Cylinder, Heightfield, Particle, Plane, Sphere, Trimesh } from './shapes'
export type { HeightfieldPillar } from './heightfield'
export { GSSolver, SplitSolver } from './solvers'
export { Spring } from './spring'
export { SPHSystem } from './sph-system'
export { RigidVehicle } from './vehicles'
export { World, type WorldOptions } from './world'
