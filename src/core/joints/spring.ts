import { bodyCore } from '../body/body'
import { adoptClassFields } from '../class-fields'
import type { Vector } from '../dimension'
import { attachCore, CORE, coreOf, findCore } from '../hidden'
import { MAX_FORCE, MAX_OFFSET, MAX_POSITION } from '../limits'
import { axesOf, rejectAs, unwrapBody } from '../body/solver-body'
import { type Restore, restoreAll, saveFields } from '../sync/table'
import { acceptsNumber, acceptsVector, checkOptions, type Components, LABEL, refuse, REJECT } from '../validate'
import type { Attachment } from '../world/attachments'
import { WorldCore } from '../world/world-core'
import type { JointTypes } from './types'

/** Its torque is then one that a body accepts, on any arm. */
const MAX_TENSION = MAX_FORCE / MAX_POSITION

export type SharedSpringOptions<VectorLike> = {
  restLength?: number
  stiffness?: number
  damping?: number
  localAnchorA?: VectorLike
  localAnchorB?: VectorLike
  worldAnchorA?: VectorLike
  worldAnchorB?: VectorLike
}

/** @internal A method of a spring: whether it acts on one of its bodies just now, given the other. */
export const PULLS: unique symbol = Symbol('pulls')

/** The inside of a spring. */
class SpringCore implements Attachment {
  readonly kind = 'spring'
  mayGetClassFields = true
  restLength = 1
  stiffness = 100
  damping = 1
  world: WorldCore | null = null

  /** As a joint does, it lets go of a dynamic body that is not in the world. */
  readonly listener = (): void => {
    const { world, owner } = this
    if (world && !isLoose(owner.bodyA, world) && !isLoose(owner.bodyB, world)) owner.applyForce()
  }

  constructor(
    readonly owner: SpringBase<JointTypes>,
    readonly axes: number,
  ) {}

  get bodies(): object[] {
    return [this.owner.bodyA, this.owner.bodyB]
  }

  adoptClassFields(): void {
    if (this.mayGetClassFields) adoptClassFields(this.owner)
  }

  save(): Restore {
    const { owner, world } = this
    this.adoptClassFields()
    return restoreAll([
      () => this.moveTo(world),
      saveFields<SpringCore>([this], ['restLength', 'stiffness', 'damping']),
      saveFields([owner], ['bodyA', 'bodyB', 'localAnchorA', 'localAnchorB']),
      saveFields([owner.localAnchorA, owner.localAnchorB], ['x', 'y', 'z']),
    ])
  }

  enter(world: object): void {
    this.moveTo(findCore(world, WorldCore)!)
  }

  leave(): void {
    this.world = null
  }

  /** Leaves any other world. */
  moveTo(world: WorldCore | null): void {
    const old = this.world
    this.world = world
    if (!old || old === world) return
    old.attachments.delete(this)
    old.setListeners(
      'preStep',
      old.listenersOf('preStep').filter((listener) => listener !== this.listener),
    )
  }
}

function isLoose(body: JointTypes['Body'], { tables }: WorldCore): boolean {
  const core = bodyCore(body)
  return core.isDynamic && core.host !== tables.bodies
}

type Scratch = Record<'pointA' | 'pointB' | 'span' | 'first' | 'second', Vector>

/** Programs apply hundreds of springs in every step, so these vectors serve them all. */
const scratchByAxes: Scratch[] = []

function makeScratch(like: Vector): Scratch {
  return { pointA: like.clone(), pointB: like.clone(), span: like.clone(), first: like.clone(), second: like.clone() }
}

/**
 * A damped spring that acts as a plain force: call `addToWorld`, or else `applyForce` once for each step. A stiff one
 * on a light body overshoots and blows up, which the `spring` of a `DistanceConstraint` never does.
 */
export class SpringBase<T extends JointTypes> {
  /** @internal */
  declare readonly [CORE]: SpringCore
  bodyA: T['Body']
  bodyB: T['Body']
  /** In `bodyA`'s frame. */
  localAnchorA: T['Vector']
  localAnchorB: T['Vector']

  constructor(bodyA: T['Body'], bodyB: T['Body'], options: SharedSpringOptions<T['VectorLike']> = {}) {
    const axes = axesOf(bodyA)
    if (!axes) refuse('Spring', 'bodyA', 'a Body', bodyA)
    if (axesOf(bodyB) !== axes) refuse('Spring', 'bodyB', "a Body of the other's dimension", bodyB)
    checkOptions('Spring', options)
    attachCore(this, new SpringCore(this, axes!))
    this.bodyA = unwrapBody(bodyA)
    this.bodyB = unwrapBody(bodyB)
    this.localAnchorA = bodyA.position.clone()
    this.localAnchorA.setZero()
    this.localAnchorB = this.localAnchorA.clone()
    for (const field of ['restLength', 'stiffness', 'damping'] as const) this[field] = options[field] ?? this[field]
    for (const field of ['localAnchorA', 'localAnchorB'] as const) {
      const anchor = options[field]
      if (anchor && acceptsPoint(this, field, anchor, MAX_OFFSET)) this[field].copy(anchor)
    }
    if (options.worldAnchorA) this.setWorldAnchorA(options.worldAnchorA)
    if (options.worldAnchorB) this.setWorldAnchorB(options.worldAnchorB)
  }

  get restLength(): number {
    return coreOf(this).restLength
  }
  set restLength(value: number) {
    if (acceptsNumber(this, 'restLength', value, -MAX_POSITION, MAX_POSITION)) coreOf(this).restLength = value
  }

  /** In newtons per metre. */
  get stiffness(): number {
    return coreOf(this).stiffness
  }
  set stiffness(value: number) {
    if (acceptsNumber(this, 'stiffness', value, -MAX_FORCE, MAX_FORCE)) coreOf(this).stiffness = value
  }

  /** In newtons per metre per second. */
  get damping(): number {
    return coreOf(this).damping
  }
  set damping(value: number) {
    if (acceptsNumber(this, 'damping', value, -MAX_FORCE, MAX_FORCE)) coreOf(this).damping = value
  }

  setWorldAnchorA(point: T['VectorLike']): void {
    if (acceptsPoint(this, 'worldAnchorA', point, MAX_POSITION)) this.bodyA.pointToLocalFrame(point, this.localAnchorA)
  }

  setWorldAnchorB(point: T['VectorLike']): void {
    if (acceptsPoint(this, 'worldAnchorB', point, MAX_POSITION)) this.bodyB.pointToLocalFrame(point, this.localAnchorB)
  }

  getWorldAnchorA(result?: T['Vector']): T['Vector'] {
    return this.bodyA.pointToWorldFrame(this.localAnchorA, result)
  }

  getWorldAnchorB(result?: T['Vector']): T['Vector'] {
    return this.bodyB.pointToWorldFrame(this.localAnchorB, result)
  }

  /** The world then applies it in every step, saves it, and takes it back with snapshots. It leaves any other world. */
  addToWorld(world: T['Body']['world'] & object): void {
    const core = coreOf(this)
    const host = worldFor(core, world)
    if (!host) return
    core.moveTo(host)
    host.attachments.add(core)
    const listeners = host.listenersOf('preStep')
    if (!listeners.includes(core.listener)) host.setListeners('preStep', [...listeners, core.listener])
  }

  /** Does nothing if it is not there. Its bodies stay. */
  removeFromWorld(world: T['Body']['world'] & object): void {
    const core = coreOf(this)
    if (worldFor(core, world) === core.world) core.moveTo(null)
  }

  /** Adds its pull to both bodies, for the next step. */
  applyForce(): void {
    const core = coreOf(this)
    core.adoptClassFields()
    core.mayGetClassFields = false
    const { bodyA, bodyB } = this
    const { pointA, pointB, span, first, second } = (scratchByAxes[core.axes] ??= makeScratch(bodyA.position))
    this.getWorldAnchorA(pointA)
    this.getWorldAnchorB(pointB)
    const length = pointB.vsub(pointA, span).length()
    if (length === 0) return
    bodyA.getVelocityAtWorldPoint(pointA, first)
    const stretching = bodyB.getVelocityAtWorldPoint(pointB, second).vsub(first, second).dot(span) / length
    // F = k (|d| − restLength) + c ḋ · d / |d|, along the span d between the anchors
    const tension = this.stiffness * (length - this.restLength) + this.damping * stretching
    span.scale(Math.max(-MAX_TENSION, Math.min(tension, MAX_TENSION)) / length, first)
    if (this[PULLS](bodyA, bodyB)) bodyA.applyForce(first, bodyA.vectorToWorldFrame(this.localAnchorA, second))
    first.negate(first)
    if (this[PULLS](bodyB, bodyA)) bodyB.applyForce(first, bodyB.vectorToWorldFrame(this.localAnchorB, second))
  }

  /** @internal */
  [PULLS](_body: T['Body'], _other: T['Body']): boolean {
    return true
  }

  /** @internal */
  get [LABEL](): string {
    return 'Spring'
  }

  /** @internal */
  [REJECT](error: Error): void {
    rejectAs(this.bodyA, error)
  }

  /** @internal See `Body`. */
  get [Symbol.toStringTag](): string {
    return 'Spring'
  }
}

function worldFor({ owner, axes }: SpringCore, world: unknown): WorldCore | false {
  const core = findCore(world, WorldCore)
  return core?.dimension.axes === axes ? core : refuse(owner, 'world', `a ${axes}D World`, world)
}

function acceptsPoint(spring: SpringBase<JointTypes>, field: string, point: Components, limit: number): boolean {
  return acceptsVector(spring, field, point, coreOf(spring).axes, limit)
}
