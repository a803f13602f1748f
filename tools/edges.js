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
  /** The greatest value that `measure` takes. */
  function peak(seconds, measure) {
    let most = 0
    for (let i = 0; i < seconds / DT; i++) {
      world.step(DT)
      most = Math.max(most, measure())
    }
    return most
  }
  return { C, is3D, vec, world, add, peak }
}

/** How far the top cube of a column strays, in cubes. Each is set a hundredth of its size askew. */
function column({ add, peak }, masses, size = 1) {
  add(0, 20 * size, size, 0, -size)
  const top = masses.map((mass, i) => add(mass, size / 2, size / 2, 0.01 * size * (i % 2), (i + 0.5) * size)).at(-1)
  const start = top.position.clone()
  return peak(10, () => top.position.distanceTo(start)) / size
}

/** The stretch of a hanging chain of 1 kg links, half a metre each, as a share of its length. */
function chain({ C, vec, world, add, peak }, links, load) {
  let last = add(0, 0.05, 0.25, 0, 0.25)
  for (let i = 0; i < links; i++) {
    const link = add(i === links - 1 ? load : 1, 0.05, 0.25, 0, -0.25 - 0.5 * i)
    world.addConstraint(
      new C.PointToPointConstraint(last, vec(0, -0.25), link, vec(0, 0.25), { collideConnected: false }),
    )
    last = link
  }
  last.velocity.x = 1
  return peak(5, () => last.position.length() / (0.5 * links - 0.25) - 1)
}

/** The greatest droop of a beam of locked half-metre cubes that juts from a wall, as a share of its length. */
function beam({ C, world, add, peak }, count) {
  const cubes = Array.from({ length: count + 1 }, (_, i) => add(i && 1, 0.25, 0.25, 0.55 * i, 0))
  cubes.slice(1).forEach((cube, i) => world.addConstraint(new C.LockConstraint(cubes[i], cube)))
  return peak(5, () => -cubes[count].position.y) / (0.55 * count)
}

/** The share of its spin that a box loses in a second, whirling about a pin a metre from its centre. */
function whirl({ C, is3D, vec, world, add, peak }, spin) {
  const [hook, box] = [add(0, 0.1, 0.1, 0, 0), add(1, 0.25, 0.25, 1, 0)]
  world.addConstraint(new C.PointToPointConstraint(hook, vec(0, 0), box, vec(-1, 0)))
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
  ...[1e3, 1e4, 1e5].map((ratio) => [`a cube on one ${ratio} times lighter`, (s) => column(s, [1, ratio]), FINE]),
  ...[1e3, 1e4].map((ratio) => [
    `a cube on ten, each ${ratio} times lighter`,
    (s) => column(s, [...ones(10), ratio]),
    FINE,
  ]),
  ...[20, 50, 100].map((count) => [`a column of ${count}`, (s) => column(s, ones(count)), FINE]),
  ['a column of 20 cubes of 0.2 m', (s) => column(s, ones(20), 0.2), FINE],
  ...[1e-2, 1e-3, 1e-4].map((size) => [`five cubes of ${size} m`, (s) => column(s, ones(5), size), FINE]),
  ['a bounce from 1 cm', bounce, { unitsPerMeter: 0.01 }],
  ...[1e3, 1e4, 1e5].map((load) => [`20 links with ${load} kg`, (s) => chain(s, 20, load), FINE, { substeps: 64 }]),
  ...[50, 200].map((links) => [`${links} links`, (s) => chain(s, links, 1), FINE]),
  ['300 links with 1000 kg', (s) => chain(s, 300, 1000), FINE, { substeps: 64 }],
  ...[6, 12].map((count) => [`a beam of ${count}`, (s) => beam(s, count), FINE]),
  ...[10, 30, 100].map((spin) => [`a whirl at ${spin} rad/s`, (s) => whirl(s, spin), FINE, { substeps: 64 }]),
]

for (const [name, measure, ...cures] of CASES) {
  const gravity = name.includes('whirl') ? 0 : 10
  const results = [{}, ...cures].map((settings) => {
    const shares = [flat, solid].map((C) => (100 * measure(stage(C, { gravity, ...settings }))).toPrecision(2))
    return `${JSON.stringify(settings)} ${shares.map(Number).join('% / ')}%`
  })
  console.log(`${name}, 2D / 3D: ${results.join('   ')}`)
}
