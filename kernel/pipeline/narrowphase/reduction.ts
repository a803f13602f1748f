// Where a compound rests on another body, each piece has a manifold of its own. The outermost of all their points hold
// the bodies as well as the rest together. The others do harm: Gauss-Seidel hands the load round among them, and a stack
// begins to sway. So they are dropped, as one manifold's own inner points are (Jolt's manifold reduction).
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { copyRecord } from '../../base/memory'
import { Body } from '../../base/records/body'
import { PairFlag } from '../../base/records/codes'
import { Manifold, ManifoldPoint, normalFrom, partnerIn, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, length, minF32, xyz } from '../../base/simd'
import { NEARLY_PARALLEL } from '../../base/tolerances'
import { hideManifold } from './manifolds'

/** The manifolds of one face, and their points that touch. */
const face = sharedScratch<List>()
const touching = sharedScratch<List>()

/** The points that stay. */
const corners = sharedScratch<List>()

/** Pairs of the same two bodies may have them in either order, so the list has each point's anchor on `body`. @inline */
function anchorAt(index: i32): v128 {
  return xyz(v128.load(touching.at<usize>(index)))
}

/** @inline */
function anchorAddress(body: Body, manifold: Manifold, index: i32): usize {
  const offset = manifold.bodyA === body ? offsetof<ManifoldPoint>('anchorAX') : offsetof<ManifoldPoint>('anchorBX')
  return changetype<usize>(pointOf(manifold, index)) + offset
}

function furthestFrom(point: v128): i32 {
  let furthest = 0
  for (let i = 1; i < touching.length; i++)
    if (length(anchorAt(i) - point) > length(anchorAt(furthest) - point)) furthest = i
  return furthest
}

/** Adds the corner that lies furthest along a direction from a point, unless none lies beyond it. */
function addCornerBeyond(point: v128, direction: v128): void {
  let furthest = -1
  let maxDistance = world.slop * length(direction)
  for (let i = 0; i < touching.length; i++) {
    if (!(dot(anchorAt(i) - point, direction) > maxDistance)) continue
    maxDistance = dot(anchorAt(i) - point, direction)
    furthest = i
  }
  if (furthest >= 0) corners.push<usize>(touching.at<usize>(furthest))
}

/** The two ends of a long diagonal, and the furthest point on either side of it. */
function findCorners(normal: v128): void {
  const first = furthestFrom(anchorAt(0))
  const second = furthestFrom(anchorAt(first))
  const across = cross(normal, anchorAt(second) - anchorAt(first))
  corners.length = 0
  corners.push<usize>(touching.at<usize>(first))
  corners.push<usize>(touching.at<usize>(second))
  addCornerBeyond(anchorAt(first), across)
  addCornerBeyond(anchorAt(first), -across)
}

function isCorner(anchor: usize): bool {
  for (let i = 0; i < corners.length; i++) if (corners.at<usize>(i) === anchor) return true
  return false
}

/** Keeps the corners, the points that are open, and any that stands proud of the corners. */
function dropInnerPoints(body: Body): void {
  let deepest: f32 = 0
  for (let i = 0; i < face.length; i++) {
    const manifold = face.at<Manifold>(i)
    for (let k = 0; k < <i32>manifold.count; k++) {
      if (isCorner(anchorAddress(body, manifold, k))) deepest = minF32(deepest, pointOf(manifold, k).separation)
    }
  }
  for (let i = 0; i < face.length; i++) {
    const manifold = face.at<Manifold>(i)
    let kept = 0
    for (let k = 0; k < <i32>manifold.count; k++) {
      const separation = pointOf(manifold, k).separation
      const isInner = separation <= world.slop && separation >= deepest - world.closed
      if (isInner && !isCorner(anchorAddress(body, manifold, k))) continue
      copyRecord(
        changetype<usize>(pointOf(manifold, kept++)),
        changetype<usize>(pointOf(manifold, k)),
        offsetof<ManifoldPoint>(),
      )
    }
    if (kept) manifold.count = <u16>kept
    else hideManifold(manifold)
  }
}

/** Reduces the face of the manifold at `first` in a list of a body's, unless an earlier one is of the same face. */
export function reduceFace(body: Body, manifolds: List, first: i32): void {
  const partner = partnerIn(manifolds.at<Manifold>(first).pair, body)
  const normal = normalFrom(body, manifolds.at<Manifold>(first))
  face.length = touching.length = 0
  for (let i = 0; i < manifolds.length; i++) {
    const manifold = manifolds.at<Manifold>(i)
    if (partnerIn(manifold.pair, body) !== partner || manifold.hidden) continue
    // A listener may treat each pair of shapes in its own way.
    if (manifold.pair.flags & (PairFlag.Vetoed | PairFlag.Overridden)) continue
    if (dot(normalFrom(body, manifold), normal) < NEARLY_PARALLEL) continue
    if (i < first) return
    face.push<Manifold>(manifold)
    for (let k = 0; k < <i32>manifold.count; k++) {
      if (pointOf(manifold, k).separation <= world.slop) touching.push<usize>(anchorAddress(body, manifold, k))
    }
  }
  if (face.length < 2 || touching.length < 3) return
  findCorners(normal)
  dropInnerPoints(body)
}
