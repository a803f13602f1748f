// Reads one of the engine's manifolds into a `Collision`.
import { At } from '../bodies/outline'
import { type BodyState, stateOf } from '../bodies/state'
import type { Manifold } from '../engine-access'
import type { Vector } from '../geometry/vector'
import type { Vertex } from '../geometry/vertices'
import type { Collision } from './collision'

/**
 * Contact points this near to each other, in pixels, count as equally deep; and one this near to a vertex, as that
 * vertex.
 */
export const POINT_TOLERANCE = 0.02

/** The vertex of a part that is at a point, if there is one. */
function vertexAt(part: BodyState, { x, y }: Vector): Vertex | null {
  if (part.circleRadius) return null
  const { worldCoordinates, outline } = part
  for (let index = 0; index < outline.points.length; index++) {
    const vertexX = worldCoordinates[At.Vertices + 2 * index]
    const vertexY = worldCoordinates[At.Vertices + 2 * index + 1]
    if (Math.abs(vertexX - x) + Math.abs(vertexY - y) > POINT_TOLERANCE) continue
    return { x: vertexX, y: vertexY, index, body: part.body, isInternal: false }
  }
  return null
}

const inWorld = ({ root }: BodyState, anchor: Vector): Vector => ({ x: root.x + anchor.x, y: root.y + anchor.y })

const pointOn = ({ body }: BodyState, { x, y }: Vector): Vertex => ({ x, y, index: -1, body, isInternal: false })

/**
 * Fills in a collision, and returns the separation of its shapes. Null, with nothing changed, if they have no contact.
 */
export function readManifold({ points, pointCount, isSwapped }: Manifold, collision: Collision): number | null {
  if (pointCount === 0) return null
  const a = stateOf(collision.bodyA)
  const b = stateOf(collision.bodyB)
  const { normal, tangent, penetration, supports } = collision
  const { separation, normal: fromAToB } = points[0]
  // The engine's normal is of unit length only to seven digits.
  const length = Math.sqrt(fromAToB.x * fromAToB.x + fromAToB.y * fromAToB.y) * (isSwapped ? 1 : -1)
  normal.x = fromAToB.x / length + 0
  normal.y = fromAToB.y / length + 0
  tangent.x = -normal.y
  tangent.y = normal.x
  collision.depth = Math.max(0, -separation)
  penetration.x = normal.x * collision.depth
  penetration.y = normal.y * collision.depth
  collision.collided = true
  collision.parentA = a.root.body
  collision.parentB = b.root.body
  collision.supportCount = pointCount

  // An anchor slides over the larger body as the two move, and stays with the smaller.
  const isOnA = a.root.area < b.root.area
  for (let i = 0; i < pointCount; i++) {
    const { anchorA, anchorB } = points[i]
    const onA = inWorld(a, isSwapped ? anchorB : anchorA)
    const onB = inWorld(b, isSwapped ? anchorA : anchorB)
    supports[i] = vertexAt(b, onB) ?? vertexAt(a, onA) ?? (isOnA ? pointOn(a, onA) : pointOn(b, onB))
  }
  if (pointCount === 1) supports[1] = supports[0]
  else if (points[1].separation - separation < POINT_TOLERANCE && supports[1].index < supports[0].index)
    supports.reverse()
  return separation
}
