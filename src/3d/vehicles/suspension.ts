// A suspension's force is worked out at the start of a step and held through it. Take a way of moving in which the
// wheels have the mobility Λ, per unit of the chassis's inverse mass. With stiffness k and damping c,
//
//   v ← v − Λ dt (k x + c v),   x ← x + dt v
//
// which dies away only if Λ (c dt + k dt² / 2) < 2. Beyond that the damper overshoots, and shakes the vehicle for ever.
// No Λ exceeds the greatest sum along a row of |m J M⁻¹ Jᵀ| (Gershgorin), so each damper is bounded by its own row's.
import { bodyCore } from '../../core/body/body'
import type { Body } from '../body'
import { Vec3 } from '../maths/vec3'
import { Motion } from './grip-row'
import { dot } from './plain-maths'
import type { WheelInfo } from './wheel-info'

/** What Λ (c dt + k dt² / 2) is kept to. At 2 a shake would neither grow nor fade. */
const MAX_GAIN = 1.8
/** The share of that which the damper keeps even beside a spring that is too stiff for the step. */
const MIN_DAMPER_SHARE = 0.2

const motion = /* @__PURE__ */ new Motion()
const linear = /* @__PURE__ */ new Vec3()
const angular = /* @__PURE__ */ new Vec3()
const moment = /* @__PURE__ */ new Vec3()

function momentOf({ raycastResult: hit }: WheelInfo, target: Vec3): Vec3 {
  return hit.hitPointWorld.vsub(motion.position, target).cross(hit.hitNormalWorld, target)
}

/** Σ |J M⁻¹ Jᵀ| along one wheel's row. */
function mobilityOf(wheel: WheelInfo, wheels: readonly WheelInfo[]): number {
  wheel.raycastResult.hitNormalWorld.vmul(motion.inverseMass, linear)
  motion.applyInverseInertia(momentOf(wheel, angular))
  let sum = 0
  for (let i = 0; i < wheels.length; i++) {
    const { hasHit, hitNormalWorld: normal } = wheels[i].raycastResult
    if (hasHit) sum += Math.abs(dot(normal, linear) + dot(momentOf(wheels[i], moment), angular))
  }
  return sum
}

/** Sets each wheel's `suspensionForce`, with no more damping than a step of this length can bear. */
export function findSuspensionForces(chassis: Body, wheels: readonly WheelInfo[], dt: number): void {
  const { mass } = chassis
  motion.copy(bodyCore(chassis))
  for (let i = 0; i < wheels.length; i++) {
    const wheel = wheels[i]
    wheel.suspensionForce = 0
    if (!wheel.raycastResult.hasHit) continue
    const { suspensionRelativeVelocity: extending, suspensionStiffness: stiffness } = wheel
    const budget = MAX_GAIN / (mass * mobilityOf(wheel, wheels))
    const maxDamping = dt > 0 ? Math.max(budget - (stiffness * dt * dt) / 2, MIN_DAMPER_SHARE * budget) / dt : Infinity
    const damping = Math.min(extending < 0 ? wheel.dampingCompression : wheel.dampingRelaxation, maxDamping)
    const squeeze = (wheel.suspensionRestLength - wheel.suspensionLength) * wheel.clippedInvContactDotSuspension
    wheel.suspensionForce = Math.max(mass * (stiffness * squeeze - damping * extending), 0)
  }
}
