import { type BufferGeometry, Matrix4 } from 'three'
import { Box, ConvexPolyhedron, type Shape, Sphere, Trimesh, Vec3, type Vec3Like } from '../../3d'
import { checkNumber, refuse } from '../../core/validate'
import { drawnRangeOf, stretched, type Surface, surfaceOf } from './surface'

export type ShapeKind = 'hull' | 'mesh' | 'concave' | 'box' | 'sphere'

/** A shape, and where to add it. */
export interface Fit {
  shape: Shape
  offset: Vec3
}

const OWNER = 'shapeFromGeometry'

/** A flat geometry gets a box that is at least this thick, as a share of its greatest extent. */
const MIN_THICKNESS = 1e-3

function boundsOf(vertices: Float64Array): { centre: Vec3; halfExtents: number[] } {
  const lower = [Infinity, Infinity, Infinity]
  const upper = lower.map((value) => -value)
  vertices.forEach((value, at) => {
    lower[at % 3] = Math.min(lower[at % 3], value)
    upper[at % 3] = Math.max(upper[at % 3], value)
  })
  return {
    centre: new Vec3(...lower.map((low, axis) => (low + upper[axis]) / 2)),
    halfExtents: lower.map((low, axis) => (upper[axis] - low) / 2),
  }
}

/** @internal */
export const FITS: Record<ShapeKind, (surface: Surface) => Fit> = {
  hull: ({ vertices }) => ({ shape: ConvexPolyhedron.fromPoints(vertices), offset: new Vec3() }),
  mesh: ({ vertices, indices }) => ({ shape: new Trimesh(vertices, indices), offset: new Vec3() }),
  concave: ({ vertices, indices }) => ({
    shape: new Trimesh(vertices, indices, { concave: true }),
    offset: new Vec3(),
  }),
  box({ vertices }) {
    const { centre, halfExtents } = boundsOf(vertices)
    const minHalf = MIN_THICKNESS * Math.max(...halfExtents)
    return { shape: new Box(new Vec3(...halfExtents.map((half) => Math.max(half, minHalf)))), offset: centre }
  },
  sphere({ vertices }) {
    const { centre } = boundsOf(vertices)
    const point = new Vec3()
    let radius = 0
    for (let at = 0; at < vertices.length; at += 3)
      radius = Math.max(radius, point.set(vertices[at], vertices[at + 1], vertices[at + 2]).distanceTo(centre))
    return { shape: new Sphere(radius), offset: centre }
  },
}

/** @internal */
export function checkKind(owner: string, kind: unknown): ShapeKind {
  if (typeof kind !== 'string' || !Object.hasOwn(FITS, kind))
    refuse(owner, 'kind', "'hull', 'mesh', 'concave', 'box' or 'sphere'", kind, RangeError)
  return kind as ShapeKind
}

/**
 * A shape that fits what a geometry draws, and the offset to add it at: `body.addShape(shape, offset)`. A `'hull'` wraps
 * it tightly, a `'mesh'` has its very triangles, a `'concave'` one keeps its hollows on a dynamic body too, and a `'box'`
 * or `'sphere'` encloses it. Pass the mesh's `scale` too.
 */
export function shapeFromGeometry(
  geometry: BufferGeometry,
  kind: ShapeKind = 'hull',
  scale: Vec3Like = { x: 1, y: 1, z: 1 },
): { shape: Shape; offset: Vec3 } {
  if (!geometry?.attributes?.position?.count) refuse(OWNER, 'geometry', 'a BufferGeometry with positions', geometry)
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => checkNumber(OWNER, `scale.${axis}`, scale?.[axis]))
  const fit = FITS[checkKind(OWNER, kind)]
  const [start, end] = drawnRangeOf(geometry)
  if (!(end > start)) refuse(OWNER, "the count of vertices in geometry's drawRange", 'above zero', 0, RangeError)
  return fit(stretched(surfaceOf(OWNER, geometry), new Matrix4().makeScale(x, y, z)))
}
