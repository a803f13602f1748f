// Every kind of joint and vehicle, and every edit to one.

export function jointActions({ dice, kit: { C, is3D }, world, other, vector, turn, body, anyBody, remember }) {
  const joints = []
  const joint = () => dice.pick(joints)
  const force = () => dice.number(1, 500)
  const springFields = {
    stiffness: force,
    damping: () => dice.number(0, 5),
    frequency: () => dice.number(0, 9),
    dampingRatio: () => dice.number(0, 2),
  }
  const limitFields = { lower: () => dice.number(-1, 0), upper: () => dice.number(0, 2) }
  const fields = {
    pivotA: () => vector(1),
    pivotB: () => vector(1),
    axisA: () => vector(1),
    axisB: () => vector(1),
    target: () => vector(4),
    maxForce: force,
    breakForce: force,
    breakTorque: force,
    collideConnected: () => dice.flag(),
    distance: () => dice.number(0, 3),
    groundA: () => vector(4),
    groundB: () => vector(4),
    length: () => dice.number(0, 12),
    ratio: () => dice.number(-1, 4),
    orientationA: turn,
    orientationB: turn,
    spring: () => dice.orJunk(dice.some(springFields)),
    limits: () => dice.orJunk(dice.some(limitFields, 0.8)),
  }
  const coneFields = { ...fields, angle: () => dice.number(0, 3), twistAngle: () => dice.number(0, 3) }
  const options = () => dice.orJunk(dice.some(coneFields, 0.2))
  const editJoint = (each) => dice.edit(each, each && 'twistAngle' in each ? coneFields : fields)

  /** Its equation is evaluated in JavaScript. */
  class Tether extends C.DistanceConstraint {
    update() {
      super.update()
    }
  }

  const classes = [
    C.DistanceConstraint,
    Tether,
    C.HingeConstraint,
    C.LockConstraint,
    C.PrismaticConstraint,
    C.GenericConstraint,
    C.ConeTwistConstraint ?? C.WheelConstraint,
  ]
  /** Mostly a hinge or a slider, and a new one if there are few. */
  function gearable() {
    const Kind = dice.pick([C.HingeConstraint, C.PrismaticConstraint])
    if (dice.chance(0.4)) world.addConstraint(remember(joints, new Kind(anyBody(), anyBody())))
    return dice.orJunk(joints.findLast((each) => each instanceof Kind && dice.chance(0.7)) ?? joint())
  }
  const gearOptions = () => dice.orJunk(dice.some({ ratio: fields.ratio, maxForce: force, spring: fields.spring }))
  /** A joint, or one axis of a generic one. */
  function axis() {
    const each = joint()
    if (!each?.linear) return each
    return dice.pick([...Object.values(each.linear), ...(is3D ? Object.values(each.angular) : [each.angular])])
  }
  function aim() {
    const each = axis()
    const spring = dice.pick([{}, { stiffness: force }, { frequency: springFields.frequency }, springFields])
    const target = each && 'limits' in each ? dice.number(-4, 4) : turn()
    each?.setMotorTarget?.(target, dice.chance(0.5) ? undefined : dice.orJunk(dice.some(spring, 0.8)))
  }

  const kinds = [
    ...classes.map((Kind) => () => new Kind(anyBody(), anyBody(), options())),
    () => new C.PointToPointConstraint(anyBody(), vector(1), anyBody(), vector(1), force()),
    () => new C.DragConstraint(anyBody(), options()),
    () => new C.PulleyConstraint(anyBody(), anyBody(), { groundA: vector(4), groundB: vector(4), ...options() }),
    () => new C.GearConstraint(gearable(), gearable(), gearOptions()),
    () => new C.Constraint(anyBody(), anyBody(), options()),
  ]
  const join = () => world.addConstraint(remember(joints, dice.pick(kinds)()))
  const equationFields = { enabled: () => dice.flag(), minForce: () => dice.number(-50, 0), maxForce: force }

  const actions = {
    join,
    joinMore: join,
    rejoin: () => joints.length && dice.pick([world, world, world, other]).addConstraint(dice.orJunk(joint())),
    unjoin: () => joints.length && world.removeConstraint(dice.orJunk(joint())),
    editJoint: () => editJoint(joint()),
    editJointPart: () =>
      dice.edit(
        ...dice.pick([
          [joint()?.spring, springFields],
          [axis()?.limits, limitFields],
          [joint()?.pivotA, { x: () => dice.number(-1, 1) }],
        ]),
      ),
    editEquation: () => dice.edit(dice.pick(joint()?.equations ?? []), equationFields),
    soften: () =>
      dice
        .pick(joint()?.equations ?? [])
        ?.setSpookParams(dice.number(1e3, 1e7), dice.number(1, 5), dice.number(0.01, 0.02)),
    rewire: () => dice.edit(joint(), { bodyA: anyBody, bodyB: anyBody }),
    switchJoint: () =>
      dice.pick([joint, axis])()?.[dice.pick(['enable', 'disable', 'enableMotor', 'enableMotor', 'disableMotor'])]?.(),
    aim,
    open: () => dice.edit(axis(), { limits: fields.limits }),
    drive: () => axis()?.[dice.pick(['setMotorSpeed', 'setMotorMaxForce'])]?.(dice.number(0, 20)),
    readJoint: () => [joint()?.reactionForce, joint()?.angle, axis()?.value, joint()?.equations[0]?.multiplier],
    pull: () =>
      new C.Spring(
        anyBody(),
        anyBody(),
        dice.some({ restLength: () => dice.number(0, 2), stiffness: force, localAnchorA: () => vector(1) }),
      ).applyForce(),
  }
  if (!is3D) return actions

  const vehicles = []
  const wheelFields = {
    radius: () => dice.number(0.2, 0.6),
    suspensionStiffness: () => dice.number(10, 50),
    suspensionRestLength: () => dice.number(0.2, 1),
    frictionSlip: () => dice.number(0, 5),
    chassisConnectionPointLocal: () => vector(1),
    directionLocal: () => vector(1),
    axleLocal: () => vector(1),
    position: () => vector(2),
    axis: () => vector(1),
  }
  const controls = ['setSteeringValue', 'applyEngineForce', 'setBrake', 'setMotorSpeed', 'setWheelForce']
  const vehicleActions = [
    () => remember(vehicles, new (dice.pick([C.RaycastVehicle, C.RigidVehicle]))({ chassisBody: body() })),
    () => dice.pick(vehicles)?.addWheel(dice.some(wheelFields, 0.6)),
    () => dice.pick(vehicles)?.[dice.pick(['addToWorld', 'addToWorld', 'removeFromWorld'])](dice.orJunk(world)),
    () => dice.pick(vehicles)?.[dice.pick(controls)]?.(dice.number(0, 1), dice.orJunk(0)),
  ]
  return { ...actions, ...Object.fromEntries(vehicleActions.map((action, i) => [`vehicle${i}`, action])) }
}
