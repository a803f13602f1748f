import type { GridBlock } from '../../bridge/geometry-3d-grid'
import type { TriangleMesh } from '../../bridge/geometry-3d-mesh'
import { cornersOfBox } from './bounds'
import { length, type Point } from './geometry/points'
import { MeshGeometry } from './mesh-geometry'

/** A surface of two triangles to each cell of a grid. An edit of the grid needs a new one of these, with the same grid. */
export class GridGeometry extends MeshGeometry {
  /** A mass or a hull has been worked out from this grid, so an edit may change more than its cells. */
  private hasBeenSolid: boolean

  constructor(
    readonly grid: GridBlock,
    previous?: GridGeometry,
  ) {
    const { columns, rows, spacing, minHeight, maxHeight } = grid
    const radius = length([columns * spacing, rows * spacing, Math.max(-minHeight, maxHeight)])
    super(radius, radius)
    this.hasBeenSolid = previous?.hasBeenSolid ?? false
  }

  override isEditOf(previous: unknown): boolean {
    return previous instanceof GridGeometry && previous.grid === this.grid && !this.hasBeenSolid
  }

  override boundingPoints(): Point[] {
    const { columns, rows, spacing, minHeight, maxHeight } = this.grid
    return cornersOfBox([0, 0, minHeight], [(columns - 1) * spacing, (rows - 1) * spacing, maxHeight])
  }

  protected encodePieces(): ArrayBuffer[] {
    return this.grid.columns > 1 && this.grid.rows > 1 ? [this.grid.bytes] : []
  }

  protected triangulate(): TriangleMesh {
    const { columns, rows, spacing, heights } = this.grid
    const positions = new Float32Array(3 * heights.length)
    const indices = new Int32Array(6 * (columns - 1) * (rows - 1))
    for (let column = 0, here = 0, at = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++, here++) {
        positions[3 * here] = column * spacing
        positions[3 * here + 1] = row * spacing
        positions[3 * here + 2] = heights[here]
        if (column === columns - 1 || row === rows - 1) continue
        indices[at] = here
        indices[at + 1] = indices[at + 5] = here + rows
        indices[at + 2] = indices[at + 4] = here + 1
        indices[at + 3] = here + rows + 1
        at += 6
      }
    }
    this.hasBeenSolid = true
    return { positions, indices, solid: new Int32Array(indices.length / 3).map((_, triangle) => triangle) }
  }
}
