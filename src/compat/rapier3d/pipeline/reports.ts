// The events of a step.
import { listMarkedPairs } from '../../../core/collision/marks'
import { ActiveEvents } from '../enums'
import { ZERO } from '../pose'
import type { Scene } from '../scene'
import type { ContactForces, EventQueue } from './event-queue'
import { areTouching, byHandle, keyOf, manifoldsOf, sidesOf, type State } from './pairs'

const asks = ({ settings }: State, events: ActiveEvents): boolean => (settings.activeEvents & events) !== 0

/** Each start has one end, however many pieces the two colliders have. */
export function reportCollisions(scene: Scene, queue: EventQueue | undefined): void {
  const pairs = (scene.changedPairs.splice(0) as State[][]).map((pair) => pair.sort(byHandle))
  for (const [a, b] of pairs.sort((first, second) => byHandle(first[0], second[0]) || byHandle(first[1], second[1]))) {
    const isAsked = asks(a, ActiveEvents.COLLISION_EVENTS) || asks(b, ActiveEvents.COLLISION_EVENTS)
    const touches = isAsked && areTouching(a, b)
    if (touches === (a.reported?.has(b) ?? false)) continue
    relate('reported', a, b, touches)
    queue?.collisions.push([a.handle, b.handle, touches])
  }
}

export function relate(relation: 'reported' | 'refused', a: State, b: State, holds: boolean): void {
  const method = holds ? 'add' : 'delete'
  ;(a[relation] ??= new Set())[method](b)
  ;(b[relation] ??= new Set())[method](a)
}

function thresholdOf(state: State): number {
  return asks(state, ActiveEvents.CONTACT_FORCE_EVENTS) ? state.settings.contactForceEventThreshold : Infinity
}

export function reportForces({ core: { tables, pair }, engine: { dt } }: Scene, queue: EventQueue): void {
  const sums = new Map<string, ContactForces & { threshold: number }>()
  for (const address of listMarkedPairs(tables, 'isWeighed')) {
    if (!pair.at(address).isSolid || !(pair.impulse > 0)) continue
    const [a, b] = sidesOf(pair).sort(byHandle)
    const threshold = Math.min(thresholdOf(a), thresholdOf(b))
    const key = keyOf(a, b)
    const sum = sums.get(key) ?? {
      handles: [a.handle, b.handle],
      total: ZERO,
      magnitude: 0,
      maxDirection: ZERO,
      max: 0,
      threshold,
    }
    sums.set(key, sum)
    for (const { normal, points } of manifoldsOf(pair, a)) {
      for (const { impulse } of points) {
        const force = impulse / dt
        sum.total = normal.scale(force).vadd(sum.total)
        sum.magnitude += force
        if (force > sum.max) [sum.max, sum.maxDirection] = [force, normal]
      }
    }
  }
  for (const sum of sums.values()) if (sum.magnitude > sum.threshold) queue.forces.push(sum)
}
