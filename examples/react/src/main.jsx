import { Canvas } from '@react-three/fiber'
import { Physics } from '@react-three/rapier'
import { StrictMode, Suspense, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { Player } from './player.jsx'
import { CRATES, Yard } from './yard.jsx'

const SKY = '#cfe6f5'

function Daylight() {
  return (
    <>
      <color attach="background" args={[SKY]} />
      <fog attach="fog" args={[SKY, 22, 55]} />
      <hemisphereLight args={['#ffffff', '#a89f8c', 1.7]} />
      <directionalLight position={[-8, 14, 7]} intensity={2} castShadow shadow-mapSize={1024} shadow-normalBias={0.04}>
        <orthographicCamera attach="shadow-camera" args={[-16, 16, 16, -16, 1, 40]} />
      </directionalLight>
    </>
  )
}

function Game() {
  const [delivered, setDelivered] = useState(0)
  return (
    <>
      <Canvas shadows="percentage" camera={{ fov: 50 }} flat>
        <Daylight />
        <Suspense>
          <Physics>
            <Yard onDelivery={setDelivered} />
            <Player start={[0, 1, 4]} />
          </Physics>
        </Suspense>
      </Canvas>
      <aside>
        <h1>Crate yard</h1>
        <p>
          <kbd>WASD</kbd> or arrows to walk, <kbd>Shift</kbd> to run, <kbd>Space</kbd> to jump
        </p>
        <p role="status">
          {delivered} of {CRATES.length} crates on the green
        </p>
      </aside>
    </>
  )
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <Game />
  </StrictMode>,
)
