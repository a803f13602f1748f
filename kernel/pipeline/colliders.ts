// Making, editing and destroying colliders.
import { allAxes, isRevolved, noRotation, rotate, rotateExtents } from 'dimension'
import { allocate, release } from '../base/memory'
import { Body, BodyFlag } from '../base/records/body'
import { Collider, ColliderFlag, NEW_COLLIDER, setColliderFlag } from '../base/records/collider'
import { nextPairOf } from '../base/records/pair'
import { world } from '../base/records/world'
import { abs4, cross, length, max4, maxF32, minF32, zero } from '../base/simd'
import { HUGE, ROUNDING_SINE } from '../base/tolerances'
import { insertProxy, removeProxy, updateColliderBounds } from './broadphase/proxies'
import { breakPair, endRefusedPairs, markPairsStale } from './edits'
import { rouse, wake, wakeNeighbours } from './islands/waking'
import { arcOf, axisOf, isUnbounded } from './poses'
import { notePlaced } from './solver/overlaps'
import { colliders } from './tables'

/** A half space has no edge, but its turning has to move its surface by a finite amount. */
const HALF_SPACE_EXTENT: f32 = 1e9

/** Whether it is revolved about a line through its body's origin, and about the same one as the collider after it. */
function sharesAxis(collider: Collider): bool {
  if (!isRevolved(collider.geometry)) return false
  const axis = axisOf(collider)
  const next = collider.next
  if (next !== null && length(cross(axis, axisOf(next))) > ROUNDING_SINE) return false
  return length(cross(axis, collider.offset)) <= ROUNDING_SINE * length(collider.geometry.halfExtents)
}

/** Widens a body's extents to take in one more collider. */
export function includeInExtents(body: Body, collider: Collider): void {
  const geometry = collider.geometry
  const unbounded = isUnbounded(collider)
  const halfExtents = unbounded ? allAxes(HALF_SPACE_EXTENT) : geometry.halfExtents
  const centre = collider.offset + rotate(collider.rotation, unbounded ? zero() : geometry.centre)
  const bodyHalfExtents = abs4(centre) + rotateExtents(collider.rotation, halfExtents)
  const extent = minF32(length(bodyHalfExtents), length(centre) + length(halfExtents))
  body.halfExtents = max4(body.halfExtents, bodyHalfExtents)
  body.coreExtent = maxF32(body.coreExtent, extent)
  body.maxExtent = maxF32(body.maxExtent, extent + geometry.convexRadius)
  body.innerRadius = minF32(body.innerRadius, geometry.innerRadius)
  body.isRevolved = body.isRevolved && sharesAxis(collider)
}

export function updateExtents(body: Body): void {
  body.halfExtents = zero()
  body.coreExtent = body.maxExtent = 0
  body.innerRadius = HUGE
  body.isRevolved = body.firstCollider !== null
  body.flags &= ~(<u16>BodyFlag.Compound)
  for (let collider = body.firstCollider; collider; collider = collider!.next) {
    if (changetype<usize>(collider.geometry)) includeInExtents(body, collider)
    if (collider.next) body.flags |= <u16>BodyFlag.Compound
  }
}

export function createCollider(body: Body): Collider {
  const collider = changetype<Collider>(allocate(offsetof<Collider>()))
  collider.id = colliders.add(changetype<usize>(collider))
  collider.body = body
  collider.geometryKind = NEW_COLLIDER
  collider.next = body.firstCollider
  if (collider.next) body.flags |= <u16>BodyFlag.Compound
  else body.isRevolved = true
  body.firstCollider = collider
  return collider
}

/** What follows for a body and its pairs when some of its colliders have been written anew, however many. */
export function reviseColliders(body: Body): void {
  if (!(body.flags & BodyFlag.ForcedAsleep)) wake(body)
  wakeNeighbours(body)
  endRefusedPairs(body)
  markPairsStale(body)
  updateExtents(body)
  // The cached axis names features of the old geometry.
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) pair.cache = zero()
}

export function markIfCentred(collider: Collider): void {
  const centred = !v128.any_true(v128.or(f32x4.ne(collider.offset, zero()), f32x4.ne(collider.rotation, noRotation())))
  setColliderFlag(collider, ColliderFlag.Centred, centred)
}

export function colliderEdited(collider: Collider): void {
  const body = collider.body
  markIfCentred(collider)
  // A new collider has no pairs, and is measured by itself so that a body of many shapes is not quadratic to build.
  if (collider.geometryKind === NEW_COLLIDER) includeInExtents(body, collider)
  collider.geometryKind = collider.geometry.kind
  body.predictedArc = arcOf(body, body.predictedTurn)
  insertProxy(collider)
  notePlaced(body)
  updateColliderBounds(collider, body.predictedTravel, body.predictedArc)
  if (!(body.flags & BodyFlag.ForcedAsleep)) rouse(body)
  world.contactsOutdated = 1
}

/** Frees a collider that has no pairs and is no longer on its body. */
export function freeCollider(collider: Collider): void {
  removeProxy(collider)
  colliders.remove(collider.id)
  release(changetype<usize>(collider), offsetof<Collider>())
}

export function discardCollider(collider: Collider): void {
  collider.flags |= ColliderFlag.Discarded
}

/** One pass over the body's pairs and one over its colliders, however many go. */
export function destroyDiscardedColliders(body: Body): void {
  for (let pair = body.firstPair; pair;) {
    const next = nextPairOf(pair, body)
    if ((pair.colliderA.flags | pair.colliderB.flags) & ColliderFlag.Discarded) breakPair(pair)
    pair = next
  }
  let link = changetype<usize>(body) + offsetof<Body>('firstCollider')
  while (load<usize>(link)) {
    const collider = load<Collider>(link)
    if (collider.flags & ColliderFlag.Discarded) {
      store<Collider | null>(link, collider.next)
      freeCollider(collider)
    } else link = changetype<usize>(collider) + offsetof<Collider>('next')
  }
  updateExtents(body)
  rouse(body)
}
