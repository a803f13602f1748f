// Few listeners ask where two parts touch, and finding that out costs more than all the rest of a pair. So a pair keeps
// the engine's numbers, and its `contacts` and `collision.supports` are filled in when one of them is first read.
import { coreBehindProxy, PrivateFieldsOn, showCoreToProxies } from '../../../core/hidden'
import { cos, sin } from '../../../core/trig'
import type { BodyState } from '../bodies/state'
import { Collision } from '../collision/collision'
import { Contact, Pair, PairFields, startPair } from '../collision/pair'
import { Planar, PlanarPoint } from '../engine-access'
import type { Vector } from '../geometry/vector'
import type { Vertex } from '../geometry/vertices'

/**
 * Contact points this near to each other, in pixels, count as equally deep; and one this near to a vertex, as that
 * vertex.
 */
export const POINT_TOLERANCE = 0.02

/** After the manifold come the x, y and angle that each body had when it was read. */
const POSE_A = Planar.Length
const POSE_B = POSE_A + 3
const BLANK = Array.from({ length: POSE_B + 3 }, () => NaN)

const NO_CORNERS: Vector[] = []

const cornersOf = (part: BodyState): Vector[] => (part.circleRadius ? NO_CORNERS : part.outline.keepPoints())

/** `pose` and `anchor` are places in `numbers`. */
function pointOn({ body }: BodyState, numbers: number[], pose: number, anchor: number): Vertex {
  const x = numbers[pose] + numbers[anchor]
  const y = numbers[pose + 1] + numbers[anchor + 1]
  return { x, y, index: -1, body, isInternal: false }
}

/** The vertex that is at that point, if there is one. */
function vertexOf(
  { body }: BodyState,
  points: Vector[],
  numbers: number[],
  pose: number,
  anchor: number,
): Vertex | null {
  const cosine = cos(numbers[pose + 2])
  const sine = sin(numbers[pose + 2])
  for (let index = 0; index < points.length; index++) {
    const x = points[index].x * cosine - points[index].y * sine
    const y = points[index].x * sine + points[index].y * cosine
    if (Math.abs(x - numbers[anchor]) + Math.abs(y - numbers[anchor + 1]) <= POINT_TOLERANCE)
      return { x: numbers[pose] + x, y: numbers[pose + 1] + y, index, body, isInternal: false }
  }
  return null
}

/** Leads from a pair, or from its collision, to its points. */
class PointsField extends PrivateFieldsOn {
  readonly #points: PairPoints

  constructor(owner: object, points: PairPoints) {
    super(owner)
    this.#points = showCoreToProxies(owner, points)
  }

  static read(owner: object): PairPoints {
    return #points in owner ? owner.#points : coreBehindProxy(owner)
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
  /** The manifold, laid out as `Planar`, and the poses. */
  readonly numbers = BLANK.slice()
  supports: Vertex[] = [null!, null!]
  contacts = [Contact.create(), Contact.create()]
  private count = 0
  private cornersA = NO_CORNERS
  private cornersB = NO_CORNERS
  private isOnA = false
  private seconds = 0.5
  private isStale = false
  /** The program may have kept the lists, so they are filled in at once. */
  private isExposed = false

  constructor(
    private readonly a: BodyState,
    private readonly b: BodyState,
    timestamp: number,
  ) {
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

  /** Call it when a manifold of this many points has been read, for a step of this many seconds. */
  follow(count: number, seconds: number): void {
    const { a, b } = this
    a.root.motion.copyPose(this.numbers, POSE_A)
    b.root.motion.copyPose(this.numbers, POSE_B)
    this.cornersA = cornersOf(a)
    this.cornersB = cornersOf(b)
    // An anchor slides over the larger body as the two move, and stays with the smaller.
    this.isOnA = a.root.area < b.root.area
    this.count = count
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
    const { numbers, count, seconds, supports, contacts } = this
    const { tangent } = this.pair.collision
    const along = numbers[Planar.FrictionX] * tangent.x + numbers[Planar.FrictionY] * tangent.y
    for (let i = 0; i < 2; i++) contacts[i].vertex = supports[i]
    for (let i = 0; i < count; i++) {
      const force = numbers[(i === 0 ? Planar.First : Planar.Second) + PlanarPoint.Force]
      contacts[i].normalImpulse = -force * seconds * seconds
      contacts[i].tangentImpulse = along * seconds * seconds
    }
    return this
  }

  private fillSupports(): void {
    const { numbers, supports } = this
    supports[0] = supports[1] = this.supportAt(Planar.First)
    if (this.count === 1) return
    supports[1] = this.supportAt(Planar.Second)
    const rise = numbers[Planar.Second + PlanarPoint.Separation] - numbers[Planar.First + PlanarPoint.Separation]
    if (rise < POINT_TOLERANCE && supports[1].index < supports[0].index) supports.reverse()
  }

  private supportAt(point: number): Vertex {
    const { a, b, numbers } = this
    const onA = point + PlanarPoint.AnchorA
    const onB = point + PlanarPoint.AnchorB
    const vertex = vertexOf(b, this.cornersB, numbers, POSE_B, onB) ?? vertexOf(a, this.cornersA, numbers, POSE_A, onA)
    return vertex ?? (this.isOnA ? pointOn(a, numbers, POSE_A, onA) : pointOn(b, numbers, POSE_B, onB))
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
