import { acceptsObject, refuse } from '../../core/validate'
import { checkFields, leftOut } from './checks'
import { KinematicCharacterController } from './control/character'
import { PidController } from './control/pid'
import { DynamicRayCastVehicleController } from './control/vehicle'
import { BODY_CHECKS, type RigidBodyDesc } from './dynamics/body-desc'
import type { RigidBody } from './dynamics/rigid-body'
import type { ColliderHandle, ImpulseJointHandle, MultibodyJointHandle, PidAxesMask } from './enums'
import type { QueryFilterFlags, RigidBodyHandle } from './enums'
import type { Collider } from './geometry/collider'
import { COLLIDER_CHECKS, type ColliderDesc } from './geometry/collider-desc'
import { solidOf } from './geometry/solid'
import { handleOf } from './handle-set'
import { INSIDE } from './inside'
import { type JointData, settingsFrom } from './joints/joint-data'
import type { ImpulseJointSet, JointSet, MultibodyJointSet } from './joints/joint-sets'
import type { ImpulseJoint, Joint, MultibodyJoint } from './joints/joints'
import type { Vector } from './maths'
import { type DebugRenderBuffers, render } from './pipeline/debug-render'
import { EventQueue } from './pipeline/event-queue'
import type { PhysicsHooks } from './pipeline/hooks'
import { NarrowPhase, type TempContactManifold } from './pipeline/narrow-phase'
import { IntegrationParameters } from './pipeline/parameters'
import { checkGravity, Simulation } from './pipeline/simulation'
import { readSnapshot, writeSnapshot } from './pipeline/snapshot'
import {
  BroadPhase,
  CCDSolver,
  DebugRenderPipeline,
  PhysicsPipeline,
  SerializationPipeline,
} from './pipeline/placeholders'
import { WorldQueries } from './pipeline/world-queries'
import { ZERO } from './pose'
import { type ColliderSet, IslandManager, type RigidBodySet } from './sets'

/** Programs wrap it in a Proxy, so it has no private fields of JavaScript's own. */
export class World extends WorldQueries {
  /** @internal */
  readonly simulation = new Simulation()
  integrationParameters = new IntegrationParameters()
  bodies: RigidBodySet = this.simulation.bodies
  colliders: ColliderSet = this.simulation.colliders
  impulseJoints: ImpulseJointSet = this.simulation.impulseJoints
  multibodyJoints: MultibodyJointSet = this.simulation.multibodyJoints
  islands = new IslandManager(this.bodies)
  narrowPhase = new NarrowPhase(this.colliders)
  broadPhase = new BroadPhase()
  ccdSolver = new CCDSolver()
  physicsPipeline = new PhysicsPipeline()
  serializationPipeline = new SerializationPipeline()
  debugRenderPipeline = new DebugRenderPipeline()
  characterControllers = new Set<KinematicCharacterController>()
  pidControllers = new Set<PidController>()
  vehicleControllers = new Set<DynamicRayCastVehicleController>()

  /** Each step reads `gravity` anew. */
  constructor(public gravity: Vector) {
    super()
    checkGravity(gravity)
  }

  /** It does nothing: the memory is freed with the last reference to the world. */
  free(): void {}

  step(eventQueue?: EventQueue, hooks?: PhysicsHooks): void {
    if (eventQueue != null && !(eventQueue instanceof EventQueue))
      refuse('World', 'eventQueue', 'an EventQueue', eventQueue)
    if (hooks != null) acceptsObject('World', 'hooks', hooks)
    this.simulation.step(this.gravity, this.integrationParameters.values, eventQueue, hooks)
  }

  /** It has nothing to do: colliders and queries follow their bodies at once. */
  propagateModifiedBodyPositionsToColliders(): void {}

  /** All but the controllers and each body's `userData`. */
  takeSnapshot(): Uint8Array {
    return writeSnapshot(this.simulation, { gravity: this.gravity, parameters: this.integrationParameters.values })
  }

  /** In the release that took the snapshot, the world goes on bit for bit as the first does. Handles stay the same. */
  static restoreSnapshot(data: Uint8Array): World {
    const world = new World(ZERO)
    const { gravity, parameters } = readSnapshot(world.simulation, data)
    world.gravity = gravity
    Object.assign(world.integrationParameters, parameters)
    return world
  }

  /** The outlines of its colliders, and its joints. */
  debugRender(filterFlags?: QueryFilterFlags, filterPredicate?: (collider: Collider) => boolean): DebugRenderBuffers {
    return render(this.simulation, filterFlags, filterPredicate)
  }

  // Settings: see `IntegrationParameters`.

  get timestep(): number {
    return this.integrationParameters.dt
  }
  set timestep(dt: number) {
    this.integrationParameters.dt = dt
  }

  get lengthUnit(): number {
    return this.integrationParameters.lengthUnit
  }
  set lengthUnit(unitsPerMeter: number) {
    this.integrationParameters.lengthUnit = unitsPerMeter
  }

  get numSolverIterations(): number {
    return this.integrationParameters.numSolverIterations
  }
  set numSolverIterations(niter: number) {
    this.integrationParameters.numSolverIterations = niter
  }

  get numInternalPgsIterations(): number {
    return this.integrationParameters.numInternalPgsIterations
  }
  set numInternalPgsIterations(niter: number) {
    this.integrationParameters.numInternalPgsIterations = niter
  }

  get maxCcdSubsteps(): number {
    return this.integrationParameters.maxCcdSubsteps
  }
  set maxCcdSubsteps(substeps: number) {
    this.integrationParameters.maxCcdSubsteps = substeps
  }

  // Making and removing. If making one throws, the world is as it was. Removing one that is gone does nothing.

  createRigidBody(desc: RigidBodyDesc): RigidBody {
    const body = this.bodies.make(checkFields('RigidBodyDesc', BODY_CHECKS, desc))
    body.userData = desc.userData
    undoOnError(
      () => body[INSIDE].followEnabled(),
      () => this.removeRigidBody(body),
    )
    return body
  }

  createCollider(desc: ColliderDesc, parent?: RigidBody): Collider {
    const settings = checkFields('ColliderDesc', COLLIDER_CHECKS, desc)
    const collider = this.colliders.make(
      settings,
      solidOf(desc.shape),
      parent == null ? null : this.bodies.resolve('RigidBody', parent),
    )
    const { [INSIDE]: state } = collider
    state.shown = desc.shape
    const enter = (): void => {
      state.body.followEnabled()
      if (settings.enabled) state.body.edit(false, () => state.enter())
    }
    undoOnError(enter, () => this.colliders.detach(collider))
    return collider
  }

  createImpulseJoint(params: JointData, parent1: RigidBody, parent2: RigidBody, _wakeUp: boolean): ImpulseJoint {
    return this.join(this.impulseJoints, params, parent1, parent2)
  }

  createMultibodyJoint(params: JointData, parent1: RigidBody, parent2: RigidBody, _wakeUp: boolean): MultibodyJoint {
    return this.join(this.multibodyJoints, params, parent1, parent2)
  }

  /** With its colliders and joints. */
  removeRigidBody(body: RigidBody): void {
    const found = this.bodies.find('RigidBody', body)
    if (!found) return
    for (const { owner } of found[INSIDE].colliders) this.colliders.drop(owner)
    this.bodies.drop(found)
  }

  /** What a collider or a joint held wakes, whatever `_wakeUp` says. */
  removeCollider(collider: Collider, _wakeUp: boolean): void {
    const found = this.colliders.find('Collider', collider)
    if (found) this.colliders.detach(found)
  }

  removeImpulseJoint(joint: ImpulseJoint, _wakeUp: boolean): void {
    this.impulseJoints.find('ImpulseJoint', joint)?.[INSIDE].remove()
  }

  removeMultibodyJoint(joint: MultibodyJoint, _wakeUp: boolean): void {
    this.multibodyJoints.find('MultibodyJoint', joint)?.[INSIDE].remove()
  }

  // Finding. A handle that finds nothing gives null.

  getRigidBody(handle: RigidBodyHandle): RigidBody {
    return this.bodies.get(handle)!
  }

  getCollider(handle: ColliderHandle): Collider {
    return this.colliders.get(handle)!
  }

  getImpulseJoint(handle: ImpulseJointHandle): ImpulseJoint {
    return this.impulseJoints.get(handle)!
  }

  getMultibodyJoint(handle: MultibodyJointHandle): MultibodyJoint {
    return this.multibodyJoints.get(handle)!
  }

  forEachCollider(f: (collider: Collider) => void): void {
    this.colliders.forEach(f)
  }

  forEachRigidBody(f: (body: RigidBody) => void): void {
    this.bodies.forEach(f)
  }

  /** Those that are awake, or fell asleep in the last step. */
  forEachActiveRigidBody(f: (body: RigidBody) => void): void {
    this.bodies.forEachActiveRigidBody(this.islands, f)
  }

  // Pairs: see `NarrowPhase`.

  contactPairsWith(collider1: Collider, f: (collider2: Collider) => void): void {
    this.narrowPhase.contactPairsWith(handleOf('Collider', collider1), (handle) => f(this.getCollider(handle)))
  }

  intersectionPairsWith(collider1: Collider, f: (collider2: Collider) => void): void {
    this.narrowPhase.intersectionPairsWith(handleOf('Collider', collider1), (handle) => f(this.getCollider(handle)))
  }

  contactPair(
    collider1: Collider,
    collider2: Collider,
    f: (manifold: TempContactManifold, flipped: boolean) => void,
  ): void {
    this.narrowPhase.contactPair(handleOf('Collider', collider1), handleOf('Collider', collider2), f)
  }

  intersectionPair(collider1: Collider, collider2: Collider): boolean {
    return this.narrowPhase.intersectionPair(handleOf('Collider', collider1), handleOf('Collider', collider2))
  }

  // Controllers

  /** It keeps a gap of `offset` between a collider and all else. */
  createCharacterController(offset: number): KinematicCharacterController {
    return listed(this.characterControllers, new KinematicCharacterController(this, offset))
  }

  createPidController(kp: number, ki: number, kd: number, axes: PidAxesMask): PidController {
    return listed(this.pidControllers, new PidController(this, kp, ki, kd, axes))
  }

  createVehicleController(chassis: RigidBody): DynamicRayCastVehicleController {
    return listed(
      this.vehicleControllers,
      new DynamicRayCastVehicleController(this, this.bodies.resolve('RigidBody', chassis)),
    )
  }

  removeCharacterController(controller: KinematicCharacterController): void {
    this.characterControllers.delete(controller)
  }

  removePidController(controller: PidController): void {
    this.pidControllers.delete(controller)
  }

  removeVehicleController(controller: DynamicRayCastVehicleController): void {
    this.vehicleControllers.delete(controller)
  }

  // The times of the last step that was profiled, in milliseconds

  get profilerEnabled(): boolean {
    return this.simulation.scene.engine.doProfiling
  }
  set profilerEnabled(enabled: boolean) {
    this.simulation.scene.engine.doProfiling = !!enabled
  }

  timingStep(): number {
    return this.simulation.stepTime
  }

  timingCollisionDetection(): number {
    return this.timingBroadPhase() + this.timingNarrowPhase()
  }

  timingBroadPhase(): number {
    return this.simulation.scene.engine.profile.broadphase
  }

  timingNarrowPhase(): number {
    return this.simulation.scene.engine.profile.narrowphase
  }

  timingSolver(): number {
    return this.simulation.scene.engine.profile.solve
  }

  /** With moving the bodies, which is done in the same pass. */
  timingCcd(): number {
    return this.simulation.scene.engine.profile.integrate
  }

  /** These are of parts of Rapier's own step. They are left out, and each is an error. */
  declare timingVelocityAssembly: () => number
  declare timingVelocityResolution: () => number
  declare timingVelocityUpdate: () => number
  declare timingVelocityWriteback: () => number
  declare timingCcdToiComputation: () => number
  declare timingCcdBroadPhase: () => number
  declare timingCcdNarrowPhase: () => number
  declare timingCcdSolver: () => number
  declare timingIslandConstruction: () => number
  declare timingUserChanges: () => number

  static {
    const parts = `VelocityAssembly VelocityResolution VelocityUpdate VelocityWriteback CcdToiComputation CcdBroadPhase
      CcdNarrowPhase CcdSolver IslandConstruction UserChanges`
    for (const name of parts.split(/\s+/).map((part) => `timing${part}`))
      Reflect.set(this.prototype, name, () => leftOut(`World.${name}`, 'Use timingSolver, timingCcd or timingStep.'))
  }

  private join<Item extends Joint>(set: JointSet<Item>, data: JointData, parent1: RigidBody, parent2: RigidBody): Item {
    const [body1, body2] = [parent1, parent2].map((parent) => this.bodies.resolve('RigidBody', parent)[INSIDE])
    const joint = set.add(settingsFrom(data), body1, body2)
    joint[INSIDE].followBodies()
    return joint
  }
}

function listed<Item>(set: Set<Item>, item: Item): Item {
  set.add(item)
  return item
}

function undoOnError(action: () => void, undo: () => void): void {
  try {
    action()
  } catch (error) {
    undo()
    throw error
  }
}
