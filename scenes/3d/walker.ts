import { Body, Capsule, Character, ConvexPolyhedron, Cylinder, Sphere, Vec3, type World } from 'clatter-physics/3d'
import { addRules, COLORS, GRAVITY, type Level, shuttle, steer } from '../level'
import type { Input, Scene } from '../scene'
import { add, createWorld, cuboid } from './parts'

const SHAPES = { standing: new Capsule(0.3, 1), crouching: new Capsule(0.3, 0.3) }
/** The heights of the floors above the first. Each is behind the last, so that none hides the player. */
const [MIDDLE, TOP] = [1.8, 4.6]
/** In radians per second. */
const TURN_SPEED = 0.5

/** From and to, along one axis. */
type Span = [number, number]

export interface Walker extends Level<World, Character> {
  turntable: Body
  lift: Body
  ferry: Body
}

/** It is `height` high at x = 0, and comes down to nothing at x = `foot`. */
function wedge(foot: number, height: number, depth: number): ConvexPolyhedron {
  const side = (z: number): Vec3[] => [new Vec3(0, 0, z), new Vec3(0, height, z), new Vec3(foot, 0, z)]
  return new ConvexPolyhedron({ vertices: [...side(-depth / 2), ...side(depth / 2)] })
}

function create(): Walker {
  const world = createWorld()
  world.gravity.y = -GRAVITY
  const colors = new Map<Body, string>()
  const paint = (color: string, body: Body): Body => (colors.set(body, color), body)
  const block = (color: string, [x0, x1]: Span, [y0, y1]: Span, [z0, z1]: Span): Body =>
    paint(color, add(world, cuboid(x1 - x0, y1 - y0, z1 - z0), (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2))

  // A yard with three ways up, of which one is too steep. The coin on the pillar is out of reach, but for a crate.
  const yard = block(COLORS.ground, [-7, 5], [-1, 0], [-4, 3])
  for (let i = 0; i < 6; i++) block(COLORS.stone, [-5.4, -3.4], [0.3 * i, 0.3 * (i + 1)], [-4, -1 - 0.5 * i])
  paint(COLORS.stone, add(world, wedge(-3.4, MIDDLE, 2), 1.4, 0, -3))
  block(COLORS.stone, [1.4, 2.4], [0, MIDDLE], [-4, -2])
  paint(COLORS.steep, add(world, wedge(1, MIDDLE, 2), 2.4, 0, -3))
  block(COLORS.stone, [-7, -5.6], [0, 2.1], [0.8, 2.2])
  const crates = [
    add(world, cuboid(1.1, 1.1, 1.1), -2.8, 0.55, 1.5, 20),
    add(world, cuboid(0.8, 0.8, 0.8), 3.2, 0.4, 0.6, 10),
    add(world, cuboid(0.6, 0.6, 0.6), 3.2, 1.1, 0.6, 5),
  ].map((crate) => paint(COLORS.wood, crate))

  // From the terrace over a turning cross, and up on a lift.
  const terrace = block(COLORS.ground, [-7, 5], [-1, MIDDLE], [-7.5, -4])
  const turntable = paint(COLORS.moving, add(world, cuboid(5.6, 0.3, 1.8), 8, MIDDLE - 0.15, -5.75))
  turntable.addShape(cuboid(1.8, 0.3, 5.6))
  turntable.addShape(new Cylinder(0.4, 0.4, 2.5, 12), new Vec3(0, -1.4, 0))
  const landing = block(COLORS.ground, [11, 14], [-1, MIDDLE], [-7.5, -4])
  const lift = block(COLORS.moving, [11.3, 13.7], [MIDDLE - 0.3, MIDDLE], [-10, -7.6])

  // Back along a walkway, under a low roof, and over to the flag on a ferry.
  const walkway = block(COLORS.ground, [3, 14], [TOP - 0.6, TOP], [-12.1, -10.1])
  block(COLORS.roof, [6, 9], [TOP + 1.1, TOP + 2], [-12.4, -10.1])
  block(COLORS.roof, [6, 9], [TOP - 0.6, TOP + 1.1], [-12.4, -12.1])
  const ferry = block(COLORS.moving, [0.7, 2.9], [TOP - 0.3, TOP], [-12.1, -10.1])
  const summit = block(COLORS.ground, [-7, -4], [TOP - 0.6, TOP], [-12.6, -9.6])
  for (const x of [-5.5, 4, 10]) block(COLORS.stone, [x - 0.4, x + 0.4], [-3, TOP - 0.6], [-11.5, -10.7])

  turntable.type = lift.type = ferry.type = Body.KINEMATIC
  turntable.angularVelocity.y = TURN_SPEED
  world.addEventListener('postStep', () => {
    lift.moveTo(new Vec3(12.5, MIDDLE - 0.15 + (TOP - MIDDLE) * shuttle(world, 6), -8.8))
    ferry.moveTo(new Vec3(1.8 - 4.6 * shuttle(world, 7), TOP - 0.15, -11.1))
  })

  const pole = block(COLORS.flag, [-6.05, -5.95], [TOP, TOP + 2.4], [-11.15, -11.05])
  const flag = block(COLORS.player, [-5.95, -4.95], [TOP + 0.3, TOP + 0.95], [-11.12, -11.08])
  const ball = new Sphere(0.25)
  const coins = [
    [-6.3, 3.1, 1.5],
    [-4.4, MIDDLE + 0.8, -5.75],
    [3.4, MIDDLE + 0.8, -5.75],
    [8, MIDDLE + 0.8, -5.75],
    [7.5, TOP + 0.4, -10.7],
    [-0.5, TOP + 0.8, -11.1],
  ].map(([x, y, z]) => paint(COLORS.coin, add(world, ball, x, y, z)))
  for (const sensor of [pole, flag, ...coins]) sensor.isTrigger = true

  const player = new Character({ shape: SHAPES.standing, position: new Vec3(0, 1, 1.5) })
  const [home, eye] = [new Body({ position: player.position }), new Body()]
  for (const body of [home, eye, paint(COLORS.player, player)]) world.addBody(body)

  const control = (input: Input): void => steer(player, SHAPES, input)

  const checkpoints = new Map([
    [yard, new Vec3(0, 1, 1.5)],
    [terrace, new Vec3(2, MIDDLE + 1, -5.75)],
    [landing, new Vec3(12.5, MIDDLE + 1, -5.75)],
    [walkway, new Vec3(10.5, TOP + 1, -11.1)],
    [summit, new Vec3(-4.8, TOP + 1, -10.4)],
  ])
  // The camera leans towards the middle of the level, and does not go down with a fall.
  const lookAt = (): Vec3 => {
    const { x, y, z } = player.position
    return new Vec3(0.5 * x + 1.8, Math.max(y, 0), 0.5 * z - 3.7)
  }
  const report = addRules({ world, player, checkpoints, home, eye, lookAt, crates, coins, pole, flag })
  return {
    world,
    player,
    coins,
    crates,
    turntable,
    lift,
    ferry,
    colors,
    follow: eye,
    control,
    hasButtons: true,
    report,
  }
}

export const walker: Scene<Walker> = {
  title: 'Walker',
  description: 'Reach the flag. Drag to look around.',
  keys: 'Arrows or W A S D walk, Space jumps, C crouches.',
  focus: { x: 0, y: 0.5, width: 25, height: 17, towardsCamera: [0, 0.65, 1] },
  create,
}
