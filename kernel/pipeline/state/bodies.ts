// The state of bodies, of their colliders and of characters, and which of them are awake together.
import { updateInertia } from 'dimension'
import { Body, BodyFlag, BodyState, hasMass, Steering } from '../../base/records/body'
import { characterOf } from '../../base/records/character'
import { BodyType, SleepState } from '../../base/records/codes'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { boxContains, sumOfLanes } from '../../base/simd'
import { markMoved } from '../broadphase/proxies'
import { characters } from '../characters/characters'
import { createIsland, islandOf, moveToIsland } from '../islands/islands'
import { MAX_LEVEL } from '../solver/refinement'
import { awakeBodies } from '../tables'
import { itemToWrite, transferBody, transferCollider } from './references'
import { isReading, require, transferCount, transferDouble, transferFlag, transferFloat } from './stream'
import { transferIndex, transferInteger, requireUnit, transferUnbounded, transferVector } from './stream'

/** The others follow from the scene, or hold only within a step. */
const LASTING_FLAGS =
  BodyFlag.HasForce |
  BodyFlag.Fast |
  BodyFlag.ForcedAsleep |
  BodyFlag.OnSeams |
  BodyFlag.Clamped |
  BodyFlag.Sunk |
  BodyFlag.Placed |
  BodyFlag.Gyroscope |
  BodyFlag.Held |
  BodyFlag.StoodOn

function transferBounds(collider: Collider): void {
  collider.lower = transferVector(collider.lower)
  collider.upper = transferVector(collider.upper)
  const isEnlarged = transferFlag(
    v128.any_true(
      v128.or(v128.xor(collider.lower, collider.enlargedLower), v128.xor(collider.upper, collider.enlargedUpper)),
    ),
  )
  collider.enlargedLower = isEnlarged ? transferVector(collider.enlargedLower) : collider.lower
  collider.enlargedUpper = isEnlarged ? transferVector(collider.enlargedUpper) : collider.upper
  require(i32x4.all_true(f32x4.le(collider.lower, collider.upper)))
  require(boxContains(collider.enlargedLower, collider.enlargedUpper, collider.lower, collider.upper))
  if (transferFlag((collider.flags & ColliderFlag.Moved) !== 0)) markMoved(collider)
}

/** In the order of the body's list. `Discarded` marks those that are yet to come. */
function transferColliders(body: Body): void {
  let count = 0
  for (let collider = body.firstCollider; collider; collider = collider!.next, count++)
    collider.flags |= ColliderFlag.Discarded
  let link = changetype<usize>(body) + offsetof<Body>('firstCollider')
  for (; count > 0; count--) {
    const collider = transferCollider(load<Collider | null>(link))
    require(collider.body === body && (collider.flags & ColliderFlag.Discarded) !== 0)
    collider.flags &= ~ColliderFlag.Discarded
    store<Collider>(link, collider)
    link = changetype<usize>(collider) + offsetof<Collider>('next')
    transferBounds(collider)
  }
  store<usize>(link, 0)
}

export function transferBodyState(body: Body): void {
  const start = changetype<usize>(body)
  for (let at = start; at < start + offsetof<BodyState>(); at += 8) store<f64>(at, transferDouble(load<f64>(at)))
  body.flags = <u16>((body.flags & ~LASTING_FLAGS) | (transferInteger(body.flags) & LASTING_FLAGS))
  body.steering = <u8>transferIndex(body.steering, Steering.InPreStep + 1)
  body.rotation = transferVector(body.rotation)
  requireUnit(sumOfLanes(body.rotation * body.rotation), 1e-4)
  if (isReading() && hasMass(body)) updateInertia(body)

  body.travel = transferVector(body.travel)
  body.turn = transferVector(body.turn)
  body.motionFraction = transferFloat(body.motionFraction)
  body.predictedTravel = transferVector(body.predictedTravel)
  body.predictedTurn = transferVector(body.predictedTurn)
  body.predictedAngle = transferFloat(body.predictedAngle)
  body.predictedArc = transferFloat(body.predictedArc)

  body.sleepTime = transferFloat(body.sleepTime)
  body.halfwayVelocity = transferVector(body.halfwayVelocity)
  body.strain = transferUnbounded(body.strain)
  body.level = transferIndex(body.level, MAX_LEVEL + 1)

  // These depend on the order in which its shapes came, and on how a surface has been edited.
  body.isRevolved = transferFlag(body.isRevolved) && body.firstCollider !== null
  body.halfExtents = transferVector(body.halfExtents)
  body.coreExtent = transferFloat(body.coreExtent)
  body.maxExtent = transferFloat(body.maxExtent)
  transferColliders(body)
}

export function transferAwakeSet(): void {
  const count = transferCount(awakeBodies.length)
  for (let i = 0; i < count; i++) {
    const body = transferBody(itemToWrite<Body | null>(awakeBodies, i))
    require(body.awakeIndex < 0 && body.motionType !== BodyType.Static)
    if (isReading()) body.awakeIndex = awakeBodies.push<Body>(body)
  }
  world.awakeBodies = count
}

/** Of a body whose state and place in the awake set have been read. */
export function requireSleepState(body: Body): void {
  const state = body.sleepState
  if (body.awakeIndex >= 0) require(state === <f64>SleepState.Awake || state === <f64>SleepState.Sleepy)
  else require(state === <f64>(body.motionType === BodyType.Static ? SleepState.Awake : SleepState.Sleeping))
}

/** From its last body to its first, since a body joins at the front. */
function transferIslandEndingWith(last: Body): void {
  const island = isReading() ? createIsland() : islandOf(last)
  const count = transferCount(island.bodyCount - 1)
  if (isReading()) moveToIsland(last, island)
  for (let i = 0, body = last; i < count; i++) {
    body = transferBody(body.previousInIsland)
    require(!body.island && body.awakeIndex >= 0 && body.motionType === BodyType.Dynamic)
    if (isReading()) moveToIsland(body, island)
  }
  island.splitAt = transferInteger(island.splitAt)
  island.strain = transferUnbounded(island.strain)
  island.newStrain = transferUnbounded(island.newStrain)
  island.newLoad = transferUnbounded(island.newLoad)
  island.isNewLoadPull = transferFlag(island.isNewLoadPull)
  island.level = <u8>transferIndex(island.level, MAX_LEVEL + 1)
}

export function transferIslands(): void {
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    if (body.motionType !== BodyType.Dynamic || !transferFlag(!body.nextInIsland)) continue
    require(!body.island)
    transferIslandEndingWith(body)
  }
  for (let i = 0; i < awakeBodies.length; i++) {
    const body = awakeBodies.at<Body>(i)
    require(body.island !== null || body.motionType !== BodyType.Dynamic)
  }
}

export function transferCharacters(): void {
  for (let i = 0; isReading() && i < characters.length; i++) characterOf(characters.at<Body>(i)).index = -1
  for (let i = 0; i < characters.length; i++) {
    const body = transferBody(characters.at<Body>(i))
    require(body.character !== 0 && characterOf(body).index < 0)
    characters.set<Body>(i, body)
    const character = characterOf(body)
    character.index = i
    const ground = (character.ground = transferFlag(character.ground !== null) ? transferBody(character.ground) : null)
    require(!ground || (ground !== body && (ground.flags & BodyFlag.StoodOn) !== 0))
    character.groundNormal = transferVector(character.groundNormal)
    character.groundVelocity = transferVector(character.groundVelocity)
    character.foothold = transferFloat(character.foothold)
    character.isCoupled = transferFlag(character.isCoupled)
    character.hasMoved = transferFlag(character.hasMoved)
    character.contactNormal = transferVector(character.contactNormal)
    character.beltVelocity = transferVector(character.beltVelocity)
    character.passiveVelocity = transferVector(character.passiveVelocity)
    character.walkedVelocity = transferVector(character.walkedVelocity)
    character.sharedWalk = transferVector(character.sharedWalk)
  }
}
