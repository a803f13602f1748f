// A player who meets something.
import { near } from '../lib/figures.js'
import { drawFriction, drawPlayer, standing } from './stage.js'

/** The original carries its correction of an overlap into later updates, which slides a shoved crate on without any speed. */
function withoutCarryOver(_, replay, { Resolver }) {
  const { _positionWarming } = Resolver
  Resolver._positionWarming = 0
  const figures = replay({})
  Object.assign(Resolver, { _positionWarming })
  return figures
}

export const families = [
  {
    name: 'low-lip',
    // A lip well under one update's way is crossed, and a step well over it blocks. Between them the original is a lottery.
    draw(r) {
      const speed = r.between(2.5, 9)
      const [low, high] = [r.between(0.5, Math.min(4, 0.5 * speed)), r.between(14, 30)]
      return {
        ...drawPlayer(r),
        friction: r.pick(0, 0.001, 0.01, 0.1),
        speed,
        lip: r.pick(low, low, low, high),
        gap: r.between(20, 60),
      }
    },
    figures: { way: near(2) },
    play(open, p) {
      const [s, player] = standing(open, p)
      s.slab(p.width / 2 + p.gap + 1000, 20 - p.lip, 2000, 40)
      s.run(10)
      s.run(70, () => s.send(player, p.speed))
      return { way: player.position.x }
    },
  },
  ...['velocity', 'force'].map((drive) => ({
    name: `shove-by-${drive}`,
    draw: (r) => ({
      ...drawPlayer(r),
      friction: r.pick(0, 0.002, 0.01),
      crate: { side: r.between(40, 100), friction: r.pick(0.1, r.spread(0.005, 0.1)) },
      // The original parts an overlap evenly whatever the masses, so a set velocity shoves a heavy crate too easily there.
      massRatio: r.spread(0.3, drive === 'force' ? 3 : 1.25),
      ...(drive === 'force' ? { gain: r.spread(0.3, 1.5), cap: r.between(3, 7) } : { speed: r.between(1.5, 6) }),
    }),
    figures: { way: near(4) },
    truth: withoutCarryOver,
    play(open, p) {
      const [s, player] = standing(open, p)
      const [width, height] = [1.2 * p.crate.side, 0.8 * p.crate.side]
      const [start, density] = [p.width / 2 + 10 + width / 2, (p.massRatio * player.mass) / (width * height)]
      const crate = s.box(start, -height / 2, width, height, { friction: p.crate.friction, density })
      s.run(20)
      s.run(120, () =>
        drive === 'force' ? player.velocity.x < p.cap && s.push(player, p.gain) : s.send(player, p.speed),
      )
      return { way: crate.position.x - start }
    },
  })),
  {
    name: 'slide-along-wall',
    draw: (r) => ({
      ...drawPlayer(r),
      friction: drawFriction(r),
      frictionAir: r.spread(0.01, 0.2),
      speed: r.between(1.5, 6),
    }),
    figures: { way: near(2) },
    play(open, p) {
      const [s, player] = standing(open, { ...p, gravity: 0 })
      s.run(60, () => s.send(player, p.speed, p.speed))
      return { way: player.position.x }
    },
  },
]
