import { listMarkedPairs } from '../../../core/collision/marks'
import { ActiveHooks, type ColliderHandle, type RigidBodyHandle, SolverFlags } from '../enums'
import type { Scene } from '../scene'
import { byHandle, hasSensor, keyOf, sidesOf, type State } from './pairs'
import { relate } from './reports'

/** They are asked in each step, about each two near colliders of which one has `activeHooks` and one is awake. */
export interface PhysicsHooks {
  /** With `EMPTY` the two touch and push nothing. With null they do not even touch. */
  filterContactPair(
    collider1: ColliderHandle,
    collider2: ColliderHandle,
    body1: RigidBodyHandle,
    body2: RigidBodyHandle,
  ): SolverFlags | null
  /** For a sensor. */
  filterIntersectionPair(
    collider1: ColliderHandle,
    collider2: ColliderHandle,
    body1: RigidBodyHandle,
    body2: RigidBodyHandle,
  ): boolean
}

function ask(hooks: PhysicsHooks | undefined, first: State, second: State): SolverFlags | null {
  const [a, b] = [first, second].sort(byHandle)
  const [body1, body2] = [a, b].map(({ body }) => (body.owner ? body.handle : null!))
  const active = a.settings.activeHooks | b.settings.activeHooks
  if (hasSensor(a, b)) {
    const isAsked = active & ActiveHooks.FILTER_INTERSECTION_PAIRS && hooks?.filterIntersectionPair
    return !isAsked || hooks.filterIntersectionPair(a.handle, b.handle, body1, body2)
      ? SolverFlags.COMPUTE_IMPULSE
      : null
  }
  if (!(active & ActiveHooks.FILTER_CONTACT_PAIRS && hooks?.filterContactPair)) return SolverFlags.COMPUTE_IMPULSE
  return hooks.filterContactPair(a.handle, b.handle, body1, body2) ?? null
}

/** @internal Call it between finding contacts and solving them. A hook may edit the world, so each pair is found again. */
export function runHooks({ core: { tables, pair }, changedPairs }: Scene, hooks: PhysicsHooks | undefined): void {
  const pairs = Array.from(listMarkedPairs(tables, 'isHooked'), (address) => ({
    handle: pair.at(address).handle,
    sides: sidesOf(pair),
  }))
  const answers = new Map<string, SolverFlags | null>()
  for (const {
    handle,
    sides: [a, b],
  } of pairs) {
    const key = keyOf(a, b)
    if (a.isRemoved || b.isRemoved) continue
    if (!answers.has(key)) answers.set(key, ask(hooks, a, b))
    const answer = answers.get(key)
    if (a.isRemoved || b.isRemoved || !pair.returnTo(handle)) continue
    pair.veto(!answer, 'contact')
    if ((answer === null) === (a.refused?.has(b) ?? false)) continue
    relate('refused', a, b, answer === null)
    changedPairs.push([a, b])
  }
}
