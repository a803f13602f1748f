// Making, editing, adding and removing bodies, their shapes and their materials.

export function bodyActions(game) {
  const { dice, kit, world, other, bodies, bystanders, vector, spin, turn, body, anyBody, shape, reshape, remember } =
    game
  const { C, is3D } = kit
  const materials = [new C.Material(), new C.Material({ friction: 0.6, restitution: 0.5 })]
  const rules = [new C.ContactMaterial(...materials), world.defaultContactMaterial]
  const material = () => dice.orJunk(dice.pick([...materials, null]))
  const share = () => dice.number(0, 1)
  const flag = () => dice.flag()
  const rarely = () => dice.orJunk(dice.chance(0.3))
  const surface = { friction: share, restitution: share, rollingResistance: () => dice.number(0, 0.1) }
  const combine = () => dice.orJunk(dice.pick(['average', 'min', 'multiply', 'max', null]))
  const softness = {
    contactEquationStiffness: () => dice.number(1e4, 1e8),
    contactEquationRelaxation: () => dice.number(1, 5),
    frictionEquationStiffness: () => dice.number(1e4, 1e8),
  }
  const filters = {
    material,
    isTrigger: rarely,
    collisionResponse: flag,
    collisionFilterGroup: () => dice.orJunk(dice.pick([0, 1, 1, 2, 3])),
    collisionFilterMask: () => dice.orJunk(dice.pick([0, 1, 2, -1, -1])),
  }
  const motion = {
    position: () => vector(3),
    velocity: () => vector(dice.pick([5, 5, 200])),
    angularVelocity: () => spin(9),
    [is3D ? 'quaternion' : 'angle']: turn,
  }
  const settings = {
    ...filters,
    type: () =>
      dice.chance(dice.wildness)
        ? dice.number(0, 5)
        : dice.pick([C.Body.DYNAMIC, C.Body.DYNAMIC, C.Body.STATIC, C.Body.KINEMATIC]),
    mass: () => dice.number(0.1, 50),
    density: () => dice.number(0.1, 50),
    centerOfMass: () => vector(1),
    linearDamping: share,
    angularDamping: share,
    gravityScale: () => dice.number(-1, 2),
    dominance: () => dice.orJunk(dice.below(3) - 1),
    linearFactor: () => vector(1, 0),
    angularFactor: () => spin(1, 0),
    fixedRotation: flag,
    allowSleep: flag,
    sleepSpeedLimit: () => dice.number(0, 5),
    sleepTimeLimit: () => dice.number(0, 0.1),
  }
  const derived = {
    force: () => vector(99),
    torque: () => spin(99),
    inertia: () => spin(9, 0.1),
    inertiaTensor: () => {
      const [xy, moment] = [dice.number(-1, 1), () => dice.number(2, 4)]
      return dice.orJunk({ elements: [moment(), xy, 0, xy, moment(), 0, 0, 0, moment()] })
    },
    sleepState: () => dice.orJunk(dice.below(3)),
    previousPosition: () => vector(3),
  }
  const spawn = () => {
    const options = { mass: 1, shape: shape(), position: vector(3), ...dice.some(motion), ...dice.some(settings, 0.06) }
    world.addBody(remember(bodies, new C.Body(dice.orJunk(options))))
  }
  const ownShape = () => dice.pick(body().shapes)

  return {
    spawn,
    spawnMore: spawn,
    add: () => dice.pick([world, world, world, other]).addBody(anyBody()),
    remove: () => world.removeBody(anyBody()),
    replaceBodies: () => dice.chance(0.2) && (world.bodies = dice.orJunk([...bystanders, ...dice.list(3, 9, anyBody)])),
    move: () => dice.edit(body(), motion),
    send: () => body().moveTo(vector(3), dice.chance(0.5) ? turn() : undefined),
    nudge: () =>
      dice.edit(
        body()[dice.pick(['position', 'velocity', 'force', 'centerOfMass', is3D ? 'quaternion' : 'linearFactor'])],
        {
          x: share,
          y: share,
        },
      ),
    editBody: () => dice.edit(body(), settings),
    editMore: () => dice.edit(body(), dice.pick([settings, derived])),
    push: () =>
      body()[dice.pick(['applyForce', 'applyImpulse', 'applyLocalForce', 'applyLocalImpulse'])](vector(30), vector(1)),
    callBody: () =>
      body()[dice.pick(['sleep', 'sleep', 'wakeUp', 'updateMassProperties', 'centerOfMassToOrigin', 'updateAABB'])](),
    balance: () => body().centerOfMassFromShapes(),
    integrate: () => body().integrate(dice.number(0, 0.05)),
    readBody: () => body()[dice.pick(['aabb', 'invInertia', 'interpolatedPosition', 'boundingRadius', 'index'])],
    addShape: () => body().addShape(shape(), vector(1), turn()),
    addScaled: () => body().addShape(shape(), vector(1), turn(), dice.chance(0.5) ? vector(2) : { x: -2, y: 2, z: 2 }),
    rescale: () => dice.edit(dice.pick(body().shapeScales ?? []), { x: () => dice.number(-2, 2), y: share }),
    dig() {
      const cell = [dice.below(3), dice.below(3)]
      const field = body().shapes.find((each) => each?.setHole)
      if (dice.chance(0.5)) field?.setHole(...cell, dice.flag())
      else field?.setHeightValueAtIndex(...cell, dice.number(-2, 2))
    },
    removeShape: () => body().removeShape(dice.orJunk(ownShape() ?? shape())),
    editShapeList: () =>
      dice.pick([() => body().shapes.pop(), () => body().shapes.reverse(), () => (body().shapes = [shape()])])(),
    moveShape: () => dice.edit(dice.pick(body().shapeOffsets), { x: share, y: share }),
    editShape: () =>
      dice.edit(ownShape(), {
        ...filters,
        contactSkin: () => dice.number(0, 0.1),
        density: () => (dice.chance(0.2) ? null : dice.number(0, 9)),
      }),
    reshape: () => reshape(ownShape()),
    editMaterial: () =>
      dice.edit(dice.pick(materials), { ...surface, frictionCombine: combine, restitutionCombine: combine }),
    editRule: () => dice.edit(dice.pick(rules), { ...surface, ...softness }),
    switchRule: () => world[dice.pick(['addContactMaterial', 'removeContactMaterial'])](dice.orJunk(rules[0])),
  }
}
