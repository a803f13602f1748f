// Friction that games are tuned to, beside cannon-es itself.
import test from 'node:test'
import * as original from 'cannon-es'
import * as CANNON from 'clatter-physics/cannon'
import { DT, near } from '../support/kit.js'

function stageOf(C, gravity, friction) {
  const world = new C.World({ gravity: new C.Vec3(0, -gravity, 0) })
  world.defaultContactMaterial.friction = friction
  const quaternion = new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0)
  world.addBody(new C.Body({ shape: new C.Plane(), quaternion }))
  const add = (shape, mass, position, options) => {
    const body = new C.Body({ mass, shape, position: new C.Vec3(...position), ...options })
    world.addBody(body)
    return body
  }
  return { world, add }
}

/** The angle that a car turns through in 1.5 s. Both rear wheels turn at one speed, so some tyre has to slip. */
function turnOfCar(C) {
  const { world, add } = stageOf(C, 9.82, 0.3)
  const chassis = add(new C.Box(new C.Vec3(1.37, 0.1, 0.68)), 2.8, [0, 0.32, 0])
  const hingeAt = (x, z) => {
    const wheel = add(new C.Sphere(0.32), 1.6, [x, 0.32, z])
    const axes = { axisA: new C.Vec3(0, 0, 1), axisB: new C.Vec3(0, 0, 1) }
    const hinge = new C.HingeConstraint(chassis, wheel, { pivotA: new C.Vec3(x, 0, z), ...axes })
    world.addConstraint(hinge)
    return hinge
  }
  const [front, rear] = [-1.37, 1.37].map((x) => [hingeAt(x, 1), hingeAt(x, -1)])
  let turn = 0
  for (const hinge of rear) hinge.enableMotor()
  for (let step = 0; step < 165; step++) {
    const steer = 0.35 * Math.min(1, Math.max(0, step - 75) / 10)
    for (const hinge of rear) hinge.setMotorSpeed(-24.5 * Math.min(1, step / 45))
    for (const hinge of front) hinge.axisA.set(Math.sin(steer), 0, Math.cos(steer))
    world.step(DT)
    turn += chassis.angularVelocity.y * DT
  }
  return Math.abs(turn)
}

test('a car on hinges turns as far as in cannon-es', () => {
  const wanted = turnOfCar(original)
  near(turnOfCar(CANNON), wanted, 0.08 * wanted)
})

/** The speed that a sliding coin loses in the step in which it lands on its rim, in units of μ g. */
function gripOfLanding(C, tilt) {
  const { world, add } = stageOf(C, 10, 0.002)
  const coin = add(new C.Cylinder(0.5, 0.5, 0.125, 12), 1, [0, 0, 0], { linearDamping: 0 })
  coin.quaternion.setFromEuler(tilt, 0, 0)
  coin.position.y = 0.5 * Math.sin(tilt) + 0.0625 * Math.cos(tilt) + 0.03
  coin.velocity.set(9, -9, 0)
  while (coin.velocity.x === 9) world.step(DT)
  return (9 - coin.velocity.x) / (0.002 * 10)
}

test('a landing coin grips with every vertex that cannon-es finds buried, and not only with the deepest', () => {
  for (const tilt of [0.7, 1, 1.3]) near(gripOfLanding(CANNON, tilt), gripOfLanding(original, tilt), 0.1)
})

/** How far a box gets in a second at 6 m/s, which is 10 cm a step. It first reaches 5 mm into a lip. */
function wayOverLip(C, lip) {
  const { world, add } = stageOf(C, 10, 0)
  const player = add(new C.Box(new C.Vec3(0.4, 0.8, 0.4)), 1, [0, 0.8, 0], { fixedRotation: true, linearDamping: 0 })
  add(new C.Box(new C.Vec3(20, 1, 5)), 0, [21.395, lip - 1, 0])
  for (let step = 0; step < 60; step++) {
    player.velocity.x = 6
    world.step(DT)
  }
  return player.position.x
}

test("a lip that has stopped a player goes on doing so, unless it is under a quarter of a step's way", () => {
  for (const lip of [0.018, 0.032]) near(wayOverLip(CANNON, lip), wayOverLip(original, lip), 0.4)
})
