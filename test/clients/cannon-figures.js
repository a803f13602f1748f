// Runs the same calls on cannon-es and on the module, from the same state, and compares the numbers that come out.
import { brief, library, options, original, reporter } from './lib/env.js'

const DT = 1 / 60

function addGround(C, world) {
  const quaternion = new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0)
  world.addBody(new C.Body({ shape: new C.Box(new C.Vec3(500, 500, 1)), position: new C.Vec3(0, -1, 0), quaternion }))
  return world
}

const flatWorld = (C) => addGround(C, new C.World({ gravity: new C.Vec3(0, -9.82, 0) }))
const run = (world, seconds) => Array.from({ length: Math.round(seconds / DT) }, () => world.step(DT))
const numbers = (...values) => values.flatMap((value) => value.toArray?.() ?? value.elements ?? value)
const CORNERS = [
  [-1, 1],
  [-1, -1],
  [1, 1],
  [1, -1],
]

function raycastCar(C, wheel = {}) {
  const world = flatWorld(C)
  const chassis = new C.Body({ mass: 150, shape: new C.Box(new C.Vec3(2, 0.3, 1)), position: new C.Vec3(0, 0.8, 0) })
  const car = new C.RaycastVehicle({ chassisBody: chassis })
  const mounting = {
    directionLocal: new C.Vec3(0, -1, 0),
    axleLocal: new C.Vec3(0, 0, 1),
    radius: 0.5,
    maxSuspensionTravel: 0.3,
  }
  const springs = {
    suspensionStiffness: 30,
    suspensionRestLength: 0.3,
    dampingRelaxation: 2.3,
    dampingCompression: 4.4,
  }
  for (const [x, z] of CORNERS) {
    car.addWheel({
      ...mounting,
      ...springs,
      frictionSlip: 1.4,
      ...wheel,
      chassisConnectionPointLocal: new C.Vec3(x, 0, z),
    })
  }
  car.addToWorld(world)
  run(world, 2)
  return { world, chassis, car }
}

const drive =
  (wheel, { force = 0, steering = 0, brake = 0, speed = 0 }) =>
  (C) => {
    const { world, chassis, car } = raycastCar(C, wheel)
    chassis.velocity.x = speed
    for (const i of [0, 1]) car.setSteeringValue(steering, i)
    for (const i of [2, 3]) car.applyEngineForce(force, i)
    for (const i of [0, 1, 2, 3]) car.setBrake(brake, i)
    run(world, 2)
    const [{ rotation, suspensionLength }] = car.wheelInfos
    const state = [
      car.currentVehicleSpeedKmHour / 3.6,
      rotation / 2,
      10 * suspensionLength,
      +car.sliding,
      car.numWheelsOnGround,
    ]
    return numbers(chassis.position, chassis.velocity, chassis.angularVelocity, state)
  }

// Each is a tolerance, as a share of the largest number, and what to compute.
const FIGURES = {
  'raycast vehicle at rest': [0.01, drive({}, {})],
  'raycast vehicle accelerating': [0.03, drive({}, { force: 300 })],
  'raycast vehicle turning': [0.05, drive({}, { force: -200, steering: 0.3 })],
  'raycast vehicle braking': [0.03, drive({}, { speed: 15, brake: 3 })],
  'raycast vehicle with locked wheels': [0.05, drive({ frictionSlip: 0.3 }, { speed: 15, brake: 1e6 })],
  'raycast vehicle spinning its wheels': [
    0.03,
    drive(
      { frictionSlip: 0.4, useCustomSlidingRotationalSpeed: true, customSlidingRotationalSpeed: -10 },
      { force: 2000 },
    ),
  ],
  'raycast vehicle drifting': [
    0.08,
    drive({ frictionSlip: 0.6, rollInfluence: 0.5, sideAcceleration: 1.5 }, { speed: -12, steering: 0.4 }),
  ],
  // The original steers both wheels by one angle, and so scrubs them.
  'rigid vehicle turning': [
    0.2,
    (C) => {
      const world = flatWorld(C)
      const chassisBody = new C.Body({
        mass: 5,
        shape: new C.Box(new C.Vec3(3, 0.3, 1.5)),
        position: new C.Vec3(0, 1, 0),
      })
      const car = new C.RigidVehicle({ chassisBody })
      for (const [x, z] of CORNERS) {
        car.addWheel({
          body: new C.Body({ mass: 1, shape: new C.Sphere(1), angularDamping: 0.4 }),
          position: new C.Vec3(2.5 * x, 0, 2 * z),
        })
      }
      car.addToWorld(world)
      for (const i of [0, 1]) car.setSteeringValue(0.3, i)
      for (const i of [2, 3]) car.setWheelForce(10, i)
      run(world, 3)
      return numbers(chassisBody.position, car.getWheelSpeed(2))
    },
  ],
  'two particles of fluid': [
    1e-9,
    (C) => {
      const fluid = Object.assign(new C.SPHSystem(), { smoothingRadius: 1.3, viscosity: 0.2 })
      for (const k of [0, 1])
        fluid.add(new C.Body({ mass: 2, position: new C.Vec3(k / 2, k / 4, 0), velocity: new C.Vec3(0, k, k) }))
      fluid.update()
      return numbers(fluid.densities, fluid.pressures, ...fluid.particles.map(({ force }) => force))
    },
  ],
  'equations solved by hand': [
    1e-9,
    (C) => {
      const shape = new C.Box(new C.Vec3(1, 2, 3))
      const bodies = [1, -2].map(
        (k) => new C.Body({ mass: 3 + k, shape, position: new C.Vec3(k, 0, 1), velocity: new C.Vec3(0, k, 1) }),
      )
      const hinge = new C.HingeConstraint(...bodies, {
        pivotA: new C.Vec3(-1, 0, 0),
        axisA: C.Vec3.UNIT_Y,
        axisB: new C.Vec3(0.1, 1, 0),
      })
      const solver = Object.assign(new C.GSSolver(), { iterations: 2000, tolerance: 0 })
      hinge.enableMotor()
      hinge.setMotorSpeed(9)
      hinge.setMotorMaxForce(2)
      hinge.update()
      for (const equation of hinge.equations) solver.addEquation(equation)
      solver.solve(DT, { bodies })
      return numbers(
        hinge.equations.map(({ multiplier }) => multiplier * DT),
        ...bodies.flatMap((body) => [body.velocity, body.angularVelocity]),
      )
    },
  ],
  'a soft joint': [
    0.01,
    (C) => {
      const world = new C.World({ gravity: new C.Vec3(0, -10, 0) })
      const [hook, load] = [new C.Body(), new C.Body({ mass: 2, position: new C.Vec3(0, -1, 0) })]
      const rod = new C.DistanceConstraint(hook, load)
      rod.distanceEquation.setSpookParams(50, 10, DT)
      world.addBody(load)
      world.addConstraint(rod)
      run(world, 4)
      return [load.position.y, rod.distanceEquation.multiplier / 20]
    },
  ],
  'a joint whose maxForce is too low, at two step lengths': [
    0.01,
    (C) => {
      const world = new C.World({ gravity: new C.Vec3(0, -10, 0) })
      const load = new C.Body({ mass: 2, position: new C.Vec3(0, -1, 0) })
      world.addBody(load)
      world.addConstraint(new C.DistanceConstraint(new C.Body(), load, 1, 0.1))
      return [1 / 60, 1 / 120].map((dt) => (Array.from({ length: 60 }, () => world.step(dt)), load.velocity.y))
    },
  ],
  // The original also turns the overlap into speed.
  'slow balls bouncing': [
    0.2,
    (C) => {
      const world = addGround(C, new C.World())
      world.defaultContactMaterial.restitution = 0.9
      const ball = new C.Body({
        mass: 0.17,
        shape: new C.Sphere(0.03),
        position: new C.Vec3(0, 0.1, 0),
        velocity: new C.Vec3(0, -0.2, 0),
      })
      world.addBody(ball)
      run(world, 1)
      return [ball.velocity.y]
    },
  ],
  'which body of a contact is first': [
    0,
    (C) => {
      const half = new C.Vec3(0.5, 0.5, 0.5)
      const makers = [
        () => new C.Sphere(0.5),
        () => new C.Box(half),
        () => new C.Box(half).convexPolyhedronRepresentation,
        () => new C.Cylinder(0.5, 0.5, 1, 8),
      ]
      const floors = [
        ...makers,
        () => new C.Plane(),
        () =>
          new C.Heightfield(
            [
              [0, 0],
              [0, 0],
            ],
            { elementSize: 3 },
          ),
      ]
      return floors.flatMap((lower, i) =>
        makers.map((upper) => {
          const world = new C.World()
          const floor = new C.Body({
            shape: lower(),
            position: new C.Vec3(i === 5 ? -1 : 0, i === 5 ? -1 : 0, i < 4 ? -0.5 : 0),
          })
          world.addBody(floor)
          world.addBody(new C.Body({ mass: 1, shape: upper(), position: new C.Vec3(0.01, 0.02, 0.4) }))
          world.step(1e-4)
          return +(world.contacts[0].bi === floor)
        }),
      )
    },
  ],
  maths: [
    1e-12,
    (C) => {
      const [u, v, euler] = [new C.Vec3(1, -2, 0.5), new C.Vec3(0.3, 0.7, 2), new C.Vec3()]
      const turns = ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY'].map((order) =>
        new C.Quaternion().setFromEuler(0.4, -1.1, 2, order),
      )
      const [p, q] = turns
      const matrix = new C.Mat3([2, 1, 0, -1, 3, 1, 0.5, 0, 4])
      q.toEuler(euler)
      const box = new C.AABB()
        .setFromPoints([u, v], v, p, 0.1)
        .toLocalFrame(new C.Transform({ position: u, quaternion: q }), new C.AABB())
      const rotations = [
        p.mult(q),
        p.slerp(q, 0.3),
        p.inverse(),
        new C.Quaternion().setFromVectors(u, v),
        p.integrate(u, 0.1, v, p.clone()),
      ]
      return numbers(
        ...turns,
        ...rotations,
        ...q.toAxisAngle(),
        euler,
        matrix.reverse(),
        matrix.solve(u),
        matrix.mmult(u.crossmat()),
        box.lowerBound,
        box.upperBound,
      )
    },
  ],
}

const settings = options()
const report = reporter(settings)
const subject = await library('cannon', settings.product)
const show = (values) => values.map((value) => Number(value.toPrecision(4))).join(', ')

for (const [name, [tolerance, compute]] of Object.entries(FIGURES).filter(([name]) => settings.only.test(name))) {
  try {
    const [wanted, got] = [original('cannon'), subject].map(compute)
    const allowed = tolerance * Math.max(...wanted.map(Math.abs))
    const agrees = wanted.every((value, i) => Math.abs(value - got[i]) <= allowed)
    report.record(name, agrees ? undefined : `got ${show(got)}, expected ${show(wanted)}`)
  } catch (error) {
    report.record(name, brief(error))
  }
}
report.finish()
