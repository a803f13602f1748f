// The level: ordinary @react-three/rapier components. Nothing here knows which engine runs it.
import { CuboidCollider, RigidBody, useRevoluteJoint } from '@react-three/rapier'
import { useEffect, useRef } from 'react'
import { DataTexture, RepeatWrapping } from 'three'

export const CRATES = [
  [0, 0.5, 1],
  [-3.2, 0.5, 0.5],
  [-4.4, 0.5, -0.4],
  [-3.8, 1.5, 0.1],
  [6, 2, -5.5],
  [-3, 0.5, -9.5],
]

const STONE = '#b8c2cc'

function Block({ size, color, ...props }) {
  return (
    <mesh castShadow receiveShadow {...props}>
      <boxGeometry args={size} />
      <meshLambertMaterial color={color} />
    </mesh>
  )
}

function Fixed({ size, color = STONE, ...props }) {
  return (
    <RigidBody type="fixed" {...props}>
      <Block size={size} color={color} />
    </RigidBody>
  )
}

/** Tiles of two metres, in two shades. */
const TILES = new DataTexture(
  Uint8Array.from([255, 232, 232, 255].flatMap((shade) => [shade, shade, shade, 255])),
  2,
  2,
)
Object.assign(TILES, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, needsUpdate: true }).repeat.set(50, 50)

function Ground() {
  return (
    <RigidBody type="fixed" position={[0, -0.5, 0]}>
      <mesh receiveShadow>
        <boxGeometry args={[200, 1, 200]} />
        <meshLambertMaterial color="#e3dccb" map={TILES} />
      </mesh>
    </RigidBody>
  )
}

/** The boards are only drawn: the collider is one cube. */
function Crate({ position }) {
  return (
    <RigidBody name="crate" position={position} colliders={false}>
      <CuboidCollider args={[0.5, 0.5, 0.5]} mass={0.15} friction={0.3} />
      <Block size={[0.96, 0.96, 0.96]} color="#dba55f" />
      {[-0.42, 0.42].map((x) => (
        <Block key={x} size={[0.16, 1, 1]} position-x={x} color="#9c6b35" />
      ))}
    </RigidBody>
  )
}

/** It swings both ways, and a spring closes it. */
function Door({ position: [x, y, z] }) {
  const [post, leaf] = [useRef(), useRef()]
  const hinge = useRevoluteJoint(post, leaf, [
    [0, 0, 0],
    [-1.1, 0, 0],
    [0, 1, 0],
  ])
  useEffect(() => hinge.current.configureMotorPosition(0, 6, 2), [hinge])
  return (
    <>
      <RigidBody ref={post} type="fixed" position={[x - 1.1, y, z]} colliders={false}>
        <Block size={[0.14, 2.2, 0.14]} color="#1f2933" />
      </RigidBody>
      <RigidBody ref={leaf} position={[x, y, z]} density={0.3}>
        <Block size={[2.1, 2, 0.12]} color="#3f88c5" />
      </RigidBody>
    </>
  )
}

/** A sensor that counts the crates in it. */
function Green({ position, onChange }) {
  const crates = useRef(new Set())
  const track =
    (isInside) =>
    ({ other }) => {
      if (other.rigidBodyObject.name !== 'crate') return
      if (isInside) crates.current.add(other.rigidBodyObject)
      else crates.current.delete(other.rigidBodyObject)
      onChange(crates.current.size)
    }
  return (
    <RigidBody type="fixed" position={position} colliders={false}>
      <CuboidCollider sensor args={[1.5, 1, 1]} onIntersectionEnter={track(true)} onIntersectionExit={track(false)} />
      <Block size={[4, 0.02, 3]} color="#5cc99a" castShadow={false} />
    </RigidBody>
  )
}

export function Yard({ onDelivery }) {
  return (
    <>
      <Ground />
      <Green position={[0, 0, -3]} onChange={onDelivery} />

      <Fixed size={[3, 0.2, 5.2]} position={[6, 0.65, -1.55]} rotation-x={0.29} color="#f2c14e" />
      <Fixed size={[3, 1.5, 3]} position={[6, 0.75, -5.5]} />

      <Fixed size={[5, 2.2, 0.4]} position={[-6.8, 1.1, -7]} />
      <Door position={[-3, 1.1, -7]} />
      <Fixed size={[6.3, 2.2, 0.4]} position={[1.35, 1.1, -7]} />

      {CRATES.map((position) => (
        <Crate key={position} position={position} />
      ))}
    </>
  )
}
