import { ContactPoint } from '../../bridge/pair-record'
import type { BodyBase } from '../body/body'
import type { ContactMaterial } from '../materials/contact-material'
import type { ShapeBase } from '../shape'
import type { Contact, Vocabulary } from '../vocabulary'
import type { Collider } from '../world/colliders'
import type { Simulation } from '../world/simulation'
import type { WorldBase } from '../world/world'

/**
 * Collides two shapes at the given places in the world, and adds to `result` and `frictionResult`. The contacts name
 * the two bodies, and `reportedA` and `reportedB` if given. With `justTest` it adds nothing. True if they touch.
 */
export type PairMethod<T extends Vocabulary, A, B> = (
  shapeA: A,
  shapeB: B,
  positionA: T['Vector'],
  positionB: T['Vector'],
  rotationA: T['Rotation'],
  rotationB: T['Rotation'],
  bodyA: T['Body'],
  bodyB: T['Body'],
  reportedA?: T['Shape'] | null,
  reportedB?: T['Shape'] | null,
  justTest?: boolean,
) => boolean | void

type Arguments = Parameters<PairMethod<Vocabulary, ShapeBase, ShapeBase>>

const NO_LOAD = new ContactPoint()
NO_LOAD.force = 0
NO_LOAD.frictionForce.fill(0)

function passFilters(a: ShapeBase | BodyBase, b: ShapeBase | BodyBase): boolean {
  return (
    (a.collisionFilterGroup & b.collisionFilterMask) !== 0 && (b.collisionFilterGroup & a.collisionFilterMask) !== 0
  )
}

/**
 * Finds where shapes touch, with the kernel's routines. A step runs those directly. If `getContacts` or a method for
 * a pair of shapes has been overridden, the step asks it about each pair too, and solves only those for which it
 * yields an enabled contact, with that contact's restitution.
 */
export abstract class NarrowphaseBase<T extends Vocabulary = Vocabulary> {
  world: T['World']
  /** Spare equations. */
  contactPointPool: T['Contact'][] = []
  frictionEquationPool: T['Friction'][] = []
  /** Where the methods for pairs of shapes put their equations. */
  result: T['Contact'][] = []
  frictionResult: T['Friction'][] = []
  /** The rule for the pair of shapes that `getContacts` is at. */
  currentContactMaterial: ContactMaterial
  /** A world of two bodies, for shapes that are asked about away from their own places. */
  #bench: { world: WorldBase; bodies: BodyBase[] } | null = null
  /** While a step is asking: how far apart shapes may be and still count. */
  #margin: number | null = null

  constructor(world: T['World']) {
    this.world = world
    this.currentContactMaterial = world.defaultContactMaterial
  }

  /**
   * For each two bodies `bodiesA[i]` and `bodiesB[i]`: rejects shapes by their filters and bounding spheres, picks the
   * materials, and calls the method for their types. Equations are taken from the two pools while those last.
   */
  getContacts(
    bodiesA: T['Body'][],
    bodiesB: T['Body'][],
    world: T['World'],
    result: T['Contact'][],
    contactPool: T['Contact'][] = this.contactPointPool,
    frictionResult: T['Friction'][] = [],
    frictionPool: T['Friction'][] = this.frictionEquationPool,
  ): void {
    Object.assign(this, { result, frictionResult, contactPointPool: contactPool, frictionEquationPool: frictionPool })
    const margin = this.#margin ?? this.#slop
    bodiesA.forEach((bodyA, i) => {
      const bodyB = bodiesB[i]
      for (const a of bodyA.core.placements) {
        const [positionA, rotationA] = bodyA.poseOf(a)
        for (const b of bodyB.core.placements) {
          const [positionB, rotationB] = bodyB.poseOf(b)
          const reach = a.shape.boundingSphereRadius + b.shape.boundingSphereRadius + margin
          if (!passFilters(a.shape, b.shape) || positionA.distanceTo(positionB) > reach) continue
          this.currentContactMaterial = world.contactMaterialFor(bodyA, a.shape, bodyB, b.shape)
          this.#dispatch(
            a.shape,
            b.shape,
            positionA,
            positionB,
            rotationA,
            rotationB,
            bodyA,
            bodyB,
            a.shape,
            b.shape,
            false,
          )
        }
      }
    })
  }

  /** Any two shapes. The methods for particular pairs all come here, and so do the pairs that have none. */
  shapeShape(...parameters: Parameters<PairMethod<T, T['Shape'], T['Shape']>>): boolean {
    const [shapeA, shapeB, positionA, positionB, rotationA, rotationB, bodyA, bodyB, reportedA, reportedB, justTest] =
      parameters
    const { simulation } = this.world
    simulation.flush()
    const own = [
      this.#ownColliders(bodyA, shapeA, positionA, rotationA),
      this.#ownColliders(bodyB, shapeB, positionB, rotationB),
    ]
    const isInPlace = bodyA !== bodyB && own[0].length > 0 && own[1].length > 0
    const [collidersA, collidersB] = isInPlace ? own : this.#placeOnBench(parameters)
    let touches = false
    for (const a of collidersA) {
      for (const b of collidersB) {
        const host = a.core.simulation!
        const count = host.pair
          .at(host.kernel.exports.probePair(a.address, b.address, this.#margin ?? this.#slop))
          .readPoints(this.#slop)
        touches ||= count > 0
        for (let i = 0; i < count && !justTest; i++) {
          const sideA = { body: bodyA, shape: reportedA ?? shapeA }
          const sideB = { body: bodyB, shape: reportedB ?? shapeB }
          const contact = host.equations.makeContact(sideA, sideB, host.pair.points[i], host.pair.colliderA !== a.id)
          this.#finish(contact, host, a, b)
        }
      }
    }
    for (const body of this.#bench?.bodies ?? []) body.core.setPlacements([])
    return touches
  }

  /** @internal For each of `Shape.types`, its word in the names of the methods. */
  abstract wordFor(type: number): string

  /** @internal Whether any method differs from the built-in one. */
  abstract get isCustom(): boolean

  /** @internal What an overridden `getContacts` makes of two colliders. Null if it yields nothing that is enabled. */
  judge(a: Collider, b: Collider, margin: number): { restitution: number; hasFriction: boolean } | null {
    const contacts: T['Contact'][] = []
    const frictions: T['Friction'][] = []
    this.#margin = margin
    try {
      this.getContacts(
        [a.body],
        [b.body],
        this.world,
        contacts,
        this.contactPointPool,
        frictions,
        this.frictionEquationPool,
      )
    } finally {
      this.#margin = null
    }
    const isOfPair = ({ si, sj, enabled }: T['Contact'] | T['Friction']): boolean =>
      enabled && (!si || (si === a.shape && sj === b.shape) || (si === b.shape && sj === a.shape))
    const contact = contacts.find(isOfPair)
    return contact ? { restitution: contact.restitution, hasFriction: frictions.some(isOfPair) } : null
  }

  get #slop(): number {
    return this.world.simulation.record.slop
  }

  #dispatch(...parameters: Arguments): void {
    const [a, b, positionA, positionB, rotationA, rotationB, bodyA, bodyB] = parameters
    const methodFor = (
      first: ShapeBase,
      second: ShapeBase,
    ): PairMethod<Vocabulary, ShapeBase, ShapeBase> | undefined => {
      const word = this.wordFor(second.type)
      return this[(this.wordFor(first.type) + word.charAt(0).toUpperCase() + word.slice(1)) as never]
    }
    const [forward, backward] = [methodFor(a, b), methodFor(b, a)]
    if (forward) forward.apply(this, parameters)
    else if (backward) backward.call(this, b, a, positionB, positionA, rotationB, rotationA, bodyB, bodyA, b, a, false)
    else (this as NarrowphaseBase).shapeShape(...parameters)
  }

  /** The colliders that the shape already has at that very place, if any. */
  #ownColliders(body: BodyBase, shape: ShapeBase, position: T['Vector'], rotation: T['Rotation']): readonly Collider[] {
    if (body.core.simulation !== this.world.simulation) return []
    return body.core.colliders.filter((collider) => {
      if (collider.shape !== shape) return false
      const [ownPosition, ownRotation] = body.poseOf(collider.placement)
      return ownPosition.distanceTo(position) === 0 && String(ownRotation) === String(rotation)
    })
  }

  #placeOnBench([
    shapeA,
    shapeB,
    positionA,
    positionB,
    rotationA,
    rotationB,
    bodyA,
    bodyB,
  ]: Arguments): (readonly Collider[])[] {
    const { space, parts, settings } = this.world.simulation
    if (this.#bench === null) {
      this.#bench = { world: parts.world(), bodies: [parts.body(), parts.body()] }
      for (const body of this.#bench.bodies) this.#bench.world.addBody(body)
    }
    const { world, bodies } = this.#bench
    world.simulation.settings = { ...settings, broadphase: world.broadphase }
    world.simulation.seenMaterialEdits = -1
    world.narrowphase.contactPointPool = this.contactPointPool
    world.narrowphase.frictionEquationPool = this.frictionEquationPool
    const place = (
      stand: BodyBase,
      body: BodyBase,
      shape: ShapeBase,
      position: T['Vector'],
      rotation: T['Rotation'],
    ): void => {
      const owner = shape.body
      Object.assign(stand, { position, [space.rotationName]: rotation, material: body.material, type: body.type })
      stand.core.setPlacements([])
      stand.addShape(shape)
      shape.body = owner
    }
    place(bodies[0], bodyA, shapeA, positionA, rotationA)
    place(bodies[1], bodyB, shapeB, positionB, rotationB)
    world.simulation.flush()
    return bodies.map(({ core }) => core.colliders)
  }

  /** The kernel's arms start from the bodies that it knows, which may be stand-ins. */
  #finish(contact: Contact, host: Simulation, a: Collider, b: Collider): void {
    const { bi, bj, si, sj } = contact
    for (const [arm, from, to] of [
      [contact.ri, a.body.position, bi.position],
      [contact.rj, b.body.position, bj.position],
    ]) {
      arm.set(arm.x + (from.x - to.x), arm.y + (from.y - to.y), (arm.z ?? 0) + ((from.z ?? 0) - (to.z ?? 0)))
    }
    contact.multiplier = 0
    contact.enabled = [bi, bj, si, sj].every((side) => side.collisionResponse && !side.isTrigger)
    this.result.push(contact)
    this.frictionResult.push(...host.equations.makeFrictions(contact, NO_LOAD, false))
  }
}

/** @internal Returns a test of whether a narrowphase has other methods than the class has now. */
export function watchMethods(prototype: NarrowphaseBase): (narrowphase: NarrowphaseBase) => boolean {
  const own = Object.getOwnPropertyNames(prototype).filter((name) => name !== 'constructor' && name !== 'isCustom')
  const names = [...own, 'getContacts', 'shapeShape'] as (keyof NarrowphaseBase)[]
  const methods = names.map((name) => prototype[name])
  return (narrowphase) => {
    for (let i = 0; i < names.length; i++) if (narrowphase[names[i]] !== methods[i]) return true
    return false
  }
}
