// A character on ground that stands still: floors, slopes, steps and walls.
import assert from 'node:assert/strict'
import test from 'node:test'
import { range } from '../support/basics.js'
import { DT, FIGURES, G, HALF_HEIGHT, inBothDimensions, near, SKIN } from './support.js'

const DEGREE = Math.PI / 180
const SPEEDS = [0.2, 2, 30]

/** Walks some way, and fails if it is ever in the air. Returns the way made. */
function walk(s, hero, speed, way, dt = DT) {
  const from = hero.position.x
  hero.walkVelocity.x = speed
  s.run(way / Math.abs(speed), () => assert.ok(hero.isGrounded, `it is in the air at ${hero.position}`), dt)
  return hero.position.x - from
}

inBothDimensions((stage, { C, vec, is3D }) => {
  for (const figure of FIGURES) {
    test(`a ${figure} crosses tiles at its whole speed, and at one height`, () => {
      const s = stage()
      for (const i of range(12)) s.block([i / 2 - 1, i / 2 - 0.5], [-1, 0])
      const hero = s.spawn(0, 0, { figure, walkVelocity: vec(3) })
      s.run(1, () => {
        near(hero.velocity.x, 3, 1e-4)
        near(s.soleOf(hero), 0, 1e-5)
      })
    })

    test(`a ${figure} climbs and descends a step of just its stepHeight at any speed, and no higher one`, () => {
      for (const speed of SPEEDS) {
        for (const stepHeight of [0.04, 0.4]) {
          const s = stage()
          s.floor()
          s.block([0.4, 1.4], [0, stepHeight])
          s.block([2.2, 9], [0, stepHeight + 0.015])
          const hero = s.spawn(0, 0, { figure, stepHeight })
          walk(s, hero, speed, 3)
          near(hero.position.x, 2, 0.11, `the place at ${speed} m/s with steps of ${stepHeight}`)
          near(s.soleOf(hero), 0, 1e-3)
        }
      }
    })

    const obstacles = {
      'a bevelled kerb': (s) =>
        s.terrain([
          [0.4, 0],
          [0.5, 0.3],
          [1.3, 0.3],
          [1.4, 0],
        ]),
      'a thin rail': (s) => s.block([0.9, 0.91], [0, 0.3]),
      'a log': (s) => s.add(new C.Capsule(0.15, 0), 0, 0.9, 0.15),
      'a floating tread': (s) => s.block([0.5, 1.2], [0.28, 0.3]),
      'a sill under a low lintel': (s) => [s.block([0.5, 1], [0, 0.1]), s.block([0.5, 1], [1.93, 3])],
      'narrow stairs': (s) => range(4).map((i) => s.block([0.4 + 0.15 * i, 1.5 - 0.15 * i], [0, 0.22 * (i + 1)])),
    }
    for (const [name, build] of Object.entries(obstacles)) {
      test(`a ${figure} gets over ${name} at any speed, on the ground all the way`, () => {
        for (const speed of [0.5, 3, 30]) {
          const s = stage()
          s.floor()
          build(s)
          near(walk(s, s.spawn(0, 0, { figure }), speed, 2), 2, 0.25, `the way made at ${speed} m/s`)
        }
      })
    }

    test(`a ${figure} walks up and down a ramp of exactly maxSlope, and stands on it`, () => {
      const s = stage()
      s.terrain([
        [-2, 0],
        [1, 0],
        [3, 2],
        [5, 0],
        [9, 0],
      ])
      const hero = s.spawn(0, 0, { figure, stepHeight: 0 })
      near(walk(s, hero, 4, 2), 2, 1e-3)
      near(hero.velocity.y, 4, 1e-3, 'v tan θ')
      near(hero.groundNormal.x, -Math.SQRT1_2, 1e-4)
      hero.walkVelocity.x = 0
      const place = hero.position.clone()
      s.run(2)
      near(hero.position.distanceTo(place), 0, 1e-5)
      assert.equal(hero.sleepState, C.Body.SLEEPING)
      near(walk(s, hero, 4, 4), 4, 1e-3)
    })

    test(`a ${figure} slides down a steeper slope at g sin θ, and cannot walk up it`, () => {
      const s = stage()
      const angle = 50 * DEGREE
      s.terrain([
        [-9, 0],
        [0, 0],
        [9 * Math.cos(angle), 9 * Math.sin(angle)],
      ])
      const hero = s.spawn(4, 4 * Math.tan(angle) + 0.4, { figure })
      s.run(0.3)
      const speed = hero.velocity.length()
      s.run(0.5, () => assert.equal(hero.isGrounded, false))
      near(hero.velocity.length() - speed, 0.5 * G * Math.sin(angle), 0.01)
      s.run(1)
      walk(s, hero, 5, 5)
      near(s.soleOf(hero), 0, 1e-3)
    })

    test(`a ${figure} that is wedged in a pit is grounded, and jumps v² / 2g`, () => {
      const s = stage()
      s.terrain([
        [-2, 5],
        [0, 0],
        [1.5, 5],
      ])
      const hero = s.spawn(0, 3, { figure })
      s.run(2)
      assert.equal(hero.isGrounded, true)
      const bottom = hero.position.y
      hero.jump(5)
      s.run(0.5)
      near(hero.position.y - bottom, 25 / (2 * G), 1e-3)
    })

    test(`a ${figure} that is put in the ground comes straight up, with no speed`, () => {
      const floors = [
        (s) => range(9).map((i) => s.block([0.29 + i - 4, 0.29 + i - 3], [-3, 0])),
        (s) => s.terrain(range(41).map((i) => [i / 10 - 2, 0])),
      ]
      for (const build of floors) {
        const s = stage()
        build(s)
        const hero = s.spawn(0, -0.5, { figure })
        near(s.soleOf(hero), 0, 1e-3)
        near(hero.position.x, 0, 1e-3)
        near(hero.velocity.length(), 0, 1e-6)
      }
    })

    test(`a ${figure} walks as well a thousand kilometres out, on a floor as wide`, () => {
      const s = stage()
      s.block([1e6 - 1e5, 1e6 + 1e5], [-1, 0], { depth: 1e5 })
      s.block([1e6 + 1, 1e6 + 3], [0, 0.3])
      const hero = s.spawn(1e6, 0, { figure })
      near(walk(s, hero, 2, 2), 2, 0.02)
      near(s.soleOf(hero), 0.3, 1e-3)
    })
  }

  test('slideShape follows a step down that is within its snap distance, whatever it can climb', () => {
    const s = stage()
    s.floor()
    s.block([1, 5], [0, 0.3])
    for (const stepHeight of [0, 0.2]) {
      const from = vec(2, 0.3 + HALF_HEIGHT + SKIN)
      const slide = s.world.slideShape(new C.Capsule(0.3, 1.2), from, vec(-2), { stepHeight, snapDistance: 0.4 })
      near(slide.displacement.distanceTo(vec(-2, -0.3)), 0, 1e-3)
    }
  })

  test('a round foot slides off the edge of a drop that it could not climb', () => {
    const s = stage()
    s.floor()
    s.block([-2, 0], [0, 1])
    const hero = s.spawn(0, 1)
    hero.walkVelocity.x = 1
    s.run(0.25)
    hero.walkVelocity.x = 0
    s.run(1)
    near(s.soleOf(hero), 0, 1e-3)
  })

  test('a jump follows its parabola at any step length, and a ceiling ends the rise', () => {
    for (const dt of [1 / 20, 1 / 500]) {
      const s = stage()
      s.floor()
      s.block([-1, 1], [2.8, 3])
      const hero = s.spawn()
      hero.jump(6)
      s.run(0.1, undefined, dt)
      near(s.soleOf(hero), 6 * 0.1 - (G * 0.1 ** 2) / 2, 1e-4)
      s.run(0.15, undefined, dt)
      assert.ok(hero.velocity.y <= 0 && s.soleOf(hero) < 1, `it goes on at ${hero.velocity.y}`)
    }
  })

  test('on a small planet it walks all the way round, upright', () => {
    const s = stage()
    s.add(s.ball(5), 0, 0, 0)
    const hero = s.spawn(0, 5)
    const radius = 5 + SKIN + HALF_HEIGHT
    s.run((2 * Math.PI * radius) / 6, () => {
      const up = hero.position.unit()
      hero.up = up
      hero.walkVelocity = vec(6 * up.y, -6 * up.x)
      assert.equal(hero.isGrounded, true)
      near(hero.position.length(), radius, 1e-3)
      near(hero.vectorToWorldFrame(vec(0, 1)).dot(up), 1, 1e-3)
    })
    near(hero.position.distanceTo(vec(0, radius)), 0, 0.15)
  })

  test('when gravity turns over, it falls to the ceiling and stands there', () => {
    const s = stage()
    s.floor()
    const ceiling = s.block([-5, 5], [4, 5])
    const hero = s.spawn()
    s.run(2)
    s.world.gravity.y = G
    s.run(1)
    assert.equal(hero.groundBody, ceiling)
    near(hero.vectorToWorldFrame(vec(0, 1)).y, -1, 1e-5)
  })

  test('in a world of pixels, it climbs a step of 0.4 m and pushes with 500 N', () => {
    const s = stage({ unitsPerMeter: 50, gravity: vec(0, 500) })
    s.world.defaultContactMaterial.friction = 0.5
    s.block([-500, 900], [0, 50], { depth: 500 })
    s.block([50, 900], [-19, 0], { depth: 500 })
    const crate = s.block([150, 250], [-69, -19], { mass: 60, depth: 50 })
    const hero = new C.Character({ shape: new C.Capsule(15, 60), position: vec(0, -46), walkVelocity: vec(100) })
    s.world.addBody(hero)
    s.run(3)
    near(hero.position.y, -19 - 45, 0.5)
    near(crate.velocity.x, 100, 2)
  })

  if (!is3D) return

  test('it slides along a wall with all of its speed that is not into the wall, and up a step that it meets there', () => {
    for (const figure of FIGURES) {
      const s = stage()
      s.floor()
      s.add(s.box(9, 3, 1), 0, 0, 0).position.z = 1.3 + SKIN
      s.block([0.5, 9], [0, 0.3])
      const hero = s.spawn(0, 0, { figure, walkVelocity: vec(0.1, 0, 5) })
      s.run(8)
      near(hero.position.x, 0.8, 0.06)
      near(s.soleOf(hero), 0.3, 1e-3)
    }
  })

  test('in a world whose up is z, it stands up by itself and walks over a heightfield', () => {
    const s = stage({ gravity: vec(0, 0, -G) })
    const heights = range(20).map((i) => range(20).map((j) => 0.3 * Math.sin(i) * Math.cos(0.7 * j)))
    s.add(new C.Heightfield(heights), 0, -3, -10)
    const hero = new C.Character({ shape: new C.Capsule(0.3, 1.2) })
    s.world.addBody(hero)
    s.run(0.5)
    near(hero.vectorToWorldFrame(vec(0, 1)).z, 1, 1e-5)
    near(walk(s, hero, 5, 10), 10, 1e-3)
  })

  test('a lock on an axis keeps it in its plane against a slanted wall', () => {
    const s = stage()
    s.floor()
    s.add(s.box(0.1, 3, 3), 0, 1, 0, { quaternion: new C.Quaternion().setFromEuler(0, 0.6, 0) })
    const hero = s.spawn(0, 0, { linearFactor: vec(1, 1, 0), walkVelocity: vec(3, 0, 1) })
    s.run(1)
    assert.equal(hero.position.z, 0)
    assert.ok(hero.position.x < 0.6)
  })
})
