// The islands: the connected parts of the constraint graph. Each awake dynamic body is in one, from step to step.
// A new link merges two at once. A lost link only marks its island, which is split a few steps later (Erin Catto,
// Simulation Islands). Until then its pieces are solved as one island, but each may fall asleep by itself.
import { allocate, release } from '../../base/memory'
import { Body } from '../../base/records/body'
import { Constraint } from '../../base/records/constraint'
import { Island } from '../../base/records/island'
import { world } from '../../base/records/world'

/** A pile loses links in every step, and splitting visits all of them. So an island waits a step for every so many bodies. */
const BODIES_PER_WAIT = 16
const MAX_WAIT = 64

/** Of an awake dynamic body. @inline */
export function islandOf(body: Body): Island {
  assert(body.island !== null)
  return changetype<Island>(body.island)
}

/** Of a constraint in the graph. @inline */
export function islandOfConstraint(constraint: Constraint): Island {
  return islandOf(constraint.bodyA.island ? constraint.bodyA : constraint.bodyB)
}

export function createIsland(): Island {
  return changetype<Island>(allocate(offsetof<Island>()))
}

/** Takes a body out of its island, if it has one. An island ends with its last body. */
export function leaveIsland(body: Body): void {
  const island = body.island
  if (!island) return
  const previous = body.previousInIsland
  const next = body.nextInIsland
  if (next) next.previousInIsland = previous
  if (previous) previous.nextInIsland = next
  else island.firstBody = next
  body.island = null
  body.strain = island.strain
  body.level = island.level
  island.constraintEnds -= body.constraintCount
  if (!--island.bodyCount) release(changetype<usize>(island), offsetof<Island>())
}

export function moveToIsland(body: Body, island: Island): void {
  leaveIsland(body)
  const next = island.firstBody
  if (next) next.previousInIsland = body
  body.nextInIsland = next
  body.previousInIsland = null
  body.island = island
  island.firstBody = body
  if (!island.bodyCount++) island.level = <u8>body.level
  island.constraintEnds += body.constraintCount
  island.strain = max(island.strain, body.strain)
}

/** Two awake dynamic bodies have been linked. The smaller island moves, so that n merges cost n log n at most. */
export function mergeIslands(a: Body, b: Body): void {
  if (a.island === b.island) return
  const isFirstKept = islandOf(a).bodyCount >= islandOf(b).bodyCount
  const kept = islandOf(isFirstKept ? a : b)
  const ended = islandOf(isFirstKept ? b : a)
  if (!kept.splitAt) kept.splitAt = ended.splitAt
  for (let left = ended.bodyCount; left > 0; left--) moveToIsland(changetype<Body>(ended.firstBody), kept)
}

/** A link between two dynamic bodies has left the graph. One of them may have left the island already. @inline */
export function noteLostLink(a: Body, b: Body): void {
  const island = a.island ? a.island : b.island
  if (island && !island.splitAt)
    island.splitAt = world.stepCount + 1 + min(MAX_WAIT, island.bodyCount / BODIES_PER_WAIT)
}
