import type { Body } from '../bodies/body'
import { findContact } from '../bodies/shapes'
import { type BodyState, stateOf } from '../bodies/state'
import type { Vector } from '../geometry/vector'
import type { Vertex } from '../geometry/vertices'
import { mayOverlap, RESTING_SEPARATION } from './bounds-tests'
import { worldX, worldY } from './convex'
import { Pair } from './pair'
import type { Pairs } from './pairs'
import { SeparatingAxisTest } from './separating-axis'

export interface Collision {
  pair: Pair | null
  collided: boolean
  /** The two parts. A has the lower id. */
  bodyA: Body
  bodyB: Body
  parentA: Body
  parentB: Body
  /** Zero for shapes that only touch, or are about to. */
  depth: number
  /** From B towards A. */
  normal: Vector
  tangent: Vector
  /** `normal` times `depth`. */
  penetration: Vector
  /** The contact points. One that is not a vertex has an `index` of −1. */
  supports: Vertex[]
  supportCount: number
}

/**
 * In pixels. Shapes that overlap by less are only side by side, unless they are within `RESTING_SEPARATION` and pressed
 * together.
 */
const MIN_OVERLAP = 1e-4

const test = new SeparatingAxisTest()

/** In matter-js these would overlap: a body and its support, and a pair that has hit. Programs rely on that to find the ground. */
function arePressed(a: BodyState, b: BodyState): boolean {
  const { host } = a.root
  const contact = host && findContact(host.contacts, a, b)
  return !!contact && contact.isSolid && (contact.isOverlapping || contact.normalImpulse > 0)
}

/** A compound rests on whatever one of its parts does. */
const restsOn = (a: BodyState, b: BodyState): boolean =>
  a.collidingParts.some((own) => b.collidingParts.some((other) => arePressed(own, other)))

/** Writes the result of the last test into a collision. */
function readTest(collision: Collision, isResting: boolean): void {
  const { normal, tangent, penetration, supports } = collision
  const a = stateOf(collision.bodyA)
  const b = stateOf(collision.bodyB)
  const atA = a.worldCoordinates
  const atB = b.worldCoordinates
  const apartX = worldX(atB, b.offset) - worldX(atA, a.offset)
  const apartY = worldY(atB, b.offset) - worldY(atA, a.offset)
  const sign = test.axisX * apartX + test.axisY * apartY < 0 ? 1 : -1
  normal.x = sign * test.axisX + 0
  normal.y = sign * test.axisY + 0
  tangent.x = -normal.y
  tangent.y = normal.x
  collision.collided = true
  collision.depth = Math.max(0, test.depth)
  penetration.x = normal.x * collision.depth
  penetration.y = normal.y * collision.depth
  collision.supportCount = test.findSupports(a, normal.x, normal.y, isResting ? RESTING_SEPARATION : 0, supports)
  if (collision.supportCount === 1) supports[1] = supports[0]
}

/** Tests two bodies against each other. */
export const Collision = {
  create(bodyA: Body, bodyB: Body): Collision {
    return {
      pair: null,
      collided: false,
      bodyA,
      bodyB,
      parentA: bodyA.parent,
      parentB: bodyB.parent,
      depth: 0,
      normal: { x: 0, y: 0 },
      tangent: { x: 0, y: 0 },
      penetration: { x: 0, y: 0 },
      supports: [null!, null!],
      supportCount: 0,
    }
  },

  /** Null unless the two overlap, or one rests on the other. A compound counts as its hull. Filters are ignored. */
  collides(bodyA: Body, bodyB: Body, pairs?: Pairs): Collision | null {
    const a = stateOf(bodyA)
    const b = stateOf(bodyB)
    if (!mayOverlap(a, b) || !test.run(a, b, RESTING_SEPARATION)) return null
    const isResting = test.depth < RESTING_SEPARATION && restsOn(a, b)
    if (test.depth < MIN_OVERLAP && !isResting) return null
    const collision =
      pairs?.table[Pair.id(bodyA, bodyB)]?.collision ??
      (bodyA.id < bodyB.id ? Collision.create(bodyA, bodyB) : Collision.create(bodyB, bodyA))
    readTest(collision, isResting)
    return collision
  },
}
