// Seeded random calls, made on both libraries, whose results must agree.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import Matter from 'clatter-physics/matter'
import Original from 'matter-js'
import { near } from './support.js'

Original.Common.logLevel = 0

const ROUNDS = 40

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const between = (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return low + (state / 2 ** 32) * (high - low)
  }
  const whole = (low, high) => Math.floor(between(low, high + 1))
  const pick = (...choices) => choices[whole(0, choices.length - 1)]
  return { between, whole, pick, point: (size) => ({ x: between(-size, size), y: between(-size, size) }) }
}

function assertAlike(ours, theirs, path) {
  if (Number.isFinite(theirs)) return near(ours, theirs, 1e-6 * (1 + Math.abs(theirs)), path)
  if (typeof theirs !== 'object' || !theirs) return assert.equal(ours, theirs, `${path} is ${ours}, expected ${theirs}`)
  assert.deepEqual(Object.keys(ours), Object.keys(theirs), `${path} has other keys`)
  for (const key in theirs) assertAlike(ours[key], theirs[key], `${path}.${key}`)
}

function agree(name, play) {
  test(name, (t) => {
    t.mock.method(console, 'info', () => {})
    for (let seed = 0; seed < ROUNDS; seed++) {
      const [theirs, ours] = [Original, Matter].map((library) => {
        library.Common._seed = library.Common._nextId = 0
        return play(library, randomFrom(seed))
      })
      assertAlike(ours, theirs, `seed ${seed}`)
    }
  })
}

const xy = ({ x, y }) => [x, y]

/** No circles, since ours are true ones. */
function polygonOf({ Bodies }, r, options, spread = 40) {
  const { x, y } = r.point(spread)
  const all = { angle: r.between(-3, 3), ...options }
  return r.pick(
    () => Bodies.rectangle(x, y, r.between(5, 90), r.between(5, 90), all),
    () => Bodies.polygon(x, y, r.pick(3, 5, 7), r.between(5, 50), all),
    () => Bodies.trapezoid(x, y, r.between(20, 90), r.between(20, 90), r.between(0.1, 0.9), all),
  )()
}

const bodyOf = (library, r, spread) =>
  r.whole(0, 3) > 0
    ? polygonOf(library, r, {}, spread)
    : library.Body.create({ parts: [polygonOf(library, r, {}, spread), polygonOf(library, r, {}, spread)] })

const poseOf = (body) => [xy(body.position), body.angle, body.vertices.map(xy), body.area, body.mass]

agree('a body made with any options, then edited', (library, r) => {
  const { Body, Vertices } = library
  const options = {
    isStatic: r.pick(false, false, true),
    density: r.between(0.001, 0.1),
    friction: r.between(0, 1),
    restitution: r.between(0, 1),
    collisionFilter: r.pick({}, { group: -2 }, { mask: 6 }),
    render: r.pick({}, { fillStyle: 'red' }, { lineWidth: 3 }, { sprite: { xOffset: 0.2 } }),
    ...r.pick({}, { chamfer: { radius: 2 } }, { own: { list: [1] } }),
  }
  const body = polygonOf(library, r, options)
  const moves = [
    () => Body.setPosition(body, r.point(99), r.pick(true, false)),
    () => Body.translate(body, r.point(9)),
    () => Body.rotate(body, r.between(-1, 1), r.pick(null, r.point(99)), r.pick(true, false)),
    () => Body.set(body, 'angle', r.between(-9, 9)),
    () => Body.setVelocity(body, r.point(9)),
    () => Body.setAngularSpeed(body, r.between(0.1, 1)),
    () => Body.applyForce(body, r.point(99), r.point(1)),
  ]
  const reshapes = [
    () => Body.scale(body, r.between(0.5, 2), r.between(0.5, 2)),
    () => Body.setMass(body, r.between(1, 9)),
    () => Body.setDensity(body, r.between(0.001, 0.1)),
    () => Body.setVertices(body, Vertices.fromPath(`0 0 ${r.whole(9, 99)} 0 0 40`)),
  ]
  const { render, collisionFilter, friction, restitution, label, own } = body
  const log = [render, collisionFilter, friction, restitution, label, own]
  for (let i = 0; i < 8; i++) {
    r.pick(...moves, ...(body.isStatic ? [] : reshapes))()
    log.push(poseOf(body), body.inertia, body.density, xy(body.force), body.torque)
    log.push(xy(Body.getVelocity(body)), Body.getAngularVelocity(body))
  }
  return log
})

agree('a previous pose as an option gives a velocity', ({ Bodies, Body }, r) => {
  const body = Bodies.circle(0, 0, 9, { positionPrev: r.point(9), anglePrev: r.between(-1, 1) })
  return [xy(Body.getVelocity(body)), Body.getAngularVelocity(body)]
})

agree('edits to a tree of composites', (library, r) => {
  const { Composite, Events } = library
  const [root, child, leaf] = [0, 1, 2].map(() => Composite.create())
  Composite.add(root, Composite.add(child, leaf))
  const bodies = [root, child, leaf, root].map((owner) => Composite.add(owner, polygonOf(library, r)).bodies.at(-1))
  const log = []
  Events.on(root, 'beforeAdd afterAdd beforeRemove afterRemove', ({ name, object }) => log.push(name, object.id))
  for (let i = 0; i < 8; i++) {
    const [owner, flag] = [r.pick(root, child, leaf), r.pick(undefined, true, false)]
    r.pick(
      () => Composite.translate(owner, r.point(9), flag),
      () => Composite.rotate(owner, r.between(-1, 1), r.point(99), flag),
      () => Composite.scale(owner, r.between(0.5, 2), r.between(0.5, 2), r.point(99), flag),
      () => Composite.remove(owner, r.pick(...bodies), flag),
      () => Composite.move(owner, owner.bodies.slice(0, 1), r.pick(root, leaf)),
      () => Composite.rebase(owner),
    )()
    log.push(
      Composite.allBodies(root).map(({ id }) => id),
      bodies.map(poseOf),
    )
  }
  return log
})

agree('constraints made with any options', (library, r) => {
  const constraint = library.Constraint.create({
    ...r.pick({ pointA: r.point(9) }, { bodyA: polygonOf(library, r) }),
    bodyB: polygonOf(library, r),
    ...r.pick({}, { pointB: r.point(9) }, { pointB: null }),
    ...r.pick({}, { length: 0 }, { length: 30 }, { length: undefined }),
    ...r.pick({}, { stiffness: 0 }, { stiffness: 0.05 }, { stiffness: 0.95, damping: 0.1 }),
    ...r.pick({}, { type: 'rope' }, { label: '' }, { own: null }, { render: { anchors: false } }),
  })
  const fields = 'id type label pointA pointB length stiffness damping angularStiffness angleB render own'
  return fields.split(' ').map((field) => constraint[field])
})

const summaryOf = (collision) =>
  collision && [
    [collision.bodyA.id, collision.bodyB.id, collision.parentA.id, collision.parentB.id, collision.depth],
    [collision.normal, collision.tangent, collision.penetration].map(xy),
    // Two ends of an edge that lies across the normal come in either order.
    collision.supports
      .slice(0, collision.supportCount)
      .map(({ body, index, x, y }) => [body.id, index, x, y])
      .sort(),
  ]

agree('the depth, normal and supports of two polygons', (library, r) =>
  Array.from({ length: 10 }, () => {
    const [a, b] = [polygonOf(library, r), polygonOf(library, r)]
    const collision = library.Collision.collides(...r.pick([a, b], [b, a]))
    return collision?.depth < 5 ? summaryOf(collision) : summaryOf(collision)?.slice(0, 2)
  }),
)

agree('queries of a long list, between moves and changes of the list', (library, r) => {
  const { Body, Detector, Query } = library
  const bodies = Array.from({ length: 30 }, () => bodyOf(library, r, 250))
  const probe = bodyOf(library, r, 30)
  const ids = (list) => list.map(({ id }) => id)
  const log = []
  for (let i = 0; i < 12; i++) {
    r.pick(
      () => Body.setPosition(probe, r.point(250)),
      () => Body.setPosition(r.pick(...bodies), r.point(250)),
      () => Body.rotate(r.pick(...bodies), 1),
      () => Body.scale(r.pick(...bodies.filter(({ parts }) => parts.length === 1)), 2, 1.5),
      () => (bodies[r.whole(0, 29)] = bodyOf(library, r, 250)),
    )()
    const [min, end] = [r.point(250), r.point(250)]
    log.push(ids(Query.point(bodies, min)), ids(Query.region(bodies, { min, max: end }, r.pick(true, false))))
    log.push(Query.collides(probe, bodies).map((collision) => summaryOf(collision).slice(0, 2)))
    log.push(Query.ray(bodies, min, end, r.pick(0, 30)).map(({ body }) => body.parent.id))
  }
  const found = Detector.collisions(Detector.create({ bodies: [...bodies] }))
  return [log, found.map(({ bodyA, bodyB }) => `${bodyA.id} ${bodyB.id}`).sort()]
})

agree('which filters collide, in an update and when asked', ({ Bodies, Composite, Detector, Engine }, r) => {
  const bodies = [0, 5].map((x) => Bodies.rectangle(x, 0, 20, 20))
  for (const body of bodies) {
    body.collisionFilter = { category: r.pick(1, 2), mask: r.pick(1, 3), ...r.pick({}, {}, { group: r.whole(-1, 1) }) }
  }
  const engine = Engine.create()
  Composite.add(engine.world, bodies)
  Engine.update(engine)
  return [engine.pairs.list.length, Detector.canCollide(bodies[0].collisionFilter, bodies[1].collisionFilter)]
})

/** A canvas that lists what is painted on it: the lines of each path, and the styles in force. */
function recordingCanvas(painted) {
  let path = []
  let pen
  const rounded = (...values) => values.map((value) => Math.round(1000 * value + 0.123) + 0).join()
  const context = { globalAlpha: 1, globalCompositeOperation: 'source-over', lineWidth: 1, font: '' }
  const paint = (kind, ...style) => {
    const { globalAlpha, globalCompositeOperation } = context
    const text = style.join().replaceAll(' ', '')
    if (path.length > 0) painted.push([kind, text, globalAlpha, globalCompositeOperation, [...new Set(path)].sort()])
  }
  for (const name of 'save restore clearRect fillRect closePath setTransform translate'.split(' '))
    context[name] = () => {}
  Object.assign(context, {
    beginPath: () => (path = []),
    moveTo: (x, y) => (pen = rounded(x, y)),
    lineTo: (x, y) => path.push([pen, (pen = rounded(x, y))].sort().join(' ')),
    arc: (x, y, radius) => path.push(`arc ${rounded(x, y, radius)}`),
    rect: (...values) => path.push(`rect ${rounded(...values)}`),
    stroke: () => paint('stroke', context.strokeStyle, context.lineWidth),
    fill: () => paint('fill', context.fillStyle),
    fillText: (text, x, y) => painted.push([`${text}`, x, y, context.fillStyle, context.font]),
  })
  return { style: {}, getAttribute() {}, setAttribute() {}, addEventListener() {}, getContext: () => context }
}

agree('what a renderer paints', (library, r) => {
  const { Bodies, Composite, Constraint, Engine, Render, Sleeping } = library
  const engine = Engine.create({ enableSleeping: r.pick(true, false) })
  const bodies = [bodyOf(library, r, 300), bodyOf(library, r, 300), Bodies.circle(9, 9, 20, { isStatic: true })]
  for (const part of bodies.flatMap(({ parts }) => parts)) {
    Object.assign(part.render, r.pick({}, { visible: false }, { opacity: 0.4 }, { lineWidth: 5 }))
    part.vertices[r.whole(0, 2)].isInternal = r.pick(true, false)
  }
  Sleeping.set(bodies[0], r.pick(true, false))
  const ends = { pointA: { x: 50, y: 50 }, bodyB: bodies[1] }
  Composite.add(engine.world, [
    ...bodies,
    Constraint.create({ ...ends, ...r.pick({}, { stiffness: 0.1 }, { length: 0 }) }),
  ])
  const flags = `wireframes showSleeping showBounds showVelocity showAxes showPositions showAngleIndicator showIds
    showVertexNumbers showConvexHulls showInternalEdges`
  const options = Object.fromEntries(flags.split(/\s+/).map((name) => [name, r.pick(true, false)]))
  const view = r.pick({}, { bounds: { min: { x: 0, y: 0 }, max: { x: 400, y: 300 } } })
  const painted = []
  const render = Render.create({ engine, canvas: recordingCanvas(painted), options, ...view })
  Render.world(render)
  Render.lookAt(
    render,
    r.pick(bodies, bodies[0], [r.point(99), r.point(99)]),
    r.pick(undefined, { x: 5, y: 40 }),
    r.pick(true, false),
  )
  return [painted, render.bounds, render.options.hasBounds]
})

agree('what a mouse picks up, and the events that it sends', (library, r) => {
  const { Composite, Engine, Events, MouseConstraint } = library
  const filters = [{}, {}, { mask: 2 }]
  const bodies = Array.from({ length: 5 }, () => polygonOf(library, r, { collisionFilter: r.pick(...filters) }, 20))
  const mouse = { position: { x: 0, y: 0 }, button: -1, sourceEvents: {} }
  const engine = Engine.create()
  const dragger = MouseConstraint.create(engine, { mouse })
  const log = []
  Composite.add(engine.world, bodies)
  Events.on(dragger, 'startdrag enddrag', ({ name, body }) => log.push(name, body.id))
  for (let i = 0; i < 8; i++) {
    Object.assign(mouse, { button: r.pick(-1, 0, 0, 2), position: r.point(40) })
    MouseConstraint.update(dragger, bodies)
    log.push(dragger.body?.id, dragger.body && [xy(dragger.constraint.pointA), xy(dragger.constraint.pointB)])
  }
  return log
})

agree("a runner's updates in each frame, as frames jitter, drop and pause", ({ Engine, Runner }, r) => {
  const engine = Engine.create()
  const pacing = { frameDeltaSmoothing: r.pick(true, true, false), frameDeltaSnapping: r.pick(true, false) }
  const runner = Runner.create({ ...pacing, delta: r.pick(7, 16), maxUpdates: r.pick(2, 9), maxFrameTime: 1e4 })
  const frame = 1000 / r.pick(30, 60, 144)
  let time = 0
  return Array.from({ length: 40 }, () => {
    Runner.tick(runner, engine, time)
    time += frame * r.pick(1, 1, 1, 1, 2) + r.between(0, 0.5) + (r.whole(0, 30) === 0 ? 2e4 : 0)
    return [engine.timing.lastUpdatesPerFrame, runner.frameDelta, runner.lastUpdatesDeferred]
  })
})

agree('an event with inherited fields, and a plugin that is not in a list', ({ Events, Plugin }, r) => {
  const [source, log] = [{}, []]
  Events.on(source, 'a b', ({ name, own, inherited }) => log.push([name, own, inherited]))
  Events.trigger(source, r.pick('a', 'b a', 'c'), Object.assign(Object.create({ inherited: 1 }), { own: 2 }))
  const plugin = { name: `plugin-${r.whole(0, 1e9)}`, version: '1.0.0', install: () => log.push('installed') }
  Plugin.use({ name: 'game', version: '1.0.0', used: [] }, r.pick(plugin, [plugin]))
  return log
})

agree('measures of outlines', ({ Axes, Vertices }, r) => {
  const points = () => Array.from({ length: r.whole(3, 8) }, () => r.point(99))
  const outline = Vertices.clockwiseSort(points())
  const hull = Vertices.hull(points())
  return [
    ['centre', 'mean', 'area', 'isConvex'].map((name) => Vertices[name](outline)),
    [hull, Vertices.inertia(hull, 3), Vertices.contains(hull, r.point(50)), Axes.fromVertices(hull)],
    Vertices.chamfer(hull, r.pick(undefined, 3, [0, 9]), r.pick(undefined, 3, 20)).map(xy),
  ]
})
