// The object that a program sees. Each field that the physics depends on is an accessor on to the body's state.
import { ownAccessors } from '../../../core/class-fields'
import { Axes } from '../geometry/axes'
import type { Bounds } from '../geometry/bounds'
import { Vector } from '../geometry/vector'
import { acceptsNonNegative, acceptsNumber, refuse } from '../support/input'
import type { Loose } from '../support/loose'
import { BASE_DELTA } from '../support/units'
import type { BodyData, ICollisionFilter } from './body-data'
import { setVertices } from './geometry'
import { setDensity, setInertia, setMass } from './mass'
import { relaySleepEvents, Sleeping } from './sleeping'
import { attachState, type BodyState, Edit, stateOf } from './state'
import { setAngle, setPosition, setPositionPrev, setVelocity } from './transform'
import * as views from './views'

export const defaultFilter = (): ICollisionFilter => ({ category: 1, mask: 0xffffffff, group: 0 })

/** Makes one body or part static or dynamic. */
export function setStaticFlag(state: BodyState, isStatic: boolean): void {
  if (isStatic === state.isStatic) return
  if (isStatic) {
    state.isStatic = true
    state.setVelocity(0, 0)
    state.setAngularVelocity(0)
  } else {
    state.withVelocityKept(() => (state.isStatic = false))
    const { friction, restitution } = state.surfaceWhenDynamic ?? state
    state.friction = friction
    state.restitution = restitution
    state.surfaceWhenDynamic = state.movedFrom = null
  }
  state.markEdited(Edit.Surface | Edit.Dynamics)
}

function setNonNegative(
  state: BodyState,
  field: 'friction' | 'frictionStatic' | 'restitution' | 'sleepThreshold',
  value: number,
  edit: Edit,
): void {
  if (value === state[field] || !acceptsNonNegative(state.body, field, value)) return
  state[field] = +value
  state.markEdited(edit)
}

class Fields {
  type = 'body'
  label = 'Body'
  parts: Loose[] = [this]
  parent: Loose = this
  plugin = {}
  slop = 0.05
  chamfer = null
  sleepCounter = 0
  render = {
    visible: true,
    opacity: 1,
    strokeStyle: null,
    fillStyle: null,
    lineWidth: null,
    sprite: { xScale: 1, yScale: 1, xOffset: 0, yOffset: 0 },
  }

  constructor(public id: number) {}

  get position(): Vector {
    return (stateOf(this).positionView ??= views.positionView(this))
  }
  set position(value: Vector) {
    setPosition(stateOf(this), value)
  }

  get angle(): number {
    return stateOf(this).angle
  }
  set angle(value: number) {
    setAngle(stateOf(this), value)
  }

  get velocity(): Vector {
    return (stateOf(this).velocityView ??= views.velocityView(this))
  }
  set velocity(value: Vector) {
    setVelocity(stateOf(this), value)
  }

  get angularVelocity(): number {
    return stateOf(this).angularVelocity
  }
  set angularVelocity(value: number) {
    if (acceptsNumber(this, 'angularVelocity', value)) stateOf(this).setAngularVelocity(+value)
  }

  get speed(): number {
    return stateOf(this).speed
  }
  set speed(value: number) {
    this.velocity = Vector.mult(Vector.normalise(this.velocity), value)
  }

  get angularSpeed(): number {
    return Math.abs(this.angularVelocity)
  }
  set angularSpeed(value: number) {
    this.angularVelocity = this.angularVelocity < 0 ? -value : value
  }

  get motion(): number {
    const { velocityX: x, velocityY: y, angularVelocity } = stateOf(this)
    return x * x + y * y + angularVelocity * angularVelocity
  }
  set motion(_derived: number) {}

  get deltaTime(): number {
    return (stateOf(this).host?.lastDelta ?? BASE_DELTA) * (this.timeScale || 1)
  }
  set deltaTime(_derived: number) {}

  get positionPrev(): Vector {
    return (stateOf(this).positionPrevView ??= views.positionPrevView(stateOf(this)))
  }
  set positionPrev(value: Vector) {
    setPositionPrev(stateOf(this), value)
  }

  get anglePrev(): number {
    return this.angle - this.angularVelocity * stateOf(this).deltaRatio
  }
  set anglePrev(value: number) {
    this.angularVelocity = (this.angle - value) / stateOf(this).deltaRatio
  }

  get force(): Vector {
    stateOf(this).watch()
    return (stateOf(this).force ??= { x: 0, y: 0 })
  }
  set force(value: Vector) {
    // A copy, since each update zeroes it.
    Object.assign(this.force, { x: value?.x, y: value?.y })
  }

  get torque(): number {
    return stateOf(this).torque
  }
  set torque(value: number) {
    if (!acceptsNumber(this, 'torque', value)) return
    stateOf(this).torque = +value
    stateOf(this).watch()
  }

  get collisionFilter(): ICollisionFilter {
    stateOf(this).watch()
    return (stateOf(this).filter ??= defaultFilter())
  }
  set collisionFilter(value: ICollisionFilter) {
    if (typeof value !== 'object' || !value) refuse(this, 'collisionFilter', 'an object', value)
    else stateOf(this).filter = value
    stateOf(this).watch()
  }

  get vertices(): Vector[] {
    const state = stateOf(this)
    return (state.outline.isCurrent && state.vertexViews) || views.verticesOf(state)
  }
  set vertices(value: Vector[]) {
    setVertices(stateOf(this), value)
  }

  get bounds(): Bounds {
    return views.boundsOf(stateOf(this))
  }
  set bounds(_derived: Bounds) {}

  get axes(): Vector[] {
    const { outline, root } = stateOf(this)
    return Axes.fromVertices(outline.points).map((axis) => Vector.rotate(axis, root.angle))
  }
  set axes(_derived: Vector[]) {}

  get circleRadius(): number {
    return stateOf(this).circleRadius
  }
  set circleRadius(value: number) {
    stateOf(this).circleRadius = value
    stateOf(this).markReshaped()
  }

  get area(): number {
    return stateOf(this).area
  }
  set area(value: number) {
    if (acceptsNumber(this, 'area', value) && acceptsNonNegative(this, 'area', value)) stateOf(this).area = +value
  }

  get mass(): number {
    return this.isStatic ? Infinity : stateOf(this).mass
  }
  set mass(value: number) {
    setMass(stateOf(this), value, true)
  }

  get inverseMass(): number {
    return 1 / this.mass
  }
  set inverseMass(value: number) {
    this.mass = 1 / value
  }

  get inertia(): number {
    return this.isStatic ? Infinity : stateOf(this).inertia
  }
  set inertia(value: number) {
    setInertia(stateOf(this), value)
  }

  get inverseInertia(): number {
    return 1 / this.inertia
  }
  set inverseInertia(value: number) {
    this.inertia = 1 / value
  }

  get density(): number {
    return this.isStatic ? Infinity : stateOf(this).density
  }
  set density(value: number) {
    setDensity(stateOf(this), value)
  }

  get friction(): number {
    return stateOf(this).friction
  }
  set friction(value: number) {
    setNonNegative(stateOf(this), 'friction', value, Edit.Surface)
  }

  get frictionStatic(): number {
    return stateOf(this).frictionStatic
  }
  set frictionStatic(value: number) {
    setNonNegative(stateOf(this), 'frictionStatic', value, Edit.Surface)
  }

  get restitution(): number {
    return stateOf(this).restitution
  }
  set restitution(value: number) {
    setNonNegative(stateOf(this), 'restitution', value, Edit.Surface)
  }

  get sleepThreshold(): number {
    return stateOf(this).sleepThreshold
  }
  set sleepThreshold(value: number) {
    setNonNegative(stateOf(this), 'sleepThreshold', Math.max(0, value), Edit.Dynamics)
  }

  get frictionAir(): number {
    return stateOf(this).frictionAir
  }
  set frictionAir(value: number) {
    if (value === this.frictionAir || !acceptsNumber(this, 'frictionAir', value)) return
    stateOf(this).frictionAir = +value
    stateOf(this).markEdited(Edit.Dynamics)
  }

  get timeScale(): number {
    return stateOf(this).timeScale
  }
  set timeScale(value: number) {
    if (value === this.timeScale || !acceptsNumber(this, 'timeScale', value)) return
    if (acceptsNonNegative(this, 'timeScale', value))
      stateOf(this).withVelocityKept(() => (stateOf(this).timeScale = +value))
  }

  get isStatic(): boolean {
    return stateOf(this).isStatic
  }
  set isStatic(value: boolean) {
    setStaticFlag(stateOf(this), !!value)
  }

  get isSensor(): boolean {
    return stateOf(this).isSensor
  }
  set isSensor(value: boolean) {
    if (!!value === this.isSensor) return
    stateOf(this).isSensor = !!value
    stateOf(this).root.markEdited(Edit.Surface)
  }

  get isSleeping(): boolean {
    return stateOf(this).isSleeping
  }
  set isSleeping(value: boolean) {
    Sleeping.set(this as Loose, value)
  }

  get events(): Loose {
    return stateOf(this).events
  }
  set events(value: Loose) {
    if (value && !this.events) relaySleepEvents(stateOf(this))
    stateOf(this).events = value
  }
}

const exposeAccessors = ownAccessors(
  Fields.prototype,
  Object.getOwnPropertyNames(Fields.prototype).filter((name) => name !== 'constructor'),
)

/** A body without vertices. Its accessors are its own properties, so that spreading and `Object.keys` see them. */
export function createFields(id: number): BodyData {
  const body: Loose = new Fields(id)
  attachState(body)
  exposeAccessors(body)
  return body
}
