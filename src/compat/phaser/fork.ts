// Phaser's fork of matter-js, `Phaser.Physics.Matter.Matter`, as far as we use it.
import type { Body } from '../matter/bodies/body'
import type { Composite } from '../matter/composites/composite'
import type { FilterRule } from '../matter/engine/replaced-filter'
import type { Bounds } from '../matter/geometry/bounds'
import type { Vector } from '../matter/geometry/vector'
import { Common } from '../matter/support/common'
import type { Loose } from '../matter/support/loose'

/** A game may put an emitter of its own on a body, so nothing but `emit` is certain. */
export interface Emitter {
  listenerCount?(name: string): number
}

/** A body with the fields that the fork adds. */
export interface ForkBody extends Body {
  parts: ForkBody[]
  gameObject: Emitter | null
  /** The factors of the last `Body.scale`. */
  scale: Vector
  /** Where its position is within its bounds, as a share of their size. */
  centerOfMass: Vector
  /** The same in pixels. For a compound, its position when it was put together. */
  centerOffset: Vector
  gravityScale: Vector
  ignoreGravity: boolean
  ignorePointer: boolean
  attractors: unknown[]
  wrapBounds: Bounds | null
  onCollideCallback: unknown
  onCollideEndCallback: unknown
  onCollideActiveCallback: unknown
  onCollideWith: Record<number, unknown>
  setOnCollideWith(other: Body, callback?: unknown): ForkBody
  /** What the fork's solver carries from one update to the next. Games zero these when they reuse a body. */
  positionImpulse: Vector
  constraintImpulse: Vector & { angle: number }
}

/** Phaser's classes keep these very objects and look a method up at each call, so filling them switches all of it. */
export interface Fork {
  /** The names of the plugins that are installed. */
  used: string[]
  Body: { _totalProperties(body: Body): { mass: number; inertia: number } }
  Common: Pick<typeof Common, '_nextId' | 'extend'>
  Composite: typeof Composite
  Engine: {
    wrap(bodies: Body[], composites: Composite[]): void
    attractors(bodies: Body[]): void
    _bodiesApplyGravity(bodies: Loose[], gravity: Vector & { scale: number }): void
  }
  Resolver: { _restingThresh: number }
  Vertices: { centre(vertices: Vector[]): Vector }
  Collision: object
  Constraint: object
  Detector: FilterRule
  Pair: object
  Pairs: object
  Query: object
  Sleeping: object
  Svg: object
}

/**
 * Makes a function of `/matter` draw its ids from the fork, and leave no trace in `/matter`'s own ids or in its seeded
 * random numbers. A program may be using both.
 */
export function numberedBy<Args extends unknown[], Result>(
  fork: Fork,
  call: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    const { _nextId, _seed } = Common
    Common._nextId = fork.Common._nextId
    try {
      return call(...args)
    } finally {
      fork.Common._nextId = Common._nextId
      Common._nextId = _nextId
      Common._seed = _seed
    }
  }
}
