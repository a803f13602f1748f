// Where a ray, which may have a width, first meets one shape.
import { At } from '../bodies/outline'
import type { BodyState } from '../bodies/state'
import type { RayHit } from '../engine-access'
import { edgeNormal } from '../geometry/axes'
import { Vector } from '../geometry/vector'
import { circleOf, worldX, worldY } from './convex'

/** The rectangle that a ray sweeps. In its frame, `along` runs from the start and `across` from the middle line. */
export interface Beam {
  readonly from: Vector
  /** A unit vector. */
  readonly direction: Vector
  readonly length: number
  readonly halfWidth: number
}

const alongOf = ({ from, direction }: Beam, x: number, y: number): number =>
  (x - from.x) * direction.x + (y - from.y) * direction.y

const acrossOf = ({ from, direction }: Beam, x: number, y: number): number =>
  (y - from.y) * direction.x - (x - from.x) * direction.y

const pointAt = ({ from, direction }: Beam, along: number, across: number): Vector => ({
  x: from.x + along * direction.x - across * direction.y,
  y: from.y + along * direction.y + across * direction.x,
})

const hitAtStart = ({ from, direction }: Beam): RayHit => ({
  point: Vector.clone(from),
  normal: Vector.neg(direction),
  distance: 0,
})

function castAtCircle(beam: Beam, x: number, y: number, radius: number): RayHit | null {
  const along = alongOf(beam, x, y)
  const across = acrossOf(beam, x, y)
  const nearest = Math.max(-beam.halfWidth, Math.min(beam.halfWidth, across))
  const halfChord = Math.sqrt(radius * radius - (across - nearest) * (across - nearest))
  const distance = along - halfChord
  if (!(along + halfChord >= 0 && distance <= beam.length)) return null
  if (distance <= 0) return hitAtStart(beam)
  const point = pointAt(beam, distance, nearest)
  return { point, normal: { x: (point.x - x) / radius, y: (point.y - y) / radius }, distance }
}

/** What the beam's two sides cut out of a convex polygon begins and ends at a vertex, or where an edge crosses a side. */
function castAtHull(beam: Beam, at: number[], hull: Vector[]): RayHit | null {
  const { halfWidth } = beam
  let distance = Infinity
  let exit = -Infinity
  let hitAcross = 0
  /** The end of the edge that is hit, or −1 if the front of the beam meets a vertex. */
  let edge = -1
  let lastAlong = 0
  let lastAcross = 0
  for (let i = -1; i < hull.length; i++) {
    const vertex = hull[i < 0 ? hull.length - 1 : i]
    const along = alongOf(beam, worldX(at, vertex), worldY(at, vertex))
    const across = acrossOf(beam, worldX(at, vertex), worldY(at, vertex))
    for (let side = -1; side <= 1 && i >= 0; side++) {
      // Side 0 stands for the vertex itself.
      const share = side === 0 ? 1 : (side * halfWidth - lastAcross) / (across - lastAcross)
      if (side === 0 ? Math.abs(across) >= halfWidth : !(share >= 0 && share <= 1)) continue
      const reached = lastAlong + share * (along - lastAlong)
      exit = Math.max(exit, reached)
      if (reached >= distance) continue
      distance = reached
      hitAcross = side === 0 ? across : side * halfWidth
      edge = side === 0 ? -1 : i
    }
    lastAlong = along
    lastAcross = across
  }
  if (exit < 0 || distance > beam.length) return null
  if (distance <= 0) return hitAtStart(beam)
  const point = pointAt(beam, distance, hitAcross)
  if (edge < 0) return { point, normal: Vector.neg(beam.direction), distance }
  const { x, y } = edgeNormal(hull.at(edge - 1)!, hull[edge])
  const normal = { x: x * at[At.Cosine] - y * at[At.Sine], y: x * at[At.Sine] + y * at[At.Cosine] }
  return { point, normal, distance }
}

/** A beam that starts in the shape hits it at its start. */
export function castAtPart(beam: Beam, part: BodyState): RayHit | null {
  const at = part.worldCoordinates
  const circle = circleOf(part)
  if (!circle) return castAtHull(beam, at, part.outline.figure.hull)
  return castAtCircle(beam, worldX(at, circle.centre), worldY(at, circle.centre), circle.radius)
}
