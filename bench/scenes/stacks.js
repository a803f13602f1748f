// Resting contact: a tall pyramid kept awake, and a large world that is nearly all asleep.
import { max, times } from '../lib/util.js'
import { length, sub } from '../lib/vector.js'
import { atMost, dynamic, escaped, within } from './checks.js'
import { drum, grid, ground } from './layout.js'
import { body, box } from './shapes.js'

const PITCH = 1.05

/** Larger scales add pyramids rather than height, so that the load per box stays the same. */
export function pyramid({ dim, scale }) {
  const copies = Math.max(1, Math.round(scale))
  const base = Math.max(2, Math.round((dim === 2 ? 60 : 15) * (scale / copies) ** (1 / dim)))
  const sites = grid(dim, Math.ceil(copies ** (1 / (dim - 1))) ** (dim - 1), base * PITCH + 4)
  const cube = box(dim, 0.5)
  const bodies = [ground(dim, sites.half + 30)]
  for (let copy = 0; copy < copies; copy++) {
    const [x0, , z0] = sites.at(copy)
    for (let level = 0; level < base; level++) {
      const layer = grid(dim, (base - level) ** (dim - 1), PITCH)
      for (const [x, y, z] of times(layer.size, (i) => layer.at(i, level + 0.5))) {
        bodies.push(body('dynamic', cube, [x0 + x, y, z0 + z]))
      }
    }
  }
  const judge = ({ now }) => {
    const shifts = now.map((b, id) => sub(b.position, bodies[id].position))
    return [
      atMost('top drift m', length(shifts.at(-1)), (3 * base) / 100),
      atMost('worst slide m', max(shifts.map(([x, , z]) => Math.hypot(x, z))), 0.5),
    ]
  }
  return { frames: dim === 2 ? 360 : 200, bodies, judge }
}

/** Two-box stacks left to fall asleep before timing starts, under a drum of 100 boxes that never do. */
export function sleeping({ dim, scale }) {
  const count = Math.round(10000 * scale)
  const field = grid(dim, count / 2, 0.7, 0.5)
  const cube = box(dim, 0.25)
  const active = drum(dim, 100, 3)
  const sleepers = times(count, (i) => body('dynamic', cube, field.at(i, 0.25)))
  const bodies = [ground(dim, field.half + 1), ...sleepers, ...active.bodies]
  const judge = ({ now, before, steps }) => {
    const movers = dynamic(now).filter((b) => b.restless)
    const moved = now.filter((b, id) => b.restless && length(sub(b.position, before[id].position)) > 0)
    return [
      atMost('sleeper drift m', max(sleepers.map((b, i) => length(sub(now[i + 1].position, b.position)))), 0.1),
      within('moving', moved.length, 90, 100),
      escaped(movers, (p) => active.holds(p, steps)),
    ]
  }
  return { frames: 1500, settle: 180, sleep: true, bodies, judge }
}
