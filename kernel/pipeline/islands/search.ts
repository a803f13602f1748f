// The one search along links, which are solid contacts and enabled joints between dynamic bodies. It finds the pieces
// of an island, and the sleepers that a waking spreads to. Bodies change state in the order in which they are found,
// which decides their constraints' colours.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { Body } from '../../base/records/body'
import { BodyType, JointOption, PairFlag, RowKind, RowMode, SleepState } from '../../base/records/codes'
import { partnerAcross } from '../../base/records/constraint'
import { Island } from '../../base/records/island'
import { Joint, nextJointOf, rowOf } from '../../base/records/joint'
import { nextPairOf, Pair, partnerIn } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { abs4, dot } from '../../base/simd'
import { toleratedStrain } from '../solver/strain'
import { createIsland, islandOf, moveToIsland } from './islands'

/** The bodies that the last search gathered. */
export const gathered = sharedScratch<List>()

const enum Goal {
  /** Among sleepers. */
  Wake,
  /** Among awake bodies. */
  Split,
  /** The same, but it gives up at the first body that keeps the piece awake. */
  Sleep,
}

/** Whether a pair puts its bodies in one island, if both are dynamic. */
export function isLink(pair: Pair): bool {
  return pair.firstManifold !== null && !(pair.flags & PairFlag.Sensor)
}

export function isSleepingDynamic(body: Body): bool {
  return body.awakeIndex < 0 && body.motionType === BodyType.Dynamic
}

/** Whether a body keeps what it touches awake: it is dynamic and awake, or kinematic and moving. */
export function disturbs(body: Body): bool {
  return (
    body.awakeIndex >= 0 &&
    (body.motionType === BodyType.Dynamic || dot(body.predictedTravel, body.predictedTravel) + body.predictedAngle > 0)
  )
}

export function isReadyToSleep(body: Body): bool {
  return body.sleepState === <f64>SleepState.Sleepy && body.sleepTime >= body.sleepTimeLimit
}

/** A round of searches for islands to put to sleep visits each body once at most. */
export function beginSleepRound(): void {
  world.sleepRoundStamp = world.lastStamp + 1
}

function isUnsearched(body: Body): bool {
  return body.stamp < world.sleepRoundStamp
}

function beginSearch(): void {
  world.lastStamp++
  gathered.length = 0
}

function gather(body: Body): void {
  body.stamp = world.lastStamp
  gathered.push<Body>(body)
}

/** Returns false if the neighbour keeps the island awake. */
function visit(neighbour: Body, goal: Goal): bool {
  if (neighbour.motionType !== BodyType.Dynamic) return goal !== Goal.Sleep || !disturbs(neighbour)
  const isAsleep = neighbour.awakeIndex < 0
  if (neighbour.stamp === world.lastStamp || isAsleep !== (goal === Goal.Wake)) return true
  // An earlier search of this round that reached it gave up, or else it would have reached this body too.
  if (goal === Goal.Sleep && !(isUnsearched(neighbour) && isReadyToSleep(neighbour))) return false
  gather(neighbour)
  return true
}

/** Whether friction drives the surfaces along each other, as on a conveyor. */
function isDriving(pair: Pair): bool {
  if (!(pair.flags & (PairFlag.Extended | PairFlag.Overridden)) || pair.flags & PairFlag.Vetoed) return false
  return pair.friction > 0 && v128.any_true(abs4(pair.surfaceVelocity + pair.conveyorVelocity))
}

/** A motor that is told to stand still is a brake, and drives nothing. */
function hasRunningMotor(joint: Joint): bool {
  for (let i = 0; i < <i32>joint.count; i++) {
    const row = rowOf(joint, i)
    const speed = row.mode === RowMode.Motor ? row.target : row.mode === RowMode.Servo ? row.speed : <f32>0
    if (speed !== 0 && row.kind !== RowKind.Raw && row.maxForce > row.minForce) return true
  }
  return false
}

/** Returns false if something keeps the piece awake. What is driven does not sleep, however slowly it goes. */
function visitNeighbours(body: Body, goal: Goal): bool {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (!isLink(pair)) continue
    if (!visit(partnerIn(pair, body), goal) || (goal === Goal.Sleep && isDriving(pair))) return false
  }
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) {
    const partner = partnerAcross(joint, body)
    if (!(joint.applied & JointOption.Enabled)) continue
    if (!visit(partner, goal) || (goal === Goal.Sleep && hasRunningMotor(joint))) return false
  }
  return true
}

/** Adds whatever is linked to the bodies gathered so far. A kinematic body is an island by itself. */
function spread(goal: Goal): bool {
  for (let i = 0; i < gathered.length; i++) {
    const body = gathered.at<Body>(i)
    if (body.motionType === BodyType.Dynamic && !visitNeighbours(body, goal)) return false
  }
  return true
}

/** Makes the piece that a body is in an island of its own. What is left of the old one may still be in pieces. */
function splitOff(seed: Body): void {
  beginSearch()
  gather(seed)
  spread(Goal.Split)
  if (gathered.length === islandOf(seed).bodyCount) {
    islandOf(seed).splitAt = 0
    return
  }
  const rest = islandOf(seed)
  const share = rest.strain / toleratedStrain(rest)
  const island = createIsland()
  for (let i = 0; i < gathered.length; i++) moveToIsland(gathered.at<Body>(i), island)
  // A piece is not to be refined for a strain that the whole put up with.
  if (share > 1) return
  island.strain = share * toleratedStrain(island)
  rest.strain = share * toleratedStrain(rest)
}

export function isDueToSplit(island: Island): bool {
  return <u32>(island.splitAt - 1) <= <u32>world.stepCount
}

/** Of an awake dynamic body's island. */
export function splitIfDue(body: Body): void {
  if (isDueToSplit(islandOf(body))) splitOff(body)
}

/** Gathers the piece that a body is in. Returns false if it has a body that is not ready to sleep, or was tried already. */
export function gatherReadyPiece(seed: Body): bool {
  if (!isUnsearched(seed)) return false
  beginSearch()
  gather(seed)
  return spread(Goal.Sleep)
}

export function gatherLinkedSleepers(seed: Body): void {
  beginSearch()
  gather(seed)
  spread(Goal.Wake)
}

/** Gathers the sleepers that are linked to a body of any type. */
export function gatherSleepersAround(body: Body): void {
  beginSearch()
  visitNeighbours(body, Goal.Wake)
  spread(Goal.Wake)
}
