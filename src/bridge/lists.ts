import type { Address } from './exports'
import type { Kernel } from './kernel'

/** The items of the last list. */
export function copyList(kernel: Kernel, count: number): Int32Array {
  const start = kernel.exports.listData() >> 2
  return kernel.heap.i32.slice(start, start + count)
}

/** Addresses, by a `PairSelection`. */
export function listPairs(kernel: Kernel, selection: number): Int32Array {
  return copyList(kernel, kernel.exports.listPairs(selection))
}

/** An item of the last list, for callers that must not allocate. */
export function listItem(kernel: Kernel, data: Address, index: number): number {
  return kernel.heap.i32[(data >> 2) + index]
}

/** First bucket x y z and last bucket x y z. */
export function listRegion(kernel: Kernel, collider: Address, edited: Address): Int32Array {
  kernel.exports.listRegion(collider, edited)
  return copyList(kernel, 6)
}

/** For each node: lower x y z, upper x y z, depth. */
export function listTreeNodes(kernel: Kernel): Float32Array[] {
  const count = kernel.exports.listTreeNodes()
  const floats = new Float32Array(copyList(kernel, 7 * count).buffer)
  return Array.from({ length: count }, (_, i) => floats.subarray(7 * i, 7 * i + 7))
}
