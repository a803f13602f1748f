import {
  UPRIGHT,
  X,
  Z,
  ZERO,
  add,
  compose,
  distance,
  inverse,
  rotate,
  scale,
  sub,
  toLocal,
  turn,
  unrotate,
} from './math.js'

export const [DT, G] = [1 / 60, 9.81]
/** The documented gap within which shapes touch, in metres. */
export const TOUCH = 0.005

/**
 * A world on the default settings, without damping. The scene is described in a frame of its own, which lies at
 * `origin` and is turned by `frame`. Gravity is along the world's -y, whatever the frame.
 */
export function createStage({ C, dim, origin }, { frame, gravity = G, friction = 0.5, restitution = 0, sleep = true }) {
  const vec = (v) => (dim === 3 ? new C.Vec3(...v) : new C.Vec2(v[0], v[1]))
  const array = ({ x, y, z = 0 }) => [x, y, z]
  const rotation = (q) => (dim === 3 ? new C.Quaternion(...q) : 2 * Math.atan2(q[2], q[3]))
  const [place, direction] = [(p) => vec(add(origin, rotate(frame, p))), (v) => vec(rotate(frame, v))]
  const spin = (w) => (dim === 3 ? direction(w) : w[2])
  const attitude = (q) => ({ [dim === 3 ? 'quaternion' : 'angle']: rotation(compose(frame, q)) })

  const world = new C.World({ gravity: vec([0, -gravity, 0]), allowSleep: sleep })
  Object.assign(world.defaultContactMaterial, { friction, restitution })
  const blowUps = countEvents(world, ['blowUp'])
  const stage = { world, time: 0, vec, place, direction, spin, attitude, gravity: unrotate(frame, [0, -gravity, 0]) }

  /** Without a mass or a type, the body is static. A ghost collides with nothing. */
  stage.add = (solid, { p = ZERO, q = UPRIGHT, v = ZERO, w = ZERO, kinematic, ghost, ...options } = {}) => {
    const motion = { position: place(p), ...attitude(q), velocity: direction(v), angularVelocity: spin(w) }
    const kind = { ...(kinematic && { type: C.Body.KINEMATIC }), ...(ghost && { collisionFilterMask: 0 }) }
    const body = new C.Body({ ...motion, ...kind, linearDamping: 0, angularDamping: 0, ...options })
    if (solid) stage.attach(body, solid)
    world.addBody(body)
    return body
  }

  stage.attach = (body, solid, p = ZERO, q = UPRIGHT) => {
    for (const part of solid.parts)
      body.addShape(
        part.shape,
        vec(add(p, rotate(q, part.p))),
        rotation(compose(q, part.q)),
        part.scale && vec(part.scale),
      )
  }

  stage.position = (body) => finite(unrotate(frame, sub(array(body.position), origin)))
  stage.velocity = (body) => finite(unrotate(frame, array(body.velocity)))
  stage.state = (body) => ({
    p: stage.position(body),
    v: stage.velocity(body),
    q: finite(
      compose(inverse(frame), dim === 3 ? [...array(body.quaternion), body.quaternion.w] : turn(Z, body.angle)),
    ),
    w: finite(dim === 3 ? unrotate(frame, array(body.angularVelocity)) : [0, 0, body.angularVelocity]),
  })

  /** Joins `a` and `b` as they stand, at the point `at`. A rod or a rope runs from `at` on `a` to `to` on `b`. */
  stage.join = (kind, a, b, { at, to = at, axis = Z, slack = 0, ...given }) => {
    const [stateA, stateB] = [stage.state(a), stage.state(b)]
    const [pivotA, pivotB] = [vec(toLocal(stateA, at)), vec(toLocal(stateB, to))]
    const [axisA, axisB] = [vec(unrotate(stateA.q, axis)), vec(unrotate(stateB.q, axis))]
    const options = { pivotA, pivotB, collideConnected: false, ...given }
    const joint = {
      pin: () => new C.PointToPointConstraint(a, pivotA, b, pivotB, { collideConnected: false }),
      lock: () => new C.LockConstraint(a, b, options),
      hinge: () => new C.HingeConstraint(a, b, dim === 3 ? { axisA, axisB, ...options } : options),
      slider: () => new C.PrismaticConstraint(a, b, { axisA, ...options }),
      cone: () => new C.ConeTwistConstraint(a, b, { axisA, axisB, ...options }),
      rod: () => new C.DistanceConstraint(a, b, { distance: distance(at, to), ...options }),
      rope: () => new C.DistanceConstraint(a, b, { limits: { upper: distance(at, to) + slack }, ...options }),
    }[kind]()
    world.addConstraint(joint)
    return joint
  }

  // Many laws say that nothing happens. A shapeless body that must coast at 1 m/s shows that the world does run.
  const clock = stage.add(undefined, { mass: 1, v: X, gravityScale: 0 })

  stage.step = (dt = DT) => {
    world.step(dt)
    stage.time += dt
    if (blowUps.count) throw new Error('a body blew up')
    if (distance(stage.position(clock), scale(X, stage.time)) > 1e-3 * (1 + stage.time))
      throw new Error('a free body does not coast')
  }

  /** `after` and `before` are called around each step. A steady force is applied in `before`. */
  stage.run = (seconds, after, before) => {
    for (let i = 0; i < Math.round(seconds / DT); i++) {
      before?.()
      stage.step()
      after?.()
    }
  }
  return stage
}

function finite(values) {
  if (!values.every(Number.isFinite)) throw new Error('a body is not finite')
  return values
}

export function countEvents(target, types) {
  const counter = { count: 0 }
  for (const type of types) target.addEventListener(type, () => counter.count++)
  return counter
}

/** Counts the events that say that something has touched or entered `body`. */
export const countTouches = (body) => countEvents(body, ['collide', 'beginContact', 'sensorEnter'])

export function startMotor(joint, speed, force) {
  joint.enableMotor()
  joint.setMotorMaxForce(force)
  joint.setMotorSpeed(speed)
}
