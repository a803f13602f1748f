import { BodyStateField } from './generated/layout'

/** Typed arrays on some memory. Reach them through this holder each time: growing or parking replaces them. */
export class Heap {
  f64: Float64Array
  f32: Float32Array
  i32: Int32Array

  constructor(buffer: ArrayBuffer) {
    this.f64 = new Float64Array(buffer)
    this.f32 = new Float32Array(buffer)
    this.i32 = new Int32Array(buffer)
  }

  moveTo(buffer: ArrayBuffer): void {
    this.f64 = new Float64Array(buffer)
    this.f32 = new Float32Array(buffer)
    this.i32 = new Int32Array(buffer)
  }

  bytes(start: number, length: number): Uint8Array {
    return new Uint8Array(this.f64.buffer, start, length)
  }
}

/** A body's state: `heap.f64` from `base` on. */
export interface StateHome {
  heap: Heap
  base: number
}

const STATE_LENGTH = BodyStateField.SIZE >> 3
const STATES_PER_SLAB = 32

// An ArrayBuffer costs more to make than a body does, so bodies outside a world share them.
let slab: Heap | null = null
let slabTop = 0

/** Gives a body room of its own, with undefined contents. */
export function takePrivateState(home: StateHome): void {
  if (slab === null || slabTop === slab.f64.length) {
    slab = new Heap(new ArrayBuffer(STATES_PER_SLAB * BodyStateField.SIZE))
    slabTop = 0
  }
  home.heap = slab
  home.base = slabTop
  slabTop += STATE_LENGTH
}

/** Most bodies are added as soon as they are made, and then the next one can have the same room. */
export function returnPrivateState(home: StateHome): void {
  if (home.heap === slab && home.base + STATE_LENGTH === slabTop) slabTop = home.base
}
