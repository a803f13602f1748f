import { groundIdOf, groundVectorOf, hasJumpedIn, readCharacter, writeCharacter } from '../../bridge/character-record'
import { MAX_SLOPE, PUSH_FORCE, SETTINGS_LENGTH, STEP_HEIGHT, UP, WALK } from '../../bridge/character-record'
import { BodyEdit } from '../../bridge/generated/layout'
import type { BodyBase } from '../body/body'
import type { BodyCore, CharacterPart } from '../body/body-core'
import type { Vector } from '../dimension'
import { coreOf } from '../hidden'
import { DEFAULT_MAX_SLOPE, MAX_SPEED } from '../limits'
import { MIN_SQUARED_LENGTH } from '../validate'
import { CheckedSource } from '../vector-view'

/** For `stepHeight` and `pushForce`, whose defaults depend on the world's scale. */
export const UNSET = -1

const NONE: readonly number[] = [0, 0, 0]

const squaredLengthOf = (v: readonly number[]): number => v[0] * v[0] + v[1] * v[1] + v[2] * v[2]

/** Games write it in every frame, so it makes no array. */
class WalkSource extends CheckedSource {
  readonly name = 'walkVelocity'
  readonly limit = MAX_SPEED
  readonly isDirection = false
  readonly owner
  readonly size

  constructor(private readonly state: CharacterState) {
    super()
    this.owner = state.core.body
    this.size = state.core.dimension.axes
  }

  read(index: number): number {
    return this.state.settings[WALK + index]
  }

  protected store(x: number, y: number, z: number): void {
    this.state.change(WALK, x)
    this.state.change(WALK + 1, y)
    if (this.size > 2) this.state.change(WALK + 2, z)
  }
}

/** What a character's core has beyond a body's. The kernel's record has all the settings too, so a snapshot needs no copy of them. */
export class CharacterState implements CharacterPart {
  /** Laid out as in the kernel. */
  readonly settings: number[] = new Array<number>(SETTINGS_LENGTH).fill(0)
  readonly walkVelocity: Vector
  up?: Vector
  groundNormal?: Vector
  hasJumped = false
  /** `up` may pass through zero while its components are written one by one, and must then read as zero. */
  private isUpWritten = false

  constructor(readonly core: BodyCore) {
    this.settings[STEP_HEIGHT] = this.settings[PUSH_FORCE] = UNSET
    this.settings[MAX_SLOPE] = DEFAULT_MAX_SLOPE
    this.walkVelocity = core.dimension.vectorViews.on(new WalkSource(this))
  }

  /** Writing what is already there wakes nothing. */
  change(slot: number, value: number): void {
    if (this.settings[slot] === value) return
    this.settings[slot] = value
    this.core.mark(BodyEdit.Wake)
  }

  /** As it was written, or null while it follows gravity. */
  get givenUp(): number[] | null {
    return this.isUpWritten ? this.settings.slice(UP, UP + 3) : null
  }
  set givenUp(up: readonly number[] | null) {
    this.isUpWritten = up !== null
    const direction = up !== null && squaredLengthOf(up) > MIN_SQUARED_LENGTH ? up : NONE
    for (let i = 0; i < 3; i++) this.change(UP + i, direction[i])
  }

  /** Null also if what was written has no direction. */
  get ownUp(): number[] | null {
    const up = this.settings.slice(UP, UP + 3)
    return squaredLengthOf(up) > 0 ? up : null
  }

  /** Of unit length. */
  get unitUp(): number[] {
    const up = this.ownUp ?? this.core.host?.gravity.map((component) => 0 - component) ?? NONE
    const length = Math.sqrt(squaredLengthOf(up))
    return length > 0 ? up.map((component) => component / length) : [0, 1, 0]
  }

  get ground(): BodyCore | null {
    const { heap, address, host, isDynamic } = this.core
    return address !== 0 && isDynamic ? host!.at(groundIdOf(heap, address)) : null
  }

  /** Zero in the air. */
  groundVector(name: 'normal' | 'velocity'): readonly number[] {
    return this.ground ? groundVectorOf(this.core.heap, this.core.address, name) : NONE
  }

  /** It has jumped since the last step. */
  get hasPendingJump(): boolean {
    const { heap, address } = this.core
    return this.hasJumped || (address !== 0 && hasJumpedIn(heap, address))
  }

  write(): void {
    writeCharacter(this.core.heap, this.core.address, this.settings, this.hasJumped)
    this.hasJumped = false
  }

  rewind(): void {
    readCharacter(this.core.heap, this.core.address, this.settings)
    this.hasJumped = false
    this.isUpWritten = this.ownUp !== null
  }
}

export function characterState(character: object): CharacterState {
  return coreOf(character as BodyBase).character as CharacterState
}
