// The state of pairs and their manifolds, and the lists that hold them.
import { MAX_POINTS } from 'dimension'
import { sharedScratch } from '../../base/context'
import { MAX_MANIFOLDS } from '../../base/geometry-results'
import { List } from '../../base/list'
import { allocate } from '../../base/memory'
import { Body } from '../../base/records/body'
import { PairFlag, Refusal } from '../../base/records/codes'
import { ColliderFlag } from '../../base/records/collider'
import { hasAwakeBody, Manifold, nextPairOf, Pair, partnerIn, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot } from '../../base/simd'
import { activate, activePairAt, activePairs, deactivate } from '../narrowphase/active-pairs'
import { refusalOf } from '../narrowphase/filters'
import { MANIFOLD_BYTES } from '../narrowphase/manifolds'
import { keyFor, pairSet } from '../narrowphase/pair-set'
import { createPair, SERIALS } from '../narrowphase/pairs'
import { bodies } from '../tables'
import { transferCollider, transferManifold, transferPair } from './references'
import { isReading, require, transferCount, transferFlag, transferFloat, transferIndex } from './stream'
import { transferInteger, requireUnit, transferVector } from './stream'

/** These follow from the colliders, or hold only within the narrowphase. */
const OWN_FLAGS = PairFlag.Sensor | PairFlag.Unbounded | PairFlag.WillTouch | PairFlag.Disjoint

/** The world's pairs, each after all that came before it on either of its bodies. */
const pairsByAge = sharedScratch<List>()

/** By a body's id, the oldest of its pairs that is not in that list yet. */
const oldestPairs = sharedScratch<List>()

function newerPairOf(pair: Pair, body: Body): Pair | null {
  return pair.bodyA === body ? pair.previousA : pair.previousB
}

function listIfOldestOfBoth(body: Body): void {
  const pair = oldestPairs.at<Pair | null>(body.id)
  if (!pair || oldestPairs.at<Pair | null>(partnerIn(pair, body).id) !== pair) return
  pairsByAge.push<Pair>(pair)
  oldestPairs.set<Pair | null>(pair.bodyA.id, newerPairOf(pair, pair.bodyA))
  oldestPairs.set<Pair | null>(pair.bodyB.id, newerPairOf(pair, pair.bodyB))
}

/** Making pairs in this order gives each body its list as it is. Serials would not do, since they wrap round. */
function listPairsByAge(): void {
  oldestPairs.length = 0
  for (let id = 0; id < bodies.length; id++) {
    let oldest = bodies.has(id) ? bodies.at<Body>(id).firstPair : null
    for (let pair = oldest; pair; pair = nextPairOf(pair!, bodies.at<Body>(id))) oldest = pair
    oldestPairs.push<Pair | null>(oldest)
  }
  for (let id = 0, next = 0; id < bodies.length; id++) {
    if (bodies.has(id)) listIfOldestOfBoth(bodies.at<Body>(id))
    for (; next < pairsByAge.length; next++) {
      listIfOldestOfBoth(pairsByAge.at<Pair>(next).bodyA)
      listIfOldestOfBoth(pairsByAge.at<Pair>(next).bodyB)
    }
  }
}

function transferManifoldState(manifold: Manifold): void {
  manifold.normal = transferVector(manifold.normal)
  requireUnit(dot(manifold.normal, manifold.normal), 1e-3)
  manifold.frictionForce = transferVector(manifold.frictionForce)
  manifold.rollingTorque = transferVector(manifold.rollingTorque)
  manifold.impulse = transferFloat(manifold.impulse)
  manifold.overlap = transferFloat(manifold.overlap)
  manifold.slack = transferFloat(manifold.slack)
  manifold.hidden = transferFlag(manifold.hidden)
  manifold.count = <u16>(transferIndex(manifold.count - 1, MAX_POINTS) + 1)
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    point.anchorA = transferVector(point.anchorA)
    point.anchorB = transferVector(point.anchorB)
  }
}

function createManifold(pair: Pair): Manifold {
  const manifold = changetype<Manifold>(allocate(MANIFOLD_BYTES))
  manifold.pair = pair
  manifold.bodyA = pair.bodyA
  manifold.bodyB = pair.bodyB
  manifold.graphIndex = -1
  return manifold
}

function transferManifolds(pair: Pair): void {
  let link = changetype<usize>(pair) + offsetof<Pair>('firstManifold')
  for (let count = 0; transferFlag(load<usize>(link) !== 0); count++) {
    require(count < MAX_MANIFOLDS)
    if (isReading()) store<Manifold>(link, createManifold(pair))
    transferManifoldState(load<Manifold>(link))
    link = load<usize>(link) + offsetof<Manifold>('next')
  }
}

function transferMaterial(pair: Pair): void {
  if (transferFlag(pair.materialRevision === world.materialRevision)) pair.materialRevision = world.materialRevision
  pair.friction = transferFloat(pair.friction)
  pair.restitution = transferFloat(pair.restitution)
  pair.surfaceVelocity = transferVector(pair.surfaceVelocity)
  pair.conveyorVelocity = transferVector(pair.conveyorVelocity)
  pair.rollingResistance = transferFloat(pair.rollingResistance)
  pair.stiffness = transferFloat(pair.stiffness)
  pair.relaxation = transferFloat(pair.relaxation)
  pair.nominalLoad = transferFloat(pair.nominalLoad)
  pair.frictionCreep = transferFloat(pair.frictionCreep)
  pair.staticSlip = transferFloat(pair.staticSlip)
}

function transferPairState(pair: Pair): void {
  pair.flags = (pair.flags & OWN_FLAGS) | (transferInteger(pair.flags) & ~OWN_FLAGS)
  transferMaterial(pair)
  pair.pushedSpeed = transferFloat(pair.pushedSpeed)
  pair.carriedShove = transferFloat(pair.carriedShove)
  pair.impactTime = transferFloat(pair.impactTime)
  pair.cache = transferVector(pair.cache)
  transferManifolds(pair)
  // Any other pair is collided afresh, wherever its bodies were.
  if (!transferFlag(pair.firstManifold !== null || pair.recycleDistance > 0)) return
  pair.cachedOffset = transferVector(pair.cachedOffset)
  pair.cachedRotationA = transferVector(pair.cachedRotationA)
  pair.cachedRotationB = transferVector(pair.cachedRotationB)
}

function transferExistence(known: Pair | null): Pair {
  const a = transferCollider(known ? known.colliderA : null)
  const b = transferCollider(known ? known.colliderB : null)
  if (known) return known
  const key = keyFor(a.id, b.id)
  require(!pairSet.find(key) && refusalOf(a, b) === Refusal.None && a.geometry.kind >= b.geometry.kind)
  require(!(a.flags & b.flags & ColliderFlag.InUnboundedList))
  createPair(a, b)
  const pair = changetype<Pair>(pairSet.find(key))
  // A user's broadphase has yet to propose it for the coming step.
  pair.proposed = world.stepCount - 1
  deactivate(pair)
  pairsByAge.push<Pair>(pair)
  return pair
}

function needsToBeActive(pair: Pair): bool {
  return hasAwakeBody(pair) || (pair.flags & PairFlag.Stale) !== 0
}

function transferActivePairs(): void {
  let count = 0
  for (let i = 0; i < pairsByAge.length; i++) count += i32(needsToBeActive(pairsByAge.at<Pair>(i)))
  assert(isReading() || count === activePairs.length)
  for (let i = 0; i < count; i++) {
    const pair = transferPair(isReading() ? null : activePairAt(i).pair)
    require(pair.activeIndex < 0 && needsToBeActive(pair))
    if (isReading()) activate(pair)
    activePairAt(i).busy = i32(transferFlag(activePairAt(i).busy !== 0))
    require(activePairAt(i).busy !== 0 || !pair.firstManifold)
  }
}

export function transferPairs(): void {
  pairsByAge.length = 0
  if (!isReading()) listPairsByAge()
  const count = transferCount(pairsByAge.length)
  const lastSerial = transferIndex(world.lastSerial, SERIALS + 1)
  for (let i = 0; i < count; i++) {
    const pair = transferExistence(isReading() ? null : pairsByAge.at<Pair>(i))
    // It decides which way two shapes in one place part.
    const age = transferInteger((lastSerial - pair.serial) & (SERIALS - 1))
    pair.serial = ((lastSerial - age - 1) & (SERIALS - 1)) + 1
    transferPairState(pair)
  }
  world.lastSerial = lastSerial
  transferActivePairs()
}

export function transferFloors(body: Body): void {
  let link = changetype<usize>(body) + offsetof<Body>('firstFloor')
  while (transferFlag(load<usize>(link) !== 0)) {
    const manifold = transferManifold(load<Manifold | null>(link))
    require(!manifold.floorOf && (manifold.bodyA === body || manifold.bodyB === body))
    manifold.floorOf = body
    store<Manifold>(link, manifold)
    link = changetype<usize>(manifold) + offsetof<Manifold>('nextFloor')
  }
}
