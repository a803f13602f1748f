// Ray casts. The trees are walked nearest box first, and a hit shortens the ray.
import { AXES, containsPoint, raycast, rotate, unrotate } from 'dimension'
import { threadScratch } from '../../base/context'
import { found } from '../../base/geometry-results'
import { difference, loadVector } from '../../base/precise'
import { GeometryFlag, QueryMode, QueryOption } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { Geometry, isBoundedConvex } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import {
  abs4,
  choose,
  length,
  max4,
  maxF32,
  min4,
  minLane,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  xyz,
  zero,
} from '../../base/simd'
import { HUGE, RAY_SKIP_SHARE } from '../../base/tolerances'
import { unboundedColliders } from '../broadphase/proxies'
import { movingTree, standInTree, staticTree, Tree } from '../broadphase/tree'
import { childAt, idOfLeaf, isLeaf, placeIn, TreeNode } from '../broadphase/tree-node'
import { colliderRotation } from '../poses'
import { queriedWithId, standIns } from '../tables'
import { addHit, finishQuery, hits, passesFilter, query, queryEnd, queryStart, startInFrame } from './hits'

/** A ray through a mesh reports at most this many of its triangles. */
const MAX_HITS_ON_ONE_SHAPE = 4096

const ENTRIES = threadScratch<usize>(16)

/** Most rays start outside a shape's box, which is quicker to test. @inline */
function startsIn(shape: Geometry, origin: v128): bool {
  if (shape.flags & GeometryFlag.Parts) return false
  const isOutsideBox = v128.any_true(
    f32x4.gt(xyz(abs4(origin - shape.centre) - shape.halfExtents), splat(shape.convexRadius)),
  )
  return !(isOutsideBox && isBoundedConvex(shape)) && containsPoint(shape, origin)
}

/** Returns how far the search must still look, or a negative number if it is over. */
function castAt(collider: Collider, direction: v128, maxDistance: f32): f32 {
  if (!passesFilter(collider)) return maxDistance
  const frame = colliderRotation(collider, collider.body.rotation)
  const origin = startInFrame(collider, frame)
  const heading = unrotate(frame, direction)
  if (query.options & QueryOption.HitFromInside && startsIn(collider.queryGeometry, origin)) {
    addHit(collider, 0, zero(), zero(), -1)
    return query.mode === QueryMode.All ? maxDistance : query.mode === QueryMode.Any ? -1 : 0
  }
  let near: f32 = 0
  for (let count = 0; count < MAX_HITS_ON_ONE_SHAPE; count++) {
    const distance = raycast(
      collider.queryGeometry,
      origin,
      heading,
      near,
      maxDistance,
      (query.options & QueryOption.SkipBackfaces) !== 0,
    )
    if (!(distance >= 0)) break
    const hasParts = (collider.queryGeometry.flags & GeometryFlag.Parts) !== 0
    const weights = AXES === 3 && hasParts ? found.weights : zero()
    addHit(collider, distance, scale(direction, distance), rotate(frame, found.normal), found.face, weights)
    if (query.mode !== QueryMode.All) return query.mode === QueryMode.Any ? -1 : distance
    if (!hasParts) break
    near = distance + maxF32(RAY_SKIP_SHARE * world.slop, 1e-6 * distance)
  }
  return maxDistance
}

function castThrough(tree: Tree, origin: v128, direction: v128, length: f32): f32 {
  tree.refresh()
  if (!tree.root) return length
  let maxDistance = length
  const inverse = splat(1) / choose(f32x4.lt(abs4(direction), splat(1e-20)), splat(1e-20), direction)
  // Along each axis the ray enters a box by one side and leaves by the other. These are their offsets in a node.
  const backwards = i32x4.bitmask(inverse)
  const enterX = backwards & 1 ? offsetof<TreeNode>('upperX') : offsetof<TreeNode>('lowerX')
  const enterY = backwards & 2 ? offsetof<TreeNode>('upperY') : offsetof<TreeNode>('lowerY')
  const enterZ = backwards & 4 ? offsetof<TreeNode>('upperZ') : offsetof<TreeNode>('lowerZ')
  const leaveX = offsetof<TreeNode>('upperX') + offsetof<TreeNode>('lowerX') - enterX
  const leaveY = offsetof<TreeNode>('upperY') + offsetof<TreeNode>('lowerY') - enterY
  const leaveZ = offsetof<TreeNode>('upperZ') + offsetof<TreeNode>('lowerZ') - enterZ
  const originX = splatX(origin),
    originY = splatY(origin),
    originZ = splatZ(origin)
  const inverseX = splatX(inverse),
    inverseY = splatY(inverse),
    inverseZ = splatZ(inverse)

  // The stack holds children that are yet to be visited, each with the distance at which the ray enters it.
  const bottom = tree.reserveStack(8)
  let top = bottom
  let child = changetype<usize>(tree.root)
  while (true) {
    if (isLeaf(child)) maxDistance = castAt(queriedWithId(idOfLeaf(child)), direction, maxDistance)
    else if (child) {
      let enter = max4(
        max4(zero(), (v128.load(child + enterX) - originX) * inverseX),
        (v128.load(child + enterY) - originY) * inverseY,
      )
      let leave = min4(
        min4(splat(maxDistance), (v128.load(child + leaveX) - originX) * inverseX),
        (v128.load(child + leaveY) - originY) * inverseY,
      )
      if (AXES === 3) {
        enter = max4(enter, (v128.load(child + enterZ) - originZ) * inverseZ)
        leave = min4(leave, (v128.load(child + leaveZ) - originZ) * inverseZ)
      }
      const met = f32x4.le(enter, leave * splat(1.000001))
      let slots = i32x4.bitmask(met)
      if (slots) {
        const node = changetype<TreeNode>(child)
        enter = choose(met, enter, splat(HUGE))
        const nearest = ctz((i32x4.bitmask(f32x4.eq(enter, minLane(enter))) & slots) | 8)
        v128.store(ENTRIES, enter)
        for (slots &= ~(1 << nearest); slots; slots &= slots - 1, top += 8) {
          store<usize>(top, childAt(placeIn(node, ctz(slots))))
          store<f32>(top, load<f32>(ENTRIES + 4 * <usize>ctz(slots)), 4)
        }
        child = childAt(placeIn(node, nearest))
        continue
      }
    }
    do {
      if (top === bottom) return maxDistance
      top -= 8
    } while (load<f32>(top, 4) > maxDistance)
    child = load<usize>(top)
  }
}

export function castRay(): i32 {
  hits.length = 0
  const path = difference(queryEnd(), queryStart())
  let maxDistance = length(path)
  if (!(maxDistance > 0 && maxDistance < HUGE)) return 0
  const direction = scale(path, 1 / maxDistance)
  for (let i = 0; i < unboundedColliders.length && maxDistance >= 0; i++)
    maxDistance = castAt(unboundedColliders.at<Collider>(i), direction, maxDistance)
  if (maxDistance >= 0) maxDistance = castThrough(staticTree, loadVector(queryStart()), direction, maxDistance)
  if (maxDistance >= 0) maxDistance = castThrough(movingTree, loadVector(queryStart()), direction, maxDistance)
  if (maxDistance >= 0 && standIns.living) castThrough(standInTree, loadVector(queryStart()), direction, maxDistance)
  return finishQuery()
}
