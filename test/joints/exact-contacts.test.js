// Where exact joints meet contacts, it is the joints that yield, and the two come to rest together.
import assert from 'node:assert/strict'
import test from 'node:test'
import { gapOf, under, withRigs } from './exact-rigs.js'
import { DT, inBothDimensions, near } from './support.js'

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
