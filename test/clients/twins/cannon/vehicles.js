import { near, times } from '../lib/figures.js'

const CORNERS = [
  [-1, 1],
  [-1, -1],
  [1, 1],
  [1, -1],
] // Front wheels first. A car drives towards -x.

/** Runs some steps, and gives the length of the body's path and the angle through which it turned. */
function drive(s, chassis, steps, before) {
  const last = chassis.position.clone()
  let [way, turn] = [0, 0]
  s.run(steps, before, () => {
    way += chassis.position.distanceTo(last)
    turn += chassis.angularVelocity.y / 60
    last.copy(chassis.position)
  })
  return { way, turn: Math.abs(turn) }
}

function raycastCar(s, p) {
  const chassisBody = s.add(s.cuboid(p.length / 2, 0.3, p.width / 2), p.mass, [0, p.radius + p.restLength, 0])
  const car = new s.C.RaycastVehicle({ chassisBody })
  for (const [x, z] of CORNERS) {
    car.addWheel({
      radius: p.radius,
      directionLocal: s.v(0, -1, 0),
      axleLocal: s.v(0, 0, 1),
      chassisConnectionPointLocal: s.v(0.4 * x * p.length, 0, (z * p.width) / 2),
      suspensionStiffness: p.stiffness,
      suspensionRestLength: p.restLength,
      maxSuspensionTravel: p.restLength,
      maxSuspensionForce: 1e5,
      dampingRelaxation: 2.3,
      dampingCompression: 4.4,
      frictionSlip: p.frictionSlip,
      rollInfluence: 0.01,
    })
  }
  car.addToWorld(s.world)
  return car
}

function hingeCar(s, p) {
  const chassis = s.add(s.cuboid(p.length / 2, p.radius / 3, p.width / 2), p.mass, [0, p.radius, 0])
  const hinges = CORNERS.map(([x, z]) => {
    const pivotA = s.v((x * p.length) / 2, 0, z * (p.width / 2 + p.radius))
    const wheel = s.add(new s.C.Sphere(p.radius), p.mass * p.wheelShare, [pivotA.x, p.radius, pivotA.z])
    const hinge = new s.C.HingeConstraint(chassis, wheel, {
      pivotA,
      axisA: s.v(0, 0, 1),
      axisB: s.v(0, 0, 1),
      collideConnected: false,
    })
    s.world.addConstraint(hinge)
    return hinge
  })
  return { chassis, front: hinges.slice(0, 2), rear: hinges.slice(2) }
}

export const families = [
  {
    name: 'raycast-car',
    scenes: 30,
    draw: (r) => ({
      mass: r.spread(100, 1200),
      length: r.between(3, 4.5),
      width: r.between(1.6, 2.2),
      radius: r.between(0.3, 0.5),
      restLength: r.between(0.25, 0.45),
      stiffness: r.between(25, 60),
      frictionSlip: r.spread(1.4, 8),
      acceleration: r.between(2, 6),
      steer: r.between(0.1, 0.45),
      braking: r.between(3, 10),
    }),
    figures: { ride: near(0.02, 0), straight: near(0.1), curve: near(0.1), turn: near(0.05), braked: near(0.2) },
    play(open, p) {
      const s = open().tune()
      s.ground()
      const car = raycastCar(s, p)
      const body = car.chassisBody
      s.run(60)
      const ride = body.position.y - p.radius - p.restLength
      for (const wheel of [2, 3]) car.applyEngineForce((-p.mass * p.acceleration) / 2, wheel)
      const straight = drive(s, body, 90).way
      for (const wheel of [0, 1]) car.setSteeringValue(p.steer, wheel)
      const { way: curve, turn } = drive(s, body, 60)
      times(4, (wheel) => {
        car.setSteeringValue(0, wheel)
        car.applyEngineForce(0, wheel)
        car.setBrake((p.mass * p.braking) / 240, wheel)
      })
      return { ride, straight, curve, turn, braked: drive(s, body, 150).way }
    },
  },
  {
    name: 'hinge-car',
    scenes: 30,
    draw: (r) => ({
      mass: r.spread(1, 20),
      wheelShare: r.between(0.2, 1),
      length: r.between(1.8, 3.5),
      width: r.between(0.8, 1.6),
      radius: r.between(0.3, 0.5),
      friction: r.pick(0.3, r.spread(0.05, 0.8)),
      speed: r.between(3, 9),
      steer: r.between(0.1, 0.4),
    }),
    figures: { straight: near(0.1), curve: near(0.1), turn: near(0.08) },
    play(open, p) {
      const s = open().tune(p)
      s.ground()
      const { chassis, front, rear } = hingeCar(s, p)
      s.run(15)
      for (const hinge of rear) hinge.enableMotor()
      const throttle = (i) =>
        rear.forEach((hinge) => hinge.setMotorSpeed((-p.speed / p.radius) * Math.min(1, (i + 1) / 45)))
      const straight = drive(s, chassis, 75, throttle).way
      const { way: curve, turn } = drive(s, chassis, 90, (i) => {
        const angle = p.steer * Math.min(1, i / 10)
        for (const hinge of front) hinge.axisA.set(Math.sin(angle), 0, Math.cos(angle))
      })
      return { straight, curve, turn }
    },
  },
]
