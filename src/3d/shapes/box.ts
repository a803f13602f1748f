import { boxPolytope, encodeBox, encodeRound } from '../../bridge/geometry-3d'
import { Geometry, type MassData } from '../../core/geometry'
import { CORE, coreOf } from '../../core/hidden'
import { RecentValues } from '../../core/recent-values'
import { BUILD, type ShapeCore } from '../../core/shape'
import { acceptsVector, checkOptions } from '../../core/validate'
import { toVec3, Vec3, type Vec3Like } from '../maths/vec3'
import { checkLength } from './checks'
import { ConvexPolyhedron } from './convex-polyhedron'
import { MIN_HULL_SIZE } from './geometry/hull'
import { symmetricMass } from './geometry/mass'
import { length, type Point } from './geometry/points'
import { roundedPolytopeMass } from './geometry/rounded-mass'
import { roundFactorOf, stretch, uniformScaleNeeded } from './scales'
import { type RoundingOptions, Shape, SHAPE_TYPES } from './shape'

/** A half extent of zero is taken as this share of the longest, so that every edge has a direction. */
const MIN_THICKNESS = 1e-6

class BoxGeometry extends Geometry<Point> {
  private corners?: readonly Point[]

  constructor(
    private readonly halfExtents: Point,
    rounding: number,
  ) {
    super(length(halfExtents) + rounding, rounding)
    this.builtFrom({ halfExtents, convexRadius: rounding })
  }

  /** The half extents as they collide. */
  thickened(): Point {
    const [x, y, z] = this.halfExtents
    const min = MIN_THICKNESS * Math.max(x, y, z)
    return [Math.max(x, min), Math.max(y, min), Math.max(z, min)]
  }

  override boundingPoints(): readonly Point[] {
    const { halfExtents } = this
    return (this.corners ??= boxPolytope(halfExtents[0], halfExtents[1], halfExtents[2]).points)
  }

  override scaleNeeded(scale: Point): string | undefined {
    return this.convexRadius > 0 ? uniformScaleNeeded(scale, 'a Box with a radius') : undefined
  }

  override scaled(scale: Point): Geometry<Point> {
    return boxGeometry(stretch(this.halfExtents, scale).map(Math.abs), this.convexRadius * roundFactorOf(scale))
  }

  protected computeMass(): MassData {
    const [x, y, z] = this.halfExtents
    if (this.convexRadius > 0) {
      const min = MIN_THICKNESS * MIN_THICKNESS * this.boundingRadius
      const core = boxPolytope(Math.max(x, min), Math.max(y, min), Math.max(z, min))
      const { volume, inertia } = roundedPolytopeMass(core, this.convexRadius)
      return symmetricMass(volume, inertia[0], inertia[1], inertia[2])
    }
    return symmetricMass(8 * x * y * z, (y * y + z * z) / 3, (z * z + x * x) / 3, (x * x + y * y) / 3)
  }

  protected encodePieces(): ArrayBuffer[] {
    const { halfExtents, convexRadius } = this
    return [
      length(halfExtents) > MIN_HULL_SIZE ? encodeBox(this.thickened(), convexRadius) : encodeRound(convexRadius, 0),
    ]
  }
}

const recentBoxes = new RecentValues<BoxGeometry>(256)

function boxGeometry(halfExtents: Point, rounding: number): BoxGeometry {
  const key = [halfExtents[0], halfExtents[1], halfExtents[2], rounding]
  return recentBoxes.get(key) ?? recentBoxes.add(key, new BoxGeometry(halfExtents, rounding))
}

export class Box extends Shape {
  /** @internal */
  declare readonly [CORE]: ShapeCore<BoxGeometry, ConvexPolyhedron>
  halfExtents: Vec3
  /** By how much it is grown all round, which rounds its edges. */
  convexRadius: number

  /** Keeps a `Vec3`, and copies any other vector. */
  constructor(halfExtents: Vec3Like, options: RoundingOptions = {}) {
    super({ type: SHAPE_TYPES.BOX })
    acceptsVector('Box', 'halfExtents', halfExtents, 3)
    this.halfExtents = toVec3(halfExtents)
    this.convexRadius = checkOptions('Box', options).radius ?? 0
    coreOf(this).build('halfExtents', 'convexRadius')
  }

  /** Sets `target` to the moments of inertia of a solid box. */
  static calculateInertia({ x, y, z }: Vec3Like, mass: number, target: Vec3): void {
    target.set((mass * (y * y + z * z)) / 3, (mass * (z * z + x * x)) / 3, (mass * (x * x + y * y)) / 3)
  }

  /** The same solid, less its radius, as vertices and faces. It is made when first read. */
  get convexPolyhedronRepresentation(): ConvexPolyhedron {
    const core = coreOf(this)
    const { geometry } = core
    if (!core.derived) {
      const [x, y, z] = geometry.thickened()
      const { points, faces } = boxPolytope(x, y, z)
      const vertices = points.map((point) => new Vec3(...point))
      core.derived = new ConvexPolyhedron(x ? { vertices, faces: faces.map((face) => [...face]) } : {})
      core.derived.material = core.settings.material
    }
    return core.derived
  }
  set convexPolyhedronRepresentation(value: ConvexPolyhedron) {
    coreOf(this).derived = value
  }

  /** The same as `update()`. */
  updateConvexPolyhedronRepresentation(): void {
    this.update()
  }

  /** @internal */
  override [BUILD](): Geometry<Point> {
    acceptsVector('Box', 'halfExtents', this.halfExtents, 3)
    const { x, y, z } = this.halfExtents
    const halfExtents = [
      checkLength('Box', 'halfExtents.x', x),
      checkLength('Box', 'halfExtents.y', y),
      checkLength('Box', 'halfExtents.z', z),
    ]
    return boxGeometry(halfExtents, checkLength('Box', 'radius', this.convexRadius))
  }
}
