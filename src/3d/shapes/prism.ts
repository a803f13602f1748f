// The solid of a `Cylinder`. Levels hold many of them, each of another size, so one hull is built for each number of
// sides and taper, and stretched for the rest.
import type { Geometry } from '../../core/geometry'
import { RecentValues } from '../../core/recent-values'
import { cos, sin } from '../../core/trig'
import { hullOf } from './geometry/hull'
import { type Point, unit } from './geometry/points'
import { HullGeometry } from './hull-geometry'
import { ScaledGeometry, stretch } from './scales'

export type Dimensions = readonly [radiusTop: number, radiusBottom: number, height: number, numSegments: number]

/** Within these, the hull's builder finds the same faces at any stretch: it merges none, and thickens nothing. */
const MAX_SIDES = 64
const MAX_ASPECT = 100
const MIN_RADIUS = 1e-4

const recentCircles = new RecentValues<Point[]>(8)
const recentUnits = new RecentValues<HullGeometry>(32)
const recentPrisms = new RecentValues<PrismGeometry>(256)

/** As x and z. */
function circleOf(numSegments: number): Point[] {
  const key = [numSegments]
  const spoke = (_: unknown, segment: number): Point => {
    const angle = (2 * Math.PI * segment) / numSegments
    return [-sin(angle), cos(angle)]
  }
  return recentCircles.get(key) ?? recentCircles.add(key, Array.from({ length: numSegments }, spoke))
}

/** Each segment has a bottom vertex and then a top one. */
export function verticesOf<Vertex>(
  dimensions: Dimensions,
  make: (x: number, y: number, z: number) => Vertex,
): Vertex[] {
  const [top, bottom, height, numSegments] = dimensions
  const vertices: Vertex[] = []
  for (const spoke of circleOf(numSegments)) {
    vertices.push(
      make(bottom * spoke[0], -height / 2, bottom * spoke[1]),
      make(top * spoke[0], height / 2, top * spoke[1]),
    )
  }
  return vertices
}

/** The sides come first, then the bottom and the top. */
export function facesOf(numSegments: number): number[][] {
  const count = 2 * numSegments
  const faces: number[][] = []
  const bottom: number[] = []
  const top: number[] = []
  for (let at = 0; at < count; at += 2) {
    faces.push([at, at + 1, (at + 3) % count, (at + 2) % count])
    bottom.push(at)
    top.push(count - 1 - at)
  }
  faces.push(bottom, top)
  return faces
}

class PrismGeometry extends ScaledGeometry {
  /** Of `facesOf`, outward. */
  readonly normals: readonly Point[]

  constructor(
    private readonly unitPrism: HullGeometry,
    private readonly size: Point,
  ) {
    super(unitPrism, size, Math.sqrt(size[0] * size[0] + (size[1] * size[1]) / 4))
    const inverse = [1 / size[0], 1 / size[1], 1 / size[2]]
    this.normals = unitPrism.normals.map((normal) => unit(stretch(normal, inverse)))
  }

  override scaled(scale: Point): Geometry<Point> {
    return this.unitPrism.scaled(stretch(this.size, scale))
  }
}

/** Its height and its greater radius are 1. */
function unitPrismOf(top: number, bottom: number, numSegments: number): HullGeometry {
  const key = [top, bottom, 1, numSegments] as const
  const known = recentUnits.get(key)
  if (known) return known
  const points = verticesOf(key, (x, y, z) => [x, y, z])
  return recentUnits.add(key, new HullGeometry(hullOf(points)!, points, facesOf(numSegments), 0))
}

/** Undefined for one that is too flat, thin, small or finely cut to be made by stretching. */
export function stretchedPrism(dimensions: Dimensions): PrismGeometry | undefined {
  const [top, bottom, height, numSegments] = dimensions
  const radius = Math.max(top, bottom)
  const isOrdinary = numSegments <= MAX_SIDES && Math.max(height / radius, radius / height) <= MAX_ASPECT
  if (!isOrdinary || radius < MIN_RADIUS) return undefined
  const make = (): PrismGeometry =>
    new PrismGeometry(unitPrismOf(top / radius, bottom / radius, numSegments), [radius, height, radius]).builtFrom({
      radiusTop: top,
      radiusBottom: bottom,
      height,
      numSegments,
      convexRadius: 0,
    })
  return recentPrisms.get(dimensions) ?? recentPrisms.add(dimensions, make())
}
