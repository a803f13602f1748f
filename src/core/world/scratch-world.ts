import type { BodyCore } from '../body/body-core'
import type { SubShape } from '../body/sub-shape'
import { coreOf, findCore } from '../hidden'
import type { Factory } from './context'
import { WorldCore } from './world-core'

/**
 * A world of two bodies, for asking the kernel about shapes that are in no world, in different worlds, or
 * away from their own places. The shapes and their own bodies are left as they are.
 */
export class ScratchWorld {
  readonly core: WorldCore
  private readonly holders: readonly BodyCore[]

  constructor(factory: Factory) {
    this.core = findCore(factory.world(), WorldCore)!
    this.holders = [coreOf(factory.body()), coreOf(factory.body())]
    for (const { body } of this.holders) this.core.world.addBody(body)
  }

  /** Takes on the scale, the friction model and the contact materials of another. */
  imitate({ tables }: WorldCore): void {
    this.core.tables.settings.copyFrom(tables.settings)
    this.core.tables.materials.copyFrom(tables.materials)
  }

  /** Gives one of the two bodies shapes, and fields of a `Body` such as its pose. Its colliders are made by the next flush. */
  place(index: 0 | 1, fields: object, subShapes: readonly SubShape[]): BodyCore {
    const holder = this.holders[index]
    Object.assign(holder.body, fields)
    holder.setSubShapes(subShapes)
    return holder
  }

  /** Runs a test on what has been placed, and then lets go of the shapes. */
  run<Result>(test: () => Result): Result {
    try {
      this.core.tables.flush()
      return test()
    } finally {
      for (const holder of this.holders) holder.setSubShapes([])
      this.core.tables.flush()
    }
  }
}
