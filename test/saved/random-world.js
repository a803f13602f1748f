// Seeded worlds with every kind of shape, joint and attachment, and edits of every setting.
import { times } from '../support/basics.js'

export function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1
  const random = (low = 0, high = 1) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return low + ((state >>> 0) / 2 ** 32) * (high - low)
  }
  random.pick = (list) => list[Math.floor(random(0, list.length))]
  /** Often a zero of either sign. */
  random.signed = (size = 1) => random.pick([0, -0, random(-size, size), random(-size, size)])
  return random
}

function kitFor(axes, P, random) {
  const v = (x, y, z = 0) => (axes === 2 ? new P.Vec2(x, y) : new P.Vec3(x, y, z))
  const any = (size) => v(random.signed(size), random.signed(size), random.signed(size))
  const turn = () =>
    axes === 2 ? random.signed(3) : new P.Quaternion(random.signed(), random.signed(), random.signed(), random(0.2, 2))
  return {
    v,
    any,
    turn,
    size: () => v(random(0.2, 0.6), random(0.2, 0.6), random(0.2, 0.6)),
    direction: () => v(random(0.2, 2), random.signed(), random.signed()),
    spin: () => (axes === 2 ? random.signed(2) : any(2)),
    rotationKey: axes === 2 ? 'angle' : 'quaternion',
  }
}

function shapesFor(axes, P, random) {
  const { v, any, size } = kitFor(axes, P, random)
  const r = () => random(0.2, 0.5)
  const rounding = () => ({ radius: random.pick([0, 0.05]) })
  // A box keeps the vector that it is given, which programs go on to use for other things.
  const scratch = size()
  const both = [new P.Box(scratch), new P.Capsule(r(), r())]
  scratch.x = 9
  if (axes === 2) {
    const star = () => times(7, (i) => v(Math.cos(0.9 * i), Math.sin(0.9 * i)).scale(random(0.2, 0.7)))
    const [stale, edited] = [new P.Polygon(star()), new P.Chain(star())]
    stale.vertices[0].x += 0.01
    edited.vertices[1].y += 0.01
    edited.update()
    return [...both, new P.Circle(r()), new P.Polygon(star(), rounding()), stale, edited]
  }
  const cloud = (count) => times(count, () => v(random(-0.5, 0.5), random(-0.5, 0.5), random(-0.5, 0.5)))
  const moved = new P.Cylinder(r(), r(), r(), 6)
  moved.transformAllPoints(any(0.2))
  const torus = P.Trimesh.createTorus(0.4, 0.15, 4, 6)
  torus.setScale(size().scale(2))
  const stale = new P.Sphere(r())
  stale.radius *= 1.5
  const dish = [0, 0, 0, 0, 0, r(), r(), r(), 0, -r(), r(), 0]
  return [
    ...both,
    stale,
    moved,
    torus,
    new P.Box(size(), rounding()),
    new P.Cylinder(r(), r(), r(), 7),
    new P.SmoothCylinder(r(), r(), r(), rounding()),
    P.ConvexPolyhedron.fromPoints(cloud(random.pick([12, 300])), rounding()),
    P.ConvexPolyhedron.fromPoints(cloud(9).map(({ x, y }) => v(x, y, 0))),
    new P.ConvexPolyhedron({ vertices: cloud(10) }),
    new P.Trimesh(dish, [0, 1, 2, 1, 0, 3], { concave: true }),
    new P.Particle(),
  ]
}

function groundFor(axes, P, random) {
  const { v } = kitFor(axes, P, random)
  if (axes === 2) return new P.Body({ shape: new P.Chain(times(30, (i) => v(3 * i - 30, random(-0.2, 0)))) })
  const heights = times(12, () => times(12, () => random(-0.2, 0)))
  const field = new P.Heightfield(heights, { elementSize: 6 })
  field.setHeightValueAtIndex(1, 1, 3.3)
  field.setHeightValueAtIndex(1, 1, random(-0.1, 0))
  field.setHole(0, 3)
  heights[2][2] = 7
  return new P.Body({ shape: field, position: v(-30, 0, 30), quaternion: new P.Quaternion(-1, 0, 0, 1) })
}

function jointsFor(axes, P, random, pair) {
  const { v, any, turn, direction } = kitFor(axes, P, random)
  const options = () => ({ pivotA: any(), pivotB: any(), collideConnected: random() < 0.5, maxForce: random(50, 500) })
  const limits = () => random.pick([{}, { lower: -0, upper: 1 }, { lower: -random(), upper: random() }])
  const hinge = new P.HingeConstraint(...pair(), { ...options(), ...(axes === 3 && { axisA: direction() }) })
  const slider = new P.PrismaticConstraint(...pair(), { ...options(), axisA: direction() })
  const generic = new P.GenericConstraint(...pair(), { ...options(), orientationA: turn() })
  const third =
    axes === 2 ? new P.WheelConstraint(...pair()) : new P.ConeTwistConstraint(...pair(), { angle: random() })
  third.setMotorTarget(turn(), random.pick([undefined, { frequency: 2 }]))
  slider.axisA = direction()
  for (const axis of [hinge, slider, generic.linear.x, generic.angular.y ?? generic.angular]) {
    axis.limits = limits()
    axis.setMotorMaxForce(random(1, 50))
    axis.setMotorSpeed(1)
    axis.setMotorSpeed(random.signed())
    if (random() < 0.5) axis.enableMotor()
    else if (random() >= 0.5) axis.setMotorTarget(random.signed(), random.pick([undefined, { stiffness: 9 }]))
  }
  const [a, b] = pair()
  const joints = [
    hinge,
    slider,
    generic,
    third,
    new P.GearConstraint(hinge, slider, { ratio: random(-2, 2), maxForce: 50 }),
    new P.LockConstraint(...pair(), options()),
    new P.DistanceConstraint(...pair(), { ...options(), spring: { frequency: random(1, 5) } }),
    new P.PointToPointConstraint(a, any(), b, any(), 100),
    new P.PointToPointConstraint(new P.Body({ position: v(0, 4), centerOfMass: any() }), any(), a, any(), 100),
    new P.DragConstraint(pair()[0], { target: any(3), maxForce: 50 }),
    new P.PulleyConstraint(...pair(), { groundA: v(-0, 9), groundB: v(3, 9), ratio: random(0.5, 2) }),
  ]
  random.pick(joints).disable()
  random.pick(joints).breakForce = random(1, 100)
  joints[5].equations[0].setSpookParams(random(100, 1e4), 3, 1 / 60)
  return joints
}

export function addCar(P, world, x, Class = P.RaycastVehicle) {
  const shape = new P.Box(new P.Vec3(1.5, 0.2, 0.8))
  const car = new Class({ chassisBody: new P.Body({ mass: 200, shape, position: new P.Vec3(x, 0.9, -9) }) })
  for (const [along, across] of times(4, (i) => [i < 2 ? 1.2 : -1.2, i % 2 ? 0.8 : -0.8])) {
    car.addWheel({
      chassisConnectionPointLocal: new P.Vec3(along, 0, across),
      directionLocal: new P.Vec3(0, -1, 0),
      axleLocal: new P.Vec3(0, 0, 1),
      radius: 0.4,
      suspensionRestLength: 0.5,
      suspensionStiffness: 25,
      dampingCompression: 3,
      dampingRelaxation: 3,
    })
  }
  car.addToWorld(world)
  return car
}

export function addCart(P, world, x, Class = P.RigidVehicle) {
  const shape = new P.Box(new P.Vec3(1.5, 0.1, 0.5))
  const cart = new Class({ chassisBody: new P.Body({ mass: 9, shape, position: new P.Vec3(x, 0.6, 9) }) })
  for (let i = 0; i < 4; i++) {
    const position = new P.Vec3(i < 2 ? 1.2 : -1.2, 0, i % 2 ? 1 : -1)
    cart.addWheel({ body: new P.Body({ mass: 1, shape: new P.Sphere(0.4) }), position })
  }
  cart.addToWorld(world)
  return cart
}

/** The same seed makes the same edit in any world that has the same bodies. */
export function edit(axes, P, world, random) {
  const { any, turn, size, spin, rotationKey } = kitFor(axes, P, random)
  const body = random.pick(world.bodies.slice(1).filter((each) => !(each instanceof P.Character)))
  const [car, cart] = world.listVehicles?.() ?? []
  random.pick([
    () => (body.velocity = any(3)),
    () => (body.angularVelocity = spin()),
    () => (body[rotationKey] = turn()),
    () => (body.centerOfMass = any(0.2)),
    () => body.centerOfMassFromShapes(),
    () => (body.position.y += 0.1),
    () => (body.mass = random(1, 5)),
    () => (body.density = random(5, 20)),
    () => (body.inertia = axes === 2 ? random(0.5, 1) : size()),
    () => (body.gravityScale = random.signed()),
    () => (body.dominance = random.pick([-1, 0, 2])),
    () => body.shapes.forEach((shape) => (shape.contactSkin = 0.05)),
    () => (body.collisionFamily = random.pick([-1, 0, 2])),
    () => (body.linearFactor.x = random.pick([0, 0.5])),
    () => (body.type = random.pick([P.Body.DYNAMIC, P.Body.KINEMATIC])),
    () => body.type === P.Body.KINEMATIC && body.moveTo(body.position.vadd(any(0.1)), turn()),
    () => body.applyForce(any(9), any()),
    () => body.sleep(),
    () => body.addShape(new P.Box(size()), any(0.3), turn()),
    () => random() < 0.3 && world.removeBody(body),
    () => (random.pick(world.constraints).maxForce = random(50, 500)),
    () => (world.listSprings()[0].restLength = random(1, 3)),
    () => world.bodies.find((each) => each instanceof P.Character).jump(2),
    () => car?.applyEngineForce(random.signed(300), 2),
    () => car?.setSteeringValue(random.signed(0.4), 0),
    () => car?.setBrake(random.pick([0, 9]), 3),
    () => car && (car.chassisBody.position.x += 0.05),
    () => cart?.setSteeringValue(random.signed(0.4), 0),
    () => cart?.setMotorSpeed(random.signed(4), 2),
    () => cart?.setWheelForce(random.signed(4), 3),
  ])()
}

export function randomWorld(axes, P, seed) {
  const random = randomFrom(seed)
  const { v, any, turn, size, rotationKey } = kitFor(axes, P, random)
  const world = new P.World({ gravity: v(random.signed(0.3), -10, -0), allowSleep: true })
  const materials = times(3, (i) => new P.Material({ name: i ? '' : 'ice', friction: random.pick([-1, random()]) }))
  world.addContactMaterial(new P.ContactMaterial(materials[0], materials[1], { friction: random() }))
  world.addBody(groundFor(axes, P, random))
  const bodies = shapesFor(axes, P, random).flatMap((shape, i) =>
    times(2, (k) => {
      const material = random.pick([null, ...materials])
      const body = new P.Body({
        mass: random(1, 3),
        material,
        position: v(1.5 * i - 9, 1 + 1.2 * k, k / 9),
        [rotationKey]: turn(),
      })
      const scale = axes === 3 && k ? random.pick([v(-1, 1, 1), v(0.7, 0.7, 0.7)]) : undefined
      world.addBody(body.addShape(shape, any(0.1), turn(), scale))
      return body
    }),
  )
  const pair = () => {
    const at = Math.floor(random(0, bodies.length - 1))
    return [bodies[at], bodies[at + 1]]
  }
  for (const joint of jointsFor(axes, P, random, pair)) world.addConstraint(joint)
  const shape = new P.Capsule(0.3, 1)
  world.addBody(new P.Character({ shape, position: v(-14, 1), walkVelocity: any(), stepHeight: size().x }))
  new P.Spring(...pair(), { localAnchorA: any(0.2), stiffness: 20 }).addToWorld(world)
  if (axes === 3) for (const add of [addCar, addCart]) add(P, world, random(-5, 5))
  new P.Spring(new P.Body({ position: v(0, 5) }), pair()[0], { stiffness: 3 }).addToWorld(world)
  for (let i = random.pick([0, 5, 60]); i > 0; i--) {
    world.step(1 / 60)
    edit(axes, P, world, random)
  }
  return world
}

/** Steps and edits it, and returns each step's hash. */
export function playOn(axes, P, world, seed, steps = 30) {
  const random = randomFrom(seed)
  return times(steps, () => {
    world.step(1 / 60)
    edit(axes, P, world, random)
    return world.hash()
  })
}
