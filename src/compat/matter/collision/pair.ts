import type { Body } from '../bodies/body'
import type { Vertex } from '../geometry/vertices'
import type { Collision } from './collision'

export interface Contact {
  vertex: Vertex
  /** Of the last update, in matter-js's units and with its sign: a push is negative. */
  normalImpulse: number
  tangentImpulse: number
}

/** Two parts that touch. It is the same object from `collisionStart` to `collisionEnd`. */
export interface Pair {
  id: string
  bodyA: Body
  bodyB: Body
  collision: Collision
  /** The first `contactCount` are in use. */
  contacts: Contact[]
  contactCount: number
  /** The contacts in use, as older versions had them. */
  readonly activeContacts: Contact[]
  /** The depth of the overlap. */
  separation: number
  /**
   * Make it false to let the two pass: in `collisionStart` until they part, and in `collisionActive` for the next
   * update.
   */
  isActive: boolean
  /** @deprecated Not set, as in matter-js 0.20. */
  confirmedActive: boolean
  /** Make it true in a listener to let the two pass until they part. */
  isSensor: boolean
  timeCreated: number
  timeUpdated: number
  inverseMass: number
  /** A listener may write these two, for the next solve. */
  friction: number
  restitution: number
  frictionStatic: number
  slop: number
}

export const Contact = {
  create: (vertex?: Vertex): Contact => ({ vertex: vertex!, normalImpulse: 0, tangentImpulse: 0 }),
}

/** A pair that has yet to get its `contacts`, and what `startPair` and an update write. */
export class PairFields {
  declare contacts: Contact[]
  contactCount = 0

  get activeContacts(): Contact[] {
    return this.contacts.slice(0, this.contactCount)
  }
}

/** Ids that programs give may be strings, which have no radix. */
const shortId = ({ id }: Body): string => id.toString(36)

export function startPair(pair: Pair, collision: Collision, timestamp: number): Pair {
  const { bodyA, bodyB } = collision
  pair.id = Pair.id(bodyA, bodyB)
  pair.bodyA = bodyA
  pair.bodyB = bodyB
  pair.isSensor = bodyA.isSensor || bodyB.isSensor
  pair.timeCreated = timestamp
  pair.collision = collision
  collision.pair = pair
  return pair
}

export const Pair = {
  create(collision: Collision, timestamp: number): Pair {
    const pair = new PairFields() as Pair
    pair.contacts = [Contact.create(), Contact.create()]
    startPair(pair, collision, timestamp)
    Pair.update(pair, collision, timestamp)
    return pair
  },

  update(pair: Pair, collision: Collision, timestamp: number): void {
    const { parentA: a, parentB: b } = collision
    Pair.setActive(pair, true, timestamp)
    collision.pair = pair
    pair.collision = collision
    pair.separation = collision.depth
    pair.contactCount = collision.supportCount
    pair.contacts[0].vertex = collision.supports[0]
    pair.contacts[1].vertex = collision.supports[1]
    pair.inverseMass = a.inverseMass + b.inverseMass
    pair.friction = Math.min(a.friction, b.friction)
    pair.restitution = Math.max(a.restitution, b.restitution)
    pair.frictionStatic = Math.max(a.frictionStatic, b.frictionStatic)
    pair.slop = Math.max(a.slop, b.slop)
  },

  setActive(pair: Pair, isActive: boolean, timestamp: number): void {
    pair.isActive = isActive
    if (isActive) pair.timeUpdated = timestamp
    else pair.contactCount = 0
  },

  id: (a: Body, b: Body): string => (a.id < b.id ? `${shortId(a)}:${shortId(b)}` : `${shortId(b)}:${shortId(a)}`),
}
