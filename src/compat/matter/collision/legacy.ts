// Modules that matter-js 0.20 still exports, although its own engine has moved on from most of them.
import type { Body } from '../bodies/body'
import { Common } from '../support/common'
import type { Loose } from '../support/loose'
import { RESTING_THRESHOLD } from '../support/units'
import { Collision } from './collision'
import { Pair } from './pair'

export interface Grid {
  bucketWidth: number
  bucketHeight: number
  /** The bodies that cover each cell. */
  buckets: Record<string, Body[]>
  /** Two bodies that share buckets, and how many they share. */
  pairs: Record<string, [Body, Body, number]>
  pairsList: [Body, Body, number][]
}

export type IGridDefinition = Partial<Grid>

function* cellsOf({ bucketWidth, bucketHeight }: Grid, { bounds: { min, max } }: Body): Generator<string> {
  for (let column = Math.floor(min.x / bucketWidth); column <= max.x / bucketWidth; column++) {
    for (let row = Math.floor(min.y / bucketHeight); row <= max.y / bucketHeight; row++) yield `C${column}R${row}`
  }
}

/** @deprecated A table of which bodies are near each other. `Engine.update` does not use it. */
export const Grid = {
  create(options?: IGridDefinition): Grid {
    return Common.extend({ bucketWidth: 48, bucketHeight: 48, buckets: {}, pairs: {}, pairsList: [] }, options)
  },

  /** Fills the grid afresh. Counts that are kept from one update to the next go wrong when a body changes type. */
  update(grid: Grid, bodies: Body[], ..._unused: Loose[]): void {
    Grid.clear(grid)
    for (const body of bodies) {
      for (const cell of cellsOf(grid, body)) {
        const bucket = (grid.buckets[cell] ??= [])
        for (const other of bucket) {
          if (!body.isStatic || !other.isStatic) (grid.pairs[Pair.id(body, other)] ??= [body, other, 0])[2]++
        }
        bucket.push(body)
      }
    }
    grid.pairsList = Object.values(grid.pairs)
  },

  clear(grid: Grid): void {
    Object.assign(grid, { buckets: {}, pairs: {}, pairsList: [] })
  },
}

/** @deprecated Use `Collision.collides`. */
export const SAT = {
  collides: (bodyA: Body, bodyB: Body, _previous?: Collision): Collision => Collision.collides(bodyA, bodyB)!,
}

/** The solver is the engine's, so of this module only the setting that programs tune is left. */
export const Resolver = {
  /** Slower impacts do not bounce, in px per 1/60 s. While it is 2, the engine picks a lower speed to suit gravity. */
  _restingThresh: RESTING_THRESHOLD,
}
