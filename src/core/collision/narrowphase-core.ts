import { ContactPoint } from '../../bridge/pair-record'
import type { BodyBase } from '../body/body'
import type { BodyCore } from '../body/body-core'
import { canCollide, type Collider } from '../body/collider'
import { worldCentreOf } from '../body/solver-body'
import { subShapeFrom } from '../body/sub-shape'
import type { Rotation, Vector } from '../dimension'
import { coreOf, findCore } from '../hidden'
import type { ContactMaterial } from '../materials/contact-material'
import type { Material } from '../materials/material'
import type { ShapeBase } from '../shape'
import type { Contact, Friction } from '../types'
import type { Components } from '../validate'
import type { NarrowphaseHooks } from '../world/context'
import { ScratchWorld } from '../world/scratch-world'
import { WorldCore } from '../world/world-core'
import { passMasks } from './filters'

/** The arguments of the method for a pair of shapes. See `PairMethod`. */
type PairArguments = [
  shapeA: ShapeBase,
  shapeB: ShapeBase,
  positionA: Components,
  positionB: Components,
  rotationA: Rotation,
  rotationB: Rotation,
  bodyA: BodyBase,
  bodyB: BodyBase,
  reportedA?: ShapeBase | null,
  reportedB?: ShapeBase | null,
  justTest?: boolean,
]

interface PublicNarrowphase {
  readonly world: object
  contactPointPool: Contact[]
  frictionEquationPool: Friction[]
  readonly result: Contact[]
  readonly frictionResult: Friction[]
  currentContactMaterial: ContactMaterial
  getContacts(
    a: BodyBase[],
    b: BodyBase[],
    world: object,
    ...lists: [Contact[], Contact[], Friction[], Friction[]]
  ): void
  shapeShape(...pair: PairArguments): boolean
}

/** A dimension's methods for pairs of shapes. */
export class PairMethods {
  private readonly names: readonly string[]
  private readonly builtIn: readonly unknown[]

  /** `words` has, for each of `Shape.types`, its word in the names of the methods. */
  constructor(
    prototype: object,
    private readonly words: Readonly<Record<number, string>>,
  ) {
    const own = Object.getOwnPropertyNames(prototype).filter((name) => name !== 'constructor')
    this.names = [...own, 'getContacts', 'shapeShape']
    this.builtIn = this.names.map((name) => Reflect.get(prototype, name))
  }

  areOverriddenIn(narrowphase: object): boolean {
    const { names, builtIn } = this
    for (let i = 0; i < names.length; i++) if (narrowphase[names[i] as never] !== builtIn[i]) return true
    return false
  }

  /** The one for two shapes in this order, if there is one. */
  find(narrowphase: object, a: ShapeBase, b: ShapeBase): ((...pair: PairArguments) => unknown) | undefined {
    const [first, second] = [this.words[a.type] ?? 'other', this.words[b.type] ?? 'other']
    return Reflect.get(narrowphase, first + second.charAt(0).toUpperCase() + second.slice(1))
  }
}

const NO_LOAD = new ContactPoint()
NO_LOAD.force = 0
NO_LOAD.frictionForce.fill(0)

function ruleFor(world: WorldCore, bodyA: BodyBase, a: ShapeBase, bodyB: BodyBase, b: ShapeBase): ContactMaterial {
  const { listed, defaultRule } = world.tables.materials
  const find = (first: Material | null, second: Material | null): ContactMaterial | null | undefined =>
    first && second && listed.table.get(first.id, second.id)
  const isCannon = world.tables.settings.values.original === 'cannon'
  const own = isCannon ? find(a.material, b.material) : find(a.material ?? bodyA.material, b.material ?? bodyB.material)
  return own ?? find(bodyA.material, bodyB.material) ?? defaultRule
}

/** Adds the way from one point to another. */
function shift(arm: Vector, from: Components, to: Components): void {
  arm.set(arm.x + (to.x - from.x), arm.y + (to.y - from.y), (arm.z ?? 0) + ((to.z ?? 0) - (from.z ?? 0)))
}

/** The inside of a narrowphase: it runs the kernel's routines for the public methods, and those for a step. */
export class NarrowphaseCore implements NarrowphaseHooks {
  private scratch: ScratchWorld | null = null
  /** While a step is asking: how far apart shapes may be and still count. */
  private margin: number | null = null

  constructor(
    readonly narrowphase: PublicNarrowphase,
    private readonly methods: PairMethods,
  ) {}

  get isCustom(): boolean {
    return this.methods.areOverriddenIn(this.narrowphase)
  }

  evaluate(a: Collider, b: Collider, margin: number): ReturnType<NarrowphaseHooks['evaluate']> {
    const { narrowphase } = this
    const { world, contactPointPool, frictionEquationPool } = narrowphase
    const contacts: Contact[] = []
    const frictions: Friction[] = []
    this.margin = margin
    try {
      narrowphase.getContacts(
        [a.core.body],
        [b.core.body],
        world,
        contacts,
        contactPointPool,
        frictions,
        frictionEquationPool,
      )
    } finally {
      this.margin = null
    }
    const isOfPair = ({ si, sj, enabled }: Contact | Friction): boolean =>
      enabled && (!si || (si === a.shape && sj === b.shape) || (si === b.shape && sj === a.shape))
    const contact = contacts.find(isOfPair)
    return contact ? { restitution: contact.restitution, hasFriction: frictions.some(isOfPair) } : null
  }

  /** Calls the method for each two of their shapes that the filters and the bounding spheres let through. */
  collideBodies(bodyA: BodyBase, bodyB: BodyBase, world: object): void {
    const { narrowphase, methods } = this
    const [coreA, coreB] = [coreOf(bodyA), coreOf(bodyB)]
    const margin = this.margin ?? this.world.tables.record.slop
    for (const subShapeA of coreA.subShapes) {
      const [positionA, rotationA] = coreA.poseOf(subShapeA)
      for (const subShapeB of coreB.subShapes) {
        const [positionB, rotationB] = coreB.poseOf(subShapeB)
        const [a, b] = [subShapeA.shape, subShapeB.shape]
        const range = coreOf(a).radiusWith(subShapeA.scaling) + coreOf(b).radiusWith(subShapeB.scaling) + margin
        if (!passMasks(a, b) || positionA.distanceTo(positionB) > range) continue
        narrowphase.currentContactMaterial = ruleFor(findCore(world, WorldCore)!, bodyA, a, bodyB, b)
        const [forward, backward] = [methods.find(narrowphase, a, b), methods.find(narrowphase, b, a)]
        const pair: PairArguments =
          backward && !forward
            ? [b, a, positionB, positionA, rotationB, rotationA, bodyB, bodyA, b, a, false]
            : [a, b, positionA, positionB, rotationA, rotationB, bodyA, bodyB, a, b, false]
        ;(forward ?? backward ?? narrowphase.shapeShape).apply(narrowphase, pair)
      }
    }
  }

  /** Shapes that are asked about away from their own places are collided in a scratch world. */
  collideShapes(pair: PairArguments): boolean {
    const [shapeA, shapeB, positionA, positionB, rotationA, rotationB, bodyA, bodyB] = pair
    const { world } = this
    world.tables.flush()
    const ownA = this.collidersAt(bodyA, shapeA, positionA, rotationA)
    const ownB = this.collidersAt(bodyB, shapeB, positionB, rotationB)
    if (bodyA !== bodyB && ownA.length > 0 && ownB.length > 0) return this.collide(world, ownA, ownB, pair)

    const scratch = (this.scratch ??= new ScratchWorld(world.factory))
    const { contactPointPool, frictionEquationPool } = this.narrowphase
    scratch.imitate(world)
    Object.assign(scratch.core.narrowphase.narrowphase, { contactPointPool, frictionEquationPool })
    const place = (
      index: 0 | 1,
      { material, type }: BodyBase,
      shape: ShapeBase,
      position: Components,
      rotation: Rotation,
    ): BodyCore =>
      scratch.place(index, { position, [world.dimension.rotationName]: rotation, material, type }, [
        subShapeFrom(world.dimension, 'Narrowphase', shape)!,
      ])
    const a = place(0, bodyA, shapeA, positionA, rotationA)
    const b = place(1, bodyB, shapeB, positionB, rotationB)
    return scratch.run(() => this.collide(scratch.core, a.colliders, b.colliders, pair))
  }

  private get world(): WorldCore {
    return findCore(this.narrowphase.world, WorldCore)!
  }

  /** The colliders that the shape already has at that very place, if any. */
  private collidersAt(body: BodyBase, shape: ShapeBase, position: Components, rotation: Rotation): Collider[] {
    const core = coreOf(body)
    if (core.host !== this.world.tables.bodies) return []
    return core.colliders.filter((collider) => {
      if (collider.shape !== shape) return false
      const [ownPosition, ownRotation] = core.poseOf(collider.subShape)
      return ownPosition.distanceTo(position) === 0 && String(ownRotation) === String(rotation)
    })
  }

  private collide(host: WorldCore, ofA: readonly Collider[], ofB: readonly Collider[], pair: PairArguments): boolean {
    const [shapeA, shapeB, , , , , bodyA, bodyB, reportedA, reportedB, justTest] = pair
    const sideA = { body: bodyA, shape: reportedA ?? shapeA }
    const sideB = { body: bodyB, shape: reportedB ?? shapeB }
    const { slop } = this.world.tables.record
    let touches = false
    for (const a of ofA.filter(canCollide)) {
      for (const b of ofB.filter(canCollide)) {
        const count = host.pair.probe(a, b, this.margin ?? slop).readPoints(slop)
        touches ||= count > 0
        for (let i = 0; i < count && !justTest; i++) {
          const contact = host.equations.makeContact(sideA, sideB, host.pair.points[i], host.pair.colliderA !== a.id)
          const { bi, bj, si, sj } = contact
          // The kernel's arms start from the bodies that it knows, which may be the scratch world's.
          shift(contact.ri, worldCentreOf(bi), worldCentreOf(a.core.body))
          shift(contact.rj, worldCentreOf(bj), worldCentreOf(b.core.body))
          contact.multiplier = 0
          contact.enabled = [bi, bj, si, sj].every((side) => side.collisionResponse && !side.isTrigger)
          this.narrowphase.result.push(contact)
          this.narrowphase.frictionResult.push(...host.equations.makeFrictions(contact, NO_LOAD))
        }
      }
    }
    return touches
  }
}
