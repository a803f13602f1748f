// How large a saved world may be. Each limit is checked before what it counts is built.
import { MAX_BODIES } from '../limits'
import { fail } from './errors'

/** Far deeper than any real `userData`, and far short of the call stack's end. */
export const MAX_DEPTH = 200
/** Of each of the world's own lists, such as `bodies`. */
export const MAX_ENTRIES = MAX_BODIES
/** Of any other list: the coordinates of the largest mesh, which has 4 million triangles that share no vertex. */
export const MAX_ITEMS = 36_000_000
/** Of the items of all lists together. */
export const MAX_VALUES = 100_000_000
/** Of the arrays and objects in a text. Parsing so many takes about a gigabyte. */
export const MAX_CONTAINERS = 20_000_000

export const WORLD_LISTS = ['materials', 'contactMaterials', 'shapes', 'bodies', 'constraints', 'attachments']

export function tooLong(path: string, limit: number): never {
  fail(path, ` must have at most ${limit} entries, and has more.`, RangeError)
}
