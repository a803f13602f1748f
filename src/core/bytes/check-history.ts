import { MAX_STEP } from '../limits'
import { expected } from '../saved/errors'
import { type Field, flag, list, type Links, number, record, type Schema } from '../saved/fields'
import type { History } from './exact-state'

const between = (low: number, high: number): Field => ({
  ...number,
  read: (data, path) =>
    typeof data === 'number' && data >= low && data <= high ? data : expected(path, `from ${low} to ${high}`, data),
})

/** A record from which no key may be left out. */
function whole(schema: Schema): Field {
  const field = record(schema)
  return {
    ...field,
    read(data, path, links) {
      const values = field.read(data, path, links)
      return Object.keys(schema).every((key) => key in values) ? values : expected(path, 'whole', data)
    },
  }
}

export function checkHistory(data: unknown): History {
  const joints = whole({
    dt: between(Number.MIN_VALUE, MAX_STEP),
    usedRows: list(list(number)),
    hauls: list(whole({ joint: number, hasMoved: flag })),
  })
  return whole({ dt: number, lag: between(0, 1), joints }).read(data, 'history', {} as Links)
}
