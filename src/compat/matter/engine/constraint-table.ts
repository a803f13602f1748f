import { Body as RigidBody } from '../../../2d/body'
import type { BodyHost } from '../bodies/state'
import type { Constraint } from '../constraints/constraint'
import { findConstraintState } from '../constraints/fields'
import { JointBinding } from '../constraints/joint-binding'
import { RIGID_STIFFNESS, type SpringSettings } from '../constraints/spring'
import type { ConstraintHost, ConstraintState } from '../constraints/state'
import { ORIGIN, type Vector } from '../geometry/vector'
import { ENGINE, refuse } from '../support/input'

/** Springs are made again once the substep is off by this share, so that a delta that wavers does not wake them. */
const SUBSTEP_TOLERANCE = 0.2

interface Entry {
  readonly state: ConstraintState
  readonly binding: JointBinding
  /** In `entries`, or −1 while it is not known to be in the latest list. */
  index: number
}

/** An engine's constraints. Only their points, which are the program's own objects, are looked at in each update. */
export class ConstraintTable implements ConstraintHost {
  private readonly ground = new RigidBody()
  private list: Constraint[] | null = null
  private entries: Entry[] = []
  private readonly entryByState = new Map<ConstraintState, Entry>()
  private readonly edited: ConstraintState[] = []
  /** Those that the springs were made for. */
  private settings: SpringSettings = { iterations: 0, substep: 0 }
  private readonly slings = new Set<JointBinding>()
  private bodiesRevision = -1
  /** Two for each entry, and their x and y when they were last looked at. */
  private points: Vector[] = []
  private coordinates = new Float64Array(0)

  constructor(private readonly bodies: BodyHost) {}

  /** Takes on the constraints that are new in the list, and removes the joints of those that have left it. */
  setMembers(list: Constraint[]): void {
    if (list === this.list) return
    const previous = this.entries
    for (const entry of previous) entry.index = -1
    this.entries = []
    for (const constraint of list) this.append(constraint)
    for (const entry of previous)
      if (entry.index < 0 && this.entryByState.get(entry.state) === entry) this.remove(entry)
    this.list = list
    this.points = []
    this.coordinates = new Float64Array(4 * this.entries.length)
    for (const entry of this.entries) {
      if (entry.state.hasEditedAnchor) entry.state.markEdited()
      this.rememberPoints(entry)
    }
  }

  /** Writes to the joints whatever has changed for them, for substeps of this many base updates. */
  flush(iterations: number, substep: number): void {
    this.markStaleSprings(iterations, substep)
    this.markStaleAnchors()
    this.markEditedPoints()
    if (this.edited.length === 0) return
    for (const state of this.edited.splice(0)) {
      const entry = this.entryByState.get(state)
      if (!entry) continue
      const { binding } = entry
      state.markDequeued()
      if (binding.flush(this.settings)) state.markEdited()
      if (binding.isSling) this.slings.add(binding)
      else this.slings.delete(binding)
      this.rememberPoints(entry)
    }
  }

  /** After `flush`, for a step of this many base updates. */
  beginStep(updates: number): void {
    if (this.slings.size > 0) for (const sling of this.slings) sling.passAnchor(this.settings, updates)
  }

  reset(): void {
    this.setMembers([])
    this.edited.length = 0
  }

  enqueue(state: ConstraintState): void {
    this.edited.push(state)
  }

  release(state: ConstraintState): void {
    this.remove(this.entryByState.get(state)!)
    this.list = null
  }

  private append(constraint: Constraint): void {
    const state = findConstraintState(constraint)
    if (!state) return void refuse(ENGINE, 'each constraint', 'made by Constraint.create', constraint)
    const entry = this.entryByState.get(state) ?? this.add(state)
    if (entry.index < 0) entry.index = this.entries.push(entry) - 1
  }

  private add(state: ConstraintState): Entry {
    const entry = { state, binding: new JointBinding(state, this.bodies, this.ground), index: -1 }
    state.host?.release(state)
    state.setHost(this)
    this.entryByState.set(state, entry)
    return entry
  }

  private remove({ state, binding }: Entry): void {
    binding.removeJoint()
    this.slings.delete(binding)
    state.setHost(null)
    this.entryByState.delete(state)
  }

  private markStaleSprings(iterations: number, substep: number): void {
    const known = this.settings
    if (iterations === known.iterations && Math.abs(substep - known.substep) <= SUBSTEP_TOLERANCE * known.substep)
      return
    this.settings = { iterations, substep }
    for (const { state } of this.entries) if (state.stiffness < RIGID_STIFFNESS) state.markEdited()
  }

  /** A joint depends on which of its bodies are in the world and static, and against the world on the body's mass. */
  private markStaleAnchors(): void {
    if (this.bodiesRevision === this.bodies.revision) return
    this.bodiesRevision = this.bodies.revision
    for (const { state, binding } of this.entries) if (!binding.isBetweenDynamicBodies) state.markEdited()
  }

  private markEditedPoints(): void {
    const { points, coordinates } = this
    for (let i = 0; i < points.length; i++) {
      if (points[i].x === coordinates[2 * i] && points[i].y === coordinates[2 * i + 1]) continue
      // A point also changes when it is read after its body has turned.
      const entry = this.entries[i >> 1]
      if (entry.state.hasEditedAnchor) entry.state.markEdited()
      else this.rememberPoints(entry)
    }
  }

  private rememberPoints({ state, index }: Entry): void {
    this.rememberPoint(2 * index, state.anchorA.storedPoint ?? ORIGIN)
    this.rememberPoint(2 * index + 1, state.anchorB.storedPoint ?? ORIGIN)
  }

  private rememberPoint(index: number, point: Vector): void {
    this.points[index] = point
    this.coordinates[2 * index] = point.x
    this.coordinates[2 * index + 1] = point.y
  }
}
