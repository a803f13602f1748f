// Faults that users of cannon.js and cannon-es meet, and a few behaviours they rely on, as runnable cases.
// Each case takes a module with the cannon-es 0.20 API and returns { ok, got }.
// Units are SI, y is up, the step is 1/60 s, and solver settings are the defaults.
// Resting heights allow 3 cm, since good engines keep up to 2 cm of contact slop.
// Every comparison is written so that NaN fails.

const DT = 1 / 60
const G = 9.82

const near = (value, wanted, tolerance) => Math.abs(value - wanted) <= tolerance
const fix = (value, digits = 3) => Number(value).toFixed(digits)
const vec = (C, [x, y, z]) => new C.Vec3(x, y, z)
const turn = (C, axis, angle) => new C.Quaternion().setFromAxisAngle(vec(C, axis).unit(), angle)
const box = (C, x, y, z) => new C.Box(new C.Vec3(x, y, z))

function makeWorld(C, { gravity = [0, -G, 0], friction = 0.3, restitution = 0, allowSleep = false } = {}) {
  const world = new C.World({ gravity: vec(C, gravity), allowSleep })
  world.defaultContactMaterial.friction = friction
  world.defaultContactMaterial.restitution = restitution
  return world
}

// Damping is off unless asked for, so that textbook formulas apply.
function add(C, world, shape, mass, position, options = {}) {
  const body = new C.Body({ mass, shape, position: vec(C, position), linearDamping: 0, angularDamping: 0, ...options })
  world.addBody(body)
  return body
}

const addPlane = (C, world) =>
  add(C, world, new C.Plane(), 0, [0, 0, 0], { quaternion: turn(C, [1, 0, 0], -Math.PI / 2) })

function simulate(world, seconds, beforeStep) {
  for (let i = 0; i < Math.round(seconds / DT); i++) {
    beforeStep?.(i)
    world.step(DT)
  }
}

// Height of the first hit of a ray cast straight down, or NaN for a miss.
function heightAt(C, world, x, z) {
  const result = new C.RaycastResult()
  return world.raycastClosest(vec(C, [x, 20, z]), vec(C, [x, -20, z]), {}, result) ? result.hitPointWorld.y : NaN
}

// A level square of triangles at y = 0, facing up.
function gridMesh(C, half, cells) {
  const vertices = []
  const indices = []
  for (let i = 0; i <= cells; i++) {
    for (let j = 0; j <= cells; j++) vertices.push(half * ((2 * i) / cells - 1), 0, half * ((2 * j) / cells - 1))
  }
  for (let i = 0; i < cells; i++) {
    for (let j = 0; j < cells; j++) {
      const a = i * (cells + 1) + j
      const b = a + cells + 1
      indices.push(a, a + 1, b, b, a + 1, b + 1)
    }
  }
  return new C.Trimesh(vertices, indices)
}

// Corner i is on the positive side of x, y, z where bit 0, 1, 2 of i is set. Faces are counter-clockwise from outside.
const corners = (half, centre = [0, 0, 0]) =>
  Array.from({ length: 8 }, (_, i) => half.map((h, axis) => centre[axis] + ((i >> axis) & 1 ? h : -h)))
const QUADS = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
]
const TRIANGLES = QUADS.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
])
const hull = (C, points, faces) =>
  new C.ConvexPolyhedron({ vertices: points.map((p) => vec(C, p)), faces: faces.map((face) => [...face]) })
const boxMesh = (C, half) => new C.Trimesh(corners(half).flat(), TRIANGLES.flat())

function restsAt(body, height) {
  const speed = body.velocity.length()
  return {
    ok: near(body.position.y, height, 0.03) && speed < 0.05,
    got: `y ${fix(body.position.y)} m, speed ${fix(speed)} m/s`,
  }
}

// Runs a scene that is valid input, and fails it if anything is written to the console.
function withoutComplaints(scene) {
  const { warn, error } = console
  let lines = 0
  console.warn = console.error = () => lines++
  try {
    const { ok, got } = scene()
    return { ok: ok && lines === 0, got: `${got}, ${lines} console lines` }
  } finally {
    Object.assign(console, { warn, error })
  }
}

function withoutThrowing(scene) {
  try {
    return scene()
  } catch (error) {
    return { ok: false, got: `threw ${error.message}` }
  }
}

export const cases = [
  {
    name: 'fast-ball-stops-at-thin-wall',
    expects: 'A football at 60 m/s is stopped by a 10 cm wall from each of 8 starting distances, and reports the hit.',
    run(C) {
      let stopped = 0
      for (let i = 0; i < 8; i++) {
        const world = makeWorld(C, { gravity: [0, 0, 0] })
        add(C, world, box(C, 0.05, 3, 3), 0, [0, 0, 0])
        const ball = add(C, world, new C.Sphere(0.11), 0.43, [-5 - i / 8, 0, 0], { velocity: vec(C, [60, 0, 0]) })
        let hit = false
        ball.addEventListener('collide', () => (hit = true))
        simulate(world, 0.25)
        // It touches at x = -0.16. A slight rebound is allowed; halting a whole step (1 m) early is not.
        if (hit && ball.position.x < -0.13 && ball.position.x > -0.5) stopped++
      }
      return { ok: stopped === 8, got: `${stopped} of 8 stopped` }
    },
  },
  {
    name: 'box-rests-on-trimesh',
    expects: 'A 1 m box dropped on a Trimesh floor rests with its centre 0.5 m up.',
    run(C) {
      const world = makeWorld(C)
      add(C, world, gridMesh(C, 5, 4), 0, [0, 0, 0])
      const crate = add(C, world, box(C, 0.5, 0.5, 0.5), 1, [0.3, 2, 0.2])
      simulate(world, 3)
      return restsAt(crate, 0.5)
    },
  },
  {
    name: 'trimesh-rests-on-trimesh',
    expects: 'A closed dynamic Trimesh cube dropped on a Trimesh floor rests with its centre 0.5 m up.',
    run(C) {
      const world = makeWorld(C)
      add(C, world, gridMesh(C, 5, 4), 0, [0, 0, 0])
      const cube = add(C, world, boxMesh(C, [0.5, 0.5, 0.5]), 1, [0.8, 1, 0.6])
      simulate(world, 3)
      return restsAt(cube, 0.5)
    },
  },
  {
    name: 'ball-bounces-true-off-trimesh-seams',
    expects:
      'A frictionless ball bouncing near the seams of a flat Trimesh keeps its sideways velocity within 0.1 m/s.',
    run(C) {
      let worst = 0
      let bounced = 0
      for (let i = 0; i < 8; i++) {
        const world = makeWorld(C, { gravity: [0, 0, 0], friction: 0, restitution: 0.7 })
        add(C, world, gridMesh(C, 4, 8), 0, [0, 0, 0])
        const ball = add(C, world, new C.Sphere(0.25), 1, [-0.5 + 0.03 * i, 1 + 0.013 * i, 0.06], {
          velocity: vec(C, [3, -6, 0]),
        })
        simulate(world, 0.5)
        // A flat floor pushes only upward; 0.1 m/s is about one degree of deflection.
        worst = Math.max(worst, Math.hypot(ball.velocity.x - 3, ball.velocity.z))
        if (ball.velocity.y > 3) bounced++
      }
      return {
        ok: bounced === 8 && worst < 0.1,
        got: `${bounced} of 8 bounced, worst sideways change ${fix(worst)} m/s`,
      }
    },
  },
  {
    name: 'hull-away-from-its-origin',
    expects: 'A correctly wound static hull that does not contain its own origin raises no warning and carries a box.',
    run: (C) =>
      withoutComplaints(() => {
        const world = makeWorld(C)
        add(C, world, hull(C, corners([2, 0.5, 2], [6, -3, 0]), QUADS), 0, [0, 0, 0])
        const crate = add(C, world, box(C, 0.4, 0.4, 0.4), 1, [6.2, -1, 0.1])
        simulate(world, 3)
        return restsAt(crate, -2.1)
      }),
  },
  {
    name: 'hulls-with-coplanar-triangles-stack',
    expects: 'Three cubes given as 12-triangle hulls settle into a stack and shift less than 3 cm sideways in 6 s.',
    run(C) {
      const world = makeWorld(C)
      add(C, world, hull(C, corners([3, 0.5, 3]), TRIANGLES), 0, [0, -0.5, 0])
      const cubes = [0, 1, 2].map((i) =>
        add(C, world, hull(C, corners([0.5, 0.5, 0.5]), TRIANGLES), 1, [0.1 * i, 0.55 + 1.05 * i, 0]),
      )
      simulate(world, 6)
      const shift = Math.max(...cubes.map((cube, i) => Math.hypot(cube.position.x - 0.1 * i, cube.position.z)))
      const top = cubes[2].position.y
      return { ok: near(top, 2.5, 0.06) && shift < 0.03, got: `top y ${fix(top)} m, shift ${fix(shift)} m` }
    },
  },
  {
    name: 'remove-body-inside-collide',
    expects: 'A body that removes itself in its collide listener leaves the world, and the other bodies carry on.',
    run: (C) =>
      withoutThrowing(() => {
        const world = makeWorld(C)
        addPlane(C, world)
        const shot = add(C, world, new C.Sphere(0.2), 1, [0, 1, 0])
        const other = add(C, world, new C.Sphere(0.5), 1, [3, 3, 0])
        shot.addEventListener('collide', () => world.removeBody(shot))
        simulate(world, 3)
        const { ok, got } = restsAt(other, 0.5)
        return {
          ok: ok && world.bodies.length === 2 && !world.bodies.includes(shot),
          got: `${world.bodies.length} bodies left, ${got}`,
        }
      }),
  },
  {
    name: 'end-contact-after-removal-names-both-bodies',
    expects: 'Removing a touching body between steps gives one endContact event, which names both bodies.',
    run: (C) =>
      withoutThrowing(() => {
        const world = makeWorld(C)
        const floor = addPlane(C, world)
        const ball = add(C, world, new C.Sphere(0.5), 1, [0, 0.6, 0])
        simulate(world, 2)
        const pairs = []
        world.addEventListener('endContact', ({ bodyA, bodyB }) => pairs.push([bodyA, bodyB]))
        world.removeBody(ball)
        simulate(world, 0.1)
        const whole = pairs.filter((pair) => pair.includes(ball) && pair.includes(floor)).length
        return { ok: pairs.length === 1 && whole === 1, got: `${pairs.length} events, ${whole} naming both bodies` }
      }),
  },
  {
    name: 'ray-finds-moved-static-body',
    expects: 'After a static box is moved by writing its position, rays hit it at the new place and miss the old one.',
    run(C) {
      const world = makeWorld(C)
      const platform = add(C, world, box(C, 1, 0.5, 1), 0, [0, 0, 0])
      simulate(world, 0.1)
      const before = heightAt(C, world, 0.2, 0.1)
      platform.position.set(10, 5, 0)
      world.step(DT)
      const old = heightAt(C, world, 0.2, 0.1)
      const now = heightAt(C, world, 10.2, 0.1)
      return {
        ok: near(before, 0.5, 1e-3) && Number.isNaN(old) && near(now, 5.5, 1e-3),
        got: `before ${fix(before)}, old place ${fix(old)}, new place ${fix(now)} (NaN is a miss)`,
      }
    },
  },
  {
    name: 'ray-hits-all-of-oblong-heightfield',
    expects: 'Rays hit a 4 by 12 sample sloping Heightfield at the right height along its whole length.',
    run(C) {
      const world = makeWorld(C)
      const data = Array.from({ length: 4 }, () => Array.from({ length: 12 }, (_, j) => 1 + 0.1 * j))
      add(C, world, new C.Heightfield(data, { elementSize: 1 }), 0, [0, 0, 0], {
        quaternion: turn(C, [1, 0, 0], -Math.PI / 2),
      })
      world.step(DT)
      let right = 0
      for (let j = 0; j < 11; j++) if (near(heightAt(C, world, 1.3, -(j + 0.4)), 1 + 0.1 * (j + 0.4), 0.01)) right++
      return { ok: right === 11, got: `${right} of 11 rays right` }
    },
  },
  {
    name: 'box-slides-across-flat-heightfield',
    expects:
      'A frictionless box crosses the cells of a level Heightfield at a steady 3 m/s (within 3%) without snagging.',
    run(C) {
      const world = makeWorld(C, { friction: 0 })
      const data = Array.from({ length: 16 }, () => Array(16).fill(0))
      add(C, world, new C.Heightfield(data, { elementSize: 1 }), 0, [0, 0, 0], {
        quaternion: turn(C, [1, 0, 0], -Math.PI / 2),
      })
      const crate = add(C, world, box(C, 0.4, 0.25, 0.4), 5, [2.2, 0.3, -7.3])
      simulate(world, 0.5)
      crate.velocity.set(3, 0, 0)
      simulate(world, 3)
      const { x, y, z } = crate.position
      return {
        ok: near(x - 2.2, 9, 0.27) && near(y, 0.25, 0.03) && near(z, -7.3, 0.15),
        got: `went ${fix(x - 2.2)} m of 9, y ${fix(y)} m, off line ${fix(z + 7.3)} m`,
      }
    },
  },
  {
    name: 'sap-broadphase-keeps-every-pair',
    expects: 'With SAPBroadphase a ball lands on a static platform that was positioned after its construction.',
    run(C) {
      const world = makeWorld(C)
      world.broadphase = new C.SAPBroadphase(world)
      const platform = new C.Body({ mass: 0, shape: box(C, 1, 0.25, 1) })
      platform.position.set(-20, 0, 0)
      world.addBody(platform)
      add(C, world, new C.Sphere(0.3), 1, [-10, 50, -30])
      const ball = add(C, world, new C.Sphere(0.3), 1, [-20, 1.5, 0])
      simulate(world, 2)
      return restsAt(ball, 0.55)
    },
  },
  {
    name: 'sleeper-falls-when-support-is-removed',
    expects: 'A box asleep on a shelf falls to the floor once the shelf is removed from the world.',
    run(C) {
      const world = makeWorld(C, { allowSleep: true })
      addPlane(C, world)
      const shelf = add(C, world, box(C, 1, 0.1, 1), 0, [0, 2, 0])
      const crate = add(C, world, box(C, 0.3, 0.3, 0.3), 1, [0, 2.5, 0])
      simulate(world, 3)
      const slept = crate.sleepState === C.Body.SLEEPING && near(crate.position.y, 2.4, 0.03)
      world.removeBody(shelf)
      simulate(world, 3)
      const { ok, got } = restsAt(crate, 0.3)
      return { ok: slept && ok, got: `slept ${slept}, then ${got}` }
    },
  },
  {
    name: 'new-mass-on-tilted-body',
    expects:
      'After mass is changed and updateMassProperties is called on a tilted rod, impulses move and spin it as a 6 kg rod (within 2%).',
    run(C) {
      const world = makeWorld(C, { gravity: [0, 0, 0] })
      const rod = add(C, world, box(C, 1, 0.1, 0.1), 2, [0, 0, 0])
      rod.quaternion.copy(turn(C, [0, 0, 1], Math.PI / 4))
      rod.mass = 6
      rod.updateMassProperties()
      rod.applyLocalImpulse(vec(C, [0, 0.6, 0]), vec(C, [0, 0, 0.1]))
      world.step(DT)
      // About the long axis I = m (0.1^2 + 0.1^2) / 3 = 0.04, so the spin is 0.06 / 0.04.
      const speed = rod.velocity.length()
      const spin = rod.angularVelocity.length()
      return {
        ok: near(speed, 0.1, 0.002) && near(spin, 1.5, 0.03),
        got: `speed ${fix(speed)} of 0.1 m/s, spin ${fix(spin)} of 1.5 rad/s`,
      }
    },
  },
  {
    name: 'box-slides-down-steep-slope',
    native: true,
    expects:
      'With friction 0.3 a box slides down a 30 degree slope at g (sin - 0.3 cos) within 5%, and holds on a 10 degree slope.',
    run(C) {
      const speedAfter = (degrees) => {
        const angle = (degrees * Math.PI) / 180
        const quaternion = turn(C, [0, 0, 1], angle)
        const world = makeWorld(C, { friction: 0.3 })
        add(C, world, box(C, 20, 0.5, 3), 0, [0, 0, 0], { quaternion })
        const crate = add(C, world, box(C, 0.5, 0.25, 0.5), 2, [-0.75 * Math.sin(angle), 0.75 * Math.cos(angle), 0], {
          quaternion,
        })
        simulate(world, 2)
        return crate.velocity.length()
      }
      const wanted = 2 * G * (0.5 - 0.3 * Math.cos(Math.PI / 6))
      const steep = speedAfter(30)
      const gentle = speedAfter(10)
      return {
        ok: near(steep, wanted, 0.05 * wanted) && gentle < 0.01,
        got: `steep ${fix(steep)} of ${fix(wanted)} m/s, gentle ${fix(gentle)} m/s`,
      }
    },
  },
  {
    name: 'friction-is-the-same-in-every-direction',
    native: true,
    expects:
      'A box sent at 4 m/s with friction 0.2 stops after v^2 / (2 mu g) within 5% on any heading, and stays on its line.',
    run(C) {
      const wanted = 16 / (2 * 0.2 * G)
      const runs = [0, 20, 45].map((degrees) => {
        const [c, s] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
        const world = makeWorld(C, { friction: 0.2 })
        addPlane(C, world)
        const crate = add(C, world, box(C, 0.5, 0.1, 0.5), 1, [0, 0.1, 0])
        simulate(world, 0.5)
        crate.velocity.set(4 * c, 0, 4 * s)
        simulate(world, 3)
        const { x, z } = crate.position
        return { along: x * c + z * s, across: z * c - x * s }
      })
      return {
        ok: runs.every(({ along, across }) => near(along, wanted, 0.05 * wanted) && near(across, 0, 0.08)),
        got: `${runs.map(({ along }) => fix(along)).join(', ')} of ${fix(wanted)} m, off line ${fix(Math.max(...runs.map(({ across }) => Math.abs(across))))} m`,
      }
    },
  },
  {
    name: 'friction-grows-with-load',
    native: true,
    expects:
      'A box pressed down with twice its weight stops in a third of the distance it needs unloaded (each within 8%).',
    run(C) {
      const slide = (load) => {
        const world = makeWorld(C, { friction: 0.1 })
        addPlane(C, world)
        const crate = add(C, world, box(C, 0.5, 0.1, 0.5), 3, [0, 0.1, 0])
        const press = () => crate.applyForce(vec(C, [0, -load * 3 * G, 0]))
        simulate(world, 0.5, press)
        crate.velocity.set(3, 0, 0)
        simulate(world, 3.5, press)
        return crate.position.x
      }
      const wanted = 9 / (2 * 0.1 * G)
      const [free, pressed] = [slide(0), slide(2)]
      return {
        ok: near(free, wanted, 0.08 * wanted) && near(pressed, wanted / 3, (0.08 * wanted) / 3),
        got: `${fix(free)} of ${fix(wanted)} m unloaded, ${fix(pressed)} of ${fix(wanted / 3)} m loaded`,
      }
    },
  },
  {
    name: 'tower-stands-still-without-sleep',
    expects: 'Six stacked boxes with sleeping off settle, then creep less than 1 cm in 20 s and stay below 2 cm/s.',
    run(C) {
      const world = makeWorld(C)
      addPlane(C, world)
      const boxes = Array.from({ length: 6 }, (_, i) =>
        add(C, world, box(C, 0.5, 0.5, 0.5), 1, [0.03 * (i % 2), 0.53 + 1.03 * i, 0.02 * (i % 3)]),
      )
      simulate(world, 5)
      const settled = boxes.map((body) => body.position.clone())
      let speed = 0
      simulate(world, 20, () => (speed = Math.max(speed, ...boxes.map((body) => body.velocity.length()))))
      const creep = Math.max(...boxes.map((body, i) => body.position.distanceTo(settled[i])))
      const top = boxes[5].position.y
      return {
        ok: near(top, 5.5, 0.13) && creep < 0.01 && speed < 0.02,
        got: `top y ${fix(top)} m, creep ${fix(creep, 4)} m, peak speed ${fix(speed, 4)} m/s`,
      }
    },
  },
  {
    name: 'elastic-bounce-keeps-speed',
    expects:
      'With restitution 1 and no gravity a ball leaves a wall at its arrival speed within 2%, wherever in the step it arrives.',
    run(C) {
      const speeds = Array.from({ length: 6 }, (_, i) => {
        const world = makeWorld(C, { gravity: [0, 0, 0], friction: 0, restitution: 1 })
        add(C, world, box(C, 1, 3, 3), 0, [1, 0, 0])
        const ball = add(C, world, new C.Sphere(0.5), 5, [-2.005 - (i * 5 * DT) / 6, 0, 0], {
          velocity: vec(C, [5, 0, 0]),
        })
        simulate(world, 1)
        return -ball.velocity.x
      })
      return {
        ok: speeds.every((speed) => near(speed, 5, 0.1)),
        got: `${fix(Math.min(...speeds))} to ${fix(Math.max(...speeds))} of 5 m/s`,
      }
    },
  },
  {
    name: 'ball-rolls-as-a-solid-sphere',
    native: true,
    expects: 'A ball rolls down a 20 degree slope at 5/7 g sin(angle), within 3%.',
    run(C) {
      const angle = (20 * Math.PI) / 180
      const world = makeWorld(C, { friction: 0.8 })
      add(C, world, box(C, 20, 0.5, 3), 0, [0, 0, 0], { quaternion: turn(C, [0, 0, 1], angle) })
      const ball = add(C, world, new C.Sphere(0.5), 1, [-Math.sin(angle), Math.cos(angle), 0])
      simulate(world, 2)
      const wanted = 2 * (5 / 7) * G * Math.sin(angle)
      const speed = ball.velocity.length()
      return { ok: near(speed, wanted, 0.03 * wanted), got: `${fix(speed)} of ${fix(wanted)} m/s` }
    },
  },
  {
    name: 'body-origin-stays-the-centre-of-mass',
    expects:
      'A ball shape offset from the body origin rights itself with the origin underneath, because position is the centre of mass.',
    run(C) {
      const world = makeWorld(C, { friction: 0.8 })
      addPlane(C, world)
      const toy = add(C, world, undefined, 1, [0, 1 - 0.6 * Math.cos(1), 0], {
        angularDamping: 0.8,
        linearDamping: 0.5,
      })
      toy.addShape(new C.Sphere(1), vec(C, [0, 0.6, 0]))
      toy.quaternion.copy(turn(C, [0, 0, 1], 1))
      simulate(world, 12)
      const up = toy.vectorToWorldFrame(vec(C, [0, 1, 0])).y
      return {
        ok: near(toy.position.y, 0.4, 0.03) && up > 0.995,
        got: `origin y ${fix(toy.position.y)} m, upright ${fix(up, 4)}`,
      }
    },
  },
  {
    name: 'upright-character-stands-on-ledge',
    expects:
      'A box with angularFactor (0, 1, 0) whose centre overhangs a ledge stands on it without sinking or tipping.',
    run(C) {
      const world = makeWorld(C)
      add(C, world, box(C, 2, 1, 2), 0, [-2, -1, 0])
      const player = add(C, world, box(C, 0.4, 0.9, 0.4), 70, [0.25, 1, 0], { angularFactor: vec(C, [0, 1, 0]) })
      simulate(world, 4)
      const { ok, got } = restsAt(player, 0.9)
      return { ok: ok && near(player.position.x, 0.25, 0.02), got: `x ${fix(player.position.x)} m, ${got}` }
    },
  },
  {
    name: 'locked-beam-stays-straight',
    expects:
      'Four 1 m blocks locked end to end from a wall droop less than 15 cm, and fall once the wall lock is removed.',
    run(C) {
      const world = makeWorld(C)
      const blocks = Array.from({ length: 5 }, (_, i) => add(C, world, box(C, 0.45, 0.2, 0.2), i ? 2 : 0, [i, 0, 0]))
      const locks = blocks.slice(1).map((block, i) => new C.LockConstraint(blocks[i], block))
      for (const lock of locks) world.addConstraint(lock)
      simulate(world, 4)
      let droop = 0
      simulate(world, 1, () => (droop = Math.max(droop, Math.abs(blocks[4].position.y))))
      world.removeConstraint(locks[0])
      simulate(world, 1)
      return {
        ok: droop < 0.15 && blocks[4].position.y < -3,
        got: `droop ${fix(droop)} m, y ${fix(blocks[4].position.y)} m after release`,
      }
    },
  },
  {
    name: 'equation-multiplier-is-the-force',
    expects: 'The multiplier of a DistanceConstraint that holds up 12 kg reads its weight in newtons, within 2%.',
    run(C) {
      const world = makeWorld(C)
      const hook = add(C, world, undefined, 0, [0, 5, 0])
      const load = add(C, world, new C.Sphere(0.2), 12, [0, 3, 0])
      const rope = new C.DistanceConstraint(hook, load, 2)
      world.addConstraint(rope)
      simulate(world, 2)
      const force = Math.abs(rope.equations[0].multiplier)
      return {
        ok: near(force, 12 * G, 0.02 * 12 * G) && near(load.position.y, 3, 0.01),
        got: `${fix(force, 1)} of ${fix(12 * G, 1)} N`,
      }
    },
  },
]
