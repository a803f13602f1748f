import { dimension } from '../../../3d/dimension'
import type { ConvexPolyhedron } from '../../../3d/shapes/convex-polyhedron'
import { type SubShape, subShapeFrom } from '../../../core/body/sub-shape'
import { type Mass, massOfShape } from '../dynamics/mass'
import { ShapeType } from '../enums'
import type { Vector } from '../maths'
import { listOf } from '../pose'
import { type Part, partsOf } from './parts'
import { checkShape, isCopyOf, type ShapeFields } from './shape-fields'

const SURFACES = [ShapeType.HalfSpace, ShapeType.HeightField, ShapeType.TriMesh]

interface Mesh {
  readonly vertices: Float32Array
  readonly indices?: Uint32Array
}

const flatten = (points: readonly Vector[]): Float32Array => Float32Array.from(points.flatMap(listOf))

/** One state of a shape, and what follows from it. It never changes, so any number of colliders may share it. */
export class Solid {
  readonly parts: readonly Part[]
  private knownMass?: Mass
  private knownSubShapes?: readonly SubShape[]

  constructor(readonly fields: ShapeFields) {
    this.parts = partsOf(fields)
  }

  /** At a density of 1. */
  get mass(): Mass {
    return (this.knownMass ??= massOfShape(this.fields, this.parts))
  }

  /** Of two shapes in a query, such a one had better stand still. */
  get isSurface(): boolean {
    return SURFACES.includes(this.fields.type)
  }

  /** Its corners and what joins them, if it is made of those. */
  get mesh(): Mesh | undefined {
    const { type, vertices, indices, a, b, c } = this.fields
    if (a) return { vertices: flatten(c ? [a, b, c] : [a, b]) }
    if (type === ShapeType.TriMesh || type === ShapeType.Polyline) return { vertices, indices: indices ?? undefined }
    if (!vertices) return undefined
    const hull = this.parts[0].shape as ConvexPolyhedron
    const fans = hull.faces.flatMap((face) => face.slice(2).flatMap((corner, i) => [face[0], face[i + 1], corner]))
    return { vertices: flatten(hull.vertices), indices: Uint32Array.from(fans) }
  }

  /** Its parts, for queries on it alone. */
  get subShapes(): readonly SubShape[] {
    return (this.knownSubShapes ??= this.parts.map(({ shape, pose, scale }) =>
      subShapeFrom(dimension, 'Shape', shape, pose.translation, pose.rotation, scale)!,
    ))
  }
}

const known = new WeakMap<object, Solid>()

/** Programs use one shape for many colliders and queries, and may edit it in between. */
export function solidOf(shape: object): Solid {
  const old = known.get(shape)
  if (old && isCopyOf(old.fields, shape)) return old
  const solid = new Solid(checkShape(shape))
  known.set(shape, solid)
  return solid
}
