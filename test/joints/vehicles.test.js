import assert from 'node:assert/strict'
import test from 'node:test'
import * as solid from 'clatter-physics/3d'
import { G, near, sceneOf } from './support.js'

const { Box, RaycastVehicle, RigidVehicle, Vec3 } = solid
const CORNERS = [
  [1.5, 1],
  [1.5, -1],
  [-1.5, 1],
  [-1.5, -1],
].map(([x, z]) => new Vec3(x, 0, z))

function road(options) {
  const scene = sceneOf(solid, options)
  scene.world.defaultContactMaterial.friction = 1
  return { ...scene, ground: scene.add(0, 0, -1, { shape: new Box(new Vec3(200, 1, 200)) }) }
}

function raycastCar(wheel, options) {
  const scene = road(options)
  const chassis = scene.make(200, 0, 0.9, { shape: new Box(new Vec3(2, 0.2, 1)) })
  const car = new RaycastVehicle({ chassisBody: chassis })
  const mounting = {
    directionLocal: new Vec3(0, -1, 0),
    axleLocal: new Vec3(0, 0, 1),
    radius: 0.4,
    suspensionRestLength: 0.5,
  }
  const springs = { suspensionStiffness: 25, dampingCompression: 3, dampingRelaxation: 3 }
  for (const corner of CORNERS) car.addWheel({ ...mounting, ...springs, ...wheel, chassisConnectionPointLocal: corner })
  car.addToWorld(scene.world)
  scene.run(1.5)
  return { ...scene, car, chassis, eachWheel: (action) => CORNERS.forEach((_, i) => action(i)) }
}

test('a raycast vehicle sags by g / 4k and stands still', () => {
  const { car, chassis } = raycastCar()
  near(chassis.position.y, 0.9 - G / 100, 0.002)
  near(chassis.velocity.length(), 0, 0.002)
  car.updateWheelTransform(0)
  near(car.getWheelTransformWorld(0).position.y, 0.4, 0.002)
  assert.ok(car.numWheelsOnGround === 4 && car.wheelInfos[0].isInContact)
})

test('it speeds up at F / m, and its brakes take their impulse in each step', () => {
  const { car, chassis, eachWheel, run } = raycastCar()
  eachWheel((i) => car.applyEngineForce(150, i))
  run(2)
  near(chassis.velocity.x, 6, 0.05)
  near(car.currentVehicleSpeedKmHour, 6 * 3.6, 0.4)
  eachWheel((i) => (car.applyEngineForce(0, i), car.setBrake(2.5, i)))
  run(1)
  near(chassis.velocity.x, 6 - (4 * 2.5 * 60) / 200, 0.05)
})

test('it turns at v tan δ / wheelbase while it grips, and slides at μ g when it cannot', () => {
  const turning = raycastCar()
  turning.chassis.velocity.x = 3
  for (const i of [0, 1]) turning.car.setSteeringValue(0.2, i)
  turning.run(1.5)
  near(turning.chassis.angularVelocity.y, (turning.chassis.velocity.length() * Math.tan(0.2)) / 3, 0.01)

  const { car, chassis, run } = raycastCar({ frictionSlip: 0.5 })
  chassis.velocity.z = 10
  run(1)
  assert.ok(car.sliding)
  near(chassis.velocity.z, 10 - 0.5 * G, 0.1)
})

test('its wheels pass through sensors, and load the body under them', () => {
  const { add, chassis, ground, hook, join, run } = raycastCar()
  add(0, 0, 0, { shape: new Box(new Vec3(5, 0.2, 5)), isTrigger: true })
  ground.position.y = -50
  const deck = add(300, 0, -0.5, { shape: new Box(new Vec3(3, 0.5, 3)) })
  const lock = join(new solid.LockConstraint(hook(0, -0.5), deck))
  run(2)
  near(lock.reactionForce.y, 500 * G, 20)
  near(chassis.position.y, 0.8, 0.01)
})

test('a parked vehicle sleeps, and wakes when it is driven', () => {
  const { car, chassis, run } = raycastCar({}, { allowSleep: true })
  run(1.5)
  assert.equal(chassis.sleepState, solid.Body.SLEEPING)
  car.applyEngineForce(400, 2)
  run(1)
  near(chassis.velocity.x, 2, 0.1)
  near(chassis.position.y, 0.8, 0.01)
})

test('a sleeping vehicle follows the ground down', () => {
  for (const drop of [0.05, 2]) {
    const { chassis, ground, run } = raycastCar({}, { allowSleep: true })
    run(1.5)
    ground.position.y -= drop
    run(2.5)
    near(chassis.position.y, 0.8 - drop, 0.01)
  }
})

test('bad input to a vehicle names the field', () => {
  const { car } = raycastCar()
  assert.throws(() => car.addWheel({ radius: NaN }), /RangeError: RaycastVehicle: radius/)
  assert.throws(() => car.setBrake(1, 4), /wheelIndex must be below 4/)
  assert.throws(() => car.applyEngineForce(undefined, 0), /TypeError: .*engineForce/)
  assert.equal(car.wheelInfos.length, 4)
})

test("a rigid vehicle's motors drive it at ω r, round a circle of radius wheelbase / tan δ", () => {
  const { ball, make, run, world } = road()
  const car = new RigidVehicle({ chassisBody: make(20, 0, 0.5, { shape: new Box(new Vec3(1.5, 0.2, 0.7)) }) })
  for (const position of CORNERS) car.addWheel({ body: make(2, 0, 0, { shape: ball(0.5) }), position })
  car.addToWorld(world)
  for (const i of [2, 3]) car.setMotorSpeed(-4, i)
  run(1.5)
  near(car.getWheelSpeed(2), -4, 0.02)
  near(car.chassisBody.velocity.x, 2, 0.02)
  for (const i of [2, 3]) car.disableMotor(i)
  for (const i of [0, 1]) car.setSteeringValue(0.4, i)
  run(1.5)
  const speed = car.chassisBody.vectorToLocalFrame(car.chassisBody.velocity).x
  assert.ok(speed > 1.6, `it scrubbed down to ${speed} m/s`)
  near(car.chassisBody.angularVelocity.y, (speed * Math.tan(0.4)) / 3, 0.01)
  car.removeFromWorld(world)
  assert.deepEqual([world.bodies.length, world.constraints.length], [1, 0])
})

test('a rigid vehicle that goes to another world is no longer driven or saved by the first', () => {
  const [first, second] = [new solid.World(), new solid.World()]
  const car = new RigidVehicle()
  car.setWheelForce(10, car.addWheel())
  car.addToWorld(first)
  car.addToWorld(second)
  first.step(1 / 60)
  assert.ok(car.wheelBodies[0].torque.isZero())
  assert.deepEqual([first.listVehicles().length, second.listVehicles().length], [0, 1])
})

test('a raycast vehicle that is removed from a world that it is not in still stands on its wheels', () => {
  const { car, chassis, run } = raycastCar()
  car.removeFromWorld(new solid.World())
  chassis.wakeUp()
  run(0.5)
  near(chassis.position.y, 0.9 - G / 100, 0.002)
})
