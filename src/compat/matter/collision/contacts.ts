// Reads the engine's contacts into matter-js's records.
import type { World } from '../../../2d/world'
import type { PairRecord } from '../../../bridge/pair-record'
import type { BodyBase } from '../../../core/body/body'
import type { ShapeBase } from '../../../core/shape'
import { type BodyState, stateOf } from '../bodies/state'
import type { Vector } from '../geometry/vector'
import type { Vertex } from '../geometry/vertices'
import type { Collision } from './collision'

/** Contact points this near to each other, in pixels, count as level; and one this near to a vertex, as that vertex. */
const NEARNESS = 0.02

/** A shape on one of the engine's bodies. */
export interface Side {
  rigid: BodyBase
  shape: ShapeBase | null
}

export const sideOf = ({ root, shape }: BodyState): Side => ({ rigid: root.rigid, shape })

/** The engine's record of two shapes, valid until the world is next used. */
export interface Meeting {
  record: PairRecord
  /** The record has the two the other way round. */
  isSwapped: boolean
}

/** The pair as the solver has it; or with a margin, what the shapes give as they stand, whatever the filters say. */
export function meetingOf({ simulation }: World, a: Side, b: Side, margin?: number): Meeting | null {
  if (a.rigid.core.simulation !== simulation || b.rigid.core.simulation !== simulation) return null
  const first = a.rigid.core.colliders.find(({ shape }) => shape === a.shape)
  const second = b.rigid.core.colliders.find(({ shape }) => shape === b.shape)
  if (!first || !second) return null
  const { exports } = simulation.kernel
  const address =
    margin === undefined
      ? exports.findPair(first.address, second.address)
      : exports.probePair(first.address, second.address, margin)
  return address ? { record: simulation.pair.at(address), isSwapped: simulation.pair.colliderA !== first.id } : null
}

/** The vertex of a part that is at a point, if there is one. */
function vertexAt(part: BodyState, { x, y }: Vector): Vertex | null {
  const { placed } = part
  for (let index = 0; index < part.outline.points.length && !part.circleRadius; index++) {
    const [vertexX, vertexY] = [placed[4 + 2 * index], placed[5 + 2 * index]]
    if (Math.abs(vertexX - x) + Math.abs(vertexY - y) > NEARNESS) continue
    return { x: vertexX, y: vertexY, index, body: part.body, isInternal: false }
  }
  return null
}

/** Fills in a collision, and returns the gap between its shapes. Null, with nothing changed, if they have no contact. */
export function readCollision({ record, isSwapped }: Meeting, collision: Collision): number | null {
  const count = Math.min(record.readPoints(NEARNESS), 2)
  if (count === 0) return null
  const [a, b] = [stateOf(collision.bodyA), stateOf(collision.bodyB)]
  const { normal, tangent, penetration, supports } = collision
  const { gap, normal: forward } = record.points[0]
  // The engine's normal is of unit length only to seven digits.
  const length = Math.sqrt(forward[0] * forward[0] + forward[1] * forward[1]) * (isSwapped ? 1 : -1)
  normal.x = forward[0] / length + 0
  normal.y = forward[1] / length + 0
  tangent.x = -normal.y
  tangent.y = normal.x
  collision.depth = Math.max(0, -gap)
  penetration.x = normal.x * collision.depth
  penetration.y = normal.y * collision.depth
  collision.collided = true
  collision.parentA = a.root.body
  collision.parentB = b.root.body
  collision.supportCount = count

  const surface = ({ root }: BodyState, arm: number[]): Vector => ({ x: root.x + arm[0], y: root.y + arm[1] })
  for (let i = 0; i < count; i++) {
    const { armA, armB } = record.points[i]
    const [onA, onB] = [surface(a, isSwapped ? armB : armA), surface(b, isSwapped ? armA : armB)]
    // Shapes that are still apart will meet near the slower one.
    const [owner, point] = gap > NEARNESS && a.root.body.speed < b.root.body.speed ? [a, onA] : [b, onB]
    const vertex = gap > NEARNESS ? null : (vertexAt(b, onB) ?? vertexAt(a, onA))
    supports[i] = vertex ?? { x: point.x, y: point.y, index: -1, body: owner.body, isInternal: false }
  }
  if (count === 1) supports[1] = supports[0]
  else if (record.points[1].gap - gap < NEARNESS && supports[1].index < supports[0].index) supports.reverse()
  return gap
}
