// How two materials' friction and restitution make one.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { DT, G, inBothDimensions, near, run } from '../support/kit.js'
import { reactive } from '@vue/reactivity'

inBothDimensions(({ C, vec, box, ball, add, addGround, makeWorld }) => {
  const materialOf = (options) => options && new C.Material(options)

  function sliding(own, other) {
    const world = makeWorld()
    const ground = addGround(world, { material: materialOf(other) })
    const crate = add(world, box(1, 0.2, 1), 1, 0, 0.2, { material: materialOf(own), velocity: vec(20) })
    return { world, ground, crate }
  }

  /** A sliding crate slows by μ g. */
  function frictionIn({ world, crate }) {
    const before = crate.velocity.x
    run(world, 0.5)
    return (before - crate.velocity.x) / (0.5 * G)
  }

  const RULES = { average: 0.5, min: 0.2, multiply: 0.16, max: 0.8 }

  test('of two rules the later counts, on either side, and one rule counts over none', () => {
    const names = [null, ...Object.keys(RULES)]
    for (const [i, first] of names.entries()) {
      for (const [j, second] of names.entries()) {
        const scene = sliding({ friction: 0.2, frictionCombine: first }, { friction: 0.8, frictionCombine: second })
        near(frictionIn(scene), RULES[names[Math.max(i, j)] ?? 'multiply'], 0.005, `${first} on ${second}`)
      }
    }
  })

  test("with a rule, a missing material or friction counts as the world's default", () => {
    for (const [frictionCombine, friction] of Object.entries(RULES)) {
      const own = { friction: 0.2, frictionCombine }
      for (const sides of [[own], [undefined, own], [own, {}], [{ friction: 0.2 }, { frictionCombine }]]) {
        const scene = sliding(...sides)
        scene.world.defaultContactMaterial.friction = 0.8
        near(frictionIn(scene), friction, 0.005, frictionCombine)
      }
    }
    near(frictionIn(sliding({ friction: 0.1, restitutionCombine: 'min' })), 0.3, 0.005, 'without a rule for friction')
  })

  test("the contact material of two materials comes before the world's default", () => {
    const scene = sliding({ friction: 0, frictionCombine: 'min' }, {})
    scene.world.addContactMaterial(
      new C.ContactMaterial(scene.crate.material, scene.ground.material, { friction: 0.6 }),
    )
    near(frictionIn(scene), 0.6, 0.005)
  })

  test('a ball leaves the ground at the combined restitution times its speed', () => {
    const bounce = (own, other) => {
      const world = makeWorld({ gravity: vec() })
      addGround(world, { material: materialOf(other) })
      const body = add(world, ball(0.5), 1, 0, 1, { material: materialOf(own), velocity: vec(0, -5) })
      run(world, 0.5)
      return body.velocity.y / 5
    }
    for (const [restitutionCombine, restitution] of Object.entries(RULES))
      near(bounce({ restitution: 0.2 }, { restitution: 0.8, restitutionCombine }), restitution, 0.005)
    near(bounce({ restitution: 0.8, restitutionCombine: 'max' }), 0.8, 0.005)
    near(bounce({ restitution: 0.8, restitutionCombine: 'average' }), 0.4, 0.005)
    near(bounce({ restitution: 0.8, frictionCombine: 'max' }), 0, 0.005)
  })

  test('a rule that is written through a proxy wakes a sleeper, and a snapshot takes it back', () => {
    const world = makeWorld({ gravity: vec(1, -G) })
    addGround(world)
    const crate = add(world, box(0.5), 1, 0, 0.5, { material: new C.Material({ friction: 0 }) })
    run(world, 1.5)
    assert.equal(crate.sleepState, C.Body.SLEEPING)
    const before = world.snapshot()
    reactive(crate.material).frictionCombine = 'min'
    run(world, 0.5)
    near(crate.velocity.x, 0.5, 0.02)
    world.restore(before)
    assert.equal(crate.material.frictionCombine, null)
    run(world, 0.5)
    assert.equal(crate.velocity.x, 0)
  })

  test('a rule may be a class field, and is saved', () => {
    class Ice extends C.Material {
      friction = 0
      frictionCombine = 'min'
    }
    const scene = sliding()
    scene.crate.material = new Ice()
    near(frictionIn(scene), 0, 1e-4)
    scene.crate.material = new C.Material({ ...scene.crate.material })
    scene.world.step(DT)
    const world = C.World.fromJSON(JSON.stringify(scene.world))
    near(frictionIn({ world, crate: world.bodies[1] }), 0, 1e-4)
  })

  test('what is not a rule is refused, and changes nothing', () => {
    const material = new C.Material({ frictionCombine: 'max' })
    const message = /Material \d+: frictionCombine must be 'average', 'min', 'multiply', 'max' or null, got "toString"/
    assert.throws(() => (material.frictionCombine = 'toString'), { name: 'RangeError', message })
    assert.throws(() => (material.frictionCombine = ['min']), TypeError)
    assert.throws(() => new C.Material({ restitutionCombine: 2 }), /restitutionCombine must be .* got 2/)
    assert.equal(material.frictionCombine, 'max')
    const file = { version: 1, materials: [{ frictionCombine: 'least' }] }
    assert.throws(() => C.World.fromJSON(file), /materials\[0\]\.frictionCombine must be/)
  })
})
