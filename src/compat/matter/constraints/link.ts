// Keeps one of the engine's joints in line with a constraint.
import type { Body as RigidBody } from '../../../2d/body'
import { DistanceConstraint, PointToPointConstraint } from '../../../2d/constraints'
import { Vec2 } from '../../../2d/maths/vec2'
import { MAX_OFFSET } from '../../../core/limits'
import { toLocal } from '../bodies/outline'
import type { BodyState } from '../bodies/state'
import type { Simulation } from '../engine/simulation'
import { Vector } from '../geometry/vector'
import { refuse } from '../support/input'
import { BASE_RATE } from '../support/units'
import type { Constraint } from './constraint'
import { End } from './end'

/** From this stiffness on, matter-js closes a gap within one update. */
const RIGID_STIFFNESS = 0.7

/** A shorter constraint is a pin, in pixels. A rod so short has no direction to speak of. */
const PIN_LENGTH = 0.5

/** The most that a pointer may accelerate what it drags, in px/s². More would press it into a wall. */
const STRONGEST_DRAG = 100 * BASE_RATE * BASE_RATE

/**
 * The spring that matter-js's stiffness and damping amount to at 60 Hz, fitted to its sag, period and decay.
 * `substep` is in base updates: the solver damps a spring by ω² × substep / 2 by itself.
 */
function springOf(stiffness: number, damping: number, substep: number): { frequency: number; dampingRatio: number } {
  const squaredRate = Math.max(6.7 * stiffness * (1 + 2 * stiffness), 1e-10)
  const decay = Math.max(0, 2.3 * stiffness + 1.7 * damping - (squaredRate * substep) / 2)
  const rate = Math.sqrt(squaredRate)
  return { frequency: (rate * BASE_RATE) / (2 * Math.PI), dampingRatio: decay / rate }
}

const isUsable = ({ x, y }: Vector): boolean => Math.abs(x) <= MAX_OFFSET && Math.abs(y) <= MAX_OFFSET

export class Link {
  readonly a = new End()
  readonly b = new End()
  length = 0
  stiffness = 1
  damping = 0
  angularStiffness = 0
  isEdited = true

  host: Simulation | null = null
  seenIn = 0
  private joint: DistanceConstraint | PointToPointConstraint | null = null
  /** The joint depends on poses, so it is worked out afresh in each update. */
  private followsPoses = false
  /** An end in the world has been moved by hand. */
  private isDragged = false

  constructor(private readonly constraint: Constraint) {}

  /** Keeps reactive frameworks from wrapping it in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'Link'
  }

  /** Before each step. The flags say that some of the world's bodies have changed, and that the substep has. */
  sync(host: Simulation, haveBodiesChanged: boolean, isNewPace: boolean): void {
    const { a, b } = this
    const isOutdated =
      (isNewPace && this.stiffness < RIGID_STIFFNESS) || (haveBodiesChanged && !this.isBetweenFreeBodies)
    if (!(isOutdated || this.isEdited || this.followsPoses || a.isEdited || b.isEdited)) return
    if (this.joint && [a, b].some((end) => !end.body && end.isEdited)) this.isDragged = true
    this.rebuild(host)
    this.isEdited = false
    a.accept()
    b.accept()
  }

  moveTo(host: Simulation | null): void {
    this.release()
    this.host = host
    this.isEdited = true
  }

  /** Then nothing that happens to other bodies concerns it. */
  private get isBetweenFreeBodies(): boolean {
    const isFree = (state: BodyState | null): boolean =>
      !!state && state.host === this.host && !state.isStatic && state.root === state
    return !!this.joint && isFree(this.a.state) && isFree(this.b.state)
  }

  private release(): void {
    if (this.joint) this.host!.world.removeConstraint(this.joint)
    this.joint = null
  }

  private rebuild(host: Simulation): void {
    const ends = [this.a, this.b]
    const states = ends.map(({ state }) => state?.root ?? null)
    // A static body that is not in the world is a place in it. Any other such body holds nothing.
    const [first, second] = states.map((state) => (state?.host === host ? state : null))
    const isLoose = ends.some((end, i) => (states[i] ? states[i].host !== host && !states[i].isStatic : !end.point))
    this.followsPoses =
      this.angularStiffness > 0 || states.some((state) => state && (state.isStatic || state.host !== host))
    if (isLoose || first === second || (this.stiffness === 0 && this.damping === 0)) return this.release()

    const places = ends.map((end) => end.place)
    this.shortenLever(places, first, second)
    const [pivotA, pivotB] = [first, second].map((state, i) => (state ? toLocal(state.rigid, places[i]) : places[i]))
    if (!isUsable(pivotA) || !isUsable(pivotB)) {
      return void refuse(this.constraint, 'each point', 'finite', JSON.stringify(ends.map((end) => end.point)))
    }
    const joint = this.jointBetween(host, first?.rigid ?? host.ground, second?.rigid ?? host.ground)
    for (const [pivot, wanted] of [
      [joint.pivotA, pivotA],
      [joint.pivotB, pivotB],
    ] as const) {
      // A write wakes the bodies, so rounding must not cause one.
      if (Vector.magnitudeSquared(Vector.sub(pivot, wanted)) > 1e-12) pivot.set(wanted.x, wanted.y)
    }
    if (joint instanceof DistanceConstraint) joint.distance = Math.min(this.length, MAX_OFFSET)
    const isRigid = this.stiffness >= RIGID_STIFFNESS
    joint.spring = isRigid ? {} : springOf(this.stiffness, this.damping, host.substep)
    const dragged = first && second ? null : (first ?? second)!
    joint.maxForce = dragged && (this.isDragged || !isRigid) ? STRONGEST_DRAG * dragged.rigid.mass : Infinity
  }

  /** `angularStiffness` takes away that share of the torque on the lighter body, by moving both ends towards its centre. */
  private shortenLever(places: Vector[], first: BodyState | null, second: BodyState | null): void {
    if (this.angularStiffness === 0) return
    const index = (first?.body.inverseMass ?? -1) > (second?.body.inverseMass ?? -1) ? 0 : 1
    const lever = Vector.sub(places[index], (index === 0 ? first : second)!.position)
    for (const place of places) Vector.sub(place, Vector.mult(lever, Math.min(1, this.angularStiffness)), place)
  }

  private jointBetween(
    host: Simulation,
    bodyA: RigidBody,
    bodyB: RigidBody,
  ): DistanceConstraint | PointToPointConstraint {
    const [old, isPin] = [this.joint, this.length < PIN_LENGTH]
    if (old?.bodyA === bodyA && old.bodyB === bodyB && old instanceof PointToPointConstraint === isPin) return old
    this.release()
    this.joint = isPin
      ? new PointToPointConstraint(bodyA, new Vec2(), bodyB, new Vec2())
      : new DistanceConstraint(bodyA, bodyB, 1)
    host.world.addConstraint(this.joint)
    return this.joint
  }
}
