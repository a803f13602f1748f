// Fills in a mesh's tables and builds its tree. This is no part of any world, and touches only the memory that it is given.
//
// The triangles are sorted along a Morton curve, on which each half, quarter and eighth of space is one range, so a range
// is split by a binary search (Lauterbach and others, 2009). Triangles that share a cell of the curve are sorted again,
// along a curve of their own.
import { max4, maxLane, min4, splat, xyz } from '../../base/simd'
import { MeshLimit } from './codes'
import { MeshBuild, MeshNode } from './records'
import { storeTransposed } from './vectors'

/** An item is a triangle's index, and then its code. */
const ITEM: usize = 8

/** @inline */
function triangleAt(build: MeshBuild, item: i32): i32 {
  return load<i32>(build.items + <usize>item * ITEM)
}

/** @inline */
function codeAt(build: MeshBuild, item: i32): i32 {
  return load<i32>(build.items + <usize>item * ITEM, 4)
}

/** @inline */
function vertexAt(build: MeshBuild, triangle: i32, corner: i32): usize {
  return load<usize>(build.triangles + 4 * <usize>(3 * triangle + corner))
}

/** @inline */
function cornerAt(build: MeshBuild, triangle: i32, corner: i32): v128 {
  return v128.load(build.vertices + 16 * vertexAt(build, triangle, corner))
}

/** Three times the centre. @inline */
function centreAt(build: MeshBuild, item: i32): v128 {
  const triangle = triangleAt(build, item)
  return cornerAt(build, triangle, 0) + cornerAt(build, triangle, 1) + cornerAt(build, triangle, 2)
}

/** Gives each item the code of its cell in the cube round the range's centres, which has `bits` to an axis. */
function writeCodes(build: MeshBuild, start: i32, end: i32, bits: i32): void {
  let lower = splat(Infinity)
  let upper = splat(-Infinity)
  for (let item = start; item < end; item++) {
    const centre = centreAt(build, item)
    lower = min4(lower, centre)
    upper = max4(upper, centre)
  }
  const scale = splat(<f32>(1 << bits) - 0.01) / max4(maxLane(upper - lower), splat(1e-30))
  for (let item = start; item < end; item++) {
    // Two zeros go between each two bits.
    let cell = i32x4.trunc_sat_f32x4_s((centreAt(build, item) - lower) * scale)
    cell = v128.and(v128.or(cell, i32x4.shl(cell, 8)), i32x4.splat(0xf00f))
    cell = v128.and(v128.or(cell, i32x4.shl(cell, 4)), i32x4.splat(0xc30c3))
    cell = v128.and(v128.or(cell, i32x4.shl(cell, 2)), i32x4.splat(0x249249))
    // Levels are mostly flat, with y up, so y is split last.
    const code = (i32x4.extract_lane(cell, 0) << 2) | (i32x4.extract_lane(cell, 2) << 1) | i32x4.extract_lane(cell, 1)
    store<i32>(build.items + <usize>item * ITEM, code, 4)
  }
}

/** One pass of a radix sort. */
function sortByDigit(counts: usize, from: usize, to: usize, bytes: usize, shift: i32, bits: i32): void {
  const mask = (1 << bits) - 1
  for (let digit = 0; digit <= mask; digit += 4) v128.store(counts + 4 * <usize>digit, splat(0))
  for (let at = from; at < from + bytes; at += ITEM) {
    const count = counts + 4 * <usize>((load<i32>(at, 4) >> shift) & mask)
    store<usize>(count, load<usize>(count) + ITEM)
  }
  for (let count = counts, next = to; count <= counts + 4 * <usize>mask; count += 4) {
    const size = load<usize>(count)
    store<usize>(count, next)
    next += size
  }
  for (let at = from; at < from + bytes; at += ITEM) {
    const place = counts + 4 * <usize>((load<i32>(at, 4) >> shift) & mask)
    store<u64>(load<usize>(place), load<u64>(at))
    store<usize>(place, load<usize>(place) + ITEM)
  }
}

/** A code has two digits, which are no longer than it pays to count. */
function sortRange(build: MeshBuild, start: i32, end: i32): void {
  const count = end - start
  const bits = count > 2048 ? MeshLimit.DigitBits : count > 256 ? 9 : count > 24 ? 6 : 3
  const items = build.items + <usize>start * ITEM
  writeCodes(build, start, end, (2 * bits) / 3)
  sortByDigit(build.counts, items, build.spare, <usize>count * ITEM, 0, bits)
  sortByDigit(build.counts, build.spare, items, <usize>count * ITEM, bits, bits)
}

/** Where the highest bit that differs among a range's codes changes. Neither side is empty. */
function split(build: MeshBuild, start: i32, end: i32, isEven: bool): i32 {
  if (end - start > 4 && codeAt(build, start) === codeAt(build, end - 1)) sortRange(build, start, end)
  const differing = codeAt(build, start) ^ codeAt(build, end - 1)
  if (isEven || !differing) return (start + end) >> 1
  const bit = 1 << (31 - clz(differing))
  let low = start
  let high = end - 1
  while (high - low > 1) {
    const middle = (low + high) >> 1
    const isSet = (codeAt(build, middle) & bit) !== 0
    high = select(middle, high, isSet)
    low = select(low, middle, isSet)
  }
  return high
}

/** Returns the child that stands for a range of items, and leaves its box in `build`. It may take up so many levels. */
function addRange(build: MeshBuild, start: i32, end: i32, levels: i32): i32 {
  if (end - start > 1) return addNode(build, start, end, levels)
  if (end === start) {
    build.lower = splat(Infinity)
    build.upper = splat(-Infinity)
    return 0
  }
  const triangle = triangleAt(build, start)
  const p = cornerAt(build, triangle, 0)
  const q = cornerAt(build, triangle, 1)
  const r = cornerAt(build, triangle, 2)
  build.lower = min4(min4(p, q), r)
  build.upper = max4(max4(p, q), r)
  return ~triangle
}

function addNode(build: MeshBuild, start: i32, end: i32, levels: i32): i32 {
  let second = start + 1
  let third = min(start + 2, end)
  let fourth = min(start + 3, end)
  if (end - start > 4) {
    // Once any part could be too many for the levels that are left, the parts are equal quarters, which fit.
    const isEven = levels <= 12 && end - start > 1 << (2 * levels - 2)
    // The longest range is split next, so that all four lanes are used.
    second = third = split(build, start, end, isEven)
    if (second - start >= end - second) second = split(build, start, third, isEven)
    else third = split(build, second, end, isEven)
    fourth = third
    if (end - third >= max(third - second, second - start)) fourth = split(build, third, end, isEven)
    else if (third - second >= second - start) third = split(build, second, fourth, isEven)
    else {
      third = second
      second = split(build, start, third, isEven)
    }
  }
  const index = build.nodeCount++
  const a = addRange(build, start, second, levels - 1)
  const lowerA = build.lower
  const upperA = build.upper
  const b = addRange(build, second, third, levels - 1)
  const lowerB = build.lower
  const upperB = build.upper
  const c = addRange(build, third, fourth, levels - 1)
  const lowerC = build.lower
  const upperC = build.upper
  const d = addRange(build, fourth, end, levels - 1)
  const node = build.mesh.node(index)
  node.children = i32x4(a, b, c, d)
  storeTransposed(changetype<usize>(node) + offsetof<MeshNode>('lowerX'), lowerA, lowerB, lowerC, build.lower)
  storeTransposed(changetype<usize>(node) + offsetof<MeshNode>('upperX'), upperA, upperB, upperC, build.upper)
  build.lower = min4(min4(lowerA, lowerB), min4(lowerC, build.lower))
  build.upper = max4(max4(upperA, upperB), max4(upperC, build.upper))
  return index
}

/** Lists the triangles round each vertex. Their counts start at zero. */
function listVertexTriangles(build: MeshBuild): void {
  const firsts = changetype<usize>(build.mesh) + build.mesh.firstVertexTriangles
  const lists = changetype<usize>(build.mesh) + build.mesh.vertexTriangles
  for (let item = 0; item < build.itemCount; item++) {
    for (let corner = 0; corner < 3; corner++) {
      const first = firsts + 4 * vertexAt(build, triangleAt(build, item), corner)
      store<usize>(first, load<usize>(first) + 1)
    }
  }
  for (let first = firsts; first < firsts + 4 * <usize>build.vertexCount; first += 4)
    store<usize>(first, load<usize>(first) + load<usize>(first, 4), 4)
  for (let item = 0; item < build.itemCount; item++) {
    const triangle = triangleAt(build, item)
    for (let corner = 0; corner < 3; corner++) {
      const first = firsts + 4 * vertexAt(build, triangle, corner)
      store<usize>(first, load<usize>(first) - 1)
      store<i32>(lists + 4 * load<usize>(first), triangle)
    }
  }
}

/** Returns the number of nodes. */
export function buildMesh(address: usize): i32 {
  const build = changetype<MeshBuild>(address)
  const mesh = build.mesh
  build.vertices = changetype<usize>(mesh) + mesh.vertices
  build.triangles = changetype<usize>(mesh) + mesh.triangles
  for (let vertex: usize = 0; vertex < <usize>build.vertexCount; vertex++)
    v128.store(build.vertices + 16 * vertex, xyz(v128.load(build.positions + 12 * vertex)))
  for (let item: usize = 0; item < <usize>build.itemCount; item++)
    store<u64>(build.items + item * ITEM, <u64>load<u32>(build.spare + 4 * item))
  listVertexTriangles(build)
  build.nodeCount = 0
  addNode(build, 0, build.itemCount, MeshLimit.Levels)
  return build.nodeCount
}
