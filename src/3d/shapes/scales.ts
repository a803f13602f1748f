// What the geometries share in taking a scale.
import { encodeScaled } from '../../bridge/geometry-3d-scaled'
import { type EncodedShape, Geometry, type MassData } from '../../core/geometry'
import type { Point } from './geometry/points'

/** A scale that was taken out of a matrix has the rounding errors of 32 bits. */
const SAME_FACTOR = 1e-5

export const stretch = (point: Point, scale: Point): Point => [
  point[0] * scale[0],
  point[1] * scale[1],
  point[2] * scale[2],
]

export const isMirror = ([x, y, z]: Point): boolean => x * y * z < 0

export function areEqualFactors(a: number, b: number): boolean {
  return Math.abs(Math.abs(a) - Math.abs(b)) <= SAME_FACTOR * Math.abs(a)
}

/** For `Geometry.scaleNeeded`. */
export function uniformScaleNeeded([x, y, z]: Point, what: string): string | undefined {
  return areEqualFactors(x, y) && areEqualFactors(x, z) ? undefined : `of one size along all three axes for ${what}`
}

/** A shape may be given a radius after its scale was checked. The least factor then counts. */
export const roundFactorOf = (scale: Point): number => Math.min(...scale.map(Math.abs))

/** Each second moment ∫ xᵢ xⱼ grows by the factors of its two axes. */
function scaledMass({ volume, centre, inertia: [xx, yy, zz, xy, yz, zx] }: MassData, scale: Point): MassData {
  const [x, y, z] = scale
  const [a, b, c] = [xx, yy, zz].map((moment, axis) => ((xx + yy + zz) / 2 - moment) * scale[axis] * scale[axis])
  return {
    volume: volume * Math.abs(x * y * z),
    centre: stretch(centre, scale),
    inertia: [b + c, c + a, a + b, xy * x * y, yz * y * z, zx * z * x],
  }
}

/** A scaled use of a hull or a mesh, worked out from the plain one's mass and bytes. */
export class ScaledGeometry extends Geometry<Point> {
  private points?: Point[]

  constructor(
    private readonly plain: Geometry<Point>,
    private readonly scale: Point,
    boundingRadius = plain.boundingRadius * Math.max(...scale.map(Math.abs)),
  ) {
    super(boundingRadius, plain.convexRadius * roundFactorOf(scale))
  }

  override boundingPoints(): Point[] | undefined {
    return (this.points ??= this.plain.boundingPoints()?.map((point) => stretch(point, this.scale)))
  }

  protected computeMass(): MassData {
    return scaledMass(this.plain.mass, this.scale)
  }

  protected encodePieces(): ArrayBuffer[] {
    return this.plain.encode(false).map(({ geometry }) => encodeScaled(geometry, this.scale, this.convexRadius))
  }

  protected override encodeDynamic(pieces: readonly EncodedShape[]): readonly EncodedShape[] {
    const surface = this.plain.encode(false)[0]?.geometry
    const scaled = (bytes: ArrayBuffer): ArrayBuffer =>
      bytes === surface ? pieces[0].geometry : encodeScaled(bytes, this.scale, this.convexRadius)
    return this.plain.encode(true).map(({ geometry, queryGeometry, options }) => ({
      geometry: scaled(geometry),
      queryGeometry: queryGeometry && scaled(queryGeometry),
      options,
    }))
  }
}
