// The geometries of shapes with curved sides. Each vertex lies on the true surface, and has its normal.
import { BufferGeometry, Float32BufferAttribute } from 'three'
import { ConvexPolyhedron, type SmoothCylinder, Vec3 } from '../../3d'

export type Polyhedron = Pick<ConvexPolyhedron, 'vertices' | 'faces' | 'faceNormals'>

/** Round a cylinder, which is then drawn at most half a percent too thin. */
const SIDES = 32
/** In radians: the most that a rounded edge turns from one vertex to the next. */
const ARC_STEP = Math.PI / 12

function geometryOf(positions: number[], normals: number[]): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
}

/** From one angle to another, with both ends. */
function arc(from: number, to: number): number[] {
  const steps = Math.max(1, Math.ceil((to - from) / ARC_STEP - 1e-6))
  return Array.from({ length: steps + 1 }, (_, i) => from + ((to - from) * i) / steps)
}

export function cylinderGeometry({ radiusTop, radiusBottom, height, convexRadius }: SmoothCylinder): BufferGeometry {
  // The outline of the core from bottom to top, with the angle by which each point's normal rises.
  const side = Math.atan2(radiusBottom - radiusTop, height)
  const rim = (radius: number, y: number, from: number, to: number): number[][] =>
    (convexRadius > 0 ? arc(from, to) : [from, to]).map((rise) => [radius, y, rise])
  const outline = [
    [0, -height / 2, -Math.PI / 2],
    ...rim(radiusBottom, -height / 2, -Math.PI / 2, side),
    ...rim(radiusTop, height / 2, side, Math.PI / 2),
    [0, height / 2, Math.PI / 2],
  ]
  const [positions, normals]: number[][] = [[], []]
  const cornerAt = (point: number, step: number): [Vec3, Vec3] => {
    const [radius, y, rise] = outline[point]
    const turn = (2 * Math.PI * (step % SIDES)) / SIDES
    const spoke = new Vec3(Math.sin(turn), 0, Math.cos(turn))
    const normal = spoke.scale(Math.abs(rise) < Math.PI / 2 ? Math.cos(rise) : 0).vadd(new Vec3(0, Math.sin(rise), 0))
    return [
      spoke
        .scale(radius)
        .vadd(new Vec3(0, y, 0))
        .vadd(normal.scale(convexRadius)),
      normal,
    ]
  }
  for (let point = 1; point < outline.length; point++) {
    for (let step = 0; step < SIDES; step++) {
      const [a, b, c, d] = [
        cornerAt(point - 1, step),
        cornerAt(point - 1, step + 1),
        cornerAt(point, step + 1),
        cornerAt(point, step),
      ]
      for (const triangle of [
        [a, b, c],
        [a, c, d],
      ]) {
        // A sharp rim, and half of each quad at the axis, has no area.
        if (triangle.some(([position], i) => position.distanceSquared(triangle[(i + 1) % 3][0]) === 0)) continue
        positions.push(...triangle.flatMap(([position]) => position.toArray()))
        normals.push(...triangle.flatMap(([, normal]) => normal.toArray()))
      }
    }
  }
  return geometryOf(positions, normals)
}

/** The normals of its faces, those between them round each edge, and a globe of others for its corners. */
function normalsAround({ faces, faceNormals }: Polyhedron): Vec3[] {
  const normals = arc(-Math.PI / 2, Math.PI / 2).flatMap((rise) =>
    arc(ARC_STEP, 2 * Math.PI).map(
      (turn) => new Vec3(Math.cos(rise) * Math.sin(turn), Math.sin(rise), Math.cos(rise) * Math.cos(turn)),
    ),
  )
  const firstOfEdge = new Map<string, Vec3>()
  faces.forEach((face, f) => {
    const normal = new Vec3().copy(faceNormals[f])
    normals.push(normal)
    face.forEach((corner, i) => {
      const edge = [corner, face[(i + 1) % face.length]].sort().join()
      const other = firstOfEdge.get(edge)
      if (!other) return void firstOfEdge.set(edge, normal)
      const across = normal.cross(other).cross(normal)
      if (across.length() < 1e-6) return
      for (const angle of arc(0, Math.atan2(across.length(), normal.dot(other))).slice(1, -1))
        normals.push(normal.scale(Math.cos(angle)).vadd(across.unit().scale(Math.sin(angle))))
    })
  })
  return normals
}

/** A polyhedron grown by a radius: the hull of the points r n + v, where v is any vertex that is furthest along n. */
export function roundedGeometry(core: Polyhedron, radius: number): BufferGeometry {
  const vertices = core.vertices.map((vertex) => new Vec3().copy(vertex))
  const tie = 1e-9 * vertices.reduce((max, vertex) => Math.max(max, vertex.length()), radius)
  const keyOf = (point: Vec3): string => point.toArray().map(Math.fround).join()
  const normalAt = new Map<string, Vec3>()
  const points = normalsAround(core).flatMap((normal) => {
    const furthest = vertices.reduce((max, vertex) => Math.max(max, vertex.dot(normal)), -Infinity)
    const grown = vertices
      .filter((vertex) => vertex.dot(normal) >= furthest - tie)
      .map((vertex) => vertex.vadd(normal.scale(radius)))
    for (const point of grown) normalAt.set(keyOf(point), normal)
    return grown
  })
  if (points.length === 0) return geometryOf([], [])
  const hull = ConvexPolyhedron.fromPoints(points)
  const [positions, normals]: number[][] = [[], []]
  hull.faces.forEach((face, f) => {
    for (let i = 2; i < face.length; i++) {
      for (const corner of [face[0], face[i - 1], face[i]].map((index) => hull.vertices[index])) {
        positions.push(...corner.toArray())
        normals.push(...(normalAt.get(keyOf(corner)) ?? hull.faceNormals[f]).toArray())
      }
    }
  })
  return geometryOf(positions, normals)
}
