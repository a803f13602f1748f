import type { Body } from '../bodies/body'
import { At } from '../bodies/outline'
import { stateOf } from '../bodies/state'
import type { Bounds } from '../geometry/bounds'
import { Vector } from '../geometry/vector'
import { Common } from '../support/common'
import { acceptsNumber, acceptsVector } from '../support/input'
import { boundsMargin, boundsOverlap } from './bounds-tests'
import { Collision } from './collision'
import { contains } from './convex'
import { nearBox } from './packed-bounds'
import { Ray } from './rays'

/** Where a ray first meets a body. `normal` points out of its surface. */
export interface RayCollision extends Collision {
  /** The part that was hit, as are `bodyA` and `bodyB`. */
  body: Body
  /** The start of the ray, if that is inside the body. */
  point: Vector
  /** From the start of the ray. */
  distance: number
}

const RAY = { label: 'Query.ray' }

/**
 * Searches in a list of bodies, which need not be in a world. Filters are ignored, and results keep the list's order.
 */
export const Query = {
  /** A collision for each of the bodies that `body` overlaps or rests on. If it is a compound, it counts as its hull. */
  collides(body: Body, bodies: Body[]): Collision[] {
    const own = stateOf(body)
    const box = own.worldCoordinates
    const margin = boundsMargin(box)
    const left = box[At.MinX] - margin
    const top = box[At.MinY] - margin
    const right = box[At.MaxX] + margin
    const bottom = box[At.MaxY] + margin
    const found: Collision[] = []
    for (const other of nearBox(bodies, left, top, right, bottom)) {
      const { parts } = stateOf(other).body as Body
      let collision: Collision | null = null
      for (let k = parts.length > 1 ? 1 : 0; k < parts.length && !collision; k++) {
        collision = Collision.collides(parts[k], own.body as Body)
      }
      if (collision) found.push(collision)
    }
    return found
  },

  ray(bodies: Body[], start: Vector, end: Vector, width = 0): RayCollision[] {
    // matter-js makes a body for each ray. Drawing what that draws keeps seeded programs on the same sequence.
    Common.nextId()
    Common.random()
    if (
      !acceptsVector(RAY, 'start', start) ||
      !acceptsVector(RAY, 'end', end) ||
      !acceptsNumber(RAY, 'width', width ?? 0)
    )
      return []
    return new Ray(start, end, Common.clamp(+width, 0, 1e9))
      .cast(bodies)
      .map(({ part: { body }, point, normal, distance }) => {
        const support = { x: point.x, y: point.y, index: -1, body, isInternal: false }
        const { parent } = body
        return {
          pair: null,
          collided: true,
          body,
          bodyA: body,
          bodyB: body,
          parentA: parent,
          parentB: parent,
          point,
          distance,
          depth: 0,
          normal,
          tangent: Vector.perp(normal),
          penetration: Vector.create(),
          supports: [support, support],
          supportCount: 1,
        }
      })
  },

  /** The bodies whose bounds overlap a box, or with `outside` the others. */
  region(bodies: Body[], { min, max }: Bounds, outside?: boolean): Body[] {
    const { x: left, y: top } = min
    const { x: right, y: bottom } = max
    const overlaps = (body: Body): boolean => boundsOverlap(stateOf(body).worldCoordinates, 0, left, top, right, bottom)
    return outside
      ? bodies.filter((body) => !overlaps(body))
      : nearBox(bodies, left, top, right, bottom).filter(overlaps)
  },

  /** The bodies that contain a point. */
  point(bodies: Body[], { x, y }: Vector): Body[] {
    return nearBox(bodies, x, y, x, y).filter((body) =>
      stateOf(body).collidingParts.some((part) => contains(part, x, y)),
    )
  },
}
