import assert from 'node:assert/strict'
import test, { describe } from 'node:test'
import * as solid from 'clatter-physics/3d'
import * as cannon from 'clatter-physics/cannon'
import { DT, G, near } from './support.js'

const { Body, Box, Quaternion, RaycastVehicle, RigidVehicle, Vec3 } = solid
const DECK = new Vec3(15, 1, 15)
const KINEMATIC = { type: Body.KINEMATIC }
const AFLOAT = { mass: 2e4, linearFactor: new Vec3(1, 0, 1), angularFactor: new Vec3(0, 1, 0) }

/** A car on a deck that is tilted by `pitch` along it and `bank` across it. `brake` is each wheel's, in m/s². */
function park(options = {}) {
  const { engine = solid, mass = 1200, pitch = 0, bank = 0, axles = 2, dt = DT, brake = 10, x = 0 } = options
  const world = new engine.World({ gravity: new Vec3(0, -G, 0), allowSleep: options.allowSleep ?? false })
  const quaternion = new Quaternion().setFromEuler(bank, 0, pitch)
  const make = (half, at, more) =>
    new engine.Body({ shape: new Box(half), position: quaternion.vmult(at), quaternion, linearDamping: 0, ...more })
  const deck = make(DECK, new Vec3(0, -1, 0), options.deck)
  world.addBody(deck)
  const addCar = (at) => {
    const car = new RaycastVehicle({
      chassisBody: make(new Vec3(2, 0.3, 0.9), new Vec3(at, 0.85 - G / 60 / axles, 0), { mass }),
    })
    for (let i = 0; i < 2 * axles; i++) {
      car.addWheel({
        chassisConnectionPointLocal: new Vec3(1.4 - (2.8 * (i >> 1)) / (axles - 1), -0.1, i % 2 ? -0.85 : 0.85),
        directionLocal: new Vec3(0, -1, 0),
        axleLocal: new Vec3(0, 0, 1),
        radius: 0.35,
        suspensionRestLength: 0.4,
        suspensionStiffness: 30,
        dampingCompression: 3,
        dampingRelaxation: 3,
        frictionSlip: 1.2,
        ...options.wheel,
      })
      if (options.braked?.includes(i) ?? true) car.setBrake(brake * mass * dt, i)
    }
    car.addToWorld(world)
    return car
  }
  const car = addCar(x)
  const chassis = car.chassisBody
  const scene = { world, deck, car, chassis, addCar }
  let time = 0
  const run = (seconds) => {
    for (let i = 0; i < Math.round(seconds / dt); i++, time += dt) {
      options.each?.(scene, time)
      world.step(dt)
    }
  }
  return { ...scene, run, place: () => deck.pointToLocalFrame(chassis.position) }
}

function assertStays(options) {
  const { car, place, run } = park(options)
  const start = place()
  run(4)
  const settled = place()
  near(Math.hypot(settled.x - start.x, settled.z - start.z), 0, 0.03, 'its lean')
  for (let i = 0; i < 30; i++) {
    run(0.1)
    near(place().distanceTo(settled), 0, 5e-4, 'its creep')
    assert.ok(!car.sliding)
  }
}

const SLOPE = { pitch: 0.2, bank: 0.2 }
const HELD = {
  'on a slope of 1°': { pitch: 0.0175 },
  'on a steep slope': { pitch: 0.5 },
  'across a steep slope': { bank: 0.5 },
  'across a slope without brakes': { bank: 0.25, brake: 0 },
  'with 5% of brake to spare': { pitch: 0.2, brake: (1.05 * G * Math.sin(0.2)) / 4 },
  'with 5% of grip to spare': { bank: 0.3, wheel: { frictionSlip: 1.05 * Math.tan(0.3) } },
  'on its rear brakes': { ...SLOPE, braked: [2, 3] },
  'on its left brakes': { ...SLOPE, braked: [0, 2] },
  'on brakes without limit': { ...SLOPE, brake: Infinity },
  'at 1 kg': { ...SLOPE, mass: 1 },
  'on twelve wheels': { ...SLOPE, axles: 6 },
  'on six wheels that roll it': { ...SLOPE, axles: 3, dt: 1 / 30, braked: [0, 1], wheel: { rollInfluence: 1 } },
  'at 240 Hz': { ...SLOPE, dt: 1 / 240 },
  'at 20 Hz': { ...SLOPE, dt: 1 / 20 },
  'on dampers too strong for the step': {
    ...SLOPE,
    dt: 1 / 30,
    wheel: { dampingCompression: 10, dampingRelaxation: 10 },
  },
  'against its own engine': { each: ({ car }) => car.applyEngineForce(3000, 2) },
  'on a ferry that speeds up': { deck: KINEMATIC, each: ({ deck }, t) => deck.velocity.set(t, 0, t) },
  'on a ferry that is sent along': {
    deck: KINEMATIC,
    each: ({ deck }, t) => deck.moveTo(new Vec3((t * t) / 2, -1, 0)),
  },
  'on a ferry that turns': {
    x: 10,
    deck: KINEMATIC,
    each: ({ deck }, t) => (deck.angularVelocity.y = Math.min(t, 1) * 0.4),
  },
  'on a ferry that is pushed': { deck: AFLOAT, each: ({ deck }) => deck.applyForce(new Vec3(2e4, 0, 1e4)) },
  'on a ferry that sets off more slowly than the speed of sleep': {
    allowSleep: true,
    deck: KINEMATIC,
    each: ({ deck }, t) => (deck.velocity.x = t > 3 ? 0.03 : 0),
  },
}

for (const [name, engine] of Object.entries({ '/3d': solid, '/cannon': cannon })) {
  describe(`a car stands still in ${name}`, () => {
    for (const [where, options] of Object.entries(HELD)) test(where, () => assertStays({ ...options, engine }))
  })
}

test('a car that brakes at a stops in v² / 2a, and stays', () => {
  const { chassis, run } = park({ brake: 1.5 })
  chassis.velocity.x = 10
  run(5)
  near(chassis.position.x, 100 / 12, 0.15)
  near(chassis.velocity.length(), 0, 1e-4)
})

test('it rolls at g sin θ − a when the brakes are too weak, and slides at g (sin θ − μ cos θ) when the grip is', () => {
  const rolling = park({ pitch: -0.2, brake: 0.4 })
  rolling.run(3)
  near(rolling.chassis.velocity.length(), 3 * (G * Math.sin(0.2) - 1.6), 0.03)
  const sliding = park({ bank: 0.3, wheel: { frictionSlip: 0.25 } })
  sliding.run(3)
  near(sliding.chassis.velocity.length(), 3 * G * (Math.sin(0.3) - 0.25 * Math.cos(0.3)), 0.05)
})

test('a braked car and a free ferry share their momentum', () => {
  const { chassis, deck, run } = park({ deck: { ...AFLOAT, mass: 600 } })
  chassis.velocity.x = 3
  run(3)
  near(chassis.velocity.x, 2, 0.001)
  near(deck.velocity.x, 2, 0.001)
})

test('a conveyor carries a car, whose wheels do not turn', () => {
  const { car, chassis, deck, run } = park({ braked: [2, 3] })
  deck.velocity.x = 1
  run(4)
  near(chassis.velocity.x, 1, 0.001)
  near(car.wheelInfos[0].deltaRotation, 0, 1e-4)
})

test('a parked car that is moved by a write stays where it is put', () => {
  const { chassis, run } = park({ wheel: { frictionSlip: 10 } })
  run(1)
  chassis.position.x = chassis.position.z = 0.05
  run(1)
  near(chassis.position.x, 0.05, 1e-4)
  near(chassis.position.z, 0.05, 1e-4)
})

describe('a car that sleeps on a slope', () => {
  const wakers = {
    'it is driven': ({ car }) => car.applyEngineForce(-4e4, 0),
    'its brakes are released': ({ car }) => car.wheelInfos.forEach((wheel) => (wheel.brake = 0)),
    'its tyres lose their grip': ({ car }) => car.wheelInfos.forEach((wheel) => (wheel.frictionSlip = 0.01)),
    'its ground moves': ({ deck }) => (deck.velocity.z = 1),
    'its ground goes': ({ deck, world }) => world.removeBody(deck),
  }
  for (const [when, act] of Object.entries(wakers)) {
    test(`wakes when ${when}`, () => {
      const scene = park({ pitch: 0.4, allowSleep: true, deck: KINEMATIC, braked: [2, 3], brake: 2.5 })
      let wakings = 0
      scene.run(4)
      scene.chassis.addEventListener('wakeup', () => wakings++)
      scene.run(2)
      assert.deepEqual([scene.chassis.sleepState, wakings], [Body.SLEEPING, 0])
      const start = scene.chassis.position.clone()
      act(scene)
      scene.run(1)
      assert.ok(scene.chassis.position.distanceTo(start) > 0.3)
    })
  }
})

test('two cars and the ferry under them all fall asleep, and wake together', () => {
  const { addCar, chassis, deck, run, world } = park({ allowSleep: true, deck: AFLOAT })
  run(0.3)
  addCar(6)
  run(5)
  assert.ok(!world.hasActiveBodies)
  deck.velocity.x = 1
  run(2)
  near(chassis.velocity.x, 2e4 / 22400, 0.005)
})

describe('a restore', () => {
  const replay = ({ world, run }) => Array.from({ length: 40 }, () => (run(DT), world.hash()))

  test("takes back a car's wheels and controls", () => {
    for (const options of [{ ...SLOPE }, { ...SLOPE, brake: 0 }, { ...SLOPE, allowSleep: true }]) {
      for (const isPlaced of [false, true]) {
        const scene = park(options)
        scene.car.setSteeringValue(0.3, 0)
        scene.run(options.allowSleep ? 4 : 0.5)
        if (isPlaced) scene.chassis.position.x += 0.01
        const snapshot = scene.world.snapshot()
        const first = replay(scene)
        scene.car.applyEngineForce(5e4, 1)
        scene.car.addWheel()
        scene.run(0.3)
        scene.world.restore(snapshot)
        assert.deepEqual(replay(scene), first)
      }
    }
  })

  test('takes back which cars are in the world, and their place among the listeners', () => {
    const scene = park({ brake: 0, deck: AFLOAT })
    const { addCar, car, world } = scene
    world.addEventListener('preStep', () => car.applyEngineForce(100 * world.stepnumber, 2))
    const snapshot = world.snapshot()
    const first = replay(scene)
    car.removeFromWorld(world)
    const ghost = addCar(6)
    world.restore(snapshot)
    assert.ok(car.world === world && ghost.world === null)
    assert.deepEqual(replay(scene), first)
  })

  test("takes back a rigid vehicle's drive", () => {
    const scene = park()
    const car = new RigidVehicle({
      chassisBody: new Body({ mass: 5, shape: new Box(DECK), position: new Vec3(0, 50, 0) }),
    })
    car.addWheel({ position: new Vec3(0, 5, 0) })
    car.addToWorld(scene.world)
    car.setWheelForce(3, 0)
    const snapshot = scene.world.snapshot()
    const first = replay(scene)
    car.setWheelForce(0, 0)
    car.removeFromWorld(scene.world)
    scene.world.restore(snapshot)
    assert.deepEqual(replay(scene), first)
  })
})
