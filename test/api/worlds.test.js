import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, G, inBothDimensions, near, record, run } from '../support/kit.js'

inBothDimensions(({ C, is3D, vec, box, ball, add, addGround, makeWorld, spinning, angleOf, broadphases }) => {
  /** How far a crate slides from 4 m/s. */
  function slide(setUp) {
    const world = makeWorld()
    const ground = addGround(world)
    const crate = add(world, box(0.5, 0.1, 0.5), 1, 0, 0.1)
    run(world, 0.1)
    setUp({ world, ground, crate })
    crate.velocity.x = 4
    run(world, 2.5)
    return crate.position.x
  }
  const stopsAfter = (friction) => 16 / (2 * friction * G)

  test('step takes whole steps of the elapsed time, and interpolates the rest', () => {
    const world = new C.World()
    const body = add(world, ball(1), 1, 0, 0, { velocity: vec(1, 0), ...spinning(0.1) })
    const drawn = body.interpolatedPosition
    world.step(0.25, 0.625)
    assert.deepEqual([world.stepnumber, world.accumulator, world.time], [2, 0.125, 0.625])
    near(drawn.x, 0.375, 1e-6)
    near(angleOf({ quaternion: body.interpolatedQuaternion, angle: body.interpolatedAngle }), 0.0375, 1e-5)
    body.position.x = 50
    assert.equal(drawn.x, 50)
    world.step(0.25, 100, 3)
    assert.equal(world.stepnumber, 5)
    assert.ok(world.accumulator < 0.25)
  })

  test('fixedStep follows the clock', (t) => {
    let now = 1000
    t.mock.method(performance, 'now', () => now)
    const world = new C.World()
    world.fixedStep(0.1)
    now += 350
    world.fixedStep(0.1)
    assert.equal(world.stepnumber, 4)
  })

  test('a step of no time does nothing, and bad arguments are refused', () => {
    const world = makeWorld()
    world.step(0)
    for (const dt of [-1, NaN, Infinity, '1', undefined]) assert.throws(() => world.step(dt), /World: dt must be/)
    assert.throws(() => world.step(DT, NaN), /elapsed/)
    assert.throws(() => (world.gravity.y = NaN), /gravity.y/)
    const bad = { unitsPerMeter: 0, frictionModel: 'dry', broadphase: {}, solver: null, narrowphase: {}, bodies: [1] }
    for (const [field, value] of Object.entries(bad)) assert.throws(() => (world[field] = value), /World: \w+ must be/)
    assert.deepEqual([world.stepnumber, world.gravity.y], [0, -G])
  })

  test('bodies keep their order and index, however the list is edited', () => {
    const world = makeWorld()
    const events = record(world, 'addBody', 'removeBody')
    const [a, b, c, d] = [0, 1, 2, 3].map((x) => add(world, ball(0.1), 1, x, 0))
    world.removeBody(b)
    world.removeBody(b)
    world.addBody(a)
    const { bodies } = world
    const indices = () => [a, b, c, d].map((body) => body.index)
    assert.deepEqual(indices(), [0, -1, 1, 2])
    world.removeBody(a)
    assert.deepEqual([indices(), bodies.length, events.length], [[-1, -1, 0, 1], 2, 6])
    assert.ok(world.getBodyById(d.id) === d && world.getBodyById(a.id) === undefined)
    assert.equal(world.getShapeById(c.shapes[0].id), c.shapes[0])
    bodies.push(b)
    world.step(DT)
    assert.ok(b.world === world && b.position.y < 0)
    makeWorld().addBody(c)
    assert.deepEqual(
      bodies.map(({ id }) => id),
      [d.id, b.id],
    )
    world.bodies = []
    assert.ok(d.world === null && bodies.length === 0)
  })

  test('a list of constraints with a bad entry is refused, and changes nothing', () => {
    const world = makeWorld()
    const [a, b] = [0, 3].map((x) => add(world, ball(1), 1, x, 0))
    const [old, other] = [new C.LockConstraint(a, b), new C.DistanceConstraint(a, b)]
    world.constraints = [old]
    assert.throws(() => (world.constraints = [other, 5]), /constraint must be a Constraint, got 5/)
    assert.ok(world.constraints.length === 1 && world.constraints[0] === old)
    world.constraints = [other]
    assert.ok(world.constraints.length === 1 && world.constraints[0] === other)
  })

  test('subsystems run in each step, and the profile is filled in on request', () => {
    const world = new C.World()
    const body = add(world, ball(1), 1, 0, 0)
    world.subsystems.push({ update: () => body.applyForce(vec(2, 0)) })
    run(world, 0.5)
    near(body.velocity.x, 1, 1e-4)
    assert.equal(world.profile.solve, 0)
    world.doProfiling = true
    world.step(DT)
    assert.ok(Object.values(world.profile).every((time) => time > 0))
  })

  test('a world in pixels behaves as the same world in metres', () => {
    const [metres, pixels] = [1, 64].map((scale) => {
      const world = makeWorld({ unitsPerMeter: scale, gravity: vec(0, -G * scale), broadphase: new C.GridBroadphase() })
      world.defaultContactMaterial.restitution = 0.5
      add(world, box(5 * scale, scale), 0, 0, -scale)
      const body = add(world, ball(0.2 * scale), 1, 0, scale)
      let steps = 0
      for (; body.sleepState !== C.Body.SLEEPING && steps < 600; steps++) world.step(DT)
      return { steps, y: body.position.y / scale, cell: world.broadphase.cellSize / scale }
    })
    assert.ok(metres.steps < 600)
    near(pixels.steps, metres.steps, 2)
    near(pixels.y, metres.y, 1e-3)
    assert.equal(pixels.cell, metres.cell)
  })

  test('impacts slower than restitutionThreshold do not bounce', () => {
    const [bouncing, dead] = [0.5, 3].map((restitutionThreshold) => {
      const world = new C.World({ restitutionThreshold })
      world.defaultContactMaterial.restitution = 0.5
      addGround(world)
      const body = add(world, ball(0.5), 1, 0, 1, { velocity: vec(0, -2) })
      run(world, 0.5)
      return body.velocity.y
    })
    near(bouncing, 1, 0.03)
    near(dead, 0, 0.03)
  })

  test('friction comes from both materials, else their contact material, else the default', () => {
    const materials = ({ ground, crate }, options) =>
      [ground, crate].map((body) => (body.material = new C.Material(options)))
    const addRule = (scene) => {
      const rule = new C.ContactMaterial(...materials(scene), { friction: 0.6, restitution: 0 })
      scene.world.addContactMaterial(rule)
      assert.equal(scene.world.getContactMaterial(scene.crate.material, scene.ground.material), rule)
      scene.world.step(DT)
      return rule
    }
    const cases = [
      [0.3, () => {}],
      [0.2, ({ world }) => (world.defaultContactMaterial.friction = 0.2)],
      [0.25, (scene) => materials(scene, { friction: 0.5 })],
      [0.6, addRule],
      [0.4, (scene) => (addRule(scene).friction = 0.4)],
      [0.3, (scene) => scene.world.removeContactMaterial(addRule(scene))],
      [0.49, (scene) => addRule(scene).materials.forEach((material) => (material.friction = 0.7))],
      [
        0.45,
        (scene) => (
          materials(scene, { friction: 0.5 }),
          (scene.crate.shapes[0].material = new C.Material({ friction: 0.9 }))
        ),
      ],
    ]
    for (const [friction, setUp] of cases)
      near(slide(setUp), stopsAfter(friction), 0.05 * stopsAfter(friction), `slide at ${friction}`)
  })

  test('a sleeper on a slope slides once its friction is taken away', () => {
    const ways = [
      (world) => (world.defaultContactMaterial.friction = 0),
      (_, material) => (material.friction = 0),
      (world, material) => world.addContactMaterial(new C.ContactMaterial(material, material, { friction: 0 })),
    ]
    for (const oil of ways) {
      const world = makeWorld({ gravity: vec(1, -G) })
      const material = new C.Material()
      addGround(world, { material })
      const crate = add(world, box(0.5), 1, 0, 0.5, { material })
      run(world, 1.5)
      assert.equal(crate.sleepState, C.Body.SLEEPING)
      world.addContactMaterial(new C.ContactMaterial(new C.Material(), new C.Material()))
      world.step(DT)
      assert.equal(crate.sleepState, C.Body.SLEEPING)
      oil(world, material)
      run(world, 0.5)
      near(crate.velocity.x, 0.5, 0.02)
    }
  })

  test("cannon's friction model grips at once, by frictionGravity if there is one", () => {
    assert.ok(slide(({ world }) => (world.frictionModel = 'cannon')) < 0.5)
    assert.ok(
      slide(({ world }) => Object.assign(world, { frictionModel: 'cannon', frictionGravity: vec(0, 0.01) })) > 3,
    )
  })

  test('rolling resistance stops a ball, from a material or a contact material', () => {
    const speedAfter = (setUp) => {
      const world = makeWorld()
      addGround(world)
      const body = add(world, ball(0.5), 1, 0, 0.5, { velocity: vec(1, 0), ...spinning(-2) })
      setUp(world, body)
      run(world, 2)
      return Math.abs(body.velocity.x)
    }
    near(
      speedAfter(() => {}),
      1,
      0.02,
    )
    assert.ok(speedAfter((_, body) => (body.material = new C.Material({ rollingResistance: 0.1 }))) < 0.05)
    assert.ok(speedAfter((world) => (world.defaultContactMaterial.rollingResistance = 0.1)) < 0.05)
  })

  test('a soft contact sinks by weight over stiffness, and soft friction creeps', () => {
    const settle = (options, gravity = vec(0, -G)) => {
      const world = makeWorld({ allowSleep: false, gravity })
      Object.assign(world.defaultContactMaterial, options)
      addGround(world)
      const body = add(world, ball(0.5), 1, 0, 0.5, { fixedRotation: true })
      run(world, 2)
      return body.position
    }
    near(settle({ contactEquationStiffness: 200 }).y, 0.5 - G / 200, 0.01)
    assert.ok(settle({ contactEquationStiffness: 200, contactEquationRelaxation: 300 }).y > 0.47)
    const creep = (options) => settle(options, vec(1, -G)).x
    assert.ok(creep({}) < 1e-3 && creep({ frictionEquationStiffness: 100 }) > 0.1)
    assert.ok(creep({ frictionEquationStiffness: 100, frictionEquationRelaxation: 60 }) < 0.05)
  })

  test("the solver's settings reach the kernel, which reports back", () => {
    const outcome = (settings) => {
      const world = makeWorld()
      Object.assign(world.solver, settings)
      addGround(world)
      for (let i = 0; i < 6; i++) add(world, box(0.5), 1 + i / 10, 0.02 * i, 0.5 + i)
      run(world, 0.1)
      return { hash: world.hash(), sweeps: world.solver.sweepsUsed }
    }
    const settings = [{}, { substeps: 8 }, { iterations: 60, tolerance: 0 }, { iterations: 60, tolerance: 1e9 }]
    const [usual, fine, thorough, content] = settings.map(outcome)
    assert.ok(usual.hash !== fine.hash && usual.hash !== thorough.hash)
    assert.ok(thorough.sweeps > 40 && content.sweeps < 20)
  })

  test("a user's own solve is called in each step, with the equations that were added by hand", () => {
    class Brake extends C.Solver {
      solve() {
        for (const { bi } of this.equations) bi.velocity.setZero()
        return 1
      }
    }
    const world = new C.World({ solver: new Brake() })
    const body = add(world, ball(1), 1, 0, 0, { velocity: vec(60, 0) })
    world.step(DT)
    world.solver.addEquation(new C.Equation(body, new C.Body()))
    world.step(DT)
    near(body.position.x, 1, 1e-5)
    assert.equal(world.solver.equations.length, 0)
  })

  test("a user's broadphase decides which bodies get contacts", () => {
    class Picky extends C.NaiveBroadphase {
      needBroadphaseCollision(a, b) {
        return !a.userData && !b.userData && super.needBroadphaseCollision(a, b)
      }
    }
    for (const useBoundingBoxes of [false, true]) {
      const world = makeWorld({ broadphase: Object.assign(new Picky(), { useBoundingBoxes }) })
      const ground = addGround(world)
      const [solid, ghost] = [false, true].map((userData) => add(world, ball(0.5), 1, 3 * userData, 1, { userData }))
      run(world, 0.4)
      assert.match(world.explain(ground, ghost).message, /collisionPairs/)
      run(world, 1.5)
      near(solid.position.y, 0.5, 0.01)
      assert.ok(ghost.position.y < -5)
    }
  })

  test("a family overrules the masks under a user's broadphase too", () => {
    class Own extends C.Broadphase {
      intersectionTest(a, b, bodiesA, bodiesB) {
        bodiesA.push(a)
        bodiesB.push(b)
      }
    }
    const world = new C.World({ broadphase: new Own() })
    const [a, b] = [0, 1].map((x) => add(world, ball(1), 1, x, 0, { collisionFilterMask: 0, collisionFamily: 1 }))
    world.step(DT)
    assert.equal(world.contacts.length, 1)

    a.collisionFilterMask = b.collisionFilterMask = -1
    a.collisionFamily = b.collisionFamily = -1
    assert.equal(world.broadphase.needBroadphaseCollision(a, b), false)
  })

  test('each built-in broadphase lists the pairs whose bounds overlap', () => {
    for (const broadphase of broadphases()) {
      const world = makeWorld({ broadphase })
      const bodies = [0, 1.5, 3, 10].map((y) => add(world, ball(1), 1, 0, y))
      const [firsts, seconds] = [[], []]
      for (let i = 0; i < 2; i++) broadphase.collisionPairs(world, firsts, seconds)
      broadphase.makePairsUnique(firsts, seconds)
      assert.deepEqual(firsts.map((body, i) => `${body.index} ${seconds[i].index}`).sort(), ['1 0', '2 1'])
      assert.equal(broadphase.aabbQuery(world, bodies[3].aabb)[0], bodies[3])
      broadphase.autoDetectAxis?.()
      assert.equal(broadphase.axisIndex ?? 1, 1)
    }
  })

  test('the grid shows its regions, also at negative coordinates and along the velocity', () => {
    const grid = new C.GridBroadphase({ cellSize: 10 })
    const world = new C.World({ broadphase: grid })
    const a = add(world, ball(1), 1, -15, -5, { position: vec(-15, -5, 5) })
    const b = add(world, ball(1), 1, 0, 0, { position: vec(-10, -5, 5) })
    assert.deepEqual(grid.regionOf(b), { min: vec(-2, -1, 0), max: vec(-1, -1, 0) })
    assert.equal(grid.sharedBuckets(a, b), 1)
    b.position.x = 25
    assert.equal(grid.sharedBuckets(a, b), 0)
    world.step(DT)
    b.velocity.x = 900
    assert.ok(grid.regionOf(b).max.x >= 4)
    grid.cellSize = 1000
    assert.equal(grid.regionOf(a).min.x, -1)
    assert.equal(grid.regionOf(new C.Body()), null)
  })

  test('getContacts dispatches on the shapes, and yields pooled equations', () => {
    const world = makeWorld()
    const ground = addGround(world)
    const [touching, clear] = [0.4, 2].map((y) => add(world, ball(0.5), 1, 3 * y, y))
    const spare = new C.ContactEquation(ground, ground)
    const [contacts, frictions] = [[], []]
    world.narrowphase.getContacts([ground, ground], [touching, clear], world, contacts, [spare], frictions, [])
    assert.ok(contacts.length === 1 && contacts[0] === spare && spare.bi === touching && spare.bj === ground)
    assert.ok(
      spare.ni.almostEquals(vec(0, -1)) &&
        spare.ri.almostEquals(vec(0, -0.5), 1e-5) &&
        spare.rj.almostEquals(vec(1.2, 1), 1e-5),
    )
    assert.equal(frictions.length, is3D ? 2 : 1)
    near(frictions[0].maxForce, 0.3 * G, 1e-5)
  })

  test('a method for a pair of shapes works anywhere', () => {
    const { narrowphase } = makeWorld()
    const method = is3D ? 'sphereSphere' : 'circleCircle'
    const none = is3D ? new C.Quaternion() : 0
    const [a, b] = [new C.Body(), new C.Body()]
    const ask = (x, justTest) =>
      narrowphase[method](ball(1), ball(1), vec(5, 0), vec(x, 0), none, none, a, b, null, null, justTest)
    assert.deepEqual([ask(8), ask(6.5, true), narrowphase.result.length, ask(6.5)], [false, true, 0, true])
    const [{ ni, ri, rj }] = narrowphase.result
    assert.ok(ni.almostEquals(vec(1, 0)) && ri.almostEquals(vec(6, 0), 1e-5) && rj.almostEquals(vec(5.5, 0), 1e-5))
  })

  test('an overridden narrowphase method changes the step', () => {
    const world = makeWorld()
    world.narrowphase[is3D ? 'sphereBox' : 'circleBox'] = () => false
    addGround(world)
    const [ghost, crate] = [ball(0.5), box(0.5)].map((shape, i) => add(world, shape, 1, 3 * i, 2))
    run(world, 1.5)
    assert.ok(ghost.position.y < -5)
    near(crate.position.y, 0.5, 0.01)
  })

  test('writePoses fills an array with every pose, or with those that have changed', () => {
    const world = new C.World()
    const bodies = [0, 1, 1].map((mass, i) => add(world, ball(1), mass, 5 * i, 0))
    bodies[1].sleep()
    Object.assign(bodies[2], { velocity: vec(0, 1), ...spinning(1) })
    const poses = new Float64Array(is3D ? 21 : 9)
    const writes = (options = { movedOnly: true }) => {
      const count = world.writePoses(poses, options)
      const actual = bodies.flatMap((body) => [
        ...body.position.toArray(),
        ...(body.quaternion?.toArray() ?? [body.angle]),
      ])
      assert.deepEqual([...poses], actual)
      return count
    }
    assert.equal(writes(), 3)
    world.step(DT)
    assert.equal(writes(), 1)
    bodies[0].position.y = 3
    assert.equal(writes(), 2)
    bodies[2].velocity.y = 0.01
    Object.assign(bodies[2], spinning(0))
    run(world, 1.5)
    assert.deepEqual([writes(), writes(), writes({})], [1, 0, 3])
    bodies[2].velocity.y = 1
    world.step(DT, 1.5 * DT)
    world.writePoses(poses, { interpolated: true })
    assert.equal(poses[is3D ? 15 : 7], bodies[2].interpolatedPosition.y)
    assert.throws(() => world.writePoses(new Float32Array(2)), RangeError)
  })
})
