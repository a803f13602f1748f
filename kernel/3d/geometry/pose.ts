// The pair of shapes being worked on: how each stands in the other's frame, and how finely they are compared.
import { threadScratch } from '../../base/context'
import { Geometry } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import {
  joinHigh,
  joinLow,
  maxF32,
  minF32,
  splat,
  splatW,
  splatY,
  xyz,
  yzx,
  zero,
  zipHigh,
  zipLow,
  zxy,
} from '../../base/simd'
import { SEPARATION_ROUNDING } from '../../base/tolerances'
import { dots, maxAbsComponent } from './vectors'

/** The axes and origin of one frame, as seen from another. */
@unmanaged
export class Frame {
  x!: v128
  y!: v128
  z!: v128
  origin!: v128

  @inline rotate(direction: v128): v128 {
    return dots(this.x, this.y, this.z, direction)
  }

  @inline transform(point: v128): v128 {
    return dots(this.x, this.y, this.z, point) + this.origin
  }

  @inline axis(index: i32): v128 {
    return v128.load(changetype<usize>(this) + ((<usize>index) << 4))
  }

  /** Takes the axes from the rows of a matrix whose columns are given. */
  @inline setTransposed(x: v128, y: v128, z: v128): void {
    const low = zipLow(x, y)
    const rest = zipLow(z, zero())
    this.x = joinLow(low, rest)
    this.y = joinHigh(low, rest)
    this.z = joinLow(zipHigh(x, y), zipHigh(z, zero()))
  }
}

/** From B's frame to A's. */
export const toA = threadScratch<Frame>()
export const toB = threadScratch<Frame>()

@unmanaged
class Tolerances {
  /** Separations that differ by less are as good as equal. */
  tie!: f32
  /** An overlap up to this is a resting one: an axis that fits it needs no comparing with the others. */
  shallow!: f32
}

export const tolerances = threadScratch<Tolerances>()

export function setPose(rotation: v128, translation: v128): void {
  // The matrix's three diagonals, each from one product of the quaternion with itself.
  const twice = rotation + rotation
  const squares = rotation * twice
  const diagonal = splat(1) - yzx(squares) - zxy(squares)
  const symmetric = rotation * yzx(twice)
  const skew = splatW(rotation) * zxy(twice)
  const below = symmetric + skew
  const above = symmetric - skew
  const x = xyz(v128.shuffle<f32>(zipLow(diagonal, below), above, 0, 1, 6, 6))
  const y = xyz(v128.shuffle<f32>(v128.shuffle<f32>(above, diagonal, 0, 0, 5, 5), below, 0, 2, 5, 5))
  const z = xyz(v128.shuffle<f32>(v128.shuffle<f32>(below, above, 2, 2, 5, 5), diagonal, 0, 2, 6, 6))
  toA.x = x
  toA.y = y
  toA.z = z
  toA.origin = translation
  toB.setTransposed(x, y, z)
  toB.origin = -toB.rotate(translation)
}

/** Of B, a capsule or a sphere: from its centre to the end of its core, in A's frame. @inline */
export function halfSegmentOf(b: Geometry): v128 {
  return toA.y * splatY(b.halfExtents)
}

/** @inline */
export function sizeOf(shape: Geometry): f32 {
  return maxAbsComponent(shape.halfExtents) + shape.convexRadius
}

/**
 * For shapes of two sizes. The slop governs, unless a shape is too small for it or too large for 32 bits to resolve it.
 */
export function setTolerances(sizeA: f32, sizeB: f32): void {
  const noise: f32 = SEPARATION_ROUNDING * maxF32(sizeA, sizeB)
  const slop = minF32(world.slop, 0.05 * minF32(sizeA, sizeB))
  tolerances.tie = 0.1 * slop + noise
  tolerances.shallow = 2 * slop + noise
}
