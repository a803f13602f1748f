// The branching of a mesh's tree. The triangles are sorted along a Morton curve, on which each half, quarter and eighth
// of space is one range, so a range is split by a binary search (Lauterbach and others, 2009). Where many triangles share
// a cell of the curve, they are sorted again along a curve of their own.

interface Triangles {
  readonly positions: Float32Array
  readonly indices: Int32Array
  /** Those that the tree is to hold. */
  readonly solid: Int32Array
}

/** The kernel's stack holds 64 nodes, and each level leaves three on it at most. */
export const MAX_TREE_LEVELS = 21

/** Puts two zeros between each two of eight bits. */
function spreadBits(bits: number): number {
  bits = (bits | (bits << 8)) & 0xf00f
  bits = (bits | (bits << 4)) & 0xc30c3
  return (bits | (bits << 2)) & 0x249249
}

/** Turns counts into the places at which each digit's items start. */
function accumulate(counts: Int32Array, from: number, to: number, sum: number): void {
  for (let digit = from; digit < to; digit++) {
    const count = counts[digit]
    counts[digit] = sum
    sum += count
  }
}

class TreeBuilder {
  readonly children: Int32Array
  length = 0
  /** Three times each triangle's centre. */
  private readonly centres: Float32Array
  /** Pairs of a code and a triangle, and room to sort them. */
  private readonly items: Int32Array
  private readonly spare: Int32Array
  /** For the lower digit of the codes and then the upper. */
  private readonly counts: Int32Array

  constructor({ positions, indices, solid }: Triangles) {
    // Every node but the lowest has four children, and those have two at least.
    this.children = new Int32Array(4 * Math.ceil((2 * solid.length) / 3))
    this.counts = new Int32Array(2 << digitBitsFor(solid.length))
    this.spare = new Int32Array(2 * solid.length)
    this.items = new Int32Array(2 * solid.length)
    this.centres = new Float32Array(indices.length)
    this.listItems(positions, indices, solid)
  }

  private listItems(positions: Float32Array, indices: Int32Array, solid: Int32Array): void {
    const { items, centres } = this
    for (let item = 0; item < solid.length; item++) {
      const at = 3 * (items[2 * item + 1] = solid[item])
      const a = 3 * indices[at]
      const b = 3 * indices[at + 1]
      const c = 3 * indices[at + 2]
      centres[at] = positions[a] + positions[b] + positions[c]
      centres[at + 1] = positions[a + 1] + positions[b + 1] + positions[c + 1]
      centres[at + 2] = positions[a + 2] + positions[b + 2] + positions[c + 2]
    }
  }

  /** Returns the child that stands for a range of items, which may take up so many levels. */
  addRange(start: number, end: number, levels: number): number {
    const { children, items } = this
    if (end - start === 1) return ~items[2 * start + 1]
    const first = this.length
    this.length += 4
    if (end - start <= 4) {
      for (let at = start; at < end; at++) children[first + at - start] = ~items[2 * at + 1]
      return first >> 2
    }
    // Equal quarters always fit in the levels that are left.
    const isEven = levels <= 12 && end - start > 1 << (2 * levels - 2)
    let second = this.split(start, end, isEven)
    let third = second
    // The longest range is split next, so that all four lanes are used.
    if (second - start >= end - second) second = this.split(start, third, isEven)
    else third = this.split(second, end, isEven)
    let fourth = third
    if (end - third >= third - second && end - third >= second - start) fourth = this.split(third, end, isEven)
    else if (third - second >= second - start) third = this.split(second, fourth, isEven)
    else second = this.split(start, (third = second), isEven)
    children[first] = this.addRange(start, second, levels - 1)
    children[first + 1] = this.addRange(second, third, levels - 1)
    children[first + 2] = this.addRange(third, fourth, levels - 1)
    children[first + 3] = this.addRange(fourth, end, levels - 1)
    return first >> 2
  }

  /** Where the highest bit that differs among a range's codes changes. Neither side is empty. */
  private split(start: number, end: number, isEven: boolean): number {
    const { items } = this
    if (end - start > 4 && items[2 * start] === items[2 * end - 2]) this.sort(start, end)
    const differing = items[2 * start] ^ items[2 * end - 2]
    if (isEven || !differing) return (start + end) >> 1
    const bit = 1 << (31 - Math.clz32(differing))
    let low = start
    let high = end - 1
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (items[2 * middle] & bit) high = middle
      else low = middle
    }
    return high
  }

  /** A radix sort with two digits. */
  private sort(start: number, end: number): void {
    const { items, spare, counts } = this
    const bits = digitBitsFor(end - start)
    const digits = 1 << bits
    for (let at = 0; at < 2 * digits; at++) counts[at] = 0
    this.writeCodes(start, end, bits)
    accumulate(counts, 0, digits, start)
    accumulate(counts, digits, 2 * digits, start)
    this.scatter(items, spare, start, end, 0, digits - 1, 0)
    this.scatter(spare, items, start, end, bits, digits - 1, digits)
  }

  /** Gives each item the code of its cell in the cube round the range's centres, and counts the digits. */
  private writeCodes(start: number, end: number, bits: number): void {
    const { items, centres, counts } = this
    let minX = Infinity, minY = Infinity, minZ = Infinity, maxX = -Infinity, maxY = -Infinity, maxZ = -Infinity // prettier-ignore
    for (let item = start; item < end; item++) {
      const at = 3 * items[2 * item + 1]
      if (centres[at] < minX) minX = centres[at]
      if (centres[at] > maxX) maxX = centres[at]
      if (centres[at + 1] < minY) minY = centres[at + 1]
      if (centres[at + 1] > maxY) maxY = centres[at + 1]
      if (centres[at + 2] < minZ) minZ = centres[at + 2]
      if (centres[at + 2] > maxZ) maxZ = centres[at + 2]
    }
    const scale = ((1 << ((2 * bits) / 3)) - 0.001) / (Math.max(maxX - minX, maxY - minY, maxZ - minZ) || 1)
    const digits = 1 << bits
    for (let item = start; item < end; item++) {
      const at = 3 * items[2 * item + 1]
      const x = spreadBits(((centres[at] - minX) * scale) | 0)
      const y = spreadBits(((centres[at + 1] - minY) * scale) | 0)
      const z = spreadBits(((centres[at + 2] - minZ) * scale) | 0)
      // Levels are mostly flat, with y up, so y is split last.
      const code = (items[2 * item] = (x << 2) | (z << 1) | y)
      counts[code & (digits - 1)]++
      counts[digits + (code >> bits)]++
    }
  }

  private scatter(
    from: Int32Array,
    to: Int32Array,
    start: number,
    end: number,
    shift: number,
    mask: number,
    base: number,
  ): void {
    const { counts } = this
    for (let item = start; item < end; item++) {
      const code = from[2 * item]
      const at = 2 * counts[base + ((code >> shift) & mask)]++
      to[at] = code
      to[at + 1] = from[2 * item + 1]
    }
  }
}

/** A multiple of three, with no more digits than it pays to count. */
function digitBitsFor(count: number): number {
  return count > 2048 ? 12 : count > 256 ? 9 : count > 24 ? 6 : 3
}

/**
 * The children of each node, four to a node, with parents before their children. A child is the index of a node, or the
 * complement of a triangle's, or zero for none.
 */
export function buildTree(mesh: Triangles): Int32Array {
  if (mesh.solid.length <= 4) return new Int32Array(4).map((_, at) => (at < mesh.solid.length ? ~mesh.solid[at] : 0))
  const builder = new TreeBuilder(mesh)
  builder.addRange(0, mesh.solid.length, MAX_TREE_LEVELS)
  return builder.children.subarray(0, builder.length)
}
