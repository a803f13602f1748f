import assert from 'node:assert/strict'
import test from 'node:test'
import { DT, G, inBothDimensions, near } from './support.js'

inBothDimensions((engine, scene) => {
  const { Body, Constraint, ContactEquation, DistanceConstraint, Equation, FrictionEquation, GSSolver } = engine

  /** ratio · ωA + ωB = 0 */
  class GearEquation extends Equation {
    constructor(bodyA, bodyB, ratio, about) {
      super(bodyA, bodyB)
      this.jacobianElementA.rotational = about(ratio)
      this.jacobianElementB.rotational = about(1)
    }
    computeB(h) {
      return -this.b * this.computeGW() - h * this.computeGiMf()
    }
  }

  class Gear extends Constraint {
    constructor(...parts) {
      super(parts[0], parts[1])
      this.equations.push(new GearEquation(...parts))
    }
    update() {}
  }

  class Rope extends Constraint {
    constructor(bodyA, bodyB, length) {
      super(bodyA, bodyB)
      this.length = length
      this.equations = [Object.assign(new ContactEquation(bodyA, bodyB), { minForce: -1e6, maxForce: 0 })]
    }
    update() {
      const [{ ni, ri }] = this.equations
      this.bodyB.position.vsub(this.bodyA.position).unit(ni).scale(this.length, ri)
    }
  }

  /** Steps bodies that are in no world with `GSSolver.solve`. */
  function runReference(seconds, bodies, constraint, push) {
    const solver = new GSSolver()
    for (let i = 0; i < Math.round(seconds / DT); i++) {
      push()
      constraint.update()
      constraint.equations.forEach((equation) => solver.addEquation(equation))
      solver.solve(DT)
      solver.removeAllEquations()
      for (const body of bodies) {
        body.integrate(DT)
        body.force.setZero()
        body.torque = body.torque.scale?.(0) ?? 0
      }
    }
  }

  test("a user's gear shares a torque as the textbook and the reference loop do", () => {
    const { about, add, join, make, run, z } = scene({ gravity: 0 })
    const [inside, outside] = [add, make].map((create) => [create(6, 0, 0), create(12, 2, 0)])
    const gears = [inside, outside].map((wheels) => new Gear(...wheels, 2, about))
    join(gears[0])
    run(1, () => inside[0].applyTorque(about(9)))
    runReference(1, outside, gears[1], () => outside[0].applyTorque(about(9)))
    // α = τ / (I₁ + ratio² I₂)
    near(z(inside[0].angularVelocity), 1, 0.005)
    for (const i of [0, 1]) near(z(inside[i].angularVelocity), z(outside[i].angularVelocity), 0.005)
    near(gears[0].equations[0].multiplier, gears[1].equations[0].multiplier, 0.02)
    near(z(gears[0].reactionTorque), -4, 0.02)
  })

  for (const stiffness of [1e7, 400]) {
    test(`a user's rope of stiffness ${stiffness} catches a load and sags as in the reference loop`, () => {
      const { add, hook, join, make, run, vec } = scene()
      const [inside, outside] = [add(2, 0, -1), make(2, 0, -1)]
      const ropes = [new Rope(hook(0, 0), inside, 2), new Rope(new Body(), outside, 2)]
      for (const rope of ropes) rope.equations[0].setSpookParams(stiffness, 4, DT)
      join(ropes[0])
      run(0.2)
      near(inside.velocity.y, -0.2 * G, 1e-3)
      run(2.8)
      runReference(3, [outside], ropes[1], () => outside.applyForce(vec(0, -2 * G)))
      near(outside.position.y, -2 - (2 * G) / stiffness, 1e-3)
      near(inside.position.y, outside.position.y, 1e-3)
      near(ropes[0].equations[0].multiplier, -2 * G, 0.1)
    })
  }

  test("a chain of a user's ropes swings close to the built-in one", () => {
    const ends = [(a, b) => new Rope(a, b, 2), (a, b) => new DistanceConstraint(a, b)].map((link) => {
      const { add, hook, join, run, vec } = scene()
      const bodies = [hook(0, 0), ...[1, 2, 3, 4].map((i) => add(1, 0, -2 * i, { velocity: vec(i / 4, 0) }))]
      for (let i = 0; i < 4; i++) join(link(bodies[i], bodies[i + 1]))
      run(3)
      return bodies[4].position
    })
    near(ends[0].distanceTo(ends[1]), 0, 0.05)
  })

  test("a user's constraint sleeps, wakes on a change, can be disabled, and breaks", () => {
    const { add, hook, join, run } = scene({ allowSleep: true })
    const load = add(2, 0, -2)
    const rope = join(new Rope(hook(0, 0), load, 2))
    run(2)
    assert.equal(load.sleepState, Body.SLEEPING)
    rope.length = 2.5
    run(3)
    near(load.position.y, -2.5, 0.01)
    rope.disable()
    run(0.2)
    near(load.velocity.y, -0.2 * G, 0.01)
    rope.enable()
    rope.breakForce = 15
    run(0.5)
    assert.ok(rope.isBroken)
  })

  test('a subclass of a built-in constraint is solved as its update() leaves it', () => {
    class Winch extends DistanceConstraint {
      update() {
        super.update()
        this.distanceEquation.ri.y -= 1
      }
    }
    const { add, hook, join, run } = scene()
    const load = add(2, 0, -2)
    const winch = join(new Winch(hook(0, 0), load))
    run(2)
    near(load.position.y, -3, 0.005)
    near(winch.distanceEquation.multiplier, -2 * G, 0.1)
  })

  test('an equation pushed on to a built-in constraint is solved with it', () => {
    const { about, aboutZ, add, hook, join, run, z } = scene()
    const wheel = add(6, 0, 0, { angularVelocity: about(3) })
    const hinge = join(new engine.HingeConstraint(hook(0, 0), wheel, aboutZ))
    run(0.1)
    hinge.equations.push(new GearEquation(hinge.bodyA, wheel, 1, about))
    run(0.5)
    near(z(wheel.angularVelocity), 0, 1e-3)
  })

  test("an equation added to the world's solver acts for one step, within its bounds", () => {
    const { add, hook, run, vec, world } = scene({ gravity: 0 })
    const puck = add(2, 0, 0, { velocity: vec(5, 0) })
    const friction = new FrictionEquation(hook(0, 0), puck, 4)
    friction.t.copy(vec(1, 0))
    run(1, () => world.solver.addEquation(friction))
    near(friction.multiplier, -4, 1e-3)
    run(1)
    near(puck.velocity.x, 5 - 4 / 2, 1e-3)
  })

  test('an equation that throws or gives NaN is reported, and the world goes on', () => {
    const { add, hook, join, run, world } = scene()
    const load = add(1, 0, -1)
    const rope = join(new Rope(hook(0, 0), load, NaN))
    assert.throws(() => world.step(DT), /RangeError: Equation \d+/)
    rope.length = 2
    run(2)
    near(load.position.y, -2, 0.01)
  })

  test('the reference loop obeys iterations and tolerance', () => {
    const solve = (settings) => {
      const { make, vec } = scene()
      const row = [0, 1, 2, 3].map((i) => make(1, 0, 0, { velocity: vec(i === 0 ? 4 : 0, 0) }))
      const solver = Object.assign(new GSSolver(), settings)
      for (let i = 0; i < 3; i++) {
        const contact = Object.assign(new ContactEquation(row[i], row[i + 1]), { b: 1, eps: 0 })
        contact.ni.x = 1
        solver.addEquation(contact)
      }
      return { sweeps: solver.solve(DT), residual: solver.residual, speed: row[3].velocity.x }
    }
    assert.deepEqual(solve({ iterations: 1 }), { sweeps: 1, residual: 3.5, speed: 0.5 })
    const converged = solve({ iterations: 100 })
    near(converged.speed, 1, 1e-6)
    assert.ok(converged.sweeps < 100 && solve({ iterations: 100, tolerance: 0.01 }).sweeps < converged.sweeps)
    for (const bad of [{ iterations: 0 }, { substeps: 1.5 }, { tolerance: NaN }])
      assert.throws(() => solve(bad), RangeError)
  })
})
