// Where exact joints meet contacts, both give a little, and they come to rest together.
import assert from 'node:assert/strict'
import test from 'node:test'
import { gapOf, under, withRigs } from './exact-rigs.js'
import { DT, G, inBothDimensions, near } from './support.js'

inBothDimensions((engine, plainScene) => {
  const scene = (options) => withRigs(plainScene(options))

  for (const mass of [1, 1000]) {
    test(`a rope that winds a crate of ${mass} kg against a wall stays finite, and the crate stays on its side`, () => {
      const s = scene()
      s.add(0, 0, -1, { shape: s.brick(20, 1, 20) })
      s.add(0, -0.05, 5, { shape: s.brick(0.05, 5, 20) })
      const crate = s.add(mass, 1.5, 0.5)
      const rope = s.link('rope', s.hook(-3, 0.5), crate)
      s.run(3, () => {
        rope.limits.upper = Math.max(1, rope.limits.upper - 2 * DT)
        assert.ok(crate.position.x > 0.45, `the crate's centre is at ${crate.position.x}`)
        assert.ok(Number.isFinite(rope.reactionForce.length()))
      })
      under(crate.position.x, 0.51, 'the place under tension')
      // Overlaps part at up to 3 m/s, and leave no velocity behind.
      rope.disable()
      under(
        s.peak(1, () => crate.velocity.length()),
        3,
        'the speed once let go',
      )
      near(crate.position.x, 0.5, 0.05, 'the place once let go')
    })
  }

  for (const mass of [100, 3000]) {
    test(`a top of ${mass} kg stands still on welded legs of 1 kg, which share its weight`, () => {
      const s = scene({ allowSleep: true })
      s.add(0, 0, -1, { shape: s.brick(20, 1, 20) })
      const top = s.add(mass, 0, 1.1, { shape: s.brick(1, 0.1, 1) })
      const welds = (s.is3d ? [-0.9, 0.9] : [0]).flatMap((z) =>
        [-0.9, 0.9].map((x) => {
          const leg = s.add(1, x, 0.5, { shape: s.brick(0.05, 0.5) })
          if (s.is3d) leg.position.z = z
          return s.link('lock', top, leg, undefined, { collideConnected: false })
        }),
      )
      s.run(3)
      assert.equal(s.world.hasActiveBodies, false)
      near(top.position.y, 1.1, 0.01)
      for (const weld of welds) near(-weld.reactionForce.y / ((mass * G) / welds.length), 1, 0.05)
    })
  }

  test('a crate of 2 t rides a lift of 5 kg, whose motor bears their weight', () => {
    const s = scene()
    const platform = s.add(5, 0, 0, { shape: s.brick(1, 0.1, 1) })
    const crate = s.add(2000, 0, 0.6)
    const lift = s.join(new engine.PrismaticConstraint(s.hook(0, 0), platform, { axisA: s.vec(0, 1) }))
    lift.enableMotor()
    lift.setMotorSpeed(0.5)
    s.run(3)
    s.run(1, () => near(lift.reactionForce.y / (2005 * G), 1, 0.01))
    near(crate.velocity.y, 0.5, 0.005)
  })

  test("a joint's force is a blow's impulse over the step, though a single substep takes it", () => {
    const s = scene({ gravity: 0 })
    const body = s.ghost(2, 1, 0, s.ball(0.1))
    const weld = s.link('lock', s.hook(0, 0), body)
    s.run(0.1)
    body.velocity.x = 3
    s.run(DT)
    near(weld.reactionForce.x, (-2 * 3) / DT, 0.5)
  })

  for (const speed of [5, 6, 7]) {
    test(`a figure that servos hold stiff is knocked onto its arm at ${speed} m/s, and stops rocking`, () => {
      const s = scene({ allowSleep: true })
      s.add(0, 0, -1, { shape: s.brick(20, 1, 20) })
      const part = (mass, x, y, width, height) => s.add(mass, x, y, { shape: s.brick(width, height, width) })
      function hold(parent, child, x, y, lower, upper) {
        const joint = s.link('hinge', parent, child, s.vec(x, y), { limits: { lower, upper } })
        joint.setMotorTarget(0)
        joint.setMotorMaxForce(1000)
        return child
      }
      const pelvis = part(10, 0, 1, 0.15, 0.1)
      const chest = hold(pelvis, part(20, 0, 1.35, 0.15, 0.25), 0, 1.1, -0.5, 0.5)
      hold(chest, part(4, 0, 1.72, 0.1, 0.1), 0, 1.6, -0.5, 0.5)
      for (const side of [-1, 1]) {
        const [hip, shoulder] = [0.1 * side, 0.23 * side]
        const thigh = hold(pelvis, part(7, hip, 0.7, 0.06, 0.2), hip, 0.9, -1, 1)
        const shin = hold(thigh, part(4, hip, 0.3, 0.05, 0.2), hip, 0.5, -2, 0)
        hold(shin, part(1, hip, 0.05, 0.09, 0.05), hip, 0.1, -0.5, 0.5)
        const arm = hold(chest, part(2, shoulder, 1.4, 0.04, 0.15), shoulder, 1.55, -2, 2)
        hold(arm, part(1.5, shoulder, 1.1, 0.04, 0.15), shoulder, 1.25, 0, 2)
      }
      chest.velocity.x = speed
      s.run(10)
      under(chest.position.y, 0.5, 'the height of the chest')
      assert.equal(s.world.hasActiveBodies, false)
    })
  }

  for (const seed of [1, 2, 3]) {
    test(`ragdolls that lie on each other fall asleep with their joints closed, seed ${seed}`, () => {
      const s = scene({ allowSleep: true })
      const { trunks, bodies, joints } = s.ragdolls(4, seed)
      const awake = () => bodies.filter((body) => body.sleepState !== engine.Body.SLEEPING).length
      while (awake() && s.world.time < 10) s.run(0.5)
      assert.equal(awake(), 0)
      assert.ok(Math.max(...trunks.map((trunk) => trunk.position.y)) > 0.3, 'no trunk lies on another')
      // A joint gives under the load of its bodies' contacts, by no more than they may.
      under(Math.max(...joints.map(gapOf)), 0.005, 'the gap')
    })
  }
})
