// The character controller, the raycast vehicle and the PID controller.
import { plus, range, rotate, turn, v, X, Y, Z, ZERO } from '../lib/maths.js'

/** A capsule 1.6 m tall on a floor, with a controller. `walk` gives it the same wanted movement in each step. */
function walker({ B, C, scene }, build, start = [0, 0.82]) {
  const stage = scene()
  const { world, add, floor, run } = stage
  floor()
  const built = build?.(stage)
  const body = add(B.kinematicPositionBased(), start, C.capsule(0.5, 0.3))
  const controller = world.createCharacterController(0.02)
  run(1)
  function walk(steps, wanted, ...filter) {
    function before() {
      controller.computeColliderMovement(body.collider(0), wanted, ...filter)
      body.setNextKinematicTranslation(plus(body.translation(), controller.computedMovement()))
    }
    run(steps, { before })
    return body.translation()
  }
  return { body, controller, walk, built }
}

/** A car of 200 kg that faces +x and has settled on its springs. */
function car({ C, scene }) {
  const { world, drop, floor, run } = scene()
  const ground = floor()
  const chassis = drop([0, 0.9], C.cuboid(2, 0.2, 1).setMass(200))
  const vehicle = world.createVehicleController(chassis)
  for (const [i, [x, z]] of [
    [1.5, 1],
    [1.5, -1],
    [-1.5, 1],
    [-1.5, -1],
  ].entries()) {
    vehicle.addWheel(v(x, 0, z), v(0, -1), Z, 0.5, 0.4)
    vehicle.setWheelSuspensionStiffness(i, 25)
    vehicle.setWheelSuspensionCompression(i, 3)
    vehicle.setWheelSuspensionRelaxation(i, 3)
  }
  const drive = (steps) => run(steps, { before: () => vehicle.updateVehicle(world.timestep) })
  drive(120)
  return { ground, chassis, vehicle, drive }
}

export default {
  'character: lands, walks and slides along a wall'(kit) {
    const { C, near, same } = kit
    const { body, controller, walk, built } = walker(kit, ({ put }) => put(C.cuboid(0.5, 2, 20), [3, 2]), [0, 2])
    same(
      'defaults',
      ['slideEnabled', 'autostepEnabled', 'snapToGroundEnabled', 'characterMass'].map((name) => controller[name]()),
    )
    near(
      'default values',
      [controller.up(), controller.offset(), controller.maxSlopeClimbAngle(), controller.minSlopeSlideAngle()],
      1e-5,
    )
    walk(2, v(0, -0.1))
    same('grounded in the air', controller.computedGrounded())
    near('landed', walk(20, v(0, -0.1)), 0.02, v(0, 0.82))
    same('grounded on the floor', controller.computedGrounded())
    near('along the wall', walk(60, v(0.05, -0.002, 0.03)), 0.05, v(2.18, 0.82, 1.8))
    controller.computeColliderMovement(body.collider(0), v(0.5))
    const hit = range(controller.numComputedCollisions())
      .map((i) => controller.computedCollision(i))
      .find((c) => c.collider === built)
    near(
      'the collision',
      [hit?.normal1, hit?.witness1.x, hit?.translationDeltaRemaining],
      0.03,
      [-1, 0, 0, 2.5, 0.5, 0, 0],
    )
    near('computing moves nothing', body.translation().x, 0.03, 2.18)
    walk(10, v(-0.1, 0.05))
    controller.setSlideEnabled(false)
    near('without sliding', walk(30, v(0.1, 0, 0.1)), 0.06, v(2.18, 1.32, 2.8))
  },

  'character: steps, slopes and snapping'(kit) {
    const { C, near, holds } = kit
    const kerb = ({ put }) => put(C.cuboid(5, 0.15, 5), [6, 0.15])
    for (const height of [0, 0.1, 0.5]) {
      const { controller, walk } = walker(kit, kerb)
      if (height) controller.enableAutostep(height, 0.2, true)
      const { x, y } = walk(60, v(0.05, -0.01))
      if (height > 0.4) holds('climbs a step within the limit', x > 2 && Math.abs(y - 1.12) < 0.03)
      else holds(`stops at a step, with a limit of ${height}`, x < 1 && y < 1)
    }
    const ramp =
      (angle) =>
      ({ put }) =>
        put(C.cuboid(8, 0.01, 5).setRotation(turn(Z, angle)), [1, 0])
    for (const [angle, limit] of [
      [0.35, 0.6],
      [0.8, 0.6],
      [0.8, 1],
    ]) {
      const { controller, walk } = walker(kit, ramp(angle))
      controller.setMaxSlopeClimbAngle(limit)
      const { y } = walk(90, v(0.05, -0.005))
      holds(
        `${angle < limit ? 'climbs' : 'stops at'} ${angle} rad with a limit of ${limit}`,
        angle < limit ? y > 1.6 : y < 1,
      )
    }
    for (const snap of [false, true]) {
      const { controller, walk } = walker(kit, ({ put }) => put(C.cuboid(1, 0.1, 5), [0, 0.1]), [0, 1.02])
      if (snap) controller.enableSnapToGround(0.4)
      near(`off a ledge, ${snap ? 'with' : 'without'} snapping`, walk(60, v(0.05, -0.001)).y, 0.05, snap ? 0.82 : 0.98)
    }
  },

  'character: filters, and pushing'(kit) {
    const { R, C, near, holds } = kit
    const gates = ({ put }) => [2, 4, 6].map((x) => put(C.cuboid(0.1, 2, 5).setSensor(x === 2), [x, 2]))
    const { walk, built } = walker(kit, gates)
    const reached = walk(
      150,
      v(0.05),
      R.QueryFilterFlags.EXCLUDE_SENSORS,
      undefined,
      (collider) => collider !== built[1],
    )
    near('through a sensor and a refused wall', reached.x, 0.03, 5.58)
    for (const pushes of [false, true]) {
      const pusher = walker(kit, ({ drop }) => drop([2, 0.75], C.cuboid(0.75, 0.75, 0.75).setMass(5)))
      pusher.controller.setApplyImpulsesToDynamicBodies(pushes)
      pusher.controller.setCharacterMass(70)
      pusher.walk(90, v(0.04))
      const { x } = pusher.built.translation()
      holds(pushes ? 'pushes a crate' : 'leaves a crate', pushes ? x > 3 : x < 2.1)
    }
  },

  'vehicle: settles on its springs'(kit) {
    const { near, same } = kit
    const { ground, chassis, vehicle } = car(kit)
    near('chassis', chassis.translation(), 0.01, v(0, 0.8))
    near('a wheel', [vehicle.wheelSuspensionLength(1), vehicle.wheelHardPoint(1), vehicle.wheelContactPoint(1)], 0.01)
    near('its normal', vehicle.wheelContactNormal(1), 0.01, Y)
    near('its force', vehicle.wheelSuspensionForce(1), 15, 500)
    same('on the ground', [vehicle.numWheels(), vehicle.wheelIsInContact(1), vehicle.wheelGroundObject(1) === ground])
    const defaults = [
      'MaxSuspensionTravel',
      'MaxSuspensionForce',
      'FrictionSlip',
      'SideFrictionStiffness',
      'Brake',
      'Steering',
    ]
    near(
      'defaults',
      [...defaults.map((name) => vehicle[`wheel${name}`](0)), vehicle.indexUpAxis, vehicle.indexForwardAxis],
      1e-4,
    )
  },

  'vehicle: drives, steers and brakes'(kit) {
    const { near } = kit
    const { chassis, vehicle, drive } = car(kit)
    for (const i of [2, 3]) vehicle.setWheelEngineForce(i, 200)
    drive(120)
    near('after 2 s', [chassis.translation(), vehicle.currentVehicleSpeed()], 0.12, [4, 0.8, 0, 4])
    near('a wheel has turned', vehicle.wheelRotation(0), 0.5)
    for (const i of [2, 3]) vehicle.setWheelEngineForce(i, 0)
    for (const i of [0, 1]) vehicle.setWheelSteering(i, 0.3)
    drive(90)
    near('place in a bend', chassis.translation(), 0.3)
    near('heading', rotate(chassis.rotation(), X), 0.06)
    for (const i of range(4)) vehicle.setWheelBrake(i, 3)
    drive(30)
    near('braking', Math.abs(vehicle.currentVehicleSpeed()), 0.25)
    drive(120)
    near('stopped', Math.hypot(chassis.linvel().x, chassis.linvel().z), 0.05, 0)
  },

  'pid: steers a body to a pose'({ R, scene, near }) {
    const { world, drop, run } = scene(0)
    const [body, pid] = [drop([0]), world.createPidController(5, 0, 1, R.PidAxesMask.All & ~R.PidAxesMask.LinZ)]
    const [place, facing] = [v(1, 2, 3), turn(Y, 1)]
    near('corrections', [pid.linearCorrection(body, place, X), pid.angularCorrection(body, facing, ZERO)], 0.01)
    function before() {
      pid.applyLinearCorrection(body, place, ZERO)
      pid.applyAngularCorrection(body, facing, ZERO)
    }
    run(15, { before })
    near('on its way', body.translation(), 0.03)
    run(120, { before })
    near('place', body.translation(), 0.01, v(1, 2))
    near('rotation', body.rotation(), 0.01, facing)
  },
}
