import test from 'node:test'
import { inBothDimensions, near, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, box, ball, add, makeWorld }) => {
  const grounds = {
    box: (world) => add(world, box(9, 1, 9), 0, 0, -1),
    plane: (world) =>
      add(
        world,
        new C.Plane(),
        0,
        0,
        0,
        is3D ? { quaternion: new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0) } : {},
      ),
    mesh: (world) =>
      add(
        world,
        is3D ? new C.Trimesh([-9, 0, -9, 0, 0, 9, 9, 0, -9], [0, 1, 2]) : new C.Chain([vec(-9, 0), vec(9, 0)]),
        0,
        0,
        0,
      ),
  }

  for (const [name, addGround] of Object.entries(grounds)) {
    test(`on a ${name}, a body rests on the sum of two skins, follows a change, and is not grown for a ray`, () => {
      for (const shape of [box(0.5), ball(0.5)]) {
        const world = makeWorld()
        const [ground] = addGround(world).shapes
        ground.contactSkin = 0.1
        shape.contactSkin = 0.2
        const body = add(world, shape, 1, 0, 3)
        run(world, 2.5)
        near(body.position.y, 0.8, 0.005)
        const hit = new C.RaycastResult()
        world.raycastClosest(vec(0, 5), vec(), {}, hit)
        near(hit.hitPointWorld.y, 1.3, 0.005)
        shape.contactSkin = 0
        run(world, 1)
        near(body.position.y, 0.6, 0.005)
      }
    })
  }
})
