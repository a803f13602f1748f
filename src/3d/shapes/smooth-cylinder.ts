import { encodeCylinder } from '../../bridge/geometry-3d'
import { Geometry, type MassData } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { RecentValues } from '../../core/recent-values'
import { BUILD } from '../../core/shape'
import { checkNumber, checkOptions } from '../../core/validate'
import { checkLength } from './checks'
import { MIN_HULL_SIZE } from './geometry/hull'
import { length, type Point, times, unit } from './geometry/points'
import { cylinderMass } from './geometry/rounded-mass'
import { areEqualFactors, roundFactorOf, uniformScaleNeeded } from './scales'
import { type RoundingOptions, Shape, SHAPE_TYPES } from './shape'

const OWNER = 'SmoothCylinder'

/** A height of zero is taken as this share of the radius, so that the side has a direction. */
const MIN_THICKNESS = 1e-5

class CylinderGeometry extends Geometry<Point> {
  private readonly height: number

  constructor(
    private readonly top: number,
    private readonly bottom: number,
    height: number,
    rounding: number,
  ) {
    super(length([Math.max(top, bottom), height / 2, 0]) + rounding, rounding)
    this.builtFrom({ radiusTop: top, radiusBottom: bottom, height, convexRadius: rounding })
    this.height = Math.max(height, MIN_THICKNESS * Math.max(top, bottom))
  }

  /** The points of each rim that lie furthest along each direction, and against it. */
  override boundingPoints(directions: readonly Point[]): Point[] {
    const { top, bottom, height } = this
    const spokes = directions.map(([x, , z]) => unit([x, 0, z])).flatMap((spoke) => [spoke, times(spoke, -1)])
    return spokes.flatMap(([x, , z]) => [
      [top * x, height / 2, top * z],
      [bottom * x, -height / 2, bottom * z],
    ])
  }

  override scaleNeeded(scale: Point): string | undefined {
    if (this.convexRadius > 0) return uniformScaleNeeded(scale, `a ${OWNER} with a radius`)
    return areEqualFactors(scale[0], scale[2]) ? undefined : `of one size along x and z for a ${OWNER}`
  }

  override scaled(scale: Point): Geometry<Point> {
    const radii = [this.top, this.bottom].map((radius) => radius * Math.abs(scale[0]))
    const [top, bottom] = scale[1] < 0 ? radii.reverse() : radii
    return cylinderGeometry(top, bottom, this.height * Math.abs(scale[1]), this.convexRadius * roundFactorOf(scale))
  }

  protected computeMass(): MassData {
    return cylinderMass(this.top, this.bottom, this.height, this.convexRadius)
  }

  protected encodePieces(): ArrayBuffer[] {
    return [encodeCylinder(this.top, this.bottom, this.height, this.convexRadius)]
  }
}

const recentCylinders = new RecentValues<CylinderGeometry>(256)

function cylinderGeometry(...key: ConstructorParameters<typeof CylinderGeometry>): CylinderGeometry {
  return recentCylinders.get(key) ?? recentCylinders.add(key, new CylinderGeometry(...key))
}

/** A true cylinder along y, which rolls without bumps. With one radius of zero it is a cone. Its origin is at half its height. */
export class SmoothCylinder extends Shape {
  radiusTop: number
  radiusBottom: number
  height: number
  /** By how much it is grown all round, which rounds its rims. */
  convexRadius: number

  constructor(radiusTop = 1, radiusBottom = 1, height = 1, options: RoundingOptions = {}) {
    super({ type: SHAPE_TYPES.SMOOTHCYLINDER })
    this.radiusTop = radiusTop
    this.radiusBottom = radiusBottom
    this.height = height
    this.convexRadius = checkOptions(OWNER, options).radius ?? 0
    coreOf(this).build('radiusTop', 'radiusBottom', 'height', 'convexRadius')
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    const top = checkLength(OWNER, 'radiusTop', this.radiusTop)
    const bottom = checkLength(OWNER, 'radiusBottom', this.radiusBottom)
    checkNumber(OWNER, 'radiusTop or radiusBottom', Math.max(top, bottom), MIN_HULL_SIZE)
    return cylinderGeometry(
      top,
      bottom,
      checkLength(OWNER, 'height', this.height),
      checkLength(OWNER, 'radius', this.convexRadius),
    )
  }
}
