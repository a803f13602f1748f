// The mover takes a shape through the world as a character goes: along walls, up steps and down slopes. It changes nothing.
// Positions are relative to where the move starts, so it is as precise far from the world's origin as near it.
import { allAxes } from 'dimension'
import { threadScratch } from '../../base/context'
import { Body } from '../../base/records/body'
import { DEFAULT_STEP_HEIGHT } from '../../base/records/codes'
import { Collider } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { dot, getX, getY, length, maxF32, minF32, scale, splat, zero } from '../../base/simd'
import { HUGE, LEVEL_SLOPE, MIN_GROUND_COSINE, SKIN, STRIDE_SHARE } from '../../base/tolerances'
import { QUARTER_TURN, sine } from '../../base/trig'

@unmanaged
class Mover {
  position!: v128
  rotation!: v128
  /** Of unit length. */
  up!: v128
  /** All bits are set in the lanes along which it may move. */
  freeAxes!: v128
  /** The address of its start, in 64 bits. */
  start!: usize
  /** The character, or null in a query. */
  body!: Body | null
  firstCollider!: Collider | null
  stepHeight!: f32
  /** How far it follows the ground down. */
  snapDistance!: f32
  /** Of the steepest slope that it stands on. */
  slopeCosine!: f32
  slopeSine!: f32
  /** The separation that it keeps. */
  skin!: f32
}

export const mover = threadScratch<Mover>()

/** What the mover stands on. */
@unmanaged
export class Footing {
  /** It is never too steep: on a step it is `up`, and in a wedge it is between the sides' normals. */
  normal!: v128
  contactNormal!: v128
  /** Null in the air. */
  ground!: Collider | null
  /** The height of the contact, and that which the next step is measured from. They differ halfway up a step. */
  contactHeight!: f32
  foothold!: f32
  /** It is false in the air, and may be true before the ground has been found again. */
  isGrounded!: bool
}

export const FOOTING_BYTES: usize = 48

export const footing = threadScratch<Footing>(FOOTING_BYTES)

/** A unit vector along `given`, or if that is zero against gravity, or failing that along y. */
export function upFrom(given: v128): v128 {
  const up = length(given) > 0 ? given : -world.gravity
  return length(up) > 0 ? scale(up, 1 / length(up)) : f32x4(0, 1, 0, 0)
}

/** Sets up all but `start`, `rotation` and the colliders. A negative step height is the default. */
export function resetMover(up: v128, stepHeight: f32, maxSlope: f32): void {
  // A ramp that was built at exactly the greatest slope is not to be refused for a rounding error.
  const slope = sine(f32x4(QUARTER_TURN, 0, 0, 0) + splat(maxSlope + LEVEL_SLOPE))
  mover.position = zero()
  mover.up = up
  mover.freeAxes = f32x4.gt(allAxes(1), zero())
  mover.body = null
  mover.stepHeight = mover.snapDistance = stepHeight < 0 ? <f32>DEFAULT_STEP_HEIGHT * world.unitsPerMeter : stepHeight
  mover.slopeCosine = maxF32(MIN_GROUND_COSINE, getX(slope))
  mover.slopeSine = getY(slope)
  mover.skin = SKIN * world.unitsPerMeter
  footing.ground = null
  footing.isGrounded = false
}

/** Short beside its shape, so that what it touches changes little on the way. */
export function longestStride(): f32 {
  let size = HUGE
  for (let own = mover.firstCollider; own; own = own!.next) size = minF32(size, own.geometry.innerRadius)
  return maxF32(world.margin, STRIDE_SHARE * size)
}

export function heightOf(v: v128): f32 {
  return dot(v, mover.up)
}

/** The part of a vector that is across `up`. */
export function levelPartOf(v: v128): v128 {
  return v - scale(mover.up, heightOf(v))
}

export function isWalkable(normal: v128): bool {
  return heightOf(normal) >= mover.slopeCosine
}

/** How far ground with this normal rises along a level path. */
export function riseAlong(path: v128, normal: v128, up: v128): f32 {
  return -dot(normal, path) / dot(normal, up)
}
