// A list of points, and what follows from them alone. A level has many bodies of few sizes, and those share one figure.
import { convexHull, isConvex } from '../../../2d/shapes/outline'
import { RecentValues } from '../../../core/recent-values'
import { Axes } from '../geometry/axes'
import { Bounds } from '../geometry/bounds'
import * as polygon from '../geometry/polygon'
import { Vector } from '../geometry/vector'

export interface FittedCircle {
  readonly centre: Vector
  readonly radius: number
}

export const MIN_CIRCLE_POINTS = 10

/** Outlines up to this size are compared with recent ones. */
const MAX_SHARED_POINTS = 64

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

/** It has a hidden class of its own, whose fields stay floats whatever a program puts in its vectors. */
class Corner {
  declare x: number
  declare y: number

  constructor(x: number, y: number) {
    this.x = x
    this.y = y
  }
}

export const cornerAt = ({ x, y }: Vector): Vector => new Corner(+x, +y)

export class Figure {
  private knownHull: Vector[] | null = null
  private knownAxes: Vector[] | null = null
  private knownBounds: Bounds | null = null
  private knownCircle: FittedCircle | null = null
  /** The stated radius that `knownCircle` is for. */
  private fittedFor = 0

  /** The points of one that `isShared` must not be edited. */
  constructor(
    readonly points: Vector[],
    public isShared = false,
  ) {}

  /** Some or all of `points` themselves. */
  get hull(): Vector[] {
    return (this.knownHull ??= isConvex(this.points) ? this.points : convexHull(this.points))
  }

  /** The normals of the hull's edges, one for each direction. */
  get axes(): Vector[] {
    return (this.knownAxes ??= Axes.fromVertices(this.hull))
  }

  get bounds(): Bounds {
    return (this.knownBounds ??= Bounds.create(this.points))
  }

  /** The circle that the points stand for, if they are those of a regular polygon of about this radius or any other. */
  fitCircle(statedRadius: number): FittedCircle | null {
    if (!statedRadius) return null
    if (statedRadius !== this.fittedFor) this.knownCircle = circleThrough(this.points, statedRadius)
    this.fittedFor = statedRadius
    return this.knownCircle
  }

  /** One that may be edited. It has the same hull and circle, which after a `zoom` a new search might not find. */
  copy(): Figure {
    const { points, knownHull } = this
    const copy = new Figure(points.map(cornerAt))
    if (knownHull === points) copy.knownHull = copy.points
    else if (knownHull) copy.knownHull = knownHull.map((point) => copy.points[points.indexOf(point)])
    copy.knownCircle = this.knownCircle
    copy.fittedFor = this.fittedFor
    return copy
  }

  /** Call it when the points are edited. */
  forget(): void {
    this.knownHull = this.knownAxes = this.knownBounds = null
    this.fittedFor = 0
  }

  /**
   * Scales the points alike along both axes, which keeps a hull a hull and a circle a circle. Both are found first, so
   * that it makes no difference whether a query had asked for them.
   */
  zoom(factor: number, pivot: Vector, statedRadius: number): void {
    const circle = this.fitCircle(statedRadius)
    if (!circle) void this.hull
    else this.knownHull = null
    polygon.scale(this.points, factor, factor, pivot)
    this.knownAxes = this.knownBounds = null
    this.fittedFor = circle ? statedRadius * Math.abs(factor) : 0
    if (!circle) return
    const { x, y } = circle.centre
    const centre = { x: pivot.x + (x - pivot.x) * factor, y: pivot.y + (y - pivot.y) * factor }
    this.knownCircle = { centre, radius: circle.radius * Math.abs(factor) }
  }
}

export const NO_FIGURE = new Figure([], true)

const recentFigures = new RecentValues<Figure>(256)
const key: number[] = []

function centredCopy(vertices: Vector[]): Vector[] {
  const points = vertices.map(cornerAt)
  return polygon.translate(points, polygon.centre(points), -1)
}

/** The figure of checked vertices, with its centroid at the origin. */
export function centredFigure(vertices: Vector[]): Figure {
  if (vertices.length > MAX_SHARED_POINTS) return new Figure(centredCopy(vertices))
  const length = 2 * vertices.length
  for (let i = 0; i < vertices.length; i++) {
    key[2 * i] = +vertices[i].x
    key[2 * i + 1] = +vertices[i].y
  }
  return (
    recentFigures.get(key, length) ?? recentFigures.add(key.slice(0, length), new Figure(centredCopy(vertices), true))
  )
}
