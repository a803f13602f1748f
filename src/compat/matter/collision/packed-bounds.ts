// Games ask many questions of one list between updates. Its bounds are then quicker to search side by side in one array.
import type { Body } from '../bodies/body'
import { At, packedEdits } from '../bodies/outline'
import { isCurrent, poseStamp } from '../bodies/pose-clock'
import { stateOf } from '../bodies/state'
import { boundsOverlap } from './bounds-tests'

/** A shorter list is quicker to walk than to look up. */
export const MIN_LOOKUP_LENGTH = 24

export function haveSameBodies(known: Body[], bodies: Body[]): boolean {
  if (known.length !== bodies.length) return false
  for (let i = 0; i < known.length; i++) if (known[i] !== bodies[i]) return false
  return true
}

class PackedBounds {
  private bodies: Body[] = []
  /** Left, right, top and bottom of each body. */
  private readonly sides: number[] = []
  private stamp = NaN
  private edits = 0

  follow(bodies: Body[]): void {
    if (!haveSameBodies(this.bodies, bodies)) this.bodies = [...bodies]
    else if (isCurrent(this.stamp) && this.edits === packedEdits.count) return
    const { sides } = this
    for (let i = 0; i < bodies.length; i++) {
      const state = stateOf(bodies[i])
      const box = state.worldCoordinates
      state.outline.isPacked = true
      sides[4 * i] = box[At.MinX] - box[At.Bulge]
      sides[4 * i + 1] = box[At.MaxX] + box[At.Bulge]
      sides[4 * i + 2] = box[At.MinY] - box[At.Bulge]
      sides[4 * i + 3] = box[At.MaxY] + box[At.Bulge]
    }
    this.stamp = poseStamp()
    this.edits = packedEdits.count
  }

  overlapping(left: number, top: number, right: number, bottom: number): Body[] {
    const { sides, bodies } = this
    const found: Body[] = []
    for (let at = 0, end = 4 * bodies.length; at < end; at += 4) {
      if (sides[at] <= right && sides[at + 1] >= left && sides[at + 2] <= bottom && sides[at + 3] >= top)
        found.push(bodies[at >> 2])
    }
    return found
  }
}

/** Null for a list that has been seen only once, and may never be again. */
const packedLists = new WeakMap<Body[], PackedBounds | null>()

function packedBoundsOf(bodies: Body[]): PackedBounds | null {
  // During an update, nothing that is known of a pose lasts.
  if (bodies.length < MIN_LOOKUP_LENGTH || !isCurrent(poseStamp())) return null
  let packed = packedLists.get(bodies)
  if (!packed) packedLists.set(bodies, (packed = packed === null ? new PackedBounds() : null))
  packed?.follow(bodies)
  return packed
}

/** The bodies whose bounds overlap a box, or whose true circles may. */
export function nearBox(bodies: Body[], left: number, top: number, right: number, bottom: number): Body[] {
  return (
    packedBoundsOf(bodies)?.overlapping(left, top, right, bottom) ??
    bodies.filter((body) => {
      const box = stateOf(body).worldCoordinates
      return boundsOverlap(box, box[At.Bulge], left, top, right, bottom)
    })
  )
}
