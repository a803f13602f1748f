// Moving, turning and scaling, of whole bodies and of the parts of compounds.
import * as polygon from '../geometry/polygon'
import { ORIGIN, Vector } from '../geometry/vector'
import { acceptsNumber, acceptsVector, reject } from '../support/input'
import { computeInertia } from './mass'
import { toLocal } from './outline'
import { poseStamp, rewindTo } from './pose-clock'
import type { BodyState } from './state'

/** A game may move one body between every two queries. Unless that has parts, no other's coordinates are then in doubt. */
function confineMove(state: BodyState, stampBefore: number): void {
  if (state.body.parts.length > 1) return
  state.outline.doubtPose()
  rewindTo(stampBefore)
}

export function setPosition(state: BodyState, position: Vector): boolean {
  if (!acceptsVector(state.body, 'position', position)) return false
  const x = +position.x
  const y = +position.y
  if (state.root === state) {
    const stamp = poseStamp()
    state.moveTo(x, y)
    confineMove(state, stamp)
  } else {
    const offset = toLocal(state.root, { x, y })
    polygon.translate(state.outline.editPoints(), Vector.sub(offset, state.offset))
    state.offset = offset
    state.markReshaped()
  }
  return true
}

export function setAngle(state: BodyState, angle: number): boolean {
  if (!acceptsNumber(state.body, 'angle', angle)) return false
  if (state.root === state) {
    const stamp = poseStamp()
    state.turnTo(+angle)
    confineMove(state, stamp)
  } else {
    polygon.rotate(state.outline.editPoints(), angle - state.angle, state.offset)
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

/** The parts that are in the body's frame, then the body. */
const withParts = (state: BodyState): BodyState[] =>
  state.body.parts.length < 2 ? [state] : [...state.collidingParts, state]

/** Moves the centre of mass and leaves the shape where it is. */
export function setCentre(state: BodyState, centre: Vector): void {
  if (!acceptsVector(state.body, 'centre', centre)) return
  const shift = toLocal(state.root, centre)
  if (state.root !== state) state.offset = shift
  else {
    state.moveTo(+centre.x, +centre.y)
    for (const member of withParts(state)) {
      polygon.translate(member.outline.editPoints(), shift, -1)
      if (member !== state) member.offset = Vector.sub(member.offset, shift)
      member.markReshaped()
    }
  }
}

/** Scales points that are in a frame which is turned by `angle`, along the world's axes. */
function stretch(points: Vector[], scaleX: number, scaleY: number, angle: number, pivot: Vector): void {
  polygon.rotate(polygon.scale(polygon.rotate(points, angle, pivot), scaleX, scaleY, pivot), -angle, pivot)
}

function scaleOutline(state: BodyState, scaleX: number, scaleY: number, pivot: Vector): void {
  const { outline, circleRadius } = state
  if (scaleX === scaleY) outline.ownFigure.zoom(scaleX, pivot, circleRadius)
  else stretch(outline.editPoints(), scaleX, scaleY, state.root.angle, pivot)
  if (circleRadius) state.circleRadius = Math.abs(scaleX) === Math.abs(scaleY) ? circleRadius * Math.abs(scaleX) : null!
  const growth = Math.abs(scaleX * scaleY)
  state.area *= growth
  state.mass *= growth
  state.markReshaped()
  computeInertia(state)
}

/** Scales along the world's axes, about a point. The density stays the same. */
export function scale(state: BodyState, scaleX: number, scaleY: number, point?: Vector): void {
  const { body } = state
  if (!acceptsVector(body, 'scale', { x: scaleX, y: scaleY }) || (point && !acceptsVector(body, 'point', point))) return
  if (scaleX * scaleY === 0) return void reject(body, 'scale', `must be other than zero, got (${scaleX}, ${scaleY})`)

  if (point) setPosition(state, polygon.scale([state.position], scaleX, scaleY, point)[0])
  const pivot = state.root === state ? ORIGIN : state.offset
  if (body.parts.length > 1) {
    const angle = scaleX === scaleY ? 0 : state.root.angle
    for (const part of state.collidingParts) {
      stretch([part.offset], scaleX, scaleY, angle, pivot)
      scaleOutline(part, scaleX, scaleY, pivot)
    }
  }
  scaleOutline(state, scaleX, scaleY, pivot)
}
