// Moving, turning and scaling, of whole bodies and of the parts of compounds.
import * as polygon from '../geometry/polygon'
import { Vector } from '../geometry/vector'
import { acceptsNumber, acceptsVector, reject } from '../support/input'
import { computeInertia } from './mass'
import { toLocal } from './outline'
import type { BodyState } from './state'

const ORIGIN = { x: 0, y: 0 }

export function setPosition(state: BodyState, position: Vector): boolean {
  if (!acceptsVector(state.body, 'position', position)) return false
  const [x, y] = [+position.x, +position.y]
  if (state.root === state) state.moveTo(x, y)
  else {
    const offset = toLocal(state.root, { x, y })
    polygon.translate(state.outline.points, Vector.sub(offset, state.offset))
    state.offset = offset
    state.markReshaped()
  }
  return true
}

export function setAngle(state: BodyState, angle: number): boolean {
  if (!acceptsNumber(state.body, 'angle', angle)) return false
  if (state.root === state) state.turnTo(+angle)
  else {
    polygon.rotate(state.outline.points, angle - state.angle, state.offset)
    state.angleOffset = angle - state.root.angle
    state.markReshaped()
  }
  return true
}

export function setVelocity(state: BodyState, velocity: Vector): void {
  if (acceptsVector(state.body, 'velocity', velocity)) state.setVelocity(+velocity.x, +velocity.y)
}

/** Gives the body the velocity that would have brought it from there in the last update. */
export function setPositionPrev(state: BodyState, previous: Vector): void {
  const { x, y, deltaRatio } = state
  setVelocity(state, { x: (x - previous?.x) / deltaRatio, y: (y - previous?.y) / deltaRatio })
}

/** The body and the parts that are in its frame. */
const withParts = (state: BodyState): Set<BodyState> => new Set([state, ...state.collidingParts])

/** Moves the centre of mass and leaves the shape where it is. */
export function setCentre(state: BodyState, centre: Vector): void {
  if (!acceptsVector(state.body, 'centre', centre)) return
  const shift = toLocal(state.root, centre)
  if (state.root !== state) state.offset = shift
  else {
    state.moveTo(+centre.x, +centre.y)
    for (const member of withParts(state)) {
      polygon.translate(member.outline.points, shift, -1)
      if (member !== state) member.offset = Vector.sub(member.offset, shift)
      member.markReshaped()
    }
  }
}

/** Scales along the world's axes, about a point. The density stays the same. */
export function scale(state: BodyState, scaleX: number, scaleY: number, point?: Vector): void {
  const { body } = state
  const growth = Math.abs(scaleX * scaleY)
  if (!acceptsVector(body, 'scale', { x: scaleX, y: scaleY }) || (point && !acceptsVector(body, 'point', point))) return
  if (growth === 0) return void reject(body, 'scale', `must be other than zero, got (${scaleX}, ${scaleY})`)

  const stretch = ({ x, y }: Vector): Vector => ({ x: x * scaleX, y: y * scaleY })
  if (point) setPosition(state, Vector.add(point, stretch(Vector.sub(state.position, point))))
  const angle = scaleX === scaleY ? 0 : state.root.angle
  const pivot = state.root === state ? ORIGIN : state.offset
  const moved = (local: Vector): Vector =>
    Vector.add(pivot, Vector.rotate(stretch(Vector.rotate(Vector.sub(local, pivot), angle)), -angle))

  const members = withParts(state)
  for (const member of members) {
    member.outline.points = member.outline.points.map(moved)
    if (member !== state) member.offset = moved(member.offset)
    if (member.circleRadius)
      member.circleRadius = Math.abs(scaleX) === Math.abs(scaleY) ? member.circleRadius * Math.abs(scaleX) : null!
    member.area *= growth
    member.mass *= growth
    member.markReshaped()
  }
  for (const member of [...members].reverse()) computeInertia(member)
}
