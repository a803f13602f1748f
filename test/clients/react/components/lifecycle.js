// Mounting and unmounting, debug lines, and a world put back from a snapshot.
import { bounds, v } from '../lib/maths.js'

const counts = ({ context: { world } }) => [world.bodies.len(), world.colliders.len(), world.impulseJoints.len()]

/** Mounts a tower with a lamp roped to it, takes parts away, and does it all again in a new world. */
const comesAndGoes = (strict) =>
  async function ({ React, h, P, body, floor, mount, near, same, holds }) {
    let effects = 0
    function Tower() {
      React.useEffect(() => void effects++, [])
      const [base, lamp] = [React.useRef(null), React.useRef(null)]
      P.useRopeJoint(base, lamp, [[0, 0, 0], [0, 0, 0], 9])
      return h(
        React.Fragment,
        null,
        body({ ref: base, position: [0, 0.5, 0] }),
        body({ ref: lamp, position: [3, 1, 0] }),
      )
    }
    const nodes = (hasTower) => [floor(), hasTower && h(Tower), body({ name: 'top', position: [0, 1.6, 0] })]
    for (const round of ['first', 'second']) {
      const app = await mount(nodes(true), { strict })
      await app.frames(200)
      same(`${round}: mounted`, counts(app))
      near(`${round}: on the tower`, app.placeOf('top').y, 0.02, 1.5)
      await app.update(nodes(false))
      await app.frames(60)
      same(`${round}: without the tower`, counts(app))
      near(`${round}: woken, and on the floor`, app.placeOf('top').y, 0.02, 0.5)
      await app.unmount()
    }
    holds('effects ran twice in StrictMode alone', effects === (strict ? 4 : 2))
  }

export default {
  'lifecycle: mount and unmount': comesAndGoes(false),
  'lifecycle: mount and unmount in StrictMode': comesAndGoes(true),

  async 'lifecycle: a collider whose args change'({ h, P, body, floor, mount, near, same }) {
    const ball = (radius) =>
      body({ name: 'ball', colliders: false, position: [0, 1, 0] }, h(P.BallCollider, { args: [radius] }))
    const app = await mount([floor(), ball(1)])
    await app.frames(30)
    await app.update([floor(), ball(0.25)])
    await app.frames(60)
    near('height', app.placeOf('ball').y, 0.02, 0.25)
    same('counts', counts(app))
  },

  async 'lifecycle: debug'({ body, box, mount, near, holds }) {
    const app = await mount([body({ position: [1, 5, 3] }, box([2, 4, 6]))], { debug: true })
    await app.frames(30)
    const { position, color } = app.scene.getObjectByProperty('type', 'LineSegments').geometry.attributes
    near('the lines follow the body', bounds(position.array), 0.1, [0, 1.75, 0, 2, 5.75, 6])
    holds('each end has a colour', position.count >= 24 && color.count === position.count)
  },

  async 'lifecycle: setWorld with a restored snapshot'({ body, floor, mount, near }) {
    const app = await mount([floor(), body({ name: 'box', position: [0, 6, 0], linearVelocity: [1, 0, 0] })])
    await app.frames(15)
    const bytes = app.context.world.takeSnapshot()
    await app.frames(90)
    app.context.setWorld(app.context.rapier.World.restoreSnapshot(bytes))
    await app.frames(15)
    near('back in the air', app.placeOf('box'), 0.03, v(0.5, 4.75))
  },
}
