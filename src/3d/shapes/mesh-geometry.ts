import { encodeHull } from '../../bridge/geometry-3d'
import type { TriangleMesh } from '../../bridge/geometry-3d-mesh'
import { ColliderOption } from '../../bridge/generated/layout'
import { type EncodedShape, Geometry, type MassData, noMass } from '../../core/geometry'
import { type Hull, hullOf } from './geometry/hull'
import { polytopeMass } from './geometry/mass'
import { meshMass } from './geometry/mesh'
import { type Point, pointsOf } from './geometry/points'
import { ScaledGeometry } from './scales'

export const encodeUnlabelled = (hull: Hull): ArrayBuffer =>
  encodeHull(
    hull,
    polytopeMass(hull).centre,
    hull.faces.map(() => -1),
  )

/** A concave mesh's convex pieces. */
export interface Pieces {
  /** The kernel's bytes for each. */
  readonly encoded: readonly ArrayBuffer[]
}

/** The triangles are a collider of their own, so that a query finds each of them once. */
const withPieces = ({ geometry }: EncodedShape, pieces: readonly ArrayBuffer[]): EncodedShape[] => [
  { geometry, options: ColliderOption.QueryOnly },
  ...pieces.map((piece) => ({ geometry: piece, queryGeometry: geometry, options: ColliderOption.Unqueried })),
]

/** A surface of triangles. On a dynamic body it collides as its hull or its pieces, while queries still see the triangles. */
export abstract class MeshGeometry extends Geometry<Point> {
  private knownMesh?: TriangleMesh
  private knownHull?: Hull | null

  constructor(
    boundingRadius: number,
    /** About its extent, by which a volume is told from rounding errors. */
    protected readonly size: number,
  ) {
    super(boundingRadius)
  }

  protected abstract triangulate(): TriangleMesh

  override scaled(scale: Point): Geometry<Point> {
    return new ScaledGeometry(this, scale)
  }

  /** Of the solid that it encloses, or of its hull if it is open. */
  protected computeMass(): MassData {
    if (!this.mesh.solid.length) return noMass()
    return meshMass(this.mesh, this.size) ?? (this.hull ? polytopeMass(this.hull) : noMass())
  }

  /** Only if it keeps its hollows. */
  get concaveSolid(): Pieces | undefined {
    return undefined
  }

  /** Its hull, for when that is about to collide in its place. */
  get substituteHull(): Hull | null {
    return this.hull
  }

  protected override encodeDynamic(surface: readonly EncodedShape[]): readonly EncodedShape[] {
    const pieces = this.concaveSolid?.encoded
    return pieces?.length ? withPieces(surface[0], pieces) : super.encodeDynamic(surface)
  }

  protected override encodeSubstitute(): ArrayBuffer | undefined {
    const hull = this.substituteHull
    return hull ? encodeUnlabelled(hull) : undefined
  }

  protected get mesh(): TriangleMesh {
    return (this.knownMesh ??= this.triangulate())
  }

  protected get hull(): Hull | null {
    if (this.knownHull !== undefined) return this.knownHull
    return (this.knownHull = (this.mesh.solid.length && hullOf(pointsOf(this.mesh.positions))) || null)
  }
}
