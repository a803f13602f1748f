// Many bodies on many constraints. `unrest` is the mean speed of the fastest body, once the scene has had time to calm down.
import { atMost, exactly, mean, near, times } from '../lib/figures.js'

const lowest = (bodies) => Math.max(...bodies.map((body) => body.position.y))
const highest = (bodies) => Math.min(...bodies.map((body) => body.position.y))

/** Means over two seconds, of the figure that `read` gives and of the top speed. */
function settled(s, bodies, read) {
  const readings = s.watch(120, () => [read(), Math.max(...bodies.map((body) => body.speed))])
  return [0, 1].map((column) => mean(readings.map((reading) => reading[column])))
}

/** Rigid links may hold better than the original's, up to how they hold there with many times the iterations. */
function unstretched(_, replay) {
  const { sag, carries } = replay({ effort: 16 })
  return { sag, carries }
}

/** What Composites.softBody builds, without its deprecation notice. */
function mesh(
  { Matter: { Bodies, Composites }, add },
  y,
  { columns, rows, gap, radius, stiffness },
  crossBrace,
  options,
) {
  const grid = Composites.stack(0, y, columns, rows, gap, gap, (x, y) =>
    Bodies.circle(x, y, radius, { inertia: Infinity, ...options }),
  )
  return add(Composites.mesh(grid, columns, rows, crossBrace, { stiffness })).bodies
}

/** Planks joined end to end by Composites.chain, 'across' or 'down' from the origin. */
function planks({ Matter: { Bodies, Body, Composites }, add }, { links, size, stiffness, length }, direction) {
  const group = Body.nextGroup(true)
  const [columns, rows, width, height, endX, endY] =
    direction === 'across' ? [links, 1, size, size / 3, 0.5, 0] : [1, links, size / 3, size, 0, 0.5]
  const plank = (x, y) => Bodies.rectangle(x, y, width, height, { collisionFilter: { group }, frictionAir: 0.03 })
  const row = Composites.stack(0, 0, columns, rows, length, length, plank)
  return add(Composites.chain(row, endX, endY, -endX, -endY, { stiffness, length })).bodies
}

export const families = [
  {
    name: 'bead-bridge',
    scenes: 16,
    rigidLinks: true,
    draw: (r) => ({
      beads: r.whole(12, 40),
      radius: r.between(6, 12),
      slack: r.pick(1, 1, r.between(1.01, 1.1)),
      restitution: r.pick(0, r.between(0, 0.6)),
      crates: r.whole(3, 10),
      crate: r.between(1.4, 2.2),
    }),
    figures: { sag: near(4), unrest: atMost(1), carries: exactly },
    truth: unstretched,
    play(open, { beads, radius, slack, restitution, crates, crate }) {
      const s = open()
      const [pitch, side] = [2 * radius, crate * radius]
      const row = times(beads, (i) => s.ball(i * pitch, 0, radius, { restitution, isStatic: i % (beads - 1) === 0 }))
      row.slice(1).forEach((bodyB, i) => s.link({ bodyA: row[i], bodyB, length: pitch * slack, stiffness: 1 }))
      const load = times(crates, (i) => {
        s.run(20)
        return s.box(pitch * beads * (0.3 + ((0.15 * i) % 0.4)), -60, side, side, { restitution })
      })
      s.run(240)
      const [sag, unrest] = settled(s, row, () => lowest(row))
      const aboard = load.filter(({ position: { y } }) => y > -55 && y < sag).length
      return { sag, unrest, carries: Number(aboard > crates / 2) }
    },
  },
  {
    name: 'plank-bridge',
    scenes: 24,
    rigidLinks: true,
    draw: (r) => ({
      links: r.whole(6, 16),
      size: r.between(30, 60),
      stiffness: r.pick(1, r.between(0.8, 1)),
      length: r.pick(0, 2, r.between(1, 8)),
      span: r.between(0.8, 0.95),
      load: r.between(0.5, 1.1),
    }),
    figures: { sag: near(4), unrest: atMost(0.5) },
    truth: unstretched,
    play(open, p) {
      const s = open()
      const row = planks(s, p, 'across')
      const [y, whole] = [p.size / 6, p.links * (p.size + p.length)]
      s.link({ pointA: { x: 0, y }, bodyB: row[0], pointB: { x: -p.size / 2, y: 0 }, length: 0, stiffness: 1 })
      const end = s.link({
        pointA: { x: whole, y },
        bodyB: row.at(-1),
        pointB: { x: p.size / 2, y: 0 },
        length: 0,
        stiffness: 1,
      })
      s.run(60, (i) => (end.pointA.x = whole * (1 - ((1 - p.span) * (i + 1)) / 60)))
      s.box((whole * p.span) / 2, 0, p.load * p.size, p.load * p.size)
      s.run(240)
      const [sag, unrest] = settled(s, row, () => lowest(row) - y)
      return { sag, unrest }
    },
  },
  {
    name: 'elastic-chain',
    scenes: 30,
    draw: (r) => ({
      links: r.whole(3, 10),
      size: r.between(25, 60),
      stiffness: r.spread(0.005, 0.2),
      length: r.between(2, 20),
    }),
    // The stretch is judged against the whole chain, where 2% is hard to see.
    figures: { reach: near(4, 0.02), unrest: atMost(0.3) },
    play(open, p) {
      const s = open()
      const row = planks(s, p, 'down')
      s.link({
        pointA: { x: p.size / 6, y: -p.length },
        bodyB: row[0],
        pointB: { x: 0, y: -p.size / 2 },
        stiffness: p.stiffness,
      })
      s.run(240)
      const [reach, unrest] = settled(s, row, () => lowest(row))
      return { reach, unrest }
    },
  },
  {
    name: 'soft-body',
    scenes: 20,
    draw: (r) => ({
      columns: r.whole(4, 6),
      rows: r.whole(3, 4),
      gap: r.between(2, 10),
      radius: r.between(8, 18),
      stiffness: r.pick(0.2, r.spread(0.03, 0.4)),
      drop: r.between(20, 150),
    }),
    figures: { top: near(2), squashed: near(2), unrest: atMost(0.3) },
    play(open, p) {
      const s = open()
      s.floor()
      const bodies = mesh(s, -p.drop - p.rows * (2 * p.radius + p.gap), p, true, {
        friction: 0.05,
        frictionStatic: 0.1,
      })
      const squashed = Math.min(...s.watch(180, () => -highest(bodies)))
      const [top, unrest] = settled(s, bodies, () => -highest(bodies))
      return { top, squashed, unrest }
    },
  },
  {
    name: 'cloth',
    scenes: 14,
    draw: (r) => ({
      columns: r.whole(5, 10),
      rows: r.whole(5, 10),
      gap: r.between(3, 10),
      radius: r.between(5, 9),
      stiffness: r.pick(0.06, r.spread(0.02, 0.3)),
      gust: r.between(1, 4),
    }),
    figures: { sag: near(4), sway: near(3), unrest: atMost(0.3) },
    play(open, p) {
      const s = open()
      const bodies = mesh(s, 0, p, false, {
        friction: 0.00001,
        collisionFilter: { group: s.Matter.Body.nextGroup(true) },
      })
      bodies.slice(0, p.columns).forEach((body) => s.Matter.Body.setStatic(body, true))
      const hem = bodies.at(-1)
      const { x, y } = hem.position
      s.run(180)
      const [sag, unrest] = settled(s, bodies, () => hem.position.y - y)
      bodies.slice(p.columns).forEach((body) => s.send(body, p.gust))
      return { sag, unrest, sway: Math.max(...s.watch(60, () => hem.position.x - x)) }
    },
  },
]
