// What the API reads to explain, draw and report: none of it changes the simulation.
import { allAxes, boundsOf, findParts, partOf, rotate } from 'dimension'
import { threadScratch } from '../base/context'
import { found, foundParts, localManifoldAt, MAX_MANIFOLDS } from '../base/geometry-results'
import { List } from '../base/list'
import { loadVector, offsetBetween, velocityOf } from '../base/precise'
import { Body } from '../base/records/body'
import { GeometryFlag, PairFlag, PairSelection } from '../base/records/codes'
import { Collider } from '../base/records/collider'
import { isBoundedConvex } from '../base/records/geometry'
import { nextPairOf, Pair, partnerIn } from '../base/records/pair'
import { world } from '../base/records/world'
import { max4, min4, minF32, scale, zero } from '../base/simd'
import { BOUNDS_LOOKAHEAD, HUGE } from '../base/tolerances'
import { bucketOf } from './broadphase/grid'
import { refreshTrees } from './broadphase/proxies'
import { movingTree, staticTree } from './broadphase/tree'
import { childAt, isLeaf, lowerAt, placeIn, TreeNode, upperAt, usedSlots } from './broadphase/tree-node'
import { fellAsleep } from './islands/sleep'
import { activePairAt, activePairs } from './narrowphase/active-pairs'
import { MANIFOLD_BYTES } from './narrowphase/manifolds'
import { mixMaterials } from './narrowphase/materials'
import { keyFor, pairSet } from './narrowphase/pair-set'
import { assignColliders } from './narrowphase/pairs'
import { collideAtPose, predictRelativeMotion } from './narrowphase/pose-tests'
import { draftManifold, fillManifold } from './narrowphase/replace-manifolds'
import { relativePose, setRelativePose, setRelativePoseAt } from './poses'
import { distanceFrom } from './queries/distances'
import { canBeSolved } from './solver/graph'
import { rankOf } from './queries/stand-ins'
import { awakeBodies, bodies } from './tables'

/** The result of the last `list…` call. */
export const listed = threadScratch<List>()
const probe = threadScratch<Pair>()
const probeManifolds = threadScratch<List>()

export function listData(): usize {
  return listed.data
}

export function listPairs(selection: i32): i32 {
  listed.length = 0
  if (selection === PairSelection.All || selection === PairSelection.Touching) {
    for (let id = 0; id < bodies.length; id++) {
      if (!bodies.has(id)) continue
      const body = bodies.at<Body>(id)
      for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
        if (pair.bodyA === body && (selection === PairSelection.All || pair.flags & PairFlag.Touching))
          listed.push<Pair>(pair)
      }
    }
    return listed.length
  }
  for (let i = 0; i < activePairs.length; i++) {
    const pair = activePairAt(i).pair
    const manifold = pair.firstManifold
    if (!manifold) continue
    if (
      selection === PairSelection.Solvable
        ? !(pair.flags & PairFlag.Sensor) && canBeSolved(manifold)
        : pair.flags & PairFlag.Touching
    )
      listed.push<Pair>(pair)
  }
  return listed.length
}

export function listActivePairsWith(option: i32): i32 {
  listed.length = 0
  for (let i = 0; i < activePairs.length; i++) {
    const entry = activePairAt(i)
    if ((entry.colliderA.options | entry.colliderB.options) & option) listed.push<Pair>(entry.pair)
  }
  return listed.length
}

export function listPairsOf(first: Body, second: Body | null): i32 {
  const isSwapped = second !== null && second.pairCount < first.pairCount
  const body = isSwapped ? second! : first
  const partner = isSwapped ? first : second
  listed.length = 0
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (!partner || partnerIn(pair, body) === partner) listed.push<Pair>(pair)
  }
  return listed.length
}

export function listMovedBodies(): i32 {
  listed.length = 0
  for (let i = 0; i < awakeBodies.length; i++) listed.push<i32>(awakeBodies.at<Body>(i).id)
  for (let i = 0; i < fellAsleep.length; i++) {
    const id = fellAsleep.at<i32>(i)
    if (bodies.has(id) && bodies.at<Body>(id).awakeIndex < 0) listed.push<i32>(id)
  }
  return listed.length
}

function listVector(v: v128): void {
  listed.push<i32>(i32x4.extract_lane(v, 0))
  listed.push<i32>(i32x4.extract_lane(v, 1))
  listed.push<i32>(i32x4.extract_lane(v, 2))
}

function listBoxes(node: TreeNode | null, depth: f32): void {
  for (let slots = node ? usedSlots(node) : 0; slots; slots &= slots - 1) {
    const at = placeIn(changetype<TreeNode>(node), ctz(slots))
    listVector(lowerAt(at))
    listVector(upperAt(at))
    listed.push<f32>(depth)
    if (!isLeaf(childAt(at))) listBoxes(changetype<TreeNode>(childAt(at)), depth + 1)
  }
}

export function listTreeNodes(): i32 {
  listed.length = 0
  refreshTrees()
  listBoxes(staticTree.root, 0)
  listBoxes(movingTree.root, 0)
  return listed.length / 7
}

export function listRegion(collider: Collider, edited: Body | null): void {
  const travel = edited ? scale(loadVector(velocityOf(edited)), world.boundsDt * (1 + BOUNDS_LOOKAHEAD)) : zero()
  listed.length = 0
  listVector(bucketOf(min4(collider.enlargedLower, collider.lower + travel)))
  listVector(bucketOf(max4(collider.enlargedUpper, collider.upper + travel)))
}

export function findPair(a: Collider, b: Collider): Pair | null {
  return pairSet.find(keyFor(rankOf(a), rankOf(b)))
}

function setUpProbe(first: Collider, second: Collider): void {
  memory.fill(changetype<usize>(probe), 0, offsetof<Pair>())
  assignColliders(probe, first, second)
  probe.cachedRotationA = probe.bodyA.rotation
  probe.cachedRotationB = probe.bodyB.rotation
  setRelativePose(
    probe.colliderA,
    probe.colliderB,
    probe.bodyA.rotation,
    probe.bodyB.rotation,
    offsetBetween(probe.bodyA, probe.bodyB),
  )
}

/** Infinite for two shapes that cannot meet: each a half space or made of parts. */
export function distanceBetween(first: Collider, second: Collider): f32 {
  setUpProbe(first, second)
  const a = probe.colliderA.geometry
  const b = probe.colliderB.geometry
  let separation = <f32>Infinity
  if (!isBoundedConvex(b)) return separation
  if (!(a.flags & GeometryFlag.Parts)) return distanceFrom(a, b, relativePose.rotation, relativePose.translation)
  // The search widens until the nearest part found is nearer than any that lies outside it.
  for (let radius = world.margin; radius < HUGE && separation > 0.25 * radius; radius *= 4) {
    boundsOf(b, relativePose.rotation)
    findParts(
      a,
      relativePose.translation + found.lower - allAxes(radius),
      relativePose.translation + found.upper + allAxes(radius),
    )
    for (let i = 0; i < foundParts.length; i++) {
      separation = minF32(
        separation,
        distanceFrom(partOf(a, foundParts.at<i32>(i)), b, relativePose.rotation, relativePose.translation),
      )
    }
  }
  return separation
}

export function probePair(first: Collider, second: Collider, margin: f32, isAhead: i32): Pair {
  const manifolds = probeManifolds.reserve(<usize>MAX_MANIFOLDS * MANIFOLD_BYTES)
  setUpProbe(first, second)
  if (isAhead) {
    predictRelativeMotion(probe, relativePose.offset)
    setRelativePoseAt(probe.colliderA, probe.colliderB, 1)
  }
  mixMaterials(probe)
  const count = collideAtPose(probe, margin)
  for (let i = count - 1; i >= 0; i--) {
    const manifold = draftManifold(manifolds + <usize>i * MANIFOLD_BYTES, probe)
    manifold.next = probe.firstManifold
    probe.firstManifold = manifold
    fillManifold(manifold, i, rotate(relativePose.frame, localManifoldAt(i).normal))
  }
  return probe
}
