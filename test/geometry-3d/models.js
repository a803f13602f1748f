// Concave models as `{ vertices, indices }`, and the ways in which exporters spoil them.
import { times } from '../support/basics.js'

export { times }

/** A surface of revolution about y, through `[radius, y]` points. A closed one faces out if they go anticlockwise. */
function lathe(profile, sides = 24, isClosed = true) {
  const angles = times(sides, (i) => (2 * Math.PI * i) / sides)
  const vertices = angles.flatMap((a) => profile.flatMap(([r, y]) => [r * Math.cos(a), y, r * Math.sin(a)]))
  const at = (i, j) => (i % sides) * profile.length + (j % profile.length)
  const quad = (i, j) => [at(i, j), at(i, j + 1), at(i + 1, j), at(i + 1, j), at(i, j + 1), at(i + 1, j + 1)]
  return { vertices, indices: times(sides, (i) => times(profile.length - !isClosed, (j) => quad(i, j))).flat(2) }
}

const arc = (count, angle, point) => times(count, (j) => point(Math.cos(j * angle), Math.sin(j * angle)))

export const ring = (sides = 24, around = 12) =>
  lathe(
    arc(around, (2 * Math.PI) / around, (cos, sin) => [0.4 + 0.1 * cos, 0.1 * sin]),
    sides,
  )
// prettier-ignore
export const cup = (sides) => lathe([[0, -0.3], [0.34, -0.3], [0.34, 0.3], [0.3, 0.3], [0.3, -0.26], [0, -0.26]], sides)
// prettier-ignore
export const paperCup = (sides) => lathe([[0, -0.3], [0.25, -0.3], [0.34, 0.3]], sides, false)
export const bowl = (sides = 32, rows = 8) =>
  lathe(
    arc(rows + 1, Math.PI / 2 / rows, (cos, sin) => [0.5 * sin, -0.5 * cos]),
    sides,
    false,
  )

export function box(lower, upper) {
  const vertices = times(8, (bits) => lower.map((low, axis) => ((bits >> axis) & 1 ? upper[axis] : low))).flat()
  // prettier-ignore
  const quads = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
  return { vertices, indices: quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) }
}

export function merged(...models) {
  const whole = { vertices: [], indices: [] }
  for (const { vertices, indices } of models) {
    whole.indices = whole.indices.concat(indices.map((index) => index + whole.vertices.length / 3))
    whole.vertices = whole.vertices.concat(vertices)
  }
  return whole
}

/** A top, and four legs that reach into it. */
export const table = () =>
  merged(
    box([-0.6, 0.7, -0.4], [0.6, 0.8, 0.4]),
    ...[-0.55, 0.45].flatMap((x) => [-0.35, 0.25].map((z) => box([x, 0, z], [x + 0.1, 0.75, z + 0.1]))),
  )

/** One shell round the cells of a grid for which `isFilled(i, j, k)` holds. The grid's lines are given for each axis. */
export function blocks(lines, isFilled) {
  const has = (cell) => cell.every((at, axis) => at >= 0 && at < lines[axis].length - 1) && isFilled(...cell)
  const [xs, ys, zs] = lines.map((list) => [...list.keys()])
  const cells = xs.flatMap((i) => ys.flatMap((j) => zs.map((k) => [i, j, k]))).filter(has)
  return merged(
    ...cells.map((cell) => {
      const { vertices, indices } = box(...[0, 1].map((end) => cell.map((at, axis) => lines[axis][at + end])))
      const isBare = (face) => !has(cell.map((at, axis) => (axis === 2 - (face >> 1) ? at + (face & 1 ? 1 : -1) : at)))
      return { vertices, indices: indices.filter((_, at) => isBare(Math.floor(at / 6))) }
    }),
  )
}

/** An open box whose floor is at y = 0.05. */
export function tray(height = 0.3) {
  const across = [-0.5, -0.45, 0.45, 0.5]
  return blocks([across, [0, 0.05, height], across], (i, j, k) => i !== 1 || j !== 1 || k !== 1)
}

export const trianglesOf = ({ vertices, indices }) =>
  times(indices.length / 3, (t) => times(3, (c) => times(3, (axis) => vertices[3 * indices[3 * t + c] + axis])))
const fromTriangles = (triangles) => ({ vertices: triangles.flat(2), indices: times(3 * triangles.length, (i) => i) })

export const mapped = (model, move) => ({
  ...model,
  vertices: times(model.vertices.length / 3, (i) => move(model.vertices.slice(3 * i, 3 * i + 3), i)).flat(),
})
export const inverted = (model) => ({ ...model, indices: model.indices.toReversed() })

/** Each leaves the solid as it was. */
export const SPOILERS = {
  unwelded: (model) => fromTriangles(trianglesOf(model)),
  inverted,
  'wound both ways': (model) => fromTriangles(trianglesOf(model).map((each, t) => (t % 3 ? each : each.reverse()))),
  'two-sided': (model) => merged(model, inverted(model)),
  'with triangles of no area': (model) => ({ ...model, indices: [0, 0, 1, 2, 2, 2, ...model.indices] }),
  'short of a triangle': (model) => ({ ...model, indices: model.indices.toSpliced(6, 3) }),
  cracked: (model) =>
    mapped(fromTriangles(trianglesOf(model)), (point, i) => point.map((x, axis) => x + 5e-5 * Math.sin(7 * i + axis))),
}
