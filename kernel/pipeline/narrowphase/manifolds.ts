// Allocating and freeing a pair's manifolds, and keeping the constraint graph and the bodies in step with them.
import { MAX_POINTS } from 'dimension'
import { worldState } from '../../base/context'
import { List } from '../../base/list'
import { allocateRaw, copyRecord, release } from '../../base/memory'
import { areBoth, Body, BodyFlag } from '../../base/records/body'
import { BodyType, PairFlag } from '../../base/records/codes'
import { Manifold, MANIFOLD_HEADER_BYTES, ManifoldPoint, minSeparationIn, Pair, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { minF32, zero } from '../../base/simd'
import { canBeSolved, contactColours, leaveGraph, setSolved } from '../solver/graph'

export const MANIFOLD_BYTES: usize = MANIFOLD_HEADER_BYTES + <usize>MAX_POINTS * offsetof<ManifoldPoint>()

/** The `graphIndex` of a manifold that is in scratch, and not allocated. */
export const DRAFT: i32 = -2

/** Ids of the bodies whose manifolds with the ground or a compound have changed, and may lie on a seam. */
export const bodiesOnSeams = worldState<List>()

/** @inline */
export function manifoldNeedsSolving(manifold: Manifold): bool {
  return !manifold.hidden && !(manifold.pair.flags & PairFlag.Sensor) && canBeSolved(manifold)
}

/** Puts a manifold into the constraint graph or takes it out, as its state requires. */
export function syncManifold(manifold: Manifold): void {
  setSolved(manifold, contactColours, manifoldNeedsSolving(manifold))
}

/** @inline */
export function isSolved(manifold: Manifold): bool {
  return manifold.graphIndex >= 0 && !(manifold.pair.flags & PairFlag.Vetoed)
}

/** Whether it pushed in the last step, and is still closed. */
export function bearsLoad(manifold: Manifold): bool {
  return manifold.impulse > 0 && isSolved(manifold) && minSeparationIn(manifold) <= world.closed
}

/** The dynamic body of a pair whose other body is not. @inline */
export function bodyOnGroundOf(pair: Pair): Body | null {
  const dynamicA = pair.bodyA.motionType === BodyType.Dynamic
  if (dynamicA === (pair.bodyB.motionType === BodyType.Dynamic)) return null
  return dynamicA ? pair.bodyA : pair.bodyB
}

/** The body that may be crossing seams in the other's surface: one on the ground, or on a larger compound. @inline */
export function bodyOnSeamsOf(pair: Pair): Body | null {
  const a = pair.bodyA
  const b = pair.bodyB
  if (!areBoth(BodyType.Dynamic, a, b)) return bodyOnGroundOf(pair)
  if (!((a.flags | b.flags) & BodyFlag.Compound)) return null
  if (!(a.flags & b.flags & BodyFlag.Compound)) return a.flags & BodyFlag.Compound ? b : a
  return a.maxExtent < b.maxExtent || (a.maxExtent === b.maxExtent && a.id > b.id) ? a : b
}

function noteSeams(body: Body): void {
  if (body.flags & BodyFlag.OnSeams) return
  body.flags |= <u16>BodyFlag.OnSeams
  bodiesOnSeams.push<i32>(body.id)
}

/** A lone floor can have no seam. @inline */
export function hasFellowFloors(manifold: Manifold): bool {
  const body = manifold.floorOf
  return body !== null && (body.firstFloor !== manifold || manifold.nextFloor !== null)
}

/** Moves a manifold to the list of a body's floors, or of none. */
function listAsFloor(manifold: Manifold, body: Body | null): void {
  const old = manifold.floorOf
  if (old && hasFellowFloors(manifold)) noteSeams(old)
  if (old === body) return
  if (old) {
    let link = changetype<usize>(old) + offsetof<Body>('firstFloor')
    while (load<Manifold>(link) !== manifold) link = load<usize>(link) + offsetof<Manifold>('nextFloor')
    store<Manifold | null>(link, manifold.nextFloor)
  }
  manifold.floorOf = body
  manifold.hidden = false
  if (!body) return
  manifold.nextFloor = body.firstFloor
  body.firstFloor = manifold
  if (manifold.nextFloor) noteSeams(body)
}

function destroyList(first: Manifold | null): void {
  for (let manifold = first; manifold;) {
    const next: Manifold | null = manifold.next
    leaveGraph(manifold, contactColours)
    listAsFloor(manifold, null)
    release(changetype<usize>(manifold), MANIFOLD_BYTES)
    manifold = next
  }
}

export function destroyManifolds(pair: Pair): void {
  destroyList(pair.firstManifold)
  pair.firstManifold = null
}

/** Allocates the drafts in a list and colours what has no colour, from the last to the first. Returns the new first. */
function adoptList(first: Manifold, onSeams: Body | null): Manifold {
  const next = first.next
  if (next) first.next = adoptList(next, onSeams)
  let manifold = first
  if (first.graphIndex === DRAFT) {
    manifold = changetype<Manifold>(allocateRaw(MANIFOLD_BYTES))
    copyRecord(changetype<usize>(manifold), changetype<usize>(first), MANIFOLD_BYTES)
    manifold.graphIndex = -1
  }
  listAsFloor(manifold, onSeams)
  if (manifold.graphIndex < 0) syncManifold(manifold)
  return manifold
}

/** Completes the replacing of a pair's manifolds: some may be drafts, and the list `removed` is to go. */
export function commitManifolds(pair: Pair, removed: Manifold | null): void {
  const first = pair.firstManifold
  if (first) pair.firstManifold = adoptList(first, pair.flags & PairFlag.Sensor ? null : bodyOnSeamsOf(pair))
  destroyList(removed)
}

/** Keeps a manifold from the solver, once it is synced. */
export function hideManifold(manifold: Manifold): void {
  // The solver is what keeps a recycled manifold's separations up to date, so this one is good only while all is still.
  manifold.pair.recycleDistance = minF32(manifold.pair.recycleDistance, 0.5 * world.closed)
  manifold.hidden = true
  manifold.impulse = 0
  forgetForces(manifold)
}

/** Makes the solver start this manifold from nothing. */
export function forgetForces(manifold: Manifold): void {
  manifold.frictionForce = manifold.rollingTorque = zero()
  for (let i = 0; i < MAX_POINTS; i++) pointOf(manifold, i).normalForce = 0
}
