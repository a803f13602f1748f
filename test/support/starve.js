// Makes a world's checked kernel run out of memory at a chosen moment.
import { WorldField } from '../../src/bridge/generated/layout.ts'

const placeOfCount = ({ simulation }) => (simulation.record.address + WorldField.failingAllocation) >> 2

/** The `count`th allocation from now fails, whatever it is for. */
export function failAllocation(world, count) {
  world.simulation.kernel.heap.i32[placeOfCount(world)] = count
}
