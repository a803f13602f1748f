import { exactly, near, times } from '../lib/figures.js'
import { drawAir, drawPlayer } from './stage.js'

/** Lists, for each kind of event, the update in which it came and the body's state as the listener saw it. */
function listen(s, body) {
  const log = (name) => {
    const entries = []
    s.on(name, () => entries.push({ update: s.update, x: body.position.x, vx: body.velocity.x, vy: body.velocity.y }))
    return entries
  }
  return { starts: log('collisionStart'), actives: log('collisionActive'), ends: log('collisionEnd') }
}

/** A box whose front edge, at first at x = 0, is `updates` updates from its target. */
const drawApproach = (r) => ({
  size: r.between(16, 60),
  speed: r.between(0.5, 8),
  updates: r.whole(3, 20) + r.between(0.1, 0.9),
})
const approach = (s, { size }) => s.box(-size / 2, 0, size, size, { frictionAir: 0, inertia: Infinity })

export const families = [
  {
    name: 'events-at-sensor',
    draw: (r) => ({ ...drawApproach(r), width: r.between(10, 60) }),
    figures: { start: exactly, end: exactly, actives: exactly, xAtStart: near(2, 0), xAtEnd: near(2, 0) },
    play(open, p) {
      const s = open().gravity(0)
      const edge = p.speed * p.updates
      s.slab(edge + p.width / 2, 0, p.width, 200, { isSensor: true })
      const body = approach(s, p)
      const { starts, actives, ends } = listen(s, body)
      s.send(body, p.speed, 0)
      s.run(Math.ceil(p.updates + (p.width + p.size) / p.speed) + 4)
      const [[start], [end]] = [starts, ends]
      return {
        start: start?.update,
        end: end?.update,
        actives: actives.length,
        xAtStart: start?.x - edge,
        xAtEnd: end?.x - edge,
      }
    },
  },
  {
    name: 'events-at-wall',
    draw: (r) => ({ ...drawApproach(r), pressed: r.whole(3, 12) }),
    figures: {
      start: exactly,
      starts: exactly,
      end: exactly,
      depthAtStart: near(2, 0),
      speedAtStart: near(0.1),
      gapAtEnd: near(2, 0),
    },
    truth: () => ({ depthAtStart: 0 }),
    play(open, p) {
      const s = open().gravity(0)
      const edge = p.speed * p.updates
      s.slab(edge + 50, 0, 100, 400)
      const body = approach(s, p)
      const { starts, ends } = listen(s, body)
      s.run(Math.ceil(p.updates) + p.pressed, () => s.send(body, p.speed, 0))
      s.run(8, () => s.send(body, -p.speed, 0))
      const [[start], [end], touching] = [starts, ends, edge - p.size / 2]
      const timing = { start: start?.update, starts: starts.length, end: end?.update }
      return { ...timing, depthAtStart: start?.x - touching, speedAtStart: start?.vx, gapAtEnd: touching - end?.x }
    },
  },
  {
    name: 'events-on-ground',
    // A player lands, stands, and jumps. Only the update of landing may be one off.
    draw: (r) => ({
      ...drawPlayer(r),
      build: r.pick('box', 'chamfered'),
      frictionAir: drawAir(r),
      drop: r.between(5, 120),
      leap: r.between(5, 12),
    }),
    figures: { landing: near(1, 0), impact: near(0.3), starts: exactly, stood: exactly, takeOff: exactly },
    play(open, p) {
      const s = open()
      s.slab(0, p.drop + 50, 1000, 100)
      const player = s.player(p)
      const { starts, actives, ends } = listen(s, player)
      s.run(90)
      s.send(player, 0, -p.leap)
      s.run(8)
      const stood = actives.filter(({ update }) => update > 80).length
      return {
        landing: starts[0]?.update,
        impact: starts[0]?.vy,
        starts: starts.length,
        stood,
        takeOff: ends.at(-1)?.update - 90,
      }
    },
  },
  {
    name: 'near-miss',
    draw: (r) => ({
      round: r.pick(false, false, true),
      size: r.between(12, 60),
      block: r.between(20, 100),
      isSensor: r.pick(false, false, true),
      gap: r.spread(0.3, 4),
      speed: r.between(1, 20),
      angle: r.pick(0, Math.PI / 2, r.between(0, 6.28)),
      lead: r.between(30, 80),
    }),
    figures: { starts: exactly, way: near(2), aside: near(2) },
    play(open, { round, size, block, isSensor, gap, speed, angle, lead }) {
      const s = open().gravity(0)
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
      const [along, across] = [lead + (size + block) / 2, gap + (size + block) / 2]
      s.slab(along * cos - across * sin, along * sin + across * cos, block, block, { angle, isSensor })
      const body = round
        ? s.ball(0, 0, size / 2, { frictionAir: 0 })
        : s.box(0, 0, size, size, { frictionAir: 0, angle })
      const { starts } = listen(s, body)
      s.send(body, speed * cos, speed * sin)
      s.run(Math.ceil((2 * along) / speed))
      const { x, y } = body.position
      return { starts: starts.length, way: x * cos + y * sin, aside: y * cos - x * sin }
    },
  },
  {
    name: 'grid-neighbours',
    // A piece goes cell by cell along row 0. It collects what lies in that row, and nothing from the rows beside it.
    draw: (r) => ({
      cell: r.pick(10, 16, 20, 32, 40, 64),
      wait: r.whole(1, 6),
      rows: [0, ...times(9, () => r.pick(-1, 0, 1))],
    }),
    figures: { starts: exactly, first: exactly, astray: near(1) },
    play(open, { cell, wait, rows }) {
      const s = open().gravity(0)
      rows.forEach((row, i) => s.slab((i + 2) * cell, row * cell, cell, cell, { isSensor: row === 0 || i % 2 === 0 }))
      const piece = s.box(0, 0, cell, cell)
      const { starts } = listen(s, piece)
      const move = (i) => i % wait === 0 && s.Matter.Body.setPosition(piece, { x: (i / wait) * cell, y: 0 })
      const offsets = s.run((rows.length + 4) * wait, move, () => Math.abs(piece.position.y))
      return { starts: starts.length, first: starts[0]?.update, astray: Math.max(...offsets) }
    },
  },
]
