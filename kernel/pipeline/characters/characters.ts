// A character is a dynamic body that does not turn. The solver sees it standing still on its ground, or in free flight, so
// it weighs on things, bears them and is shoved by them as any body is. Then the mover carries that motion out, and walks.
import { sharedScratch, worldState } from '../../base/context'
import { List } from '../../base/list'
import { allocate, release } from '../../base/memory'
import { difference, pointVelocityOf, positionOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { Character, characterOf, isCharacter } from '../../base/records/character'
import { maxF32, scale, zero } from '../../base/simd'
import { mover, resetMover } from '../mover/mover'
import { upOf, walkOf } from './intent'

/** Their bodies. */
export const characters = worldState<List>()

/** Those that take part in this step. */
export const awakeCharacters = sharedScratch<List>()

export function createCharacter(body: Body): void {
  characters.reserveMore(1)
  body.character = allocate(offsetof<Character>())
  body.flags |= <u16>BodyFlag.Character
  characterOf(body).index = characters.push<Body>(body)
}

/** Of one whose type has just been set, as a new one's has. Its velocity is taken to include its walk. */
export function restartCharacter(body: Body): void {
  const character = characterOf(body)
  character.ground = null
  character.passiveVelocity = character.sharedWalk = zero()
  character.walkedVelocity = walkOf(body, upOf(character))
}

/** Of any body that is about to be destroyed. */
export function forgetCharacterLinks(body: Body): void {
  for (let i = 0; body.flags & BodyFlag.StoodOn && i < characters.length; i++) {
    const character = characterOf(characters.at<Body>(i))
    if (character.ground === body) character.ground = null
  }
  if (!body.character) return
  const index = characterOf(body).index
  characterOf(characters.swapRemove<Body>(index)).index = index
  release(body.character, offsetof<Character>())
}

/** Sets the mover up for a character, in the air. */
export function setMoverTo(body: Body): void {
  const character = characterOf(body)
  resetMover(upOf(character), <f32>character.stepHeight, <f32>character.maxSlope)
  mover.body = body
  mover.start = positionOf(body)
  mover.rotation = body.rotation
  mover.firstCollider = body.firstCollider
  mover.freeAxes = v128.and(mover.freeAxes, f32x4.gt(body.linearFactor, zero()))
}

/** Its feet have the friction that holds it on its steepest slope, and at least 1. Call `setMoverTo` first. @inline */
export function gripOfFeet(): f32 {
  return maxF32(1, mover.slopeSine / mover.slopeCosine)
}

/** From a ground's origin to the character's feet, which are on its axis at the height of its foothold. @inline */
export function armToFeet(body: Body, ground: Body): v128 {
  return difference(positionOf(body), positionOf(ground)) + scale(mover.up, characterOf(body).foothold)
}

/** Of another character, it is the passive one, which the solver sees. @inline */
export function velocityAt(body: Body, arm: v128): v128 {
  if (isCharacter(body)) return characterOf(body).passiveVelocity
  return pointVelocityOf(body, arm)
}
