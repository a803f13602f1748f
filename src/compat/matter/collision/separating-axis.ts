// Two convex shapes overlap unless their projections on some axis are apart. The axis with the least overlap is the normal.
// The axes to try are the normals of a polygon's edges, and the line from a circle's centre to what is nearest to it.
import type { FittedCircle } from '../bodies/figure'
import { At } from '../bodies/outline'
import type { BodyState } from '../bodies/state'
import type { Vertex } from '../geometry/vertices'
import { circleOf, contains, worldX, worldY } from './convex'

/** One of the two shapes of a test. */
class Side {
  part!: BodyState
  at!: number[]
  circle: FittedCircle | null = null
  /** The index in `at` that follows the last vertex. A circle has none. */
  end = 0
  // A fraction has each field hold floats from the start.
  centreX = 0.5
  centreY = 0.5
  radius = 0.5

  load(part: BodyState): void {
    this.part = part
    this.at = part.worldCoordinates
    this.circle = circleOf(part)
    this.end = At.Vertices + (this.circle ? 0 : 2 * part.outline.points.length)
    this.radius = this.circle ? this.circle.radius : 0
    if (!this.circle) return
    this.centreX = worldX(this.at, this.circle.centre)
    this.centreY = worldY(this.at, this.circle.centre)
  }

  /** The index in `at` of the vertex that is nearest to a point. */
  nearestTo(x: number, y: number): number {
    const { at, end } = this
    let nearest: number = At.Vertices
    let minSquare = Infinity
    for (let i = nearest; i < end; i += 2) {
      const square = (at[i] - x) * (at[i] - x) + (at[i + 1] - y) * (at[i + 1] - y)
      if (square >= minSquare) continue
      minSquare = square
      nearest = i
    }
    return nearest
  }

  /** The index in `at` of the vertex that is furthest in a direction. */
  furthest(x: number, y: number): number {
    const { at, end } = this
    let best: number = At.Vertices
    for (let i = best + 2; i < end; i += 2) if ((at[i] - at[best]) * x + (at[i + 1] - at[best + 1]) * y > 0) best = i
    return best
  }

  /** Of a vertex's two neighbours, the one that is further in a direction. */
  furtherNeighbour(vertex: number, x: number, y: number): number {
    const { at, end } = this
    const before = (vertex > At.Vertices ? vertex : end) - 2
    const after = vertex + 2 < end ? vertex + 2 : At.Vertices
    return (at[after] - at[before]) * x + (at[after + 1] - at[before + 1]) * y > 0 ? after : before
  }

  vertex(i: number): Vertex {
    return { x: this.at[i], y: this.at[i + 1], index: (i - At.Vertices) >> 1, body: this.part.body, isInternal: false }
  }

  /** The point of its circle that is furthest in a direction. */
  rim(x: number, y: number): Vertex {
    const { radius } = this
    const { body } = this.part
    return { x: this.centreX + radius * x, y: this.centreY + radius * y, index: -1, body, isInternal: false }
  }
}

/** By how much two projections on an axis overlap. A circle's is that of its centre, widened. */
function overlapAlong(a: Side, b: Side, x: number, y: number): number {
  let minA = a.circle ? a.centreX * x + a.centreY * y : a.at[At.Vertices] * x + a.at[At.Vertices + 1] * y
  let maxA = minA
  for (let i = At.Vertices + 2, { at, end } = a; i < end; i += 2) {
    const along = at[i] * x + at[i + 1] * y
    if (along < minA) minA = along
    else if (along > maxA) maxA = along
  }
  let minB = b.circle ? b.centreX * x + b.centreY * y : b.at[At.Vertices] * x + b.at[At.Vertices + 1] * y
  let maxB = minB
  for (let i = At.Vertices + 2, { at, end } = b; i < end; i += 2) {
    const along = at[i] * x + at[i + 1] * y
    if (along < minB) minB = along
    else if (along > maxB) maxB = along
  }
  return (maxA - minB < maxB - minA ? maxA - minB : maxB - minA) + a.radius + b.radius
}

/** Holds the result of its last test. */
export class SeparatingAxisTest {
  /** Negative for a gap. */
  depth = 0.5
  /** A unit vector, which may point either way. */
  axisX = 0.5
  axisY = 0.5
  private readonly first = new Side()
  private readonly second = new Side()
  /** The polygon whose corner is against a circle, if the axis runs through that corner. */
  private cornered: Side | null = null

  /** False as soon as the two are found to be further apart than `maxGap`. Of equal axes, the second's is taken. */
  run(a: BodyState, b: BodyState, maxGap: number): boolean {
    const { first, second } = this
    first.load(a)
    second.load(b)
    this.depth = Infinity
    this.cornered = null
    if (!this.tryEdges(second, maxGap) || !this.tryEdges(first, maxGap)) return false
    if (first.circle) this.tryCentre(first, second)
    else if (second.circle) this.tryCentre(second, first)
    return this.depth >= -maxGap && this.depth < Infinity
  }

  /**
   * Writes one or two points of contact, and returns how many. `a` is either of the parts that were tested, and the
   * normal points towards it. A vertex counts if it is within `margin` of the other shape.
   */
  findSupports(a: BodyState, normalX: number, normalY: number, margin: number, supports: Vertex[]): number {
    const sideA = a === this.first.part ? this.first : this.second
    const sideB = sideA === this.first ? this.second : this.first
    const { cornered } = this
    if (cornered) {
      const round = cornered === sideA ? sideB : sideA
      supports[0] = cornered.vertex(cornered.nearestTo(round.centreX, round.centreY))
    } else if (sideB.circle) supports[0] = sideB.rim(normalX, normalY)
    else if (sideA.circle) supports[0] = sideA.rim(-normalX, -normalY)
    else {
      let count = addCorners(sideB, sideA, normalX, normalY, margin, supports, 0)
      if (count < 2) count = addCorners(sideA, sideB, -normalX, -normalY, margin, supports, count)
      if (count > 0) return count
      // The two cross, and neither has a leading corner in the other.
      supports[0] = sideB.vertex(sideB.furthest(normalX, normalY))
    }
    return 1
  }

  private tryEdges({ part, at, circle }: Side, maxGap: number): boolean {
    if (circle) return true
    const { axes } = part.outline.figure
    for (let i = 0; i < axes.length; i++) {
      const { x, y } = axes[i]
      this.tryAxis(x * at[At.Cosine] - y * at[At.Sine], x * at[At.Sine] + y * at[At.Cosine])
      if (this.depth < -maxGap) return false
    }
    return true
  }

  private tryCentre({ centreX, centreY }: Side, other: Side): void {
    const corner = other.circle ? 0 : other.nearestTo(centreX, centreY)
    const x = (other.circle ? other.centreX : other.at[corner]) - centreX
    const y = (other.circle ? other.centreY : other.at[corner + 1]) - centreY
    const length = Math.sqrt(x * x + y * y)
    const isBest = length > 0 ? this.tryAxis(x / length, y / length) : this.tryAxis(0, 1)
    if (isBest && !other.circle) this.cornered = other
  }

  /** Says whether it has the least overlap so far. */
  private tryAxis(x: number, y: number): boolean {
    const { first, second } = this
    const overlap = overlapAlong(first, second, x, y)
    if (!(overlap < this.depth)) return false
    this.depth = overlap
    this.axisX = x
    this.axisY = y
    return true
  }
}

/** Adds those ends of a polygon's leading edge that are in the other shape, up to two in all. Returns the new count. */
function addCorners(
  side: Side,
  other: Side,
  x: number,
  y: number,
  margin: number,
  list: Vertex[],
  count: number,
): number {
  const { at } = side
  const tip = side.furthest(x, y)
  const next = side.furtherNeighbour(tip, x, y)
  if (contains(other.part, at[tip], at[tip + 1], margin)) list[count++] = side.vertex(tip)
  if (count < 2 && contains(other.part, at[next], at[next + 1], margin)) list[count++] = side.vertex(next)
  return count
}
