// The next pose of a position-based kinematic body.
import { Vec3 } from '../../../3d/maths/vec3'
import { RigidBodyType } from '../enums'
import { type Pose, vec } from '../pose'
import type { BodyState } from './body-state'

export function nextPoseOf(state: BodyState): Pose {
  const { pose } = state
  const target = state.core.destination
  if (!target) return pose
  const [x, y, z, w] = target.orientation!
  return { translation: new Vec3(...target.position), rotation: { x, y, z, w } }
}

export function steerTo(state: BodyState, { translation, rotation }: Pose): void {
  if (state.settings.status !== RigidBodyType.KinematicPositionBased) return
  state.body.moveTo(translation, rotation)
  state.scene.steered.add(state)
}

/** Programs also use a next pose to respawn. So without CCD, a body jumps a way that is longer than it is itself. */
export function jumpIfFar(state: BodyState): void {
  if (!state.core.destination || state.settings.ccdEnabled) return
  const { body } = state
  const nextPose = nextPoseOf(state)
  if (body.position.distanceTo(nextPose.translation) > 2 * body.boundingRadius) body.position = nextPose.translation
}

/** Call it in a step, once the engine has worked out the velocities. */
export function noteSteering(state: BodyState): void {
  const { velocity, angularVelocity } = state.body
  state.steering = state.core.destination && { linvel: vec(velocity), angvel: vec(angularVelocity) }
  if (!state.steering) state.scene.steered.delete(state)
}
