import { encodeMesh, type TriangleMesh } from '../../bridge/geometry-3d-mesh'
import { MeshSearch } from '../../bridge/mesh-search'
import type { MassData } from '../../core/geometry'
import { dimension } from '../dimension'
import { cornersOfBox } from './bounds'
import { type ConcaveSolid, concaveSolidOf } from './concave/concave-solid'
import type { Hull } from './geometry/hull'
import { type Extent, weld } from './geometry/mesh'
import { areaVector, length, minus, plus, type Point, times } from './geometry/points'
import { MeshGeometry } from './mesh-geometry'
import { isMirror } from './scales'

/** A trimesh's fields as they were when it was built. The arrays are copies that nothing edits. */
export interface TrimeshSource {
  readonly vertices: Float32Array
  readonly indices: Int16Array | Uint32Array
  readonly scale: Point
  /** Undefined if the user has not said. */
  readonly concave: boolean | undefined
  /** Of the scaled vertices. */
  readonly extent: Extent
}

/** Work that was done elsewhere. */
interface Prepared {
  readonly surface: readonly ArrayBuffer[]
  readonly solid: ConcaveSolid | undefined
}

/** A hull is plainly wrong if one of its largest faces is further from the mesh than this share of its diagonal. */
const PLAIN_HOLLOW = 0.1
const FACES_TRIED = 16

let hasWarned = false

export function scaledPositions(vertices: Float32Array, scale: Point): Float32Array {
  return scale.every((factor) => factor === 1) ? vertices : vertices.map((value, at) => value * scale[at % 3])
}

function hidesHollow({ points, faces }: Hull, surface: ArrayBuffer, diagonal: number): boolean {
  const search = new MeshSearch(surface)
  return faces
    .map((face) => ({ face, area: length(areaVector(points, face)) }))
    .sort((a, b) => b.area - a.area)
    .slice(0, FACES_TRIED)
    .map(({ face }) => times(face.map((corner) => points[corner]).reduce(plus), 1 / face.length))
    .some((centre) => search.distanceTo(centre) > PLAIN_HOLLOW * diagonal)
}

export class TrimeshGeometry extends MeshGeometry {
  private knownSolid: ConcaveSolid | undefined
  private isChecked = false

  constructor(
    override readonly source: TrimeshSource,
    private readonly prepared?: Prepared,
  ) {
    super(source.extent.radius, length(minus(source.extent.upper, source.extent.lower)))
    this.knownSolid = prepared?.solid
  }

  override boundingPoints(): Point[] {
    return cornersOfBox(this.source.extent.lower, this.source.extent.upper)
  }

  override get concaveSolid(): ConcaveSolid | undefined {
    if (!this.knownSolid && this.source.concave && this.mesh.solid.length) this.knownSolid = concaveSolidOf(this.mesh)
    return this.knownSolid
  }

  protected triangulate(): TriangleMesh {
    const { vertices, indices, scale } = this.source
    // A mirror image is wound the other way, and would have its front on the inside.
    const corners = isMirror(scale) ? indices.map((_, at) => indices[at + 2 - 2 * (at % 3)]) : indices
    return weld(scaledPositions(vertices, scale), corners)
  }

  protected override computeMass(): MassData {
    return this.concaveSolid?.mass ?? super.computeMass()
  }

  protected encodePieces(): ArrayBuffer[] {
    if (this.prepared) return [...this.prepared.surface]
    return this.mesh.solid.length ? [encodeMesh(this.mesh, dimension.pool)] : []
  }

  override get substituteHull(): Hull | null {
    const { hull, size } = this
    if (hull && !hasWarned && this.source.concave === undefined && !this.isChecked) {
      this.isChecked = true
      hasWarned = hidesHollow(hull, this.encode(false)[0].geometry, size)
      if (hasWarned) {
        console.warn(
          'Trimesh: on a dynamic body or in a query, this mesh is its convex hull, which fills in its hollows. ' +
            'Make it with { concave: true } to keep them, or with { concave: false } if the hull will do.',
        )
      }
    }
    return hull
  }
}
