// Joints stay exact while they are broken, edited, added and taken back.
import assert from 'node:assert/strict'
import test from 'node:test'
import { fastestOf, gapOf, LINK, stretchOf, under, withRigs } from './exact-rigs.js'
import { DT, G, inBothDimensions, near } from './support.js'

inBothDimensions((engine, plainScene) => {
  const scene = (options) => withRigs(plainScene(options))

  const cuts = {
    breaks: (joint) => (joint.breakForce = 100),
    'is disabled': (joint) => joint.disable(),
    'is removed': (joint, world) => world.removeConstraint(joint),
  }
  for (const [name, cut] of Object.entries(cuts)) {
    test(`when a joint ${name}, what is below falls at g and what is above bears only its own weight`, () => {
      const s = scene()
      const { bodies, joints, end } = s.chain('hinge', 20, { load: 1000 })
      s.run(0.2)
      cut(joints[10], s.world)
      s.run(DT)
      const start = end.velocity.y
      under(
        s.peak(0.5, () => fastestOf(bodies.slice(0, 10))),
        1e-3,
        'the speed above',
      )
      for (const body of bodies.slice(10)) near(body.velocity.y, start - 0.5 * G, 1e-3, 'the speed below')
      near(joints[0].reactionForce.y, 10 * G, 0.01, 'the load on the hook')
    })
  }

  test('a joint that is added between two chains makes them one, whose hook bears both weights', () => {
    const s = scene()
    const [upper, lower] = [s.chain('hinge', 10), s.chain('hinge', 10, { load: 1000 })]
    for (const body of [lower.hook, ...lower.bodies]) body.position.y -= 10 * LINK
    s.run(0.2)
    lower.joints[0].disable()
    const added = s.link('hinge', upper.end, lower.bodies[0], s.vec(0, -10 * LINK))
    under(
      s.peak(0.5, () => stretchOf([...upper.joints, added, ...lower.joints.slice(1)])),
      1e-5,
      'the stretch',
    )
    near(upper.joints[0].reactionForce.y, 1019 * G, 0.1 * G, 'the load on the hook')
  })

  test('a joint that closes a loop shares the load, and gives it back when it is disabled', () => {
    const s = scene()
    const load = s.ghost(1000, 0, -2, s.ball(0.2))
    const bead = s.ghost(1, 0, -1, s.ball(0.05))
    const [hook, lower] = [s.hook(0, 0), s.link('rod', bead, load)]
    const first = s.link('rod', hook, bead)
    s.run(0.2)
    const second = s.link('rod', hook, bead)
    s.run(0.5)
    for (const rod of [first, second]) near(rod.reactionForce.y, (1001 * G) / 2, 0.5 * G, 'the share')
    first.disable()
    s.run(0.5)
    near(second.reactionForce.y, 1001 * G, 0.1 * G, 'the load')
    under(stretchOf([second, lower]), 1e-5, 'the stretch')
  })

  test('hinges whose limits are closed in mid-run make a beam, and a chain again when they are opened', () => {
    const s = scene({ gravity: 0 })
    const { joints, end } = s.chain('hinge', 10, { load: 100, angle: Math.PI / 2 })
    s.run(0.1)
    for (const joint of joints) joint.limits.set(0, 0)
    s.world.gravity.y = -G
    under(
      s.peak(0.5, () => Math.abs(end.position.y)),
      1e-3,
      'the droop',
    )
    for (const joint of joints) joint.limits.set(-Infinity, Infinity)
    s.run(0.25)
    near(end.position.y, (-G * 0.25 ** 2) / 2, 0.02, 'the fall, g t² / 2,')
  })

  test('a light chain becomes exact when its end is made heavy', () => {
    const s = scene()
    const { joints, end } = s.chain('pin', 3)
    s.run(0.5)
    end.mass = 10_000
    end.updateMassProperties()
    s.run(0.25)
    under(
      s.peak(0.5, () => stretchOf(joints)),
      1e-5,
      'the stretch',
    )
    near(joints[0].reactionForce.y, 10_002 * G, G, 'the load on the hook')
  })

  test('a light pendulum becomes exact when it is given a long arm, and keeps its speed ω r', () => {
    const s = scene({ gravity: 0 })
    const ball = s.ghost(1, 0.1, 0, s.ball(0.1))
    const pin = s.link('pin', s.hook(0, 0), ball, s.vec(0, 0))
    s.run(0.2)
    pin.pivotB.x = -1
    Object.assign(ball, { position: s.vec(1, 0), velocity: s.vec(0, 10), angularVelocity: s.about(10) })
    under(
      s.peak(2, () => gapOf(pin)),
      1e-5,
      'the gap',
    )
    near(ball.velocity.length(), 10, 0.005, 'the speed')
  })

  function hoist() {
    const s = scene()
    const load = s.ghost(100, 0, -5, s.ball(0.2))
    const rope = s.link('rope', s.hook(0, 0), load)
    s.run(0.2)
    return { s, load, rope }
  }

  test('a rope that is shortened in each step gives its load that velocity: let go, it rises by v² / 2g', () => {
    const { s, load, rope } = hoist()
    const speed = 2
    s.run(0.5, () => (rope.limits.upper -= speed * DT))
    near(load.velocity.y, speed, 0.01, 'the speed')
    near(rope.reactionForce.y, 100 * G, G, 'the tension')
    near(load.position.y, -rope.limits.upper, 1e-3, 'the height')
    near(s.peak(0.3, () => load.position.y) + rope.limits.upper, speed ** 2 / (2 * G), 0.01, 'the rise')
  })

  test('a rope that is shortened once lifts its load by as much, and does not throw it', () => {
    const { s, load, rope } = hoist()
    rope.limits.upper -= 1
    near(
      s.peak(1, () => load.position.y),
      -4,
      5e-3,
      'the greatest height',
    )
    near(load.position.y, -4, 1e-4, 'the height')
  })

  const replays = {
    'a whipping chain of ropes': (s) => s.chain('rope', 30, { load: 1000, angle: 2 }),
    'a loaded chain of hinges': (s) => s.chain('hinge', 30, { load: 50_000, angle: 1.5 }),
    'a turning hub': (s) => s.hub(20, 5),
    'a net with loops': (s) => {
      const net = s.net(4)
      net.bodies.at(-1).velocity.x = 5
      return net
    },
    'a heap of ragdolls': (s) => s.ragdolls(3, 1),
  }
  for (const [name, build] of Object.entries(replays)) {
    test(`a snapshot replays ${name} bit for bit, through a break and a mending`, () => {
      const s = scene()
      const { joints } = build(s)
      const joint = joints[joints.length >> 1]
      function play() {
        const states = []
        s.run(0.75, (step) => {
          if (step === 10) joint.breakForce = 1e-3
          if (step === 20) {
            assert.ok(joint.isBroken)
            joint.breakForce = Infinity
            joint.enable()
          }
          if (step === 35) s.world.removeConstraint(joints[0])
          if (step) states.push(s.world.hash(), joints.at(-1).reactionForce.y)
        })
        return states
      }
      s.run(0.75)
      // The snapshot must also hold that the groups are about to be made afresh.
      joints[1].disable()
      const snapshot = s.world.snapshot()
      const first = play()
      s.world.restore(snapshot)
      assert.deepEqual(play(), first)
    })
  }
})
