// The order in which a group's joints are eliminated, and the blocks that this fills in.
//
// Two joints are coupled if they share a body. A tree is eliminated leaves first, which fills in nothing (Baraff, Linear-
// Time Dynamics using Lagrange Multipliers). What is left once the leaves are gone lies on loops, and goes in reverse
// breadth-first order, which keeps rings and ladders linear too. A body with many joints would couple them all, so such
// a hub stays in the matrix as an unknown.
import { AXES } from 'dimension'
import { sharedScratch } from '../../../base/context'
import { List } from '../../../base/list'
import { Body } from '../../../base/records/body'
import { BodyType, JointOption, RowKind, RowMode } from '../../../base/records/codes'
import { partnerAcross } from '../../../base/records/constraint'
import { Joint, nextJointOf, rowOf } from '../../../base/records/joint'
import { world } from '../../../base/records/world'
import { joints } from '../../tables'

/** With more joints than this, a body costs less as a hub. */
const HUB_DEGREE = 6

/** Products of blocks that a group's loops may cost: so many for each block, and so many more. A wide net takes far more. */
const WORK_PER_BLOCK = 24
const FREE_WORK = 2000

/** A joint or a hub, at its place in the order. */
@unmanaged
export class Node {
  joint!: Joint | null
  hub!: Body | null
  blockCount!: i32
  /** Its first block's place among the group's. */
  firstBlock!: i32
  /** Its range in `neighbours`: the later nodes that it is coupled to when its turn comes, in order. */
  first!: i32
  count!: i32
  /** The head of its list in `candidates`, or -1. */
  candidate!: i32
  /** The last node that has taken it as a neighbour. */
  mark!: i32
  /** The body that it alone held to the rest of the group. A joint in a loop has none. */
  leaf!: Body | null
}

/** What is known of a body while its group is made. */
@unmanaged
class Vertex {
  body!: Body
  /** Its joints that have no place yet. */
  degree!: i32
  /** Its own node if it is a hub, or else its first joint's. */
  node!: i32
  /** Its own, and that of the leaves that hang from it. */
  weight!: f32
  isHub!: bool
}

const NODE_BYTES: usize = offsetof<Node>()
const VERTEX_BYTES: usize = (offsetof<Vertex>() + 3) & ~3

export const nodes = sharedScratch<List>()
export const vertices = sharedScratch<List>()
export const neighbours = sharedScratch<List>()

/** Pairs of a node and the next pair's index. */
const candidates = sharedScratch<List>()
const queue = sharedScratch<List>()

/** The group's joints. */
export const gatheredJoints = sharedScratch<List>()

/** The distinct bodies of the joint last given to `listBodiesOf`. Its own come first. */
export const jointBodies = sharedScratch<List>()

/** @inline */
export function nodeAt(index: i32): Node {
  return changetype<Node>(nodes.data + <usize>index * NODE_BYTES)
}

/** @inline */
export function vertexAt(index: i32): Vertex {
  return changetype<Vertex>(vertices.data + <usize>index * VERTEX_BYTES)
}

/** @inline */
export function isGathered(body: Body): bool {
  return body.stamp === world.lastStamp
}

/** @inline */
export function vertexOf(body: Body): Vertex {
  return vertexAt(body.memberIndex)
}

/** @inline */
export function isGear(joint: Joint): bool {
  return joint.count === 1 && rowOf(joint, 0).kind === RowKind.Gear && rowOf(joint, 0).mode !== RowMode.Off
}

/** One of the joints that a gear couples, if that still exists. */
export function gearedJoint(id: i32): Joint | null {
  return <u32>id < <u32>joints.length && joints.has(id) && joints.at<Joint>(id).count ? joints.at<Joint>(id) : null
}

function listBody(body: Body): void {
  for (let i = 0; i < jointBodies.length; i++) if (jointBodies.at<Body>(i) === body) return
  if (body.motionType !== BodyType.Dynamic || isGathered(body)) jointBodies.push<Body>(body)
}

/** A gear also bears on the bodies that carry its wheels. */
export function listBodiesOf(joint: Joint): void {
  jointBodies.length = 0
  listBody(joint.bodyA)
  listBody(joint.bodyB)
  for (let side = 0; side < 2 && isGear(joint); side++) {
    const geared = gearedJoint(side ? joint.gearedB : joint.gearedA)
    if (!geared) continue
    listBody(geared.bodyA)
    listBody(geared.bodyB)
  }
}

export function hasDistanceRow(joint: Joint): bool {
  for (let i = 0; i < <i32>joint.count; i++) {
    if (rowOf(joint, i).kind === RowKind.Distance && rowOf(joint, i).mode !== RowMode.Off) return true
  }
  return false
}

export function slotCountOf(joint: Joint): i32 {
  let count = hasDistanceRow(joint) ? AXES - 1 : 0
  for (let i = 0; i < <i32>joint.count; i++) count += i32(rowOf(joint, i).mode !== RowMode.Off)
  return count
}

function addVertex(body: Body): void {
  if (body.motionType !== BodyType.Dynamic || isGathered(body)) return
  body.stamp = world.lastStamp
  body.memberIndex = vertices.length
  const vertex = changetype<Vertex>(vertices.append(VERTEX_BYTES))
  vertex.body = body
  vertex.degree = 0
  vertex.node = -1
}

/** Finds the bodies and joints of the group that a body is in. */
export function gatherGroup(seed: Body): void {
  world.lastStamp++
  vertices.length = gatheredJoints.length = 0
  addVertex(seed)
  for (let i = 0; i < vertices.length; i++) {
    const body = vertexAt(i).body
    for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) {
      if (joint.graphIndex < 0) continue
      const partner = partnerAcross(joint, body)
      addVertex(partner)
      vertexAt(i).degree++
      if (isGathered(partner) && partner.memberIndex < i) continue
      joint.isOrdered = false
      gatheredJoints.push<Joint>(joint)
    }
    vertexAt(i).isHub = vertexAt(i).degree > HUB_DEGREE
  }
}

function addNode(joint: Joint | null, hub: Body | null, leaf: Body | null): void {
  const node = changetype<Node>(nodes.append(NODE_BYTES))
  node.joint = joint
  node.hub = hub
  node.leaf = leaf
  node.candidate = node.mark = -1
  node.blockCount = joint
    ? i32((joint.applied & JointOption.PointConstraint) !== 0) + (slotCountOf(joint) + AXES - 1) / AXES
    : 2
  node.firstBlock = nodes.length > 1 ? nodeAt(nodes.length - 2).firstBlock + nodeAt(nodes.length - 2).blockCount : 0
  if (hub) vertexOf(hub).node = nodes.length - 1
}

/** @inline */
function isUnordered(joint: Joint): bool {
  return joint.graphIndex >= 0 && !joint.isOrdered
}

/** Takes away a body with one joint left, and then the next body if that makes it a leaf too. */
function peel(leaf: Body): void {
  for (let body = leaf; isGathered(body) && vertexOf(body).degree === 1;) {
    let joint = changetype<Joint>(body.firstJoint)
    while (!isUnordered(joint)) joint = changetype<Joint>(nextJointOf(joint, body))
    if (vertexOf(body).isHub) addNode(null, body, body)
    addNode(joint, null, body)
    joint.isOrdered = true
    vertexOf(body).degree = 0
    body = partnerAcross(joint, body)
    if (isGathered(body)) vertexOf(body).degree--
  }
}

function enqueue(joint: Joint): void {
  if (!isUnordered(joint)) return
  joint.isOrdered = true
  queue.push<Joint>(joint)
}

function enqueueJointsOf(body: Body): void {
  if (!isGathered(body) || vertexOf(body).isHub) return
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) enqueue(joint)
}

function orderLoops(): void {
  queue.length = 0
  // The joint that was found last lies at an end of the group, from where the levels are narrowest.
  for (let seed = gatheredJoints.length - 1, next = 0; seed >= 0; seed--) {
    for (enqueue(gatheredJoints.at<Joint>(seed)); next < queue.length; next++) {
      enqueueJointsOf(queue.at<Joint>(next).bodyA)
      enqueueJointsOf(queue.at<Joint>(next).bodyB)
    }
  }
  while (queue.length) addNode(queue.pop<Joint>(), null, null)
  for (let i = 0; i < vertices.length; i++) {
    if (vertexAt(i).isHub && vertexAt(i).node < 0) addNode(null, vertexAt(i).body, null)
  }
}

function addCandidate(earlier: i32, later: i32): void {
  candidates.push<i32>(later)
  candidates.push<i32>(nodeAt(earlier).candidate)
  nodeAt(earlier).candidate = candidates.length - 2
}

/** A body's first joint is coupled to all its others. Eliminating it then couples those to each other. */
function listCouplings(): void {
  candidates.length = 0
  for (let index = 0; index < nodes.length; index++) {
    const joint = nodeAt(index).joint
    if (!joint) continue
    listBodiesOf(joint)
    for (let i = 0; i < jointBodies.length; i++) {
      if (!isGathered(jointBodies.at<Body>(i))) continue
      const vertex = vertexOf(jointBodies.at<Body>(i))
      if (vertex.node < 0) vertex.node = index
      else addCandidate(min(vertex.node, index), max(vertex.node, index))
    }
  }
}

/** Sorts a node's candidates into `neighbours`, and hands them on to the first of them. Returns how many blocks they have. */
function fillIn(index: i32): i32 {
  const node = nodeAt(index)
  let blocks = 0
  node.first = neighbours.length
  for (let at = node.candidate; at >= 0; at = candidates.at<i32>(at + 1)) {
    const later = candidates.at<i32>(at)
    if (nodeAt(later).mark === index) continue
    nodeAt(later).mark = index
    blocks += nodeAt(later).blockCount
    let place = neighbours.push<i32>(later)
    for (; place > node.first && neighbours.at<i32>(place - 1) > later; place--)
      neighbours.set<i32>(place, neighbours.at<i32>(place - 1))
    neighbours.set<i32>(place, later)
  }
  node.count = neighbours.length - node.first
  for (let i = 1; i < node.count; i++) addCandidate(neighbours.at<i32>(node.first), neighbours.at<i32>(node.first + i))
  return blocks
}

/** A gear closes a loop through each of its bodies, so none of them is a leaf. Says whether there is one. */
function closeGearLoops(): bool {
  let hasGear = false
  for (let i = 0; i < gatheredJoints.length; i++) {
    if (!isGear(gatheredJoints.at<Joint>(i))) continue
    hasGear = true
    listBodiesOf(gatheredJoints.at<Joint>(i))
    for (let k = 0; k < jointBodies.length; k++)
      if (isGathered(jointBodies.at<Body>(k))) vertexOf(jointBodies.at<Body>(k)).degree += 2
  }
  return hasGear
}

/** Orders the group that has been gathered. Returns false for a wide net, unless it has a gear, which iteration cannot solve. */
export function orderGroup(): bool {
  const hasGear = closeGearLoops()
  nodes.length = neighbours.length = 0
  for (let i = vertices.length - 1; i >= 0; i--) peel(vertexAt(i).body)
  orderLoops()
  listCouplings()
  const last = nodeAt(nodes.length - 1)
  let budget = FREE_WORK + <i64>WORK_PER_BLOCK * (last.firstBlock + last.blockCount)
  for (let index = 0; index < nodes.length; index++) {
    const below = <i64>(fillIn(index) + nodeAt(index).blockCount)
    if (!nodeAt(index).leaf) budget -= (nodeAt(index).blockCount * below * below) >> 1
    if (budget < 0 && !hasGear) return false
  }
  return true
}
