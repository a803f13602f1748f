export { CharacterCollision, KinematicCharacterController } from './control/character'
export { PidController } from './control/pid'
export { DynamicRayCastVehicleController } from './control/vehicle'
export { RigidBodyDesc } from './dynamics/body-desc'
export { RigidBody } from './dynamics/rigid-body'
export * from './enums'
export { Collider } from './geometry/collider'
export { ColliderDesc } from './geometry/collider-desc'
export * from './geometry/collider-results'
export { PointProjection, Ray, RayIntersection, ShapeCastHit, ShapeContact } from './geometry/results'
export { Ball, Capsule, Compound, Cone, ConvexPolyhedron, Cuboid, Cylinder, HalfSpace } from './geometry/shapes'
export { Heightfield, Polyline, RoundCone, RoundConvexPolyhedron, RoundCuboid } from './geometry/shapes'
export { RoundCylinder, RoundTriangle, Segment, Shape, Triangle, TriMesh, Voxels } from './geometry/shapes'
export { JointData } from './joints/joint-data'
export { ImpulseJointSet, MultibodyJointSet } from './joints/joint-sets'
export { FixedImpulseJoint, GenericImpulseJoint, ImpulseJoint, PrismaticImpulseJoint } from './joints/joints'
export { RevoluteImpulseJoint, RopeImpulseJoint, SphericalImpulseJoint, SpringImpulseJoint } from './joints/joints'
export { FixedMultibodyJoint, MultibodyJoint, PrismaticMultibodyJoint, RevoluteMultibodyJoint } from './joints/joints'
export { SphericalMultibodyJoint, UnitImpulseJoint, UnitMultibodyJoint } from './joints/joints'
export { Quaternion, type Rotation, RotationOps, SdpMatrix3, type Vector, Vector3, VectorOps } from './maths'
export { DebugRenderBuffers } from './pipeline/debug-render'
export { EventQueue, TempContactForceEvent } from './pipeline/event-queue'
export type { PhysicsHooks } from './pipeline/hooks'
export { NarrowPhase, TempContactManifold } from './pipeline/narrow-phase'
export { IntegrationParameters } from './pipeline/parameters'
export * from './pipeline/placeholders'
export { ColliderSet, IslandManager, RigidBodySet } from './sets'
export { World } from './world'

/** There is nothing to wait for: the first world compiles the kernel. */
export function init(): Promise<void> {
  return Promise.resolve()
}

/** That of the Rapier whose API this is. */
export function version(): string {
  return '0.19.2'
}

/** It has nothing to do: a world's memory grows without moving. */
export function reserveMemory(_extraBytesCount: number): void {}
export { useKernelModule } from '../../3d/dimension'
