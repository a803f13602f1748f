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
import { hasHelp } from './jobs'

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

/** Neighbours in a list are mostly in one slab. Even and odd items have a bucket each, so that one need not wait for the other. */
const BUCKETS_BYTES: usize = 2 * SLABS * 4
const BUCKETS = sharedScratch<usize>(BUCKETS_BYTES)

/** @inline */
function bucketOf(slab: usize, index: i32): usize {
  return BUCKETS + 4 * (2 * slab + <usize>(index & 1))
}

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

/** Brings the labels of a list up to date from `first` on, and counts the bytes of each bucket. Returns their address. */
function label(source: i32, list: List, first: i32): usize {
  if (slabs.period !== world.stepCount / SLAB_STEPS + 1) {
    slabs.period = world.stepCount / SLAB_STEPS + 1
    cutSlabs()
  }
  const labels = listAt(labelLists, source)
  const known = labels.length
  const count = list.length
  if (count > known) labels.reserveMore(count - known)
  labels.length = count
  clearRecord(BUCKETS, BUCKETS_BYTES)
  const items = list.data
  const data = labels.data
  const stride: usize = source === Source.Pairs ? offsetof<ActivePair>() : 4
  for (let i = first; i < count; i++) {
    const record = load<usize>(items + stride * <usize>i)
    let slab = load<usize>(data + 4 * <usize>i) ^ record
    if (i >= known || slab >= <usize>SLABS) {
      slab = slabAt(placeOfItem(source, record, i))
      store<usize>(data + 4 * <usize>i, record + slab)
    }
    store<usize>(bucketOf(slab, i), load<usize>(bucketOf(slab, i)) + 4)
  }
  return data
}

/** A counting sort. For the pairs, it gives the addresses of their entries. */
function sortInto(sorted: List, source: i32, list: List, first: i32): List {
  const labels = label(source, list, first)
  const count = (sorted.length = list.length)
  let start = sorted.reserve(4 * <usize>count) + 4 * <usize>first
  for (let at = BUCKETS; at < BUCKETS + BUCKETS_BYTES; at += 4) {
    const bytes = load<usize>(at)
    store<usize>(at, start)
    start += bytes
  }
  const entries = source === Source.Pairs ? list.data : 0
  for (let i = first; i < count; i++) {
    const labelled = load<usize>(labels + 4 * <usize>i)
    const next = bucketOf(labelled & (SLABS - 1), i)
    const place = load<usize>(next)
    store<usize>(next, place + 4)
    store<usize>(place, entries ? entries + offsetof<ActivePair>() * <usize>i : labelled & ~(<usize>SLABS - 1))
  }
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
