// Makes the joint groups that are missing, and lays out the records of those that are solved directly.
import { AXES, SPATIAL_BYTES } from 'dimension'
import { allocate } from '../../../base/memory'
import { Body } from '../../../base/records/body'
import { BodyType, JointOption, RowMode } from '../../../base/records/codes'
import { isSpring, Joint, JointRow, rowOf } from '../../../base/records/joint'
import { JointGroup } from '../../../base/records/joint-group'
import { unknownAt } from '../../../base/unknowns'
import { forgetJointForces } from '../../joints'
import { awakeBodies } from '../../tables'
import { predictContactStrainsOf, predictJointStrain } from '../strain'
import { isAllSprings, isLightTree } from './choice'
import { EXTRA_MASS_BYTES } from './extra-mass'
import { grouping } from './membership'
import {
  gatheredJoints,
  gatherGroup,
  hasDistanceRow,
  isGathered,
  jointBodies,
  listBodiesOf,
  neighbours,
  Node,
  nodeAt,
  nodes,
  orderGroup,
  slotCountOf,
  vertexAt,
  vertices,
} from './ordering'
import {
  Block,
  BLOCK_HEADER,
  blockAt,
  Bound,
  END_BYTES,
  endAt,
  Entry,
  ENTRY_BYTES,
  Member,
  MEMBER_BYTES,
  memberAt,
  scaledRowOf,
  Slot,
  SLOT_HEADER,
  Tie,
  TIE_BYTES,
  tieAt,
  unknownsOf,
} from './records'

const GROUP_HEADER: usize = (offsetof<JointGroup>() + 15) & ~15

/** @inline */
function addressBytes(count: i32): usize {
  return (4 * <usize>count + 15) & ~15
}

/** `bytes` more follow its list of bodies. */
export function createGroup(bytes: usize): JointGroup {
  const whole = GROUP_HEADER + addressBytes(vertices.length) + bytes
  const group = changetype<JointGroup>(allocate(whole))
  group.bytes = whole
  group.minMass = Infinity
  group.bodies = changetype<usize>(group) + GROUP_HEADER
  group.bodyCount = vertices.length
  for (let i = 0; i < vertices.length; i++) {
    store<Body>(group.bodies + 4 * <usize>i, vertexAt(i).body)
    vertexAt(i).body.jointGroup = group
    group.mass += vertexAt(i).body.mass
    group.maxMass = max(group.maxMass, vertexAt(i).body.mass)
    if (vertexAt(i).body.mass > 0) group.minMass = min(group.minMass, vertexAt(i).body.mass)
  }
  return group
}

function blocksBelow(node: Node): i32 {
  let count = 0
  for (let i = 0; i < node.count; i++) count += nodeAt(neighbours.at<i32>(node.first + i)).blockCount
  return count
}

/** @inline */
function slotBytesWith(ends: i32): usize {
  return SLOT_HEADER + <usize>ends * SPATIAL_BYTES
}

/** Of its blocks, entries and slots. Lists a joint's bodies. */
function bytesOf(node: Node): usize {
  const joint = node.joint
  if (joint) listBodiesOf(joint)
  const ends = joint ? jointBodies.length : 1
  const entries = node.blockCount * blocksBelow(node) + ((node.blockCount * (node.blockCount - 1)) >> 1)
  const slots = joint
    ? <usize>slotCountOf(joint) * slotBytesWith(ends) + (hasDistanceRow(joint) ? EXTRA_MASS_BYTES : 0)
    : 0
  return <usize>node.blockCount * (BLOCK_HEADER + <usize>ends * END_BYTES) + <usize>entries * ENTRY_BYTES + slots
}

/** A body that is not dynamic gets a member for each of its joints. */
function memberFor(group: JointGroup, body: Body): Member {
  const member = memberAt(group, isGathered(body) ? body.memberIndex : group.memberCount++)
  member.body = body
  member.isHub = isGathered(body) && vertexAt(body.memberIndex).isHub
  return member
}

/** Lays out a node's blocks from an address on, each followed by its entries. Returns where they end. */
function placeBlocks(group: JointGroup, node: Node, ends: i32, address: usize): usize {
  const below = blocksBelow(node)
  for (let i = 0; i < node.blockCount; i++) {
    const block = changetype<Block>(address)
    store<Block>(group.blocks + 4 * <usize>(node.firstBlock + i), block)
    block.isHub = node.hub !== null
    block.entries = address + BLOCK_HEADER + <usize>ends * END_BYTES
    address = block.entriesEnd = block.entries + <usize>(below + node.blockCount - 1 - i) * ENTRY_BYTES
    for (let k = 0; k < AXES; k++) unknownAt(unknownsOf(block), k).compliance = node.hub ? -1 : Infinity
  }
  return address
}

/** A hub's unknowns are its scaled change of velocity, so its rows are those of a unit matrix. */
function linkHub(group: JointGroup, node: Node, hub: Body): void {
  for (let part = 0; part < 2; part++) {
    const end = endAt(blockAt(group, node.firstBlock + part), 0)
    end.member = memberFor(group, hub)
    for (let k = 0; k < AXES; k++) store<f64>(scaledRowOf(end, k) + 8 * <usize>(part * AXES + k), 1)
  }
}

/** What holds comes first, so that a motor finds the mass that it moves. Limits come last: they are mostly left out. */
function rankOf(row: JointRow): i32 {
  if (row.mode === RowMode.Hold) return i32(isSpring(row))
  return row.mode === RowMode.Motor || row.mode === RowMode.Servo ? 1 : 2
}

function addSlot(group: JointGroup, node: Node, tie: Tie, row: JointRow | null): void {
  const slot = changetype<Slot>(tie.slotsEnd)
  const nth = <i32>((tie.slotsEnd - tie.slots) / tie.slotBytes)
  slot.row = row
  slot.block = blockAt(group, node.firstBlock + i32(tie.point !== null) + nth / AXES)
  slot.index = nth % AXES
  slot.unknown = unknownAt(unknownsOf(slot.block), slot.index)
  if (row && rankOf(row) === 2) slot.bound = row.mode === RowMode.AtLeast ? Bound.Min : Bound.Max
  if (row && row.mode >= RowMode.Motor) tie.hasMotor = true
  group.hasSlots = true
  tie.slotsEnd += tie.slotBytes
}

/** Its slots go at `address`. */
function linkJoint(group: JointGroup, node: Node, joint: Joint, address: usize): void {
  const tie = tieAt(group, group.tieCount++)
  tie.joint = joint
  tie.isInLoop = !node.leaf
  for (let i = 0; i < jointBodies.length; i++) {
    const member = memberFor(group, jointBodies.at<Body>(i))
    if (i === 0) tie.memberA = member
    if (i === 1) tie.memberB = member
    for (let k = 0; k < node.blockCount; k++) endAt(blockAt(group, node.firstBlock + k), i).member = member
  }
  if (joint.applied & JointOption.PointConstraint) tie.point = blockAt(group, node.firstBlock)
  tie.slots = tie.slotsEnd = address
  tie.slotBytes = slotBytesWith(jointBodies.length)
  for (let rank = 0; rank < 3; rank++) {
    for (let i = 0; i < <i32>joint.count; i++) {
      const row = rowOf(joint, i)
      if (row.mode !== RowMode.Off && rankOf(row) === rank) addSlot(group, node, tie, row)
    }
  }
  tie.acrossSlots = tie.slotsEnd
  while (tie.slotsEnd < address + <usize>slotCountOf(joint) * tie.slotBytes) addSlot(group, node, tie, null)
}

function linkEntries(group: JointGroup, node: Node): void {
  for (let i = 0; i < node.blockCount; i++) {
    let entry = blockAt(group, node.firstBlock + i).entries
    for (let n = -1; n < node.count; n++) {
      const other = n < 0 ? node : nodeAt(neighbours.at<i32>(node.first + n))
      for (let k = n < 0 ? i + 1 : 0; k < other.blockCount; k++, entry += ENTRY_BYTES)
        changetype<Entry>(entry).block = blockAt(group, other.firstBlock + k)
    }
  }
}

export function layOutGroup(): void {
  let members = vertices.length
  let nodeBytes: usize = 0
  for (let i = 0; i < nodes.length; i++) {
    nodeBytes += bytesOf(nodeAt(i))
    for (let k = 0; nodeAt(i).joint && k < jointBodies.length; k++) members += i32(!isGathered(jointBodies.at<Body>(k)))
  }
  const blockCount = nodeAt(nodes.length - 1).firstBlock + nodeAt(nodes.length - 1).blockCount
  const tieBytes = <usize>gatheredJoints.length * TIE_BYTES
  const group = createGroup(addressBytes(blockCount) + <usize>members * MEMBER_BYTES + tieBytes + nodeBytes)
  grouping.directCount++
  group.blockCount = blockCount
  group.memberCount = vertices.length
  group.blocks = group.bodies + addressBytes(vertices.length)
  group.members = group.blocks + addressBytes(blockCount)
  group.ties = group.members + <usize>members * MEMBER_BYTES
  let address = group.ties + tieBytes
  for (let i = 0; i < nodes.length; i++) {
    const node = nodeAt(i)
    const joint = node.joint
    const bytes = bytesOf(node)
    const slots = placeBlocks(group, node, joint ? jointBodies.length : 1, address)
    if (joint) linkJoint(group, node, joint, slots)
    else linkHub(group, node, changetype<Body>(node.hub))
    address += bytes
  }
  for (let i = 0; i < nodes.length; i++) linkEntries(group, nodeAt(i))
}

function makeGroupOf(body: Body): void {
  gatherGroup(body)
  if (!gatheredJoints.length) return
  const isNarrow = !isAllSprings() && orderGroup()
  const isDirect = isNarrow && !isLightTree()
  if (isDirect) layOutGroup()
  else createGroup(0)
  for (let i = 0; i < gatheredJoints.length; i++) {
    const joint = gatheredJoints.at<Joint>(i)
    if (isDirect && !joint.isDirect) joint.giveShare = 0
    // Iteration would take long to find that a load has been cut off.
    if (!isDirect && joint.isDirect) forgetJointForces(joint)
    joint.isDirect = isDirect
    joint.isInLightTree = isNarrow && !isDirect
    joint.leadsGroup = isDirect && i === 0
    if (!isDirect) predictJointStrain(joint)
    if (!isDirect) joint.giveShare = 1
  }
  for (let i = 0; isDirect && i < vertices.length; i++) predictContactStrainsOf(vertexAt(i).body)
}

export function groupJoints(): void {
  if (!grouping.isOutdated) return
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    if (body.firstJoint && !body.jointGroup && body.motionType === BodyType.Dynamic) makeGroupOf(body)
  }
  grouping.isOutdated = false
}
