// Checks whole structures against each other. The release build leaves all of this out.
import { List } from '../base/list'
import { angularVelocityOf, loadVector, positionOf, velocityOf } from '../base/precise'
import { Body } from '../base/records/body'
import { BodyType, JointOption, PairFlag, Refusal, SleepState } from '../base/records/codes'
import { Collider, ColliderFlag } from '../base/records/collider'
import { Constraint } from '../base/records/constraint'
import { nextJointOf } from '../base/records/joint'
import { hasAwakeBody, Manifold, nextPairOf, Pair, pointOf } from '../base/records/pair'
import { boxContains, dot, zero } from '../base/simd'
import { movingTree, staticTree, Tree } from './broadphase/tree'
import {
  childAt,
  idOfLeaf,
  isLeaf,
  lowerAt,
  lowerOf,
  placeIn,
  TreeNode,
  upperAt,
  upperOf,
  usedSlots,
} from './broadphase/tree-node'
import { activePairAt } from './narrowphase/active-pairs'
import { refusalOf } from './narrowphase/filters'
import { pairBetween, pairSet } from './narrowphase/pair-set'
import { canBeSolved, colourList, contactColours, graphCounts, jointColours, OVERFLOW } from './solver/graph'
import { awakeBodies, bodies, colliderWithId } from './tables'

function isFiniteVector(v: v128): bool {
  return i32x4.all_true(f32x4.eq(v - v, zero()))
}

/** Returns the number of leaves. */
function validateNode(node: TreeNode): i32 {
  let leaves = 0
  assert(!node.place || popcnt(usedSlots(node)) > 1, 'a branch has two children or more')
  for (let slots = usedSlots(node); slots; slots &= slots - 1) {
    const place = placeIn(node, ctz(slots))
    if (isLeaf(childAt(place))) {
      const collider = colliderWithId(idOfLeaf(childAt(place)))
      assert(collider.leaf === place, 'a collider knows its leaf')
      assert(
        boxContains(lowerAt(place), upperAt(place), collider.enlargedLower, collider.enlargedUpper),
        'a leaf holds its collider',
      )
      leaves++
    } else {
      const child = changetype<TreeNode>(childAt(place))
      assert(
        child.place === place && (node.dirty || !child.dirty) && (node.loose || !child.loose),
        'a node agrees with its parent',
      )
      assert(
        child.dirty || boxContains(lowerAt(place), upperAt(place), lowerOf(child), upperOf(child)),
        'a box holds its children',
      )
      leaves += validateNode(child)
    }
  }
  return leaves
}

function validateTree(tree: Tree): void {
  const root = tree.root
  assert((root ? validateNode(root) : 0) + tree.length === tree.leaves, 'a tree has all its leaves')
}

/** Returns the constraint's colour as a bit, if it is being solved. */
function validateConstraint(constraint: Constraint, colours: List, wanted: bool): u32 {
  assert(
    constraint.graphIndex >= 0 === (wanted && canBeSolved(constraint)),
    'a constraint is solved just when it should be',
  )
  if (constraint.graphIndex < 0) return 0
  const a = constraint.bodyA.island
  const b = constraint.bodyB.island
  assert(!a || !b || a === b, 'linked bodies are in one island')
  assert(
    colourList(colours, constraint.colour).at<Constraint>(constraint.graphIndex) === constraint,
    'a constraint is in its colour',
  )
  return <i32>constraint.colour < OVERFLOW ? 1 << (<u32>constraint.colour) : 0
}

function validatePair(pair: Pair): void {
  assert(pairBetween(pair.colliderA, pair.colliderB) === pair, 'a pair is in the set')
  assert(refusalOf(pair.colliderA, pair.colliderB) === Refusal.None, 'a pair passes the filters')
  assert(pair.colliderA.geometry.kind >= pair.colliderB.geometry.kind, 'a pair is in order of kind')
  const active = hasAwakeBody(pair) || (pair.flags & PairFlag.Stale) !== 0
  assert(
    active ? activePairAt(pair.activeIndex).pair === pair : pair.activeIndex < 0,
    'a pair is active just when it should be',
  )
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
    assert(abs<f32>(dot(manifold.normal, manifold.normal) - 1) < 1e-3, 'a normal has unit length')
    for (let i = 0; i < <i32>manifold.count; i++) {
      assert(isFiniteVector(pointOf(manifold, i).anchorA + pointOf(manifold, i).anchorB), 'a contact point is finite')
    }
  }
}

function validateCollider(collider: Collider): void {
  assert(colliderWithId(collider.id) === collider, 'a collider has its id')
  assert(
    boxContains(collider.enlargedLower, collider.enlargedUpper, collider.lower, collider.upper),
    'enlarged bounds hold the bounds',
  )
  const home = collider.body.motionType === BodyType.Static ? ColliderFlag.InStaticTree : ColliderFlag.InMovingTree
  assert(collider.flags & (home | ColliderFlag.InUnboundedList), 'a collider is filed by its body type')
}

/** Checks the whole island when it is given the first body. */
function validateIsland(body: Body): void {
  const island = body.island
  const needsOne = body.awakeIndex >= 0 && body.motionType === BodyType.Dynamic
  assert((island !== null) === needsOne, 'a body has an island just when it is awake and dynamic')
  if (!island || body.previousInIsland) return
  let count = 0
  let ends = 0
  for (let member: Body | null = body; member; member = member!.nextInIsland) {
    count += i32(member.island === island)
    ends += member.constraintCount
  }
  assert(island.firstBody === body && count === island.bodyCount, 'an island lists its bodies')
  assert(ends === island.constraintEnds, 'an island counts its constraints')
}

function validateBody(body: Body): void {
  const awake = body.motionType !== BodyType.Static && body.sleepState !== <f64>SleepState.Sleeping
  assert(
    awake ? awakeBodies.at<Body>(body.awakeIndex) === body : body.awakeIndex < 0,
    'a body is in the awake set just when awake',
  )
  assert(
    isFiniteVector(
      loadVector(positionOf(body)) + loadVector(velocityOf(body)) + loadVector(angularVelocityOf(body)) + body.rotation,
    ),
    'a body is finite',
  )
  validateIsland(body)
  for (let collider = body.firstCollider; collider; collider = collider!.next) validateCollider(collider)

  // Summing the bits shows up two constraints of one colour, which would carry.
  let colours: u32 = 0
  let pairs = 0
  let floors = 0
  for (let floor = body.firstFloor; floor; floor = floor!.nextFloor) floors--
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body), pairs++) {
    if (pair.bodyA === body) validatePair(pair)
    const solid = !(pair.flags & PairFlag.Sensor)
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      colours += validateConstraint(manifold, contactColours, solid && !manifold.hidden)
      floors += i32(manifold.floorOf === body)
    }
  }
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) {
    colours += validateConstraint(joint, jointColours, (joint.applied & JointOption.Enabled) !== 0)
  }
  assert(pairs === body.pairCount && floors === 0, 'a body counts its pairs and lists its floors')
  assert(
    body.colours === (body.motionType === BodyType.Dynamic ? colours : 0),
    'a body has one constraint of each of its colours',
  )
}

export function validate(): void {
  if (ASC_NO_ASSERT) return
  let pairEnds = 0
  for (let id = 0; id < bodies.length; id++) {
    if (!bodies.has(id)) continue
    validateBody(bodies.at<Body>(id))
    pairEnds += bodies.at<Body>(id).pairCount
  }
  assert(pairEnds === 2 * pairSet.count, 'every pair is on two bodies')
  let constraints = 0
  for (let colour = 0; colour <= OVERFLOW; colour++)
    constraints += colourList(contactColours, colour).length + colourList(jointColours, colour).length
  assert(constraints === graphCounts.constraints, 'the graph counts its constraints')
  validateTree(staticTree)
  validateTree(movingTree)
}
