// A pair's patches: its manifolds as the solver keeps them, with the forces of the last step.
import { MAX_POINTS, rotate } from 'dimension'
import { List, LIST_BYTES } from '../../base/list'
import { manifoldAt } from '../../base/manifold'
import { allocate, release } from '../../base/memory'
import { Body, BodyFlag } from '../../base/records/body'
import { BodyType, PairFlag } from '../../base/records/codes'
import { Pair, Patch, PATCH_BYTES, PatchPoint, pointOf } from '../../base/records/pair'
import { dot, getW, lesser, withW, xyz, zero } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { placement } from '../placement'
import { canBeSolved, contactColours, leaveGraph, setSolved } from '../solver/graph'

export const PATCH_SIZE: usize = PATCH_BYTES + <usize>MAX_POINTS * offsetof<PatchPoint>()

/** Ids of the bodies whose patches with the ground have changed, and may lie on a seam. */
export const bodiesOnSeams = changetype<List>(memory.data(LIST_BYTES, 4))

/** Anchors and forces of the points that are being replaced. */
const OLD_POINTS = memory.data(4 * 16, 16)

/** Puts a patch into the constraint graph or takes it out, as its state requires. */
export function syncPatch(patch: Patch): void {
  setSolved(patch, contactColours, !patch.hidden && !(patch.pair.flags & PairFlag.Sensor) && canBeSolved(patch))
}

/** The dynamic body of a pair whose other body is not. @inline */
export function riderOf(pair: Pair): Body | null {
  const dynamicA = pair.bodyA.kind === BodyType.Dynamic
  if (dynamicA === (pair.bodyB.kind === BodyType.Dynamic)) return null
  return dynamicA ? pair.bodyA : pair.bodyB
}

function noteGroundChange(pair: Pair, added: i32): void {
  const rider = riderOf(pair)
  if (!rider || pair.flags & PairFlag.Sensor) return
  const before = rider.groundPatches
  rider.groundPatches += added
  if (max(before, rider.groundPatches) < 2 || rider.flags & BodyFlag.OnSeams) return
  rider.flags |= <u16>BodyFlag.OnSeams
  bodiesOnSeams.push<i32>(rider.id)
}

/** Returns how many there were. */
function destroyChain(first: Patch | null): i32 {
  let count = 0
  for (let patch = first; patch; count++) {
    const next: Patch | null = patch.next
    leaveGraph(patch, contactColours)
    release(changetype<usize>(patch), PATCH_SIZE)
    patch = next
  }
  return count
}

export function dropPatches(pair: Pair): void {
  if (!pair.firstPatch) return
  noteGroundChange(pair, -destroyChain(pair.firstPatch))
  pair.firstPatch = null
}

/** Unlinks the pair's patch whose normal is nearest to this one, if it has any. @inline */
function takeNearest(pair: Pair, normal: v128): Patch | null {
  let best = pair.firstPatch
  if (!best) return null
  let beforeBest: Patch | null = null
  for (let before: Patch = best; before.next; before = changetype<Patch>(before.next)) {
    const patch = changetype<Patch>(before.next)
    if (dot(patch.normal, normal) <= dot(best.normal, normal)) continue
    best = patch
    beforeBest = before
  }
  if (beforeBest) beforeBest.next = best.next
  else pair.firstPatch = best.next
  return best
}

/**
 * Copies a manifold into a patch. Each old point hands its force to the nearest new one, as seen from the smaller
 * body, so the patch bears the same load whichever features the points now come from.
 * @inline
 */
export function fillPatch(patch: Patch, index: i32, normal: v128): void {
  const manifold = manifoldAt(index)
  const fromA = patch.bodyA.reach < patch.bodyB.reach
  const oldCount = dot(patch.normal, normal) > 0.7 ? <i32>patch.count : 0
  if (!oldCount) patch.frictionForce = patch.rollingTorque = zero()
  for (let i = 0; i < oldCount; i++) {
    const old = pointOf(patch, i)
    v128.store(OLD_POINTS + 16 * <usize>i, fromA ? withW(old.anchorA, getW(old.anchorB)) : old.anchorB)
  }
  const count = manifold.count
  assert(count > 0 && count <= MAX_POINTS)
  patch.normal = normal
  patch.count = <u16>count
  for (let i = 0; i < count; i++) {
    const anchor = placement.originA + rotate(placement.frame, xyz(manifold.point(i)))
    pointOf(patch, i).anchorA = withW(anchor, getW(manifold.point(i)))
    pointOf(patch, i).anchorB = anchor - placement.offset
  }
  for (let i = 0; i < oldCount; i++) {
    const old = v128.load(OLD_POINTS + 16 * <usize>i)
    if (getW(old) === 0) continue
    let heir = 0
    let nearest = HUGE
    for (let k = 0; k < count; k++) {
      const apart = xyz((fromA ? pointOf(patch, k).anchorA : pointOf(patch, k).anchorB) - old)
      const square = dot(apart, apart)
      heir = select(k, heir, square < nearest)
      nearest = lesser(nearest, square)
    }
    const point = pointOf(patch, heir)
    point.anchorB = withW(point.anchorB, getW(point.anchorB) + getW(old))
  }
}

/** Replaces a pair's patches with the first `count` manifolds, which were found at `placement`. */
export function setPatches(pair: Pair, count: i32): void {
  let first: Patch | null = null
  let added = 0
  for (let i = 0; i < count; i++) {
    const normal = rotate(placement.frame, manifoldAt(i).normal)
    let patch = takeNearest(pair, normal)
    if (!patch) {
      patch = changetype<Patch>(allocate(PATCH_SIZE))
      patch.bodyA = pair.bodyA
      patch.bodyB = pair.bodyB
      patch.pair = pair
      patch.graphIndex = -1
      added++
    }
    fillPatch(patch, i, normal)
    patch.next = first
    first = patch
    if (patch.graphIndex < 0) syncPatch(patch)
  }
  if (pair.firstPatch) added -= destroyChain(pair.firstPatch)
  pair.firstPatch = first
  noteGroundChange(pair, added)
}

/** @inline */
export function leastGapIn(patch: Patch): f32 {
  let gap = getW(pointOf(patch, 0).anchorA)
  for (let i = 1; i < <i32>patch.count; i++) gap = lesser(gap, getW(pointOf(patch, i).anchorA))
  return gap
}

/** Makes the solver start this patch from nothing. */
export function forgetForces(patch: Patch): void {
  patch.frictionForce = patch.rollingTorque = zero()
  for (let i = 0; i < MAX_POINTS; i++) pointOf(patch, i).anchorB = xyz(pointOf(patch, i).anchorB)
}
