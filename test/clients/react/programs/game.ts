// A game's use of Rapier's types. It is compiled against Rapier's declarations and against ours, and never run.
import RAPIER, {
  ActiveEvents,
  ColliderDesc,
  EventQueue,
  JointData,
  RigidBodyDesc,
  World,
} from '@dimforge/rapier3d-compat'
import type {
  Collider,
  ColliderHandle,
  ImpulseJointHandle,
  InteractionGroups,
  PhysicsHooks,
} from '@dimforge/rapier3d-compat'
import type { RigidBody, RigidBodyHandle, Rotation, Vector } from '@dimforge/rapier3d-compat'

type Api = typeof import('@dimforge/rapier3d-compat')
const UP: Vector = { x: 0, y: 1, z: 0 }
const NO_TURN: Rotation = new RAPIER.Quaternion(0, 0, 0, 1)
const SCENERY: InteractionGroups = 0x0001ffff

export async function load(): Promise<RAPIER.World> {
  const api: Api = await import('@dimforge/rapier3d-compat')
  await api.init()
  const world = new api.World(new api.Vector3(0, -9.81, 0))
  world.gravity.y = -10
  world.gravity = UP
  world.timestep = world.integrationParameters.dt / 2
  world.numSolverIterations = world.integrationParameters.numInternalPgsIterations = 4
  return world
}

export function addCrate(world: World, at: Vector): [RigidBodyHandle, ColliderHandle] {
  const desc = RigidBodyDesc.dynamic().setTranslation(at.x, at.y, at.z).setRotation(NO_TURN).setCcdEnabled(true)
  desc.setUserData({ lives: 3 }).enabledRotations(false, true, false).linearDamping = 0.1
  const body: RigidBody = world.createRigidBody(desc)
  const shape = ColliderDesc.cuboid(1, 1, 1)
    .setCollisionGroups(SCENERY)
    .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Max)
  const collider = world.createCollider(
    shape.setActiveEvents(ActiveEvents.COLLISION_EVENTS | ActiveEvents.CONTACT_FORCE_EVENTS),
    body,
  )
  body.applyImpulseAtPoint(UP, body.worldCom(), true)
  body.setBodyType(RAPIER.RigidBodyType.KinematicPositionBased, true)
  body.setNextKinematicRotation(body.rotation())
  body.userData = (body.userData as { lives: number }).lives - body.mass()
  return [body.handle, collider.handle]
}

export function addLevel(world: World, vertices: Float32Array, indices: Uint32Array): Collider[] {
  const hull: ColliderDesc | null = ColliderDesc.convexHull(vertices)
  return [
    hull ?? new ColliderDesc(new RAPIER.Ball(1)),
    ColliderDesc.trimesh(vertices, indices, RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES),
    ColliderDesc.heightfield(1, 1, vertices, UP),
    ColliderDesc.roundCylinder(1, 1, 0.1).setMassProperties(1, UP, UP, NO_TURN),
  ].map((desc) => world.createCollider(desc))
}

export function sizeOf({ shape }: Collider): number {
  if (shape instanceof RAPIER.Cuboid) return shape.halfExtents.x
  if (shape.type === RAPIER.ShapeType.TriMesh) return (shape as RAPIER.TriMesh).vertices.length
  return (shape as RAPIER.Capsule).halfHeight
}

export function hang(world: World, a: RigidBody, b: RigidBody): ImpulseJointHandle {
  const data: JointData = JointData.revolute(UP, UP, UP)
  data.limitsEnabled = true
  data.limits = [-1, 1]
  const hinge = world.createImpulseJoint(data, a, b, true) as RAPIER.RevoluteImpulseJoint
  hinge.configureMotorModel(RAPIER.MotorModel.ForceBased)
  hinge.configureMotorPosition(hinge.limitsMax(), 10, 1)
  const mask = RAPIER.JointAxesMask.LinX | RAPIER.JointAxesMask.AngY
  world.removeMultibodyJoint(world.createMultibodyJoint(JointData.generic(UP, UP, UP, mask), a, b, false), true)
  world.impulseJoints.forEach((joint) => joint.body1().wakeUp())
  return hinge.handle
}

export function step(world: World, log: (...values: (number | boolean)[]) => void): void {
  const queue = new EventQueue(true)
  const hooks: PhysicsHooks = {
    filterContactPair: (a, b, bodyA, bodyB) => (a + b > bodyA + bodyB ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null),
    filterIntersectionPair: (a, b) => a !== b,
  }
  world.step(queue, hooks)
  queue.drainCollisionEvents((a, b, started) => {
    world.contactPair(world.getCollider(a), world.getCollider(b), (manifold, flipped) => {
      log(started, flipped, manifold.normal().y, manifold.solverContactPoint(0).x, manifold.contactImpulse(0))
    })
  })
  queue.drainContactForceEvents((event: RAPIER.TempContactForceEvent) => log(event.collider1(), event.totalForce().y))
  world.forEachActiveRigidBody((body) => log(body.collider(0).isSensor()))
  world.bodies.getAll().forEach((body) => world.removeRigidBody(body))
  queue.free()
}

export function look(world: World, self: Collider): (Vector | undefined)[] {
  const ray = new RAPIER.Ray(self.translation(), UP)
  const flags = RAPIER.QueryFilterFlags.EXCLUDE_SENSORS
  const hit: RAPIER.RayColliderHit | null = world.castRay(
    ray,
    9,
    true,
    flags,
    SCENERY,
    self,
    self.parent() ?? undefined,
    (other) => other.isEnabled(),
  )
  const cast: RAPIER.ColliderShapeCastHit | null = world.castShape(UP, NO_TURN, UP, self.shape, 0, 9, true)
  world.intersectionsWithRay(ray, 9, false, ({ collider, normal }) => collider.friction() > normal.y)
  world.intersectionsWithShape(UP, NO_TURN, new RAPIER.Cone(1, 1), (collider) => collider !== self)
  return [
    ray.pointAt(hit?.timeOfImpact ?? cast?.time_of_impact ?? 0),
    cast?.witness1,
    world.projectPoint(UP, true)?.point,
    self.contactCollider(self, 1)?.normal1,
    self.shape.castRayAndGetNormal(ray, UP, NO_TURN, 9, true)?.normal,
  ]
}

export function steer(world: World, player: Collider, chassis: RigidBody): Vector {
  const walker: RAPIER.KinematicCharacterController = world.createCharacterController(0.01)
  walker.enableAutostep(0.3, 0.2, true)
  walker.computeColliderMovement(player, UP, undefined, SCENERY, (other) => !other.isSensor())
  const bump: RAPIER.CharacterCollision | null = walker.computedCollision(0)
  const car: RAPIER.DynamicRayCastVehicleController = world.createVehicleController(chassis)
  car.addWheel(UP, UP, UP, 0.3, 0.4)
  car.setWheelSteering(0, car.wheelRotation(0) ?? bump?.toi ?? 0)
  car.indexUpAxis = 1
  car.updateVehicle(world.timestep)
  return car.wheelContactPoint(0) ?? walker.computedMovement()
}

export function copy(world: World): [World, Float32Array] {
  const bytes: Uint8Array = world.takeSnapshot()
  const buffers: RAPIER.DebugRenderBuffers = world.debugRender()
  return [World.restoreSnapshot(bytes), buffers.colors]
}

export class Level extends World {
  ticks = 0
  override step(queue?: EventQueue, hooks?: PhysicsHooks): void {
    this.ticks++
    super.step(queue, hooks)
  }
}

export function wrong(world: World, body: RigidBody): void {
  // @ts-expect-error: a body's description is not a collider's
  world.createCollider(RigidBodyDesc.fixed())
  // @ts-expect-error: it has no z
  body.setLinvel({ x: 1, y: 2 }, true)
  // @ts-expect-error: a ray may hit nothing
  world.castRay(new RAPIER.Ray(UP, UP), 1, true).collider.setSensor(true)
}
