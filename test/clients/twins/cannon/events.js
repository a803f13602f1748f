import { exactly, near } from '../lib/figures.js'
import { drawGravity, drawPlayer, DT } from './stage.js'

/** One static body: a floor at y = 0, a wall at x = `wall` and a ceiling at y = `ceiling`. */
function room(s, { wall, ceiling, floorFirst }) {
  const body = s.add(undefined, 0, [0, 0, 0])
  const parts = [
    [s.cuboid(20, 0.5, 5), s.v(0, -0.5, 0)],
    [s.cuboid(20, 0.5, 5), s.v(0, ceiling + 0.5, 0)],
    [s.cuboid(0.5, 20, 5), s.v(wall + 0.5, 0, 0)],
  ]
  for (const [shape, offset] of floorFirst ? parts : parts.toReversed()) body.addShape(shape, offset)
}

export const families = [
  {
    name: 'collide-in-room',
    // Which faces the first step with collide events reports. How many events each face gets is not judged.
    draw: (r) => ({
      ...drawPlayer(r, 'sphere', 'ball', 'box'),
      target: r.pick('floor', 'wall', 'ceiling', 'corner'),
      floorFirst: r.pick(true, false),
      gravity: drawGravity(r),
      gap: r.between(0.2, 0.6),
      speed: r.between(6, 9),
    }),
    figures: { step: near(1, 0), floor: exactly, wall: exactly, ceiling: exactly, impact: near(0.5) },
    play(open, p) {
      const s = open().tune(p)
      const player = s.player(p)
      const [tall, inCorner] = [2 * player.position.y, p.target === 'corner']
      const lift = inCorner ? -0.01 : p.target === 'floor' ? 3 * p.gap : 1
      const wall = p.radius + (inCorner ? -0.01 : p.target === 'wall' ? p.gap : 5)
      room(s, { ...p, wall, ceiling: lift + tall + (p.target === 'ceiling' ? p.gap / 2 : 5) })
      player.position.y += lift
      player.velocity.set(p.target === 'wall' ? p.speed : 0, p.target === 'ceiling' ? p.speed : 0, 0)
      const heard = []
      player.addEventListener('collide', ({ contact }) => {
        const { x, y } = contact.ni.scale(contact.bi === player ? -1 : 1)
        heard.push({ step: s.step, x, y, impact: Math.abs(contact.getImpactVelocityAlongNormal()) })
      })
      s.run(45)
      const first = heard.filter(({ step }) => step === heard[0].step)
      const any = (test) => Number(first.some(test))
      const faces = {
        floor: any(({ y }) => y > 0.9),
        wall: any(({ x }) => x < -0.9),
        ceiling: any(({ y }) => y < -0.9),
      }
      return { step: first[0]?.step, impact: first[0]?.impact, ...faces }
    },
  },
  {
    name: 'events-at-trigger',
    draw: (r) => ({
      ...drawPlayer(r, 'sphere', 'box'),
      speed: r.between(2, 8),
      steps: r.whole(3, 20) + r.between(0.2, 0.8),
      width: r.between(0.3, 2),
    }),
    figures: { collide: near(1, 0), begin: near(1, 0), end: near(1, 0), begins: exactly },
    play(open, p) {
      const s = open().tune({ gravity: 0 })
      const player = s.player({ ...p, linearDamping: 0 })
      const zone = s.add(s.cuboid(p.width / 2, 6, 6), 0, [p.radius + p.speed * p.steps * DT + p.width / 2, 0, 0], {
        isTrigger: true,
      })
      const seen = { begins: 0 }
      zone.addEventListener('collide', () => (seen.collide ??= s.step))
      s.world.addEventListener('beginContact', () => (seen.begins++, (seen.begin ??= s.step)))
      s.world.addEventListener('endContact', () => (seen.end = s.step))
      player.velocity.x = p.speed
      s.run(Math.ceil(p.steps + (p.width + 2 * p.radius) / (p.speed * DT)) + 5)
      return seen
    },
  },
  {
    name: 'near-miss',
    scenes: 40,
    draw: (r) => ({
      ...drawPlayer(r, 'ball', 'box'),
      gap: r.spread(0.005, 0.08),
      speed: r.between(2, 15),
      lead: r.between(0.3, 1),
    }),
    figures: { collides: exactly, way: near(0.03), aside: near(0.03) },
    play(open, p) {
      const s = open().tune({ gravity: 0 })
      const player = s.player(p)
      const ahead = p.radius + p.lead + 0.5
      s.add(s.cuboid(0.5, 3, 0.5), 0, [ahead, 0, p.radius + p.gap + 0.5])
      let collides = 0
      player.addEventListener('collide', () => collides++)
      player.velocity.x = p.speed
      s.run(Math.ceil((2 * ahead) / (p.speed * DT)))
      return { collides, way: player.position.x, aside: player.position.z }
    },
  },
  {
    name: 'fall-asleep',
    draw: (r) => ({
      how: r.pick('dropped', 'sliding', 'rolling'),
      radius: r.between(0.25, 1),
      drop: r.between(0.05, 1),
      speed: r.between(2, 5),
      slip: r.spread(0.002, 0.02),
      damping: r.between(0.6, 0.9),
      sleepSpeedLimit: r.pick(0.1, r.spread(0.1, 1)),
      sleepTimeLimit: r.pick(1, r.between(0.5, 2)),
    }),
    figures: { asleep: near(6), drowsy: near(2) },
    play(open, { how, radius, drop, speed, slip, damping, sleepSpeedLimit, sleepTimeLimit }) {
      const s = open().tune({ friction: how === 'sliding' ? slip : 0.3 })
      s.world.allowSleep = true
      s.ground()
      const [shape, half] =
        how === 'rolling' ? [new s.C.Sphere(radius), radius] : [s.cuboid(radius, radius / 3, radius), radius / 3]
      const options = {
        sleepSpeedLimit,
        sleepTimeLimit,
        ...(how === 'rolling' && { linearDamping: damping, angularDamping: damping }),
      }
      const body = s.add(shape, 2, [0, half + (how === 'dropped' ? drop : 0), 0], options)
      if (how !== 'dropped') body.velocity.x = speed
      let sleepy, asleep
      body.addEventListener('sleepy', () => (sleepy = s.step))
      body.addEventListener('sleep', () => (asleep ??= s.step))
      while (!asleep && s.step < 480) s.run(1)
      return { asleep, drowsy: asleep - sleepy }
    },
  },
]
