// Gauss-Seidel converges slowly where a heavy body bears on a light one, and soft contacts are too soft for very
// small bodies. Islands with such a constraint are solved by themselves, in a higher tier with more substeps.
import { List, LIST_BYTES } from '../../base/list'
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Constraint } from '../../base/records/pair'
import { beginSearches, gatherIsland, island, isUnsearched } from '../islands'
import { census, colourList, contactColours, jointColours, OVERFLOW } from './graph'

export const TIERS = 3

/** Extra work that a step may spend, in constraints solved once more: this much, plus half of its usual work. */
const BUDGET = 4096

const promoted = changetype<List>(memory.data(LIST_BYTES, 4))

/** How many times the usual number of substeps a tier takes. @inline */
export function refinementOf(tier: i32): i32 {
  return 1 << (2 * tier)
}

/** Returns the budget that is left. */
function promoteIslands(colours: usize, demand: i32, budget: i32): i32 {
  for (let colour = 0; colour <= OVERFLOW; colour++) {
    const list = colourList(colours, colour)
    for (let i = 0; i < list.length; i++) {
      const constraint = list.at<Constraint>(i)
      if (<i32>constraint.demand !== demand) continue
      const seed = constraint.bodyA.kind === BodyType.Dynamic ? constraint.bodyA : constraint.bodyB
      if (!isUnsearched(seed) || !gatherIsland(seed, false, budget / (refinementOf(1) - 1))) continue
      let size = 0
      for (let k = 0; k < island.length; k++) size += island.at<Body>(k).constraintCount
      size = (size + 1) >> 1
      let tier = demand
      while (size * (refinementOf(tier) - 1) > budget) tier--
      budget -= size * (refinementOf(tier) - 1)
      for (let k = 0; tier && k < island.length; k++) {
        island.at<Body>(k).tier = <u8>tier
        promoted.push<Body>(island.at<Body>(k))
      }
    }
  }
  return budget
}

/** Returns one bit for each tier that has bodies. */
export function assignTiers(): i32 {
  let tiers = 1
  if (!census.demanding) return tiers
  let budget = BUDGET + (census.constraints >> 1)
  beginSearches()
  for (let demand = TIERS - 1; demand > 0; demand--) {
    budget = promoteIslands(contactColours, demand, promoteIslands(jointColours, demand, budget))
  }
  for (let i = 0; i < promoted.length; i++) tiers |= 1 << (<i32>promoted.at<Body>(i).tier)
  return tiers
}

export function clearTiers(): void {
  while (promoted.length) promoted.pop<Body>().tier = 0
}
