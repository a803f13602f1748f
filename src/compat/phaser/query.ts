// The fork's `Query`.
import type { Body } from '../matter/bodies/body'
import { Collision } from '../matter/collision/collision'
import { Query } from '../matter/collision/query'
import { type Fork, numberedBy } from './fork'

const ours = { ...Query }
const { collides } = Collision

/** Phaser tells which side of a collision is the other body by looking for the compound itself, so its hull is used. */
function collideHull(compound: Body, { parts }: Body): Collision | never[] {
  for (let i = parts.length > 1 ? 1 : 0; i < parts.length; i++) {
    const collision = collides(parts[i], compound)
    if (collision) return collision
  }
  return []
}

export function queryMethods(fork: Fork): object {
  return {
    ...ours,
    ray: numberedBy(fork, ours.ray),

    /** The list may hold the body itself. */
    collides(body: Body, bodies: Body[]): Collision[] {
      const others = bodies.includes(body) ? bodies.filter((other) => other !== body) : bodies
      return body.parts.length > 1 ? others.flatMap((other) => collideHull(body, other)) : ours.collides(body, others)
    },
  }
}
