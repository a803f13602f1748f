// The joint hooks.
import { v } from '../lib/maths.js'

const [ORIGIN, NO_TURN] = [
  [0, 0, 0],
  [0, 0, 0, 1],
]

/** Mounts a fixed post at the origin and a cube, joined by the hook. */
async function joined({ React, h, P, body, box, mount }, hook, params, props) {
  const made = {}
  function Pair() {
    const [post, cube] = [React.useRef(null), React.useRef(null)]
    made.joint = P[hook](post, cube, params)
    const nodes = [
      body({ ref: post, type: 'fixed' }, box([0.1, 0.1, 0.1])),
      body({ ref: cube, name: 'cube', canSleep: false, ...props }),
    ]
    return h(React.Fragment, null, ...nodes)
  }
  return Object.assign(await mount([h(Pair)]), made)
}

/** A scene that looks at where the cube is drawn after some frames. */
const ends = (hook, params, props, frames, textbook) =>
  async function (kit) {
    const app = await joined(kit, hook, params, props)
    await app.frames(frames)
    kit.near('the cube', app.placeOf('cube'), 0.04, textbook)
    kit.same('its joint', [app.joint.current.isValid(), app.context.world.impulseJoints.len()])
  }

export default {
  'joints: useFixedJoint': ends(
    'useFixedJoint',
    [[1, 0, 0], NO_TURN, [-1, 0, 0], NO_TURN],
    { position: [2, 0.2, 0] },
    90,
    v(2),
  ),
  'joints: useSphericalJoint': ends(
    'useSphericalJoint',
    [ORIGIN, [0, 2, 0]],
    { position: [0, -2, 0], linearVelocity: [1.5, 0, 1] },
    45,
  ),
  'joints: useRevoluteJoint': ends('useRevoluteJoint', [ORIGIN, [-2, 0, 0], [0, 0, 1]], { position: [2, 0, 0] }, 40),
  'joints: usePrismaticJoint': ends(
    'usePrismaticJoint',
    [ORIGIN, [-2, 0, 0], [0, 1, 0], [-1, 2]],
    { position: [2, 0, 0] },
    90,
    v(2, -1),
  ),
  'joints: useRopeJoint': ends('useRopeJoint', [ORIGIN, ORIGIN, 3], { position: [0, -1, 0] }, 120, v(0, -3)),
  'joints: useSpringJoint': ends(
    'useSpringJoint',
    [ORIGIN, ORIGIN, 2, 20, 6],
    { position: [0, -2, 0] },
    180,
    v(0, -2.5),
  ),

  async 'joints: a motor set through the hook’s ref'(kit) {
    const app = await joined(kit, 'useRevoluteJoint', [ORIGIN, [-2, 0, 0], [0, 1, 0]], { position: [2, 0, 0] })
    app.joint.current.configureMotorModel(app.context.rapier.MotorModel.ForceBased)
    app.joint.current.configureMotorPosition(1, 100, 40)
    await app.frames(150)
    kit.near('the cube', app.placeOf('cube'), 0.04, v(2 * Math.cos(1), 0, -2 * Math.sin(1)))
  },
}
