// Engine-neutral shapes and bodies. Vectors always have three components; in 2D, z is 0.
// Every convex shape is centred on its centre of mass. In 2D, `volume` is the area.
import { max, times } from '../lib/util.js'
import { aboutZ, cross, dot, length } from '../lib/vector.js'

export function ball(dim, radius) {
  const volume = dim === 2 ? Math.PI * radius ** 2 : (4 / 3) * Math.PI * radius ** 3
  return { kind: 'ball', radius, reach: radius, volume }
}

/** Anticlockwise points. A 2D hull has no `faces`. */
export function polygon(points) {
  const volume = points.reduce((sum, p, i) => sum + cross(p, points[(i + 1) % points.length])[2] / 2, 0)
  return { kind: 'hull', points, volume, reach: max(points.map(length)) }
}

/** Faces list point indices, anticlockwise seen from outside. */
export function polyhedron(points, faces) {
  let volume = 0
  for (const face of faces) {
    const [first, ...rest] = face.map((i) => points[i])
    for (let i = 1; i < rest.length; i++) volume += dot(first, cross(rest[i - 1], rest[i])) / 6
  }
  return { kind: 'hull', points, faces, volume, reach: max(points.map(length)) }
}

function prism(outline, halfDepth) {
  const n = outline.length
  const points = [halfDepth, -halfDepth].flatMap((z) => outline.map(([x, y]) => [x, y, z]))
  const sides = times(n, (i) => [i, n + i, n + ((i + 1) % n), (i + 1) % n])
  return polyhedron(points, [times(n, (i) => i), times(n, (i) => 2 * n - 1 - i), ...sides])
}

function diamond(outline, tip) {
  const n = outline.length
  const faces = times(n, (i) => [
    [i, (i + 1) % n, n],
    [(i + 1) % n, i, n + 1],
  ]).flat()
  return polyhedron([...outline, [0, 0, tip], [0, 0, -tip]], faces)
}

export const ring = (n, r) =>
  times(n, (i) => [r * Math.cos((2 * Math.PI * i) / n), r * Math.sin((2 * Math.PI * i) / n), 0])

export function box(dim, x, y = x, z = x) {
  const outline = [
    [-x, -y, 0],
    [x, -y, 0],
    [x, y, 0],
    [-x, y, 0],
  ]
  return { ...(dim === 2 ? polygon(outline) : prism(outline, z)), kind: 'box', half: [x, y, dim === 2 ? 0 : z] }
}

/** Four balls, four boxes and four hulls, none reaching further than 0.38 m from its centre. */
export function mixedShapes(dim) {
  const balls = [0.24, 0.27, 0.3, 0.33].map((r) => ball(dim, r))
  const boxes = [
    [0.21, 0.21, 0.21],
    [0.28, 0.18, 0.18],
    [0.24, 0.24, 0.16],
    [0.26, 0.2, 0.18],
  ]
  const hulls =
    dim === 2
      ? [3, 5, 6, 8].map((n) => polygon(ring(n, 0.36)))
      : [
          prism(ring(5, 0.3), 0.2),
          prism(ring(6, 0.3), 0.22),
          diamond(ring(4, 0.37), 0.37),
          diamond(ring(6, 0.35), 0.33),
        ]
  return [...balls, ...boxes.map((half) => box(dim, ...half)), ...hulls]
}

/** `spin` is rad/s about z. A `restless` body never sleeps. 2D engines read `angle`, 3D ones `quaternion`. */
export function body(type, shape, position, { angle = 0, ...rest } = {}) {
  return {
    type,
    shape,
    position,
    angle,
    quaternion: aboutZ(angle),
    velocity: [0, 0, 0],
    spin: 0,
    restless: false,
    ...rest,
  }
}

export function randomTurn(dim, random) {
  if (dim === 2) return { angle: random(-Math.PI, Math.PI) }
  const q = times(4, () => random(-1, 1))
  return { quaternion: q.map((c) => c / Math.hypot(...q)) }
}
