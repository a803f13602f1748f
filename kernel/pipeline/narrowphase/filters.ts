import { areBoth, Body } from '../../base/records/body'
import { BodyType, ColliderOption, JointOption, Refusal } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { nextJointOf } from '../../base/records/joint'

/** Walks both lists in step, so that a body with many joints costs no more than its partner. */
function jointForbids(a: Body, b: Body): bool {
  let partner = b.firstJoint
  let joint = a.firstJoint
  while (joint && partner) {
    if (!(joint.applied & JointOption.CollideConnected) && (joint.bodyA === b || joint.bodyB === b)) return true
    if (!(partner.applied & JointOption.CollideConnected) && (partner.bodyA === a || partner.bodyB === a)) return true
    joint = nextJointOf(joint, a)
    partner = nextJointOf(partner, b)
  }
  return false
}

/** @inline */
function isUnwantedBy(collider: Collider, other: Collider): bool {
  return ((collider.options / ColliderOption.FirstUnwanted) & (other.options / ColliderOption.FirstClass) & 7) !== 0
}

/** The one place that decides whether two colliders may meet. */
export function refusalOf(colliderA: Collider, colliderB: Collider): i32 {
  const a = colliderA.body
  const b = colliderB.body
  if (a === b) return Refusal.SameBody
  if (areBoth(BodyType.Static, a, b)) return Refusal.BothStatic
  if (a.groupIndex && a.groupIndex === b.groupIndex ? a.groupIndex < 0 : !(a.group & b.mask && b.group & a.mask))
    return Refusal.BodyFilter
  if (!(colliderA.group & colliderB.mask && colliderB.group & colliderA.mask)) return Refusal.ShapeFilter
  if (isUnwantedBy(colliderA, colliderB) && isUnwantedBy(colliderB, colliderA)) return Refusal.ShapeFilter
  if (jointForbids(a, b)) return Refusal.Jointed
  return (colliderA.options | colliderB.options) & ColliderOption.QueryOnly ? Refusal.ShapeFilter : Refusal.None
}
