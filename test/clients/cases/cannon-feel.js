// What a game tuned on cannon-es 0.20 must still feel like on ./cannon. The figures were measured on cannon-es.
import { likeOriginal } from './feel.js'

const DT = 1 / 60

function scene(C, { gravity = -9.82, friction } = {}) {
  const world = new C.World({ gravity: new C.Vec3(0, gravity, 0) })
  if (friction !== undefined) world.defaultContactMaterial.friction = friction
  const add = (shape, mass, y, options) => {
    const body = new C.Body({ mass, shape, position: new C.Vec3(0, y, 0), ...options })
    world.addBody(body)
    return body
  }
  return {
    world,
    add,
    box: (mass, y, options) => add(new C.Box(new C.Vec3(0.5, 0.5, 0.5)), mass, y, options),
    ground: () => add(new C.Plane(), 0, 0, { quaternion: new C.Quaternion().setFromEuler(-Math.PI / 2, 0, 0) }),
    run(steps, before) {
      for (let i = 0; i < steps; i++) {
        before?.(i)
        world.step(DT)
      }
    },
  }
}

const slide = (friction, speed) => (C) => {
  const s = scene(C, { friction })
  s.ground()
  const box = s.box(2, 0.5, { fixedRotation: true })
  s.run(30)
  box.velocity.x = speed
  s.run(300)
  return box.position.x
}

export const cases = [
  {
    name: 'default-friction-grips',
    expects: 'With the default friction, a box sent at 5 m/s stops within 10 cm, as on the original.',
    run(C) {
      const distance = slide(undefined, 5)(C)
      return { ok: distance < 0.1 && slide(0, 5)(C) > 20, got: `${distance.toFixed(3)} m` }
    },
  },
  likeOriginal(
    'damped-flight',
    'The distance in metres covered in 2 s from 10 m/s with linearDamping 0.9',
    4.218,
    1.03,
    (C) => {
      const s = scene(C, { gravity: 0 })
      const box = s.box(1, 0, { linearDamping: 0.9, velocity: new C.Vec3(10, 0, 0) })
      s.run(120)
      return box.position.x
    },
  ),
  likeOriginal('weak-motor', 'The spin in rad/s after 0.5 s of a hinge motor with maxForce 0.05', -1.496, 1.1, (C) => {
    const s = scene(C, { gravity: 0 })
    const [base, wheel] = [s.box(0, 0), s.box(6, 0)]
    const axis = new C.Vec3(0, 0, 1)
    const hinge = new C.HingeConstraint(base, wheel, { axisA: axis, axisB: axis, collideConnected: false })
    s.world.addConstraint(hinge)
    hinge.enableMotor()
    hinge.setMotorSpeed(50)
    hinge.setMotorMaxForce(0.05)
    s.run(30)
    return wheel.angularVelocity.z
  }),
  likeOriginal(
    'static-conveyor',
    'The speed in m/s of a box on a static floor whose velocity is 2 m/s',
    2,
    1.05,
    (C) => {
      const s = scene(C)
      s.ground().velocity.x = 2
      const box = s.box(1, 0.5, { fixedRotation: true })
      s.run(120)
      return box.velocity.x
    },
  ),
  likeOriginal(
    'soft-contact-sinks',
    'How far in metres a 10 kg ball sinks in with contactEquationStiffness 1000',
    0.09822,
    1.25,
    (C) => {
      const s = scene(C)
      s.world.defaultContactMaterial.contactEquationStiffness = 1000
      s.ground()
      const ball = s.add(new C.Sphere(0.5), 10, 0.5)
      s.run(600)
      return 0.5 - ball.position.y
    },
  ),
]
