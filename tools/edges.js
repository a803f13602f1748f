// Measures where the default settings give out, and what a setting does about it: the figures in docs/limits.md.
// Usage: npm run edges
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'

const DT = 1 / 60

function stage(C, { substeps = 4, unitsPerMeter = 1, gravity = 10 }) {
  const is3D = C === solid
  const vec = (x, y, z = 0) => (is3D ? new C.Vec3(x, y, z) : new C.Vec2(x, y))
  const world = new C.World({ gravity: vec(0, -gravity), unitsPerMeter, allowSleep: false })
  world.solver.substeps = substeps
  function add(mass, halfX, halfY, x, y) {
    const shape = new C.Box(vec(halfX, halfY, halfX))
    const body = new C.Body({ mass, shape, position: vec(x, y), linearDamping: 0, angularDamping: 0 })
    world.addBody(body)
    return body
  }
  function pin(a, b, at) {
    const [pivotA, pivotB] = [a.pointToLocalFrame(at), b.pointToLocalFrame(at)]
    const joint = new C.PointToPointConstraint(a, pivotA, b, pivotB, { collideConnected: false })
    world.addConstraint(joint)
    return joint
  }
  /** The greatest value that `measure` takes. */
  function peak(seconds, measure) {
    let most = 0
    for (let i = 0; i < seconds / DT; i++) {
      world.step(DT)
      most = Math.max(most, measure())
    }
    return most
  }
  return { C, is3D, vec, world, add, pin, peak }
}

/** How far the top cube of a column strays, in cubes. Each is set a hundredth of its size askew. */
function column({ add, peak }, masses, size = 1) {
  add(0, 20 * size, size, 0, -size)
  const top = masses.map((mass, i) => add(mass, size / 2, size / 2, 0.01 * size * (i % 2), (i + 0.5) * size)).at(-1)
  const start = top.position.clone()
  return peak(10, () => top.position.distanceTo(start)) / size
}

const gapOf = (joint) => joint.getWorldPivotA().distanceTo(joint.getWorldPivotB())
const sum = (values) => values.reduce((total, value) => total + value, 0)

/**
 * The gaps in a chain of 1 kg links, half a metre each, as a share of its length. The last link weighs `load`.
 * The links pass through each other: a blow between them opens their joints for a moment.
 * It hangs and is nudged, or is dropped from level and watched until its end has been jerked.
 */
function chain({ vec, add, pin, peak }, links, load, isDropped = false) {
  const along = (count) => (isDropped ? vec(0.5 * count, 0) : vec(0, -0.5 * count))
  const half = isDropped ? [0.25, 0.05] : [0.05, 0.25]
  const bodies = Array.from({ length: links + 1 }, (_, i) => {
    const { x, y } = along(i - 0.5)
    return Object.assign(add(i === links ? load : i && 1, ...half, x, y), { collisionFilterMask: 0 })
  })
  const joints = bodies.slice(1).map((link, i) => pin(bodies[i], link, along(i)))
  if (!isDropped) bodies[links].velocity.x = 1
  const seconds = isDropped ? Math.max(5, Math.sqrt(links / 5)) : 5
  return peak(seconds, () => sum(joints.map(gapOf)) / (0.5 * links))
}

/** The widest gap in a square net of 1 kg cubes that hangs from its top row and is nudged, as a share of a mesh. */
function net({ vec, add, pin, peak }, side) {
  const joints = []
  const knots = Array.from({ length: side * side }, (_, i) =>
    add(i < side ? 0 : 1, 0.2, 0.2, 0.5 * (i % side), -0.5 * Math.floor(i / side)),
  )
  for (let i = side; i < knots.length; i++) {
    const { x, y } = knots[i].position
    joints.push(pin(knots[i - side], knots[i], vec(x, y + 0.25)))
    if (i % side) joints.push(pin(knots[i - 1], knots[i], vec(x - 0.25, y)))
  }
  knots.at(-1).velocity.x = 1
  return peak(2, () => Math.max(...joints.map(gapOf)) / 0.5)
}

/** How far any 1 kg spoke strays that is locked to a 1 kg hub on an axle, as a share of its distance from the hub. */
function hub({ C, vec, world, add, pin, peak }, count) {
  const ghost = (body) => Object.assign(body, { collisionFilterMask: 0 })
  const centre = ghost(add(1, 0.1, 0.1, 0, 0))
  pin(new C.Body(), centre, vec(0, 0))
  const spokes = Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count
    return ghost(add(1, 0.1, 0.1, Math.cos(angle), Math.sin(angle)))
  })
  for (const spoke of spokes) world.addConstraint(new C.LockConstraint(centre, spoke))
  const starts = spokes.map((spoke) => spoke.position.clone())
  return peak(5, () => Math.max(...spokes.map((spoke, i) => spoke.position.distanceTo(starts[i]))))
}

/** The greatest droop of a beam of locked half-metre cubes that juts from a wall, as a share of its length. */
function beam({ C, world, add, peak }, count) {
  const cubes = Array.from({ length: count + 1 }, (_, i) => add(i && 1, 0.25, 0.25, 0.55 * i, 0))
  cubes.slice(1).forEach((cube, i) => world.addConstraint(new C.LockConstraint(cubes[i], cube)))
  return peak(5, () => -cubes[count].position.y) / (0.55 * count)
}

/** The share of its speed that a cube gains or loses in a second, whirling a metre from a pin or on a rod as long. */
function whirl({ C, is3D, vec, world, add, pin, peak }, spin, { size = 0.5, isOnRod = false } = {}) {
  const [hook, box] = [add(0, 0.1, 0.1, 0, 0), add(1, size / 2, size / 2, 1, 0)]
  if (isOnRod) world.addConstraint(new C.DistanceConstraint(hook, box))
  else pin(hook, box, vec(0, 0))
  box.velocity.y = spin
  box.angularVelocity = is3D ? vec(0, 0, spin) : spin
  peak(1, () => 0)
  return Math.abs(1 - box.velocity.length() / spin)
}

/** The share of its height that a perfectly elastic cube of 1 mm fails to regain, dropped from 1 cm. */
function bounce({ world, add, peak }) {
  world.defaultContactMaterial.restitution = 1
  add(0, 1, 1, 0, -1)
  const cube = add(1, 5e-4, 5e-4, 0, 0.0105)
  peak(0.05, () => 0)
  return Math.abs(1 - peak(0.5, () => cube.position.y - 5e-4) / 0.01)
}

const ones = (count) => Array(count).fill(1)
const FINE = { substeps: 16 }
const CASES = [
  ...[1e3, 1e4, 5e4].map((ratio) => [`a cube on one ${ratio} times lighter`, (s) => column(s, [1, ratio]), FINE]),
  ...[1e3, 1e4].map((ratio) => [
    `a cube on ten, each ${ratio} times lighter`,
    (s) => column(s, [...ones(10), ratio]),
    FINE,
  ]),
  ...[20, 50, 100].map((count) => [`a column of ${count}`, (s) => column(s, ones(count)), FINE]),
  ['a column of 20 cubes of 0.2 m', (s) => column(s, ones(20), 0.2), FINE],
  ...[1e-2, 1e-3, 1e-4].map((size) => [`five cubes of ${size} m`, (s) => column(s, ones(5), size), FINE]),
  ['a bounce from 1 cm', bounce, { unitsPerMeter: 0.01 }],
  ...[1e3, 1e5, 1e7].map((load) => [`20 links with ${load} kg`, (s) => chain(s, 20, load)]),
  ...[200, 1000].map((links) => [`${links} links`, (s) => chain(s, links, 1)]),
  ['300 links with 1000 kg', (s) => chain(s, 300, 1000)],
  ...[
    [50, 5e4],
    [50, 1e6],
    [200, 1],
    [1000, 1],
  ].map(([links, load]) => [
    `${links} links with ${load} kg, dropped from level`,
    (s) => chain(s, links, load, true),
    FINE,
  ]),
  ...[12, 50, 200].map((count) => [`a beam of ${count}`, (s) => beam(s, count), FINE]),
  ...[6, 200].map((count) => [`a hub with ${count} spokes`, (s) => hub(s, count)]),
  ...[20, 50].map((side) => [`a net of ${side} by ${side}`, (s) => net(s, side), FINE]),
  ...[10, 30, 100].map((spin) => [`a whirl at ${spin} rad/s`, (s) => whirl(s, spin), FINE, { substeps: 64 }]),
]

const percent = (share) => `${Number((100 * share).toPrecision(2))}%`

/** Prints what `measure` finds on fresh stages in each dimension, on the defaults and then with each cure. */
function report(name, measure, ...cures) {
  const gravity = name.includes('whirl') ? 0 : 10
  const results = [{}, ...cures].map((settings) => {
    const figures = [flat, solid].map((C) => measure(() => stage(C, { gravity, ...settings })))
    return `${JSON.stringify(settings)} ${figures.join(' / ')}`
  })
  console.log(`${name}, 2D / 3D: ${results.join('   ')}`)
}

/** The first whole number from `from` up to `to` that passes the test. */
function first(from, to, passes) {
  for (let value = from; value <= to; value++) if (passes(value)) return value
  return Infinity
}

/** Joints that are solved exactly open by less than this share of a mesh, and those left to iteration by more. */
const EXACT = 1e-3

function narrowestIteratedNet(fresh) {
  const side = first(3, 30, (side) => net(fresh(), side) > EXACT)
  if (side === Infinity) return 'none up to 30'
  return `${side} (${percent(net(fresh(), side))}, after ${percent(net(fresh(), side - 1))})`
}

/** Light trees are left to iteration, so the chain that stretches most is a short one. */
function worstLightChain(fresh, isDropped) {
  const stretches = Array.from({ length: 40 }, (_, i) => chain(fresh(), i + 1, 1, isDropped))
  const most = Math.max(...stretches)
  return `${percent(most)} (${stretches.indexOf(most) + 1} links)`
}

/** In steps of 2 rad/s, the last before 1% of the speed is lost in a second. */
const fastestWhirl = (fresh, options) =>
  `${2 * first(1, 1000, (k) => !(whirl(fresh(), 2 * k, options) < 0.01)) - 2} rad/s`

for (const [name, measure, ...cures] of CASES) report(name, (fresh) => percent(measure(fresh())), ...cures)
report('the side of the narrowest net that is left to iteration', narrowestIteratedNet)
report('the worst chain of up to 40 equal links, hanging', (fresh) => worstLightChain(fresh, false), FINE)
report('the worst chain of up to 40 equal links, dropped from level', (fresh) => worstLightChain(fresh, true), FINE)
for (const size of [0.5, 0.2, 0.05])
  report(`the fastest steady whirl of a ${size} m cube, 1 m from a pin`, (fresh) => fastestWhirl(fresh, { size }), FINE)
report('the fastest steady whirl on a rod', (fresh) => fastestWhirl(fresh, { isOnRod: true }), FINE)
