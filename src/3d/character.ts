import { applyCharacterOptions, bodyOptionsOf, CharacterMembers } from '../core/character/character'
import type { SharedCharacterOptions } from '../core/character/character'
import { mixIn } from '../core/mix-in'
import { Body, type BodyOptions } from './body'
import type { QuaternionLike } from './maths/quaternion'
import type { Vec3Like } from './maths/vec3'
import type { Types } from './types'

export type CharacterOptions = BodyOptions<Vec3Like, QuaternionLike> & SharedCharacterOptions<Vec3Like>

export interface Character extends CharacterMembers<Types> {}

/** A body that stands upright, walks, climbs steps and jumps. Add it with `world.addBody`, and `world.step` moves it. */
export class Character extends Body {
  static {
    mixIn(this, CharacterMembers)
  }

  constructor(options: CharacterOptions = {}) {
    super(bodyOptionsOf(options))
    applyCharacterOptions(this, options, new.target !== Character)
  }
}
