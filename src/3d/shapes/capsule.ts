import { encodeRound } from '../../bridge/geometry-3d'
import { Geometry, type MassData } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { RecentValues } from '../../core/recent-values'
import { BUILD } from '../../core/shape'
import { checkLength } from './checks'
import { symmetricMass } from './geometry/mass'
import type { Point } from './geometry/points'
import { roundFactorOf, uniformScaleNeeded } from './scales'
import { Shape, SHAPE_TYPES } from './shape'

class CapsuleGeometry extends Geometry<Point> {
  constructor(
    radius: number,
    private readonly halfLength: number,
  ) {
    super(radius + halfLength, radius)
    this.builtFrom({ radius, length: 2 * halfLength })
  }

  override boundingPoints(): Point[] {
    return [-this.halfLength, this.halfLength].map((y) => [0, y, 0])
  }

  override scaleNeeded(scale: Point): string | undefined {
    return uniformScaleNeeded(scale, 'a Capsule')
  }

  override scaled(scale: Point): Geometry<Point> {
    return capsuleGeometry(this.convexRadius * roundFactorOf(scale), this.halfLength * roundFactorOf(scale))
  }

  protected computeMass(): MassData {
    const { convexRadius: radius, halfLength: half } = this
    const square = radius * radius
    const equivalentLength = 2 * half + (4 / 3) * radius
    const tube = half ? (2 * half) / equivalentLength : 0
    const caps = 1 - tube
    // Each cap's centroid is 3/8 of the radius beyond the end of the tube.
    const across = tube * (square / 4 + (half * half) / 3) + caps * (0.4 * square + half * half + 0.75 * half * radius)
    return symmetricMass(Math.PI * square * equivalentLength, across, (tube / 2 + 0.4 * caps) * square, across)
  }

  protected encodePieces(): ArrayBuffer[] {
    return [encodeRound(this.convexRadius, this.halfLength)]
  }
}

const recentCapsules = new RecentValues<CapsuleGeometry>(256)

function capsuleGeometry(radius: number, halfLength: number): CapsuleGeometry {
  const key = [radius, halfLength]
  return recentCapsules.get(key) ?? recentCapsules.add(key, new CapsuleGeometry(radius, halfLength))
}

/** A cylinder along y with a half sphere on each end. */
export class Capsule extends Shape {
  radius: number
  /** Of the straight part. The whole is `length + 2 * radius` long. */
  length: number

  constructor(radius = 0.5, length = 1) {
    super({ type: SHAPE_TYPES.CAPSULE })
    this.radius = radius
    this.length = length
    coreOf(this).build('radius', 'length')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    const radius = checkLength('Capsule', 'radius', this.radius)
    return capsuleGeometry(radius, checkLength('Capsule', 'length', this.length) / 2)
  }
}
