// The shape that a body or part collides as, where it stands: a true circle, or else the hull of its vertices.
import type { FittedCircle } from '../bodies/figure'
import { At } from '../bodies/outline'
import type { BodyState } from '../bodies/state'
import type { Vector } from '../geometry/vector'

/** In the frame of its root. */
export const circleOf = (part: BodyState): FittedCircle | null => part.outline.figure.fitCircle(part.circleRadius)

/** These take a part's `worldCoordinates`, and a point in the frame of its root. */
export const worldX = (at: number[], { x, y }: Vector): number => at[At.X] + (x * at[At.Cosine] - y * at[At.Sine])
export const worldY = (at: number[], { x, y }: Vector): number => at[At.Y] + (x * at[At.Sine] + y * at[At.Cosine])

/** Whether a point is in the shape, on its surface, or no further out than the margin. */
export function contains(part: BodyState, pointX: number, pointY: number, margin = 0): boolean {
  const at = part.worldCoordinates
  const x = (pointX - at[At.X]) * at[At.Cosine] + (pointY - at[At.Y]) * at[At.Sine]
  const y = (pointY - at[At.Y]) * at[At.Cosine] - (pointX - at[At.X]) * at[At.Sine]
  const circle = circleOf(part)
  if (circle) {
    const { centre, radius } = circle
    return (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= (radius + margin) * (radius + margin)
  }
  const { hull } = part.outline.figure
  let from = hull[hull.length - 1]
  for (let i = 0; i < hull.length; from = hull[i++]) {
    const edgeX = hull[i].x - from.x
    const edgeY = hull[i].y - from.y
    const inside = edgeX * (y - from.y) - edgeY * (x - from.x)
    if (!(inside >= 0 || inside * inside <= margin * margin * (edgeX * edgeX + edgeY * edgeY))) return false
  }
  return hull.length > 2
}
