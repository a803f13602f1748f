// What all queries share: their arguments, their filter and their results.
import { threadScratch, worldState } from '../../base/context'
import { List } from '../../base/list'
import { addToVector, copyVector } from '../../base/precise'
import { ColliderOption, QueryMode, QueryOption } from '../../base/records/codes'
import { Collider, ColliderFlag, setColliderFlag } from '../../base/records/collider'
import { Hit, Query } from '../../base/records/query'
import { zero } from '../../base/simd'
import { keyAt, keyOf, sortKeys } from '../../base/sort'
import { pointInFrame } from '../poses'
import { rankOf } from './stand-ins'

export const query = worldState<Query>()
export const hits = threadScratch<List>()

const HIT: usize = offsetof<Hit>()
const keys = threadScratch<List>()
const unsorted = threadScratch<List>()

export function queryRecord(): usize {
  return changetype<usize>(query)
}

export function hitData(): usize {
  return hits.data
}

/** The address of the query's `from`. */
export function queryStart(): usize {
  return changetype<usize>(query) + offsetof<Query>('fromX')
}

export function queryEnd(): usize {
  return changetype<usize>(query) + offsetof<Query>('toX')
}

export function excludeCollider(collider: Collider, isExcluded: bool): void {
  setColliderFlag(collider, ColliderFlag.Excluded, isExcluded)
}

export function passesFilter(collider: Collider): bool {
  const body = collider.body
  if (collider.flags & (ColliderFlag.Excluded | ColliderFlag.Hidden) || collider.options & ColliderOption.Unqueried)
    return false
  const ignored = query.ignored
  if ((ignored && ignored.id === body.id) || !(body.group & query.mask && query.group & body.mask)) return false
  // A shape that is still in the default group goes by its body's.
  if (!((collider.group === 1 || (collider.group & query.mask) !== 0) && (query.group & collider.mask) !== 0))
    return false
  if (query.options & QueryOption.RespondingOnly && collider.options & ColliderOption.NoResponse) return false
  return !(query.options & QueryOption.SkipSensors && collider.options & ColliderOption.Sensor)
}

/** The query's `from` in the frame of a collider. */
export function startInFrame(collider: Collider, frame: v128): v128 {
  return pointInFrame(queryStart(), collider, frame)
}

/** Whether the query has all that it asked for. */
export function isAnswered(): bool {
  return query.mode === QueryMode.Any && hits.length > 0
}

/**
 * `point` is relative to the query's `from`. A tie for the closest goes to the lesser rank, whatever the tree's shape.
 */
export function addHit(
  collider: Collider,
  distance: f32,
  point: v128,
  normal: v128,
  face: i32,
  weights: v128 = zero(),
): void {
  if (query.mode !== QueryMode.All && hits.length) {
    const best = changetype<Hit>(hits.data)
    if (<f64>distance > best.distance || (<f64>distance === best.distance && rankOf(collider) >= best.rank)) return
    hits.length = 0
  }
  const address = hits.append(HIT)
  copyVector(address, queryStart())
  addToVector(address, point)
  const hit = changetype<Hit>(address)
  hit.distance = <f64>distance
  hit.normal = normal
  hit.collider = collider.id
  hit.rank = rankOf(collider)
  hit.face = face
  hit.weights = weights
}

/** Reorders the hits, keeping the order of those with equal keys. */
function sortHits(byDistance: bool): void {
  keys.length = 0
  const bytes = <usize>hits.length * HIT
  memory.copy(unsorted.reserve(bytes), hits.data, bytes)
  for (let i = 0; i < hits.length; i++) {
    const hit = changetype<Hit>(hits.data + <usize>i * HIT)
    store<u64>(keys.append(8), byDistance ? keyOf(<f32>hit.distance, i) : ((<u64>hit.rank) << 32) | (<u64>i))
  }
  sortKeys(keys)
  for (let i = 0; i < hits.length; i++)
    memory.copy(hits.data + <usize>i * HIT, unsorted.data + <usize>keyAt(keys, i) * HIT, HIT)
}

/** Returns how many hits there are. */
export function finishQuery(): i32 {
  if (hits.length > 1) {
    sortHits(false)
    sortHits(true)
  }
  return hits.length
}
