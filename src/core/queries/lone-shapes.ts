import type { BodyCore } from '../body/body-core'
import type { SubShape } from '../body/sub-shape'
import type { Dimension } from '../dimension'
import { coreOf } from '../hidden'
import { type BareFactory, BareWorld } from '../world/bare-world'
import type { Queries } from './queries'

/** For queries on shapes that are in no world. It keeps the last ones, so that asking again copies no geometry. */
export class LoneShapes {
  private made: { world: BareWorld; holder: BodyCore } | undefined
  private shown: readonly SubShape[] = []

  constructor(
    readonly dimension: Dimension,
    private readonly factory: BareFactory,
  ) {}

  /** The queries of a world that has nothing but these, each placed from its origin. Use them before the next call. */
  show(subShapes: readonly SubShape[]): Queries {
    const { world, holder } = (this.made ??= this.make())
    if (subShapes !== this.shown) holder.setSubShapes([...subShapes])
    this.shown = subShapes
    world.core.tables.flush()
    return world.core.queries
  }

  private make(): { world: BareWorld; holder: BodyCore } {
    const world = new BareWorld('PlacedShape', this.dimension, this.factory)
    const body = this.factory.body()
    world.addBody(body)
    return { world, holder: coreOf(body) }
  }
}
