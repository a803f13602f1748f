import { adoptClassFields } from '../class-fields'
import type { Vector } from '../dimension'
import { attachCore, CORE, coreOf } from '../hidden'
import { MAX_FORCE, MAX_OFFSET, MAX_POSITION } from '../limits'
import { axesOf, rejectAs, unwrapBody } from '../body/solver-body'
import { acceptsNumber, acceptsVector, checkOptions, type Components, LABEL, refuse, REJECT } from '../validate'
import type { JointTypes } from './types'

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

interface SpringCore {
  readonly spring: object
  readonly axes: number
  mayGetClassFields: boolean
  restLength: number
  stiffness: number
  damping: number
}

type Scratch = Record<'pointA' | 'pointB' | 'span' | 'first' | 'second', Vector>

/** Programs apply hundreds of springs in every step, so these vectors serve them all. */
const scratchByAxes: Scratch[] = []

function makeScratch(like: Vector): Scratch {
  return { pointA: like.clone(), pointB: like.clone(), span: like.clone(), first: like.clone(), second: like.clone() }
}

/**
 * A damped spring that acts as a plain force: call `applyForce` once for each step. A stiff one on a light body
 * overshoots and blows up, which the `spring` of a `DistanceConstraint` never does.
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
    if (!axesOf(bodyB)) refuse('Spring', 'bodyB', 'a Body', bodyB)
    checkOptions('Spring', options)
    attachCore(this, { spring: this, axes, mayGetClassFields: true, restLength: 1, stiffness: 100, damping: 1 })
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

  /** Adds its pull to both bodies, for the next step. */
  applyForce(): void {
    const core = coreOf(this)
    if (core.mayGetClassFields) adoptClassFields(core.spring)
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
    span.scale(tension / length, first)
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

function acceptsPoint(spring: SpringBase<JointTypes>, field: string, point: Components, limit: number): boolean {
  return acceptsVector(spring, field, point, coreOf(spring).axes, limit)
}
