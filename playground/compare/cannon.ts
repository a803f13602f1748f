import * as Original from 'cannon-es'
import * as DropIn from 'clatter-physics/cannon'
import { BoxGeometry, Color, InstancedMesh, MeshLambertMaterial, Object3D, SphereGeometry } from 'three'
import { TIME_STEP } from '../../scenes/scene'
import type { Activity } from '../activity'
import { Studio } from '../views/studio'
import { type Library, pile, wall } from './cannon-programs'
import { sideBySide } from './comparison'

const MAX_BODIES = 400
const STATIC_COLOR = new Color('#465367')
const COLORS = ['#4cc9b0', '#f6bd60', '#6ea8fe', '#f08a9b'].map((color) => new Color(color))
const FOCUSES = { pile: { x: 0, y: 2, width: 13, height: 11 }, wall: { x: 0.5, y: 2, width: 15, height: 11 } }

/** `drawWorld` takes only our own worlds, so both sides are drawn here, from what cannon's API offers. */
function place(bodies: Original.Body[], boxes: InstancedMesh, spheres: InstancedMesh): void {
  const pose = new Object3D()
  boxes.count = spheres.count = 0
  bodies.forEach(({ position, quaternion: { x, y, z, w }, shapes: [shape], mass }, i) => {
    const { halfExtents, radius } = shape as Original.Box & Original.Sphere
    const mesh = halfExtents ? boxes : spheres
    pose.position.copy(position)
    pose.quaternion.set(x, y, z, w)
    pose.scale.copy(halfExtents ?? { x: radius, y: radius, z: radius })
    pose.updateMatrix()
    mesh.setMatrixAt(mesh.count, pose.matrix)
    mesh.setColorAt(mesh.count++, mass > 0 ? COLORS[i % COLORS.length] : STATIC_COLOR)
  })
  for (const mesh of [boxes, spheres]) mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true
}

export function compare(name: 'pile' | 'wall'): Activity {
  const libraries = { 'cannon-es': Original, 'clatter-physics/cannon': DropIn as unknown as Library }
  return sideBySide(libraries, (CANNON, canvas) => {
    const { world, report } = { pile, wall }[name](CANNON)
    const studio = new Studio(canvas, FOCUSES[name])
    const [boxes, spheres] = [new BoxGeometry(2, 2, 2), new SphereGeometry(1, 16, 12)].map((geometry) => {
      const mesh = new InstancedMesh(geometry, new MeshLambertMaterial(), MAX_BODIES)
      mesh.setColorAt(0, STATIC_COLOR)
      return Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false })
    })
    studio.scene.add(boxes, spheres)
    return {
      report,
      step: () => world.step(TIME_STEP),
      draw() {
        place(world.bodies, boxes, spheres)
        studio.render()
      },
      close: () => studio.close(),
    }
  })
}
