// Containers and grids shared by the scenes.
import { DT } from '../lib/rules.js'
import { aboutZ, rotate, sub } from '../lib/vector.js'
import { body, box } from './shapes.js'

const WALL = 1 // half thickness

/** A static slab whose top is y = 0. */
export const ground = (dim, half) => body('static', box(dim, half, WALL, half), [0, -WALL, 0])

/** A centred floor plan of about `cells` cells: a row in 2D, a square in 3D. `at(i)` fills it layer by layer. */
export function grid(dim, cells, pitch, rise = pitch) {
  const side = Math.max(1, Math.round(dim === 2 ? cells : Math.sqrt(cells)))
  const size = dim === 2 ? side : side * side
  const centred = (k) => (k - (side - 1) / 2) * pitch
  const at = (i, y = 0) => [
    centred(i % side),
    y + Math.floor(i / size) * rise,
    dim === 2 ? 0 : centred(Math.floor((i % size) / side)),
  ]
  return { size, half: (side * pitch) / 2, at }
}

/** An open-topped static bin with inner half width `half`. */
export function bin(dim, half, height) {
  const [outer, middle, up] = [half + 2 * WALL, half + WALL, height / 2]
  const bodies = [ground(dim, outer)]
  for (const side of [-1, 1]) {
    bodies.push(body('static', box(dim, WALL, up, outer), [side * middle, up, 0]))
    if (dim === 3) bodies.push(body('static', box(dim, outer, up, WALL), [0, up, side * middle]))
  }
  const holds = ([x, y, z]) => Math.abs(x) < half && Math.abs(z) < half && y > 0
  return { bodies, holds, floorArea: (2 * half) ** (dim - 1) }
}

/** A closed kinematic square or cube turning about z, with `count` boxes on its floor filling about a quarter of it. */
export function drum(dim, count, lift = 0) {
  const layer = grid(dim, Math.ceil((count * 2.5) ** (1 / dim)) ** (dim - 1), 0.6)
  const half = layer.half + 0.1
  const centre = [0, lift + half * 1.5 + 3 * WALL, 0]
  const spin = Math.min(0.8, 6 / half)
  const parts = []
  for (let axis = 0; axis < dim; axis++) {
    for (const side of [-1, 1]) {
      const wall = box(dim, ...[0, 1, 2].map((k) => (k === axis ? WALL : half + 2 * WALL)))
      parts.push({ shape: wall, offset: [0, 1, 2].map((k) => (k === axis ? side * (half + WALL) : 0)) })
    }
  }
  const cube = box(dim, 0.25)
  const bodies = [body('kinematic', { kind: 'compound', parts }, centre, { spin, restless: true })]
  for (let i = 0; i < count; i++)
    bodies.push(body('dynamic', cube, layer.at(i, centre[1] - half + 0.35), { restless: true }))
  // Judged against the angle the drum should have, so a drum that fails to turn loses its boxes.
  const holds = (p, steps) => rotate(aboutZ(-spin * steps * DT), sub(p, centre)).every((c) => Math.abs(c) < half)
  return { bodies, holds }
}
