// What a character's settings ask for.
import { loadVector } from '../../base/precise'
import { Body } from '../../base/records/body'
import { Character, characterOf } from '../../base/records/character'
import { world } from '../../base/records/world'
import { dot, length, scale, zero } from '../../base/simd'
import { riseAlong, upFrom } from '../mover/mover'

/** @inline */
function givenUpOf(character: Character): v128 {
  return loadVector(changetype<usize>(character) + offsetof<Character>('upX'))
}

export function upOf(character: Character): v128 {
  return upFrom(givenUpOf(character))
}

/** It falls against its own `up`, so each of several on a small planet has a gravity of its own. */
export function gravityOn(character: Character): v128 {
  return length(givenUpOf(character)) > 0 ? scale(upOf(character), -length(world.gravity)) : world.gravity
}

/** Its `walkVelocity` across `up`, with its locks applied. */
export function walkOf(body: Body, up: v128): v128 {
  const walk = loadVector(body.character + offsetof<Character>('walkX')) * body.linearFactor
  return walk - scale(up, dot(walk, up))
}

export function isWalking(body: Body): bool {
  return length(walkOf(body, upOf(characterOf(body)))) > 0
}

/** A level velocity, with the rise or fall of the ground that it is on. */
export function alongGround(character: Character, velocity: v128, up: v128): v128 {
  const normal = character.groundNormal
  return character.ground !== null && dot(normal, up) > 0.01
    ? velocity + scale(up, riseAlong(velocity, normal, up))
    : velocity
}

/**
 * The velocity that contacts are predicted for, from the one that it would have as an ordinary body. It stops a skin short of
 * what it meets, so it looks a slop further ahead: a landing is then reported with its speed intact.
 */
export function intendedVelocity(body: Body, velocity: v128): v128 {
  const character = characterOf(body)
  const up = upOf(character)
  const walk = walkOf(body, up)
  const ahead = world.boundsDt > 0 ? world.slop / world.boundsDt : <f32>0
  const further = length(walk) > 0 ? scale(walk, 1 + ahead / length(walk)) : zero()
  const passive = velocity - character.walkedVelocity
  const falling = character.ground ? zero() : scale(up, copysign<f32>(ahead, dot(passive, up)))
  return passive + falling + alongGround(character, further, up)
}
