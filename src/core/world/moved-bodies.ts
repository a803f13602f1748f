import { listItem } from '../../bridge/lists'
import type { BodyCore } from '../body/body-core'
import type { Tables } from '../sync/tables'

/** Those that are awake, or fell asleep in the last step. The visitor must not use the world. */
export function eachMovedBody({ kernel, bodies }: Tables, visit: (core: BodyCore) => void): void {
  const count = kernel.exports.listMovedBodies()
  const data = kernel.exports.listData()
  for (let i = 0; i < count; i++) {
    const core = bodies.at(listItem(kernel, data, i))
    if (core) visit(core)
  }
}
