// Each export uses one part of Phaser's Matter layer, and returns what a game would see of it.
/* global Phaser */
import { near, paint, startGame } from './game.js'

const { Matter, PhysicsEditorParser } = Phaser.Physics.Matter
const WEIGHTLESS = { gravity: { x: 0, y: 0 } }
const L_SHAPE = '0 0 20 0 20 40 60 40 60 60 0 60'

const xy = ({ x, y }) => ({ x, y })
const nearXy = ({ x, y }, from = { x: 0, y: 0 }) => ({ x: near(x - from.x), y: near(y - from.y) })
const points = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }))
const ids = (bodies) => bodies.map(({ id }) => id)

const describe = (body) => ({
  ...{ id: body.id, label: body.label, mass: `${body.mass.toPrecision(6)}`, inertia: `${body.inertia.toPrecision(6)}` },
  ...{ position: xy(body.position), min: xy(body.bounds.min), max: xy(body.bounds.max), parts: body.parts.length },
  ...{ centerOfMass: body.centerOfMass, centerOffset: body.centerOffset, scale: body.scale, render: body.render },
})
const describeSprite = (sprite) => ({ origin: [sprite.originX, sprite.originY], ...describe(sprite.body) })

/** A feature that runs in a game of its own, which has the texture 'box'. */
const inGame = (matter, run, scene) => async () => {
  const started = await startGame({ matter: structuredClone(matter), scene })
  paint(started.scene, 'box', 40, 40, '#c93')
  try {
    return run({ ...started, matter: started.scene.matter, add: started.scene.matter.add })
  } finally {
    started.stop()
  }
}

export const factories = inGame({}, ({ add, matter }) => {
  const composites = [
    add.stack(0, 0, 2, 2, 1, 1, (x, y) => matter.bodies.rectangle(x, y, 10, 20)),
    add.pyramid(0, 0, 3, 2, 0, 0, (x, y) => matter.bodies.circle(x, y, 10)),
    add.imageStack('box', null, 0, 0, 2, 2),
    add.car(100, 100, 150, 30, 20),
    add.newtonsCradle(0, 0, 2, 10, 50),
    add.softBody(0, 0, 2, 2, 0, 0, true, 8),
  ]
  add.chain(composites[0], 0.5, 0, -0.5, 0)
  const bodies = [
    add.rectangle(1, 2, 30, 40, { angle: 0.3, chamfer: { radius: 5 }, mass: 7 }),
    add.trapezoid(1, 2, 30, 40, 0.5, { isStatic: true }),
    add.polygon(1, 2, 5, 40, { render: { lineColor: 1, sprite: { yOffset: 0.25 } } }),
    add.fromVertices(100, 100, L_SHAPE, {}, true),
    matter.body.create({ vertices: points(10, 10, 50, 10, 10, 40) }),
  ]
  return {
    bodies: [...bodies, ...composites.flatMap((each) => each.bodies)].map(describe),
    joints: matter.world
      .getAllConstraints()
      .map(({ id, length, stiffness, render }) => ({ id, length, stiffness, render })),
  }
})

export const spriteShapesAndOrigins = inGame({}, ({ add, scene }) => {
  const shapes = ['circle', 'trapezoid', { type: 'polygon', sides: 3 }, { type: 'fromVerts', verts: L_SHAPE }]
  const sprites = shapes.map((shape) => add.sprite(100, 50, 'box', null, { shape }))
  sprites.push(
    add.gameObject(scene.add.rectangle(5, 6, 30, 10)),
    add.image(0, 0, 'box', null, { render: { sprite: { xOffset: 0.1 } } }).setAngle(30),
    add.image(9, 9, 'box').setBody({ type: 'fromVerts', verts: '0 0 30 0 0 30' }),
    add.image(9, 9, 'box').setCircle(12).setMass(3),
  )
  return sprites.map(describeSprite)
})

export const parsers = inGame({}, ({ add }) => {
  const vertices = () => [points(0, 0, 20, 0, 20, 40, 0, 40), points(20, 0, 40, 40, 20, 40)]
  const fixtures = () => [
    { label: 'hull', vertices: vertices() },
    { isSensor: true, circle: { x: 9, y: 9, radius: 8 } },
  ]
  const shape = () => ({ type: 'fromPhysicsEditor', label: 'ship', friction: 0.3, fixtures: fixtures() })
  const ship = add.sprite(100, 100, 'box', null, { shape: shape() })
  return [
    describeSprite(ship),
    ship.body.parts.slice(1).map((part) => [part.label, part.isSensor, part.vertices.map((each) => each.isInternal)]),
    describe(PhysicsEditorParser.parseBody(5, 5, shape())),
    describe(add.fromJSON(50, 50, { label: 'one', vertices: vertices().slice(1) })),
    describe(add.fromJSON(50, 50, { label: 'two', vertices: vertices() })),
  ]
})

export const scalingAndAligning = inGame({}, ({ add, matter }) => {
  const compound = add.sprite(100, 100, 'box', null, { shape: { type: 'fromVerts', verts: L_SHAPE } })
  const fixed = add.sprite(100, 100, 'box').setFixedRotation().setScale(2, 3)
  const mirrored = add.sprite(100, 100, 'box', null, { shape: { type: 'polygon', sides: 3 } }).setScale(-1, 1)
  const aligned = add.trapezoid(0, 0, 60, 40, 0.5)
  matter.alignBody(aligned, 200, 300, Phaser.Display.Align.BOTTOM_RIGHT)
  const ball = add.sprite(0, 0, 'box').setCircle(10).setScale(2)
  return [
    [fixed, mirrored, ball].map(describeSprite),
    compound.setScale(2).body.area,
    describe(aligned),
    ball.body.circleRadius,
  ]
})

export const tileShapes = inGame({}, ({ add, matter, scene, step }) => {
  const map = scene.make.tilemap({ data: [[0, 0, 0]], tileWidth: 40, tileHeight: 40 })
  const tileset = map.addTilesetImage('box')
  const objects = [
    { rectangle: true, x: 0, y: 30, width: 40, height: 10 },
    { x: 0, y: 0, polygon: points(0, 30, 20, 10, 40, 10, 40, 30) },
  ]
  tileset.tileData[0] = { objectgroup: { objects } }
  const layer = map.createLayer(0, tileset, 0, 200).setCollision(0)
  matter.world.convertTilemapLayer(layer)
  const tiles = layer.getTilesWithin().map(({ physics }) => physics.matterBody)
  const described = tiles.map(({ body }) => describe(body))
  const box = add.rectangle(70, 180, 10, 10)
  step(60)
  const restsAt = near(box.position.y - 200, 1)
  for (const tile of tiles) tile.destroy()
  step(30)
  return [described, restsAt, near(box.position.y - 200)]
})

export const gravityOfEachBody = inGame({ gravity: { x: 0.5, y: 1 } }, ({ add, matter, step }) => {
  const options = [{}, { ignoreGravity: true }, { gravityScale: { y: 0.5 } }, { gravityScale: { x: -1, y: 0 } }]
  const bodies = [...options, { ignoreGravity: true, frictionAir: 0.5 }].map((each) =>
    add.circle(0, 0, 5, { ...each, isSensor: true }),
  )
  const rocket = add.image(0, 0, 'box').setSensor(true).setIgnoreGravity(true)
  step(40, () => rocket.thrust(0.001))
  const first = [...bodies.map(({ position }) => nearXy(position)), nearXy(rocket), xy(bodies[1].position)]
  bodies[1].ignoreGravity = false
  matter.world.setGravity(0, -1)
  step(40)
  return [first, nearXy(bodies[1].position)]
})

export const wrapping = inGame(WEIGHTLESS, ({ add, matter, step }) => {
  const wrapBounds = { min: { x: 0, y: 0 }, max: { x: 400, y: 400 } }
  const ship = add.image(390, 50, 'box', null, { wrapBounds, frictionAir: 0 }).setVelocity(2, 0)
  const fleet = add.stack(100, 380, 2, 1, 5, 0, (x, y) => matter.bodies.circle(x, y, 10, { frictionAir: 0 }))
  fleet.wrapBounds = wrapBounds
  matter.setVelocity(fleet.bodies, 0, 2)
  step(60)
  return [nearXy(ship), nearXy(ship.body.velocity), fleet.bodies.map(({ position }) => nearXy(position))]
})

export const attractors = inGame(WEIGHTLESS, ({ add, step }) => {
  const pull = (sun, { position }) => ({
    x: (sun.position.x - position.x) * 1e-6,
    y: (sun.position.y - position.y) * 1e-6,
  })
  add.circle(0, 0, 10, { isStatic: true, attractors: [pull] })
  const planet = add.circle(300, 200, 20)
  step(45)
  return nearXy(planet.position, { x: 300, y: 200 })
})

export const collisionCallbacks = inGame(WEIGHTLESS, ({ add, matter, step }) => {
  const log = []
  const note = (name) => () => log.at(-1) !== name && log.push(name)
  const gate = add.image(100, 0, 'box').setStatic(true).setSensor(true)
  const runner = add.image(0, 0, 'box').setFrictionAir(0).setVelocity(7, 0)
  runner.setOnCollide(note('start')).setOnCollideEnd(note('end')).setOnCollideWith(gate, note('with'))
  gate.on('collide', note('collide')).on('collideEnd', note('collideEnd'))
  Matter.Events.on(gate.body, 'onCollide', note('onCollide'))
  matter.world.on('collisionstart', (_, a, b) => log.push([a.gameObject === gate, b.gameObject === runner]))
  step(30)
  return log
})

export const eachWayToHearActivePairs = inGame({ setBounds: true }, ({ add, matter, step }) => {
  const box = add.image(100, 455, 'box')
  const ways = [
    (listener) => box.setOnCollideActive(listener),
    (listener) => (matter.world.walls.bottom.onCollideActiveCallback = listener),
    (listener) => (listener ? box.on('collideActive', listener) : box.off('collideActive')),
    (listener) => Matter.Events[listener ? 'on' : 'off'](box.body, 'onCollideActive', listener),
    (listener) => (listener ? matter.world.on('collisionactive', listener) : matter.world.off('collisionactive')),
    (listener) => Matter.Events[listener ? 'on' : 'off'](matter.world.engine, 'collisionActive', listener),
  ]
  step(60)
  return ways.map((listen) => {
    let calls = 0
    listen(() => calls++)
    step(10)
    listen(null)
    step(2)
    return calls
  })
})

export const editsInListeners = inGame({ setBounds: true }, ({ add, matter, step }) => {
  const edits = [
    (box) => box.setStatic(true),
    (box) => box.setPosition(box.x, 100).setVelocity(0, 0).setIgnoreGravity(true),
    (box) => box.setScale(0.5),
    (box) => box.setCircle(10).setPosition(box.x + 400, 300),
    (box) => box.destroy(),
  ]
  const boxes = edits.map((edit, i) => add.image(60 + 90 * i, 440, 'box'))
  boxes.forEach((box, i) => box.once('collide', () => edits[i](box)))
  step(90)
  const sank = ({ body }) => (body ? near(body.position.y - 460, 4) : 'gone')
  return [boxes.map(sank), matter.world.getAllBodies().length]
})

export const pooling = inGame({ setBounds: true }, ({ add, matter, step }) => {
  const box = add.image(100, 400, 'box')
  return [200, 300].map((x) => {
    step(60)
    matter.world.remove(box)
    step(2)
    Object.assign(box.body.positionImpulse, { x: 0, y: 0 })
    matter.world.add(box.setPosition(x, 100).setVelocity(2, 0).body)
    step(20)
    return nearXy(box, { x, y: 100 })
  })
})

export const pickingUp = inGame(WEIGHTLESS, ({ add, scene, step }) => {
  const options = [{ ignorePointer: true }, { collisionFilter: { mask: 2 } }, { shape: 'circle' }]
  const boxes = options.map((each) => add.image(100, 100, 'box', null, { ...each, isSensor: true }))
  const spring = add.pointerConstraint({ stiffness: 0.2 })
  const pointer = { x: 105, y: 100, isDown: true, camera: scene.cameras.main }
  spring.onDown(pointer)
  step(20, () => (pointer.x += 4))
  spring.onUp(pointer)
  const held = nearXy(boxes[2], { x: 100, y: 100 })
  step(20)
  return [held, boxes.map((box) => nearXy(box, { x: 100, y: 100 }))]
})

export const filters = inGame({ setBounds: true }, ({ add, matter, step }) => {
  matter.world.resetCollisionIDs()
  const [category, group] = [matter.world.nextCategory(), matter.world.nextGroup(true)]
  const shelf = add.image(200, 300, 'box').setScale(10, 1).setStatic(true).setCollisionCategory(category)
  const boxes = [100, 200, 300].map((x) => add.image(x, 240, 'box'))
  boxes[1].setCollidesWith(1)
  matter.setCollisionGroup([shelf, boxes[2]], group)
  step(120)
  return [category, group, boxes.map(({ y }) => near(y - 260))]
})

export const replacedFilterRule = inGame({ setBounds: true }, ({ add, matter, step }) => {
  const { canCollide } = matter.detector
  matter.detector.canCollide = (a, b) => !a.isGhost && !b.isGhost
  const boxes = [{ isGhost: true }, { mask: 0 }].map((collisionFilter) =>
    add.rectangle(99, 440, 9, 9, { collisionFilter }),
  )
  step(60)
  matter.detector.canCollide = canCollide
  return boxes.map(({ position }) => near(position.y - 440))
})

export const queries = inGame({}, ({ add, matter }) => {
  const compound = add.fromVertices(100, 100, L_SHAPE)
  const [inNook, across, far] = [add.circle(112, 92, 4), add.rectangle(80, 100, 30, 10), add.circle(300, 100, 10)]
  const overlaps = []
  matter.overlap(across, undefined, (a, b) => overlaps.push([a.id, b.parent.id]))
  return [
    [compound, inNook, across, far].map((body) => ids(matter.intersectBody(body))),
    ids(matter.intersectPoint(80, 100)),
    ids(matter.intersectRect(200, 0, 200, 200)),
    ids(matter.intersectRay(200, 100, 400, 100)),
    matter.containsPoint(far, 301, 101),
    overlaps,
    matter.world.has(far),
    add.circle(0, 0, 1).id,
  ]
})

export const joints = inGame({}, ({ add, matter, step }) => {
  const [bob, weight, pinned] = [add.image(200, 100, 'box'), add.circle(500, 200, 10), add.circle(700, 130, 10)]
  const rod = add.worldConstraint(bob, 100, 1, { pointA: { x: 100, y: 100 } })
  add.spring(add.circle(500, 100, 5, { isStatic: true }), weight, 50, 0.01, { damping: 0.05 })
  add.joint(add.circle(700, 100, 5, { isStatic: true, isSensor: true }), pinned, null, 0.5)
  step(20)
  const swung = [nearXy(bob, { x: 200, y: 100 }), near(matter.getConstraintLength(rod), 1)]
  matter.world.removeConstraint(rod)
  step(200)
  return [swung, bob.y > 1000, near(weight.position.y - 100), near(pinned.position.y - 100)]
})

export const sleeping = inGame({ enableSleeping: true, setBounds: true }, ({ add, matter, step }) => {
  const log = []
  const box = add.image(100, 455, 'box').setSleepEvents(true, true)
  const floating = add.image(300, 100, 'box').setIgnoreGravity(true)
  for (const name of ['sleepstart', 'sleepend']) matter.world.on(name, (_, body) => log.push([name, body === box.body]))
  step(150)
  box.setAwake().setToSleep()
  return [log, floating.body.isSleeping]
})

/** How high a box bounces is not compared, since Phaser's own physics loses most of it. */
export const restingThreshold = inGame({ setBounds: true, restingThresh: 6, ...WEIGHTLESS }, ({ add, step }) => {
  const drop = (x, speed) => add.image(x, 440, 'box').setBounce(0.5).setFrictionAir(0).setVelocity(0, speed)
  const boxes = [drop(100, 3), drop(300, 9)]
  step(20)
  return boxes.map(({ body }) => body.velocity.y < -0.3)
})

export const runner = inGame({ runner: { fps: 120 }, timing: { timeScale: 0.5 } }, ({ add, matter, step }) => {
  const { position } = add.circle(0, 0, 5)
  const { world } = matter
  // The runner drops updates on a busy machine.
  Object.assign(world.runner, { maxUpdates: 4, maxFrameTime: 1e4 })
  let updates = 0
  world.on('afterupdate', () => updates++)
  const after = (change) => {
    change()
    step(20)
    return [updates, near(position.y)]
  }
  const stepByHand = () => {
    matter.resume()
    world.autoUpdate = false
    matter.step(10)
  }
  return [after(() => {}), after(() => matter.pause()), after(stepByHand)]
})

export const debugDrawing = inGame({ debug: true, setBounds: true }, ({ add, matter, step }) => {
  const { debugConfig, debugGraphic } = matter.world
  const bodies = [
    add.rectangle(100, 455, 40, 40),
    add.circle(200, 100, 9),
    add.fromVertices(300, 100, L_SHAPE, {}, true),
  ]
  const spring = add.spring(bodies[1], bodies[2], 100, 0.1)
  const stack = add.stack(500, 0, 1, 1, 0, 0, (x, y) => matter.bodies.circle(x, y, 9))
  matter.composite.add(stack, matter.bodies.circle(600, 0, 9))
  const lengths = []
  for (const name of ['', ...Object.keys(debugConfig).filter((key) => key.startsWith('show'))]) {
    debugConfig[name] = true
    step(name ? 1 : 15)
    lengths.push([name, near(debugGraphic.commandBuffer.length, 0)])
  }
  const styles = [...bodies, ...stack.bodies, spring].map(({ render }) => render)
  return [styles, lengths, debugGraphic.commandBuffer.every((value) => !Number.isNaN(value))]
})

class Dropping extends Phaser.Scene {
  create() {
    this.landings = 0
    this.box = this.matter.add.rectangle(100, 400, 40, 40, { onCollideCallback: () => this.landings++ })
  }
}

const twoScenes = [
  class extends Dropping {},
  class extends Dropping {
    constructor() {
      super({ key: 'upward', active: true, physics: { matter: { gravity: { x: 0, y: -1 } } } })
    }
  },
]

export const scenesAndRestarts = inGame(
  { setBounds: true },
  ({ game, step }) =>
    Array.from({ length: 15 }, () => {
      step(90)
      const seen = game.scene.scenes.map(({ box, landings }) => [near(box.position.y - 400), landings > 0, box.id])
      for (const { scene } of game.scene.scenes) scene.restart()
      return seen
    }),
  twoScenes,
)

export const plugins = async () => {
  const calls = { create: 0, update: 0, start: 0 }
  const install = (base) => {
    base.after('Body.create', () => void calls.create++)
    base.before('Engine.update', () => void calls.update++)
    base.after('Engine.create', function () {
      base.Events.on(this, 'collisionStart', () => calls.start++)
    })
  }
  Matter.use({ name: 'counter', version: '1.0.0', silent: true, install })
  return inGame(WEIGHTLESS, ({ add, step }) => {
    add.car(0, 0, 150, 30, 20)
    add.image(0, 0, 'box').setSensor(true)
    step(10)
    return calls
  })()
}
