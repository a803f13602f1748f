import assert from 'node:assert/strict'
import test from 'node:test'
import * as CANNON from 'clatter-physics/cannon'
import { near, sceneOf } from '../joints/support.js'

const { SLEEPING, AWAKE } = CANNON.Body

function listen(body) {
  const heard = []
  for (const type of ['sleep', 'wakeup']) body.addEventListener(type, () => heard.push(type))
  return heard
}

test('a body that is put to sleep sleeps through being placed and edited, in silence, until it is pushed', () => {
  const { add, run, vec } = sceneOf(CANNON)
  const body = add(1, 0, 0)
  const heard = listen(body)
  body.sleep()
  body.position.y = 50
  assert.equal(body.sleepState, SLEEPING)
  run(0.1)
  Object.assign(body, { mass: 2, collisionResponse: false, collisionFilterMask: 0 })
  run(0.5)
  assert.deepEqual([body.position.y, body.sleepState, heard], [50, SLEEPING, []])
  body.position.y = 60
  body.applyImpulse(vec(2, 0))
  run(0.5)
  near(body.position.x, 0.5, 1e-3)
  assert.deepEqual(heard, ['wakeup'])
})

test('the spare bodies of a pool lie in one place, undisturbed by those that come and go', () => {
  const { add, run } = sceneOf(CANNON)
  const pool = [0, 1, 2, 3].map((i) => add(1, 3 * i, 0))
  const heard = listen(pool[0])
  const park = (body) => {
    body.sleep()
    body.position.set(0, -100, 0)
    run(0.1)
  }
  pool.forEach(park)
  pool[2].wakeUp()
  pool[2].position.set(0, 0, 0)
  run(0.5)
  assert.ok(pool[2].position.y < -1)
  park(pool[2])
  for (const body of pool) assert.deepEqual([body.position.toArray(), body.sleepState], [[0, -100, 0], SLEEPING])
  assert.deepEqual(heard, [])
})

test('a body that was put to sleep wakes when it is struck, and later falls asleep with the usual event', () => {
  const { add, box, run } = sceneOf(CANNON, { allowSleep: true })
  add(0, 0, -1, { shape: box(20, 0.5) })
  const body = add(1, 0, 0)
  const heard = listen(body)
  body.sleep()
  add(1, 0, 2)
  run(4)
  assert.deepEqual(heard, ['wakeup', 'sleep'])
  body.position.x = 5
  assert.equal(body.sleepState, AWAKE)
})

test('bodies on springs fall asleep, and wake when the hook is moved', () => {
  const { add, hook, run, world } = sceneOf(CANNON, { allowSleep: true })
  const chain = [hook(0, 0), add(1, 0, -2.2), add(1, 0, -4.3)]
  const springs = [0, 1].map((i) => new CANNON.Spring(chain[i], chain[i + 1], { restLength: 2, damping: 10 }))
  world.addEventListener('postStep', () => springs.forEach((spring) => spring.applyForce()))
  run(4)
  assert.deepEqual([chain[1].sleepState, chain[2].sleepState], [SLEEPING, SLEEPING])
  run(1, () => (chain[0].position.y += 1 / 60))
  run(4)
  near(chain[2].position.y, -3.3, 0.05)
})

test('a turning body gets sleepy once √(v² + ω²) is under its limit, whatever its size', () => {
  for (const radius of [0.05, 1, 20]) {
    for (const [spin, expected] of [
      [0.07, CANNON.Body.SLEEPY],
      [0.09, CANNON.Body.AWAKE],
    ]) {
      const world = new CANNON.World({ allowSleep: true })
      const body = new CANNON.Body({ mass: 1, shape: new CANNON.Sphere(radius), sleepSpeedLimit: 0.1 })
      body.velocity.x = 0.06
      body.angularVelocity.z = spin
      world.addBody(body)
      for (let i = 0; i < 5; i++) world.step(1 / 60)
      assert.equal(body.sleepState, expected, `a radius of ${radius} at ${spin} rad/s`)
    }
  }
})
