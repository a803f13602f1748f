// Rapier's types as they reach an app through @react-three/rapier and ecctrl. It is compiled, and never run.
import type { Ball, RigidBody, Vector } from '@dimforge/rapier3d-compat'
import { quat, type RapierRigidBody, type RigidBodyProps, useBeforePhysicsStep, useRapier } from '@react-three/rapier'
import { type BallColliderProps, useRevoluteJoint, vec3 } from '@react-three/rapier'
import type { EcctrlHandle } from 'ecctrl'
import { useRef } from 'react'

export function useDoor(player: EcctrlHandle): RigidBodyProps {
  const { world, rapier } = useRapier()
  const [post, leaf] = [useRef<RapierRigidBody>(null!), useRef<RigidBody>(null!)]
  const hinge = useRevoluteJoint(post, leaf, [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ])
  useBeforePhysicsStep((stepped) => {
    const ray = new rapier.Ray(player.currPos, player.body.linvel())
    hinge.current?.configureMotorVelocity(world.castRay(ray, 2, true)?.timeOfImpact ?? stepped.timestep, 1)
    leaf.current.setRotation(quat(post.current.rotation()), true)
    // @ts-expect-error: a body has a translation, and no position
    player.body.position()
  })
  return {
    onCollisionEnter({ manifold, other }) {
      const normal: Vector = vec3(manifold.normal())
      other.rigidBody?.applyImpulse(normal, (other.collider.shape as Ball).radius > 1)
    },
    onContactForce({ totalForce }) {
      // @ts-expect-error: a force is a vector
      totalForce.toFixed()
    },
  }
}

export const ball: BallColliderProps = { args: [1], frictionCombineRule: 2, collisionGroups: 0xffff }
