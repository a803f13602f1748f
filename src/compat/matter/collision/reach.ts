import type { BodyState } from '../bodies/state'

/** How far a shape may reach beyond the bounds of its vertices. A true circle bulges between them by up to 5 %. */
export const overhang = (box: number[]): number => 0.015 * (box[2] - box[0] + box[3] - box[1]) + 0.25

/** Whether a body or part may reach into a box. */
export function mayReach(state: BodyState, left: number, top: number, right: number, bottom: number): boolean {
  const box = state.placed
  const margin = overhang(box)
  return box[0] - margin <= right && left <= box[2] + margin && box[1] - margin <= bottom && top <= box[3] + margin
}

export function mayTouch(a: BodyState, b: BodyState): boolean {
  const box = a.placed
  const margin = overhang(box)
  return mayReach(b, box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin)
}
