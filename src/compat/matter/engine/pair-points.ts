// Few listeners ask where two parts touch, and finding that out costs more than all the rest of a pair. So a pair keeps
// the engine's numbers, and its `contacts` and `collision.supports` are filled in when one of them is first read.
import { coreBehindProxy, PrivateFieldsOn, showCoreToProxies } from '../../../core/hidden'
import { cos, sin } from '../../../core/trig'
import type { BodyState } from '../bodies/state'
import { Collision } from '../collision/collision'
import { Contact, Pair, PairFields, startPair } from '../collision/pair'
import { PlanarManifold } from '../engine-access'
import type { Vertex } from '../geometry/vertices'

/**
 * Contact points this near to each other, in pixels, count as equally deep; and one this near to a vertex, as that
 * vertex.
 */
export const POINT_TOLERANCE = 0.02

/** A part, and the pose that its body had when the manifold was read. */
class Side {
  // A fraction has each field hold floats from the start.
  private x = 0.5
  private y = 0.5
  private angle = 0.5

  constructor(readonly part: BodyState) {}

  notePose(): void {
    const { motion } = this.part.root
    this.x = motion.x
    this.y = motion.y
    this.angle = motion.angle
  }

  pointAt(anchorX: number, anchorY: number): Vertex {
    return { x: this.x + anchorX, y: this.y + anchorY, index: -1, body: this.part.body, isInternal: false }
  }

  vertexAt(anchorX: number, anchorY: number): Vertex | null {
    const { circleRadius, outline, body } = this.part
    if (circleRadius) return null
    const { points } = outline
    const cosine = cos(this.angle)
    const sine = sin(this.angle)
    for (let index = 0; index < points.length; index++) {
      const x = points[index].x * cosine - points[index].y * sine
      const y = points[index].x * sine + points[index].y * cosine
      if (Math.abs(x - anchorX) + Math.abs(y - anchorY) <= POINT_TOLERANCE)
        return { x: this.x + x, y: this.y + y, index, body, isInternal: false }
    }
    return null
  }
}

class PointsField extends PrivateFieldsOn {
  readonly #points: PairPoints

  constructor(object: object, points: PairPoints) {
    super(object)
    this.#points = showCoreToProxies(object, points)
  }

  static read(object: object): PairPoints {
    return #points in object ? object.#points : coreBehindProxy(object)
  }
}

const accessorOf = (field: 'supports' | 'contacts'): PropertyDescriptor => ({
  enumerable: true,
  configurable: true,
  get(this: object): unknown {
    return PointsField.read(this).expose()[field]
  },
  set(this: object, value: Vertex[] & Contact[]): void {
    PointsField.read(this).expose()[field] = value
  },
})

const SUPPORTS = accessorOf('supports')
const CONTACTS = accessorOf('contacts')

const own = { createCollision: Collision.create, createPair: Pair.create }

/** A pair, and the points at which its parts touch. */
export class PairPoints {
  readonly pair: Pair
  readonly manifold = new PlanarManifold()
  supports: Vertex[] = [null!, null!]
  contacts = [Contact.create(), Contact.create()]
  private readonly a: Side
  private readonly b: Side
  private seconds = 0.5
  private isStale = false
  /** The program may have kept the lists, so they are filled in at once. */
  private isExposed = false

  constructor(a: BodyState, b: BodyState, timestamp: number) {
    this.a = new Side(a)
    this.b = new Side(b)
    if (Collision.create === own.createCollision && Pair.create === own.createPair) {
      this.pair = this.createLazyPair(a, b, timestamp)
      return
    }
    // A plugin's patch makes a pair of its own, with plain lists.
    this.pair = Pair.create(Collision.create(a.body, b.body), timestamp)
    this.supports = this.pair.collision.supports
    this.contacts = this.pair.contacts
    this.isExposed = true
  }

  /** Call it when `manifold` has been read, for a step of this many seconds. */
  follow(seconds: number): void {
    this.a.notePose()
    this.b.notePose()
    this.seconds = seconds
    this.isStale = true
    if (this.isExposed) this.fill()
  }

  expose(): this {
    this.isExposed = true
    return this.fill()
  }

  fill(): this {
    if (!this.isStale) return this
    this.isStale = false
    this.fillSupports()
    const { manifold, seconds, supports, contacts } = this
    const { tangent } = this.pair.collision
    const along = manifold.frictionX * tangent.x + manifold.frictionY * tangent.y
    for (let i = 0; i < 2; i++) contacts[i].vertex = supports[i]
    for (let i = 0; i < manifold.count; i++) {
      contacts[i].normalImpulse = -manifold.pointAt(i).force * seconds * seconds
      contacts[i].tangentImpulse = along * seconds * seconds
    }
    return this
  }

  private fillSupports(): void {
    const { a, b, manifold, supports } = this
    // An anchor slides over the larger body as the two move, and stays with the smaller.
    const isOnA = a.part.root.area < b.part.root.area
    for (let i = 0; i < manifold.count; i++) {
      const { anchorAX, anchorAY, anchorBX, anchorBY } = manifold.pointAt(i)
      supports[i] =
        b.vertexAt(anchorBX, anchorBY) ??
        a.vertexAt(anchorAX, anchorAY) ??
        (isOnA ? a.pointAt(anchorAX, anchorAY) : b.pointAt(anchorBX, anchorBY))
    }
    const areLevel = manifold.second.separation - manifold.first.separation < POINT_TOLERANCE
    if (manifold.count === 1) supports[1] = supports[0]
    else if (areLevel && supports[1].index < supports[0].index) supports.reverse()
  }

  private createLazyPair(a: BodyState, b: BodyState, timestamp: number): Pair {
    const collision = {
      pair: null,
      collided: false,
      bodyA: a.body,
      bodyB: b.body,
      parentA: a.root.body,
      parentB: b.root.body,
      depth: 0,
      normal: { x: 0, y: 0 },
      tangent: { x: 0, y: 0 },
      penetration: { x: 0, y: 0 },
      supportCount: 0,
    } as Collision
    const pair = new PairFields() as Pair
    Object.defineProperty(new PointsField(collision, this), 'supports', SUPPORTS)
    Object.defineProperty(new PointsField(pair, this), 'contacts', CONTACTS)
    return startPair(pair, collision, timestamp)
  }
}
