import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as cannon from 'clatter-physics/cannon'
import { bytesOf, sectionsOf } from '../bytes/container.js'
import { playOn, randomWorld } from './random-world.js'
import { dimensions } from './support.js'

const entries = [...dimensions.map(([axes, P]) => [`${axes}D`, axes, P]), ['cannon', 3, cannon]]
const EVENTS = ['addBody', 'removeBody', 'beginContact', 'endContact', 'collide', 'sleep', 'sleepy', 'wakeup']

function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step(1 / 60)
  return world.hash()
}

function listen(world) {
  const heard = []
  for (const target of [world, ...world.bodies]) for (const type of EVENTS) target.on(type, () => heard.push(type))
  return heard
}

for (const [name, axes, P] of entries) {
  const v = (x, y, z = 0) => (axes === 2 ? new P.Vec2(x, y) : new P.Vec3(x, y, z))
  const level = () => Object.assign(new P.Box(v(20, 0.5, 20)), { material: new P.Material({ friction: 0.4 }) })

  function room(crates, floor = level()) {
    const world = new P.World({ gravity: v(0, -10), allowSleep: true })
    const [shape, wood] = [new P.Box(v(0.5, 0.5, 0.5)), new P.Material('wood')]
    world.addContactMaterial(new P.ContactMaterial(wood, floor.material, { friction: 0.1 }))
    world.addBody(new P.Body({ shape: floor, position: v(0, -0.5) }))
    for (const userData of crates)
      world.addBody(new P.Body({ mass: 1, shape, material: wood, position: v(2 * world.bodies.length, 0.5), userData }))
    return world
  }

  test(`${name}: a load in place keeps the objects of a world that is alike, and sends no event`, () => {
    const [server, client] = [2, 2].map((seed) => randomWorld(axes, P, seed))
    const objectsIn = (world) => [
      ...world.bodies.flatMap((body) => [body, body.position, body.material, ...body.shapes]),
      ...world.constraints,
      ...world.listSprings(),
      ...(world.listVehicles?.() ?? []),
      ...world.contactmaterials,
      world.defaultContactMaterial,
    ]
    const before = objectsIn(client)
    const heard = listen(client)
    run(server, 30)
    for (const load of [() => client.loadJSON(JSON.stringify(server)), () => client.loadBytes(server.toBytes())]) {
      load()
      assert.deepEqual(
        objectsIn(client)
          .map((object, i) => object === before[i])
          .indexOf(false),
        -1,
      )
      assert.equal(client.hash(), server.hash())
      assert.deepEqual(heard, [])
    }
    const heardOnServer = listen(server)
    assert.equal(run(client, 60), run(server, 60))
    assert.ok(heard.length > 0)
    assert.deepEqual(heard, heardOnServer)
  })

  test(`${name}: bodies are matched by an id, or by a key of the user's, and the rest are made or removed`, () => {
    for (const [field, options] of [['id'], ['name', { key: (userData) => userData.name }]]) {
      const [server, client] = [[...'cda'], [...'abc']].map((ids) => room(ids.map((id) => ({ [field]: id }))))
      const [, a, b, c] = client.bodies
      const mesh = (a.mesh = {})
      client.loadJSON(server.toJSON(), options)
      assert.ok(client.bodies[1] === c && client.bodies[3] === a && a.mesh === mesh && a.position.x === 6)
      assert.deepEqual([b.world, b.position.x, client.bodies[2].userData], [null, 4, { [field]: 'd' }])
      assert.ok(client.bodies[2].material === a.material && client.bodies[2].shapes[0] === a.shapes[0])
    }
  })

  test(`${name}: what a file leaves unset is unset, but userData stays, and a named material follows`, () => {
    const [server, client] = [room([undefined]), room([new Date()])]
    const { material, userData } = client.bodies[1]
    client.frictionGravity = v(0, -1)
    run(client, 3)
    server.bodies[1].material.restitution = 0.5
    client.loadJSON(server.toJSON())
    assert.deepEqual([client.frictionGravity, client.time, client.stepnumber], [undefined, 0, 0])
    assert.ok(client.bodies[1].userData === userData && client.bodies[1].material === material)
    assert.equal(material.restitution, 0.5)
  })

  test(`${name}: a load that fails changes nothing`, () => {
    const [quiet, world] = [3, 3].map((seed) => randomWorld(axes, P, seed))
    for (const each of [quiet, world]) each.constraints[0].bodyA.sleep()
    const heard = listen(world)
    const failing = { Late: (_, { bodyA, bodyB }) => new P.HingeConstraint(bodyA, bodyB).missing() }
    const spoilers = [
      (data) => (data.attachments.at(-1).stiffness = 'stiff'),
      (data) => (data.constraints.at(-1).bodyB = 'lost'),
      (data) => (data.stepnumber = 0.5),
      (data) => (data.constraints[0].class = 'Late'),
      (data) => (data.bodies[1].class = 'Unknown'),
      ...(P === cannon ? [] : [(data) => Object.assign(data, { gravity: v(1, 2).toArray(), unitsPerMeter: 0 })]),
    ]
    for (const spoil of spoilers) {
      const data = world.toJSON()
      spoil(data)
      assert.throws(() => world.loadJSON(data, { revive: failing }), /Saved world|missing/)
    }
    assert.throws(() => world.loadBytes(new Uint8Array(64)), /World\.loadBytes: /)
    assert.deepEqual(heard, [])
    assert.equal(JSON.stringify(world), JSON.stringify(quiet))
    assert.deepEqual(playOn(axes, P, world, 1), playOn(axes, P, quiet, 1))
  })

  test(`${name}: bytes whose state does not fit their scene leave the world as it was`, () => {
    const [quiet, world, other] = [3, 3, 4].map((seed) => randomWorld(axes, P, seed))
    for (const each of [quiet, world]) run(each, 1)
    const sections = sectionsOf(other.toBytes())
    const heard = listen(world)
    for (const share of [0, 0.1, 0.5, 0.99]) {
      const state = sections[3].slice(0, Math.floor(share * sections[3].length))
      assert.throws(() => world.loadBytes(bytesOf(sections.with(3, state), axes)), /World\.loadBytes: .*does not fit/)
    }
    assert.deepEqual(heard, [])
    assert.equal(JSON.stringify(world), JSON.stringify(quiet))
    assert.deepEqual(playOn(axes, P, world, 1), playOn(axes, P, quiet, 1))
  })

  test(`${name}: a shared shape is named and not sent, and its material is the loaded world's too`, () => {
    const [mine, theirs] = [level(), level()]
    const server = room([1, 2], mine)
    run(server, 10)
    const data = server.toJSON({ shared: { level: mine } })
    assert.deepEqual(Object.keys(data.shapes[0]), ['id', 'shared', 'digest', 'material'])
    // Files that users have kept hold digests, so the way to make them must never change.
    assert.equal(data.shapes[0].digest, axes === 2 ? 'dfbc05a57e31922e' : 'a17fd9d56e347eeb')
    const client = P.World.fromBytes(server.toBytes({ shared: { level: mine } }), { shared: { level: theirs } })
    assert.ok(client.bodies[0].shapes[0] === theirs && client.contactmaterials[0].materials[1] === theirs.material)
    assert.equal(run(client, 30), run(server, 30))

    const cases = [
      [undefined, /shapes\[0\]\.shared is "level", but options\.shared has no shape of that name/],
      [{ level: new P.Box(v(20, 0.5001, 20)) }, /shapes\[0\] is not the shape "level".*geometry/],
      [{ level: Object.assign(level(), { isTrigger: true }) }, /differ in isTrigger/],
      [{ level: Object.assign(level(), { material: new P.Material() }) }, /differ in material/],
      [{ level: {} }, /options\.shared\.level must be a \dD Shape/],
    ]
    for (const [shared, message] of cases) assert.throws(() => P.World.fromJSON(data, { shared }), { message })
  })

  test(`${name}: a world's subclass keeps its own names, and fromBytes takes the place of what its constructor adds`, () => {
    class Game extends P.World {
      vehicles = []
      springs = 3
      floor = new P.Body({ shape: level() })
      constructor() {
        super()
        this.addBody(this.floor)
      }
    }
    const copy = Game.fromBytes(new Game().toBytes())
    assert.ok(copy.bodies.length === 1 && copy.bodies[0] === copy.floor && copy.springs === 3)
    assert.equal(JSON.stringify({ shared: copy }), `{"shared":${JSON.stringify(copy)}}`)
    assert.equal([copy.toJSON(), copy.toJSON()].map(P.World.fromJSON, P.World).length, 2)
  })
}

test('a world cannot be loaded in the middle of a step', () => {
  const world = new dimensions[0][1].World()
  world.on('preStep', () => world.loadJSON({ version: 1 }))
  assert.throws(() => world.step(1 / 60), /loadJSON cannot be called from a listener/)
})
