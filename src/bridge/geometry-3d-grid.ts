// A heightfield's bytes. They are edited in place, and each kernel that has a copy catches up from a log.
import { GeometryField, GeometryFlag } from './generated/layout'
import { GeometryKind, MeshField } from './generated/layout-3d'
import { blockWithTables, type GeometryBlock } from './geometry-3d-block'
import type { Address } from './exports'
import type { Heap } from './heap'
import { HUGE } from './huge'
import { type EditedBox, editables, type EditableGeometry } from './shared-blocks'

/** A copy that is further behind than this, and than a quarter of the samples, is written whole. */
const MIN_LOG_LENGTH = 1024

export class GridBlock implements EditableGeometry {
  /** Column after column. Write them freely until `setRange` has been called, and then through `setHeight`. */
  readonly heights: Float32Array
  minHeight = 0
  maxHeight = 0
  private readonly block: GeometryBlock
  private readonly holes: Uint8Array
  /** The latest edits, each with the height that its sample had before. */
  private log: { sample: number; height: number }[] = []

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly spacing: number,
  ) {
    const count = columns * rows
    const block = (this.block = blockWithTables(MeshField.SIZE, [
      [MeshField.heights, 4 * count],
      [MeshField.holes, Math.ceil(count / 8)],
    ]))
    block.setInteger(GeometryField.flags, GeometryFlag.Parts)
    block.setInteger(MeshField.columns, columns)
    block.setInteger(MeshField.rows, rows)
    block.setVector(MeshField.scale, [spacing, spacing, 1])
    this.heights = new Float32Array(block.bytes, block.getInteger(MeshField.heights), count)
    this.holes = new Uint8Array(block.bytes, block.getInteger(MeshField.holes))
    editables.set(block.bytes, this)
  }

  get bytes(): ArrayBuffer {
    return this.block.bytes
  }

  get holeCount(): number {
    return this.block.getInteger(MeshField.holeCount)
  }

  /** No height is outside it. */
  setRange(minHeight: number, maxHeight: number): void {
    const { columns, rows, spacing } = this
    this.minHeight = minHeight
    this.maxHeight = maxHeight
    const upper = [(columns - 1) * spacing, (rows - 1) * spacing, maxHeight]
    this.block.setHeader(GeometryKind.Mesh, [0, 0, minHeight], upper, HUGE)
  }

  setHeight(column: number, row: number, height: number): void {
    const sample = column * this.rows + row
    if (height < this.minHeight || height > this.maxHeight)
      this.setRange(Math.min(this.minHeight, height), Math.max(this.maxHeight, height))
    if (this.heights[sample] === Math.fround(height)) return
    this.note(sample)
    this.heights[sample] = height
  }

  isHole(column: number, row: number): boolean {
    const sample = column * this.rows + row
    return ((this.holes[sample >> 3] >> (sample & 7)) & 1) !== 0
  }

  setHole(column: number, row: number, isHole: boolean): void {
    if (isHole === this.isHole(column, row)) return
    const sample = column * this.rows + row
    this.holes[sample >> 3] ^= 1 << (sample & 7)
    this.block.setInteger(MeshField.holeCount, this.holeCount + (isHole ? 1 : -1))
    this.note(sample)
  }

  /** Each as its column and its row. */
  listHoles(): number[][] {
    const cells: number[][] = []
    for (let sample = 0; cells.length < this.holeCount; sample++) {
      const [column, row] = [Math.floor(sample / this.rows), sample % this.rows]
      if (this.isHole(column, row)) cells.push([column, row])
    }
    return cells
  }

  catchUp(heap: Heap, address: Address): EditedBox[] {
    const { block, log, columns, rows, spacing, minHeight, maxHeight } = this
    const behind = block.getInteger(MeshField.editCount) - heap.i32[(address + MeshField.editCount) >> 2]
    if (behind === 0) return []
    const copy = heap.bytes(address, block.bytes.byteLength)
    const isLogged = behind > 0 && behind <= log.length
    copy.set(new Uint8Array(block.bytes, 0, isLogged ? MeshField.SIZE : undefined))
    if (!isLogged) return [[0, 0, minHeight, columns * spacing, rows * spacing, maxHeight]]
    return log.slice(-behind).map(({ sample, height }) => {
      heap.f32[((address + this.heights.byteOffset) >> 2) + sample] = this.heights[sample]
      copy[this.holes.byteOffset + (sample >> 3)] = this.holes[sample >> 3]
      const [x, y] = [Math.floor(sample / rows) * spacing, (sample % rows) * spacing]
      const near = [height, ...this.heightsRound(sample)]
      return [x - spacing, y - spacing, Math.min(...near), x + spacing, y + spacing, Math.max(...near)]
    })
  }

  showEdits(heap: Heap, address: Address): boolean {
    const at = (address + MeshField.editCount) >> 2
    const applied = heap.i32[at]
    heap.i32[at] = heap.i32[(address + MeshField.shownCount) >> 2]
    const wasBehind = this.catchUp(heap, address).length > 0
    heap.i32[at] = applied
    return wasBehind
  }

  private heightsRound(sample: number): number[] {
    const { columns, rows } = this
    const near = (index: number, count: number): number[] => [
      Math.max(0, index - 1),
      index,
      Math.min(count - 1, index + 1),
    ]
    return near(Math.floor(sample / rows), columns).flatMap((column) =>
      near(sample % rows, rows).map((row) => this.heights[column * rows + row]),
    )
  }

  private note(sample: number): void {
    if (this.log.length > Math.max(MIN_LOG_LENGTH, this.heights.length / 4)) this.log = []
    this.log.push({ sample, height: this.heights[sample] })
    const count = this.block.getInteger(MeshField.editCount) + 1
    this.block.setInteger(MeshField.editCount, count)
    this.block.setInteger(MeshField.shownCount, count)
  }
}
