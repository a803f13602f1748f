import { encodeHull } from '../../bridge/geometry-3d'
import { Geometry, type MassData } from '../../core/geometry'
import { RecentValues } from '../../core/recent-values'
import type { Hull } from './geometry/hull'
import { polytopeMass } from './geometry/mass'
import { areaVector, dot, length, minus, type Point, times, unit } from './geometry/points'
import { roundedPolytopeMass } from './geometry/rounded-mass'
import { ScaledGeometry, uniformScaleNeeded } from './scales'

/** The convex hull of a polyhedron's vertices. */
export class HullGeometry extends Geometry<Point> {
  /** The faces that were given, or else the hull's, as indices of `points`. */
  readonly faces: readonly number[][]
  /** Of `faces`, outward. */
  readonly normals: readonly Point[]
  private readonly coreMass: MassData
  private recentScales?: RecentValues<ScaledGeometry>

  constructor(
    private readonly hull: Hull,
    private readonly points: readonly Point[],
    givenFaces: readonly number[][],
    rounding: number,
  ) {
    super(points.reduce((max, point) => Math.max(max, length(point)), 0) + rounding, rounding)
    const { centre, inertia } = (this.coreMass = polytopeMass(hull))
    // The rim of a flat hull has faces between two copies of one edge, which are left out.
    this.faces = givenFaces.length
      ? givenFaces
      : hull.faces
          .map((face) => [...new Set(face.map((corner) => hull.sources[corner]))])
          .filter((face) => face.length > 2)
    this.builtFrom({ vertices: points, faces: this.faces, convexRadius: rounding })
    this.normals = this.faces.map((face) => {
      const normal = unit(areaVector(points, face))
      const height = face.length ? dot(normal, minus(points[face[0]], centre)) : 0
      // In a flat shape the centroid is in the face, and only the winding can tell.
      return height < -1e-6 * Math.sqrt(inertia[0] + inertia[1]) ? times(normal, -1) : normal
    })
  }

  override boundingPoints(): readonly Point[] {
    return this.hull.points
  }

  override scaleNeeded(scale: Point): string | undefined {
    return this.convexRadius > 0 ? uniformScaleNeeded(scale, 'a ConvexPolyhedron with a radius') : undefined
  }

  override scaled(scale: Point): Geometry<Point> {
    const recent = (this.recentScales ??= new RecentValues(8))
    return recent.get(scale) ?? recent.add(scale, new ScaledGeometry(this, scale))
  }

  protected computeMass(): MassData {
    return this.convexRadius > 0 ? roundedPolytopeMass(this.hull, this.convexRadius) : this.coreMass
  }

  protected encodePieces(): ArrayBuffer[] {
    return [encodeHull(this.hull, this.coreMass.centre, this.labels(), this.convexRadius)]
  }

  /** For each face of the hull, the one of `faces` that shares a vertex with it and is most nearly parallel, or -1. */
  private labels(): number[] {
    const { hull, normals } = this
    const byPlace = new Map<string, number[]>()
    const facesAt = this.points.map((point) => {
      const place = point.join()
      return byPlace.get(place) ?? byPlace.set(place, []).get(place)!
    })
    this.faces.forEach((face, index) => face.forEach((corner) => facesAt[corner].push(index)))
    return hull.faces.map((face, index) => {
      // The corner with the fewest faces, so that the tip of a cone is not searched for every side.
      const nearby = face
        .map((corner) => facesAt[hull.sources[corner]])
        .reduce((fewest, list) => (list.length && (!fewest.length || list.length < fewest.length) ? list : fewest))
      const alignment = (label: number): number => dot(normals[label], hull.planes[index])
      return nearby.reduce((best, label) => (best < 0 || alignment(label) > alignment(best) ? label : best), -1)
    })
  }
}
