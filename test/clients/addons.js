// Runs third-party packages that build on cannon-es or matter-js, with the module under test in the library's place.
import assert from 'node:assert/strict'
import { brief, clientPath, clientRequire, isEntry, library, loadCommonJs, options, read, reporter } from './lib/env.js'
import { loadExample, loadPlugin } from './lib/matter.js'
import { judgeScenes } from './lib/outcome.js'
import { openPage, workerPair } from './lib/page.js'

const near = (got, want, within, what) =>
  assert.ok(Math.abs(got - want) <= within, `${what} is ${got}, expected ${want} ± ${within}`)
const repeat = (times, action) => Array.from({ length: times }, action)
const cannonAddon = (CANNON, file) => loadCommonJs(read(clientPath(file)), { 'cannon-es': CANNON })

function flatWorld(CANNON) {
  const world = new CANNON.World({ gravity: new CANNON.Vec3(0, -10, 0) })
  world.addBody(
    new CANNON.Body({
      shape: new CANNON.Plane(),
      quaternion: new CANNON.Quaternion().setFromEuler(-Math.PI / 2, 0, 0),
    }),
  )
  return world
}

function* debuggerChecks(CANNON) {
  const { Body, Vec3 } = CANNON
  const THREE = clientRequire('three')
  const Debugger = cannonAddon(CANNON, 'cannon-es-debugger/dist/cannon-es-debugger.cjs.js')
  const shapes = {
    // the shape, and the height of its mesh
    sphere: () => [new CANNON.Sphere(0.5), 1],
    box: () => [new CANNON.Box(new Vec3(1, 0.25, 1)), 0.5],
    cylinder: () => [new CANNON.Cylinder(1, 1, 0.6, 12), 0.6],
    convex: () => [new CANNON.Box(new Vec3(1, 0.4, 1)).convexPolyhedronRepresentation, 0.8],
    trimesh: () => [CANNON.Trimesh.createTorus(1, 0.5, 8, 8), 3, 'static'],
    heightfield: () => [
      new CANNON.Heightfield(
        [
          [0, 1, 0],
          [0, 1, 0],
        ],
        { elementSize: 2 },
      ),
      4,
      'static',
    ],
  }
  for (const [name, make] of Object.entries(shapes)) {
    yield [
      `cannon-es-debugger: ${name}`,
      () => {
        const [[shape, height, fixed], world, scene] = [make(), flatWorld(CANNON), new THREE.Scene()]
        const body = new Body({ mass: fixed ? 0 : 1, shape, position: new Vec3(0, 2, 0) })
        world.addBody(body)
        const view = Debugger(scene, world)
        repeat(120, () => (world.step(1 / 60), view.update()))
        const { min, max } = new THREE.Box3().setFromObject(scene.children[1], true)
        near(max.y - min.y, height, 0.05, 'mesh height')
        if (!fixed) near(min.y, 0, 0.05, 'lowest point of the mesh')
        world.removeBody(body)
        view.update()
        assert.equal(scene.children.length, 1)
      },
    ]
  }
}

function* threeToCannonChecks(CANNON) {
  const THREE = clientRequire('three')
  const { threeToCannon, ShapeType } = cannonAddon(CANNON, 'three-to-cannon/dist/three-to-cannon.cjs')
  const slab = () => new THREE.BoxGeometry(2, 1, 2)
  const cases = {
    BOX: [slab, 'Box'],
    SPHERE: [() => new THREE.SphereGeometry(0.5), 'Sphere'],
    CYLINDER: [() => new THREE.CylinderGeometry(1, 1, 1, 12), 'Cylinder'],
    HULL: [slab, 'ConvexPolyhedron'], // triangle faces, repeated vertices
    MESH: [slab, 'Trimesh'],
  }
  for (const [type, [geometry, className]] of Object.entries(cases)) {
    yield [
      `three-to-cannon: ${type}`,
      () => {
        const { shape, offset, orientation } = threeToCannon(new THREE.Mesh(geometry()), { type: ShapeType[type] })
        assert.ok(shape instanceof CANNON[className], `not a ${className}`)
        const [world, body] = [flatWorld(CANNON), new CANNON.Body({ mass: 1, position: new CANNON.Vec3(0, 2, 0) })]
        world.addBody(body.addShape(shape, offset, orientation))
        repeat(150, () => world.step(1 / 60))
        body.updateAABB()
        near(body.aabb.lowerBound.y, 0, 0.08, 'lowest point at rest')
      },
    ]
  }
}

// The published bundle has cannon-es inlined, so this compiles the worker from the sources in the same package.
function* useCannonChecks(CANNON) {
  const entryPoints = [clientPath('@pmndrs/cannon-worker-api/src/worker/index.ts')]
  const source = clientRequire('esbuild').buildSync({
    entryPoints,
    external: ['cannon-es'],
    bundle: true,
    format: 'cjs',
    write: false,
    logLevel: 'silent',
  }).outputFiles[0].text
  function boot(props) {
    const [{ outside, inside, flush }, received] = [workerPair(), []]
    new Function('require', 'self', source)(() => CANNON, inside)
    outside.onmessage = ({ data }) => received.push(data)
    const send = (op, uuid, props, more) => (outside.postMessage({ op, uuid, props, ...more }), flush())
    const add = (uuid, type, props) => send('addBodies', [uuid], [props], { type })
    const buffers = { positions: new Float32Array(30), quaternions: new Float32Array(40) }
    const step = (frames) => repeat(frames, () => send('step', null, { stepSize: 1 / 60 }, buffers))
    const frame = () => received.findLast(({ op }) => op === 'frame')
    send('init', null, {
      allowSleep: false,
      broadphase: 'Naive',
      solver: 'GS',
      gravity: [0, -9.81, 0],
      iterations: 5,
      tolerance: 0.001,
      quatNormalizeFast: false,
      quatNormalizeSkip: 0,
      defaultContactMaterial: { contactEquationStiffness: 1e6 },
      ...props,
    })
    add('floor', 'Plane', { rotation: [-Math.PI / 2, 0, 0], material: 'floor' })
    return {
      send,
      add,
      step,
      frame,
      at: (i) => frame().positions.slice(3 * i, 3 * i + 3),
      events: (type) => received.filter((m) => m.type === type),
    }
  }
  const ball = { mass: 1, args: [0.5], position: [0, 2, 0] }
  const highest = (w, frames) => Math.max(...repeat(frames, () => (w.step(1), w.at(1)[1])))
  const checks = {
    'collision events'(w = boot()) {
      w.add('ball', 'Sphere', { ...ball, onCollide: true })
      w.step(90)
      const { contact } = w.events('collide')[0]
      near(Math.abs(contact.impactVelocity), 5.4, 0.5, 'impact velocity')
      near(Math.abs(contact.contactNormal[1]), 1, 0.01, 'normal')
      near(contact.contactPoint[1], 0, 0.15, 'height of the contact')
      w.send('setPosition', 'ball', [0, 5, 0])
      w.step(3)
      assert.ok(w.events('collideBegin').length > 0)
      assert.equal(w.events('collideEnd').length, w.events('collideBegin').length)
    },
    'sleeping, SAP and split solver'(w = boot({ allowSleep: true, broadphase: 'SAP', solver: 'Split' })) {
      w.add('box', 'Compound', {
        mass: 1,
        position: [0, 1, 0],
        shapes: [-1, 1].map((x) => ({ type: 'Box', args: [1, 1, 1], position: [x, 0, 0] })),
      })
      w.step(200)
      assert.equal(w.frame().active, false)
      near(w.at(1)[1], 0.5, 0.03, 'height')
    },
    'setters and subscriptions'(w = boot()) {
      w.add('ball', 'Sphere', ball)
      w.send('subscribe', 'ball', { id: 1, target: 'bodies', type: 'velocity' })
      w.step(5)
      w.send('setGravity', null, [0, 0, 0])
      w.send('setVelocity', 'ball', [0, 0, 0])
      w.send('setMass', 'ball', 4)
      w.send('setLinearFactor', 'ball', [1, 0, 0])
      w.send('applyForce', 'ball', [
        [240, 240, 0],
        [0, 0, 0],
      ])
      w.step(2)
      w.frame().observations[0][1].forEach((v, k) => near(v, [1, 0, 0][k], 0.01, `velocity[${k}]`))
    },
    'trigger set while running'(w = boot()) {
      w.add('ball', 'Sphere', ball)
      w.step(60)
      w.send('setIsTrigger', 'floor', true)
      w.step(60)
      assert.ok(w.at(1)[1] < -2, 'the ball did not fall through')
    },
    'contact material added, then removed by editing the table'(w = boot()) {
      w.send('addContactMaterial', 'bouncy', ['floor', 'rubber', { restitution: 0.9 }])
      w.add('ball', 'Sphere', { ...ball, material: 'rubber' })
      w.step(40)
      assert.ok(highest(w, 40) > 1.4, 'no bounce')
      w.send('removeContactMaterial', 'bouncy')
      w.step(30)
      assert.ok(highest(w, 40) < 0.8, 'still bounces')
    },
    'ray hit posts a copy of the shape'(w = boot()) {
      w.add('box', 'Box', { args: [1, 1, 1], position: [0, 0.5, 0] })
      w.send('addRay', 'ray', { from: [0.1, 5, 0.2], to: [0.1, -1, 0.2], mode: 'Closest' })
      w.step(1)
      const [hit] = w.events('rayhit')
      assert.deepEqual([hit.body, hit.shape.halfExtents.y], ['box', 0.5])
      near(hit.distance, 4, 0.01, 'distance')
    },
    'constraint breaks above maxMultiplier'() {
      const heightWith = (maxMultiplier, w = boot()) => {
        w.add('weight', 'Sphere', { ...ball, mass: 10 })
        w.add('hook', 'Particle', { position: [0, 4, 0] })
        w.send('addConstraint', 'rope', ['hook', 'weight', { distance: 2, maxMultiplier }], { type: 'Distance' })
        w.step(90)
        return w.at(1)[1]
      }
      near(heightWith(300), 2, 0.05, 'height when 98 N hangs on a rope good for 300')
      near(heightWith(50), 0.5, 0.1, 'height when 98 N hangs on a rope good for 50')
    },
    'hinge motor'(w = boot()) {
      w.add('wheel', 'Sphere', ball)
      w.add('axle', 'Particle', { position: [0, 2, 0] })
      w.send(
        'addConstraint',
        'hinge',
        ['wheel', 'axle', { axisA: [0, 0, 1], axisB: [0, 0, 1], collideConnected: false }],
        { type: 'Hinge' },
      )
      w.send('subscribe', 'wheel', { id: 1, target: 'bodies', type: 'angularVelocity' })
      w.step(5)
      w.send('enableConstraintMotor', 'hinge')
      w.send('setConstraintMotorSpeed', 'hinge', 3)
      w.step(60)
      near(w.frame().observations[0][1][2], 3, 0.2, 'spin')
    },
    spring(w = boot()) {
      w.add('weight', 'Sphere', ball)
      w.add('hook', 'Particle', { position: [0, 4, 0] })
      w.send('addSpring', 'spring', ['weight', 'hook', { restLength: 1, stiffness: 20, damping: 5 }])
      w.step(180)
      near(w.at(1)[1], 3 - 9.81 / 20, 0.05, 'height')
    },
    'raycast vehicle that is never added to the world'(w = boot()) {
      w.add('chassis', 'Box', { mass: 150, args: [2, 0.5, 4], position: [0, 1, 0] })
      const corners = [
        [-1, 0, 1.5],
        [1, 0, 1.5],
        [-1, 0, -1.5],
        [1, 0, -1.5],
      ]
      corners.forEach((_, i) =>
        w.add(`wheel${i}`, 'Cylinder', {
          type: 'Kinematic',
          mass: 1,
          args: [0.4, 0.4, 0.3, 8],
          collisionFilterGroup: 0,
        }),
      )
      const wheel = {
        radius: 0.4,
        directionLocal: [0, -1, 0],
        axleLocal: [-1, 0, 0],
        suspensionStiffness: 30,
        suspensionRestLength: 0.4,
        frictionSlip: 2,
        dampingRelaxation: 2.3,
        dampingCompression: 4.4,
      }
      w.send('addRaycastVehicle', 'car', [
        'chassis',
        corners.map((_, i) => `wheel${i}`),
        corners.map((c) => ({ ...wheel, chassisConnectionPointLocal: c })),
        2,
        0,
        1,
      ])
      w.step(60)
      for (const i of [2, 3]) w.send('applyRaycastVehicleEngineForce', 'car', [300, i])
      w.step(120)
      near(Math.abs(w.at(1)[2]), 8, 1, 'distance driven')
      near(w.at(2)[1], 0.4, 0.08, 'wheel height')
    },
  }
  for (const [name, check] of Object.entries(checks)) yield [`use-cannon worker: ${name}`, check]
}

function* matterPluginChecks(Matter) {
  const { Bodies, Body, Composite, Engine } = Matter
  Matter.use(loadPlugin(Matter, 'matter-wrap'), loadPlugin(Matter, 'matter-attractors'))
  const run = (frames, ...bodies) => {
    const engine = Engine.create({ gravity: { x: 0, y: 0, scale: 0 } })
    Composite.add(engine.world, bodies)
    repeat(frames, () => Engine.update(engine, 1000 / 60))
  }
  yield [
    'matter-wrap: a body comes back on the other side',
    () => {
      const body = Bodies.rectangle(90, 50, 10, 10, {
        frictionAir: 0,
        plugin: { wrap: { min: { x: 0, y: 0 }, max: { x: 100, y: 100 } } },
      })
      Body.setVelocity(body, { x: 2, y: 0 })
      run(30, body)
      near(body.position.x, 38, 3, 'x')
      near(body.velocity.x, 2, 0.01, 'speed')
    },
  ]
  yield [
    'matter-attractors: Bodies.* go through the patched Body.create',
    () => assert.deepEqual(Bodies.circle(0, 0, 5).plugin.attractors, []),
  ]
  yield [
    'matter-attractors: a force applied before Engine.update acts once',
    () => {
      const body = Bodies.rectangle(500, 0, 10, 10, { frictionAir: 0 })
      run(60, Bodies.circle(0, 0, 10, { isStatic: true, plugin: { attractors: [() => ({ x: -1e-5, y: 0 })] } }), body)
      near(body.position.x, 449.5, 2, 'x')
    },
  ]
}

/** The plugins' own demo pages, for the outcome judge. */
export function start(Matter, page, scene) {
  const MatterAttractors = loadPlugin(Matter, 'matter-attractors')
  loadPlugin(Matter, 'matter-wrap')
  return loadExample(Matter, page, scene, { MatterAttractors })().engine
}

async function main() {
  const settings = options()
  const report = reporter(settings)
  openPage()
  for (const [api, checks] of [
    ['cannon', debuggerChecks],
    ['cannon', threeToCannonChecks],
    ['cannon', useCannonChecks],
    ['matter', matterPluginChecks],
  ]) {
    try {
      for (const [name, check] of checks(await library(api, settings.product))) {
        if (!settings.only.test(name)) continue
        report.record(
          name,
          await Promise.resolve()
            .then(() => check())
            .then(() => '', brief),
        )
      }
    } catch (error) {
      report.record(checks.name, `does not load: ${brief(error)}`)
    }
  }
  const demos = [
    ['matter-wrap', 'basic'],
    ['matter-attractors', 'basic'],
    ['matter-attractors', 'gravity'],
  ]
  const scenes = demos.map(([plugin, key]) => ({
    api: 'matter',
    runner: import.meta.url,
    name: `${plugin}: demo ${key}`,
    file: clientPath(plugin, 'docs/examples', `${key}.js`),
    key,
  }))
  await judgeScenes(scenes, [], settings, report)
  report.finish()
}

if (isEntry(import.meta.url)) main()
