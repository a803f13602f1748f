// The flags of pairs that hold for one solve.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { PairFlag } from '../../base/records/codes'
import { Pair } from '../../base/records/pair'

const FLAGS = PairFlag.Driven | PairFlag.UnderShover | PairFlag.FrictionSpent

const flaggedPairs = sharedScratch<List>()

export function flagForSolve(pair: Pair, flag: PairFlag): void {
  if (!(pair.flags & FLAGS)) flaggedPairs.push<Pair>(pair)
  pair.flags |= flag
}

export function clearSolveFlags(): void {
  for (let i = 0; i < flaggedPairs.length; i++) flaggedPairs.at<Pair>(i).flags &= ~FLAGS
  flaggedPairs.length = 0
}
