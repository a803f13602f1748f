import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Circle } from 'clatter-physics/2d'
import { Vec3 } from 'clatter-physics/3d'
import { groundHeight as ground2d } from '../../scenes/2d/car.ts'
import { add } from '../../scenes/2d/parts.ts'
import { groundHeight as ground3d } from '../../scenes/3d/car.ts'
import { CRATE, STACK } from '../../scenes/3d/robot-arm.ts'
import { SCENES } from '../../scenes/index.ts'
import { advance } from '../../scenes/scene.ts'

const gapOf = (joint) => joint.getWorldPivotA().distanceTo(joint.getWorldPivotB())
const below = (value, limit, what) => assert.ok(value < limit, `${what}: ${value} is not below ${limit}`)

for (const dimension of ['2d', '3d']) {
  test(`${dimension} ragdolls fall downstairs in one piece, within their limits, and come to rest`, () => {
    const stage = SCENES[`${dimension}/ragdoll`].create()
    const { constraints, bodies } = stage.world
    advance(stage, 16, () => below(Math.max(...constraints.map(gapOf)), 0.08, 'the widest joint'))
    for (const joint of constraints) {
      below(gapOf(joint), 0.01, 'a joint at rest')
      if (joint.twistAngle === undefined) {
        below(Math.max(joint.limits.lower - joint.angle, joint.angle - joint.limits.upper), 0.05, 'past a limit')
      } else {
        const [a, b] = [joint.bodyA, joint.bodyB].map((body) => body.vectorToWorldFrame(Vec3.UNIT_Y))
        below(Math.acos(Math.min(1, a.dot(b))) - joint.angle, 0.05, 'outside a cone')
      }
    }
    for (const body of bodies.filter(({ mass }) => mass > 0)) {
      below(body.velocity.length(), 0.2, 'speed')
      below(0, body.position.y, 'the floor')
    }
  })

  test(`the ${dimension} car drives over the hills, upright and above the ground`, () => {
    const stage = SCENES[`${dimension}/car`].create()
    const chassis = stage.follow
    advance(stage, 10, () => {
      const { x, y, z } = chassis.position
      below((dimension === '2d' ? ground2d(x) : ground3d(x, z)) + 0.3, y, 'the ground')
      below(
        0.5,
        dimension === '2d' ? Math.cos(chassis.angle) : chassis.vectorToWorldFrame(Vec3.UNIT_Y).y,
        'uprightness',
      )
    })
    below(30, chassis.position.x, 'the distance')
  })

  test(`the ${dimension} bridge sags and carries its cargo`, () => {
    const stage = SCENES[`${dimension}/bridge`].create()
    advance(stage, 8)
    for (const { position } of stage.cargo) assert.ok(position.y > -1.6 && position.y < 0.6, `cargo at ${position}`)
    for (const joint of stage.world.constraints) {
      below(gapOf(joint), (dimension === '3d' ? joint.limits.upper : 0) + 0.02, 'a joint')
    }
  })
}

test('the 2d bridge breaks under a load beyond its strength', () => {
  const stage = SCENES['2d/bridge'].create()
  advance(stage, 4)
  assert.ok(stage.joints.every((joint) => !joint.isBroken))
  const boulder = add(stage.world, new Circle(1), 0, 4, 4000)
  let lowest = Infinity
  advance(stage, 3, () => (lowest = Math.min(lowest, boulder.position.y)))
  assert.ok(stage.joints.some((joint) => joint.isBroken))
  below(lowest, -2.5, 'the boulder')
  advance(stage, 5)
  advance(stage, 2, () => below(boulder.position.y, -2.5, 'the boulder, once it has settled'))
})

test('the robot arm stacks its crates to within 5 mm, and then sleeps', () => {
  const stage = SCENES['3d/robot-arm'].create()
  advance(stage, 27, () => below(Math.max(...stage.world.constraints.map(gapOf)), 0.002, 'the widest joint'))
  assert.equal(stage.report(), '4 of 4 crates stacked')
  stage.crates.forEach(({ position, quaternion }, i) => {
    below(position.distanceTo(new Vec3(STACK[0], (i + 0.5) * CRATE, STACK[1])), 0.005, `crate ${i}'s error`)
    below(quaternion.toAxisAngle()[1], 0.01, `crate ${i}'s turn`)
  })
  assert.equal(stage.world.hasActiveBodies, false)
})
