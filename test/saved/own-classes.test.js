import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as solid from 'clatter-physics/3d'
import * as cannon from 'clatter-physics/cannon'
import { addCar, addCart } from './random-world.js'
import { dimensions } from './support.js'

const entries = [...dimensions.map(([axes, P]) => [`${axes}D`, axes, P]), ['cannon', 3, cannon]]

function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step(1 / 60)
  return world.hash()
}

function gameFor(axes, P) {
  const v = (x, y, z = 0) => (axes === 2 ? new P.Vec2(x, y) : new P.Vec3(x, y, z))
  const rubber = new P.Material({ name: 'rubber', friction: 0.9 })
  class Minified extends P.Body {
    static savedAs = 'Player'
    linearDamping = 0.3
    #health = 100
    constructor(name) {
      super({ mass: 5, material: rubber })
      this.name = name
      this.feet = new P.Box(v(0.3, 0.1, 0.3))
      this.addShape(new P.Capsule(0.3, 0.5)).addShape(this.feet, v(0, -0.6))
    }
    get health() {
      return this.#health
    }
    hurt() {
      this.#health -= 30
    }
    saveFields() {
      return { name: this.name, health: this.#health }
    }
    loadFields({ health }) {
      this.#health = health
    }
  }
  class Hero extends P.Character {
    stepHeight = 0.1
  }
  class Tile extends P.Box {
    constructor() {
      super(v(1, 1, 1))
    }
  }
  class Door extends P.HingeConstraint {
    breakForce = 1e9
  }
  class Mud extends P.Material {
    friction = 0.7
  }
  class Rule extends P.ContactMaterial {}
  class Bungee extends P.Spring {
    stiffness = 7
  }
  const revive = {
    Player: ({ name }) => new Minified(name),
    Hero: () => new Hero(),
    Tile: () => new Tile(),
    Door: (_, { bodyA, bodyB }) => new Door(bodyA, bodyB),
    Mud: () => new Mud(),
    Rule: (_, { materials }) => new Rule(...materials),
    Bungee: (_, { bodyA, bodyB }) => new Bungee(bodyA, bodyB),
  }

  const world = new P.World({ gravity: v(0, -10) })
  const tile = Object.assign(new Tile(), { halfExtents: v(20, 0.5, 20), material: new Mud() })
  tile.update()
  tile.material.restitution = 0.2
  const [floor, player] = [new P.Body({ shape: tile, position: v(0, -0.5) }), new Minified('Ann')]
  const hero = new Hero({ shape: new P.Capsule(0.3, 1), position: v(5, 1), walkVelocity: v(1, 0) })
  const leaf = new P.Body({ mass: 1, shape: new P.Box(v(0.5, 0.1, 0.1)), position: v(-4, 2) })
  world.bodies = [floor, player, hero, leaf]
  world.addContactMaterial(new Rule(rubber, tile.material, { restitution: 0.1 }))
  world.addConstraint(new Door(floor, leaf, { pivotA: v(-5, 2.5), pivotB: v(-1, 0) }))
  new Bungee(player, leaf).addToWorld(world)
  player.position.y = 1
  run(world, 20)
  player.hurt()
  player.feet.isTrigger = true
  Object.assign(player, { linearDamping: 0.2 })
  Object.assign(hero, { stepHeight: 0.3 })
  Object.assign(world.constraints[0], { breakForce: 1e8 })
  Object.assign(world.listSprings()[0], { stiffness: 9 })
  return { world, revive, rubber, v }
}

const objectsIn = (world) => [
  ...world.bodies,
  world.bodies[0].shapes[0],
  world.bodies[0].shapes[0].material,
  ...world.contactmaterials,
  ...world.constraints,
  ...world.listSprings(),
]
const classesIn = (world) => objectsIn(world).map(({ constructor }) => constructor)

for (const [name, axes, P] of entries) {
  test(`${name}: revivers bring back each class, with its fields, and the saved settings win over its own`, () => {
    const { world, revive, rubber } = gameFor(axes, P)
    const copy = P.World.fromBytes(world.toBytes(), { revive })
    assert.deepEqual(classesIn(copy), classesIn(world))
    assert.equal(JSON.stringify(copy), JSON.stringify(world))
    const player = copy.bodies[1]
    assert.deepEqual([player.name, player.health, player.linearDamping], ['Ann', 70, 0.2])
    assert.ok(player.shapes[1] === player.feet && player.feet.isTrigger && player.feet.body === player)
    assert.ok(player.material === rubber && copy.contactmaterials[0].materials[0] === rubber)
    assert.equal(run(copy, 60), run(world, 60))
  })

  test(`${name}: without revivers they are of the built-in classes, go on alike, and lose nothing when saved again`, () => {
    const { world, revive } = gameFor(axes, P)
    const plain = P.World.fromBytes(world.toBytes())
    const { Body, Character, Box, Material, ContactMaterial, HingeConstraint, Spring } = P
    assert.deepEqual(classesIn(plain), [
      Body,
      Body,
      Character,
      Body,
      Box,
      Material,
      ContactMaterial,
      HingeConstraint,
      Spring,
    ])
    assert.equal(run(plain, 30), run(world, 30))
    const { class: saved, fields } = plain.toJSON().bodies[1]
    assert.deepEqual([saved, fields], ['Player', { name: 'Ann', health: 70 }])
    plain.loadJSON(plain.toJSON(), { revive })
    assert.deepEqual(classesIn(plain), classesIn(world))
  })

  test(`${name}: a reviver that is missing, or returns the wrong thing, is an error that names it`, () => {
    const { world, revive } = gameFor(axes, P)
    const cases = [
      [{ Tile: revive.Tile }, /bodies\[1\]\.class is "Player", but options\.revive has no function/],
      [{ ...revive, Hero: () => new P.Body() }, /bodies\[2\]\.class: options\.revive\.Hero must return a Character/],
      [{ ...revive, Door() {} }, /constraints\[0\]\.class: options\.revive\.Door must return a Hinge.*undefined/],
      [{ ...revive, Tile: () => new P.Plane() }, /options\.revive\.Tile must return a Box/],
      [{ Player: 5 }, /options\.revive\.Player must be a function/],
    ]
    for (const [revive, message] of cases)
      assert.throws(() => P.World.fromJSON(world.toJSON(), { revive }), { message })
    world.bodies[1].saveFields = () => ({ at: new Date() })
    assert.throws(() => world.toJSON(), /bodies\[1\]\.fields\.at must be plain JSON/)
  })

  test(`${name}: in place, objects of users' classes stay, and need no reviver`, () => {
    const [server, client] = [gameFor(axes, P).world, gameFor(axes, P).world]
    const before = objectsIn(client)
    const player = client.bodies[1]
    server.bodies[1].hurt()
    server.bodies[1].feet.isTrigger = false
    run(server, 10)
    client.loadBytes(server.toBytes())
    assert.ok(objectsIn(client).every((object, i) => object === before[i]))
    assert.ok(player.health === 40 && player.shapes[1] === player.feet && !player.feet.isTrigger)
    assert.equal(run(client, 30), run(server, 30))
  })

  test(`${name}: a spring in a world holds a mass m at m g / k below its rest length, until it is taken out`, () => {
    const { v } = gameFor(axes, P)
    const [world, other] = [0, 1].map(() => new P.World({ gravity: v(0, -10) }))
    const bob = new P.Body({ mass: 2, position: v(0, -1) })
    const spring = new P.Spring(new P.Body(), bob, { restLength: 1, stiffness: 40, damping: 10 })
    world.addBody(bob)
    const without = world.snapshot()
    spring.addToWorld(world)
    spring.addToWorld(world)
    spring.removeFromWorld(other)
    run(world, 300)
    assert.ok(Math.abs(bob.position.y + 1.5) < 0.01, `${bob.position.y}`)
    const hanging = world.snapshot()
    spring.addToWorld(other)
    assert.deepEqual([world.listSprings().length, world.hasAnyEventListener('preStep')], [0, false])
    run(other, 1)
    assert.equal(bob.force.length(), 0)
    world.restore(hanging)
    assert.ok(world.listSprings()[0] === spring && other.listSprings().length === 0)
    world.restore(without)
    run(world, 60)
    assert.ok(bob.position.y < -5 && world.listSprings().length === 0)
  })
}

for (const [name, P] of Object.entries({ '3D': solid, cannon })) {
  test(`${name}: vehicles come back as their classes, with their controls, and in their turn among the listeners`, () => {
    class Racer extends P.RaycastVehicle {}
    class Wagon extends P.RigidVehicle {}
    const revive = { Racer: (_, { chassisBody }) => new Racer({ chassisBody }), Wagon: () => new Wagon() }
    const [world, copy] = [0, 1].map(() => {
      const each = new P.World({ gravity: new P.Vec3(0, -10, 0) })
      each.on('preStep', () => each.listVehicles()[0].setSteeringValue(each.stepnumber / 300, 0))
      return each
    })
    world.addBody(new P.Body({ shape: new P.Box(new P.Vec3(90, 1, 90)), position: new P.Vec3(0, -1, 0) }))
    addCar(P, world, 0, Racer).applyEngineForce(300, 2)
    addCart(P, world, 0, Wagon).setMotorSpeed(3, 2)
    run(world, 50)
    copy.loadBytes(world.toBytes(), { revive })
    const [racer, wagon] = copy.listVehicles()
    assert.ok(racer instanceof Racer && racer.world === copy && racer.chassisBody === copy.bodies[1])
    assert.ok(wagon instanceof Wagon && wagon.chassisBody === copy.bodies.at(-1))
    assert.deepEqual([racer.wheelInfos[2].engineForce, wagon.constraints[2].motorTargetVelocity], [300, 3])
    assert.equal(run(copy, 60), run(world, 60))
    const [wheel] = racer.wheelInfos
    copy.loadBytes(world.toBytes())
    assert.ok(copy.listVehicles()[0] === racer && racer.wheelInfos[0] === wheel)
    world.listVehicles()[0].removeFromWorld(world)
    copy.loadJSON(world.toJSON())
    assert.ok(racer.world === null && copy.listVehicles().length === 1)
  })
}

test('a body of /3d in a world of /cannon comes back as one', () => {
  const world = new cannon.World()
  world.bodies = [new solid.Body({ mass: 1 }), new cannon.Body({ mass: 1 })]
  const classes = cannon.World.fromJSON(world.toJSON()).bodies.map(({ constructor }) => constructor)
  assert.deepEqual(classes, [solid.Body, cannon.Body])
})
