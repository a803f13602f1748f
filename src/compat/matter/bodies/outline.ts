import { addCosineAndSine } from '../../../core/trig'
import { Vector } from '../geometry/vector'
import { type Figure, MIN_CIRCLE_POINTS, NO_FIGURE } from './figure'
import { isCurrent, poseStamp } from './pose-clock'

/** Where a body is, and how it is turned. */
export interface Pose {
  readonly position: Vector
  readonly angle: number
}

export const toWorld = ({ position, angle }: Pose, point: Vector): Vector =>
  Vector.add(position, Vector.rotate(point, angle))
export const toLocal = ({ position, angle }: Pose, point: Vector): Vector =>
  Vector.rotate(Vector.sub(point, position), -angle)

/** Indices into `Outline.coordinates`: the pose that it is for, the bounds, then x and y of each vertex. */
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

/** How far a circle bulges between so few vertices, as a share of half their width: a little over 1 / cos 18° − 1. */
const MAX_BULGE = 0.06

/** Scratch: x, y and the angle. */
const pose = [NaN, NaN, NaN]

/** Counts the changes to outlines that were `isPacked`. */
export const packedEdits = { count: 0 }

/** A body's vertices in its own frame. Their positions in the world are worked out only when asked for. */
export class Outline {
  /** As `follow` last left them. */
  readonly coordinates = [NaN, NaN, NaN, 0, 1, 0, NaN, NaN, NaN, NaN, NaN]
  /** Its bounds have been copied for queries, and not changed since by `doubtPose`. */
  isPacked = false
  figure = NO_FIGURE

  /** Only to be read. */
  get points(): Vector[] {
    return this.figure.points
  }

  get isCurrent(): boolean {
    return isCurrent(this.coordinates[At.Stamp])
  }

  /** The figure, which no other body then has. */
  get ownFigure(): Figure {
    return this.figure.isShared ? (this.figure = this.figure.copy()) : this.figure
  }

  /** The points as they are, which later edits leave alone. */
  keepPoints(): Vector[] {
    this.figure.isShared = true
    return this.figure.points
  }

  /** The points, to be edited at once. */
  editPoints(): Vector[] {
    this.ownFigure.forget()
    return this.points
  }

  /** Call after changing the points. */
  invalidate(): void {
    this.doubtPose()
    this.coordinates[At.X] = NaN
  }

  /** Call after a move that the pose clock does not show. */
  doubtPose(): void {
    this.coordinates[At.Stamp] = NaN
    if (this.isPacked) packedEdits.count++
    this.isPacked = false
  }

  /** Brings `coordinates` up to date with a body's pose. */
  follow(body: { copyPose(target: number[], at: number): void }): void {
    const { coordinates } = this
    body.copyPose(pose, 0)
    coordinates[At.Stamp] = poseStamp()
    if (pose[0] !== coordinates[At.X] || pose[1] !== coordinates[At.Y] || pose[2] !== coordinates[At.Angle])
      this.place()
  }

  private place(): void {
    const { coordinates } = this
    const { points } = this.figure
    const x = pose[0]
    const y = pose[1]
    const angle = pose[2]
    while (coordinates.length < At.Vertices + 2 * points.length) coordinates.push(NaN)
    if (angle !== coordinates[At.Angle]) {
      coordinates[At.Angle] = angle
      addCosineAndSine(coordinates, At.Angle)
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
