import { convexHull, isConvex } from '../../../2d/shapes/outline'
import { cos, sin } from '../../../core/trig'
import { Axes } from '../geometry/axes'
import * as polygon from '../geometry/polygon'
import { Vector } from '../geometry/vector'
import { poseStamp } from './pose-clock'

/** Where a body is, and how it is turned. */
export interface Pose {
  readonly position: Vector
  readonly angle: number
}

export const toWorld = ({ position, angle }: Pose, point: Vector): Vector =>
  Vector.add(position, Vector.rotate(point, angle))
export const toLocal = ({ position, angle }: Pose, point: Vector): Vector =>
  Vector.rotate(Vector.sub(point, position), -angle)

/** Indices into `Outline.inWorld`: the pose that it is for, the bounds, then x and y of each vertex. */
export const enum At {
  /** The `poseStamp` of when the pose was last checked. */
  Stamp,
  X,
  Y,
  Angle,
  Cosine,
  Sine,
  MinX,
  MinY,
  MaxX,
  MaxY,
  /** How far a true circle could extend beyond these bounds. */
  Bulge,
  Vertices,
}

export interface FittedCircle {
  centre: Vector
  radius: number
}

const MIN_CIRCLE_POINTS = 10

/** How far a circle bulges between so few vertices, as a share of half their width: a little over 1 / cos 18° − 1. */
const MAX_BULGE = 0.06

function circleThrough(points: Vector[], statedRadius: number): FittedCircle | null {
  if (points.length < MIN_CIRCLE_POINTS) return null
  const centre = polygon.mean(points)
  let minSquare = Infinity
  let maxSquare = 0
  for (const { x, y } of points) {
    const square = (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y)
    if (square < minSquare) minSquare = square
    if (square > maxSquare) maxSquare = square
  }
  const radius = Math.sqrt(maxSquare)
  // `Bodies.circle` rounds its vertices to three decimals.
  const tolerance = 0.002 + 0.002 * radius
  if (radius - Math.sqrt(minSquare) > tolerance) return null
  if (Vector.magnitude(centre) < 1e-6 * radius) centre.x = centre.y = 0
  return { centre, radius: Math.abs(radius - statedRadius) < tolerance ? statedRadius : radius }
}

/** Counts the changes to outlines that were `isPacked`. */
export const packedEdits = { count: 0 }

/** A body's vertices in its own frame. Their positions in the world are worked out only when asked for. */
export class Outline {
  /** As `inWorld` last left them. */
  readonly coordinates = [NaN, NaN, NaN, 0, 1, 0, NaN, NaN, NaN, NaN, NaN]
  /** Its bounds have been copied for queries, and not changed since by `doubtPose`. */
  isPacked = false
  private knownHull: Vector[] | null = null
  private knownAxes: Vector[] | null = null
  private knownCircle: FittedCircle | null | undefined = undefined

  constructor(public points: Vector[]) {}

  /** Call after changing `points`, or the radius that they stand for. */
  invalidate(): void {
    this.doubtPose()
    this.coordinates[At.X] = NaN
    this.knownHull = this.knownAxes = null
    this.knownCircle = undefined
  }

  /** Call after a move that the pose clock does not show. */
  doubtPose(): void {
    this.coordinates[At.Stamp] = NaN
    if (this.isPacked) packedEdits.count++
    this.isPacked = false
  }

  get hull(): Vector[] {
    return (this.knownHull ??= isConvex(this.points) ? this.points : convexHull(this.points))
  }

  /** The normals of the hull's edges, one for each direction. */
  get axes(): Vector[] {
    return (this.knownAxes ??= Axes.fromVertices(this.hull))
  }

  /**
   * The circle that the vertices stand for, if they are those of a regular polygon of about this radius or any other.
   */
  fitCircle(statedRadius: number): FittedCircle | null {
    if (this.knownCircle === undefined)
      this.knownCircle = statedRadius ? circleThrough(this.points, statedRadius) : null
    return this.knownCircle
  }

  /** The bounds and vertices at a pose, laid out as `At` says. The array is reused. */
  inWorld(x: number, y: number, angle: number): number[] {
    const { coordinates } = this
    if (x !== coordinates[At.X] || y !== coordinates[At.Y] || angle !== coordinates[At.Angle]) this.place(x, y, angle)
    coordinates[At.Stamp] = poseStamp()
    return coordinates
  }

  private place(x: number, y: number, angle: number): void {
    const { coordinates, points } = this
    if (angle !== coordinates[At.Angle]) {
      coordinates[At.Angle] = angle
      coordinates[At.Cosine] = cos(angle)
      coordinates[At.Sine] = sin(angle)
    }
    const cosine = coordinates[At.Cosine]
    const sine = coordinates[At.Sine]
    let left = Infinity
    let top = Infinity
    let right = -Infinity
    let bottom = -Infinity
    for (let i = 0; i < points.length; i++) {
      const point = points[i]
      const worldX = (coordinates[At.Vertices + 2 * i] = x + (point.x * cosine - point.y * sine))
      const worldY = (coordinates[At.Vertices + 2 * i + 1] = y + (point.x * sine + point.y * cosine))
      if (worldX < left) left = worldX
      if (worldY < top) top = worldY
      if (worldX > right) right = worldX
      if (worldY > bottom) bottom = worldY
    }
    coordinates[At.X] = x
    coordinates[At.Y] = y
    coordinates[At.MinX] = left
    coordinates[At.MinY] = top
    coordinates[At.MaxX] = right
    coordinates[At.MaxY] = bottom
    coordinates[At.Bulge] = points.length < MIN_CIRCLE_POINTS ? 0 : (MAX_BULGE * (right - left)) / 2
  }
}
