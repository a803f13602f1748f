import type { RayOptions } from '../../../core/queries/options'
import { bits, checkCallback } from '../checks'
import { BodyClass, CLASS_SHIFT } from '../dynamics/body-state'
import type { RigidBody } from '../dynamics/rigid-body'
import { type InteractionGroups, QueryFilterFlags } from '../enums'
import type { Collider } from '../geometry/collider'
import { ANY_COLLIDER, ANY_QUERY, filterOf, membershipsOf, stateOf } from '../geometry/collider-state'
import type { HandleSet } from '../handle-set'
import { INSIDE } from '../inside'

/** The last arguments of a query. The predicate leaves out a collider by returning false. */
export type QueryFilter = [
  filterFlags?: QueryFilterFlags,
  filterGroups?: InteractionGroups,
  filterExcludeCollider?: Collider,
  filterExcludeRigidBody?: RigidBody,
  filterPredicate?: (collider: Collider) => boolean,
]

/** @internal */
export const colliderOf = (shape: unknown): Collider => stateOf<Collider>(shape).owner

/** @internal The `CLASSES` of body that some flags let through. */
export function classesIn(flags: QueryFilterFlags): number {
  const { EXCLUDE_DYNAMIC, EXCLUDE_KINEMATIC, EXCLUDE_FIXED } = QueryFilterFlags
  return (
    (flags & EXCLUDE_DYNAMIC ? 0 : BodyClass.Dynamic) |
    (flags & EXCLUDE_KINEMATIC ? 0 : BodyClass.Kinematic) |
    (flags & EXCLUDE_FIXED ? 0 : BodyClass.Fixed)
  )
}

/** @internal The kernel sees to the types of body, the groups, sensors and the excluded body, and JavaScript to the rest. */
export function optionsOf(
  bodies: HandleSet<RigidBody>,
  [givenFlags, groups, collider, body, predicate]: QueryFilter,
): RayOptions {
  const flags = bits('Query', 'filterFlags', givenFlags ?? 0)
  const hasGroups = groups != null && bits('Query', 'filterGroups', groups) >= 0
  const options: RayOptions = {
    collisionFilterGroup: hasGroups ? membershipsOf(groups) : ANY_QUERY,
    collisionFilterMask: (hasGroups ? filterOf(groups) : ANY_COLLIDER) | (classesIn(flags) << CLASS_SHIFT),
    skipTriggers: (flags & QueryFilterFlags.EXCLUDE_SENSORS) !== 0,
    hitFromInside: false,
    ignoreBody: body == null ? null : bodies.find('RigidBody', body)?.[INSIDE].body,
  }
  const wantsSensors = flags & QueryFilterFlags.EXCLUDE_SOLIDS
  if (predicate != null) checkCallback('Query', predicate)
  if (!wantsSensors && !collider && !predicate) return options
  options.filter = (_body, shape): boolean => {
    const { owner, handle, settings, isRemoved } = stateOf<Collider>(shape)
    if (isRemoved || handle === collider?.handle || (wantsSensors && !settings.isSensor)) return false
    return predicate?.(owner) !== false
  }
  return options
}
