import { encodeHull } from '../../bridge/geometry-3d'
import type { TriangleMesh } from '../../bridge/geometry-3d-mesh'
import { encodeScaledMesh } from '../../bridge/geometry-3d-scaled'
import { Geometry, type MassData, noMass } from '../../core/geometry'
import { type Hull, hullOf } from './geometry/hull'
import { polytopeMass } from './geometry/mass'
import { meshMass } from './geometry/mesh'
import { type Point, pointsOf } from './geometry/points'
import { scaledHull, scaledMass, stretch } from './scales'

const encodeUnlabelled = (hull: Hull): ArrayBuffer =>
  encodeHull(
    hull,
    polytopeMass(hull).centre,
    hull.faces.map(() => -1),
  )

/** A surface of triangles. On a dynamic body it collides as its convex hull, while queries still see the triangles. */
export abstract class MeshGeometry extends Geometry<Point> {
  private knownMesh?: TriangleMesh
  private knownHull?: Hull | null

  constructor(
    boundingRadius: number,
    /** About its extent, by which a volume is told from rounding errors. */
    private readonly size: number,
  ) {
    super(boundingRadius)
  }

  protected abstract triangulate(): TriangleMesh

  override scaled(scale: Point): Geometry<Point> {
    return new ScaledMeshGeometry(this, scale)
  }

  /** Of the solid that it encloses, or of its hull if it is open. */
  protected computeMass(): MassData {
    if (!this.mesh.solid.length) return noMass()
    return meshMass(this.mesh, this.size) ?? (this.hull ? polytopeMass(this.hull) : noMass())
  }

  protected override encodeStandIn(): ArrayBuffer | undefined {
    return this.hull ? encodeUnlabelled(this.hull) : undefined
  }

  protected get mesh(): TriangleMesh {
    return (this.knownMesh ??= this.triangulate())
  }

  get hull(): Hull | null {
    if (this.knownHull !== undefined) return this.knownHull
    return (this.knownHull = (this.mesh.solid.length && hullOf(pointsOf(this.mesh.positions))) || null)
  }
}

/** It shares the plain one's triangles and tree, in the kernel too. */
class ScaledMeshGeometry extends Geometry<Point> {
  constructor(
    private readonly plain: MeshGeometry,
    private readonly scale: Point,
  ) {
    super(plain.boundingRadius * Math.max(...scale.map(Math.abs)))
  }

  override boundingPoints(): Point[] | undefined {
    return this.plain.boundingPoints()?.map((point) => stretch(point, this.scale))
  }

  protected computeMass(): MassData {
    return scaledMass(this.plain.mass, this.scale)
  }

  protected encodePieces(): ArrayBuffer[] {
    return this.plain.encode(false).map(({ geometry }) => encodeScaledMesh(geometry, this.scale))
  }

  protected override encodeStandIn(): ArrayBuffer | undefined {
    const { hull } = this.plain
    return hull ? encodeUnlabelled(scaledHull(hull, this.scale)) : undefined
  }
}
