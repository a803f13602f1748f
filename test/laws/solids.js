import { UPRIGHT, X, Z, ZERO, add, dot, norm, range, rotate, scale, turn } from './math.js'

export const FLAT_SIDED = ['box', 'hull', 'compound', 'scaled', 'drum', 'tray']
export const PROPS = [...FLAT_SIDED, 'ball', 'capsule', 'rounded', 'barrel', 'cone']
/** What 2D has in the place of those that only 3D has. */
const IN_2D = { scaled: 'hull', drum: 'box', tray: 'compound', barrel: 'ball', cone: 'hull' }
/** The two triangles of a quadrilateral. */
const QUAD = [0, 1, 2, 0, 2, 3]

/** The point of a solid, turned by `q`, that lies furthest along the unit vector `direction`. */
export function furthest({ points, radius }, q, direction) {
  const corner = points
    .map((point) => rotate(q, point))
    .reduce((best, p) => (dot(p, direction) > dot(best, direction) ? p : best))
  return add(corner, scale(direction, radius))
}

/** How far a solid, turned by `q`, reaches below its origin. */
export const depthOf = (solid, q = UPRIGHT) => -furthest(solid, q, [0, -1, 0])[1]

/**
 * A solid is the engine's shapes (`parts`), with a description that does not rely on the engine: it fills the hull of
 * `points`, grown by `radius`, or less. `reach` bounds it from its origin, which is its centre of mass.
 */
export function solidsFor(C, dim, rand) {
  const vec = (v) => (dim === 3 ? new C.Vec3(...v) : new C.Vec2(v[0], v[1]))
  const solid = (kind, parts, points, radius = 0) => ({
    kind,
    parts,
    points,
    radius,
    rolls: radius > 0,
    reach: Math.max(...points.map(norm)) + radius,
  })
  const single = (kind, shape, points, radius) => solid(kind, [{ shape, p: ZERO, q: UPRIGHT }], points, radius)
  const extrude = (outline, z) => (dim === 3 ? [-z, z] : [0]).flatMap((side) => outline.map(([x, y]) => [x, y, side]))
  const corners = ([x, y, z]) =>
    extrude(
      [
        [-x, -y],
        [x, -y],
        [x, y],
        [-x, y],
      ],
      z,
    )

  const ball = (radius) => single('ball', new (C.Sphere ?? C.Circle)(radius), [ZERO], radius)
  const box = (half) => single('box', new C.Box(vec(half)), corners(half))
  const capsule = (radius, length) =>
    single(
      'capsule',
      new C.Capsule(radius, length),
      [
        [0, -length / 2, 0],
        [0, length / 2, 0],
      ],
      radius,
    )
  const convex = (points) => (dim === 3 ? C.ConvexPolyhedron.fromPoints(points.flat()) : new C.Polygon(points.map(vec)))
  const hull = (points) => single('hull', convex(points), points)

  /** A cylinder or a cone about its centroid, turned by `q`. Its points are those of a prism of 256 sides. */
  function revolved(kind, top, bottom, height, q = UPRIGHT) {
    const centroid = (height * (top ** 2 - bottom ** 2)) / (4 * (top ** 2 + top * bottom + bottom ** 2))
    const rim = (radius, y) =>
      range(256).map((i) => rotate(turn([0, 1, 0], (i * Math.PI) / 128), [radius, y - centroid, 0]))
    const part = { shape: new C.SmoothCylinder(top, bottom, height), p: rotate(q, [0, -centroid, 0]), q }
    const points = [...rim(top, height / 2), ...rim(bottom, -height / 2)].map((point) => rotate(q, point))
    return { ...solid(kind, [part], points), rolls: true }
  }

  function rounded(half) {
    const radius = rand(0.1, 0.6) * Math.min(...half)
    const core = half.map((each) => each - radius)
    const shape = dim === 3 ? new C.Box(vec(core), { radius }) : new C.Polygon(corners(core).map(vec), { radius })
    return single('rounded', shape, corners(core), radius)
  }

  /** The same points as a mirrored and stretched use of another shape, which `make` builds from its own. */
  function scaled(kind, points, make) {
    const factors = [-rand(0.3, 3), rand(0.3, 3), rand.sign() * rand(0.3, 3)]
    const shape = make(points.map((point) => point.map((value, axis) => value / factors[axis])))
    return solid(kind, [{ shape, p: ZERO, q: UPRIGHT, scale: factors }], points)
  }

  /** A concave mesh: a block with a square hole from top to bottom. */
  function tray([x, y, z]) {
    const loop = [
      [1, -y],
      [1, y],
      [0.5, y],
      [0.5, -y],
    ]
    const sides = [
      [1, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
    ]
    const points = sides.flatMap(([a, b]) => loop.map(([share, height]) => [share * a * x, height, share * b * z]))
    const at = (i, j) => 4 * (i % 4) + (j % 4)
    const quads = range(16)
      .map((k) => [k >> 2, k])
      .map(([i, j]) => [at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)])
    const indices = quads.flatMap((quad) => QUAD.map((k) => quad[k]))
    return single('tray', new C.Trimesh(points.flat(), indices, { concave: true }), corners([x, y, z]))
  }

  /** Several solids, each `{ solid, p }`, as one. */
  function compound(members) {
    const parts = members.flatMap(({ solid: { parts: own }, p }) => own.map((part) => ({ ...part, p: add(p, part.p) })))
    return solid(
      'compound',
      parts,
      members.flatMap(({ solid: { points }, p }) => points.map((point) => add(p, point))),
    )
  }

  /** A surface along an outline of [x, y], from -z to z: a mesh in 3D and a chain in 2D. */
  function mesh(outline, z) {
    const [points, n] = [extrude(outline, z), outline.length]
    if (dim === 2) return single('mesh', new C.Chain(points.map(vec)), points)
    const indices = range(n - 1).flatMap((i) => QUAD.map((k) => [i, n + i, n + i + 1, i + 1][k]))
    const make = (vertices) => new C.Trimesh(vertices.flat(), indices)
    return rand.chance(0.3) ? scaled('mesh', points, make) : single('mesh', make(points), points)
  }

  /** Ground whose top is y = 0, from -x to x and from -z to z or beyond. Meshes and heightfields have no thickness. */
  function slab(kind, [x, thickness, z], cells = 1) {
    if (kind === 'mesh')
      return mesh(
        range(cells + 1).map((i) => [x * ((2 * i) / cells - 1), 0]),
        z,
      )
    if (kind === 'heightfield') {
      const elementSize = (2 * x) / cells
      const data = range(cells + 1).map(() => Array(Math.ceil((2 * z) / elementSize - 1e-9) + 1).fill(0))
      const factor = rand.pick([1, elementSize])
      const shape = new C.Heightfield(data, { elementSize: elementSize / factor })
      const part = { shape, p: [-x, 0, z], q: turn(X, -Math.PI / 2), scale: [factor, factor, 1] }
      return solid(kind, [part], corners([x, 0, z]))
    }
    const half = [x, thickness / 2, z]
    return {
      ...compound([{ solid: kind === 'box' ? box(half) : hull(corners(half)), p: [0, -thickness / 2, 0] }]),
      kind,
    }
  }

  /** A random solid whose greatest width is `size`. Unturned, the flat-sided ones stand on a face. */
  function prop(wanted, size, height = size * rand(0.3, 1)) {
    const kind = (dim === 2 && IN_2D[wanted]) || wanted
    const [x, y, z] = [size / 2, height / 2, (size * rand(0.6, 1)) / 2]
    if (kind === 'ball') return ball(x)
    if (kind === 'box') return box([x, y, z])
    if (kind === 'rounded') return rounded([x, y, z])
    if (kind === 'drum') return revolved(kind, x, x, height)
    if (kind === 'barrel') return revolved(kind, y, y, size, turn(Z, Math.PI / 2))
    if (kind === 'cone') return revolved(kind, rand.pick([0, x / 2]), x, height)
    if (kind === 'tray') return tray([x, y, z])
    if (kind === 'capsule') return capsule(0.6 * y, size - 1.2 * y)
    if (kind === 'compound')
      return compound([-1, 1].map((side) => ({ solid: box([x / 2, y, z]), p: [(side * x) / 2, 0, 0] })))
    const outline = [
      [-0.7 * x, -y],
      [0.7 * x, -y],
      [x, 0],
      [0.7 * x, y],
      [-0.7 * x, y],
      [-x, 0],
    ]
    if (kind === 'scaled') return scaled(kind, extrude(outline, z), convex)
    return kind === 'mesh' ? mesh([...outline, outline[0]], z) : hull(extrude(outline, z))
  }

  const grounds = dim === 3 ? ['box', 'hull', 'mesh', 'heightfield'] : ['box', 'hull', 'mesh']
  return { ball, box, capsule, mesh, slab, prop, grounds }
}
