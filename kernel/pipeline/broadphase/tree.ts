// A bounding volume tree over colliders' enlarged bounds. Changes are cheap and leave work for `refresh`, which
// refits the boxes above them and now and then rebuilds those branches. Branches that did not change cost nothing.
import { AXES } from 'dimension'
import { threadScratch, worldState } from '../../base/context'
import { List } from '../../base/list'
import { Collider } from '../../base/records/collider'
import { choose, max4, min4, minLane, splat, splatX, splatY, splatZ } from '../../base/simd'
import { addItem, buildFromItems, dismantle } from './tree-build'
import {
  childAt,
  createNode,
  destroyNode,
  EMPTY,
  isLeaf,
  leafFor,
  lowerAt,
  lowerOf,
  nodeOf,
  overlappingSlots,
  placeIn,
  setBox,
  setChild,
  TreeNode,
  upperAt,
  upperOf,
  usedSlots,
} from './tree-node'

/** The loose branches are rebuilt after this many changes for each of their nodes. */
const CHANGES_PER_REBUILD = 12

/** Inserting in sorted order makes a list of a tree. An insertion this deep brings the rebuild forward. */
const DEEPEST_INSERTION = 32

/** The list holds colliders that are waiting to be inserted. */
@unmanaged
export class Tree extends List {
  root!: TreeNode | null
  leaves!: i32
  looseNodes!: i32
  changes!: i32

  insert(collider: Collider): void {
    collider.leaf = 0
    this.push<Collider>(collider)
    this.leaves++
  }

  /** The collider's enlarged bounds have changed. */
  @inline move(collider: Collider): void {
    if (!collider.leaf) return
    setBox(collider.leaf, collider.enlargedLower, collider.enlargedUpper)
    this.markUpwards(nodeOf(collider.leaf))
  }

  remove(collider: Collider): void {
    if (!collider.leaf) this.refresh()
    this.leaves--
    setChild(collider.leaf, 0, splat(EMPTY), splat(-EMPTY))
    const node = nodeOf(collider.leaf)
    this.markUpwards(node)
    const slots = usedSlots(node)
    if (!node.place || popcnt(slots) > 1) return
    const only = placeIn(node, ctz(slots))
    setChild(node.place, childAt(only), lowerAt(only), upperAt(only))
    this.looseNodes--
    destroyNode(node)
  }

  /** Makes the tree fit to be searched. */
  refresh(): void {
    const root = this.root
    if (this.length || (root !== null && root.dirty)) this.catchUp()
  }

  private catchUp(): void {
    const root = this.root
    if (root && root.dirty) refit(root)
    while (root && this.length && this.length * 8 < this.leaves && !this.needsRebuild())
      this.descend(this.pop<Collider>(), root)
    if (root && root.dirty) refit(root)
    if (!this.length && !this.needsRebuild()) return
    if (root) dismantle(root)
    while (this.length) {
      const collider = this.pop<Collider>()
      addItem(leafFor(collider.id), collider.enlargedLower, collider.enlargedUpper)
    }
    this.root = buildFromItems()
    this.looseNodes = this.changes = 0
  }

  @inline private needsRebuild(): bool {
    return this.changes > CHANGES_PER_REBUILD * this.looseNodes
  }

  private markUpwards(from: TreeNode): void {
    this.changes++
    for (let node = from; !node.dirty; node = nodeOf(node.place)) {
      this.looseNodes += i32(!node.loose)
      node.dirty = node.loose = true
      if (!node.place) break
    }
  }

  /** Follows the slots that grow least, and settles in an empty slot or beside a leaf. */
  private descend(collider: Collider, root: TreeNode): void {
    const lower = collider.enlargedLower
    const upper = collider.enlargedUpper
    let node = root
    for (let depth = 0; ; depth++) {
      if (depth === DEEPEST_INSERTION) this.changes = i32.MAX_VALUE >> 1
      const used = usedSlots(node)
      let place = placeIn(node, used ? cheapestSlot(node, lower, upper) : 0)
      const child = childAt(place)
      if (child && !isLeaf(child)) {
        setBox(place, min4(lower, lowerAt(place)), max4(upper, upperAt(place)))
        node = changetype<TreeNode>(child)
        continue
      }
      if (used === 15) {
        node = createNode()
        setChild(placeIn(node, 0), child, lowerAt(place), upperAt(place))
        setChild(place, changetype<usize>(node), min4(lower, lowerAt(place)), max4(upper, upperAt(place)))
      }
      place = placeIn(node, ctz(~usedSlots(node)))
      setChild(place, leafFor(collider.id), lower, upper)
      this.markUpwards(node)
      this.changes += 4
      return
    }
  }

  /** Adds the ids of the colliders whose enlarged bounds overlap a box. The tree must be fresh. */
  collect(lower: v128, upper: v128, ids: List): void {
    if (!this.root) return
    ids.reserveMore(this.leaves + 4)
    let leaves = ids.data + 4 * <usize>ids.length
    let next = this.reserveStack(4)
    let end = next + 4
    store<TreeNode | null>(next, this.root)
    // Breadth first, so that the next node does not wait for this one. A branch for each child would be
    // mispredicted half of the time, so all four are sorted at once.
    for (; next < end; next += 4) {
      const node = load<TreeNode>(next)
      const children = node.children
      const found = overlappingSlots(node, lower, upper) & usedSlots(node)
      const leafSlots = found & i32x4.bitmask(i32x4.shl(children, 31))
      const nodeSlots = found ^ leafSlots
      v128.store(leaves, compact(i32x4.shr_u(children, 1), leafSlots))
      v128.store(end, compact(children, nodeSlots))
      leaves += (<usize>popcnt(leafSlots)) << 2
      end += (<usize>popcnt(nodeSlots)) << 2
    }
    ids.length = <i32>((leaves - ids.data) >> 2)
  }

  /** Room for a search that keeps `bytes` for each child that it has yet to visit. */
  @inline reserveStack(bytes: usize): usize {
    return stack.reserve(<usize>(this.leaves + 8) * bytes)
  }
}

const stack = threadScratch<List>()

/** For each set of lanes, their first bytes in order, a byte each. */
const FIRST_BYTES = memory.data<u32>([
  0, 0, 4, 0x400, 8, 0x800, 0x804, 0x80400, 12, 0xc00, 0xc04, 0xc0400, 0xc08, 0xc0800, 0xc0804, 0xc080400,
])

/** Moves the lanes whose bits are set to the front. @inline */
function compact(lanes: v128, bits: i32): v128 {
  const firsts = v128.load32_zero(FIRST_BYTES + 4 * <usize>bits)
  const spread = i8x16.shuffle(firsts, firsts, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3)
  return i8x16.swizzle(lanes, v128.or(spread, i32x4.splat(0x03020100)))
}

function refit(node: TreeNode): void {
  node.dirty = false
  for (let slots = usedSlots(node); slots; slots &= slots - 1) {
    const place = placeIn(node, ctz(slots))
    const child = changetype<TreeNode>(childAt(place))
    if (isLeaf(changetype<usize>(child)) || !child.dirty) continue
    refit(child)
    setBox(place, lowerOf(child), upperOf(child))
  }
}

/** The slot whose box grows least in perimeter by taking in another, with the smaller box winning a tie. */
function cheapestSlot(node: TreeNode, lower: v128, upper: v128): i32 {
  let perimeter = node.upperX - node.lowerX + (node.upperY - node.lowerY)
  let grown = max4(node.upperX, splatX(upper)) - min4(node.lowerX, splatX(lower))
  grown += max4(node.upperY, splatY(upper)) - min4(node.lowerY, splatY(lower))
  if (AXES === 3) {
    perimeter += node.upperZ - node.lowerZ
    grown += max4(node.upperZ, splatZ(upper)) - min4(node.lowerZ, splatZ(lower))
  }
  const used = i32x4.ne(node.children, i32x4.splat(0))
  const cost = choose(used, grown - perimeter * splat(0.9), splat(EMPTY))
  const best = i32x4.bitmask(v128.and(used, f32x4.eq(cost, minLane(cost))))
  return ctz(best ? best : usedSlots(node))
}

export const staticTree = worldState<Tree>()
export const movingTree = worldState<Tree>()
export const standInTree = worldState<Tree>()
