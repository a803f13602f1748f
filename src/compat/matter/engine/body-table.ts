import type { World } from '../../../2d/world'
import type { Body } from '../bodies/body'
import { applyForces } from '../bodies/forces'
import { applyDynamics, applyFilter, applyMass, applySurface } from '../bodies/rigid-body'
import { applyGeometry } from '../bodies/shapes'
import { type BodyHost, type BodyState, Edit, findState } from '../bodies/state'
import { ContactCursor } from '../engine-access'
import { refuse, type Subject } from '../support/input'
import { BASE_DELTA } from '../support/units'
import { Membership } from './membership'
import { PoseTargets } from './pose-targets'
import { type FilterRule, followFilterRule } from './replaced-filter'

/** An engine's bodies. A flush does work only for those that were added, edited or have plain fields. */
export class BodyTable implements BodyHost {
  readonly contacts: ContactCursor
  private readonly membership = new Membership()
  private readonly targets = new PoseTargets()
  /** It may have some that have left. */
  private readonly edited: BodyState[] = []
  private watched: BodyState[] = []
  private changes = 0
  private delta = BASE_DELTA
  private keepsWrittenPoses = false
  private leavesFiltersOpen = false

  constructor(readonly world: World) {
    this.contacts = new ContactCursor(world)
  }

  get revision(): number {
    return this.changes
  }

  get lastDelta(): number {
    return this.delta
  }

  /**
   * Takes on the bodies that are new in a composite's list, and removes those that have left. False if it is the same
   * list.
   */
  setMembers(list: Body[], composite: Subject): boolean {
    const change = this.membership.update(list)
    if (!change) return false
    this.remove(change.removed.filter((state) => state.host === this))
    for (const body of change.added) {
      const state = findState(body)
      if (!state) refuse(composite, 'each body', 'made by Body.create or Bodies', body)
      else if (state.host !== this) this.add(state)
    }
    this.changes++
    return true
  }

  /** Those that were put to sleep while the world allowed none become ordinary sleepers in the next flush. */
  markSleepAllowed(): void {
    for (const state of this.membership.states) state.markEdited(Edit.Dynamics)
  }

  /** Writes edits and filters to the engine's bodies. For a step of more than zero seconds, moves and forces too. */
  flush(seconds: number, rule?: FilterRule): void {
    const { edited } = this
    this.leavesFiltersOpen = followFilterRule(this.world, rule)
    if (seconds > 0) this.targets.expireMoves()
    for (let i = 0; i < edited.length; i++) if (edited[i].host === this) this.applyEdits(edited[i], seconds)
    if (edited.length > 0) edited.length = 0
    for (const state of this.watched) {
      if (state.host !== this) continue
      if (applyFilter(state, this.leavesFiltersOpen)) this.changes++
      if (seconds > 0) applyForces(state, seconds)
    }
  }

  flushGeometry(): void {
    for (const state of this.edited) if (state.host === this && state.edits & Edit.Geometry) applyGeometry(state)
  }

  /** After the constraints' flush, since they are measured from where the bodies will be. */
  beginStep(delta: number): void {
    this.targets.moveToStarts()
    this.delta = delta
  }

  /** From here to `endStep`, a pose that a listener writes is where the body ends the step. */
  beginSolve(): void {
    this.keepsWrittenPoses = true
  }

  endStep(): void {
    this.keepsWrittenPoses = false
    this.targets.moveToTargets()
  }

  reset(): void {
    this.remove(this.membership.update([])!.removed.filter((state) => state.host === this))
    this.changes++
  }

  enqueue(state: BodyState): void {
    this.edited.push(state)
  }

  watch(state: BodyState): void {
    this.watched.push(state)
  }

  keepPosition(state: BodyState): void {
    if (this.keepsWrittenPoses) this.targets.keepPosition(state)
  }

  keepAngle(state: BodyState): void {
    if (this.keepsWrittenPoses) this.targets.keepAngle(state)
  }

  release(state: BodyState): void {
    this.remove([state])
    this.membership.invalidate()
    this.changes++
  }

  private add(state: BodyState): void {
    state.host?.release(state)
    state.host = this
    state.edits |= Edit.All & ~Edit.Geometry
    this.edited.push(state)
    if (state.isWatched) this.watched.push(state)
  }

  private remove(states: BodyState[]): void {
    for (const state of states) {
      if (state.isSleeping) state.reportedAsleep = false
      state.host = state.movedFrom = null
      if (state.rigid.world) this.world.removeBody(state.rigid)
    }
    if (states.some((state) => state.isWatched)) this.watched = this.watched.filter((state) => state.host === this)
  }

  private applyEdits(state: BodyState, seconds: number): void {
    if (state.edits & Edit.Geometry) applyGeometry(state)
    const { edits, rigid } = state
    state.edits = 0
    if (edits & Edit.Surface) applySurface(state)
    if (edits & Edit.Dynamics) applyDynamics(state, this.world.allowSleep)
    else if (edits & Edit.Mass) applyMass(state)
    if (edits & (Edit.Dynamics | Edit.Mass)) this.changes++
    if (state.isImmovable && edits & (Edit.Motion | Edit.Dynamics)) this.targets.applyMotion(state, seconds)
    if (rigid.world) return
    applyFilter(state, this.leavesFiltersOpen)
    this.world.addBody(rigid)
  }
}
