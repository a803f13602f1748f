import type { Address } from './exports'
import { HitField, QueryField, SlideField } from './generated/layout'
import type { Heap } from './heap'
import type { Kernel } from './kernel'

interface Point {
  x: number
  y: number
  z?: number
}

/** The arguments of a query, and its hits. */
export class QueryRecord {
  private readonly heap: Heap
  private readonly address: Address

  constructor(
    private readonly kernel: Kernel,
    private readonly hasZ: boolean,
  ) {
    this.heap = kernel.heap
    this.address = kernel.exports.queryRecord()
  }

  writeEnds(from: Point, to: Point): void {
    const { f64 } = this.heap
    const start = (this.address + QueryField.fromX) >> 3
    const end = (this.address + QueryField.toX) >> 3
    f64[start] = from.x
    f64[start + 1] = from.y
    f64[end] = to.x
    f64[end + 1] = to.y
    if (!this.hasZ) return
    f64[start + 2] = from.z!
    f64[end + 2] = to.z!
  }

  writeRotation(rotation: readonly number[]): void {
    for (let i = 0; i < 4; i++) this.heap.f32[((this.address + QueryField.rotation) >> 2) + i] = rotation[i]
  }

  writeFilter(mode: number, options: number, group: number, mask: number, ignored: Address): void {
    const { i32 } = this.heap
    i32[(this.address + QueryField.mode) >> 2] = mode
    i32[(this.address + QueryField.options) >> 2] = options
    i32[(this.address + QueryField.group) >> 2] = group
    i32[(this.address + QueryField.mask) >> 2] = mask
    i32[(this.address + QueryField.ignored) >> 2] = ignored
  }

  writeSlide(displacement: Point, up: Point, stepHeight: number, snapDistance: number, maxSlope: number): void {
    const { f32 } = this.heap
    const slide = this.kernel.exports.slideRecord()
    f32.set([displacement.x, displacement.y, this.hasZ ? displacement.z! : 0], (slide + SlideField.displacement) >> 2)
    f32.set([up.x, up.y, this.hasZ ? up.z! : 0], (slide + SlideField.up) >> 2)
    f32[(slide + SlideField.stepHeight) >> 2] = stepHeight
    f32[(slide + SlideField.snapDistance) >> 2] = snapDistance
    f32[(slide + SlideField.maxSlope) >> 2] = maxSlope
  }

  /** Returns the id of the collider that the slide has ended on, or -1. */
  readSlide(displacement: Point, groundNormal: Point): number {
    const slide = this.kernel.exports.slideRecord()
    this.readVector(slide + SlideField.displacement, displacement)
    this.readVector(slide + SlideField.groundNormal, groundNormal)
    return this.heap.i32[(slide + SlideField.ground) >> 2]
  }

  /** The ids of the colliders that the slide has come near. */
  listNearSlide(): number[] {
    const { i32 } = this.heap
    const slide = this.kernel.exports.slideRecord()
    const first = i32[(slide + SlideField.nearData) >> 2] >> 2
    return Array.from(i32.subarray(first, first + i32[(slide + SlideField.nearCount) >> 2]))
  }

  hit(index: number): Address {
    return this.kernel.exports.hitData() + index * HitField.SIZE
  }

  colliderOf(hit: Address): number {
    return this.heap.i32[(hit + HitField.collider) >> 2]
  }

  faceOf(hit: Address): number {
    return this.heap.i32[(hit + HitField.face) >> 2]
  }

  readWeights(hit: Address, target: Point): void {
    this.readVector(hit + HitField.weights, target)
  }

  distanceOf(hit: Address): number {
    return this.heap.f64[(hit + HitField.distance) >> 3]
  }

  /** The distance goes in a field of `target`, since a fraction that is returned from a call is boxed. */
  readHit(hit: Address, point: Point, normal: Point, target: { distance: number }): void {
    const { f64 } = this.heap
    target.distance = f64[(hit + HitField.distance) >> 3]
    const pointAt = (hit + HitField.pointX) >> 3
    point.x = f64[pointAt]
    point.y = f64[pointAt + 1]
    if (this.hasZ) point.z = f64[pointAt + 2]
    this.readVector(hit + HitField.normal, normal)
  }

  private readVector(address: Address, target: Point): void {
    const { f32 } = this.heap
    target.x = f32[address >> 2]
    target.y = f32[(address >> 2) + 1]
    if (this.hasZ) target.z = f32[(address >> 2) + 2]
  }
}
