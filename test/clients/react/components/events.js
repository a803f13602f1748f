// The event props, and the filter hooks.
import { v } from '../lib/maths.js'

export default {
  async 'events: onCollisionEnter and onCollisionExit'({ body, floor, mount, ref, near, same }) {
    const [box, log, normals] = [ref(), [], []]
    const listeners = (who) => ({
      onCollisionEnter({ other, manifold, flipped }) {
        log.push(`${who} meets ${other.rigidBodyObject.name}, ${other.rigidBody.userData?.kind}`)
        normals.push(Math.abs(manifold.normal().y), manifold.solverContactPoint(0).y)
        if (typeof flipped !== 'boolean') log.push('flipped is not a boolean')
      },
      onCollisionExit: ({ other }) => log.push(`${who} leaves ${other.rigidBodyObject.name}`),
    })
    const crate = body({
      ref: box,
      name: 'box',
      position: [0, 0.6, 0],
      userData: { kind: 'crate' },
      ...listeners('box'),
    })
    const app = await mount([floor(listeners('floor')), crate])
    await app.frames(40)
    same('landing', log.splice(0).sort())
    near('the manifold’s normal and point', normals, 0.04, [1, 0, 1, 0])
    box.current.applyImpulse(v(0, 5), true)
    await app.frames(20)
    same('jumping', log.sort())
  },

  async 'events: a sensor'({ h, P, body, mount, near, same }) {
    const [log, frames] = [[], []]
    const hear =
      (what) =>
      ({ other }) =>
        log.push(`${what} ${other.rigidBodyObject.name}`)
    const listeners = {
      onIntersectionEnter: hear('enter'),
      onIntersectionExit: hear('exit'),
      onCollisionEnter: hear('hit'),
    }
    const sensor = h(P.CuboidCollider, { sensor: true, args: [2, 1, 2], position: [0, -3, 0], ...listeners })
    const app = await mount([sensor, body({ name: 'box' })])
    await app.frames(70, (frame) => frames.length < log.length && frames.push(frame))
    same('heard', log)
    near('in frames', frames, 1.5, [33, 57])
  },

  async 'events: a coin that is unmounted when it is touched'({ React, h, body, floor, mount, near, same }) {
    let taken = 0
    function Coin() {
      const [isThere, setThere] = React.useState(true)
      const onIntersectionEnter = () => (taken++, setThere(false))
      return isThere && body({ type: 'fixed', sensor: true, position: [0, 2, 0], onIntersectionEnter })
    }
    const app = await mount([floor(), h(Coin), body({ name: 'box', position: [0, 4, 0] })])
    for (let frame = 0; frame < 90; frame++) await React.act(() => app.frames(1))
    same('taken, and bodies left', [taken, app.context.world.bodies.len()])
    near('the box', app.placeOf('box').y, 0.02, 0.5)
  },

  async 'events: onContactForce'({ body, floor, mount, near }) {
    let last
    const onContactForce = (event) => (last = event)
    const app = await mount([floor(), body({ position: [0, 0.5, 0], density: 4, canSleep: false, onContactForce })])
    await app.frames(60)
    near('the weight', [last?.totalForceMagnitude, Math.abs(last?.totalForce.y)], 2, [40, 40])
    near('its direction', Math.abs(last?.maxForceDirection.y), 0.01, 1)
  },

  async 'events: onSleep and onWake'({ body, floor, mount, ref, near, same }) {
    const [box, log] = [ref(), []]
    const listeners = (who) => ({ onSleep: () => log.push(`${who} sleeps`), onWake: () => log.push(`${who} wakes`) })
    const restless = body({ position: [5, 1, 0], canSleep: false, ...listeners('restless') })
    const app = await mount([
      floor(),
      body({ ref: box, name: 'box', position: [0, 1, 0], ...listeners('box') }),
      restless,
    ])
    await app.frames(240)
    near('drawn where it sleeps', app.placeOf('box').y, 0.02, 0.5)
    box.current.applyImpulse(v(0, 5), true)
    await app.frames(10)
    same('heard', log)
  },

  async 'events: a one-way platform by useFilterContactPair'({ h, P, body, mount, ref, near }) {
    const [ball, platform] = [ref(), ref()]
    let isAbove = false
    function Filter() {
      const { rapier } = P.useRapier()
      P.useBeforePhysicsStep(() => void (isAbove = ball.current.translation().y > 2.2 && ball.current.linvel().y < 1))
      P.useFilterContactPair(() => (isAbove ? rapier.SolverFlags.COMPUTE_IMPULSE : null))
    }
    const jumper = body(
      { ref: ball, name: 'ball', colliders: false, linearVelocity: [0, 8, 0] },
      h(P.BallCollider, { args: [0.3] }),
    )
    const app = await mount([
      h(P.CuboidCollider, { ref: platform, args: [2, 0.15, 2], position: [0, 2, 0] }),
      jumper,
      h(Filter),
    ])
    platform.current.setActiveHooks(app.context.rapier.ActiveHooks.FILTER_CONTACT_PAIRS)
    await app.frames(48)
    near('up through it', app.placeOf('ball').y, 0.04, 3.2)
    await app.frames(60)
    near('and down on to it', app.placeOf('ball').y, 0.03, 2.45)
  },
}
