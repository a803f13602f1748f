// An ecctrl character, its keys, and a camera that follows it.
import { useFrame } from '@react-three/fiber'
import { Ecctrl } from 'ecctrl'
import { useEffect, useRef } from 'react'
import { Vector3 } from 'three'

const KEYS = {
  forward: ['KeyW', 'ArrowUp'],
  backward: ['KeyS', 'ArrowDown'],
  leftward: ['KeyA', 'ArrowLeft'],
  rightward: ['KeyD', 'ArrowRight'],
  run: ['ShiftLeft', 'ShiftRight'],
  jump: ['Space'],
}

/** From the player, in metres. ecctrl takes the way that the camera looks as forward. */
const CAMERA_OFFSET = new Vector3(0, 5.5, 8)
const GAZE_OFFSET = new Vector3(0, 0, -3.5)

/** ecctrl balances its capsule once a frame, which topples it where frames are slow. So it may only turn about y. */
const UPRIGHT = [false, true, false]

function useKeys(player) {
  useEffect(() => {
    const held = new Set()
    function onEvent({ type, code }) {
      if (type === 'keydown') held.add(code)
      else if (type === 'keyup') held.delete(code)
      else held.clear()
      const actions = Object.entries(KEYS).map(([action, codes]) => [action, codes.some((key) => held.has(key))])
      player.current.setMovement(Object.fromEntries(actions))
    }
    const listening = new AbortController()
    for (const type of ['keydown', 'keyup', 'blur']) addEventListener(type, onEvent, { signal: listening.signal })
    return () => listening.abort()
  }, [player])
}

const place = new Vector3()

export function Player({ start }) {
  const [player, figure] = [useRef(), useRef()]
  useKeys(player)
  useFrame(({ camera }) => {
    figure.current.getWorldPosition(place)
    camera.position.addVectors(place, CAMERA_OFFSET)
    camera.lookAt(place.add(GAZE_OFFSET))
  })
  return (
    <Ecctrl
      ref={player}
      position={start}
      capsuleRadius={0.35}
      maxWalkVel={3}
      enableToggleRun={false}
      enabledRotations={UPRIGHT}
    >
      <group ref={figure} name="player">
        <mesh castShadow position-y={-0.1}>
          <capsuleGeometry args={[0.35, 0.8, 8, 20]} />
          <meshLambertMaterial color="#e4572e" />
        </mesh>
        <mesh position={[0, 0.3, 0.24]}>
          <boxGeometry args={[0.46, 0.16, 0.26]} />
          <meshLambertMaterial color="#1f2933" />
        </mesh>
      </group>
    </Ecctrl>
  )
}
