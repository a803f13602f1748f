// Quick tests that rule out most parts before their shapes are looked at.
import { At } from '../bodies/outline'
import type { BodyState } from '../bodies/state'

/** In pixels. Shapes that are pressed together may be this far apart. */
export const RESTING_SEPARATION = 0.25

/** How far a shape may extend beyond the bounds of its vertices, or be from one that it rests on. */
export const boundsMargin = (box: number[]): number => box[At.Bulge] + RESTING_SEPARATION

/** Whether its bounds, grown by a margin, overlap a box. */
export const boundsOverlap = (
  box: number[],
  margin: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean =>
  box[At.MinX] - margin <= right &&
  left <= box[At.MaxX] + margin &&
  box[At.MinY] - margin <= bottom &&
  top <= box[At.MaxY] + margin

/** Whether two bodies or parts may overlap, or rest on each other. */
export function mayOverlap(a: BodyState, b: BodyState): boolean {
  const box = a.worldCoordinates
  const other = b.worldCoordinates
  const margin = boundsMargin(box) + boundsMargin(other)
  return boundsOverlap(other, margin, box[At.MinX], box[At.MinY], box[At.MaxX], box[At.MaxY])
}
