// Divides space into buckets. A collider covers a region of them, and those that share one are candidates.
// The grid is filled afresh from the regions each time. It keeps no count of shared buckets that could go stale.
import { sharedScratch } from '../../base/context'
import { clampBetween } from '../../base/limits'
import { List } from '../../base/list'
import { Collider } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { boxesOverlap, getX, getY, getZ, splat } from '../../base/simd'
import { colliders, colliderWithId } from '../tables'
import { propose } from './new-pairs'
import { isBoundedCollider } from './proxies'

/** A region of more buckets than this is not inserted: its collider is tested against the others directly. */
const LARGEST_REGION: f32 = 256

/** Bucket numbers stop here, and the outermost buckets reach to infinity. */
const LAST_BUCKET: f32 = 1e9

/** A mover in one bucket. */
@unmanaged
class Entry {
  bucket!: v128
  collider!: Collider
  /** One more than the index of the next entry with the same hash. */
  next!: i32
}

const ENTRY: usize = 32
const entries = sharedScratch<List>()
const heads = sharedScratch<List>()
const oversizeMovers = sharedScratch<List>()

/** The bucket that holds a point, as whole numbers. */
export function bucketOf(point: v128): v128 {
  const scaled = f32x4.floor(point / splat(world.cellSize))
  return i32x4.trunc_sat_f32x4_s(clampBetween(scaled, splat(-LAST_BUCKET), splat(LAST_BUCKET)))
}

function isOversize(collider: Collider): bool {
  const size =
    f32x4.convert_i32x4_s(i32x4.sub(bucketOf(collider.enlargedUpper), bucketOf(collider.enlargedLower))) + splat(1)
  return getX(size) * getY(size) * getZ(size) > LARGEST_REGION
}

/** @inline */
function headOf(bucket: v128): usize {
  const mixed = i32x4.mul(bucket, i32x4(0x2545f491, 0x4f6cdd1d, 0x1b873593, 0))
  const hash = i32x4.extract_lane(mixed, 0) + i32x4.extract_lane(mixed, 1) + i32x4.extract_lane(mixed, 2)
  return heads.data + ((<usize>((hash >>> 8) & (heads.length - 1))) << 2)
}

/** @inline */
function entryAt(index: i32): Entry {
  return changetype<Entry>(entries.data + <usize>index * ENTRY)
}

function proposeIfOverlapping(mover: Collider, other: Collider): void {
  if (boxesOverlap(mover.enlargedLower, mover.enlargedUpper, other.enlargedLower, other.enlargedUpper))
    propose(mover, other.id)
}

/** Two regions may share many buckets. They meet only in the first. */
function searchBucket(bucket: v128, collider: Collider, first: v128): void {
  for (let link = load<i32>(headOf(bucket)); link; link = entryAt(link - 1).next) {
    const entry = entryAt(link - 1)
    if (v128.any_true(v128.xor(entry.bucket, bucket))) continue
    if (!v128.any_true(v128.xor(i32x4.max_s(first, bucketOf(entry.collider.enlargedLower)), bucket)))
      proposeIfOverlapping(entry.collider, collider)
  }
}

/** Inserts the collider in each bucket of its region, or looks there for movers. */
function visitRegion(collider: Collider, inserting: bool): void {
  const first = bucketOf(collider.enlargedLower)
  const last = bucketOf(collider.enlargedUpper)
  for (let z = i32x4.extract_lane(first, 2); z <= i32x4.extract_lane(last, 2); z++) {
    for (let y = i32x4.extract_lane(first, 1); y <= i32x4.extract_lane(last, 1); y++) {
      for (let x = i32x4.extract_lane(first, 0); x <= i32x4.extract_lane(last, 0); x++) {
        if (inserting) {
          const entry = changetype<Entry>(entries.append(ENTRY))
          entry.bucket = i32x4(x, y, z, 0)
          entry.collider = collider
        } else searchBucket(i32x4(x, y, z, 0), collider, first)
      }
    }
  }
}

/** `movers` are bounded colliders. */
export function searchGrid(movers: List): void {
  entries.length = oversizeMovers.length = 0
  for (let i = 0; i < movers.length; i++) {
    const mover = movers.at<Collider>(i)
    if (isOversize(mover)) oversizeMovers.push<Collider>(mover)
    else visitRegion(mover, true)
  }
  heads.length = 1 << (33 - clz(entries.length))
  memory.fill(heads.reserve((<usize>heads.length) << 2), 0, (<usize>heads.length) << 2)
  for (let i = 0; i < entries.length; i++) {
    const head = headOf(entryAt(i).bucket)
    entryAt(i).next = load<i32>(head)
    store<i32>(head, i + 1)
  }

  for (let id = 0; id < colliders.length; id++) {
    if (!isBoundedCollider(id)) continue
    const collider = colliderWithId(id)
    const oversize = isOversize(collider)
    if (!oversize) visitRegion(collider, false)
    const direct = oversize ? movers : oversizeMovers
    for (let i = 0; i < direct.length; i++) proposeIfOverlapping(direct.at<Collider>(i), collider)
  }
}
