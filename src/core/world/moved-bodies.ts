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

/** Every body that is awake or that an edit is about to wake, and maybe some others. Null if there may be over `limit`. */
export function findAwakeBodies(tables: Tables, limit: number): Set<BodyCore> | null {
  const { kernel, bodies } = tables
  const { queue } = bodies
  // A kernel that was emptied for lack of memory lists none.
  if (tables.isEmptied || kernel.isCorrupt || queue.length + kernel.exports.listMovedBodies() > limit) return null
  const found = new Set<BodyCore>()
  eachMovedBody(tables, (core) => found.add(core))
  for (let i = 0; i < queue.length; i++) found.add(queue.at(i))
  return found
}
