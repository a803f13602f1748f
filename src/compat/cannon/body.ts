import * as engine from '../../3d'
import { Mat3, Quaternion, Vec3 } from '../../3d'
import { bodyCore } from '../../core/body/body'
import { originAlong } from '../../core/body/origin'
import { STATE } from '../../core/body/state'
import { type BodyConventions, CONVENTIONS } from '../../core/conventions'
import { coreOf } from '../../core/hidden'
import { REJECT } from '../../core/validate'
import { boxMomentsOf } from './box-inertia'
import { ignoreWrites, standForParent, warnOfWrite, warnOnce } from './leniency'

const CANNON_BODY: BodyConventions = {
  couplesMassAndType: false,
  maxForce: 1e6,
  boundsAreImpulses: true,
  wheelsLoadGround: false,
  locksImpulses: false,
  parksSleepers: true,
  isGyroscopic: false,
  momentsOfCentred: boxMomentsOf,
  // A rigid joint would close a gap without giving any speed. This spring is as stiff, and closes it at cannon's rate.
  anchorSpring: { hertz: 60, damping: 12 },
  // SPOOK's a = 4 / (h (1 + 4 d)) and b = 4 d / (1 + 4 d). A joint has d = 4 and h = 1/60, whatever the step.
  haul: { closingRate: 240 / 17, damping: 16 / 17 },
}

/** A method that takes the present pose and motion as the `init…` vectors. */
export const NOTE_INITIAL_STATE: unique symbol = Symbol('note initial state')

interface InitialVectors {
  position: Vec3
  velocity: Vec3
  quaternion: Quaternion
  angularVelocity: Vec3
}

/** Few programs read the `init…` vectors, so they are numbers until then. */
class InitialState {
  private readonly numbers: number[] = []
  private made: InitialVectors | null = null

  get vectors(): InitialVectors {
    if (this.made) return this.made
    this.made = {
      position: new Vec3(),
      velocity: new Vec3(),
      quaternion: new Quaternion(),
      angularVelocity: new Vec3(),
    }
    return this.fill(this.made)
  }

  note(body: engine.Body): void {
    const core = bodyCore(body)
    const { numbers } = this
    for (let i = 0; i < 3; i++) {
      numbers[3 * i] = originAlong(core, i)
      numbers[3 * i + 1] = core.read(STATE.velocity.slot + i)
      numbers[3 * i + 2] = core.read(STATE.angularVelocity.slot + i)
    }
    for (let i = 0; i < 4; i++) numbers[9 + i] = core.read(STATE.quaternion.slot + i)
    if (this.made) this.fill(this.made)
  }

  private fill(vectors: InitialVectors): InitialVectors {
    const { numbers } = this
    const { position, velocity, angularVelocity, quaternion } = vectors
    ;[position, velocity, angularVelocity].forEach((vector, i) =>
      vector.set(numbers[i], numbers[3 + i], numbers[6 + i]),
    )
    quaternion.set(numbers[9], numbers[10], numbers[11], numbers[12])
    return vectors
  }
}

type EventStatics = Record<'wakeupEvent' | 'sleepyEvent' | 'sleepEvent', { type: string }>

/** A rigid body. Its `type` is settled when it is made, and a later `mass` does not change it. */
export type Body = engine.Body
export const Body: typeof engine.Body & EventStatics = class Body extends engine.Body {
  static wakeupEvent = { type: 'wakeup' }
  static sleepyEvent = { type: 'sleepy' }
  static sleepEvent = { type: 'sleep' }

  static {
    standForParent(this)
    ignoreWrites(this, ['index', 'world', 'boundingRadius', 'interpolatedPosition', 'interpolatedQuaternion'])
    ignoreWrites(this, ['invInertiaWorld', 'invInertiaSolve', 'invInertiaWorldSolve', 'vlambda', 'wlambda'])
  }

  override aabbNeedsUpdate = false
  override wakeUpAfterNarrowphase = false
  override timeLastSleepy = 0
  readonly #initial = new InitialState()
  #isReadyToSolve = false

  constructor(options?: engine.BodyOptions<engine.Vec3Like, engine.QuaternionLike>) {
    super(options)
    coreOf(this).mayGetClassFields = new.target !== Body
    this.#initial.note(this)
  }

  override get initPosition(): Vec3 {
    return Body.#behind(this).#initial.vectors.position
  }
  override set initPosition(value: Vec3) {
    Body.#behind(this).#initial.vectors.position = value
  }

  override get initVelocity(): Vec3 {
    return Body.#behind(this).#initial.vectors.velocity
  }
  override set initVelocity(value: Vec3) {
    Body.#behind(this).#initial.vectors.velocity = value
  }

  override get initQuaternion(): Quaternion {
    return Body.#behind(this).#initial.vectors.quaternion
  }
  override set initQuaternion(value: Quaternion) {
    Body.#behind(this).#initial.vectors.quaternion = value
  }

  override get initAngularVelocity(): Vec3 {
    return Body.#behind(this).#initial.vectors.angularVelocity
  }
  override set initAngularVelocity(value: Vec3) {
    Body.#behind(this).#initial.vectors.angularVelocity = value
  }

  /** A body without shapes has an empty box at the world's origin. */
  override get aabb(): engine.AABB {
    const aabb = super.aabb
    return bodyCore(this).subShapes.length > 0 ? aabb : aabb.copy(new engine.AABB())
  }
  override set aabb(_value: engine.AABB) {
    warnOfWrite('Body', 'aabb')
  }

  override get invMassSolve(): number {
    return Body.#isSolved(this) ? this.invMass : 0
  }
  override set invMassSolve(value: number) {
    if (value !== this.invMassSolve) warnOfWrite('Body', 'invMassSolve')
  }

  override get invInertiaSolve(): Vec3 {
    return Body.#isSolved(this) ? this.invInertia.clone() : new Vec3()
  }

  override get invInertiaWorldSolve(): Mat3 {
    return Body.#isSolved(this) ? this.invInertiaWorld : new Mat3()
  }

  override sleepTick(time: number): void {
    if (!this.allowSleep || this.sleepState === Body.SLEEPING) return
    if (this.velocity.length() >= this.sleepSpeedLimit) this.timeLastSleepy = time
    else if (time - this.timeLastSleepy > this.sleepTimeLimit) this.sleep()
  }

  override updateInertiaWorld(): void {}

  override updateSolveMassProperties(): void {
    Body.#behind(this).#isReadyToSolve = true
  }

  /** Programs call this after editing a shape in place. */
  override updateBoundingRadius(): void {
    super.updateBoundingRadius()
    for (const { shape } of bodyCore(this).subShapes) shape.update()
  }

  override get [CONVENTIONS](): BodyConventions {
    return CANNON_BODY
  }

  [REJECT](error: Error): void {
    warnOnce(error)
  }

  [NOTE_INITIAL_STATE](): void {
    Body.#behind(this).#initial.note(this)
  }

  /** The body itself, which has the private fields that a Proxy of it lacks. */
  static #behind(body: Body): Body {
    return bodyCore(body).body as Body
  }

  static #isSolved(body: Body): boolean {
    return (Body.#behind(body).#isReadyToSolve || bodyCore(body).host !== null) && body.sleepState !== Body.SLEEPING
  }
}
