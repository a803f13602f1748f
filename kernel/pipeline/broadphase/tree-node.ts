// A node of a bounding volume tree with four children, whose boxes are tested together.
import { AXES } from 'dimension'
import { allocateRaw, release } from '../../base/memory'
import { joinHigh, joinLow, max4, min4, splat, splatX, splatY, splatZ, zero, zipHigh, zipLow } from '../../base/simd'
import { queriedWithId } from '../tables'

@unmanaged
export class TreeNode {
  lowerX!: v128
  lowerY!: v128
  upperX!: v128
  upperY!: v128
  /** Each is zero, a node's address, or a leaf: twice a collider's id, plus one. */
  children!: v128
  /** The place that holds this node, or zero for a root. */
  place!: usize
  /** A box below has changed, and this node's box in its parent is out of date. */
  dirty!: bool
  /** A box below has changed since the node was built. */
  loose!: bool
  lowerZ!: v128
  upperZ!: v128
}

/** An empty slot's box is inside out by this much, so it overlaps nothing and widens nothing. */
export const EMPTY: f32 = 3e38

// A place is a node's address plus the number of one of its slots.

/** @inline */
export function nodeOf(place: usize): TreeNode {
  return changetype<TreeNode>(place & ~3)
}

/** @inline */
export function placeIn(node: TreeNode, slot: i32): usize {
  return changetype<usize>(node) + <usize>slot
}

/** @inline */
function laneOf(place: usize): usize {
  return (place & ~3) + ((place & 3) << 2)
}

/** @inline */
export function childAt(place: usize): usize {
  return load<usize>(laneOf(place), offsetof<TreeNode>('children'))
}

/** @inline */
export function isLeaf(child: usize): bool {
  return (child & 1) !== 0
}

/** @inline */
export function leafFor(id: i32): usize {
  return <usize>((id << 1) | 1)
}

/** @inline */
export function idOfLeaf(child: usize): i32 {
  return <i32>(child >> 1)
}

/** One bit for each slot that is in use. @inline */
export function usedSlots(node: TreeNode): i32 {
  return i32x4.bitmask(i32x4.ne(node.children, i32x4.splat(0)))
}

export function setBox(place: usize, lower: v128, upper: v128): void {
  const lane = laneOf(place)
  v128.store32_lane(lane + offsetof<TreeNode>('lowerX'), lower, 0)
  v128.store32_lane(lane + offsetof<TreeNode>('lowerY'), lower, 1)
  v128.store32_lane(lane + offsetof<TreeNode>('upperX'), upper, 0)
  v128.store32_lane(lane + offsetof<TreeNode>('upperY'), upper, 1)
  if (AXES < 3) return
  v128.store32_lane(lane + offsetof<TreeNode>('lowerZ'), lower, 2)
  v128.store32_lane(lane + offsetof<TreeNode>('upperZ'), upper, 2)
}

export function lowerAt(place: usize): v128 {
  const lane = laneOf(place)
  return f32x4(
    load<f32>(lane),
    load<f32>(lane, offsetof<TreeNode>('lowerY')),
    AXES < 3 ? 0 : load<f32>(lane, offsetof<TreeNode>('lowerZ')),
    0,
  )
}

export function upperAt(place: usize): v128 {
  const lane = laneOf(place)
  return f32x4(
    load<f32>(lane, offsetof<TreeNode>('upperX')),
    load<f32>(lane, offsetof<TreeNode>('upperY')),
    AXES < 3 ? 0 : load<f32>(lane, offsetof<TreeNode>('upperZ')),
    0,
  )
}

export function setChild(place: usize, child: usize, lower: v128, upper: v128): void {
  store<usize>(laneOf(place), child, offsetof<TreeNode>('children'))
  setBox(place, lower, upper)
  if (isLeaf(child)) queriedWithId(idOfLeaf(child)).leaf = place
  else if (child) changetype<TreeNode>(child).place = place
}

export function lowerOf(node: TreeNode): v128 {
  const xy = min4(zipLow(node.lowerX, node.lowerY), zipHigh(node.lowerX, node.lowerY))
  const z = AXES < 3 ? zero() : min4(zipLow(node.lowerZ, zero()), zipHigh(node.lowerZ, zero()))
  return min4(joinLow(xy, z), joinHigh(xy, z))
}

export function upperOf(node: TreeNode): v128 {
  const xy = max4(zipLow(node.upperX, node.upperY), zipHigh(node.upperX, node.upperY))
  const z = AXES < 3 ? zero() : max4(zipLow(node.upperZ, zero()), zipHigh(node.upperZ, zero()))
  return max4(joinLow(xy, z), joinHigh(xy, z))
}

/** One bit for each slot whose box overlaps this one. @inline */
export function overlappingSlots(node: TreeNode, lower: v128, upper: v128): i32 {
  let mask = v128.and(
    v128.and(f32x4.le(node.lowerX, splatX(upper)), f32x4.le(splatX(lower), node.upperX)),
    v128.and(f32x4.le(node.lowerY, splatY(upper)), f32x4.le(splatY(lower), node.upperY)),
  )
  if (AXES === 3)
    mask = v128.and(mask, v128.and(f32x4.le(node.lowerZ, splatZ(upper)), f32x4.le(splatZ(lower), node.upperZ)))
  return i32x4.bitmask(mask)
}

export function createNode(): TreeNode {
  const node = changetype<TreeNode>(allocateRaw(offsetof<TreeNode>()))
  node.lowerX = node.lowerY = node.lowerZ = splat(EMPTY)
  node.upperX = node.upperY = node.upperZ = splat(-EMPTY)
  node.children = zero()
  node.place = 0
  node.dirty = node.loose = false
  return node
}

export function destroyNode(node: TreeNode): void {
  release(changetype<usize>(node), offsetof<TreeNode>())
}
