// The contacts that a shape makes with single triangles, and their merging into manifolds.
import { threadScratch } from '../../base/context'
import { localManifoldAt, MAX_MANIFOLDS, separationOf, withSeparation } from '../../base/geometry-results'
import { List } from '../../base/list'
import { dot, zero } from '../../base/simd'
import { HUGE, SAME_NORMAL_3D, SAME_FACE } from '../../base/tolerances'
import { addCandidate, candidate, candidates, deepestSeparation, reduce } from './candidates'
import { tolerances } from './pose'
import { maxAbsComponent, unit } from './vectors'

/** A triangle near the shape, and the contact that it makes. */
@unmanaged
export class TriangleContact {
  /** Facing the shape. */
  plane!: v128
  normal!: v128
  triangle!: i32
  /** 1 if the shape is behind the triangle. */
  side!: i32
  /** The height of the shape's lowest point above the plane. */
  clearance!: f32
  /** The least separation among its candidates, which run from `first` up to `end`. `HUGE` if it has none. */
  deepest!: f32
  first!: i32
  end!: i32
  /** Nonzero if the candidates are final. */
  settled!: i32
  isUnderCentre!: i32
}

export const triangleContacts = threadScratch<List>()

/** @inline */
export function triangleContactAt(index: i32): TriangleContact {
  return changetype<TriangleContact>(triangleContacts.data + index * offsetof<TriangleContact>())
}

/** @inline */
export function claimCandidates(contact: TriangleContact, first: i32): void {
  contact.first = first
  contact.end = candidates.length
  contact.deepest = deepestSeparation(first)
}

/**
 * Makes a manifold of the deepest contact and those like it, and so on. Every separation is lessened by `skin`. On a bend
 * its normal is the mean of those of the points that bear, since any one of them would push the shape along.
 * @inline
 */
export function gatherManifolds(isSphere: bool, skin: f32): i32 {
  const first = candidates.length
  const shift = withSeparation(zero(), skin)
  let count = 0
  while (count < MAX_MANIFOLDS && triangleContacts.length) {
    let leader = triangleContactAt(0)
    for (let index = 1; index < triangleContacts.length; index++) {
      if (triangleContactAt(index).deepest < leader.deepest) leader = triangleContactAt(index)
    }
    if (!(leader.deepest < HUGE)) break
    let isFlat = true
    let normal = zero()
    const bearing = leader.deepest + tolerances.tie
    candidates.length = first
    for (let index = 0; index < triangleContacts.length; index++) {
      const contact = triangleContactAt(index)
      const alike = dot(contact.normal, leader.normal) > (isSphere ? SAME_FACE : SAME_NORMAL_3D)
      if (contact !== leader && !(alike && contact.deepest < HUGE)) continue
      contact.deepest = HUGE
      if (isSphere && contact !== leader) continue
      if (maxAbsComponent(contact.plane - leader.plane) > tolerances.tie) isFlat = false
      for (let at = contact.first; at < contact.end; at++) {
        if (separationOf(candidate(at)) <= bearing) normal += contact.normal
        addCandidate(candidate(at) - shift)
      }
    }
    reduce(localManifoldAt(count++), isFlat ? leader.normal : unit(normal), first, isFlat)
  }
  return count
}
