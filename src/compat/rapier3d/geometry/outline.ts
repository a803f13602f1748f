// The lines that show a shape, in its own frame.
import type { ConvexPolyhedron } from '../../../3d/shapes/convex-polyhedron'
import { cos, sin } from '../../../core/trig'
import { ShapeType } from '../enums'
import type { Vector } from '../maths'
import { listOf, toWorld, turn } from '../pose'
import type { ShapeFields } from './shape-fields'
import { Solid } from './solid'

type Point = readonly number[]
/** Each point is joined to the next. */
type Line = Point[]

const SEGMENTS = 24
/** Half the side of the square that stands for a half-space. */
const PLANE_HALF_EXTENT = 20

const range = (length: number): number[] => [...Array(length).keys()]
const closed = (points: Point[]): Line => [...points, points[0]]
const vectorAt = ([x, y, z]: Point): Vector => ({ x, y, z })

/** Rings about y, at the heights and with the radii of a profile, and the profile itself at four sides. */
function lathe(profile: Point[], rings: Point[]): Line[] {
  const at = ([radius, y]: Point, angle: number): Point => [radius * cos(angle), y, radius * sin(angle)]
  return [
    ...rings.map((ring) => range(SEGMENTS + 1).map((i) => at(ring, (2 * Math.PI * i) / SEGMENTS))),
    ...range(4).map((side) => profile.map((point) => at(point, (side * Math.PI) / 2))),
  ]
}

function capsule(radius: number, halfHeight: number): Line[] {
  const cap = (sign: number): Point[] =>
    range(SEGMENTS / 4 + 1)
      .map((i) => (2 * Math.PI * i) / SEGMENTS)
      .map((angle) => [radius * cos(angle), sign * (halfHeight + radius * sin(angle))])
  const rings = (halfHeight > 0 ? [-1, 1] : [0]).map((sign) => [radius, sign * halfHeight])
  return lathe([...cap(-1).reverse(), ...cap(1)], rings)
}

/** A border shows as a bevel. */
function frustum(radius: number, topRadius: number, halfHeight: number, border: number): Line[] {
  const rims = [
    [radius + border, -halfHeight],
    [topRadius + border, halfHeight],
  ]
  return lathe(
    [
      [0, -halfHeight - border],
      [radius, -halfHeight - border],
      ...rims,
      [topRadius, halfHeight + border],
      [0, halfHeight + border],
    ],
    rims,
  )
}

/** Each face, moved out by the border. */
function box(half: Point, border: number): Line[] {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]
  return range(6).map((face) => {
    const axis = face % 3
    const depth = (face < 3 ? 1 : -1) * (half[axis] + border)
    return closed(
      corners.map((corner) => range(3).map((i) => (i === axis ? depth : corner[((i - axis + 3) % 3) - 1] * half[i]))),
    )
  })
}

function grid({ nrows, ncols, heights, scale }: ShapeFields): Line[] {
  const at = (row: number, column: number): Point => [
    (column / ncols - 0.5) * scale.x,
    heights[column * (nrows + 1) + row] * scale.y,
    (row / nrows - 0.5) * scale.z,
  ]
  const [rows, columns] = [range(nrows + 1), range(ncols + 1)]
  return [
    ...rows.map((row) => columns.map((column) => at(row, column))),
    ...columns.map((column) => rows.map((row) => at(row, column))),
  ]
}

function linesOf(solid: Solid): Line[] {
  const { fields, parts } = solid
  const { abs } = Math
  const [radius, halfHeight, border] = [abs(fields.radius), abs(fields.halfHeight ?? 0), abs(fields.borderRadius ?? 0)]
  switch (fields.type) {
    case ShapeType.Ball:
    case ShapeType.Capsule:
      return capsule(radius, halfHeight)
    case ShapeType.Cuboid:
    case ShapeType.RoundCuboid:
      return box(listOf(fields.halfExtents).map(abs), border)
    case ShapeType.Cylinder:
    case ShapeType.RoundCylinder:
      return frustum(radius, radius, halfHeight, border)
    case ShapeType.Cone:
    case ShapeType.RoundCone:
      return frustum(radius, 0, halfHeight, border)
    case ShapeType.ConvexPolyhedron:
    case ShapeType.RoundConvexPolyhedron: {
      const { faces, vertices } = parts[0].shape as ConvexPolyhedron
      return faces.map((face) => closed(face.map((corner) => listOf(vertices[corner]))))
    }
    case ShapeType.HeightField:
      return grid(fields)
    case ShapeType.HalfSpace:
      return [
        box([PLANE_HALF_EXTENT, PLANE_HALF_EXTENT, 0], 0)[2].map((point) =>
          listOf(turn(parts[0].pose.rotation, vectorAt(point))),
        ),
      ]
    case ShapeType.Compound:
      return fields.shapes.flatMap((child, i) => {
        const pose = { translation: fields.positions[i], rotation: fields.rotations[i] }
        return linesOf(new Solid(child)).map((line) => line.map((point) => listOf(toWorld(pose, vectorAt(point)))))
      })
  }
  const { vertices, indices } = solid.mesh!
  const at = (index: number): Point => [...vertices.subarray(3 * index, 3 * index + 3)]
  const all = range(Math.floor(vertices.length / 3)).map(at)
  if (!indices?.length) return [fields.c ? closed(all) : all]
  const size = fields.type === ShapeType.TriMesh ? 3 : 2
  const lines = range(indices.length / size).map((i) => range(size).map((corner) => all[indices[size * i + corner]]))
  return size === 3 ? lines.map(closed) : lines
}

const outlines = new WeakMap<Solid, Float32Array>()

/** Six numbers for each segment. */
export function outlineOf(solid: Solid): Float32Array {
  if (!outlines.has(solid)) {
    const ends: number[] = []
    for (const line of linesOf(solid)) for (let i = 1; i < line.length; i++) ends.push(...line[i - 1], ...line[i])
    outlines.set(solid, new Float32Array(ends))
  }
  return outlines.get(solid)!
}
