// A character among bodies that move: platforms, crates, joints and other characters.
import assert from 'node:assert/strict'
import test from 'node:test'
import { range } from '../support/basics.js'
import { DT, FIGURES, G, inBothDimensions, near, record } from './support.js'

inBothDimensions((stage, { C, vec, is3D, spinning }) => {
  test('it keeps its place on a platform that turns back at once, however that is driven', () => {
    for (const drive of [(deck, v) => (deck.velocity = v), (deck, v) => deck.moveTo(deck.position.vadd(v.scale(DT)))]) {
      const s = stage()
      const deck = s.block([-2, 2], [-0.1, 0], { type: C.Body.KINEMATIC })
      const hero = s.spawn()
      s.run(2)
      const place = hero.position.vsub(deck.position)
      s.run(2, (i) => {
        near(hero.position.vsub(deck.position).distanceTo(place), 0, 1e-3)
        assert.equal(hero.groundBody, deck)
        drive(deck, vec(8, 6).scale(i % 40 < 20 ? 1 : -1))
      })
    }
  })

  test('a conveyor carries it, and a jump keeps the speed of the belt', () => {
    const belts = [
      (s) => s.block([-9, 9], [-1, 0], { velocity: vec(2) }),
      (s) => s.floor().on('preSolve', (contact) => (contact.surfaceVelocity.x = 2)),
    ]
    for (const build of belts) {
      const s = stage()
      build(s)
      const hero = s.spawn()
      const from = hero.position.x
      s.run(2)
      hero.jump(5)
      s.run(0.5)
      near(hero.position.x - from, 5, 1e-3)
    }
  })

  test('a fast, thin wall takes it along, and one that it runs ahead of adds nothing', () => {
    for (const [wallSpeed, walkSpeed] of [
      [40, 0],
      [3, 3],
    ]) {
      const s = stage()
      s.floor()
      const hero = s.spawn(0, 0, { walkVelocity: vec(walkSpeed) })
      const wall = s.block([-0.32, -0.31], [0.01, 3], { type: C.Body.KINEMATIC, velocity: vec(wallSpeed) })
      wall.position.x += hero.position.x
      s.run(0.5, () => near(hero.position.x - wall.position.x, 0.31, 0.02))
    }
  })

  test('a press does not force it through the floor', () => {
    const s = stage()
    s.terrain([
      [-5, 0],
      [5, 0],
    ])
    const hero = s.spawn()
    s.block([-3, 3], [2, 2.5], { type: C.Body.KINEMATIC, velocity: vec(0, -1) })
    s.run(1, () => assert.ok(s.soleOf(hero) > -0.003))
  })

  for (const figure of FIGURES) {
    test(`a ${figure} speeds a crate up at (F − μ m g) / m, and then pushes it at walking speed`, () => {
      const s = stage()
      s.world.defaultContactMaterial.friction = 0.5
      s.floor()
      const crate = s.block([0.304, 2.304], [0, 1], { mass: 80, depth: 1 })
      const hero = s.spawn(0, 0, { figure })
      hero.walkVelocity.x = 2
      s.run(1)
      near(crate.velocity.x, (500 - 0.5 * 80 * G) / 80, 0.05)
      s.run(1.5)
      s.run(0.5, () => near(hero.velocity.x, 2, 0.02))
    })

    test(`a ${figure} kicks a ball along, and steps onto a pallet`, () => {
      const s = stage()
      s.floor()
      const ball = s.add(s.ball(0.11), 0.4, 1, 0.11)
      const hero = s.spawn(0, 0, { figure, walkVelocity: vec(3) })
      s.run(1, () => near(s.soleOf(hero), 0, 0.01))
      assert.ok(ball.position.x > hero.position.x && ball.velocity.x < 4, `the ball goes at ${ball.velocity.x}`)
      s.world.removeBody(ball)
      const pallet = s.block([4, 6], [0, 0.15], { mass: 25, depth: 1 })
      s.run(0.6)
      assert.equal(hero.groundBody, pallet)
      near(pallet.position.x, 5, 0.05)
    })

    test(`a ${figure} stands still on a box of 1 kg, and both fall asleep`, () => {
      const s = stage()
      s.floor()
      s.block([-0.4, 0.4], [0, 0.5], { mass: 1, depth: 0.4 })
      const hero = s.spawn(0, 0.8, { figure })
      s.run(3)
      assert.equal(s.world.hasActiveBodies, false)
      near(s.soleOf(hero), 0.5, 0.01)
    })

    test(`a ${figure} crosses a bridge of light planks, which bears its weight`, () => {
      const s = stage()
      s.block([-3, 0], [-1, 0])
      const banks = [s.block([-3, -0.1], [-1, -0.5]), s.block([6, 12], [-1, 0])]
      const planks = range(12).map((i) =>
        s.block([i / 2, (i + 1) / 2], [-0.1, 0], { mass: 3, depth: 1, linearDamping: 0.5 }),
      )
      const axes = is3D ? { axisA: vec(0, 0, 1), axisB: vec(0, 0, 1) } : {}
      ;[...planks, banks[1]].forEach((b, i) => {
        const a = planks[i - 1] ?? banks[0]
        const [pivotA, pivotB] = [a, b].map((body) => body.pointToLocalFrame(vec(i / 2, -0.05)))
        if (i === 0) pivotA.x += 0.08
        s.world.addConstraint(new C.HingeConstraint(a, b, { pivotA, pivotB, ...axes }))
      })
      s.run(4)
      const hero = s.spawn(-1, 0, { figure, walkVelocity: vec(2) })
      let airborne = 0
      s.run(4.5, () => (airborne += !hero.isGrounded))
      near(hero.position.x, 8, 0.4)
      assert.ok(airborne < 3, `it is in the air for ${airborne} steps`)
    })
  }

  test('a platform on a rod feels its weight', () => {
    const s = stage()
    const platform = s.block([-1, 1], [-0.1, 0], { mass: 5, depth: 1, fixedRotation: true })
    const rod = new C.DistanceConstraint(new C.Body({ position: vec(0, -3) }), platform)
    s.world.addConstraint(rod)
    s.spawn(0, 0, { mass: 90 })
    s.run(0.9)
    near(rod.reactionForce.y, 95 * G, 5)
  })

  test('it pushes a heavy crate through a light one, at nearly its walking speed', () => {
    const s = stage()
    s.floor()
    s.block([0.5, 1.5], [0, 0.8], { mass: 3, depth: 0.5 })
    const heavy = s.block([1.5, 3.5], [0, 1], { mass: 60, depth: 1 })
    s.spawn(0, 0, { walkVelocity: vec(1) })
    s.run(2)
    const from = heavy.position.x
    s.run(3)
    near(heavy.position.x - from, 3, 0.4)
  })

  test('it does not drive the boat that it stands on by pushing its cargo', () => {
    const s = stage()
    const boat = s.block([-3, 3], [-0.5, 0], { mass: 300, linearFactor: vec(1, 0, 0), fixedRotation: true })
    s.block([0.5, 2.5], [0, 1], { mass: 400, depth: 1 })
    s.spawn(0, 0, { walkVelocity: vec(1) })
    s.run(3)
    near(boat.velocity.x, 0, 0.01)
  })

  test('a crate rests on its head', () => {
    const s = stage()
    s.floor()
    const hero = s.spawn(0, 0, { figure: 'box' })
    const crate = s.block([-0.25, 0.25], [2.5, 3], { mass: 200, depth: 0.25 })
    s.run(3)
    near(crate.position.y, 2.05, 0.015)
    near(s.soleOf(hero), 0, 1e-3)
    assert.equal(s.world.hasActiveBodies, false)
  })

  test('a ball that hits it in the air shares its momentum, and a bullet does not pass through', () => {
    for (const [mass, speed] of [
      [30, 10],
      [0.01, 500],
    ]) {
      const s = stage({ gravity: vec() })
      const hero = s.spawn()
      const ball = s.add(s.ball(0.05), mass, -2, 0.9, { velocity: vec(speed) })
      s.run(0.5)
      near(hero.velocity.x, (mass * speed) / (70 + mass), 0.01)
      assert.ok(ball.position.x < hero.position.x)
    }
  })

  test('an impulse makes it skid v² / 2g, and a force lifts it once that is more than its weight', () => {
    const s = stage()
    s.floor()
    const hero = s.spawn()
    hero.applyImpulse(vec(70 * 5))
    s.run(1)
    near(hero.position.x, 25 / (2 * G), 5 * DT)
    s.run(1, () => hero.applyForce(vec(0, 69 * G)))
    assert.equal(hero.isGrounded, true)
    s.run(1, () => hero.applyForce(vec(0, 77 * G)))
    near(hero.velocity.y, 0.1 * G, 0.05)
  })

  test('a velocity of zero stops a flight, and does not send a walker backwards', () => {
    const s = stage()
    const hero = s.spawn(0, 0, { walkVelocity: vec(4) })
    s.run(1)
    hero.velocity = vec()
    hero.walkVelocity = vec()
    s.run(0.1)
    near(hero.velocity.x, 0, 1e-5)
    near(hero.velocity.y, -0.1 * G, 1e-4)
  })

  test('it jumps from a slope that it climbs just as fast', () => {
    const s = stage()
    s.terrain([
      [-1, -1],
      [9, 9],
    ])
    const hero = s.spawn(0, 0.13, { walkVelocity: vec(4) })
    s.run(0.5)
    hero.jump(hero.velocity.y)
    hero.walkVelocity = vec()
    s.run(0.2)
    near(hero.velocity.y, 4 - 0.2 * G, 0.01)
  })

  test('on a rope it swings with the period 2π √(ℓ / g)', () => {
    const s = stage()
    const hero = s.spawn(0.3, -0.9)
    s.world.addConstraint(new C.DistanceConstraint(new C.Body({ position: vec(0, 4) }), hero))
    hero.velocity = vec()
    s.run(Math.PI * Math.sqrt(4 / G))
    near(hero.position.x, -0.3, 0.01)
  })

  test('it carries a box up a step and tows a crate, both at its walking speed', () => {
    const s = stage()
    s.floor()
    s.block([8, 30], [0, 0.2])
    const [carrier, tower] = [s.spawn(3), s.spawn(-20)]
    const [box, crate] = [
      s.block([3.45, 3.75], [1, 1.3], { mass: 5, depth: 0.15 }),
      s.block([-22.5, -21.5], [0, 1], { mass: 100, depth: 0.5 }),
    ]
    s.world.addConstraint(new C.LockConstraint(carrier, box))
    s.world.addConstraint(new C.DistanceConstraint(tower, crate, { limits: { upper: 2.2 } }))
    carrier.walkVelocity.x = tower.walkVelocity.x = 3
    s.run(3)
    for (const body of [carrier, tower, box, crate]) near(body.velocity.x, 3, 0.02)
    near(box.position.x - carrier.position.x, 0.6, 0.01)
    near(s.soleOf(carrier), 0.2, 1e-3)
  })

  test('with a load on its back it stands still at a wall, and a taut rope does not pull it back when it stops', () => {
    const s = stage()
    s.floor()
    s.block([2, 3], [0, 3])
    const [carrier, tied] = [s.spawn(), s.spawn(-9)]
    s.world.addConstraint(new C.LockConstraint(carrier, s.block([-0.7, -0.4], [1, 1.3], { mass: 5, depth: 0.15 })))
    s.world.addConstraint(
      new C.DistanceConstraint(new C.Body({ position: vec(-10, 0.9) }), tied, { limits: { upper: 2 } }),
    )
    carrier.walkVelocity.x = tied.walkVelocity.x = 5
    s.run(1.5)
    s.run(0.5, () => near(carrier.position.x, 1.696, 0.002))
    tied.walkVelocity.x = 0
    s.run(1, () => near(tied.position.x, -8, 0.02))
  })

  test('it lands on a light crate, off its middle, and both stay put', () => {
    const s = stage()
    s.floor()
    const crate = s.block([-0.4, 0.4], [0, 0.8], { mass: 5, depth: 0.4 })
    const hero = s.spawn(0.25, 3)
    s.run(2)
    near(hero.position.x, 0.25, 0.02)
    near(crate.position.x, 0, 0.02)
  })

  test('a rope holds it back on the ground', () => {
    const s = stage()
    s.floor()
    const hero = s.spawn(0, 0, { walkVelocity: vec(4) })
    const post = new C.Body({ position: hero.position.vsub(vec(1)) })
    s.world.addConstraint(new C.DistanceConstraint(post, hero, { limits: { upper: 2 } }))
    s.run(1)
    s.run(1, () => near(hero.position.x - post.position.x, 2, 0.1))
    assert.equal(hero.isGrounded, true)
  })

  test('a crowd that presses on one spot does not overlap or climb', () => {
    const s = stage()
    s.floor()
    const crowd = range(12).map((i) => {
      const hero = s.spawn(is3D ? 3 * Math.cos(i / 2) : i - 5.5)
      if (is3D) hero.position.z = 3 * Math.sin(i / 2)
      return hero
    })
    s.run(2, () => crowd.forEach((hero) => (hero.walkVelocity = hero.position.unit().scale(-5))))
    for (const a of crowd) {
      near(s.soleOf(a), 0, 1e-3)
      for (const b of crowd) assert.ok(a === b || a.position.distanceTo(b.position) > 0.6)
    }
  })

  test('its angular velocity turns it about up alone', () => {
    const s = stage()
    s.floor()
    const hero = s.spawn(0, 0, { figure: 'box', ...(is3D ? { angularVelocity: vec(3, 1, 0) } : spinning(3)) })
    s.run(1 - 2 * DT)
    near(hero.vectorToWorldFrame(vec(0, 1)).y, 1, 1e-5)
    near(hero.vectorToWorldFrame(vec(1)).x, is3D ? Math.cos(1) : 1, 0.01)
  })

  test('it jumps up through a one-way platform, stands on it, and drops through when that is vetoed', () => {
    for (const figure of FIGURES) {
      const s = stage()
      const floor = s.floor()
      const platform = s.block([-2, 2], [1.9, 2])
      let isDropping = false
      platform.on('preSolve', (contact) => {
        contact.enabled = !isDropping && contact.normal.y > 0.7 && contact.separation > -0.05
      })
      const hero = s.spawn(0, 0, { figure })
      hero.jump(8)
      s.run(0.8)
      near(s.soleOf(hero), 64 / (2 * G), 1e-3)
      s.run(0.7)
      assert.equal(hero.groundBody, platform)
      isDropping = true
      s.run(1)
      assert.equal(hero.groundBody, floor)
    }
  })

  test('a capsule climbs a step with its head in a one-way platform', () => {
    const s = stage()
    s.floor()
    s.block([1, 9], [0, 0.35])
    s.block([-2, 9], [2, 2.1]).on('preSolve', (contact) => (contact.enabled = contact.normal.y > 0.7))
    const hero = s.spawn(0, 0, { walkVelocity: vec(2) })
    s.run(1)
    near(hero.position.x, 2, 0.15)
  })

  test('a lift that comes down on it at the edge of a ledge squeezes it out no further than it must', () => {
    for (const k of range(30)) {
      const s = stage()
      s.block([-3, 0], [-1, 0])
      const hero = s.spawn(-0.1 + k / 150)
      s.block([0.1, 3], [1.85 + (k % 5) / 100, 2.2], { type: C.Body.KINEMATIC, velocity: vec(0, -3.4) })
      hero.walkVelocity.x = 4.5
      s.run(0.25, () => assert.ok(hero.position.distanceTo(hero.previousPosition) < 0.6 && hero.position.x > -0.5))
    }
  })

  test('each landing gives one collide event, with the speed of the fall', () => {
    for (const k of range(40)) {
      const s = stage()
      s.floor()
      const height = 0.3 + k / 397
      const hero = s.spawn(0, height)
      const speeds = []
      hero.on('collide', ({ contact }) => speeds.push(Math.abs(contact.getImpactVelocityAlongNormal())))
      s.run(0.4)
      assert.equal(speeds.length, 1)
      near(speeds[0], Math.sqrt(2 * G * height), 1.5 * G * DT)
    }
  })

  test('over hills it stays in contact with the ground, and is told of the wall but not of what is behind it', () => {
    for (const figure of FIGURES) {
      const s = stage()
      const hills = s.terrain(range(40).map((i) => [i / 2 - 2, 0.4 * Math.sin(i / 2)]))
      const wall = s.block([12, 12.02], [-1, 4])
      s.block([12.05, 13], [-1, 4], { isTrigger: true })
      s.block([12.05, 13], [-1, 4])
      const hero = s.spawn(0, 0.6, { figure })
      const met = record(hero, 'collide')
      s.run(0.5)
      hero.walkVelocity.x = 10
      s.run(2)
      assert.deepEqual(
        met.map(({ body }) => body.id),
        [hills.id, wall.id],
      )
    }
  })
})
