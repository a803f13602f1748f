// Rigid joints hold whatever they carry, and take no energy from what they let move.
import assert from 'node:assert/strict'
import test from 'node:test'
import { range, sum } from '../laws/math.js'
import { fastestOf, gapOf, LINK, stretchOf, under, withRigs } from './exact-rigs.js'
import { DT, G, inBothDimensions, near } from './support.js'

inBothDimensions((engine, plainScene) => {
  const scene = (options) => withRigs(plainScene(options))

  for (const kind of ['pin', 'hinge', 'rod', 'rope']) {
    for (const [count, load] of [
      [50, 50_000],
      [200, 1],
    ]) {
      test(`${count} ${kind}s with ${load} kg, dropped from level, hold to 0.1% and gain no energy`, () => {
        const s = scene()
        const { bodies, joints, end } = s.chain(kind, count, { load, angle: Math.PI / 2 })
        const length = count * LINK
        // A quarter of a swing takes 1.85 √(ℓ / g) at most, so the end has come down and been jerked by then.
        let lowest = 0
        const stretch = s.peak(2 * Math.sqrt(length / G), () => {
          lowest = Math.min(lowest, end.position.y)
          return stretchOf(joints)
        })
        under(stretch, 1e-3, 'the stretch')
        under(lowest, -0.9 * length, 'the lowest height of the end')
        under(s.energyOf(bodies), 0.01 * G * length * (load + count / 2), 'the energy')
      })
    }
  }

  test('a locked beam does not droop, and its root bears the moment Σ m g x', () => {
    const s = scene()
    const { bodies, joints, end } = s.chain('lock', 30, { load: 100, angle: Math.PI / 2 })
    under(
      s.peak(2, () => Math.abs(end.position.y)),
      1e-3,
      'the droop',
    )
    const moment = sum(bodies.map((body) => body.mass * G * body.position.x))
    near(s.z(joints[0].reactionTorque), moment, 1e-3 * moment, 'the moment')
  })

  for (const count of [6, 200]) {
    test(`a hub with ${count} locked spokes stays still on its axle, which bears (n + 1) m g`, () => {
      const s = scene()
      const { centre, spokes, joints } = s.hub(count)
      const axle = s.link('hinge', s.hook(0, 0), centre, s.vec(0, 0))
      under(
        s.peak(1, () => fastestOf(spokes)),
        1e-3,
        'the speed',
      )
      under(Math.max(...joints.map(gapOf)), 1e-5, 'the gap')
      near(axle.reactionForce.y, (count + 1) * G, 1e-3 * count * G, 'the load')
    })

    test(`a hub with ${count} locked spokes turns as one: ω = τ t / Σ (I + m r²)`, () => {
      const s = scene({ gravity: 0 })
      const { centre, spokes } = s.hub(count)
      const inertia = s.z(centre.inertia) + count * (s.z(spokes[0].inertia) + 1)
      s.run(1, () => (centre.torque = s.about(2 * inertia)))
      for (const body of [centre, ...spokes]) near(s.z(body.angularVelocity), 2, 2e-3, 'the spin')
      for (const spoke of spokes) near(spoke.velocity.length(), 2, 2e-3, 'the speed')
    })
  }

  for (const kind of ['pin', 'hinge', 'rod', 'rope']) {
    test(`from the first steps, each ${kind} of a hanging chain bears the weight below it, g Σ m`, () => {
      const s = scene()
      const { joints } = s.chain(kind, 20, { load: 1000 })
      s.run(3 * DT)
      // The tolerance is a tenth of one link's weight.
      joints.forEach((joint, i) => near(joint.reactionForce.y, G * (1000 + 19 - i), 0.1 * G, `force ${i}`))
    })
  }

  test('two hinges on one axis share a flap, which swings with the period 2π √(I / m g r)', () => {
    const s = scene()
    const [mass, arm, angle] = [20, 0.5, 0.05]
    const flap = s.ghost(mass, arm * Math.sin(angle), -arm * Math.cos(angle), s.brick(0.02, arm, 1), s.turned(angle))
    const frame = s.hook(0, 0)
    const hinges = [-0.8, 0.8].map((z) => s.link('hinge', frame, flap, s.is3d ? s.about(z) : s.vec(0, 0)))
    const crossings = []
    let last = flap.position.x
    s.peak(4, () => {
      const { x } = flap.position
      if (last > 0 && x <= 0) crossings.push(s.world.time - (DT * x) / (x - last))
      last = x
      for (const hinge of hinges) near(hinge.reactionForce.y, (mass * G) / 2, 0.01 * mass * G, 'the share')
      return 0
    })
    const period = 2 * Math.PI * Math.sqrt((s.z(flap.inertia) + mass * arm ** 2) / (mass * G * arm))
    near(crossings[1] - crossings[0], period, 1e-3 * period, 'the period')
  })

  test('a four-bar of parallel hinges turns freely: a parallelogram keeps its speed ω r', () => {
    const s = scene({ gravity: 0 })
    // In 3D three of its rows are redundant. It stops short of lying flat, where it could fold either way.
    const [spin, start] = [2, 0.3]
    const [x, y] = [Math.cos(start), Math.sin(start)]
    const moving = (share) => ({ velocity: s.vec(-share * spin * y, share * spin * x) })
    const coupler = s.ghost(100, 1 + x, y, s.brick(1, 0.05), moving(1))
    const joints = [0, 2].flatMap((at) => {
      const motion = { ...s.turned(start), ...moving(0.5), angularVelocity: s.about(spin) }
      const crank = s.ghost(1, at + x / 2, y / 2, s.brick(0.5, 0.05), motion)
      return [s.link('hinge', s.hook(at, 0), crank, s.vec(at, 0)), s.link('hinge', crank, coupler, s.vec(at + x, y))]
    })
    // In a tilted plane, rounding makes those rows disagree.
    const tilt = s.is3d && new engine.Quaternion().setFromEuler(0.4, 0.7, 0.2)
    for (const body of tilt ? s.world.bodies : []) {
      for (const name of ['position', 'velocity', 'angularVelocity']) body[name] = tilt.vmult(body[name])
      body.quaternion = tilt.mult(body.quaternion)
    }
    under(
      s.peak(1.25, () => Math.max(...joints.map(gapOf))),
      1e-4,
      'the gap',
    )
    near(coupler.velocity.length(), spin, 1e-3 * spin, 'the speed')
    near(joints[0].angle, 1.25 * spin, 5e-3, 'the turn')
  })

  for (const kind of ['pin', 'lock', 'rod']) {
    test(`two ${kind}s that contradict each other settle midway, at the least squares, and rest`, () => {
      const s = scene({ gravity: 0 })
      const body = s.ghost(1, 0, 0, s.ball(0.2))
      const hooks = [-1, 1].map((x) => s.hook(x, 0))
      for (const hook of hooks) s.link(kind, hook, body, s.vec(0.2 * hook.position.x, 0))
      hooks[1].position.x += 0.4
      s.run(1)
      under(
        s.peak(1, () => body.velocity.length() + Math.abs(s.z(body.angularVelocity))),
        1e-3,
        'the motion',
      )
      near(body.position.x, 0.2, 1e-3, 'the place')
    })
  }

  for (const [kind, arm, spin] of [
    ['rod', 1, 30],
    ['hinge', 1, 10],
    ['hinge', 1, 30],
    ['hinge', 2, 20],
  ]) {
    test(`a steady swing at ${spin} rad/s on a ${kind} of ${arm} m keeps its speed, and pulls with m ω² r`, () => {
      const s = scene({ gravity: 0 })
      const [speed, pull] = [spin * arm, 2 * spin ** 2 * arm]
      const ball = s.ghost(2, arm, 0, s.ball(0.1), { velocity: s.vec(0, speed), angularVelocity: s.about(spin) })
      const joint = s.link(kind, s.hook(0, 0), ball, s.vec(0, 0))
      under(
        s.peak(3, () => gapOf(joint)),
        1e-3 * arm,
        'the gap',
      )
      near(ball.velocity.length(), speed, 0.01 * speed, 'the speed')
      near(joint.reactionForce.length(), pull, 0.03 * pull, 'the pull')
    })
  }

  test('a net of 20 × 20 hangs stably: its top row bears g Σ m, and it gains no energy as it swings', () => {
    const s = scene()
    const { bodies, joints } = s.net(20)
    const unstretched = s.energyOf(bodies)
    // So wide a net is left to iteration, and rings for a moment as it takes up its weight.
    s.run(2)
    under(fastestOf(bodies), 0.01, 'the speed at rest')
    const top = joints.filter((joint) => joint.bodyA.mass === 0)
    near(sum(top.map((joint) => joint.reactionForce.y)), G * bodies.length, 0.01 * G * bodies.length, 'the load')
    const atRest = s.energyOf(bodies)
    for (const i of range(20)) bodies.at(-1 - i).velocity.x = 2
    // Its rods are springs, which hold half of what sagging released, and may give that back.
    const [pushed, stored] = [(20 * 2 ** 2) / 2, (unstretched - atRest) / 2]
    under(
      s.peak(2, () => s.energyOf(bodies) - atRest),
      pushed + stored,
      'the energy',
    )
    under(stretchOf(joints), 0.01, 'the stretch')
  })

  test('a group that blows up leaves another on the same hook exactly as it would have been', () => {
    const [calm, upset] = [false, true].map((blowsUp) => {
      const s = scene()
      const { hook, bodies } = s.chain('hinge', 10, { load: 1000, angle: 1 })
      const other = s.chain('hinge', 10, { load: 1000, angle: -1 })
      other.joints[0].bodyA = hook
      let blowUps = 0
      s.world.addEventListener('blowUp', () => blowUps++)
      s.run(0.2)
      if (blowsUp) Object.assign(other.end, { velocity: s.vec(1e9, -1e9), angularVelocity: s.about(1e9) })
      s.run(1)
      assert.equal(blowUps > 0, blowsUp)
      for (const body of other.bodies) assert.ok(Number.isFinite(body.position.length() + body.velocity.length()))
      return bodies.map((body) => [body.position.toArray(), body.velocity.toArray()])
    })
    assert.deepEqual(upset, calm)
  })
})
