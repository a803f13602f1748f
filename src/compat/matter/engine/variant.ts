// How an engine that stands in for a fork of matter-js differs from the others.
import type { BodyData } from '../bodies/body-data'
import type { FilterRule } from './replaced-filter'

export interface Variant<Engine = never> {
  /** The fork's own modules, whose settings apply in place of ours. */
  readonly Resolver: { _restingThresh: number }
  readonly Detector: FilterRule
  /** Runs in each update, after the `beforeUpdate` listeners. */
  beforeMove(engine: Engine): void
  /** Says for which parts `collisionActive` would reach any of the program's code. Null stands for all of them. */
  heardParts(engine: Engine): ((part: BodyData) => boolean) | null
}

/** A property, so that it is found through a proxy too. */
const VARIANT = Symbol('variant')

export function setVariant<Engine extends object>(engine: Engine, variant: Variant<Engine>): void {
  Object.defineProperty(engine, VARIANT, { value: variant, configurable: true })
}

export const variantOf = <Engine extends object>(engine: Engine): Variant<Engine> | undefined =>
  (engine as { [VARIANT]?: Variant<Engine> })[VARIANT]
