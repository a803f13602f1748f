// Turns the outlines of a body's parts into the shapes of the engine's body.
import { Vec2 } from '../../../2d/maths/vec2'
import { Circle, Polygon, type Shape } from '../../../2d/shapes'
import { PrivateFieldsOn } from '../../../core/hidden'
import type { ContactCursor, PosedShape } from '../engine-access'
import type { Vector } from '../geometry/vector'
import { refuse } from '../support/input'
import { type BodyState, Edit } from './state'

/** Gives a shape a private field that leads back to the body or part that it was made for. */
class PartField extends PrivateFieldsOn {
  readonly #part: BodyState

  constructor(shape: Shape, part: BodyState) {
    super(shape)
    this.#part = part
  }

  static attach(shape: Shape, part: BodyState): Shape {
    new PartField(shape, part)
    return shape
  }

  static read(shape: object): BodyState | undefined {
    return #part in shape ? shape.#part : undefined
  }
}

/** Undefined for a shape that the program added through `Native`. */
export const partOf: (shape: Shape) => BodyState | undefined = PartField.read

/** Selects the solver's contact between two parts. */
export const findContact = (cursor: ContactCursor, a: BodyState, b: BodyState): ContactCursor | null =>
  cursor.find(a.root.rigid, a.shape, b.root.rigid, b.shape) ? cursor : null

const ORIGIN = { x: 0, y: 0 }

function copyPoints(from: Vector[], to: Vec2[]): void {
  if (to.length > from.length) to.length = from.length
  for (let i = 0; i < from.length; i++) (to[i] ??= new Vec2()).set(from[i].x, from[i].y)
}

/** Edits the part's shape in place if it is still of the same kind, so that its contacts last. Returns its offset. */
function fitShape(part: BodyState): Vector {
  const { shape, outline } = part
  const circle = outline.fitCircle(part.circleRadius)
  try {
    if (circle && shape instanceof Circle) shape.radius = circle.radius
    else if (!circle && shape instanceof Polygon) copyPoints(outline.hull, shape.vertices)
    else part.shape = PartField.attach(circle ? new Circle(circle.radius) : new Polygon(outline.hull), part)
    if (part.shape === shape) shape!.update()
  } catch {
    refuse(part.body, 'the area of a body that is to collide', 'above zero and finite', part.area)
    part.shape = null
  }
  return circle?.centre ?? ORIGIN
}

function haveSameShapes(a: PosedShape[], b: PosedShape[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i].shape !== b[i]?.shape) return false
  return a.length === b.length
}

export function applyGeometry(state: BodyState): void {
  const { rigid } = state
  const fitted: PosedShape[] = []
  for (const part of state.root === state ? state.collidingParts : []) {
    const offset = fitShape(part)
    if (part.shape) fitted.push({ offset, shape: part.shape })
  }
  const before = state.shapes
  state.shapes = fitted
  // It stays queued, so that a later edit does not queue it twice.
  state.edits = state.edits & ~Edit.Geometry || Edit.Surface
  if (haveSameShapes(before, fitted)) {
    for (let i = 0; i < fitted.length; i++) {
      const { x, y } = fitted[i].offset
      if (x !== before[i].offset.x || y !== before[i].offset.y) rigid.shapeOffsets[i].set(x, y)
    }
    return
  }
  for (const { shape } of before) rigid.removeShape(shape)
  for (const { shape, offset } of fitted)
    rigid.addShape(shape, offset.x || offset.y ? new Vec2(offset.x, offset.y) : undefined)
  applySensors(state)
}

export function applySensors(state: BodyState): void {
  for (const { shape } of state.shapes) shape.isTrigger = state.isSensor || partOf(shape)!.isSensor
}
