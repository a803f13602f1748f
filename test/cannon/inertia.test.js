import test from 'node:test'
import * as original from 'cannon-es'
import * as solid from 'clatter-physics/3d'
import * as CANNON from 'clatter-physics/cannon'
import { DT, near } from '../support/kit.js'

const { Body, Box, Sphere, Vec3, World } = CANNON
const nearAll = (vector, wanted) => vector.toArray().forEach((value, i) => near(value, wanted[i], 1e-9))

const SHAPES = {
  ball: (C) => new C.Sphere(0.3),
  box: (C) => new C.Box(new C.Vec3(0.2, 0.5, 1)),
  cone: (C) => new C.Cylinder(0.1, 0.6, 2, 7),
  particle: (C) => new C.Particle(),
  plane: (C) => new C.Plane(),
  terrain: (C) => new C.Heightfield([0, 1, 2].map((height) => [height, 0, 1])),
  tetrahedron: (C) =>
    new C.ConvexPolyhedron({
      vertices: [new C.Vec3(2, -1, -1), new C.Vec3(-1, 1, -1), new C.Vec3(-1, -1, 3), new C.Vec3(-1, -1, -1)],
      faces: ['012', '310', '321', '302'].map((face) => [...face].map(Number)),
    }),
}

for (const [name, make] of Object.entries(SHAPES)) {
  test(`a centred ${name} has the inertia that cannon-es gives it, however it is turned on its body`, (t) => {
    for (const method of ['warn', 'error']) t.mock.method(console, method, () => {})
    for (const angle of [0, Math.PI / 2, 0.4]) {
      const [ours, theirs] = [CANNON, original].map((C) =>
        new C.Body({ mass: 3 }).addShape(make(C), new C.Vec3(), new C.Quaternion().setFromEuler(angle, 0, angle)),
      )
      nearAll(ours.invInertia, theirs.invInertia.toArray())
    }
  })
}

test('the box follows scales and edits, and not the pose', () => {
  const ball = new Sphere(1)
  const body = new Body({ mass: 3, quaternion: new CANNON.Quaternion().setFromEuler(1, 2, 3) })
  body.addShape(ball, undefined, undefined, new Vec3(2, 2, 2))
  nearAll(body.inertia, [8, 8, 8])
  ball.radius = 0.5
  nearAll(body.inertia, [2, 2, 2])
})

test('a ball has its exact inertia in /3d, off the centre and in a compound', () => {
  nearAll(new solid.Body({ mass: 5, shape: new Sphere(1) }).inertia, [2, 2, 2])
  nearAll(new Body({ mass: 5 }).addShape(new Sphere(1), new Vec3(1, 0, 0)).inertia, [2, 7, 7])
  nearAll(new Body({ mass: 5, shape: new Sphere(1) }).addShape(new Sphere(1)).inertia, [2, 2, 2])
})

test('a saved world has the inertia of the entry point that opens it', () => {
  const world = new World()
  world.addBody(new Body({ mass: 15, shape: new Sphere(1) }))
  nearAll(World.fromJSON(world.toJSON()).bodies[0].inertia, [10, 10, 10])
  nearAll(solid.World.fromJSON(world.toJSON()).bodies[0].inertia, [6, 6, 6])
})

test('a free spin keeps its axis, as there is no gyroscopic torque', () => {
  const world = new World()
  const shape = new Box(new Vec3(0.1, 0.5, 1))
  const body = new Body({ mass: 1, shape, angularDamping: 0, angularVelocity: new Vec3(3, 4, 5) })
  world.addBody(body)
  for (let i = 0; i < 60; i++) world.step(DT)
  near(body.angularVelocity.distanceTo(new Vec3(3, 4, 5)), 0, 1e-4)
})
