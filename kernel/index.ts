export { allocate, ensureRoom, heapTop, release } from './base/memory'
import { rotate, rotationBy } from 'dimension'
export function t(p: usize): void {
  v128.store(p, rotate(rotationBy(v128.load(p)), v128.load(p)))
}
