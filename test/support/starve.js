// Makes a world's checked kernel run out of memory at a chosen moment.
import { WorldField } from '../../src/bridge/generated/layout.ts'
import { kernelOf, tablesOf } from './internals.js'

const placeOfCount = (world) => (tablesOf(world).record.address + WorldField.failingAllocation) >> 2

/** The `count`th allocation from now fails, whatever it is for. Returns a call that says whether it has yet to. */
export function failAllocation(world, count) {
  kernelOf(world).heap.i32[placeOfCount(world)] = count
  return () => kernelOf(world).heap.i32[placeOfCount(world)] > 0
}
