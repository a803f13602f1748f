// The flattened contents of composites, kept until something changes.
import { PrivateFieldsOn } from '../../../core/hidden'
import { outOfLine } from '../../../core/out-of-line'
import { originalOf } from '../support/identity'

export type Kind = 'bodies' | 'constraints' | 'composites'

interface Tree {
  bodies: unknown[]
  constraints: unknown[]
  composites: Tree[]
  cache?: Record<string, unknown[] | null>
}

interface FlatList {
  items: unknown[]
  /** The arrays that `items` was joined from, with their lengths and last items at the time. */
  sources: unknown[]
}

const CACHE_FIELDS = { bodies: 'allBodies', constraints: 'allConstraints', composites: 'allComposites' } as const

/** Each kind is read by its own name, which is several times quicker than by a key that varies. */
const listOf = (composite: Tree, kind: Kind): unknown[] =>
  kind === 'bodies' ? composite.bodies : kind === 'constraints' ? composite.constraints : composite.composites

const cachedOf = ({ cache }: Tree, kind: Kind): unknown[] | null | undefined =>
  kind === 'bodies' ? cache?.allBodies : kind === 'constraints' ? cache?.allConstraints : cache?.allComposites

/** The last list of each kind, kept on a composite's `cache`. In a WeakMap, they would keep a dropped world for longer. */
class FlatLists extends PrivateFieldsOn {
  readonly #lists: Record<Kind, FlatList | null> = { bodies: null, constraints: null, composites: null }

  static on(cache: object): Record<Kind, FlatList | null> {
    return (#lists in cache ? cache : new FlatLists(cache)).#lists
  }
}

const lastOf = (list: unknown[]): unknown => (list.length > 0 ? list[list.length - 1] : undefined)

function collect(composite: Tree, kind: Kind, list: FlatList): FlatList {
  const source = listOf(composite, kind)
  list.sources.push(source, source.length, lastOf(source))
  if (list.items.length === 0) list.items = source.slice()
  else for (const item of source) list.items.push(item)
  for (const child of composite.composites) collect(originalOf(child), kind, list)
  return list
}

/**
 * Compares the composite's arrays with `sources` from an index on. Gives the index after them, or −1 if they differ.
 */
function match(composite: Tree, kind: Kind, sources: unknown[], at: number): number {
  const source = listOf(composite, kind)
  if (sources[at] !== source || sources[at + 1] !== source.length || sources[at + 2] !== lastOf(source)) return -1
  at += 3
  for (let i = 0; i < composite.composites.length && at >= 0; i++)
    at = match(originalOf(composite.composites[i]), kind, sources, at)
  return at
}

/**
 * Everything of one kind in a composite and its descendants. It is the same array for as long as the contents are the
 * same, and notices arrays that were replaced, pushed to or spliced by hand.
 */
export const contentsOf = outOfLine((composite: Tree, kind: Kind): unknown[] => {
  const original = originalOf(composite)
  const items = flatten(original, kind)
  // Read through the proxy, the list is one that its store wraps and follows.
  return original === composite ? items : (cachedOf(composite, kind) ?? items)
}) as <T extends Tree, K extends Kind>(composite: T, kind: K) => T[K]

function flatten(composite: Tree, kind: Kind): unknown[] {
  const { cache } = composite
  if (!cache) return collect(composite, kind, { items: [], sources: [] }).items
  const lists = FlatLists.on(cache)
  const known = kind === 'bodies' ? lists.bodies : kind === 'constraints' ? lists.constraints : lists.composites
  if (known && isCurrent(known, composite, kind)) return known.items
  const list = (lists[kind] = collect(composite, kind, { items: [], sources: [] }))
  cache[CACHE_FIELDS[kind]] = list.items
  // A store may have put a proxy there in its place.
  return (list.items = cache[CACHE_FIELDS[kind]]!)
}

const isCurrent = ({ items, sources }: FlatList, composite: Tree, kind: Kind): boolean =>
  items === cachedOf(composite, kind) &&
  match(composite, kind, sources, 0) === sources.length &&
  items.length === countOf(sources)

/** Programs sometimes pop from the list that they were given, and then it has to be made again. */
function countOf(sources: unknown[]): number {
  let count = 0
  for (let at = 1; at < sources.length; at += 3) count += sources[at] as number
  return count
}
