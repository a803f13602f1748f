import { checkCallback, Unwrapped } from '../checks'
import type { ColliderHandle } from '../enums'
import { copyVector, type Vector } from '../maths'

/** @internal The normal forces that the first collider has put on the second, as their means over a step. */
export interface ContactForces {
  readonly handles: readonly ColliderHandle[]
  total: Vector
  magnitude: number
  maxDirection: Vector
  max: number
}

/** Unlike Rapier's, it may be kept. */
export class TempContactForceEvent {
  /** @internal */
  constructor(private readonly forces: ContactForces) {}

  collider1(): ColliderHandle {
    return this.forces.handles[0]
  }

  collider2(): ColliderHandle {
    return this.forces.handles[1]
  }

  /** On the second collider. */
  totalForce(target?: Vector): Vector {
    return copyVector(this.forces.total, target)
  }

  /** The sum of the magnitudes at each point. */
  totalForceMagnitude(): number {
    return this.forces.magnitude
  }

  maxForceDirection(target?: Vector): Vector {
    return copyVector(this.forces.maxDirection, target)
  }

  maxForceMagnitude(): number {
    return this.forces.max
  }

  free(): void {}
}

/** If the callback throws, the events after that one stay in the queue. */
function drain<Event>(events: Event[], f: (event: Event) => void): void {
  const taken = events.splice(0)
  let done = 0
  try {
    while (done < taken.length) f(taken[done++])
  } finally {
    const later = events.splice(0)
    for (const event of [...taken.slice(done), ...later]) events.push(event)
  }
}

export class EventQueue extends Unwrapped {
  /** @internal */
  readonly collisions: [ColliderHandle, ColliderHandle, boolean][] = []
  /** @internal */
  readonly forces: ContactForces[] = []
  /** @internal */
  readonly autoDrain: boolean

  /** With `autoDrain`, each step first empties it. */
  constructor(autoDrain: boolean) {
    super()
    this.autoDrain = !!autoDrain
  }

  drainCollisionEvents(f: (handle1: ColliderHandle, handle2: ColliderHandle, started: boolean) => void): void {
    checkCallback('drainCollisionEvents', f)
    drain(this.collisions, (event) => f(...event))
  }

  drainContactForceEvents(f: (event: TempContactForceEvent) => void): void {
    checkCallback('drainContactForceEvents', f)
    drain(this.forces, (forces) => f(new TempContactForceEvent(forces)))
  }

  clear(): void {
    this.collisions.length = this.forces.length = 0
  }

  free(): void {}
}
