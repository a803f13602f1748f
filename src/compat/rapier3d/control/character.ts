import { DEFAULT_MAX_SLOPE, MAX_MASS } from '../../../core/limits'
import { SLIDE_GAP } from '../../../core/queries/slide'
import { refuseZeroLength } from '../../../core/validate'
import { amount, leftOut, length, number, offset, Unwrapped } from '../checks'
import { applyImpulseAt, velocityAt } from '../dynamics/loads'
import type { InteractionGroups, QueryFilterFlags } from '../enums'
import type { Collider } from '../geometry/collider'
import { stateOf } from '../geometry/collider-state'
import { type Part, partsOf } from '../geometry/parts'
import type { Solid } from '../geometry/solid'
import { INSIDE } from '../inside'
import { clamp, copyVector, type Vector, VectorOps } from '../maths'
import { colliderOf, optionsOf } from '../pipeline/query-filter'
import { isZero, vec, ZERO } from '../pose'
import type { ControlContext } from './context'
import { type Hit, Walker, type WalkSettings } from './walk'

const OWNER = 'KinematicCharacterController'

/** A surface that a character has run into. All is in the world's frame. */
export class CharacterCollision {
  collider: Collider | null = null
  /** The parts of the desired movement before the collision and after it. */
  translationDeltaApplied = VectorOps.zeros()
  translationDeltaRemaining = VectorOps.zeros()
  /** The length of the first. */
  toi = 0
  /** The first of each is the obstacle's, and the second the character's. */
  witness1 = VectorOps.zeros()
  witness2 = VectorOps.zeros()
  normal1 = VectorOps.zeros()
  normal2 = VectorOps.zeros()
}

/** Works out how far a collider can go. The program then moves it. Sensors never stop it. */
export class KinematicCharacterController extends Unwrapped {
  private readonly settings: WalkSettings = {
    up: { x: 0, y: 1, z: 0 },
    slides: true,
    autostep: null,
    maxSlopeClimbAngle: DEFAULT_MAX_SLOPE,
    minSlopeSlideAngle: DEFAULT_MAX_SLOPE,
    snapDistance: null,
  }
  private gap = 0
  private nudge = 1e-4
  private pushes = false
  private mass: number | null = null
  private grown: { solid: Solid; growth: number; part: Part } | null = null
  private movement: Vector = ZERO
  private isGrounded = false
  private collisions: CharacterCollision[] = []
  private readonly context: ControlContext

  /** @internal */
  constructor(context: ControlContext, gap: number) {
    super()
    this.context = context
    this.setOffset(gap)
  }

  computeColliderMovement(
    collider: Collider,
    desiredTranslationDelta: Vector,
    filterFlags?: QueryFilterFlags,
    filterGroups?: InteractionGroups,
    filterPredicate?: (collider: Collider) => boolean,
  ): void {
    const {
      simulation,
      integrationParameters: { dt, lengthUnit },
    } = this.context
    const { [INSIDE]: state } = simulation.colliders.resolve('Collider', collider)
    const desired = offset(OWNER, 'desiredTranslationDelta', desiredTranslationDelta)
    const options = optionsOf(simulation.bodies, [filterFlags, filterGroups, undefined, undefined, filterPredicate])
    options.ignoreBody = state.body.body
    const ownGap = SLIDE_GAP * lengthUnit
    const part = this.partOf(state.solid, Math.max(this.gap - ownGap, 0))
    const walker = new Walker(simulation.scene.core.queries, part, ownGap, state.pose, this.settings, options)
    const { movement, ground, hits } = walker.walk(desired, dt)
    const opposing = hits.filter(({ normal }) => normal.dot(desired) < 0)
    this.movement = movement
    this.isGrounded = ground !== null
    this.collisions = opposing.map((hit) => this.collisionAt(hit, desired))
    if (!this.pushes || dt === 0) return
    const mass = this.mass ?? (state.hasParent ? state.body.mass.mass : 0)
    opposing.forEach((hit, i) => push(hit, vec(this.collisions[i].translationDeltaRemaining).scale(1 / dt), mass))
  }

  computedMovement(target?: Vector): Vector {
    return copyVector(this.movement, target)
  }

  computedGrounded(): boolean {
    return this.isGrounded
  }

  numComputedCollisions(): number {
    return this.collisions.length
  }

  computedCollision(i: number, out = new CharacterCollision()): CharacterCollision | null {
    return this.collisions[i] ? Object.assign(out, this.collisions[i]) : null
  }

  up(target?: Vector): Vector {
    return copyVector(this.settings.up, target)
  }

  setUp(vector: Vector): void {
    if (isZero(offset(OWNER, 'up', vector))) refuseZeroLength(OWNER, 'up')
    this.settings.up = vec(vector).unit()
  }

  /** The gap that it keeps, which is never under 4 mm. */
  offset(): number {
    return this.gap
  }

  setOffset(value: number): void {
    this.gap = length(OWNER, 'offset', value)
  }

  /** It is only read back: a slide needs no nudge. */
  normalNudgeFactor(): number {
    return this.nudge
  }

  setNormalNudgeFactor(value: number): void {
    this.nudge = amount(OWNER, 'normalNudgeFactor', value)
  }

  applyImpulsesToDynamicBodies(): boolean {
    return this.pushes
  }

  setApplyImpulsesToDynamicBodies(enabled: boolean): void {
    this.pushes = !!enabled
  }

  /** For its pushes. With null, it is that of the collider's body. */
  characterMass(): number | null {
    return this.mass
  }

  setCharacterMass(mass: number | null): void {
    this.mass = mass == null ? null : number(0, MAX_MASS)(OWNER, 'characterMass', mass)
  }

  slideEnabled(): boolean {
    return this.settings.slides
  }

  setSlideEnabled(enabled: boolean): void {
    this.settings.slides = !!enabled
  }

  autostepEnabled(): boolean {
    return this.settings.autostep !== null
  }

  autostepMaxHeight(): number | null {
    return this.settings.autostep?.maxHeight ?? null
  }

  autostepMinWidth(): number | null {
    return this.settings.autostep?.minWidth ?? null
  }

  autostepIncludesDynamicBodies(): boolean | null {
    return this.settings.autostep?.includeDynamicBodies ?? null
  }

  /** It climbs a step of up to `maxHeight`, if there is `minWidth` of room on top. */
  enableAutostep(maxHeight: number, minWidth: number, includeDynamicBodies: boolean): void {
    this.settings.autostep = {
      maxHeight: length(OWNER, 'maxHeight', maxHeight),
      minWidth: length(OWNER, 'minWidth', minWidth),
      includeDynamicBodies: !!includeDynamicBodies,
    }
  }

  disableAutostep(): void {
    this.settings.autostep = null
  }

  /** In radians, as the next is. */
  maxSlopeClimbAngle(): number {
    return this.settings.maxSlopeClimbAngle
  }

  setMaxSlopeClimbAngle(angle: number): void {
    this.settings.maxSlopeClimbAngle = amount(OWNER, 'maxSlopeClimbAngle', angle)
  }

  /** On a steeper slope, a movement downwards makes it slide. */
  minSlopeSlideAngle(): number {
    return this.settings.minSlopeSlideAngle
  }

  setMinSlopeSlideAngle(angle: number): void {
    this.settings.minSlopeSlideAngle = amount(OWNER, 'minSlopeSlideAngle', angle)
  }

  snapToGroundEnabled(): boolean {
    return this.settings.snapDistance !== null
  }

  snapToGroundDistance(): number | null {
    return this.settings.snapDistance
  }

  /** From the ground, it follows a drop of up to `distance`. */
  enableSnapToGround(distance: number): void {
    this.settings.snapDistance = length(OWNER, 'distance', distance)
  }

  disableSnapToGround(): void {
    this.settings.snapDistance = null
  }

  free(): void {}

  private partOf(solid: Solid, growth: number): Part {
    if (solid.isSurface || solid.parts.length !== 1) leftOut('character whose shape is not convex', 'Use a capsule.')
    if (this.grown?.solid !== solid || this.grown.growth !== growth)
      this.grown = { solid, growth, part: partsOf(solid.fields, growth)[0] }
    return this.grown.part
  }

  /** The share of the way that came before it is the share that was made along its normal. */
  private collisionAt({ shape, point, normal }: Hit, desired: Vector): CharacterCollision {
    const applied = vec(desired).scale(clamp(normal.dot(this.movement) / normal.dot(desired), 0, 1))
    return {
      collider: colliderOf(shape),
      translationDeltaApplied: copyVector(applied),
      translationDeltaRemaining: copyVector(vec(desired).vsub(applied)),
      toi: applied.length(),
      witness1: copyVector(point),
      witness2: copyVector(point.addScaledVector(this.gap, normal)),
      normal1: copyVector(normal),
      normal2: copyVector(normal.negate()),
    }
  }
}

/** The impulse of a collision without bounce, between the body and a mass that has the velocity which was lost. */
function push({ shape, point, normal }: Hit, velocity: Vector, mass: number): void {
  const { body } = stateOf(shape)
  if (!body.isDynamic || body.isRemoved) return
  const approach = velocityAt(body, point).vsub(velocity).dot(normal)
  const reducedMass = (mass * body.mass.mass) / (mass + body.mass.mass)
  if (approach * reducedMass > 0) applyImpulseAt(body, normal.scale(-approach * reducedMass), point)
}
