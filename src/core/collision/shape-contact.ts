import { POSITION } from '../../bridge/body-record'
import type { Types } from '../types'
import type { WorldContext } from '../world/context'

/** Two shapes that touch or are about to: the event of `preSolve` and `postSolve`. It is reused after the listener. */
export interface ShapeContact<T extends Pick<Types, 'Vector' | 'Shape' | 'Body' | 'World'> = Types> {
  type: string
  target: T['Body'] | T['World'] | null
  /** For a body's listener, A is that body. */
  bodyA: T['Body']
  bodyB: T['Body']
  shapeA: T['Shape']
  shapeB: T['Shape']
  /** The face, triangle or segment of each shape, or -1. Of several, it is the one that bears most load. */
  faceIndexA: number
  faceIndexB: number
  /** From A to B. */
  readonly normal: T['Vector']
  /** The middle of the contact, in the world. */
  readonly point: T['Vector']
  /** Before this step. Negative for an overlap. */
  separation: number
  /** Make it false in `preSolve` to let the shapes pass through each other in this step. */
  enabled: boolean
  friction: number
  restitution: number
  /** Friction drives B's surface to this velocity relative to A's. */
  readonly surfaceVelocity: T['Vector']
  /** In `postSolve`, the impulse along the normal in this step. In `preSolve`, that of the last. */
  impulse: number
}

/** @internal Of the pair that the cursor is at. Null if it has no points. */
export function readShapeContact(context: WorldContext, type: string, spare?: ShapeContact): ShapeContact | null {
  const { pair, dimension, tables } = context
  const count = pair.readPoints(tables.record.slop)
  if (count === 0) return null
  const { a, b } = pair
  const contact =
    spare ??
    ({ normal: dimension.vector(), point: dimension.vector(), surfaceVelocity: dimension.vector() } as ShapeContact)
  const { normal, separation } = pair.points[0]
  let x = a.core.read(POSITION)
  let y = a.core.read(POSITION + 1)
  let z = a.core.read(POSITION + 2)
  let bearing = pair.points[0]
  for (let i = 0; i < count; i++) {
    if (pair.points[i].force > bearing.force) bearing = pair.points[i]
    const { anchorA } = pair.points[i]
    x += anchorA[0] / count
    y += anchorA[1] / count
    z += anchorA[2] / count
  }
  contact.type = type
  contact.target = null
  contact.bodyA = a.core.body
  contact.bodyB = b.core.body
  contact.shapeA = a.shape
  contact.shapeB = b.shape
  contact.faceIndexA = pair.faceAt(bearing, false)
  contact.faceIndexB = pair.faceAt(bearing, true)
  contact.normal.set(normal[0], normal[1], normal[2])
  contact.point.set(x, y, z)
  contact.separation = separation
  contact.enabled = !pair.isVetoed
  contact.friction = pair.friction
  contact.restitution = pair.restitution
  contact.surfaceVelocity.set(pair.surfaceVelocity(0), pair.surfaceVelocity(1), pair.surfaceVelocity(2))
  contact.impulse = pair.impulse
  return contact
}

/** @internal */
export function flipShapeContact(contact: ShapeContact): void {
  const { bodyA, shapeA, faceIndexA } = contact
  contact.bodyA = contact.bodyB
  contact.bodyB = bodyA
  contact.shapeA = contact.shapeB
  contact.shapeB = shapeA
  contact.faceIndexA = contact.faceIndexB
  contact.faceIndexB = faceIndexA
  contact.normal.negate(contact.normal)
  contact.surfaceVelocity.negate(contact.surfaceVelocity)
}
