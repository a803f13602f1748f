// The options of saving and loading, and their checks.
import type { Dimension } from '../dimension'
import { shapeFrom } from '../body/sub-shape'
import type { ShapeBase } from '../shape'
import { checkOptions, refuse } from '../validate'
import { isRecord } from './fields'

/* eslint-disable @typescript-eslint/no-explicit-any -- users' own data, which only they can give a type */

export interface SaveOptions<Shape> {
  /** Shapes that the other side has too, by name. Only the name is saved. */
  shared?: Record<string, Shape>
}

export interface LoadOptions<Shape> extends SaveOptions<Shape> {
  /**
   * For each of your classes, by the name that it is saved as, a function that makes an object of it. It is given what
   * `saveFields` returned, and the object as its built-in class. The saved settings are then written to the result.
   */
  revive?: Record<string, (fields: any, builtIn: any) => object>
  /**
   * When loading in place: what an object is known by, from its `userData` and from what its `saveFields` returns. By
   * default it is the `id` in either. Objects without a key are matched in their order.
   */
  key?: (userData: any, fields: any) => string | number | null | undefined
}

/** @internal */
export interface CheckedOptions extends Pick<LoadOptions<ShapeBase>, 'revive'> {
  readonly shared: ReadonlyMap<string, ShapeBase>
  readonly key: NonNullable<LoadOptions<ShapeBase>['key']>
}

const idIn = (data: any): string | number | undefined =>
  isRecord(data) && (typeof data.id === 'string' || typeof data.id === 'number') ? data.id : undefined

function entriesOf(name: string, value: unknown): [string, unknown][] {
  if (value !== undefined && !isRecord(value)) refuse('World', `options.${name}`, 'a plain object', value)
  return Object.entries(value ?? {})
}

/** @internal */
export function checkSavingOptions(dimension: Dimension, given: unknown): CheckedOptions {
  // As the callback of `map`, `fromJSON` is given an index.
  const options = given === undefined || typeof given === 'number' ? {} : checkOptions('World', given as object)
  const { shared, revive, key = (userData, fields) => idIn(userData) ?? idIn(fields) }: LoadOptions<unknown> = options
  for (const [name, reviver] of entriesOf('revive', revive)) {
    if (typeof reviver !== 'function') refuse('World', `options.revive.${name}`, 'a function', reviver)
  }
  if (typeof key !== 'function') refuse('World', 'options.key', 'a function', key)
  const shapes = entriesOf('shared', shared).map(([name, shape]): [string, ShapeBase] => {
    if (!dimension.isShape(shape)) refuse('World', `options.shared.${name}`, `a ${dimension.axes}D Shape`, shape)
    return [name, shapeFrom(dimension, 'World', shape)!]
  })
  return { shared: new Map(shapes), revive, key }
}
