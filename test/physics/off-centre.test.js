// A body whose centre of mass is at c moves as its twin does, whose origin is there and whose shapes and pivots are moved by −c.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Dice } from '../support/dice.js'
import { DT, inBothDimensions, near } from '../support/kit.js'

const SEEDS = [1, 2, 3, 4]

inBothDimensions((kit) => {
  const { C, is3D, vec, box, ball } = kit

  /** Both twins draw the same numbers. `on(body, point)` is a point of the first's frame, in this one's. */
  function stage(seed, isShifted) {
    const dice = new Dice(seed * 7919, 0)
    const world = kit.makeWorld()
    const shifts = new Map()
    const random = (size) => vec(...[0, 1, 2].map(() => size * (2 * dice.next() - 1)))
    const on = (body, point) => point.vsub(shifts.get(body) ?? vec())
    function make(position, { shape = box(0.4, 0.3), centre = random(0.3), isTurned = true, ...options } = {}) {
      const axis = random(1)
      const turn = is3D ? { quaternion: new C.Quaternion(axis.x, axis.y, axis.z, 1).normalize() } : { angle: axis.x }
      const body = new C.Body({ mass: 2, position, ...(isTurned && turn), ...options })
      shifts.set(body, isShifted ? centre : vec())
      if (isShifted) body.position = body.pointToWorldFrame(centre)
      else body.centerOfMass = centre
      return body.addShape(shape, on(body, vec()))
    }
    function add(position, options) {
      const body = make(position, options)
      world.addBody(body)
      return body
    }
    const floor = () => add(vec(0, -1), { mass: 0, shape: box(50, 1, 50), centre: random(3), isTurned: false })
    return { world, random, on, make, add, floor, seen: [] }
  }

  /** `build` may return what to do before each step. Whatever it adds to `seen` must be alike too. */
  function twins(name, build, { steps = 60, tolerance = 1e-4 } = {}) {
    test(name, () => {
      for (const seed of SEEDS) {
        const [first, second] = [false, true].map((isShifted) => {
          const scene = stage(seed, isShifted)
          const { world, seen, on } = scene
          const beforeStep = build(scene)
          for (let i = 0; i < steps; i++) {
            beforeStep?.(i)
            world.step(DT)
            for (const body of world.bodies) {
              seen.push(
                body.pointToWorldFrame(on(body, vec(1, 1, 1))),
                body.velocity.clone(),
                body.aabb.lowerBound.clone(),
              )
            }
            for (const joint of world.constraints) seen.push(joint.reactionForce.scale(0.01))
          }
          return seen
        })
        assert.equal(first.length, second.length)
        first.forEach((value, i) => near(value.distanceTo(second[i]), 0, tolerance, `seed ${seed}: difference ${i}`))
      }
    })
  }

  twins('twins fall, bounce and report their contacts alike', ({ world, add, floor, random, seen }) => {
    floor()
    const bodies = [box(0.4, 0.3), ball(0.4), new C.Capsule(0.2, 0.5)].map((shape, i) =>
      add(vec(0.1 * i, 1 + 1.2 * i), { shape, velocity: random(0.5) }),
    )
    const note = ({ bi, bj, ri, rj }) => seen.push(bi.position.vadd(ri), bj.position.vadd(rj))
    world.addEventListener('collide', ({ contact }) => {
      note(contact)
      seen.push(vec(contact.getImpactVelocityAlongNormal(), 0))
    })
    world.addEventListener('preSolve', ({ point }) => seen.push(point.clone()))
    return () => {
      ;[...world.contacts, ...world.frictionEquations].forEach(note)
      const found = []
      world.narrowphase.getContacts([world.bodies[0]], [bodies[0]], world, found, [], [], [])
      found.forEach(note)
      const hit = new C.RaycastResult()
      world.raycastClosest(vec(0.1, 9), vec(0.1, -9), {}, hit)
      seen.push(hit.hitPointWorld, vec(world.explain(bodies[0], bodies[1]).distance, 0))
    }
  })

  twins('the narrowphase finds the same points on twins that are in no world', ({ world, make, seen }) => {
    const found = []
    world.narrowphase.getContacts([make(vec())], [make(vec(0.1, 0.3))], world, found, [], [], [])
    assert.ok(found.length > 0)
    for (const { bi, bj, ri, rj } of found) seen.push(bi.position.vadd(ri), bj.position.vadd(rj))
  })

  twins('twins take forces, impulses and springs alike', ({ add, on, random }) => {
    const [a, b] = [add(vec()), add(vec(3, 0))]
    const spring = new C.Spring(a, b, { localAnchorA: on(a, random(1)), localAnchorB: on(b, random(1)), stiffness: 3 })
    return () => {
      spring.applyForce()
      a.applyLocalForce(random(9), on(a, random(1)))
      a.applyForce(random(9))
      b.applyImpulse(random(0.1), b.vectorToWorldFrame(on(b, random(1))))
    }
  })

  const JOINTS = {
    PointToPoint: (a, b, { pivotA, pivotB }) => new C.PointToPointConstraint(a, pivotA, b, pivotB),
    Distance: (a, b, pivots) => new C.DistanceConstraint(a, b, { ...pivots, distance: 0.5 }),
    Pulley: (a, b, pivots) => new C.PulleyConstraint(a, b, { ...pivots, groundA: vec(0, 5), groundB: vec(3, 5) }),
    Drag: (a, b) => new C.DragConstraint(b, { target: vec(2, 0.3) }),
  }
  for (const name of ['Hinge', 'Lock', 'Prismatic', 'Generic', is3D ? 'ConeTwist' : 'Wheel'])
    JOINTS[name] = (a, b, pivots) => new C[`${name}Constraint`](a, b, pivots)

  for (const [name, join] of Object.entries(JOINTS)) {
    twins(`twins swing alike on a ${name}Constraint`, ({ world, add, make, on }) => {
      const apart = { collisionFilterMask: 0, isTurned: false }
      const chain = [make(vec(), { ...apart, mass: 0 }), add(vec(2, 0), apart), add(vec(4, 0), apart)]
      for (const [a, b] of [chain.slice(0, 2), chain.slice(1)])
        world.addConstraint(join(a, b, { pivotA: on(a, vec(1, 0)), pivotB: on(b, vec(-1, 0)) }))
    })
  }

  twins('twins turn alike on gears', ({ world, add, make, on }) => {
    const hinges = [0, 3].map((x) => {
      const [frame, wheel] = [make(vec(x, 0), { mass: 0, isTurned: false }), add(vec(x, 0), { isTurned: false })]
      return new C.HingeConstraint(frame, wheel, { pivotA: on(frame, vec()), pivotB: on(wheel, vec()) })
    })
    world.constraints = [...hinges, new C.GearConstraint(...hinges, { ratio: 2 })]
  })

  twins('twins obey a user’s own equations alike', ({ world, add, random }) => {
    const [a, b] = [add(vec()), add(vec(0, 2), { collisionFilterMask: 0 })]
    const point = random(0.5).vadd(vec(0, 1))
    const [pointA, pointB] = [a, b].map((body) => body.pointToLocalFrame(point))
    const [contact, friction] = [new C.ContactEquation(a, b), new C.FrictionEquation(a, b)]
    const level = new C.Equation(a, b, -50, 50)
    level.jacobianElementA.spatial.y = 1
    contact.minForce = -1e6
    contact.ni.y = friction.t.x = 1
    return () => {
      for (const equation of [contact, friction]) {
        a.vectorToWorldFrame(pointA, equation.ri)
        b.vectorToWorldFrame(pointB, equation.rj)
      }
      for (const equation of [contact, friction, level]) world.solver.addEquation(equation)
    }
  })

  twins('a turning platform carries a crate and a character as its twin does', ({ world, add, random }) => {
    const deck = { shape: box(5, 0.2, 5), type: C.Body.KINEMATIC, isTurned: false, centre: random(2) }
    add(vec(0, -0.2), deck).angularVelocity = is3D ? vec(0, 0.5, 0.1) : 0.1
    add(vec(2, 0.3), { isTurned: false })
    world.addBody(new C.Character({ shape: new C.Capsule(0.3, 1.2), position: vec(-2, 0.91) }))
  })

  if (!is3D) return
  const CORNERS = [vec(1.5, 0, 1), vec(1.5, 0, -1), vec(-1.5, 0, 1), vec(-1.5, 0, -1)]
  const CHASSIS = { mass: 200, shape: box(2, 0.2, 1), isTurned: false }

  function raycastCar(chassisBody, corners, rollInfluence) {
    const car = new C.RaycastVehicle({ chassisBody })
    const wheel = { directionLocal: vec(0, -1), axleLocal: vec(0, 0, 1), radius: 0.4, suspensionRestLength: 0.5 }
    const tuning = { suspensionStiffness: 40, dampingCompression: 3, dampingRelaxation: 3, frictionSlip: 1.5 }
    for (const corner of corners)
      car.addWheel({ ...wheel, ...tuning, rollInfluence, chassisConnectionPointLocal: corner })
    car.addToWorld(chassisBody.world)
    return car
  }

  twins(
    'twin raycast vehicles drive, steer and brake alike, on a raft',
    ({ add, floor, on, seen }) => {
      floor()
      add(vec(0, 0.1), { mass: 500, shape: box(9, 0.1, 9), isTurned: false })
      const chassis = add(vec(0, 1.05), CHASSIS)
      const car = raycastCar(
        chassis,
        CORNERS.map((corner) => on(chassis, corner)),
        0.3,
      )
      car.setSteeringValue(0.3, 0)
      return (step) => {
        car.applyEngineForce(step < 30 ? 500 : 0, 2)
        for (let i = 0; i < 4; i++) car.setBrake(step < 30 ? 0 : 50, i)
        seen.push(car.getWheelTransformWorld(0).position.clone())
      }
    },
    { steps: 90 },
  )

  twins('twin rigid vehicles drive alike', ({ world, make, floor, on }) => {
    floor()
    const car = new C.RigidVehicle({ chassisBody: make(vec(0, 0.4), CHASSIS) })
    for (const corner of CORNERS)
      car.addWheel({ body: new C.Body({ mass: 9, shape: ball(0.4) }), position: on(car.chassisBody, corner) })
    car.addToWorld(world)
    car.setWheelForce(40, 2)
    car.setSteeringValue(0.3, 0)
  })

  test('a low centre of mass keeps a car on its wheels in a bend that rolls a high one over', () => {
    const [low, high] = [-0.6, 0.6].map((height) => {
      const { world, add, floor } = stage(1, false)
      floor()
      const chassis = add(vec(0, 0.85), { ...CHASSIS, centre: vec(0, height), velocity: vec(14, 0) })
      const car = raycastCar(chassis, CORNERS, 1)
      for (const wheel of [0, 1]) car.setSteeringValue(0.4, wheel)
      let leastUp = 1
      for (let i = 0; i < 120; i++) {
        world.step(DT)
        leastUp = Math.min(leastUp, chassis.vectorToWorldFrame(vec(0, 1)).y)
      }
      return leastUp
    })
    assert.ok(low > 0.95 && high < 0, `${low} and ${high}`)
  })
})
