/**
 * Counts the edits made to shapes and materials. Any number of worlds may use one, and it refers to none of them, so
 * that it keeps none alive. A world looks for what has changed when a count has moved.
 */
export const sharedEdits = {
  shapes: 0,
  /** Of heightfields, in place. These need not count among those of `shapes`. */
  cells: 0,
  materials: 0,
  /** Of any body, by a write or by going back to a snapshot. It is for what is kept of a pose between steps. */
  poses: 0,
}
