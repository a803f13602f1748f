// The flattened contents of composites, kept until something changes.
import type { Body } from '../bodies/body'
import type { Constraint } from '../constraints/constraint'
import type { Composite } from './composite'

type Kind = 'bodies' | 'constraints' | 'composites'

interface Listing {
  items: unknown[]
  /** The arrays that `items` was joined from, with their lengths and last items at the time. */
  sources: unknown[]
}

const CACHE_FIELDS = { bodies: 'allBodies', constraints: 'allConstraints', composites: 'allComposites' } as const
const listings = new WeakMap<unknown[], Listing>()

function collect(composite: Composite, kind: Kind, listing: Listing): Listing {
  const source: unknown[] = composite[kind]
  listing.sources.push(source, source.length, source.at(-1))
  if (listing.items.length === 0) listing.items = source.slice()
  else for (const item of source) listing.items.push(item)
  for (const child of composite.composites) collect(child, kind, listing)
  return listing
}

/** Compares the composite's arrays with `sources` from an index on. Gives the index after them, or −1 if they differ. */
function match(composite: Composite, kind: Kind, sources: unknown[], at: number): number {
  const source: unknown[] = composite[kind]
  if (sources[at] !== source || sources[at + 1] !== source.length || sources[at + 2] !== source.at(-1)) return -1
  at += 3
  for (let i = 0; i < composite.composites.length && at >= 0; i++)
    at = match(composite.composites[i], kind, sources, at)
  return at
}

/**
 * Everything of one kind in a composite and its descendants. It is the same array for as long as the contents are the
 * same, and notices arrays that were replaced, pushed to or spliced by hand.
 */
export function contentsOf(composite: Composite, kind: 'bodies'): Body[]
export function contentsOf(composite: Composite, kind: 'constraints'): Constraint[]
export function contentsOf(composite: Composite, kind: 'composites'): Composite[]
export function contentsOf(composite: Composite, kind: Kind): unknown[] {
  const cache: Record<string, unknown[] | null> | undefined = composite.cache
  const cached = cache?.[CACHE_FIELDS[kind]]
  const sources = cached && listings.get(cached)?.sources
  if (sources && match(composite, kind, sources, 0) === sources.length && cached.length === countOf(sources))
    return cached
  const listing = collect(composite, kind, { items: [], sources: [] })
  listings.set(listing.items, listing)
  if (cache) cache[CACHE_FIELDS[kind]] = listing.items
  return listing.items
}

/** Programs sometimes pop from the list that they were given, and then it has to be made again. */
function countOf(sources: unknown[]): number {
  let count = 0
  for (let at = 1; at < sources.length; at += 3) count += sources[at] as number
  return count
}
