import type { Geometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { RecentValues } from '../../core/recent-values'
import { BUILD } from '../../core/shape'
import { acceptsObject } from '../../core/validate'
import { toVec2, type Vec2, type Vec2Like } from '../maths/vec2'
import { checkSize } from './checks'
import type { Point } from './outline'
import { OutlineGeometry } from './outline-geometry'
import { Shape } from './shape'

function checkHalfExtents(box: Box, halfExtents: Vec2Like): void {
  acceptsObject(box, 'halfExtents', halfExtents, 'a Vec2')
  checkSize(box, 'halfExtents.x', halfExtents.x)
  checkSize(box, 'halfExtents.y', halfExtents.y)
}

function rectangle(x: number, y: number): OutlineGeometry {
  const corners = [
    { x: -x, y: -y },
    { x, y: -y },
    { x, y },
    { x: -x, y },
  ]
  return new OutlineGeometry(corners, 0).builtFrom({ halfExtents: corners[2] })
}

const recentBoxes = new RecentValues<OutlineGeometry>(256)

/** A rectangle centred on the shape's origin. */
export class Box extends Shape {
  /** Half of the width and of the height. */
  halfExtents: Vec2

  /** Keeps a `Vec2`, and copies any other vector. */
  constructor(halfExtents: Vec2Like) {
    super({ type: Shape.types.BOX })
    checkHalfExtents(this, halfExtents)
    this.halfExtents = toVec2(halfExtents)
    coreOf(this).build('halfExtents')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    checkHalfExtents(this, this.halfExtents)
    const { x, y } = this.halfExtents
    const key = [x, y]
    return recentBoxes.get(key) ?? recentBoxes.add(key, rectangle(x, y))
  }
}
