import { convexHull, isConvex } from '../../../2d/shapes/outline'
import { cos, sin } from '../../../core/trig'
import { Vector } from '../geometry/vector'
import { Vertices } from '../geometry/vertices'

/** Where a body is, and how it is turned. */
export interface Frame {
  readonly position: Vector
  readonly angle: number
}

export const toWorld = ({ position, angle }: Frame, point: Vector): Vector =>
  Vector.add(position, Vector.rotate(point, angle))
export const toLocal = ({ position, angle }: Frame, point: Vector): Vector =>
  Vector.rotate(Vector.sub(point, position), -angle)

interface Disc {
  centre: Vector
  radius: number
}

/** A body's vertices in its own frame. Their places in the world are worked out only when asked for. */
export class Outline {
  /** Left, top, right, bottom, then x and y of each vertex. */
  private readonly placed: number[] = []
  private placedX = NaN
  private placedY = NaN
  private placedAngle = NaN
  private cachedHull: Vector[] | null = null

  constructor(public points: Vector[]) {}

  /** Call after changing `points`. */
  changed(): void {
    this.placedX = NaN
    this.cachedHull = null
  }

  get hull(): Vector[] {
    return (this.cachedHull ??= isConvex(this.points) ? this.points : convexHull(this.points))
  }

  /** The circle that the vertices stand for, if they are those of a regular polygon of about this radius or any other. */
  disc(statedRadius: number): Disc | null {
    const { points } = this
    if (!statedRadius || points.length < 10) return null
    const mean = Vertices.mean(points)
    let least = Infinity
    let radius = 0
    for (const point of points) {
      const distance = Vector.magnitude(Vector.sub(point, mean))
      least = Math.min(least, distance)
      radius = Math.max(radius, distance)
    }
    // `Bodies.circle` rounds its vertices to three decimals.
    const tolerance = 0.002 + 0.002 * radius
    if (radius - least > tolerance) return null
    return {
      centre: Vector.magnitude(mean) < 1e-6 * radius ? Vector.create() : mean,
      radius: Math.abs(radius - statedRadius) < tolerance ? statedRadius : radius,
    }
  }

  /** The bounds and vertices at a pose, laid out as `placed` is. */
  place(x: number, y: number, angle: number): number[] {
    if (x !== this.placedX || y !== this.placedY || angle !== this.placedAngle) this.transform(x, y, angle)
    return this.placed
  }

  private transform(x: number, y: number, angle: number): void {
    const { placed, points } = this
    const cosine = cos(angle)
    const sine = sin(angle)
    placed[0] = placed[1] = Infinity
    placed[2] = placed[3] = -Infinity
    for (let i = 0; i < points.length; i++) {
      const worldX = (placed[4 + 2 * i] = x + (points[i].x * cosine - points[i].y * sine))
      const worldY = (placed[5 + 2 * i] = y + (points[i].x * sine + points[i].y * cosine))
      if (worldX < placed[0]) placed[0] = worldX
      if (worldY < placed[1]) placed[1] = worldY
      if (worldX > placed[2]) placed[2] = worldX
      if (worldY > placed[3]) placed[3] = worldY
    }
    this.placedX = x
    this.placedY = y
    this.placedAngle = angle
  }
}
