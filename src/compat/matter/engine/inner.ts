// What ties an engine, which is plain data, to its simulation.
import { Detector } from '../collision/detector'
import type { Collision } from '../collision/collision'
import type { Pair } from '../collision/pair'
import type { Pairs } from '../collision/pairs'
import type { Loose } from '../support/loose'
import type { Engine } from './engine'
import { Simulation } from './simulation'
import type { Tracker } from './tracker'

const INNER = Symbol('simulation')

/** Made on first use, so that making an engine compiles nothing. */
export function simulationOf(engine: Engine): Simulation {
  const inner = (engine as Loose)[INNER]
  if (!inner) throw new TypeError(`Engine: expected an engine from Engine.create, got ${typeof engine}.`)
  return (inner.simulation ??= new Simulation(engine))
}

export const startedSimulationOf = (engine: Engine): Simulation | null => (engine as Loose)[INNER]?.simulation

/** Gives an engine its `pairs` and `detector`, whose lists are worked out when they are read. */
export function equip(engine: Engine, pairs: Partial<Pairs> = {}, detector: Detector = Detector.create()): void {
  // Writable, or a reactive framework's proxy could not hand out its own wrapper of it.
  Object.defineProperty(engine, INNER, { value: { simulation: null }, writable: true })
  const read = (pick: (tracker: Tracker) => Pair[]): Pair[] => {
    const simulation = startedSimulationOf(engine)
    return simulation ? pick(simulation.tracker) : []
  }
  const define = (target: object, name: string, get: () => unknown, set: () => void = () => {}): void => {
    Object.defineProperty(target, name, { get, set, enumerable: true, configurable: true })
  }
  const list = (): Pair[] => read((tracker) => tracker.list)
  // `Pairs.clear` writes this one.
  define(
    pairs,
    'table',
    () => Object.fromEntries(list().map((pair) => [pair.id, pair])),
    () => startedSimulationOf(engine)?.tracker.restart(),
  )
  define(pairs, 'list', list)
  define(pairs, 'collisionStart', () => read((tracker) => tracker.started))
  define(pairs, 'collisionActive', () => read((tracker) => tracker.continuing))
  define(pairs, 'collisionEnd', () => read((tracker) => tracker.ended))
  define(detector, 'collisions', (): Collision[] => list().map((pair) => pair.collision))
  engine.pairs = detector.pairs = pairs as Pairs
  engine.detector = detector
}
