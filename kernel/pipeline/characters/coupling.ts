// A character in the solver. Before the solve, it is given its passive velocity, and its contacts are told of its skin and its
// feet. Afterwards it is coupled if a body that moves, or a joint, has acted on it. Otherwise the solver's motion is not
// needed, and gives way to the exact one.
import { loadVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { Character, characterOf, isCharacter } from '../../base/records/character'
import { BodyType, PairFlag } from '../../base/records/codes'
import { Manifold, nextPairOf, Pair, partnerIn, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, maxF32, scale, xyz, zero } from '../../base/simd'
import { HUGE, LEVEL_SLOPE, NEARLY_PARALLEL } from '../../base/tolerances'
import { accelerationOf } from '../accelerations'
import { heightOf, isWalkable, levelPartOf, mover } from '../mover/mover'
import { awakeBodies } from '../tables'
import { armToFeet, awakeCharacters, characters, gripOfFeet, setMoverTo, velocityAt } from './characters'
import { isJointed, shareOf, shareWalk } from './harness'
import { pushWhatIsAhead } from './pushing'

/**
 * Takes in what has been written to its velocity. A change against its walk first takes the walk away, so that a velocity of
 * zero does not send it backwards. A speed along `up` counts as it stands, and may take it off the ground.
 */
function takeWrittenVelocity(body: Body, character: Character): void {
  const velocity = loadVector(velocityOf(body))
  const change = velocity - (character.passiveVelocity + character.walkedVelocity)
  const walked = levelPartOf(character.walkedVelocity)
  character.passiveVelocity += levelPartOf(change) + scale(walked, shareOf(walked, -change))
  if (character.hasJumped || abs<f32>(heightOf(change)) > LEVEL_SLOPE * length(change)) {
    character.passiveVelocity += scale(mover.up, heightOf(velocity - character.passiveVelocity))
    if (heightOf(velocity - character.groundVelocity) > 0) character.ground = null
  }
  character.hasJumped = 0
}

/** @inline */
function isSolid(pair: Pair): bool {
  return pair.firstManifold !== null && !(pair.flags & (PairFlag.Sensor | PairFlag.Vetoed))
}

/** Says whether the manifold is under its feet. */
function prepareManifold(body: Body, character: Character, manifold: Manifold): bool {
  const sign: f32 = manifold.bodyB === body ? 1 : -1
  const normal = scale(manifold.normal, sign)
  const isOnStep =
    !isWalkable(normal) && character.ground !== null && dot(normal, character.contactNormal) > NEARLY_PARALLEL
  if (isOnStep) manifold.normal = scale(character.groundNormal, sign)
  const isUnderfoot = isOnStep || isWalkable(normal)
  // What follows it does not run into it, though the solver sees it standing still.
  const leaving = isUnderfoot ? <f32>0 : maxF32(0, dot(normal, character.walkedVelocity)) * <f32>world.dt
  for (let i = 0; i < <i32>manifold.count; i++) pointOf(manifold, i).separation += leaving + world.closed - mover.skin
  return isUnderfoot
}

/** The last step's ground counts only if the narrowphase has found it too. A teleport, a filter or a veto takes it away. */
function prepareContacts(body: Body, character: Character): void {
  let hasGround = false
  character.beltVelocity = zero()
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    // The solver does not know how far it walks.
    if (pair.firstManifold) pair.recycleDistance = 0
    if (!isSolid(pair)) continue
    const isGround = partnerIn(pair, body) === character.ground
    if (isGround) hasGround = true
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (!prepareManifold(body, character, manifold)) continue
      pair.friction = maxF32(pair.friction, gripOfFeet())
      pair.restitution = 0
      pair.materialRevision = 0
      if (isGround) character.beltVelocity = xyz(scale(pair.surfaceVelocity, pair.bodyB === body ? 1 : -1))
    }
  }
  if (!hasGround) character.ground = null
}

function prepareCharacter(body: Body): void {
  const character = characterOf(body)
  character.hasMoved = false
  setMoverTo(body)
  takeWrittenVelocity(body, character)
  if (heightOf(accelerationOf(body, true)) > 0) character.ground = null
  prepareContacts(body, character)
  const ground = character.ground
  if (ground !== null && ground.motionType !== BodyType.Dynamic) {
    // Its feet keep up with the ground, however that starts and stops.
    const velocity = velocityAt(ground, armToFeet(body, ground)) + character.beltVelocity
    character.passiveVelocity += velocity - character.groundVelocity
    character.groundVelocity = velocity
  }
  pushWhatIsAhead(body)
  shareWalk(body, character)
}

export function prepareCharacters(): void {
  awakeCharacters.length = 0
  for (let i = 0; characters.length > 0 && i < awakeBodies.length; i++) {
    if (isCharacter(awakeBodies.at<Body>(i))) awakeCharacters.push<Body>(awakeBodies.at<Body>(i))
  }
  for (let i = 0; i < awakeCharacters.length; i++) prepareCharacter(awakeCharacters.at<Body>(i))
}

/** Whether a dynamic body has pushed on its feet in this step. Call `setMoverTo` first. */
export function isBorne(body: Body): bool {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (partnerIn(pair, body).motionType !== BodyType.Dynamic || !isSolid(pair)) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next)
      if (manifold.impulse > 0 && isWalkable(scale(manifold.normal, manifold.bodyB === body ? 1 : -1))) return true
  }
  return false
}

function isCoupled(body: Body): bool {
  const ground = characterOf(body).ground
  if (ground !== null && ground.motionType === BodyType.Dynamic) return true
  if (isJointed(body)) return true
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    const partner = partnerIn(pair, body)
    if (partner.awakeIndex < 0 || partner === ground || !isSolid(pair)) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next)
      if (manifold.impulse > 0 || (manifold.overlap > 0 && manifold.overlap < HUGE)) return true
  }
  return false
}

/** Call it after the solve. The mover casts every character, so one that is not coupled needs no cast of its own. */
export function findCoupledCharacters(): void {
  for (let i = 0; i < awakeCharacters.length; i++) {
    const body = awakeCharacters.at<Body>(i)
    if ((characterOf(body).isCoupled = isCoupled(body))) continue
    body.predictedTravel = body.travel
    body.flags &= ~(<u16>BodyFlag.Fast)
  }
}
