import { Body, Material, Quaternion, RaycastResult, Vec3, World } from 'clatter-physics/3d'
import { add, randomSource, scale } from './reference.js'

export { near } from '../support/basics.js'

export const SLOP = 0.005

export function forSeeds(count, check) {
  for (let seed = 1; seed <= count; seed++) {
    try {
      check(randomSource(seed))
    } catch (error) {
      error.message = `seed ${seed}: ${error.message}`
      throw error
    }
  }
}

const probeWorld = new World()

/** Puts a static shape at the origin of an otherwise empty world, and maybe a dynamic one beside it. */
export function stage(shapeA, shapeB) {
  for (const body of [...probeWorld.bodies]) probeWorld.removeBody(body)
  const a = new Body({ shape: shapeA })
  const b = shapeB && new Body({ mass: 1, shape: shapeB })
  for (const body of b ? [a, b] : [a]) probeWorld.addBody(body)
  return {
    world: probeWorld,
    place(position, rotation = [0, 0, 0, 1]) {
      b.position.set(...position)
      b.quaternion.set(...rotation)
    },
    distance: () => probeWorld.explain(a, b).distance,
    /** Those within the slop, with normals from the first shape to the second. */
    contacts() {
      const found = []
      probeWorld.narrowphase.getContacts([a], [b], probeWorld, found, [])
      return found.map(({ bi, bj, ri, rj, ni }) => {
        const ends = [bi.position.vadd(ri), bj.position.vadd(rj)]
        const [onA, onB] = (bi === a ? ends : [...ends].reverse()).map((end) => end.toArray())
        return { onA, onB, normal: scale(ni.toArray(), bi === a ? 1 : -1), gap: ends[1].vsub(ends[0]).dot(ni) }
      })
    },
    cast(origin, direction, far, skipBackfaces = false) {
      const hit = new RaycastResult()
      const to = new Vec3(...add(origin, scale(direction, far)))
      if (!probeWorld.raycastClosest(new Vec3(...origin), to, { skipBackfaces }, hit)) return null
      return { distance: hit.distance, normal: hit.hitNormalWorld.toArray(), face: hit.hitFaceIndex }
    },
  }
}

/** Lets a shape loose over a static one, with z up. `watch` sees the body after each step. */
export function simulate(
  ground,
  shape,
  { position, velocity = [0, 0, 0], rotation = [0, 0, 0, 1], friction = 0.5, seconds, watch },
) {
  const world = new World({ gravity: new Vec3(0, 0, -10), allowSleep: false })
  const material = new Material({ friction, restitution: 0 })
  const body = new Body({
    mass: 1,
    shape,
    material,
    position: new Vec3(...position),
    velocity: new Vec3(...velocity),
    quaternion: new Quaternion(...rotation),
    linearDamping: 0,
  })
  world.addBody(new Body({ shape: ground, material }))
  world.addBody(body)
  for (let step = 0; step < 60 * seconds; step++) {
    world.step(1 / 60)
    watch?.(body)
  }
  return body
}

/** The triangles of a square sheet centred on the origin, each with its own three corners. */
export function sheet(cells, size, heightAt = () => 0) {
  const corner = (...indices) => {
    const [x, y] = indices.map((index) => (index / cells - 0.5) * size)
    return [x, y, heightAt(x, y)].map(Math.fround)
  }
  const triangles = []
  for (let i = 0; i < cells; i++) {
    for (let j = 0; j < cells; j++) {
      triangles.push([corner(i, j), corner(i + 1, j), corner(i, j + 1)])
      triangles.push([corner(i + 1, j + 1), corner(i, j + 1), corner(i + 1, j)])
    }
  }
  return triangles
}

/** A convex shape's faces as triangles. */
export function trianglesOf(shape) {
  const { vertices, faces } = shape.convexPolyhedronRepresentation ?? shape
  return faces.flatMap((face) =>
    face.slice(2).map((corner, at) => [face[0], face[at + 1], corner].map((index) => vertices[index].toArray())),
  )
}
