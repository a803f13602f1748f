// Sorts the boxes by where they start along one axis. Each then meets only those that start before it ends.
import { AXES } from 'dimension'
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { boxesOverlap, xyz } from '../../base/simd'
import { keyAt, keyOf, sortKeys } from '../../base/sort'
import { colliders, colliderWithId } from '../tables'
import { propose } from './new-pairs'
import { isBoundedCollider } from './proxies'
import { BOX_BYTES, storeBox, TAG, UPPER } from './tagged-box'

const keys = sharedScratch<List>()

// Lists of boxes, tagged with their colliders' ids.
const everything = sharedScratch<List>()
const movers = sharedScratch<List>()

function addEntry(list: List, collider: Collider): void {
  storeBox(list.append(BOX_BYTES), collider.enlargedLower, collider.enlargedUpper, collider.id)
}

/** Meets the entries of a list from `index` on, up to the end of the collider's box. */
function scan(collider: Collider, list: List, index: i32, axis: usize): void {
  const lower = collider.enlargedLower
  const upper = collider.enlargedUpper
  const end = load<f32>(changetype<usize>(collider) + axis, offsetof<Collider>('enlargedUpper'))
  const last = list.data + <usize>list.length * BOX_BYTES
  for (
    let entry = list.data + <usize>index * BOX_BYTES;
    entry < last && load<f32>(entry + axis) <= end;
    entry += BOX_BYTES
  ) {
    if (!boxesOverlap(lower, upper, xyz(v128.load(entry)), v128.load(entry, UPPER))) continue
    const other = colliderWithId(load<i32>(entry, TAG))
    const otherLeads =
      other.flags & ColliderFlag.Moved && (other.id < collider.id || !(collider.flags & ColliderFlag.Moved))
    propose(otherLeads ? other : collider, otherLeads ? collider.id : other.id)
  }
}

export function sweepAndPrune(): void {
  const axis = <usize>min(max(world.sweepAxis, 0), AXES - 1) * 4
  keys.length = everything.length = movers.length = 0
  for (let id = 0; id < colliders.length; id++) {
    if (!isBoundedCollider(id)) continue
    store<u64>(
      keys.append(8),
      keyOf(load<f32>(colliders.at<usize>(id) + axis, offsetof<Collider>('enlargedLower')), id),
    )
  }
  sortKeys(keys)
  for (let i = 0; i < keys.length; i++) {
    const collider = colliderWithId(<i32>keyAt(keys, i))
    addEntry(everything, collider)
    if (collider.flags & ColliderFlag.Moved) addEntry(movers, collider)
  }
  // Two boxes that both kept still have no news, so one that kept still looks at the movers alone.
  let moversPassed = 0
  for (let i = 0; i < keys.length; i++) {
    const collider = colliderWithId(<i32>keyAt(keys, i))
    if (collider.flags & ColliderFlag.Moved) {
      moversPassed++
      scan(collider, everything, i + 1, axis)
    } else scan(collider, movers, moversPassed, axis)
  }
}
