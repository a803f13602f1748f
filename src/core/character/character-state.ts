import { groundIdOf, groundVectorOf, readCharacter, UP, writeCharacter } from '../../bridge/character-record'
import { MAX_SLOPE, PUSH_FORCE, SETTINGS_LENGTH, STEP_HEIGHT, WALK } from '../../bridge/character-record'
import { BodyEdit } from '../../bridge/generated/layout'
import type { BodyCore, CharacterPart } from '../body/body-core'
import type { Vector } from '../dimension'
import { DEFAULT_MAX_SLOPE, MAX_SPEED } from '../limits'
import { CheckedSource } from '../vector-view'

/** For `stepHeight` and `pushForce`, whose defaults depend on the world's scale. */
export const UNSET = -1

const NONE: readonly number[] = [0, 0, 0]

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
    const up = this.settings.slice(UP, UP + 3)
    return up.some((component) => component !== 0) ? up : null
  }

  /** Of unit length. */
  get unitUp(): number[] {
    const up = this.givenUp ?? this.core.host?.gravity.map((component) => 0 - component) ?? NONE
    const length = Math.sqrt(up[0] * up[0] + up[1] * up[1] + up[2] * up[2])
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

  write(): void {
    writeCharacter(this.core.heap, this.core.address, this.settings, this.hasJumped)
    this.hasJumped = false
  }

  rewind(): void {
    readCharacter(this.core.heap, this.core.address, this.settings)
    this.hasJumped = false
  }
}
