// What a geometry draws, as plain numbers.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Matrix4 } from 'three'
import { checkInteger } from '../../core/validate'

export interface Surface {
  /** Three numbers to a vertex. Only those that are drawn, in the geometry's order. */
  readonly vertices: Float64Array
  /** Three to a triangle. */
  readonly indices: Uint32Array
}

/** The part of the index, or else of the vertices, that is drawn. */
export function drawnRangeOf({ attributes, index, drawRange }: BufferGeometry): [start: number, end: number] {
  const { start = 0, count = Infinity } = drawRange ?? {}
  const end = attributes.position?.count ? Math.min(start + count, (index ?? attributes.position).count) : 0
  return [Math.max(start, 0), end]
}

export function surfaceOf(owner: string, geometry: BufferGeometry): Surface {
  const { index } = geometry
  const { position } = geometry.attributes
  const [start, end] = drawnRangeOf(geometry)
  const corners = new Uint32Array(end - start)
  const isUsed = new Uint8Array(position.count)
  for (let i = start; i < end; i++) {
    const vertex = index ? index.getX(i) : i
    if (isUsed[vertex] === undefined) checkInteger(owner, `geometry.index[${i}]`, vertex, 0, position.count - 1)
    corners[i - start] = vertex
    isUsed[vertex] = 1
  }
  const numbers = new Uint32Array(position.count)
  const vertices = new Float64Array(3 * isUsed.reduce((sum, used) => sum + used, 0))
  for (let vertex = 0, count = 0; vertex < position.count; vertex++) {
    if (!isUsed[vertex]) continue
    // The getters undo interleaving and quantisation, which loaded models often have.
    vertices[3 * count] = position.getX(vertex)
    vertices[3 * count + 1] = position.getY(vertex)
    vertices[3 * count + 2] = position.itemSize > 2 ? position.getZ(vertex) : 0
    numbers[vertex] = count++
  }
  return { vertices, indices: corners.subarray(0, corners.length - (corners.length % 3)).map((old) => numbers[old]) }
}

/** Turned, scaled and sheared by a matrix, but not moved. */
export function stretched(surface: Surface, matrix: Matrix4): Surface {
  const [vertices, indices, m] = [surface.vertices.slice(), surface.indices.slice(), matrix.elements]
  for (let at = 0; at < vertices.length; at += 3) {
    const [x, y, z] = [vertices[at], vertices[at + 1], vertices[at + 2]]
    for (let axis = 0; axis < 3; axis++) vertices[at + axis] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z
  }
  // A mirror image turns each triangle inside out, unless two of its corners are swapped.
  if (matrix.determinant() < 0)
    for (let i = 0; i < indices.length; i += 3) [indices[i], indices[i + 1]] = [indices[i + 1], indices[i]]
  return { vertices, indices }
}

/** FNV-1a, with a shift that lets the high bits of a word reach the low ones. */
function checksumOf({
  array: { buffer, byteOffset, byteLength },
}: BufferAttribute | InterleavedBufferAttribute): number {
  const isAligned = byteOffset % 4 === 0 && byteLength % 4 === 0
  const words = isAligned
    ? new Int32Array(buffer, byteOffset, byteLength / 4)
    : new Uint8Array(buffer, byteOffset, byteLength)
  let sum = 0
  for (let i = 0; i < words.length; i++) {
    sum = Math.imul(sum ^ words[i], 16777619)
    sum ^= sum >>> 15
  }
  return sum
}

/** Differs once the surface does, with or without `needsUpdate`. It is far quicker to get than the surface. */
export function fingerprintOf(geometry: BufferGeometry): string {
  const position = geometry.attributes.position as InterleavedBufferAttribute
  const layout = [position.count, position.itemSize, position.offset, position.normalized]
  return [
    ...drawnRangeOf(geometry),
    ...layout,
    checksumOf(position),
    geometry.index && checksumOf(geometry.index),
  ].join()
}
