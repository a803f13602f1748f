import { acceptsNumber, acceptsVector, checkOptions, FINITE, type Owner } from '../../core/validate'
import { bodyCore } from '../../core/body/body'
import { MAX_OFFSET } from '../../core/limits'
import { type Restore, saveFields } from '../../core/sync/table'
import type { Body } from '../body'
import { Transform } from '../maths/transform'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { RaycastResult } from '../raycast-result'
import { dot, velocityAt } from './plain-maths'

const VECTORS = [
  'chassisConnectionPointLocal',
  'chassisConnectionPointWorld',
  'directionLocal',
  'directionWorld',
  'axleLocal',
  'axleWorld',
] as const
const FLAGS = ['isFrontWheel', 'useCustomSlidingRotationalSpeed'] as const
const NUMBERS = [
  'suspensionRestLength',
  'suspensionMaxLength',
  'maxSuspensionTravel',
  'radius',
  'suspensionStiffness',
  'dampingCompression',
  'dampingRelaxation',
  'maxSuspensionForce',
  'frictionSlip',
  'forwardAcceleration',
  'sideAcceleration',
  'rollInfluence',
  'steering',
  'rotation',
  'deltaRotation',
  'customSlidingRotationalSpeed',
  'clippedInvContactDotSuspension',
  'suspensionRelativeVelocity',
  'suspensionForce',
  'suspensionLength',
  'slipInfo',
  'skidInfo',
] as const

/** @internal With its mounting, these place a wheel's ray. Like any offset, they are at most `MAX_OFFSET`. */
export const RAY_LENGTHS: readonly string[] = ['suspensionRestLength', 'radius']

/** @internal A wheel's settings, controls and state, but for its hit and its transform. */
export const WHEEL_FIELDS = {
  numbers: [...NUMBERS, 'engineForce', 'brake', 'sideImpulse', 'forwardImpulse'],
  flags: [...FLAGS, 'isInContact', 'sliding'],
  vectors: VECTORS,
} as const

type Option = (typeof VECTORS | typeof FLAGS | typeof NUMBERS)[number]

export type WheelInfoOptions<Vector extends Vec3Like = Vec3> = {
  [Key in keyof Pick<WheelInfo, Option>]?: WheelInfo[Key] extends Vec3 ? Vector : WheelInfo[Key]
}

export type WheelRaycastResult = RaycastResult &
  Partial<{ suspensionLength: number; directionWorld: Vec3; groundObject: number }>

/** Ground that faces the suspension less squarely than this cosine is treated as if it did face it so. */
const MIN_FACING = 0.1

const velocity = /* @__PURE__ */ new Vec3()

/** One wheel of a `RaycastVehicle`: its settings, which may be written at any time, and its state in the last step. */
export class WheelInfo {
  /** The top of the suspension, in the chassis's frame. */
  chassisConnectionPointLocal = new Vec3()
  /** The way that the suspension extends. */
  directionLocal = new Vec3()
  axleLocal = new Vec3()
  radius = 1
  suspensionRestLength = 1
  /** How far the suspension's length may be from its rest length, either way. */
  maxSuspensionTravel = 1
  /** Kept for programs that read it. `maxSuspensionTravel` is what limits the length. */
  suspensionMaxLength = 2
  /** Stiffness and damping are per unit of the chassis's mass. */
  suspensionStiffness = 100
  dampingCompression = 10
  dampingRelaxation = 10
  maxSuspensionForce = Number.MAX_VALUE
  /** The tyre's coefficient of friction. */
  frictionSlip = 10.5
  /** These scale the grip along the wheel and across it. */
  forwardAcceleration = 1
  sideAcceleration = 1
  /** At 1 the tyre's sideways force acts at the ground. At 0 it acts at the height of the centre of mass, and cannot roll the vehicle. */
  rollInfluence = 0.01
  /** If true, a driven wheel that slides or is in the air spins at `customSlidingRotationalSpeed`. */
  useCustomSlidingRotationalSpeed = false
  customSlidingRotationalSpeed = -0.1
  /** A label for your own use. */
  isFrontWheel = true

  /** In radians. */
  steering = 0
  engineForce = 0
  /** The greatest impulse with which it brakes in a step. */
  brake = 0

  chassisConnectionPointWorld = new Vec3()
  directionWorld = new Vec3()
  axleWorld = new Vec3()
  raycastResult: WheelRaycastResult = new RaycastResult()
  isInContact = false
  suspensionLength = 0
  suspensionRelativeVelocity = 0
  /** One over the cosine between the suspension and the ground's normal. */
  clippedInvContactDotSuspension = 1
  suspensionForce = 0
  sideImpulse = 0
  forwardImpulse = 0
  sliding = false
  /** The share of the wanted impulse that the tyre could give: 1 while it grips. */
  skidInfo = 0
  /** The share of the wanted braking that the brake could give. */
  slipInfo = 0
  /** How far it has rolled, in radians, and how far in the last step. */
  rotation = 0
  deltaRotation = 0
  /** Where to draw it, after `vehicle.updateWheelTransform`. */
  worldTransform = new Transform()

  constructor(options: WheelInfoOptions<Vec3Like> = {}) {
    applyWheelOptions(this, options, 'WheelInfo')
  }

  /** Works out how fast the suspension is extending, from `raycastResult` and the chassis's motion. */
  updateWheel(chassis: Body): void {
    const { hitNormalWorld: normal, hitPointWorld: point } = this.raycastResult
    if (!this.isInContact) {
      this.suspensionLength = this.suspensionRestLength
      this.directionWorld.negate(normal)
    }
    const facing = this.isInContact ? -dot(normal, this.directionWorld) : 1
    this.clippedInvContactDotSuspension = 1 / Math.max(facing, MIN_FACING)
    this.suspensionRelativeVelocity = 0
    if (!this.isInContact || facing <= MIN_FACING) return
    const { body: ground } = this.raycastResult
    const groundSpeed = ground ? dot(velocityAt(bodyCore(ground), point, velocity), normal) : 0
    this.suspensionRelativeVelocity =
      (dot(velocityAt(bodyCore(chassis), point, velocity), normal) - groundSpeed) / facing
  }
}

/** @internal */
export function applyWheelOptions(wheel: WheelInfo, options: WheelInfoOptions<Vec3Like>, owner: Owner): void {
  checkOptions(owner, options)
  for (const field of VECTORS) {
    const value = options[field]
    if (value != null && acceptsVector(owner, field, value, 3, MAX_OFFSET)) wheel[field].copy(value)
  }
  for (const field of NUMBERS) {
    const value = options[field]
    const limit = RAY_LENGTHS.includes(field) ? MAX_OFFSET : FINITE
    const max = field === 'maxSuspensionForce' || field === 'frictionSlip' ? Infinity : limit
    if (value !== undefined && acceptsNumber(owner, field, value, field === 'radius' ? 1e-9 : -limit, max))
      wheel[field] = value
  }
  for (const field of FLAGS) wheel[field] = options[field] ?? wheel[field]
}

/** @internal Their settings, controls and state. */
export function saveWheels(wheels: readonly WheelInfo[]): Restore[] {
  const hits = wheels.map(({ raycastResult }) => raycastResult)
  const vectors = [
    ...wheels.flatMap((wheel) => [wheel.worldTransform.position, ...VECTORS.map((field) => wheel[field])]),
    ...hits.flatMap((hit) => [hit.rayFromWorld, hit.rayToWorld, hit.hitNormalWorld, hit.hitPointWorld]),
  ]
  const rotations = wheels.map(({ worldTransform }) => worldTransform.quaternion)
  return [
    saveFields(wheels, Object.values(WHEEL_FIELDS).flat()),
    saveFields(hits, ['hasHit', 'shape', 'body', 'hitFaceIndex', 'distance']),
    saveFields(vectors, ['x', 'y', 'z']),
    saveFields(rotations, ['x', 'y', 'z', 'w']),
  ]
}
