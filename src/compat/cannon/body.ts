import * as solid from '../../3d'
import { Mat3, Quaternion, Vec3 } from '../../3d'
import { STATE } from '../../core/body/quantities'
import type { Conventions } from '../../core/solver/dimension'
import { ignoreWrites, standForParent, warnOnce } from './leniency'

const CONVENTIONS: Conventions = {
  maxForce: 1e6,
  boundsAreImpulses: true,
  wheelsLoadGround: false,
  // Programs drag a body by moving a static one that it is joined to, and throw it by letting go. A rigid joint would
  // move it without giving it any speed. This spring is as stiff, and closes a gap at cannon's rate of 15 per second.
  anchorSpring: { hertz: 60, damping: 12 },
}

interface Start {
  position: Vec3
  velocity: Vec3
  quaternion: Quaternion
  angularVelocity: Vec3
}

type EventStatics = Record<'wakeupEvent' | 'sleepyEvent' | 'sleepEvent', { type: string }>

/** A rigid body. Its `type` is settled when it is made, and a later `mass` does not change it. */
export type Body = solid.Body
export const Body: typeof solid.Body & EventStatics = class Body extends solid.Body {
  static wakeupEvent = { type: 'wakeup' }
  static sleepyEvent = { type: 'sleepy' }
  static sleepEvent = { type: 'sleep' }

  static {
    standForParent(this)
    ignoreWrites(this, ['index', 'world', 'boundingRadius', 'interpolatedPosition', 'interpolatedQuaternion'])
    ignoreWrites(this, ['invInertiaWorld', 'vlambda', 'wlambda'])
  }

  override aabbNeedsUpdate = false
  override wakeUpAfterNarrowphase = false
  override timeLastSleepy = 0
  /** Few programs read the `init…` vectors, so they are numbers until then. */
  #startState: number[] = []
  #start: Start | null = null
  #isReadyToSolve = false

  constructor(options?: solid.BodyOptions) {
    super(options)
    this.noteStart()
  }

  override get initPosition(): Vec3 {
    return this.#startVectors.position
  }
  override set initPosition(value: Vec3) {
    this.#startVectors.position = value
  }

  override get initVelocity(): Vec3 {
    return this.#startVectors.velocity
  }
  override set initVelocity(value: Vec3) {
    this.#startVectors.velocity = value
  }

  override get initQuaternion(): Quaternion {
    return this.#startVectors.quaternion
  }
  override set initQuaternion(value: Quaternion) {
    this.#startVectors.quaternion = value
  }

  override get initAngularVelocity(): Vec3 {
    return this.#startVectors.angularVelocity
  }
  override set initAngularVelocity(value: Vec3) {
    this.#startVectors.angularVelocity = value
  }

  /** A body without shapes has an empty box at the world's origin. */
  override get aabb(): solid.AABB {
    const aabb = super.aabb
    return this.core.placements.length > 0 ? aabb : aabb.copy(new solid.AABB())
  }
  override set aabb(_value: solid.AABB) {
    warnOnce('Body: aabb is worked out by the engine, and was written.')
  }

  override get invMassSolve(): number {
    return this.#isSolved ? this.invMass : 0
  }
  override set invMassSolve(value: number) {
    if (value !== this.invMassSolve) warnOnce('Body: invMassSolve is worked out by the engine, and was written.')
  }

  override get invInertiaSolve(): Vec3 {
    return this.#isSolved ? this.invInertia.clone() : new Vec3()
  }

  override get invInertiaWorldSolve(): Mat3 {
    return this.#isSolved ? this.invInertiaWorld : new Mat3()
  }

  override sleepTick(time: number): void {
    if (!this.allowSleep || this.sleepState === Body.SLEEPING) return
    if (this.velocity.length() >= this.sleepSpeedLimit) this.timeLastSleepy = time
    else if (time - this.timeLastSleepy > this.sleepTimeLimit) this.sleep()
  }

  override updateInertiaWorld(): void {}

  override updateSolveMassProperties(): void {
    this.#isReadyToSolve = true
  }

  /** Programs call this after editing a shape in place. */
  override updateBoundingRadius(): void {
    super.updateBoundingRadius()
    for (const { shape } of this.core.placements) shape.update()
  }

  get conventions(): Conventions {
    return CONVENTIONS
  }

  override get couplesMassAndType(): boolean {
    return false
  }

  override reject(error: Error): void {
    warnOnce(error)
  }

  noteStart(): void {
    const { core } = this
    const state = this.#startState
    for (let i = 0; i < 3; i++) {
      state[3 * i] = core.read(STATE.position.slot + i)
      state[3 * i + 1] = core.read(STATE.velocity.slot + i)
      state[3 * i + 2] = core.read(STATE.angularVelocity.slot + i)
    }
    for (let i = 0; i < 4; i++) state[9 + i] = core.read(STATE.quaternion.slot + i)
    if (this.#start) this.#show(this.#start)
  }

  get #isSolved(): boolean {
    return (this.#isReadyToSolve || this.world !== null) && this.sleepState !== Body.SLEEPING
  }

  get #startVectors(): Start {
    return (this.#start ??= this.#show({
      position: new Vec3(),
      velocity: new Vec3(),
      quaternion: new Quaternion(),
      angularVelocity: new Vec3(),
    }))
  }

  #show(start: Start): Start {
    const state = this.#startState
    ;[start.position, start.velocity, start.angularVelocity].forEach((vector, i) =>
      vector.set(state[i], state[3 + i], state[6 + i]),
    )
    start.quaternion.set(state[9], state[10], state[11], state[12])
    return start
  }
}
