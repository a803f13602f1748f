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

class SphereGeometry extends Geometry<Point> {
  constructor(radius: number) {
    super(radius, radius)
  }

  override scaleNeeded(scale: Point): string | undefined {
    return uniformScaleNeeded(scale, 'a Sphere')
  }

  override scaled(scale: Point): Geometry<Point> {
    return sphereGeometry(this.convexRadius * roundFactorOf(scale))
  }

  protected computeMass(): MassData {
    const radius = this.convexRadius
    const square = radius * radius
    return symmetricMass((4 / 3) * Math.PI * square * radius, 0.4 * square, 0.4 * square, 0.4 * square)
  }

  protected encodePieces(): ArrayBuffer[] {
    return [encodeRound(this.convexRadius, 0)]
  }
}

const recentSpheres = new RecentValues<SphereGeometry>(256)

function sphereGeometry(radius: number): SphereGeometry {
  const key = [radius]
  return recentSpheres.get(key) ?? recentSpheres.add(key, new SphereGeometry(radius).builtFrom({ radius }))
}

export class Sphere extends Shape {
  radius: number

  constructor(radius = 1) {
    super({ type: SHAPE_TYPES.SPHERE })
    this.radius = radius
    coreOf(this).build('radius')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    return sphereGeometry(checkLength('Sphere', 'radius', this.radius))
  }
}
