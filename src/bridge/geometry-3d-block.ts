import { GeometryField } from './generated/layout'
import type { GeometryKind } from './generated/layout-3d'

/** The bytes of one 3D geometry, while they are being written. */
export class GeometryBlock {
  readonly floats: Float32Array
  readonly integers: Int32Array

  constructor(readonly bytes: ArrayBuffer) {
    this.floats = new Float32Array(bytes)
    this.integers = new Int32Array(bytes)
  }

  setFloat(offset: number, value: number): void {
    this.floats[offset >> 2] = value
  }

  setInteger(offset: number, value: number): void {
    this.integers[offset >> 2] = value
  }

  getInteger(offset: number): number {
    return this.integers[offset >> 2]
  }

  setVector(offset: number, values: ArrayLike<number>): void {
    this.floats.set(values, offset >> 2)
  }

  /** Writes a vector to one lane of three fields that stand in a row. */
  setLane(offset: number, values: ArrayLike<number>): void {
    for (let axis = 0; axis < 3; axis++) this.floats[(offset >> 2) + 4 * axis] = values[axis]
  }

  /**
   * Calls `write` for each lane of the table of packets that holds `count` items, with the offset of that lane of the
   * packet's first field. Spare lanes repeat the last item.
   */
  eachLane(table: number, packetSize: number, count: number, write: (offset: number, item: number) => void): void {
    const start = this.getInteger(table)
    for (let slot = 0; slot < Math.ceil(count / 4) * 4; slot++)
      write(start + (slot >> 2) * packetSize + 4 * (slot & 3), Math.min(slot, count - 1))
  }

  setHeader(kind: GeometryKind, lower: readonly number[], upper: readonly number[], innerRadius: number): void {
    for (let axis = 0; axis < 3; axis++) {
      this.setFloat(GeometryField.centre + 4 * axis, (upper[axis] + lower[axis]) / 2)
      this.setFloat(GeometryField.halfExtents + 4 * axis, (upper[axis] - lower[axis]) / 2)
    }
    this.setInteger(GeometryField.kind, kind)
    this.setFloat(GeometryField.innerRadius, innerRadius)
  }
}

/** Tables start on a multiple of 16 bytes, for SIMD loads. */
export const paddedSize = (bytes: number): number => Math.ceil(bytes / 16) * 16

/** A block with a record at its start, then tables. Each table is given as the field that locates it and its size. */
export function blockWithTables(recordSize: number, tables: readonly (readonly [number, number])[]): GeometryBlock {
  let size = recordSize
  const starts = tables.map(([, bytes]) => {
    const start = size
    size += paddedSize(bytes)
    return start
  })
  const block = new GeometryBlock(new ArrayBuffer(size))
  tables.forEach(([field], index) => block.setInteger(field, starts[index]))
  return block
}
