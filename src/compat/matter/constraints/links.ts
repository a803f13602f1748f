import { Body as RigidBody } from '../../../2d/body'
import type { Simulation } from '../engine/simulation'
import type { Vector } from '../geometry/vector'
import { refuse } from '../support/input'
import type { Constraint } from './constraint'
import { linkOf } from './fields'
import type { Link } from './link'
import { RIGID_STIFFNESS } from './spring'

const NO_POINT: Vector = { x: 0, y: 0 }

/** Shared by all engines, so that a constraint which changes engines brings no stale mark. */
let lastPass = 0

/** An engine's constraints. Only their points, which are the program's own objects, are looked at in each update. */
export class Links {
  /** What constraints hold on to at a place in the world. */
  readonly ground = new RigidBody()
  /** The length of a substep that the springs were made for, in base updates. */
  substep = 0
  private known: Constraint[] | null = null
  private members: Link[] = []
  private queued: Link[] = []
  private seenRevision = -1
  /** Two for each member, and their numbers when they were last looked at. */
  private points: Vector[] = []
  private numbers = new Float64Array(0)

  constructor(readonly host: Simulation) {}

  queue(link: Link): void {
    link.isQueued = true
    this.queued.push(link)
  }

  follow(constraints: Constraint[], substep: number): void {
    if (constraints !== this.known) this.adopt(constraints)
    if (Math.abs(substep - this.substep) > 0.2 * this.substep) {
      this.substep = substep
      for (const link of this.members) if (link.stiffness < RIGID_STIFFNESS) link.edited()
    }
    if (this.seenRevision !== this.host.revision) {
      this.seenRevision = this.host.revision
      for (const link of this.members) if (!link.isBetweenFreeBodies) link.edited()
    }
    this.findEditedPoints()
    if (this.queued.length === 0) return
    for (const link of this.queued.splice(0)) {
      if (link.owner !== this) continue
      link.isQueued = false
      if (link.sync()) link.edited()
      this.watch(link)
    }
  }

  private findEditedPoints(): void {
    const { points, numbers } = this
    for (let i = 0; i < points.length; i++) {
      if (points[i].x === numbers[2 * i] && points[i].y === numbers[2 * i + 1]) continue
      // A point also changes when it is read after its body has turned.
      const link = this.members[i >> 1]
      if (link.a.isEdited || link.b.isEdited) link.edited()
      else this.watch(link)
    }
  }

  private watch({ slot, a, b }: Link): void {
    for (let i = slot; i < slot + 2; i++) {
      const { x, y } = (this.points[i] = (i === slot ? a : b).given ?? NO_POINT)
      this.numbers[2 * i] = x
      this.numbers[2 * i + 1] = y
    }
  }

  private adopt(constraints: Constraint[]): void {
    const pass = ++lastPass
    const members: Link[] = []
    for (const constraint of constraints) {
      const link = constraint && linkOf(constraint)
      if (!link) refuse({ label: 'Engine' }, 'each constraint', 'made by Constraint.create', constraint)
      if (!link || link.seenIn === pass) continue
      link.seenIn = pass
      link.slot = 2 * members.length
      members.push(link)
      if (link.owner === this) continue
      // The other engine takes it back in its next update, if its world still has it.
      if (link.owner) link.owner.known = null
      link.moveTo(this)
    }
    for (const link of this.members) if (link.owner === this && link.seenIn !== pass) link.moveTo(null)
    this.members = members
    this.known = constraints
    this.points = []
    this.numbers = new Float64Array(4 * members.length)
    for (const link of members) {
      if (link.a.isEdited || link.b.isEdited) link.edited()
      this.watch(link)
    }
  }
}
