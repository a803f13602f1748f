// One test for each kind of fault that users of cannon have reported, in both dimensions and through the drop-in.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import * as cannon from 'clatter-physics/cannon'
import { DT, G, near, sceneOf } from '../joints/support.js'

/** Corner i is on the positive side of x, y and z where bit 0, 1 and 2 of i is set. */
const QUADS = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
]
const TRIANGLES = QUADS.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
])
const cornersOf = (x, y, [dx, dy] = [0, 0]) =>
  Array.from({ length: 8 }, (_, i) => [dx + (i & 1 ? x : -x), dy + (i & 2 ? y : -y), i & 4 ? x : -x])

/** A scene with more words. Friction is Coulomb's, which the drop-in has as an option. */
function stage(engine, { friction = 0.3, restitution = 0, ...options } = {}) {
  const s = sceneOf(engine, { frictionModel: 'coulomb', ...options })
  const { is3d, vec, add, box, world } = s
  Object.assign(world.defaultContactMaterial, { friction, restitution })
  const turned = (angle) => (is3d ? { quaternion: new engine.Quaternion().setFromEuler(0, 0, angle) } : { angle })
  const xs = Array.from({ length: 41 }, (_, i) => (i - 20) / 2)
  return {
    ...s,
    turned,
    floor: () => add(0, 0, -1, { shape: box(40, 1) }),
    slope: (angle) => add(0, Math.sin(angle), -Math.cos(angle), { shape: box(40, 1), ...turned(angle) }),
    /** Level ground made of many pieces. */
    mesh() {
      if (!is3d) return add(0, 0, 0, { shape: new engine.Chain(xs.map((x) => vec(x, 0))) })
      const indices = xs.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner))
      return add(0, 0, 0, {
        shape: new engine.Trimesh(
          xs.flatMap((x) => [x, 0, -3, x, 0, 3]),
          indices,
        ),
      })
    },
    /** A long and narrow strip with the height `slope * x`. */
    terrain(slope) {
      if (!is3d) return add(0, 0, 0, { shape: new engine.Chain(xs.map((x) => vec(x, slope * x))) })
      const shape = new engine.Heightfield(
        xs.map((x) => Array(7).fill(slope * x)),
        { elementSize: 0.5 },
      )
      const quaternion = new engine.Quaternion().setFromEuler(-Math.PI / 2, 0, 0)
      return add(0, 0, 0, { shape, quaternion, position: new engine.Vec3(-10, 0, 1.4) })
    },
    /** A box as an exporter writes it: with split faces, or with a point in the middle of a side. */
    hull(x, y, [dx, dy] = [0, 0]) {
      if (!is3d)
        return new engine.Polygon(
          [
            [-x, -y],
            [0, -y],
            [x, -y],
            [x, y],
            [-x, y],
          ].map(([u, v]) => vec(u + dx, v + dy)),
        )
      return new engine.ConvexPolyhedron({
        vertices: cornersOf(x, y, [dx, dy]).map((p) => new engine.Vec3(...p)),
        faces: TRIANGLES,
      })
    },
    heightAt(x) {
      const result = new engine.RaycastResult()
      return world.raycastClosest(vec(x, 20), vec(x, -20), {}, result) ? result.hitPointWorld.y : null
    },
  }
}

function restsAt(body, height) {
  near(body.position.y, height, 0.02, 'height')
  near(body.velocity.length(), 0, 0.02, 'speed')
}

for (const [name, engine] of Object.entries({ '2D': flat, '3D': solid, 'drop-in': cannon })) {
  const scene = (options) => stage(engine, options)
  const is3d = engine !== flat

  describe(name, () => {
    test('a fast body is stopped by a thin wall, and reports the hit', () => {
      for (const [speed, start] of [
        [45, -3.1],
        [300, -7.4],
        [900, -4],
      ]) {
        const { add, ball, box, run, vec } = scene({ gravity: 0 })
        add(0, 0, 0, { shape: box(0.02, 3) })
        const shot = add(0.1, start, 0, { shape: ball(0.05), velocity: vec(speed, 0) })
        let hits = 0
        shot.addEventListener('collide', () => hits++)
        run(0.15)
        assert.ok(
          hits > 0 && shot.position.x < -0.05 && shot.position.x > -0.4,
          `at ${speed} m/s: x = ${shot.position.x}`,
        )
      }
    })

    test('boxes, hulls and moving meshes rest on a mesh', () => {
      const { add, box, hull, mesh, run, vec } = scene()
      mesh()
      const outline = [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ].map(([x, y]) => vec(0.4 * x, 0.3 * y))
      const moving = is3d
        ? new engine.Trimesh(cornersOf(0.4, 0.3).flat(), TRIANGLES.flat())
        : new engine.Chain(outline, { closed: true })
      const bodies = [box(0.4, 0.3), hull(0.4, 0.3), moving].map((shape, i) => add(1, 2.1 * i, 1, { shape }))
      run(1.5)
      for (const body of bodies) restsAt(body, 0.3)
    })

    test('a ball bounces true off the seams of a mesh', () => {
      const { add, ball, mesh, run, vec } = scene({ gravity: 0, friction: 0, restitution: 0.5 })
      mesh()
      const balls = [0, 1, 2, 3, 4].map((i) => add(1, i * 1.04 - 4, 1, { shape: ball(0.2), velocity: vec(2, -4) }))
      run(0.5)
      for (const { velocity } of balls) near(velocity.distanceTo(vec(2, 2)), 0, 0.05)
    })

    test('a hull that does not hold its own origin carries a box without a warning', (t) => {
      const warn = t.mock.method(console, 'warn')
      const { add, hull, run } = scene()
      add(0, 0, 0, { shape: hull(2, 0.5, [-7, 4]) })
      const crate = add(1, -7.2, 6)
      run(1.5)
      restsAt(crate, 5)
      assert.equal(warn.mock.callCount(), 0)
    })

    test('hulls with split faces stack', () => {
      const { add, hull, run } = scene()
      add(0, 0, -0.5, { shape: hull(4, 0.5) })
      const top = [0, 1, 2].map((i) => add(1, 0.05 * i, 0.3 + 0.6 * i, { shape: hull(0.4, 0.3) })).pop()
      run(2)
      restsAt(top, 1.5)
      near(top.position.x, 0.1, 0.01)
    })

    test('a body may be removed in a listener, and its endContact names both bodies', () => {
      const { add, floor, run, world } = scene()
      const [ground, shot, other] = [floor(), add(1, 0, 0.8), add(1, 3, 2)]
      const ends = []
      shot.addEventListener('collide', () => world.removeBody(shot))
      world.addEventListener('endContact', ({ bodyA, bodyB }) => ends.push([bodyA.id, bodyB.id].sort((a, b) => a - b)))
      run(1.5)
      restsAt(other, 0.5)
      world.removeBody(other)
      run(DT)
      assert.deepEqual(ends, [
        [ground.id, shot.id],
        [ground.id, other.id],
      ])
    })

    test('a ray finds a static body where it has just been put', () => {
      const { add, heightAt, run } = scene()
      const platform = add(0, 0, 0)
      run(0.1)
      platform.position.x = 10
      assert.equal(heightAt(0), null)
      near(heightAt(10), 0.5, 1e-4)
    })

    test('rays hit the whole length of an oblong terrain', () => {
      const { heightAt, terrain } = scene()
      terrain(0.2)
      for (let x = -9.9; x < 10; x += 0.7) near(heightAt(x) ?? NaN, 0.2 * x, 1e-3)
    })

    test('a box slides across level terrain without snagging', () => {
      const { add, run, terrain } = scene({ friction: 0 })
      terrain(0)
      const crate = add(5, -8, 0.5)
      run(0.3)
      crate.velocity.x = 6
      run(2)
      near(crate.position.x, 4, 0.05)
    })

    test('sweep and prune keeps the pairs of a body that was placed after it was made', () => {
      const { add, make, run, world } = scene()
      world.broadphase = new engine.SAPBroadphase(world)
      const platform = make(0, 0, 0)
      platform.position.x = -20
      world.addBody(platform)
      add(1, -10, 50)
      const crate = add(1, -20, 2)
      run(1.5)
      restsAt(crate, 1)
    })

    test('a sleeper falls when its support is removed or moved', () => {
      for (const takeAway of [(world, shelf) => world.removeBody(shelf), (world, shelf) => (shelf.position.x = 5)]) {
        const { add, floor, run, world } = scene({ allowSleep: true })
        floor()
        const [shelf, crate] = [add(0, 0, 2), add(1, 0, 3)]
        run(1.5)
        assert.equal(crate.sleepState, engine.Body.SLEEPING)
        takeAway(world, shelf)
        run(1.5)
        restsAt(crate, 0.5)
      }
    })

    test('a tilted body with a new mass spins at J r / I', () => {
      const { add, box, run, turned, vec, z } = scene({ gravity: 0 })
      const rod = add(2, 0, 0, { shape: box(1, 0.1), ...turned(0.7) })
      rod.mass = 6
      rod.updateMassProperties()
      rod.applyLocalImpulse(vec(0, 0.6), vec(1, 0))
      run(DT)
      near(rod.velocity.length(), 0.1, 1e-4)
      near(z(rod.angularVelocity), 0.6 / ((6 * (1 + 0.01)) / 3), 1e-3)
    })

    test('a box slides at g (sin θ − μ cos θ) on a steep slope, and holds on a gentle one', () => {
      for (const angle of [0.6, 0.3]) {
        const { add, box, run, slope, turned } = scene({ friction: 0.4 })
        slope(angle)
        const crate = add(2, -0.2 * Math.sin(angle), 0.2 * Math.cos(angle), { shape: box(0.5, 0.2), ...turned(angle) })
        run(1)
        near(crate.velocity.length(), Math.max(0, G * (Math.sin(angle) - 0.4 * Math.cos(angle))), 0.03)
      }
    })

    test('a box stops after m v² / 2 μ N, under any load and on any heading', () => {
      for (const [load, heading] of [
        [1, 0],
        [3, is3d ? 0.6 : Math.PI],
      ]) {
        const { add, box, run, vec } = scene({ friction: 0.2 })
        add(0, 0, -1, { shape: is3d ? new engine.Box(new engine.Vec3(9, 1, 9)) : box(9, 1) })
        const crate = add(2, 0, 0.1, { shape: box(0.5, 0.1) })
        const press = () => crate.applyForce(vec(0, (1 - load) * 2 * G))
        run(0.2, press)
        const direction = vec(0, 0).set(Math.cos(heading), 0, Math.sin(heading))
        direction.scale(3, crate.velocity)
        run(1.7, press)
        near(crate.position.distanceTo(vec(0, 0.1).addScaledVector(9 / (2 * 0.2 * load * G), direction)), 0, 0.03)
      }
    })

    test('a tower stands still without sleep', () => {
      const { add, floor, run } = scene()
      floor()
      const top = Array.from({ length: 7 }, (_, i) => add(1, 0.04 * (i % 2), 0.5 + i)).pop()
      run(3)
      const settled = top.position.clone()
      run(5)
      near(top.position.distanceTo(settled), 0, 0.003)
      near(top.position.y, 6.5, 0.06)
    })

    test('an elastic bounce keeps its speed, wherever in the step it comes', () => {
      const { add, ball, floor, run, vec } = scene({ gravity: 0, restitution: 1 })
      floor()
      const balls = [0, 1, 2, 3, 4].map((i) =>
        add(5, i, 1 + (i * 7 * DT) / 5, { shape: ball(0.3), velocity: vec(0, -7) }),
      )
      run(0.4)
      for (const { velocity } of balls) near(velocity.y, 7, 0.05)
    })

    test('a ball rolls at g sin θ / (1 + I / m r²): 5/7, 2/3 for a disc, and 3/5 with the inertia of a box', () => {
      const { add, ball, run, slope } = scene({ friction: 1 })
      slope(0.25)
      const roller = add(1, -0.3 * Math.sin(0.25), 0.3 * Math.cos(0.25), { shape: ball(0.3) })
      run(1.5)
      near(
        roller.velocity.length(),
        1.5 * (engine === cannon ? 3 / 5 : is3d ? 5 / 7 : 2 / 3) * G * Math.sin(0.25),
        0.03,
      )
    })

    test('the origin is the centre of mass, so a ball that is offset from it rights itself', () => {
      const { add, angleOf, ball, floor, run, turned, vec } = scene({ friction: 1 })
      floor()
      const toy = add(1, 0, 0.7, { shape: undefined, angularDamping: 0.95, linearDamping: 0.8, ...turned(0.8) })
      toy.addShape(ball(1), vec(0, 0.5))
      run(6)
      near(toy.position.y, 0.5, 0.02)
      near(angleOf(toy), 0, 0.05)
    })

    test('a character that cannot tip stands with its centre beyond a ledge', () => {
      const { add, box, run } = scene()
      add(0, -2, -1, { shape: box(2, 1) })
      const player = add(80, 0.3, 1, { shape: box(0.4, 0.9), angularFactor: is3d ? new engine.Vec3(0, 1, 0) : 0 })
      run(1.5)
      restsAt(player, 0.9)
      near(player.position.x, 0.3, 0.005)
    })

    test('a beam of locked blocks stays straight until its first lock goes', () => {
      const { add, box, join, run, world } = scene()
      const blocks = [0, 1, 2, 3].map((i) => add(i ? 3 : 0, i, 0, { shape: box(0.45, 0.25) }))
      const [first] = blocks.slice(1).map((block, i) => join(new engine.LockConstraint(blocks[i], block)))
      run(3)
      near(blocks[3].position.y, 0, 0.06)
      world.removeConstraint(first)
      run(1)
      near(blocks[3].position.y, -G / 2, 0.2)
    })

    test("an equation's multiplier is its force in newtons, at any step length", () => {
      const { add, hook, join, world } = scene()
      const rope = join(new engine.DistanceConstraint(hook(0, 0), add(7, 0, -2)))
      for (const dt of [1 / 30, 1 / 200]) {
        for (let i = 0; i < 60; i++) world.step(dt)
        near(rope.equations[0].multiplier, -7 * G, 0.3)
      }
    })
  })
}
