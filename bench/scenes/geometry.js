// Exact, slow geometry used to judge results without trusting any engine.
import { max, mean } from '../lib/util.js'
import { add, cross, dot, length, mul, sub, toWorld, unit } from '../lib/vector.js'

/** A convex body in world space: its points, padding radius, face planes and edges. */
export function place(item) {
  const { shape, position: centre } = item
  const solid = { centre, reach: shape.reach, points: [centre], radius: shape.radius ?? 0, planes: [], edges: [] }
  if (shape.kind === 'ball') return solid
  const points = (solid.points = shape.points.map((p) => toWorld(item, p)))
  const addPlane = (n, on) => solid.planes.push({ normal: unit(n), offset: dot(unit(n), on) })
  for (const face of shape.faces ?? [points.map((_, i) => i)]) {
    const loop = face.map((from, i) => ({
      start: points[from],
      along: sub(points[face[(i + 1) % face.length]], points[from]),
    }))
    if (shape.faces) addPlane(cross(loop[0].along, loop[1].along), loop[0].start)
    else for (const { start, along } of loop) addPlane(cross(along, [0, 0, 1]), start)
    solid.edges.push(...loop.filter((_, i) => !shape.faces || face[i] < face[(i + 1) % face.length]))
  }
  return solid
}

function* separatingAxes(a, b, dim) {
  yield sub(b.centre, a.centre)
  for (const { normal } of [...a.planes, ...b.planes]) yield normal
  if (a.radius || b.radius) {
    const [{ centre }, { edges }] = a.radius ? [a, b] : [b, a]
    for (const { start, along } of edges) {
      const t = Math.min(1, Math.max(0, dot(sub(centre, start), along) / dot(along, along)))
      yield sub(centre, add(start, mul(along, t)))
    }
  } else if (dim === 3) {
    for (const e of a.edges) for (const f of b.edges) yield cross(e.along, f.along)
  }
}

function penetration(a, b, dim) {
  const extent = (solid, axis) => max(solid.points.map((p) => dot(p, axis))) + solid.radius
  let depth = a.reach + b.reach
  for (const axis of separatingAxes(a, b, dim)) {
    if (length(axis) < 1e-6) continue
    const [ahead, behind] = [unit(axis), mul(unit(axis), -1)]
    depth = Math.min(depth, extent(a, ahead) + extent(b, behind), extent(a, behind) + extent(b, ahead))
    if (depth <= 0) return 0
  }
  return depth
}

/** Each body's deepest overlap with another of `items`, averaged over up to about 500 of them. */
export function meanOverlap(items, dim) {
  const solids = items.map(place)
  const every = Math.ceil(solids.length / 500)
  const near = (a, b) =>
    a !== b &&
    Math.abs(a.centre[0] - b.centre[0]) < a.reach + b.reach &&
    length(sub(a.centre, b.centre)) < a.reach + b.reach
  const deepest = (a) => max([0, ...solids.filter((b) => near(a, b)).map((b) => penetration(a, b, dim))])
  return mean(solids.filter((_, i) => i % every === 0).map(deepest))
}

/** Distance along a ray that starts outside `solid` to its surface, or Infinity. */
export function rayDistance(solid, origin, direction) {
  const toCentre = sub(solid.centre, origin)
  const ahead = dot(toCentre, direction)
  const chord = solid.reach ** 2 - dot(toCentre, toCentre) + ahead ** 2
  if (chord < 0 || ahead < 0) return Infinity
  if (solid.radius) return ahead - Math.sqrt(chord)
  let [enter, leave] = [0, Infinity]
  for (const { normal, offset } of solid.planes) {
    const slope = dot(normal, direction)
    const t = (offset - dot(normal, origin)) / slope
    if (slope < 0) enter = Math.max(enter, t)
    else leave = Math.min(leave, t)
  }
  return enter <= leave ? enter : Infinity
}
