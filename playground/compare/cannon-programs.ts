// Each program is given either cannon-es or clatter-physics/cannon.
import type * as Original from 'cannon-es'

export type Library = typeof Original

export interface Program {
  world: Original.World
  report(): string
}

function createWorld({ Body, Box, SAPBroadphase, Vec3, World }: Library): Original.World {
  const world = new World({ gravity: new Vec3(0, -9.82, 0) })
  world.broadphase = new SAPBroadphase(world)
  world.broadphase.useBoundingBoxes = true
  world.addBody(new Body({ shape: new Box(new Vec3(40, 1, 40)), position: new Vec3(0, -1, 0) }))
  return world
}

export function pile(CANNON: Library): Program {
  const { Body, Box, Sphere, Vec3 } = CANNON
  const world = createWorld(CANNON)
  for (const edge of [-3.7, 3.7]) {
    world.addBody(new Body({ shape: new Box(new Vec3(0.2, 0.8, 3.9)), position: new Vec3(edge, 0.8, 0) }))
    world.addBody(new Body({ shape: new Box(new Vec3(3.5, 0.8, 0.2)), position: new Vec3(0, 0.8, edge) }))
  }
  for (let i = 0; i < 360; i++) {
    const layer = Math.floor(i / 36)
    const [x, z] = [i % 6, Math.floor(i / 6) % 6].map((cell) => 0.9 * (cell - 2.5) + 0.25 * (layer % 2))
    const shape = i % 5 < 2 ? new Sphere(0.34) : new Box(new Vec3(0.29, 0.29, 0.29))
    world.addBody(new Body({ mass: 1, shape, position: new Vec3(x, 1 + 0.9 * layer, z) }))
  }
  return { world, report: () => '360 bodies' }
}

export function wall(CANNON: Library): Program {
  const { Body, Box, Sphere, Vec3 } = CANNON
  const world = createWorld(CANNON)
  world.addBody(new Body({ shape: new Box(new Vec3(0.04, 2, 1.5)), position: new Vec3(0, 2, 0) }))
  world.addBody(new Body({ shape: new Box(new Vec3(1.5, 2, 1.5)), position: new Vec3(6, 2, 0) }))
  world.defaultContactMaterial.restitution = 0.03

  const balls: Original.Body[] = []
  world.addEventListener('postStep', () => {
    if (world.stepnumber % 15 !== 1 || balls.length === 60) return
    const i = balls.length
    const position = new Vec3(-7, 1.5 + 0.5 * (i % 5), ((i * 7) % 9) / 4 - 1)
    balls.push(new Body({ mass: 1, shape: new Sphere(0.2), position, velocity: new Vec3(60 + (i % 7) * 5, 0, 0) }))
    world.addBody(balls[i])
  })
  const through = (): number => balls.filter((ball) => ball.position.x > 0).length
  return { world, report: () => `${through()} of ${balls.length} balls went through` }
}
