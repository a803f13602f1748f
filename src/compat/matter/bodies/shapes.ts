// Turns the outlines of a body's parts into the shapes of the engine's body.
import { Vec2 } from '../../../2d/maths/vec2'
import { Circle, Polygon, type Shape } from '../../../2d/shapes'
import { PrivateFieldsOn } from '../../../core/hidden'
import type { ContactCursor, PosedShape } from '../engine-access'
import { ORIGIN, type Vector } from '../geometry/vector'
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
  cursor.find(a.root.motion, a.shape, b.root.motion, b.shape) ? cursor : null

function copyPoints(from: Vector[], to: Vec2[]): void {
  if (to.length > from.length) to.length = from.length
  for (let i = 0; i < from.length; i++) (to[i] ??= new Vec2()).set(from[i].x, from[i].y)
}

/** Edits the part's shape in place if it is still of the same kind, so that its contacts last. Returns its offset. */
function fitShape(part: BodyState): Vector {
  const { shape } = part
  const { figure } = part.outline
  const circle = figure.fitCircle(part.circleRadius)
  try {
    if (circle && shape instanceof Circle) shape.radius = circle.radius
    else if (!circle && shape instanceof Polygon) copyPoints(figure.hull, shape.vertices)
    else part.shape = PartField.attach(circle ? new Circle(circle.radius) : new Polygon(figure.hull), part)
    if (part.shape === shape) shape!.update()
  } catch {
    refuse(part.body, 'the area of a body that is to collide', 'above zero and finite', part.area)
    part.shape = null
  }
  return circle?.centre ?? ORIGIN
}

function haveSameShapes(a: readonly PosedShape[], b: readonly PosedShape[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i].shape !== b[i]?.shape) return false
  return a.length === b.length
}

function fitShapes(state: BodyState): PosedShape[] {
  if (state.root !== state) return []
  if (state.body.parts.length > 1) return state.collidingParts.flatMap(fitPart)
  return fitPart(state)
}

/** Empty for a part that cannot collide. */
function fitPart(part: BodyState): PosedShape[] {
  const offset = fitShape(part)
  return part.shape ? [{ offset, shape: part.shape }] : []
}

export function applyGeometry(state: BodyState): void {
  const { rigid } = state
  const fitted = fitShapes(state)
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
  for (let i = 0; i < before.length; i++) rigid.removeShape(before[i].shape)
  for (let i = 0; i < fitted.length; i++) {
    const { shape, offset } = fitted[i]
    rigid.addShape(shape, offset.x || offset.y ? offset : undefined)
  }
  applySensors(state)
}

export function applySensors({ shapes, isSensor }: BodyState): void {
  for (let i = 0; i < shapes.length; i++) shapes[i].shape.isTrigger = isSensor || partOf(shapes[i].shape)!.isSensor
}
