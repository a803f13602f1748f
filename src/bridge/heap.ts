/** Typed arrays on some memory. Reach them through this holder each time: growing or parking replaces them. */
export class Heap {
  f64!: Float64Array
  f32!: Float32Array
  i32!: Int32Array

  constructor(buffer: ArrayBuffer) {
    this.moveTo(buffer)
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
