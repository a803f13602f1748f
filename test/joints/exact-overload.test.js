// Exact joints that are asked for more than they can give.
import test from 'node:test'
import { range } from '../laws/math.js'
import { fastestOf, LINK, under, withRigs } from './exact-rigs.js'
import { G, inBothDimensions, near } from './support.js'

inBothDimensions((engine, plainScene) => {
  const scene = (options) => withRigs(plainScene(options))

  test('of joints in series with one greatest force F, only the first gives way, and all fall at g − F / m', () => {
    const s = scene()
    const { bodies, joints } = s.chain('hinge', 6, { load: 40 })
    for (const joint of joints) joint.maxForce = 300
    s.run(1)
    for (const body of bodies) near(body.velocity.y, -(G - 300 / 45), 0.02)
  })

  test('a chain that a pointer pulls taut with all its force comes to rest', () => {
    const s = scene()
    const { bodies, end } = s.chain('hinge', 10, { angle: Math.PI / 2 })
    for (const body of bodies) body.linearDamping = body.angularDamping = 0.5
    s.join(new engine.DragConstraint(end)).target = s.vec(8, 5)
    s.run(10)
    under(fastestOf(bodies), 0.02, 'the speed')
  })

  test('a level chain whose end may move only up and down sags, as if that end were on a rail', () => {
    const s = scene()
    const { joints, end } = s.chain('hinge', 8, { angle: Math.PI / 2 })
    end.linearFactor = s.vec(0, 1)
    const greatest = Math.max(...range(3).map(() => s.peak(1, () => joints[0].reactionForce.length())))
    under(greatest, 50 * 8 * G, 'the force')
    under(end.position.y, -LINK / 10, 'the end')
  })
})
