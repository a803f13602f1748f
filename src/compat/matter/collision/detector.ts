import type { Body } from '../bodies/body'
import type { ICollisionFilter } from '../bodies/body-data'
import { At } from '../bodies/outline'
import { type BodyState, stateOf } from '../bodies/state'
import { Common } from '../support/common'
import { boundsMargin } from './bounds-tests'
import { Collision } from './collision'
import type { Pairs } from './pairs'

export interface Detector {
  bodies: Body[]
  /** What the last call of `Detector.collisions` found. */
  collisions: Collision[]
  /** Where to find collision records to reuse. */
  pairs: Pairs | null
}

export type IDetectorOptions = Partial<Detector>

/** A body, and a box round all that it could touch. */
interface Entry {
  body: Body
  state: BodyState
  left: number
  top: number
  right: number
  bottom: number
}

function entryOf(body: Body): Entry {
  const state = stateOf(body)
  const box = state.worldCoordinates
  const margin = boundsMargin(box)
  const [left, top] = [box[At.MinX] - margin, box[At.MinY] - margin]
  return { body: state.body as Body, state, left, top, right: box[At.MaxX] + margin, bottom: box[At.MaxY] + margin }
}

function collideParts({ parts }: Body, { parts: others }: Body, pairs: Pairs | undefined, found: Collision[]): void {
  for (let i = parts.length > 1 ? 1 : 0; i < parts.length; i++) {
    for (let k = others.length > 1 ? 1 : 0; k < others.length; k++) {
      const collision = Collision.collides(parts[i], others[k], pairs)
      if (collision) found.push(collision)
    }
  }
}

/** Finds the collisions within a list of bodies. `Engine.update` has its own broadphase and does not call this. */
export const Detector = {
  create(options?: IDetectorOptions): Detector {
    return Common.extend({ bodies: [], collisions: [], pairs: null }, false, options)
  },

  setBodies(detector: Detector, bodies: Body[]): void {
    detector.bodies = [...bodies]
  },

  clear(detector: Detector): void {
    Object.assign(detector, { bodies: [], collisions: [] })
  },

  /** One for each two parts that overlap, unless their filters differ or both bodies are static or asleep. */
  collisions(detector: Detector): Collision[] {
    const found: Collision[] = []
    const sorted = detector.bodies.map(entryOf).sort((a, b) => a.left - b.left)
    for (let i = 0; i < sorted.length; i++) {
      const a = sorted[i]
      for (let k = i + 1; k < sorted.length && sorted[k].left <= a.right; k++) {
        const b = sorted[k]
        if (a.bottom < b.top || b.bottom < a.top || (a.state.isStaticOrAsleep && b.state.isStaticOrAsleep)) continue
        if (!Detector.canCollide(a.body.collisionFilter, b.body.collisionFilter)) continue
        collideParts(a.body, b.body, detector.pairs ?? undefined, found)
      }
    }
    return (detector.collisions = found)
  },

  /** Two filters that both lack a `group` do not collide, as in matter-js. */
  canCollide(a: ICollisionFilter, b: ICollisionFilter): boolean {
    if (a.group === b.group && a.group !== 0) return a.group! > 0
    return (a.category! & b.mask!) !== 0 && (b.category! & a.mask!) !== 0
  },
}
