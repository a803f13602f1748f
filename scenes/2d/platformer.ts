import { Body, Capsule, Character, Circle, HingeConstraint, Polygon, Vec2, type World } from 'clatter-physics/2d'
import { addRules, COLORS, GRAVITY, type Level, shuttle, steer } from '../level'
import type { Input, Scene } from '../scene'
import { add, createWorld, pivotsAt, rectangle } from './parts'

const SHAPES = { standing: new Capsule(0.3, 1), crouching: new Capsule(0.3, 0.3) }
/** The heights of the floors above the first. The level runs right along the bottom, and back along the top. */
const [MIDDLE, TOP, SUMMIT] = [2.1, 7.5, 10.8]
const BEDROCK = -6
const PLANKS = 12
const POLE = [new Vec2(-0.08, 0), new Vec2(0.08, 0), new Vec2(0.04, 2.4), new Vec2(-0.04, 2.4)]
const PENNANT = [new Vec2(0, -0.35), new Vec2(1.1, 0), new Vec2(0, 0.35)]

export interface Platformer extends Level<World, Character> {
  ferry: Body
  lift: Body
}

function addBridge(world: World, left: Body, right: Body): Body[] {
  const [from, to] = [left.position.x, right.position.x]
  // The hinges start on a parabola, close to the curve that the bridge will hang in.
  const hinges = Array.from({ length: PLANKS + 1 }, (_, i) => i / PLANKS).map(
    (t) => new Vec2(from + t * (to - from), TOP - 0.08 - 1.8 * t * (1 - t)),
  )
  const planks = hinges.slice(1).map((end, i) => {
    const [start, length] = [hinges[i], hinges[i].distanceTo(end)]
    const plank = add(world, rectangle(length, 0.16), (start.x + end.x) / 2, (start.y + end.y) / 2, 10)
    plank.angle = (end.y - start.y) / length
    return plank
  })
  hinges.forEach(({ x, y }, i) => {
    const [a, b] = [planks[i - 1] ?? left, planks[i] ?? right]
    world.addConstraint(new HingeConstraint(a, b, pivotsAt(a, b, x, y)))
  })
  return planks
}

function create(): Platformer {
  const world = createWorld()
  world.gravity.y = -GRAVITY
  const colors = new Map<Body, string>()
  const paint = (color: string, body: Body): Body => (colors.set(body, color), body)
  const block = (color: string, left: number, right: number, bottom: number, top: number): Body =>
    paint(color, add(world, rectangle(right - left, top - bottom), (left + right) / 2, (bottom + top) / 2))
  /** It is `height` high at x = `high`, and comes down to the first floor at x = `low`. */
  const slope = (color: string, low: number, high: number, height: number): Body =>
    paint(color, add(world, new Polygon([new Vec2(low - high, 0), new Vec2(0, 0), new Vec2(0, height)]), high, 0))

  // Up the stairs and down a slope. The next is too steep to walk and too high to jump, but for the crate.
  const start = block(COLORS.ground, -2, 15, BEDROCK, 0)
  for (let i = 0; i < 5; i++) block(COLORS.stone, 1.5 + 0.6 * i, 5.5, 0.25 * i, 0.25 * (i + 1))
  slope(COLORS.stone, 8.3, 5.5, 1.25)
  slope(COLORS.steep, 14, 15, MIDDLE)
  const crates = [
    add(world, rectangle(0.95, 0.95), 10.5, 0.475, 20),
    add(world, rectangle(0.8, 0.8), 25, TOP + 0.4, 10),
  ]

  // Over the gap on a ferry, and up on a lift.
  const quay = block(COLORS.ground, 15, 17.5, BEDROCK, MIDDLE)
  const landing = block(COLORS.ground, 25.5, 28, BEDROCK, MIDDLE)
  const ferry = block(COLORS.moving, 17.6, 20, MIDDLE - 0.3, MIDDLE)
  const lift = block(COLORS.moving, 28.1, 30.5, MIDDLE - 0.3, MIDDLE)
  ferry.type = lift.type = Body.KINEMATIC
  world.addEventListener('postStep', () => {
    ferry.moveTo(new Vec2(18.8 + 5.4 * shuttle(world, 7), MIDDLE - 0.15))
    lift.moveTo(new Vec2(29.3, MIDDLE - 0.15 + (TOP - MIDDLE) * shuttle(world, 7)))
  })

  // Back over a rope bridge, and under a low roof.
  const balcony = block(COLORS.ground, 23, 28, TOP - 0.6, TOP)
  const gallery = block(COLORS.ground, 5.5, 16, TOP - 0.6, TOP)
  const [left, right] = [16, 23].map((x) => paint(COLORS.wood, add(world, new Circle(0.08), x, TOP - 0.08)))
  const planks = addBridge(world, left, right)
  block(COLORS.roof, 11, 13.5, TOP + 1.1, TOP + 3)

  // Up through two ledges to the flag.
  const ledges = [1.1, 2.2].map((rise) => block(COLORS.wood, 6, 8.5, TOP + rise - 0.15, TOP + rise))
  const summit = block(COLORS.ground, 0.5, 5, SUMMIT - 0.6, SUMMIT)
  const pole = paint(COLORS.flag, add(world, new Polygon(POLE), 1.5, SUMMIT))
  const flag = add(world, new Polygon(PENNANT), 1.55, SUMMIT + 0.6)
  const coins = [
    [4.7, 2.3],
    [16.2, MIDDLE + 1],
    [21.5, MIDDLE + 2.4],
    [19.5, TOP + 0.6],
    [12.25, TOP + 0.5],
    [7.25, TOP + 3.3],
  ].map(([x, y]) => paint(COLORS.coin, add(world, new Circle(0.25), x, y)))
  for (const sensor of [pole, flag, ...coins]) sensor.isTrigger = true
  for (const body of [...crates, ...planks]) paint(COLORS.wood, body)
  paint(COLORS.player, flag)

  // Asleep, it would get no `preSolve`, and so could not drop through a ledge.
  const player = new Character({ shape: SHAPES.standing, position: new Vec2(0, 1), allowSleep: false })
  const [home, eye] = [new Body({ position: player.position }), new Body()]
  for (const body of [home, eye, paint(COLORS.player, player)]) world.addBody(body)

  // A ledge is solid only to what is on top of it, and not to a player who holds Down.
  let isDropping = false
  for (const ledge of ledges) {
    ledge.addEventListener('preSolve', (contact) => {
      const isOnTop = contact.normal.y > 0.5 && contact.separation > -0.05
      contact.enabled = isOnTop && !(isDropping && contact.bodyB === player)
    })
  }

  function control(input: Input): void {
    steer(player, SHAPES, { ...input, z: 0 })
    isDropping = input.z > 0.5
  }

  const checkpoints = new Map([
    [start, new Vec2(0, 1)],
    [quay, new Vec2(16.2, MIDDLE + 1)],
    [landing, new Vec2(26.7, MIDDLE + 1)],
    [balcony, new Vec2(26.7, TOP + 1)],
    [gallery, new Vec2(15, TOP + 1)],
    [summit, new Vec2(3.5, SUMMIT + 1)],
  ])
  // The camera stops short of the level's ends.
  const lookAt = (): Vec2 => new Vec2(Math.min(Math.max(player.position.x, 9), 20), 5.2 + player.position.y / 8)
  const report = addRules({ world, player, checkpoints, home, eye, lookAt, crates, coins, pole, flag })
  return { world, player, coins, crates, ferry, lift, colors, follow: eye, control, hasButtons: true, report }
}

export const platformer: Scene<Platformer> = {
  title: 'Platformer',
  description: 'Reach the flag. Down drops you through a ledge.',
  keys: '← → or A D walk, Space jumps, C crouches.',
  focus: { x: 0, y: 0, width: 24, height: 17.5 },
  create,
}
