import { MAX_SLOPE, PUSH_FORCE, STEP_HEIGHT } from '../../bridge/character-record'
import { BodyEdit, DEFAULT_PUSH_FORCE, DEFAULT_STEP_HEIGHT } from '../../bridge/generated/layout'
import { BODY_TYPES, type BodyBase, bodyCore, type SharedBodyOptions } from '../body/body'
import { addToState } from '../body/forces'
import { STATE } from '../body/state'
import { MAX_FORCE, MAX_OFFSET, MAX_POSITION, MAX_SPEED } from '../limits'
import type { Types } from '../types'
import { acceptsFlag, acceptsNumber, checkOptions, refuse } from '../validate'
import { CharacterState, characterState, UNSET } from './character-state'
import { replaceShape, reshapeInPlace } from './reshape'

/** In kilograms. */
const DEFAULT_MASS = 70

/** The options that a character takes beyond a body's. Each sets the field of its name. */
export interface SharedCharacterOptions<Vector> {
  walkVelocity?: Vector
  up?: Vector | null
  stepHeight?: number
  maxSlope?: number
  pushForce?: number
}

function scaled({ settings, core }: CharacterState, slot: number, byDefault: number): number {
  return settings[slot] === UNSET ? byDefault * (core.host?.unitsPerMeter ?? 1) : settings[slot]
}

function setNumber(state: CharacterState, name: string, slot: number, value: number, high: number): void {
  if (acceptsNumber(state.core.body, name, value, 0, high)) state.change(slot, value)
}

/** What the characters of both dimensions have beyond a body. */
export abstract class CharacterMembers<T extends Pick<Types, 'Vector' | 'VectorLike' | 'Shape' | 'Body'>> {
  /** The velocity that it wants across the ground, relative to what it stands on. Any part along `up` is left out. */
  get walkVelocity(): T['Vector'] {
    return characterState(this).walkVelocity
  }
  set walkVelocity(value: T['VectorLike']) {
    this.walkVelocity.copy(value)
  }

  /** It stands with its y axis along this, and falls the other way. Until it is written, or after `null`, it is against gravity. */
  get up(): T['Vector'] {
    const state = characterState(this)
    return (state.up ??= state.core.dimension.vectorViews.of({
      owner: state.core.body,
      name: 'up',
      limit: MAX_POSITION,
      isDirection: true,
      isImplied: () => state.givenUp === null,
      get: () => state.givenUp ?? state.unitUp,
      set: (up) => (state.givenUp = up),
    }))
  }
  set up(value: T['VectorLike'] | null) {
    if (value !== null) this.up.copy(value)
    else characterState(this).givenUp = null
  }

  /** The highest step that it climbs, or follows down. Unless given, 0.4 m in the world's units. */
  get stepHeight(): number {
    return scaled(characterState(this), STEP_HEIGHT, DEFAULT_STEP_HEIGHT)
  }
  set stepHeight(value: number) {
    setNumber(characterState(this), 'stepHeight', STEP_HEIGHT, value, MAX_OFFSET)
  }

  /** In radians: the steepest slope that it stands on. At first it is π / 4. */
  get maxSlope(): number {
    return characterState(this).settings[MAX_SLOPE]
  }
  set maxSlope(value: number) {
    setNumber(characterState(this), 'maxSlope', MAX_SLOPE, value, Math.PI / 2)
  }

  /** The greatest force with which it pushes what it walks into. Unless given, 500 N in the world's units. */
  get pushForce(): number {
    return scaled(characterState(this), PUSH_FORCE, DEFAULT_PUSH_FORCE)
  }
  set pushForce(value: number) {
    setNumber(characterState(this), 'pushForce', PUSH_FORCE, value === Infinity ? MAX_FORCE : value, MAX_FORCE)
  }

  /** Its first shape. Writing it leaves the origin in place, and does not ask for room as `setShape` does. */
  get shape(): T['Shape'] | null {
    return characterState(this).core.subShapes[0]?.shape ?? null
  }
  set shape(value: T['Shape']) {
    replaceShape(characterState(this).core, value)
  }

  /** Always true. */
  get fixedRotation(): boolean {
    return true
  }
  set fixedRotation(value: boolean) {
    const core = bodyCore(this as object as BodyBase)
    if (!acceptsFlag(core.body, 'fixedRotation', value)) return
    if (value) core.change('fixedRotation', true, BodyEdit.Properties)
    else refuse(core.body, 'fixedRotation', 'true for a character, which stays upright', value, RangeError)
  }

  /** As of the last step. A slope that is too steep is not ground, unless it is wedged there. */
  get isGrounded(): boolean {
    return characterState(this).ground !== null
  }

  get groundBody(): T['Body'] | null {
    return characterState(this).ground?.body ?? null
  }

  /** Out of the ground, or zero in the air. It is worked out when read, so writing it has no effect. */
  get groundNormal(): T['Vector'] {
    const state = characterState(this)
    return (state.groundNormal ??= state.core.dimension.vectorViews.of({
      owner: state.core.body,
      name: 'groundNormal',
      limit: MAX_POSITION,
      get: () => state.groundVector('normal'),
    }))
  }

  /** Gives it this speed along `up`, relative to its ground, whose velocity it keeps. It works in the air too. */
  jump(speed: number): void {
    const state = characterState(this)
    const { core, unitUp } = state
    if (!acceptsNumber(core.body, 'the speed of a jump', speed, 0, MAX_SPEED) || !core.isDynamic) return
    const ground = state.groundVector('velocity')
    const gain = unitUp.reduce((sum, up, i) => sum + up * (ground[i] - core.read(STATE.velocity.slot + i)), speed)
    const change = unitUp.map((up) => up * gain)
    if (!addToState(core, STATE.velocity, change, STATE.angularVelocity, [0, 0, 0])) return
    state.hasJumped = true
    core.mark(BodyEdit.Wake)
  }

  /** Crouches or stands, with the feet in place. Returns false, and changes nothing, where there is no room. */
  setShape(shape: T['Shape']): boolean {
    const { core, unitUp } = characterState(this)
    return reshapeInPlace(core, shape, unitUp)
  }
}

/** @internal The options for a character's `Body` constructor. */
export function bodyOptionsOf<Options extends SharedBodyOptions<Types>>(options: Options): Options {
  const { type = BODY_TYPES.DYNAMIC, linearDamping = 0, fixedRotation = true } = checkOptions('Character', options)
  const mass = options.mass === undefined && options.density === undefined ? DEFAULT_MASS : options.mass
  return { ...options, type, mass, linearDamping, fixedRotation, shape: undefined }
}

/** @internal The rest of its constructor. */
export function applyCharacterOptions<T extends Types>(
  character: BodyBase & CharacterMembers<T>,
  options: SharedCharacterOptions<T['VectorLike']> & { shape?: T['Shape'] },
  isSubclassed: boolean,
): void {
  const core = bodyCore(character)
  core.mayGetClassFields = false
  core.character = new CharacterState(core)
  if (options.shape != null) character.shape = options.shape
  if (options.walkVelocity != null) character.walkVelocity = options.walkVelocity
  if (options.up !== undefined) character.up = options.up
  if (options.stepHeight !== undefined) character.stepHeight = options.stepHeight
  if (options.maxSlope !== undefined) character.maxSlope = options.maxSlope
  if (options.pushForce !== undefined) character.pushForce = options.pushForce
  core.mayGetClassFields = isSubclassed
}
