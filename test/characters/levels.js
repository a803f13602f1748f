// Random levels for characters: a closed room with clutter, lifts and crates, built along a random `up`.
import { range } from '../laws/math.js'

/** Half the width of the room. In 2D it is longer, since nobody can walk round anything. */
export const halfWidthIn = (is3D) => (is3D ? 5 : 14)
export const ROOM_HEIGHT = 12

export function buildLevel(C, is3D, rand) {
  const vec = (x = 0, y = 0, z = 0) => (is3D ? new C.Vec3(x, y, z) : new C.Vec2(x, y))
  const half = halfWidthIn(is3D)
  const across = (margin = 0) => (is3D ? rand(margin - half, half - margin) : 0)

  // The level's own frame is turned and shifted in the world.
  const frame = new C.Body({ position: vec(...range(3).map(() => rand.sign() * rand.log(0.1, 1e5))) })
  const turn = (tilt, yaw) => (is3D ? new C.Quaternion().setFromEuler(0, yaw, tilt, 'YZX') : tilt)
  const rotationName = is3D ? 'quaternion' : 'angle'
  frame[rotationName] = rand.chance(0.5) ? turn(0, 0) : turn(rand(-3, 3), rand(-3, 3))
  const poseOf = (at, tilt = 0, yaw = 0) => ({
    position: frame.pointToWorldFrame(at),
    [rotationName]: is3D ? frame.quaternion.mult(turn(tilt, yaw)) : frame.angle + tilt,
  })
  const world = new C.World({ gravity: frame.vectorToWorldFrame(vec(0, -10)) })

  function add(shape, at, { tilt, yaw, ...options } = {}) {
    const body = new C.Body({ shape, ...poseOf(at, tilt, yaw), ...options })
    world.addBody(body)
    return body
  }

  const box = (x, y, z) => new C.Box(vec(x, y, z))

  /** A surface over a grid, whose point (i, j) is `pointAt(i, j)`. In 2D it is the first line of that. */
  function sheet(rows, columns, pointAt) {
    if (!is3D) return new C.Chain(range(rows + 1).map((i) => vec(...pointAt(i, 0))))
    const width = columns + 1
    const corners = (a) => [a, a + 1, a + width, a + 1, a + width + 1, a + width]
    return new C.Trimesh(
      range(rows + 1).flatMap((i) => range(width).flatMap((j) => pointAt(i, j))),
      range(rows).flatMap((i) => range(columns).flatMap((j) => corners(i * width + j))),
    )
  }

  const floors = {
    slab: () => add(box(half + 1, 0.5, half + 1), vec(0, -0.5)),
    tiles() {
      const count = Math.round(half * rand(1, 2))
      const size = (half + 1) / count
      const centre = (i) => (2 * i + 1 - count) * size
      const roughness = rand.pick([0, 0.003, 0.2])
      for (const i of range(count))
        for (const j of range(is3D ? count : 1))
          add(box(size, 0.5, size), vec(centre(i), -0.5 - rand(0, roughness), centre(j)))
    },
    terrain() {
      const count = Math.round(half * rand(1.5, 5))
      const cell = (2 * half + 2) / count
      const roughness = cell * rand.pick([0, 0.3, 1.5])
      add(
        sheet(count, count, (i, j) => [i * cell - half - 1, -rand(0, roughness), j * cell - half - 1]),
        vec(),
      )
    },
  }
  floors[rand.pick(Object.keys(floors))]()

  // The walls and the roof are as thin as walls get.
  const wall = rand.pick([() => box(0.01, 20, 20), () => sheet(9, 9, (i, j) => [0, 4 * i - 18, 4 * j - 18])])
  for (const side of [-1, 1]) {
    add(wall(), vec(side * half))
    if (is3D) add(wall(), vec(0, 0, side * half), { yaw: Math.PI / 2 })
  }
  add(wall(), vec(0, ROOM_HEIGHT), { tilt: Math.PI / 2 })

  const anyYaw = () => rand.pick([0, rand(0, 7)])
  const clutter = {
    block: (at) => add(box(rand(0.2, 1.5), rand.log(0.02, 1.5), rand(0.2, 1.5)), at, { yaw: anyYaw() }),
    ramp: (at) => add(box(rand(0.5, 2), rand.log(0.01, 0.5), rand(0.5, 2)), at, { tilt: rand(0, 3), yaw: anyYaw() }),
    roof(at) {
      at.y = rand(1, 2.5)
      add(box(rand(0.3, 1.5), 0.05, rand(0.3, 1.5)), at, { tilt: rand.pick([0, rand(-1, 1)]), yaw: anyYaw() })
    },
    log: (at) => add(new C.Capsule(rand.log(0.02, 0.7), rand(0, 2)), at, { tilt: rand(0, 3), yaw: anyYaw() }),
    crumpled: (at) =>
      add(
        sheet(3, 2, (i, j) => [0.6 * i + rand(0, 0.5), rand(0, 1), 0.6 * j + rand(0, 0.5)]),
        at,
        { yaw: anyYaw() },
      ),
    stairs(at) {
      const [rise, tread] = [rand(0.1, 0.3), rand(0.2, 0.5)]
      add(
        sheet(9, 1, (i, j) => [Math.floor(i / 2) * tread, Math.ceil(i / 2) * rise, 2 * j]),
        at,
        { yaw: anyYaw() },
      )
    },
  }
  for (let left = rand.int(4, 12); left > 0; left--)
    clutter[rand.pick(Object.keys(clutter))](vec(rand(-half, half), 0, across()))

  const lifts = range(rand.pick([0, 0, 1, 3])).map(() => ({
    body: add(box(rand(0.3, 1.2), rand.log(0.05, 1), rand(0.3, 1.2)), vec(rand(-half, half), rand(0, 1), across()), {
      type: C.Body.KINEMATIC,
    }),
    velocity: frame.vectorToWorldFrame(rand.pick([vec(0, rand(0.5, 3)), vec(rand(-4, 4), 0, across())])),
    spin: rand.pick([0, rand(-2, 2)]),
    period: rand(1, 4),
  }))
  const crates = range(rand.pick([0, 0, 2, 6])).map((i) => {
    const size = rand.log(0.08, 0.6)
    const at = vec(rand(1 - half, half - 1), 7 + 0.6 * i, across(1))
    return add(rand.chance(0.7) ? box(size, size, size) : new C.Capsule(size, 0), at, { density: rand.log(20, 800) })
  })

  function moveLifts() {
    for (const { body, velocity, spin, period } of lifts) {
      body.velocity = velocity.scale(world.time % period < period / 2 ? 1 : -1)
      body.angularVelocity = is3D ? frame.vectorToWorldFrame(vec(0, spin)) : spin / 4
    }
  }

  function addCharacter(place) {
    const [radius, height] = [rand(0.15, 0.45), rand(1, 1.9)]
    const shape = rand.pick([
      () => new C.Capsule(radius, height - 2 * radius),
      () => new C.Capsule(radius, height - 2 * radius),
      () => box(radius, height / 2, radius),
      () => (is3D ? new C.Sphere(radius) : new C.Circle(radius)),
      () => (is3D ? new C.Cylinder(radius, radius, height, 8) : box(radius, height / 2)),
    ])()
    const character = new C.Character({
      shape,
      ...poseOf(vec((place - 1) * 0.6 * half + rand(-0.5, 0.5), 5, across(1)), 0, anyYaw()),
      stepHeight: rand.pick([0.4, rand(0, 0.6)]),
      maxSlope: rand(0.5, 1.1),
    })
    world.addBody(character)
    return character
  }

  return { world, frame, vec, rotationName, isStill: lifts.length + crates.length === 0, moveLifts, addCharacter }
}
