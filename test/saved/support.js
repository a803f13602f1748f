import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'

export const dimensions = [
  [2, flat],
  [3, solid],
]

function shapesFor(axes, P, v) {
  const shared = [new P.Box(v(0.3, 0.2, 0.1)), new P.Capsule(0.2, 0.6)]
  if (axes === 2) {
    const ell = [v(0, 0), v(1, 0), v(1, 0.4), v(0.4, 0.4), v(0.4, 1), v(0, 1)]
    return [...shared, new P.Circle(0.4), new P.Polygon(ell, { radius: 0.05 }), new P.Chain(ell, { closed: true })]
  }
  const mesh = new P.Trimesh([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.1], [0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3])
  mesh.setScale(v(1, 0.5, 2))
  const moved = new P.Cylinder(0.2, 0.2, 0.5, 4)
  moved.transformAllPoints(v(0.25, 0, 0))
  const hull = P.ConvexPolyhedron.fromPoints([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1])
  const field = new P.Heightfield(
    [
      [0, 0.1],
      [0.2, 0],
    ],
    { elementSize: 0.5 },
  )
  return [...shared, new P.Sphere(0.4), new P.Cylinder(0.1, 0.3, 0.5, 5), moved, hull, mesh, field, new P.Particle()]
}

function jointsFor(axes, P, v, next) {
  const pivots = { pivotA: v(0.5, 0.1, 0), pivotB: v(-1, 0, 0.1) }
  const limits = { lower: -0.5, upper: 2 }
  const driven = [
    new P.HingeConstraint(...next(), { ...pivots, limits }),
    new P.PrismaticConstraint(...next(), { axisA: v(1, 2, 0), limits }),
  ]
  const rest = [
    new P.LockConstraint(...next(), { maxForce: 500, collideConnected: false, breakTorque: 900 }),
    new P.DistanceConstraint(...next(), { ...pivots, limits: { upper: 3 }, spring: { stiffness: 40, damping: 2 } }),
    new P.DragConstraint(next()[0], { target: v(1, 5, 0), spring: {}, maxForce: Infinity }),
    new P.PointToPointConstraint(new P.Body({ position: v(9, 9, 9) }), v(0, 1, 0), next()[0], v(1, 0, 0), {
      spring: { frequency: 2, dampingRatio: 0.5 },
      wakeUpBodies: false,
    }),
  ]
  if (axes === 2) driven.push(new P.WheelConstraint(...next(), { spring: {} }))
  else
    rest.push(
      new P.ConeTwistConstraint(...next(), { axisA: v(0, 1, 0), axisB: v(1, 0, 0), angle: 0.4, twistAngle: Infinity }),
    )
  for (const joint of driven) {
    joint.enableMotor()
    joint.setMotorSpeed(0.7)
    joint.setMotorMaxForce(30)
  }
  driven[1].disable()
  rest[0].equationY.setSpookParams(1000, 3, 1 / 60)
  rest[0].equationX.enabled = false
  return [...driven, ...rest, new P.HingeConstraint(...next(), { breakForce: 1e-3 })]
}

/** A world with every kind of shape and joint, and with no setting left at its default everywhere. */
export function everything(axes, P) {
  const v = (x, y, z = 0) => (axes === 2 ? new P.Vec2(x, y) : new P.Vec3(x, y, z))
  const spin = (amount) => (axes === 2 ? amount : v(amount / 2, amount, amount))
  const turn = (angle) => (axes === 2 ? angle : new P.Quaternion().setFromEuler(angle, angle / 2, angle))
  const turned = (angle) => ({ [axes === 2 ? 'angle' : 'quaternion']: turn(angle) })

  const world = new P.World({
    gravity: v(0, -9, -1),
    frictionGravity: v(0, -3),
    unitsPerMeter: 2,
    restitutionThreshold: Infinity,
  })
  Object.assign(world, {
    frictionModel: 'cannon',
    broadphase: new P.GridBroadphase({ cellSize: 3 }),
    userData: { level: [1, 'é', null] },
  })
  Object.assign(world.solver, { iterations: 14, substeps: 3, tolerance: 1e-4 })
  Object.assign(world.defaultContactMaterial, { friction: 0.6, contactEquationStiffness: Infinity })
  const ice = new P.Material({ name: 'ice', friction: 0.1, restitution: 0.2, rollingResistance: 0.01 })
  const softness = {
    contactEquationStiffness: 1e4,
    contactEquationRelaxation: 4,
    frictionEquationStiffness: 1e5,
    frictionEquationRelaxation: 5,
  }
  world.addContactMaterial(
    new P.ContactMaterial(ice, world.defaultMaterial, { restitution: 0, rollingResistance: 0.1, ...softness }),
  )

  const add = (options) => {
    const body = new P.Body({ position: v(3 * world.bodies.length, 2, 2), ...options })
    world.addBody(body)
    return body
  }
  add({ shape: new P.Plane(), position: v(0, 0), material: world.defaultMaterial })
  const shapes = shapesFor(axes, P, v)
  for (const shape of shapes) add({ shape, mass: 2, ...turned(0.3) })
  Object.assign(shapes[1], { material: ice, collisionFilterGroup: 3, collisionFilterMask: 5, userData: 'pill' })
  const ghost = Object.assign(new P.Box(v(1, 1, 1)), { isTrigger: true, collisionResponse: false })
  const motion = {
    velocity: v(1, 2, 3),
    angularVelocity: spin(0.5),
    linearDamping: 0.2,
    angularDamping: 0.3,
    gravityScale: 0.5,
  }
  const compound = add({
    density: 7,
    material: ice,
    ...motion,
    linearFactor: v(1, 0.5, 0),
    angularFactor: spin(0.5),
    userData: { name: 'compound' },
  })
  compound
    .addShape(shapes[0], v(0.5, 0, 0.1), turn(1))
    .addShape(shapes[0], v(-0.5, 0))
    .addShape(ghost)
  compound.inertia = spin(4)
  // A loaded world meets the shapes in the order of their bodies. This makes the original do so too.
  world.snapshot()
  compound.applyForce(v(1, 2, 3), v(0, 1))
  add({
    type: P.Body.KINEMATIC,
    collisionFilterGroup: 2 ** 31,
    collisionFilterMask: 6,
    collisionResponse: false,
    isTrigger: true,
  })
  add({ mass: 1, fixedRotation: true, allowSleep: false, sleepSpeedLimit: 0.3, sleepTimeLimit: Infinity })
  add({ mass: 3, type: P.Body.STATIC })
  const sleeper = add({ mass: 1, shape: shapes[0], position: v(-20, 9, 9) })

  const next = () => [0.2, -0.6].map((angle) => add({ mass: 1, shape: shapes[0], ...turned(angle) }))
  for (const joint of jointsFor(axes, P, v, next)) world.addConstraint(joint)
  const [kept, gone] = next()
  world.addConstraint(new P.DistanceConstraint(kept, gone))
  world.removeBody(gone)
  sleeper.sleep()
  return world
}

/** A world with every kind of drive. One gear comes before its joints, and another has a joint that is in no world. */
export function drives(axes, P) {
  const v = (x, y, z = 0) => (axes === 2 ? new P.Vec2(x, y) : new P.Vec3(x, y, z))
  const turn = (angle) => (axes === 2 ? angle : new P.Quaternion().setFromEuler(angle, angle / 2, angle))
  const world = new P.World({ gravity: v(0, -9, -1) })
  const shape = new P.Box(v(0.3, 0.2, 0.1))
  const next = () =>
    [0.2, -0.6].map((angle) => {
      const rotation = { [axes === 2 ? 'angle' : 'quaternion']: turn(angle) }
      const body = new P.Body({ mass: 1, shape, position: v(3 * world.bodies.length, 2, 2), ...rotation })
      world.addBody(body)
      return body
    })
  const pivots = { pivotA: v(1.5, 0.1, 0), pivotB: v(-1, 0, 0.1) }
  const [hinge, spare] = [0, 1].map(() => new P.HingeConstraint(...next(), pivots))
  const slider = new P.PrismaticConstraint(...next())
  const generic = new P.GenericConstraint(...next(), { orientationA: turn(0.3) })
  const ropes = { groundA: v(0, 9), groundB: v(30, 9), ratio: 2, spring: { frequency: 9 } }
  const third = axes === 2 ? new P.WheelConstraint(...next()) : new P.ConeTwistConstraint(...next(), pivots)
  hinge.setMotorTarget(1)
  hinge.setMotorMaxForce(30)
  slider.setMotorTarget(0.5, { stiffness: 40, damping: 2 })
  spare.setMotorTarget(2, { stiffness: 0 })
  spare.disable()
  third.setMotorTarget(turn(0.5), { frequency: 2, dampingRatio: 0.5 })
  const angular = axes === 2 ? generic.angular : generic.angular.y
  angular.limits = {}
  angular.setMotorTarget(9)
  generic.linear.x.limits.set(-1, 2)
  generic.linear.x.setMotorSpeed(0.3)
  generic.linear.x.enableMotor()
  world.constraints = [
    new P.GearConstraint(hinge, slider, { ratio: 3, maxForce: 200 }),
    hinge,
    slider,
    third,
    generic,
    new P.PulleyConstraint(...next(), ropes),
    new P.GearConstraint(spare, hinge),
  ]
  if (axes === 3) {
    const ball = new P.PointToPointConstraint(world.bodies.at(-1), v(1, 0, 0), next()[0], v(-2, 0, 0))
    ball.setMotorTarget(turn(-0.4))
    world.addConstraint(ball)
  }
  return world
}

/** A floor and a lift, with characters that stand, ride, walk and fall. It has no setting left at its default everywhere. */
export function characters(axes, P) {
  const v = (x, y, z = 0) => (axes === 2 ? new P.Vec2(x, y) : new P.Vec3(x, y, z))
  const world = new P.World({ gravity: v(0, -10), allowSleep: true })
  const shape = new P.Capsule(0.3, 1.2)
  const at = (x, y, options) => new P.Character({ shape, position: v(x, y + 0.904), ...options })
  const own = { up: v(0, 2), stepHeight: 0.2, maxSlope: 0.5, pushForce: 90, mass: 50, linearDamping: 0.01 }
  world.bodies = [
    new P.Body({ shape: new P.Box(v(50, 1, 50)), position: v(0, -1) }),
    new P.Body({ shape: new P.Box(v(4, 0.5, 4)), position: v(-20, 2), type: P.Body.KINEMATIC, velocity: v(-2, 0.5) }),
    at(0, 0, { sleepTimeLimit: 0.1 }),
    at(-21, 2.5, { walkVelocity: v(3, 0, 0.5) }),
    at(10, 0, { walkVelocity: v(2, 0, 1), ...own }),
    at(20, 30, { walkVelocity: v(-1, 0), density: 100 }),
    at(30, 0, { type: P.Body.KINEMATIC, mass: 0 }),
  ]
  return world
}

/** A world of bodies with centres of mass, tensors, and shapes that have densities. */
export function lopsided(axes, P) {
  const v = (x, y, z = 0) => (axes === 2 ? new P.Vec2(x, y) : new P.Vec3(x, y, z))
  const turned = axes === 2 ? { angle: 2 } : { quaternion: new P.Quaternion().setFromEuler(2, 1, 2) }
  const motion = { velocity: v(1, 2, 3), angularVelocity: axes === 2 ? 3 : v(1, 2, 3) }
  const world = new P.World({ gravity: v(0, -10) })
  const [handle, head] = [new P.Capsule(0.1, 1), Object.assign(new P.Box(v(0.3, 0.2, 0.1)), { density: 30 })]
  const hammers = [{ density: 5 }, { density: 5, mass: 2 }, { mass: 2 }].map((mass, i) =>
    new P.Body({ ...mass, ...turned, ...motion, position: v(3.1 * i, 0.1) })
      .addShape(handle)
      .addShape(head, v(0.1, 0.7, 0.3))
      .centerOfMassFromShapes(),
  )
  if (axes === 3) hammers[2].inertiaTensor = new P.Mat3([2, 0.5, 0, 0.5, 3, -0.25, 0, -0.25, 4])
  const lift = new P.Body({ type: P.Body.KINEMATIC, centerOfMass: v(1, 2, 3), ...turned })
  lift.moveTo(v(0.1, 0.2, 0.3))
  world.bodies = [...hammers, lift, new P.Character({ shape: handle, position: v(-9, 0.1), centerOfMass: v(0, -0.4) })]
  world.addConstraint(new P.HingeConstraint(new P.Body({ centerOfMass: v(3, 1) }), hammers[0]))
  return world
}

/** The shapes that art from a modelling tool needs, plain and scaled. */
export function modelled(P) {
  const world = new P.World({ gravity: new P.Vec3(0, 0, -10) })
  const radius = 0.05
  const field = new P.Heightfield([
    [0, 0.1, 0],
    [0.2, 0, 0],
  ])
  field.setHole(0, 1, true)
  world.addBody(new P.Body().addShape(field, undefined, undefined, new P.Vec3(-9, 9, 2)))
  const shapes = [
    new P.SmoothCylinder(0.1, 0.3, 0.5, { radius }),
    new P.Box(new P.Vec3(0.1, 0.2, 0.3), { radius }),
    P.ConvexPolyhedron.fromPoints([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], { radius }),
    new P.Trimesh([0, 0, 0, 0, 0, 1, 1, 1, 0, -1, 1, 0], [0, 1, 2, 1, 0, 3], { concave: true }),
  ]
  shapes.forEach((shape, i) => {
    const body = new P.Body({ mass: 1, shape, position: new P.Vec3(-2 - i, 2 * i + 1, 1) })
    world.addBody(body.addShape(shape, new P.Vec3(0, 0, 1), undefined, new P.Vec3(-0.5, 0.5, 0.5)))
  })
  return world
}

/** Calls `visit(owner, key, path)` for every value in a saved world, leaving out the inside of `userData`. */
export function eachValue(owner, visit, path = '') {
  for (const key of Object.keys(owner)) {
    const here = Array.isArray(owner) ? `${path}[${key}]` : path ? `${path}.${key}` : key
    visit(owner, key, here)
    if (key !== 'userData' && typeof owner[key] === 'object' && owner[key]) eachValue(owner[key], visit, here)
  }
}
