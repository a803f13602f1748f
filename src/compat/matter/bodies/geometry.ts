// Giving a body new vertices or parts.
import * as polygon from '../geometry/polygon'
import { ORIGIN, Vector } from '../geometry/vector'
import { acceptsVector, refuse } from '../support/input'
import type { BodyData } from './body-data'
import { centredFigure, cornerAt, Figure } from './figure'
import { computeInertia } from './mass'
import { toLocal, toWorld } from './outline'
import { type BodyState, Edit, findState, stateOf } from './state'
import { setCentre } from './transform'
import { releaseVertices } from './views'

/** Centres the vertices on the body's position. They are taken as turned already, whatever the body's angle. */
export function setVertices(state: BodyState, vertices: Vector[]): void {
  const { body, outline } = state
  if (!(vertices?.length > 0)) return void refuse(body, 'vertices', 'a list of points', vertices)
  for (let i = 0; i < vertices.length; i++) if (!acceptsVector(body, 'vertices', vertices[i])) return
  const figure = centredFigure(vertices)
  if (vertices !== state.vertexViews || vertices.length !== outline.points.length) releaseVertices(state)
  outline.figure = figure
  const { angle } = state.root
  if (angle !== 0) polygon.rotate(outline.editPoints(), -angle, ORIGIN)
  if (state.root !== state) polygon.translate(outline.editPoints(), state.offset)
  state.area = polygon.area(outline.points)
  state.mass = state.density * state.area
  state.markReshaped()
  computeInertia(state)
}

/** Makes a body a part of `root`, or with itself as the root a whole body again, where it stands. */
function reparent(part: BodyState, root: BodyState): void {
  const { root: from, position, angle } = part
  const points = part.outline.editPoints()
  polygon.translate(polygon.rotate(points, from.angle, ORIGIN), from.position)
  from.markEdited(Edit.Geometry)
  part.root = root
  part.body.parent = root.body
  part.rigid.position = position
  part.rigid.angle = angle
  part.offset = toLocal(root, position)
  part.angleOffset = angle - root.angle
  polygon.rotate(polygon.translate(points, root.position, -1), -root.angle, ORIGIN)
  part.markReshaped()
}

/** The parts stay where they are, and the body's position moves to their centre of mass. */
export function setParts(state: BodyState, bodies: BodyData[], autoHull: boolean): void {
  const { body } = state
  if (!Array.isArray(bodies) || !bodies.every(findState)) {
    return void refuse(body, 'parts', 'a list of bodies', bodies)
  }
  const parts = [...new Set(bodies.map(stateOf))].filter((part) => part !== state)
  for (const old of state.collidingParts) if (old !== state && !parts.includes(old)) reparent(old, old)
  for (const part of parts) if (part.root !== state) reparent(part, state)
  body.parts.length = 1
  for (const part of parts) body.parts.push(part.body)
  state.markEdited(Edit.All)
  if (parts.length === 0) return

  if (autoHull) {
    releaseVertices(state)
    state.outline.figure = new Figure(polygon.hull(parts.flatMap((part) => part.outline.points)).map(cornerAt))
    state.outline.invalidate()
  }
  const sum = (term: (part: BodyState) => number): number => parts.reduce((total, part) => total + term(part), 0)
  // Static parts weigh the same, as in matter-js. Levels have been laid out around the centre that this gives.
  const weight = ({ body: { mass } }: BodyState): number => (mass > 0 && mass < Infinity ? mass : 1)
  const moment = { x: sum((part) => weight(part) * part.offset.x), y: sum((part) => weight(part) * part.offset.y) }
  setCentre(state, toWorld(state, Vector.div(moment, sum(weight))))
  state.area = sum((part) => part.area)
  state.mass = sum((part) => part.mass)
  state.density = state.mass / state.area || state.density
  computeInertia(state)
}
