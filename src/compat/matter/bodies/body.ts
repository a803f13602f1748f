import { Bounds } from '../geometry/bounds'
import { Vector } from '../geometry/vector'
import { Common, mergeField } from '../support/common'
import { acceptsNumber, acceptsVector } from '../support/input'
import type { Loose } from '../support/loose'
import { BASE_DELTA } from '../support/units'
import type { BodyData } from './body-data'
import { createFields, setStaticFlag } from './fields'
import { setParts, setVertices } from './geometry'
import { setDensity, setInertia, setMass } from './mass'
import { stateOf } from './state'
import { scale, setAngle, setCentre, setPosition } from './transform'

export interface IChamfer {
  radius?: number | number[]
  quality?: number
  qualityMin?: number
  qualityMax?: number
}

/** Lengths are in pixels, times in milliseconds, and velocities per 1/60 s. Any field may be written at any time. */
export interface Body extends BodyData {
  /** The body itself, then the parts of a compound. Change them with `Body.setParts`. */
  parts: Body[]
  parent: Body
}

export type IBodyDefinition = Partial<Body> & { chamfer?: IChamfer | null }
export type IChamferableBodyDefinition = IBodyDefinition

const PALETTE = ['#f19648', '#f5d259', '#f55a3c', '#063e7b', '#ececd1']
const SQUARE = [Vector.create(), Vector.create(40), Vector.create(40, 40), Vector.create(0, 40)]

/** The options that `create` does not simply copy. They depend on each other, or follow from the rest. */
const ORDERED = new Set(
  `position angle vertices parts parent density area mass inertia inverseMass inverseInertia isStatic isSleeping
  positionPrev anglePrev speed angularSpeed velocity angularVelocity bounds axes`.split(/\s+/),
)

/** The fields that `Body.set` hands to a method. */
const SETTERS: Record<string, string> = { isStatic: 'setStatic' }
for (const field of 'mass density inertia vertices parts centre position angle velocity angularVelocity'.split(' ')) {
  SETTERS[field] = `set${field[0].toUpperCase()}${field.slice(1)}`
}

/**
 * The object to write a field through. A store's proxy may drop the write of a value that is there already, but even
 * that write wakes a body.
 */
function writerOf(body: Body, field: keyof BodyData, value: number): BodyData {
  const original = stateOf(body).body
  return body === original || Object.is(original[field], value) ? original : body
}

function applyRenderDefaults(body: Body): void {
  const { render, isStatic } = body
  const colour = isStatic ? '#14151f' : Common.choose(PALETTE)
  // A wall that was given a colour has no outline, so that a transparent one cannot be seen.
  render.lineWidth ||= isStatic && render.fillStyle === null ? 1 : 0
  render.fillStyle ||= colour
  render.strokeStyle ||= isStatic ? '#555' : '#ccc'
  if (!render.sprite) return
  const { outline, angle } = stateOf(body)
  const { min, max } =
    angle === 0 ? outline.figure.bounds : Bounds.create(outline.points.map((point) => Vector.rotate(point, angle)))
  render.sprite.xOffset! -= min.x / (max.x - min.x)
  render.sprite.yOffset! -= min.y / (max.y - min.y)
}

/** Making bodies, and changing them. */
export const Body = {
  _baseDelta: BASE_DELTA,
  _nextCollidingGroupId: 1,
  _nextNonCollidingGroupId: -1,
  _nextCategory: 1,

  /** Options that are not fields of a body are copied on to it too. */
  create(options?: IBodyDefinition): Body {
    const body = createFields(Common.nextId())
    const state = stateOf(body)
    const given: Loose = options ?? {}
    for (const key in given) if (!ORDERED.has(key) && given[key] !== undefined) mergeField(body, key, given[key], true)

    if (given.density !== undefined) setDensity(state, given.density)
    if (given.position) setPosition(state, given.position)
    if (given.vertices) setVertices(state, given.vertices)
    if (state.outline.points.length === 0) setVertices(state, SQUARE)
    if (given.angle) setAngle(state, given.angle)
    if (given.parts) Body.setParts(body, given.parts)
    // A mass or an area given here leaves the inertia as the density made it.
    if (given.area) Object.assign(body, { area: given.area, mass: state.mass })
    if (given.mass) body.mass = given.mass
    if (given.inertia) body.inertia = given.inertia
    if (given.isStatic || given.parts) Body.setStatic(body, !!given.isStatic)
    if (given.positionPrev && !given.isStatic) body.positionPrev = given.positionPrev
    if (given.anglePrev && !given.isStatic) body.anglePrev = given.anglePrev
    if (given.velocity) body.velocity = given.velocity
    if (given.angularVelocity) body.angularVelocity = given.angularVelocity
    if (given.isSleeping) body.isSleeping = true
    applyRenderDefaults(body)
    return body
  },

  nextGroup: (isNonColliding?: boolean): number =>
    isNonColliding ? Body._nextNonCollidingGroupId-- : Body._nextCollidingGroupId++,
  nextCategory: (): number => (Body._nextCategory <<= 1),

  /** Sets one field by name, or several from an object, through the matching methods. */
  set(body: Body, settings: Loose, value?: Loose): void {
    for (const [field, each] of typeof settings === 'string' ? [[settings, value]] : Object.entries(settings)) {
      if (Object.hasOwn(SETTERS, field)) (Body as Loose)[SETTERS[field]](body, each)
      else (body as Loose)[field] = each
    }
  },

  /** A static body gets a friction of 1 and a restitution of 0. Its own come back when it is released. */
  setStatic(body: Body, isStatic: boolean): void {
    for (const part of body.parts) {
      const state = stateOf(part)
      setStaticFlag(state, !!isStatic)
      if (!isStatic) continue
      state.surfaceWhenDynamic ??= { friction: state.friction, restitution: state.restitution }
      part.friction = 1
      part.restitution = 0
      state.setVelocity(0, 0)
      state.setAngularVelocity(0)
    }
  },

  /** The inertia and the density follow. */
  setMass: (body: Body, mass: number): void => setMass(stateOf(body), mass),
  setDensity: (body: Body, density: number): void => setDensity(stateOf(body), density),
  setInertia: (body: Body, inertia: number): void => setInertia(stateOf(body), inertia),
  /** Centres them on the body's position. It collides as their convex hull. */
  setVertices: (body: Body, vertices: Vector[]): void => setVertices(stateOf(body), vertices),
  /** Makes a compound of parts that are already in place. With `autoHull`, its own vertices become their hull. */
  setParts: (body: Body, parts: Body[], autoHull = true): void => setParts(stateOf(body), parts, autoHull),

  /** Moves the centre of mass and leaves the shape where it is. */
  setCentre(body: Body, centre: Vector, relative?: boolean): void {
    setCentre(stateOf(body), relative ? Vector.add(body.position, centre) : centre)
  },

  /** With `updateVelocity`, the move also becomes its velocity, and a static body pushes and carries what it meets. */
  setPosition(body: Body, position: Vector, updateVelocity?: boolean): void {
    const state = stateOf(body)
    const { x, y } = state
    if (!setPosition(state, position) || !updateVelocity) return
    body.positionPrev = { x, y }
    state.hasVelocityFromMoves = true
  },

  setAngle(body: Body, angle: number, updateVelocity?: boolean): void {
    const before = body.angle
    if (!setAngle(stateOf(body), angle) || !updateVelocity) return
    writerOf(body, 'anglePrev', before).anglePrev = before
    stateOf(body).hasVelocityFromMoves = true
  },

  translate(body: Body, translation: Vector, updateVelocity?: boolean): void {
    if (!acceptsVector(body, 'translation', translation)) return
    const { x, y } = stateOf(body)
    Body.setPosition(body, { x: x + +translation.x, y: y + +translation.y }, updateVelocity)
  },

  /** About its own position, unless a point is given. */
  rotate(body: Body, rotation: number, point?: Vector | null, updateVelocity?: boolean): void {
    if (!acceptsNumber(body, 'rotation', rotation) || (point && !acceptsVector(body, 'point', point))) return
    if (point) Body.setPosition(body, Vector.rotateAbout(body.position, +rotation, point), updateVelocity)
    Body.setAngle(body, body.angle + +rotation, updateVelocity)
  },

  /** Along the world's axes, and about its own position unless a point is given. */
  scale: (body: Body, scaleX: number, scaleY: number, point?: Vector): void =>
    scale(stateOf(body), scaleX, scaleY, point),

  getVelocity: (body: Body): Vector => Vector.clone(body.velocity),
  getSpeed: (body: Body): number => body.speed,
  getAngularVelocity: (body: Body): number => body.angularVelocity,
  getAngularSpeed: (body: Body): number => body.angularSpeed,
  setVelocity: (body: Body, velocity: Vector): void => void (body.velocity = velocity),
  setSpeed: (body: Body, speed: number): void => void (writerOf(body, 'speed', speed).speed = speed),
  setAngularVelocity: (body: Body, velocity: number): void =>
    void (writerOf(body, 'angularVelocity', velocity).angularVelocity = velocity),
  setAngularSpeed: (body: Body, speed: number): void =>
    void (writerOf(body, 'angularSpeed', speed).angularSpeed = speed),

  /** Adds to `force`, and to `torque` if the point is off the centre of mass. */
  applyForce(body: Body, point: Vector, force: Vector): void {
    const state = stateOf(body)
    // Most forces are applied at the body's own `position`, which then need not be read.
    const isCentral = !!point && point === state.positionView
    if (!acceptsVector(body, 'force', force) || (!isCentral && !acceptsVector(body, 'point', point))) return
    const total = body.force
    total.x += +force.x
    total.y += +force.y
    const torque = isCentral ? 0 : (point.x - state.x) * force.y - (point.y - state.y) * force.x
    if (torque !== 0) body.torque += torque
  },

  /**
   * Moves one body by its own velocity, air friction and force, outside any engine. `Engine.update` does not call this.
   */
  update(body: Body, deltaTime = BASE_DELTA, ..._unused: number[]): void {
    const time = deltaTime * body.timeScale
    const deltaRatio = time / BASE_DELTA
    const advanced = (speed: number, acceleration: number): number =>
      speed * (1 - body.frictionAir * deltaRatio) + acceleration * time * BASE_DELTA
    const { velocity, force, inverseMass } = body
    body.velocity = { x: advanced(velocity.x, force.x * inverseMass), y: advanced(velocity.y, force.y * inverseMass) }
    Body.setAngularVelocity(body, advanced(body.angularVelocity, body.torque * body.inverseInertia))
    body.position = Vector.add(body.position, Vector.mult(velocity, deltaRatio))
    Body.setAngle(body, body.angle + body.angularVelocity * deltaRatio)
  },

  /** Has nothing to do, since velocities are right whenever they are read. */
  updateVelocities(_body: Body): void {},
}
