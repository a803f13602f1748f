// A random heap of bouncy bodies, joined at random and then kicked. Its joints close loops through its contacts.
import { range } from '../laws/math.js'
import { randomStream } from '../laws/random.js'

const G = 10

function joinings(C, is3D, rand, vec) {
  const pivots = (a, b) => {
    const point = a.position.vadd(b.position).scale(0.5)
    return { pivotA: a.pointToLocalFrame(point), pivotB: b.pointToLocalFrame(point) }
  }
  const axes = (axis = vec(...rand.axis())) => (is3D ? { axisA: axis, axisB: axis } : {})
  const limits = () => (rand.chance(0.5) ? { limits: { lower: -rand(0, 1), upper: rand(0, 1) } } : {})
  return [
    (a, b) => new C.LockConstraint(a, b),
    (a, b) => new C.DistanceConstraint(a, b),
    (a, b) => new C.DistanceConstraint(a, b, { limits: { upper: a.position.distanceTo(b.position) } }),
    (a, b) => new C.HingeConstraint(a, b, { ...pivots(a, b), ...axes(), ...limits() }),
    (a, b) => new C.PointToPointConstraint(a, pivots(a, b).pivotA, b, pivots(a, b).pivotB),
  ]
}

/** Returns the greatest energy in the seconds after the kick, over that which the kick left. */
export function peakEnergyOfHeap(C, is3D, seed, seconds) {
  const rand = randomStream(`heap ${seed}`, is3D ? 3 : 2)
  const vec = (x = 0, y = 0, z = 0) => (is3D ? new C.Vec3(x, y, z) : new C.Vec2(x, y))
  const world = new C.World({ gravity: vec(0, -G) })
  world.defaultContactMaterial.restitution = rand.pick([0, 0.3, 0.3, 0.8])
  world.defaultContactMaterial.friction = rand(0, 1)
  world.addBody(new C.Body({ shape: new C.Box(vec(200, 1, 200)), position: vec(0, -1) }))

  const [spacing, heaviest] = [rand.pick([1, 1.04, 1.3]), rand.pick([1, 40])]
  const bodies = range(rand.int(6, 24)).map((i) => {
    const ball = () => (is3D ? new C.Sphere(0.5) : new C.Circle(0.5))
    const body = new C.Body({
      shape: rand.chance(0.2) ? ball() : new C.Box(vec(0.5, 0.5, 0.5)),
      mass: rand.chance(0.2) ? heaviest : 1,
      position: vec(Math.floor(i / 3) * spacing, (i % 3) + 0.5),
    })
    world.addBody(body)
    return body
  })
  const kinds = joinings(C, is3D, rand, vec)
  const share = rand(0.1, 0.6)
  bodies.forEach((a, i) => {
    for (const b of [i % 3 < 2 && bodies[i + 1], bodies[i + 3]])
      if (b && rand.chance(share)) world.addConstraint(rand.pick(kinds)(a, b))
  })

  const spinEnergyOf = ({ angularVelocity: w, inertia }) => (is3D ? w.dot(w) * inertia.x : w * w * inertia) / 2
  const energyOf = (body) => body.mass * (body.velocity.lengthSquared() / 2 + G * body.position.y) + spinEnergyOf(body)
  const energy = () => bodies.reduce((sum, body) => sum + energyOf(body), 0)

  for (let step = 0; step < 10; step++) world.step(1 / 60)
  for (let kick = 0; kick < 3; kick++) rand.pick(bodies).velocity = vec(...rand.direction()).scale(rand.log(3, 40))
  const given = energy()
  return Math.max(...range(seconds * 60).map(() => (world.step(1 / 60), energy() / given)))
}
