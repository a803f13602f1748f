// Two cores that write to the same memory spend longer handing it over than working on it. So a job's items are sorted by
// their places along one axis, and each thread gets the same part of the world in every job and every step. This order
// changes no result, so it may be out of date, or anything at all after a restore.
import { AXES } from 'dimension'
import { crewState, sharedScratch } from '../../base/context'
import { List, LIST_BYTES, listAt } from '../../base/list'
import { clearRecord } from '../../base/memory'
import { positionOf } from '../../base/precise'
import { Body } from '../../base/records/body'
import { Collider } from '../../base/records/collider'
import { Constraint } from '../../base/records/constraint'
import { world } from '../../base/records/world'
import { keyAt, keyOf, sortKeys } from '../../base/sort'
import { ActivePair, activePairAt, activePairs } from '../narrowphase/active-pairs'
import { contactColours, OVERFLOW } from '../solver/graph'
import { awakeBodies } from '../tables'
import { hasHelp, runJob } from './jobs'

/** The world is cut into so many slabs, with about as many awake bodies in each. Records lie on multiples of it. */
const SLABS = 64

/** Steps after which the slabs are cut anew. */
const SLAB_STEPS = 32

@unmanaged
class Slabs {
  /** From 1: which span of `SLAB_STEPS` they were cut in. */
  period!: i32
  axis!: usize
}

const slabs = crewState<Slabs>(64)
const SLAB_STARTS = crewState<usize>(4 * SLABS)

/** The lists that are sorted. */
const enum Source {
  Bodies,
  Pairs,
  Contacts,
  Joints = Contacts + OVERFLOW,
  Count = Joints + OVERFLOW,
}

/** For each, what it held when it was last sorted: a record's address plus its slab. Few places change in a step. */
const labelLists = sharedScratch<List>((2 + 2 * OVERFLOW) * LIST_BYTES)

const sortedBodies = sharedScratch<List>()
const sortedRest = sharedScratch<List>()
const samples = sharedScratch<List>()

/** Sorting is two jobs itself, on chunks of so many items. Each chunk has a bucket for each slab. */
const CHUNK = 1024
const CHUNK_BUCKETS_BYTES: usize = 4 * SLABS
const buckets = sharedScratch<List>()

@unmanaged
class Sorting {
  source!: i32
  list!: List
  first!: i32
  labels!: usize
  /** How many of them have ever been written. */
  known!: i32
}

const sorting = sharedScratch<Sorting>()

/** @inline */
function placeOf(body: Body, axis: usize): f32 {
  return <f32>load<f64>(positionOf(body) + 8 * axis)
}

/** Of the sample that is `nth` along an axis. @inline */
function sampleAt(nth: i32, axis: usize): f32 {
  return placeOf(awakeBodies.at<Body>(<i32>keyAt(samples, nth)), axis)
}

/** Takes the axis along which the middle half of a sample is widest, so that a body that has flown off has no say. */
function cutSlabs(): void {
  slabs.period = world.stepCount / SLAB_STEPS + 1
  let widest: f32 = -1
  for (let axis: usize = 0; axis < <usize>AXES && awakeBodies.length > 0; axis++) {
    samples.length = 0
    for (let i = 0; i < SLABS; i++) {
      const index = <i32>((<u64>(<u32>i * 0x9e3779b9) * <u64>awakeBodies.length) >> 32)
      store<u64>(samples.append(8), keyOf(placeOf(awakeBodies.at<Body>(index), axis), index))
    }
    sortKeys(samples)
    const width = sampleAt((3 * SLABS) / 4, axis) - sampleAt(SLABS / 4, axis)
    if (!(width > widest)) continue
    widest = width
    slabs.axis = axis
    for (let i = 0; i < SLABS; i++) store<f32>(SLAB_STARTS + 4 * <usize>i, sampleAt(i, axis))
  }
  for (let source = 0; source < Source.Count; source++) listAt(labelLists, source).length = 0
}

/** @inline */
function slabAt(place: f32): usize {
  let slab: usize = 0
  for (let stride: usize = SLABS / 2; stride; stride >>= 1)
    slab += stride * usize(load<f32>(SLAB_STARTS + 4 * (slab + stride)) <= place)
  return slab
}

/** @inline */
function boundOf(collider: Collider, side: usize): f32 {
  return load<f32>(changetype<usize>(collider) + side + 4 * slabs.axis)
}

/** A pair is where its colliders' bounds meet, and a constraint where its moving body is. @inline */
function placeOfItem(source: i32, record: usize, index: i32): f32 {
  if (source === Source.Bodies) return placeOf(changetype<Body>(record), slabs.axis)
  if (source === Source.Pairs) {
    const a = activePairAt(index).colliderA
    const b = activePairAt(index).colliderB
    const lower = max(boundOf(a, offsetof<Collider>('lower')), boundOf(b, offsetof<Collider>('lower')))
    return 0.5 * (lower + min(boundOf(a, offsetof<Collider>('upper')), boundOf(b, offsetof<Collider>('upper'))))
  }
  const constraint = changetype<Constraint>(record)
  return placeOf(constraint.bodyA.awakeIndex < 0 ? constraint.bodyB : constraint.bodyA, slabs.axis)
}

/** Brings the labels up to date, and counts the bytes of each bucket. */
function labelChunks(firstChunk: i32, endChunk: i32): void {
  const source = sorting.source
  const items = sorting.list.data
  const labels = sorting.labels
  const known = sorting.known
  const stride: usize = source === Source.Pairs ? offsetof<ActivePair>() : 4
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const counts = buckets.data + <usize>chunk * CHUNK_BUCKETS_BYTES
    clearRecord(counts, CHUNK_BUCKETS_BYTES)
    for (let i = sorting.first + chunk * CHUNK, end = min(i + CHUNK, sorting.list.length); i < end; i++) {
      const record = load<usize>(items + stride * <usize>i)
      let slab = load<usize>(labels + 4 * <usize>i) ^ record
      if (i >= known || slab >= <usize>SLABS) {
        slab = slabAt(placeOfItem(source, record, i))
        store<usize>(labels + 4 * <usize>i, record + slab)
      }
      store<usize>(counts + 4 * slab, load<usize>(counts + 4 * slab) + 4)
    }
  }
}

/** By now each bucket holds the address at which its next item goes. For the pairs, an item is the address of an entry. */
function placeChunks(firstChunk: i32, endChunk: i32): void {
  const labels = sorting.labels
  const entries = sorting.source === Source.Pairs ? sorting.list.data : 0
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const places = buckets.data + <usize>chunk * CHUNK_BUCKETS_BYTES
    for (let i = sorting.first + chunk * CHUNK, end = min(i + CHUNK, sorting.list.length); i < end; i++) {
      const label = load<usize>(labels + 4 * <usize>i)
      const slab = label & (SLABS - 1)
      const place = load<usize>(places + 4 * slab)
      store<usize>(places + 4 * slab, place + 4)
      store<usize>(place, entries ? entries + offsetof<ActivePair>() * <usize>i : label - slab)
    }
  }
}

/** A counting sort of a list's items from `first` on. */
function sortInto(sorted: List, source: i32, list: List, first: i32): List {
  if (slabs.period !== world.stepCount / SLAB_STEPS + 1) cutSlabs()
  const labels = listAt(labelLists, source)
  const chunks = (list.length - first + CHUNK - 1) / CHUNK
  if (list.length > labels.length) labels.reserveMore(list.length - labels.length)
  sorting.source = source
  sorting.list = list
  sorting.first = first
  sorting.labels = labels.data
  sorting.known = labels.length
  labels.length = sorted.length = list.length
  const end = buckets.reserve(<usize>chunks * CHUNK_BUCKETS_BYTES) + <usize>chunks * CHUNK_BUCKETS_BYTES
  runJob(labelChunks, 0, chunks, 1)
  let place = sorted.reserve(4 * <usize>list.length) + 4 * <usize>first
  for (let slab: usize = 0; slab < <usize>SLABS; slab++) {
    for (let bucket = buckets.data + 4 * slab; bucket < end; bucket += CHUNK_BUCKETS_BYTES) {
      const bytes = load<usize>(bucket)
      store<usize>(bucket, place)
      place += bytes
    }
  }
  runJob(placeChunks, 0, chunks, 1)
  return sorted
}

/** With no help, this and the next give the list as it is. @inline */
export function awakeBodiesByPlace(): List {
  return hasHelp() ? sortInto(sortedBodies, Source.Bodies, awakeBodies, 0) : awakeBodies
}

/** It lasts until the next call. The overflow has to keep its order. @inline */
export function colourByPlace(colours: List, colour: i32): List {
  const list = listAt(colours, colour)
  if (!hasHelp() || colour === OVERFLOW || list.length < SLABS) return list
  return sortInto(sortedRest, (colours === contactColours ? Source.Contacts : Source.Joints) + colour, list, 0)
}

/** The addresses of the entries from `first` on, in the same range of the list that it returns. */
export function activePairsByPlace(first: i32): List {
  return sortInto(sortedRest, Source.Pairs, activePairs, first)
}
