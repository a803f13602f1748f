import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Circle, DragConstraint } from 'clatter-physics/2d'
import { Quaternion, Vec3 } from 'clatter-physics/3d'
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
    // About one drive in a hundred is knocked off course by a bump, and loses seconds.
    const distances = [0, 0.001, 0.002].map((nudge) => {
      const stage = SCENES[`${dimension}/car`].create()
      const chassis = stage.follow
      chassis.velocity.x = nudge
      advance(stage, 10, () => {
        const { x, y, z } = chassis.position
        below((dimension === '2d' ? ground2d(x) : ground3d(x, z)) + 0.3, y, 'the ground')
        below(
          0.5,
          dimension === '2d' ? Math.cos(chassis.angle) : chassis.vectorToWorldFrame(Vec3.UNIT_Y).y,
          'uprightness',
        )
      })
      return chassis.position.x
    })
    below(30, distances.sort((a, b) => a - b)[1], 'the median distance')
  })

  test(`the ${dimension} car starts again if it is dropped off the terrain, or on its roof`, () => {
    for (const isOverturned of [false, true]) {
      const stage = SCENES[`${dimension}/car`].create()
      const [chassis, car] = [stage.follow, stage.world.bodies.slice(stage.world.bodies.indexOf(stage.follow))]
      const start = chassis.position.clone()
      for (const { position } of car) position.set(position.x + (isOverturned ? -8 : -60), position.y, position.z)
      for (const body of isOverturned ? car : []) {
        body.position.set(-16 - body.position.x, 2.5 - body.position.y, body.position.z)
        if (dimension === '2d') body.angle += Math.PI
        else body.quaternion = new Quaternion(0, 0, 1, 0).mult(body.quaternion)
      }
      let hasReturned = false
      advance(stage, 6, () => (hasReturned ||= chassis.position.distanceTo(start) === 0))
      assert.ok(hasReturned, `it is at ${chassis.position}`)
    }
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
  assert.ok(stage.joints.every((joint) => joint.isEnabled))
  const boulder = add(stage.world, new Circle(1), 0, 4, 4000)
  let lowest = Infinity
  advance(stage, 3, () => (lowest = Math.min(lowest, boulder.position.y)))
  assert.equal(stage.report(), 'The bridge is broken')
  below(lowest, -2.5, 'the boulder')
  advance(stage, 5)
  advance(stage, 2, () => below(boulder.position.y, -2.5, 'the boulder, once it has settled'))
})

test('a jerk on a crate breaks one hinge of the 2d bridge', () => {
  for (const crate of [0, 2, 3]) {
    const { world, cargo, joints } = SCENES['2d/bridge'].create()
    advance({ world }, 2)
    const drag = new DragConstraint(cargo[crate])
    world.addConstraint(drag)
    drag.target.y -= 3.5
    advance({ world }, 1)
    assert.equal(joints.filter((joint) => !joint.isEnabled).length, 1)
  }
})

test('the 3d car steers back to its track from wherever it is put down, and keeps to it', () => {
  for (const [z, heading] of [
    [9, 1.2],
    [-5, Math.PI],
  ]) {
    const stage = SCENES['3d/car'].create()
    const turn = new Quaternion().setFromAxisAngle(Vec3.UNIT_Y, heading)
    for (const body of stage.world.bodies.slice(-5)) {
      body.position = turn.vmult(body.position).vadd(new Vec3(20, 2, z))
      body.quaternion = turn.mult(body.quaternion)
    }
    advance(stage, 15)
    const reached = []
    advance(stage, 45, () => {
      below(Math.abs(stage.follow.position.z), 4, 'the distance from the track')
      reached.push(stage.follow.position.x)
    })
    assert.ok(Math.min(...reached) < 0 && Math.max(...reached) > 60)
  }
})

test("the crane's chain carries a thousand times a link's mass through a wall", () => {
  const crane = SCENES['3d/crane'].create()
  advance(crane, 0.8, () => below(crane.stretch(), 0.001, 'the stretch in a free swing'))
  advance(crane, 5, () => below(crane.stretch(), 0.084, 'the stretch among the bricks, of 8.4 m'))
  assert.match(crane.report(), /^[1-3]\d of 60 bricks down/)
  const start = crane.trolley.position.clone()
  crane.control({ x: 0, z: 1 })
  advance(crane, 1, () => crane.control({ x: 0, z: 1 }))
  const moved = crane.trolley.position.vsub(start)
  assert.ok(moved.z > 1.5 && Math.abs(moved.x) < 0.2, `the trolley moved by ${moved}`)
})

test('the robot arm takes no crate that has been moved from under its cup', () => {
  const stage = SCENES['3d/robot-arm'].create()
  stage.crates[0].position.x -= 1.5
  advance(stage, 4, () => below(stage.crates[0].position.y, CRATE, 'its height'))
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
