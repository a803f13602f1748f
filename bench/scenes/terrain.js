// Mixed bodies rolling on a static triangle mesh: bumps inside a steep rim.
import { mean, times } from '../lib/util.js'
import { atMost, dynamic, overlap } from './checks.js'
import { scatter } from './heaps.js'
import { grid } from './layout.js'
import { body } from './shapes.js'

export function terrain({ scale, random }) {
  const count = Math.round(1000 * scale)
  const plan = grid(3, count / 2, 2, 1)
  const half = plan.half + 10
  const heightAt = (x, z) =>
    Math.sin(x * 0.45) * Math.cos(z * 0.35) + 0.08 * Math.max(0, Math.abs(x) - plan.half, Math.abs(z) - plan.half) ** 2
  const cells = Math.min(180, Math.round(2 * half)) // cannon-es keeps mesh indices in 16 signed bits
  const [vertices, indices] = [[], []]
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, z] = [column, row].map((k) => ((2 * k) / cells - 1) * half)
      vertices.push(x, heightAt(x, z), z)
      const [here, next] = [row * (cells + 1) + column, (row + 1) * (cells + 1) + column]
      if (row < cells && column < cells) indices.push(here, next, here + 1, here + 1, next, next + 1)
    }
  }
  const make = scatter(3, random)
  const bodies = [
    body('static', { kind: 'mesh', vertices, indices }, [0, 0, 0]),
    ...times(count, (i) => make(plan.at(i, 2))),
  ]
  const judge = ({ now, complete }) => {
    const clearance = dynamic(now).map(({ position: [x, y, z] }) => y - heightAt(x, z))
    return [
      atMost('fell through', clearance.filter((c) => !(c > 0)).length, 0),
      overlap(dynamic(now), 3, complete),
      ...(complete ? [atMost('clearance m', mean(clearance), 0.5)] : []),
    ]
  }
  return { frames: 240, needs: ['mesh'], bodies, judge }
}
