// Moves the characters, once every other body has moved. Each first goes where gravity, its ground or the solver takes it.
// That passive move cannot meet a body that the solver has moved, or the solver would have had a say. Then it walks.
import { AXES, rotate, rotationBy, turnBody } from 'dimension'
import { addToVector, angularVelocityOf, loadVector, positionOf, rememberPose, storeVector } from '../../base/precise'
import { velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { Character, characterOf } from '../../base/records/character'
import { BodyType, PairFlag } from '../../base/records/codes'
import { world } from '../../base/records/world'
import { cross, getX, length, max4, maxF32, min4, scale, splat, zero } from '../../base/simd'
import { MIN_LEAN } from '../../base/tolerances'
import { arctangent, decay } from '../../base/trig'
import { accelerationOf } from '../accelerations'
import { findCrossedSensors } from '../continuous/casts'
import { couldTunnel } from '../continuous/clamps'
import { predictMotionAt } from '../continuous/prediction'
import { meetingAt, meetings, Skip } from '../mover/cast'
import { findGround, giveUpGround } from '../mover/ground'
import { footing, heightOf, levelPartOf, mover } from '../mover/mover'
import { gatherObstacles } from '../mover/obstacles'
import { slideAlongPlanes } from '../mover/planes'
import { pushOut, slide } from '../mover/slide'
import { followGround, walk } from '../mover/walk'
import { activate } from '../narrowphase/active-pairs'
import { pairBetween } from '../narrowphase/pair-set'
import { armToFeet, awakeCharacters, gripOfFeet, setMoverTo, velocityAt } from './characters'
import { isBorne } from './coupling'
import { shareOf } from './harness'
import { alongGround, intendedVelocity, walkOf } from './intent'

/** Turns it about `up` by its angular velocity, and then the short way until its y axis is along `up`. */
function standUpright(body: Body): void {
  const spin = scale(mover.up, heightOf(loadVector(angularVelocityOf(body))))
  const y = rotate(body.rotation, f32x4(0, 1, 0, 0))
  const axis = cross(y, mover.up)
  const sine = length(axis)
  storeVector(angularVelocityOf(body), spin)
  body.turn = scale(spin, <f32>world.dt)
  if (length(body.turn) > 0) turnBody(body, body.turn)
  if (sine > MIN_LEAN || heightOf(y) < 0) {
    const z = AXES === 2 ? f32x4(0, 0, 1, 0) : rotate(body.rotation, f32x4(0, 0, 1, 0))
    const across = cross(rotate(body.rotation, f32x4(0, 1, 0, 0)), mover.up)
    const tilt = scale(sine > MIN_LEAN ? scale(across, 1 / sine) : z, arctangent(sine, heightOf(y)))
    turnBody(body, tilt)
    body.turn += tilt
  }
  mover.rotation = body.rotation
}

/** How far a ground that is not dynamic has taken the spot under its feet in this step. */
function carriedBy(ground: Body, body: Body): v128 {
  const character = characterOf(body)
  if (ground.awakeIndex < 0) return scale(character.groundVelocity, <f32>world.dt)
  const arm = armToFeet(body, ground) + ground.travel
  return ground.travel + (rotate(rotationBy(ground.turn), arm) - arm) + scale(character.beltVelocity, <f32>world.dt)
}

/**
 * Whether its passive velocity would take it higher than this over a ground: v² > 2 g h. A plank may swing away from its
 * axis while the edge of its foot, or the next plank, still bears it.
 */
function isThrownFrom(ground: Body, body: Body, height: f32): bool {
  const speed = heightOf(characterOf(body).passiveVelocity - groundVelocityUnder(body, ground))
  return speed > 0 && speed * speed > -2 * heightOf(accelerationOf(body, true)) * height && !isBorne(body)
}

/** Brings the passive velocity to the end of the step, and returns the passive move. */
function advancePassively(body: Body, character: Character): v128 {
  const dt = <f32>world.dt
  const before = character.passiveVelocity
  const acceleration = accelerationOf(body, true)
  const ground = character.ground
  if (character.isCoupled || body.flags & BodyFlag.Clamped) {
    character.passiveVelocity = loadVector(velocityOf(body)) - character.sharedWalk
    if (ground !== null && isThrownFrom(ground, body, world.margin)) character.ground = null
    return body.travel - scale(character.sharedWalk, dt)
  }
  if (!ground) {
    character.passiveVelocity = scale(before, getX(decay(splat(body.linearDecay * dt)))) + scale(acceleration, dt)
    return scale(before + character.passiveVelocity, 0.5 * dt)
  }
  // A shove fades by Coulomb's friction.
  const shoved = levelPartOf(before - character.groundVelocity + scale(acceleration, dt))
  const braking = gripOfFeet() * maxF32(0, -heightOf(acceleration)) * dt
  const skid = length(shoved) > braking ? scale(shoved, 1 - braking / length(shoved)) : zero()
  character.passiveVelocity = character.groundVelocity + skid
  return carriedBy(ground, body) + scale(skid, dt)
}

/** With the mover where it has got to. */
function groundVelocityUnder(body: Body, ground: Body): v128 {
  const character = characterOf(body)
  const velocity = velocityAt(ground, armToFeet(body, ground) + mover.position)
  return ground === character.ground ? velocity + character.beltVelocity : velocity
}

/** Takes ground that it is touching, unless it is on its way up from there. */
function land(body: Body, character: Character): void {
  const position = mover.position
  const meetingCount = meetings.length
  if (!findGround(2 * world.closed, position)) return
  character.foothold = footing.foothold - heightOf(mover.position)
  if (isThrownFrom(footing.ground!.body, body, world.closed)) giveUpGround(position, meetingCount)
}

/** On a ground that the solver does not move, its feet stop a fall and a flight at once. Only a shove lasts. */
function keepFooting(body: Body, character: Character): void {
  const collider = footing.ground
  const ground = collider ? collider.body : null
  if (ground) {
    character.foothold = footing.foothold - heightOf(mover.position)
    const velocity = groundVelocityUnder(body, ground)
    const earlier = character.ground
    const isSolved = earlier !== null && earlier.motionType === BodyType.Dynamic
    const under = isSolved ? groundVelocityUnder(body, earlier!) : character.groundVelocity
    if (ground.motionType !== BodyType.Dynamic)
      character.passiveVelocity = earlier ? velocity + levelPartOf(character.passiveVelocity - under) : velocity
    character.groundVelocity = velocity
    character.contactNormal = footing.contactNormal
    ground.flags |= <u16>BodyFlag.StoodOn
  }
  character.ground = ground
  character.groundNormal = ground ? footing.normal : zero()
}

/** What it has met off its predicted path gets its event in the next step. */
function reportMeetings(): void {
  for (let i = 0; i < meetings.length; i++) {
    const pair = pairBetween(meetingAt(i).own, meetingAt(i).collider)
    if (!pair || pair.flags & PairFlag.Touching) continue
    pair.flags |= PairFlag.Crossed
    activate(pair)
  }
}

/** Returns the part of a path that this has covered. A wall that it runs ahead of then adds nothing to its walk. */
function pushOutAlong(path: v128): v128 {
  const from = mover.position
  pushOut()
  return scale(path, shareOf(path, mover.position - from))
}

function moveCharacter(body: Body): void {
  const character = characterOf(body)
  const dt = <f32>world.dt
  rememberPose(body)
  setMoverTo(body)
  standUpright(body)
  const passive = v128.and(advancePassively(body, character), mover.freeAxes)
  const path = scale(walkOf(body, mover.up), dt)
  const depth = scale(mover.up, character.ground ? -(mover.snapDistance + 2 * length(path)) : 0)
  meetings.length = 0
  gatherObstacles(
    min4(zero(), passive) + min4(zero(), path) + min4(min4(zero(), depth), scale(mover.up, length(path))),
    max4(zero(), passive) + max4(zero(), path) + max4(max4(zero(), depth), scale(mover.up, length(path))),
  )

  slide(passive, !character.ground, Skip.Solved)
  character.passiveVelocity = slideAlongPlanes(character.passiveVelocity)
  const rest = path - pushOutAlong(path)
  if (character.ground) {
    footing.isGrounded = true
    footing.normal = heightOf(character.groundNormal) >= mover.slopeCosine ? character.groundNormal : mover.up
    footing.contactNormal = character.contactNormal
    footing.foothold = heightOf(mover.position) + character.foothold
    if (length(rest) === 0) followGround(mover.position)
  } else land(body, character)
  const walkedFrom = mover.position + (rest - path)
  walk(rest)
  keepFooting(body, character)

  character.walkedVelocity = alongGround(character, scale(levelPartOf(mover.position - walkedFrom), 1 / dt), mover.up)
  const velocity = character.passiveVelocity + character.walkedVelocity
  storeVector(velocityOf(body), velocity)
  body.travel = mover.position
  body.flags &= ~(<u16>BodyFlag.Sunk)
  if (couldTunnel(body, body.travel, zero())) findCrossedSensors(body)
  reportMeetings()
  addToVector(positionOf(body), body.travel)
  character.hasMoved = true
  const falling = scale(accelerationOf(body, false), 0.5 * dt)
  predictMotionAt(body, intendedVelocity(body, velocity + falling), loadVector(angularVelocityOf(body)))
}

/** One after another, so that each finds the others where they are. */
export function moveCharacters(): void {
  for (let i = 0; i < awakeCharacters.length; i++) moveCharacter(awakeCharacters.at<Body>(i))
}

/** For a character that was saved on the ground: finds that again, and takes its velocity to be its walk on it. */
export function restoreFooting(body: Body): void {
  const character = characterOf(body)
  setMoverTo(body)
  meetings.length = 0
  gatherObstacles(zero(), zero())
  findGround(world.slop, mover.position)
  keepFooting(body, character)
  if (!character.ground) return
  character.passiveVelocity = character.groundVelocity
  character.walkedVelocity = loadVector(velocityOf(body)) - character.groundVelocity
}
