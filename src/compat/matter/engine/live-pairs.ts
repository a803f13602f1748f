import { attachCore, findCore } from '../../../core/hidden'
import type { Collision } from '../collision/collision'
import { Detector } from '../collision/detector'
import type { Pair } from '../collision/pair'
import type { Pairs } from '../collision/pairs'
import type { PairTable } from './pair-table'
import { startedSimulationOf } from './state'

/** Leads from a `pairs` or a `detector` to its engine. Closures in its accessors would keep a dropped world for longer. */
class EngineReference {
  constructor(public engine: object) {}
}

const tableOf = (owner: object): PairTable | undefined => {
  const reference = findCore(owner, EngineReference)
  return reference && startedSimulationOf(reference.engine)?.pairs.track()
}

const listOf = (owner: object): Pair[] => tableOf(owner)?.all ?? []

const live = (get: (owner: object) => unknown, set?: (owner: object) => void): PropertyDescriptor => ({
  enumerable: true,
  configurable: true,
  get(this: object): unknown {
    return get(this)
  },
  set(this: object): void {
    set?.(this)
  },
})

const PAIRS = {
  table: live(
    (pairs) => Object.fromEntries(listOf(pairs).map((pair) => [pair.id, pair])),
    // `Pairs.clear` writes this one.
    (pairs) => tableOf(pairs)?.reset(),
  ),
  list: live(listOf),
  collisionStart: live((pairs) => tableOf(pairs)?.started ?? []),
  collisionActive: live((pairs) => tableOf(pairs)?.active ?? []),
  collisionEnd: live((pairs) => tableOf(pairs)?.ended ?? []),
}

const DETECTOR = { collisions: live((detector): Collision[] => listOf(detector).map((pair) => pair.collision)) }

function attach(owner: object, engine: object, fields: PropertyDescriptorMap): void {
  const reference = findCore(owner, EngineReference) ?? attachCore(owner, new EngineReference(engine))
  reference.engine = engine
  Object.defineProperties(owner, fields)
}

/** Gives an engine its `pairs` and `detector`, whose lists are worked out when they are read. */
export function attachLivePairs(
  engine: { pairs: Pairs; detector: Detector },
  pairs: Partial<Pairs> = {},
  detector: Detector = Detector.create(),
): void {
  attach(pairs, engine, PAIRS)
  attach(detector, engine, DETECTOR)
  engine.pairs = detector.pairs = pairs as Pairs
  engine.detector = detector
}
