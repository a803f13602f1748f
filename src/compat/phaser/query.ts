// The fork's `Query`.
import type { Body } from '../matter/bodies/body'
import type { Collision } from '../matter/collision/collision'
import { Query } from '../matter/collision/query'
import { type Fork, numberedBy } from './fork'

const ours = { ...Query }

export function queryMethods(fork: Fork): object {
  return {
    ...ours,
    ray: numberedBy(fork, ours.ray),

    /** The list may hold the body itself. */
    collides(body: Body, bodies: Body[]): Collision[] {
      return ours.collides(body, bodies.includes(body) ? bodies.filter((other) => other !== body) : bodies)
    },
  }
}
