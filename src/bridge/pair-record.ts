import { colliderIdOf } from './body-record'
import type { Address } from './exports'
import { PairField, PairFlag, ManifoldField, ManifoldPointField } from './generated/layout'
import type { Heap } from './heap'

/** How long a veto or an override lasts: for one step, or until the shapes part. */
type Duration = 'step' | 'contact'

const pointAt = (manifold: Address, index: number): Address =>
  manifold + ManifoldField.SIZE + index * ManifoldPointField.SIZE

const sizeOf = (i32: Int32Array, manifold: Address): number =>
  (i32[(manifold + ManifoldField.count) >> 2] >>> (8 * (ManifoldField.count & 3))) & 0xffff

const separationAt = (f32: Float32Array, manifold: Address, index: number): number =>
  f32[(pointAt(manifold, index) + ManifoldPointField.separation) >> 2]

/** One contact point. Vectors are in the world's frame. The fields start as fractions, so that they hold floats. */
export class ContactPoint {
  /** From A to B. */
  readonly normal = [0.5, 0.5, 0.5]
  /** From each body's origin to the point on its own surface. */
  readonly anchorA = [0.5, 0.5, 0.5]
  readonly anchorB = [0.5, 0.5, 0.5]
  /** Its share of its manifold's friction force on B. */
  readonly frictionForce = [0.5, 0.5, 0.5]
  /** Negative for an overlap. */
  separation = 0.5
  force = 0.5
  /** Where the kernel has it, until the world is next used. */
  manifold: Address = 0
  index = 0
}

/** From the start of a point in a `Planar` manifold. */
export const enum PlanarPoint {
  Separation = 0,
  Force = 1,
  AnchorA = 2,
  AnchorB = 4,
}

/** Where a list of numbers has the one manifold of two convex shapes in 2D. The fields are those of a `ContactPoint`. */
export const enum Planar {
  NormalX,
  NormalY,
  FrictionX,
  FrictionY,
  /** Where each point starts. The first is the deeper. */
  First,
  Second = 10,
  Length = 16,
}

function copyPlanarPoint(f32: Float32Array, point: Address, isSwapped: boolean, target: number[], at: number): void {
  const a = (point + (isSwapped ? ManifoldPointField.anchorBX : ManifoldPointField.anchorAX)) >> 2
  const b = (point + (isSwapped ? ManifoldPointField.anchorAX : ManifoldPointField.anchorBX)) >> 2
  target[at + PlanarPoint.Separation] = f32[(point + ManifoldPointField.separation) >> 2]
  target[at + PlanarPoint.Force] = f32[(point + ManifoldPointField.normalForce) >> 2]
  target[at + PlanarPoint.AnchorA] = f32[a]
  target[at + PlanarPoint.AnchorA + 1] = f32[a + 1]
  target[at + PlanarPoint.AnchorB] = f32[b]
  target[at + PlanarPoint.AnchorB + 1] = f32[b + 1]
}

/** Reads and writes one of the kernel's pairs at a time. */
export class PairRecord {
  address: Address = 0
  /** Filled by `readPoints`, and longer than it says. */
  readonly points: ContactPoint[] = []

  constructor(private readonly heap: Heap) {}

  at(address: Address): this {
    this.address = address
    return this
  }

  get colliderA(): number {
    return colliderIdOf(this.heap, this.integer(PairField.colliderA))
  }

  get colliderB(): number {
    return colliderIdOf(this.heap, this.integer(PairField.colliderB))
  }

  get serial(): number {
    return this.integer(PairField.serial)
  }

  get isTouching(): boolean {
    return (this.flags & PairFlag.Touching) !== 0
  }

  get isOverlapping(): boolean {
    return (this.flags & PairFlag.Overlapping) !== 0
  }

  get isSensor(): boolean {
    return (this.flags & PairFlag.Sensor) !== 0
  }

  /** Whether it has a manifold that is neither a sensor's nor hidden at a seam. */
  get isSolid(): boolean {
    const manifold = this.integer(PairField.firstManifold)
    if (manifold === 0 || this.isSensor) return false
    return ((this.heap.i32[(manifold + ManifoldField.hidden) >> 2] >>> (8 * (ManifoldField.hidden & 3))) & 0xff) === 0
  }

  get isVetoed(): boolean {
    return (this.flags & PairFlag.Vetoed) !== 0
  }

  get friction(): number {
    return this.heap.f32[(this.address + PairField.friction) >> 2]
  }

  get restitution(): number {
    return this.heap.f32[(this.address + PairField.restitution) >> 2]
  }

  surfaceVelocity(axis: number): number {
    return this.heap.f32[((this.address + PairField.surfaceVelocity) >> 2) + axis]
  }

  /** The normal impulse of the last step. */
  get impulse(): number {
    const { f32, i32 } = this.heap
    let sum = 0
    for (
      let manifold = this.integer(PairField.firstManifold);
      manifold !== 0;
      manifold = i32[(manifold + ManifoldField.next) >> 2]
    ) {
      sum += f32[(manifold + ManifoldField.impulse) >> 2]
    }
    return sum
  }

  veto(isVetoed: boolean, lasts: Duration): void {
    this.flags &= ~(PairFlag.Vetoed | PairFlag.VetoedForStep)
    if (isVetoed) this.flags |= PairFlag.Vetoed | (lasts === 'step' ? PairFlag.VetoedForStep : 0)
  }

  override(friction: number, restitution: number, lasts: Duration): void {
    this.heap.f32[(this.address + PairField.friction) >> 2] = friction
    this.heap.f32[(this.address + PairField.restitution) >> 2] = restitution
    this.flags =
      (this.flags & ~PairFlag.OverriddenForStep) |
      PairFlag.Overridden |
      (lasts === 'step' ? PairFlag.OverriddenForStep : 0)
  }

  /** Goes with `override`. */
  setSurfaceVelocity(x: number, y: number, z: number): void {
    const at = (this.address + PairField.surfaceVelocity) >> 2
    this.heap.f32[at] = x
    this.heap.f32[at + 1] = y
    this.heap.f32[at + 2] = z
  }

  /** Takes back what was meant for one step. If it returns true, the pair's materials must be mixed again. */
  expireEdits(): boolean {
    const { flags } = this
    if (flags & PairFlag.VetoedForStep) this.veto(false, 'contact')
    if (!(flags & PairFlag.OverriddenForStep)) return false
    this.flags &= ~(PairFlag.Overridden | PairFlag.OverriddenForStep)
    this.setSurfaceVelocity(0, 0, 0)
    return true
  }

  copyMaterialsFrom(other: Address): void {
    const { f32 } = this.heap
    f32[(this.address + PairField.friction) >> 2] = f32[(other + PairField.friction) >> 2]
    f32[(this.address + PairField.restitution) >> 2] = f32[(other + PairField.restitution) >> 2]
  }

  /**
   * Reads the points that carry a load, overlap, or are within `slop` of being the nearest. The deepest comes first.
   * Returns how many.
   */
  readPoints(slop: number): number {
    const { f32, i32 } = this.heap
    const { points } = this
    let count = 0
    for (
      let manifold = this.integer(PairField.firstManifold);
      manifold !== 0;
      manifold = i32[(manifold + ManifoldField.next) >> 2]
    ) {
      const size = sizeOf(i32, manifold)
      for (let i = 0; i < size; i++) {
        const point = (points[count++] ??= new ContactPoint())
        const at = pointAt(manifold, i)
        const anchorAAt = (at + ManifoldPointField.anchorAX) >> 2
        const anchorBAt = (at + ManifoldPointField.anchorBX) >> 2
        point.manifold = manifold
        point.index = i
        point.separation = f32[(at + ManifoldPointField.separation) >> 2]
        point.force = f32[(at + ManifoldPointField.normalForce) >> 2]
        for (let axis = 0; axis < 3; axis++) {
          point.normal[axis] = f32[((manifold + ManifoldField.normal) >> 2) + axis]
          point.anchorA[axis] = f32[anchorAAt + axis]
          point.anchorB[axis] = f32[anchorBAt + axis]
          point.frictionForce[axis] = f32[((manifold + ManifoldField.frictionForce) >> 2) + axis] / size
        }
        if (point.separation < points[0].separation) this.swap(0, count - 1)
      }
    }
    let kept = Math.min(count, 1)
    for (let i = 1; i < count; i++) {
      if (points[i].force > 0 || points[i].separation <= Math.max(points[0].separation, 0) + slop) this.swap(kept++, i)
    }
    return kept
  }

  /** The same, for convex shapes in 2D, into a list laid out as `Planar`. If there are no points, nothing is written. */
  readPlanar(slop: number, isSwapped: boolean, target: number[]): number {
    const { f32, i32 } = this.heap
    const manifold = this.integer(PairField.firstManifold)
    const size = manifold && sizeOf(i32, manifold)
    if (size === 0) return 0
    const sign = isSwapped ? -1 : 1
    target[Planar.NormalX] = sign * f32[(manifold + ManifoldField.normal) >> 2]
    target[Planar.NormalY] = sign * f32[((manifold + ManifoldField.normal) >> 2) + 1]
    target[Planar.FrictionX] = (sign * f32[(manifold + ManifoldField.frictionForce) >> 2]) / size
    target[Planar.FrictionY] = (sign * f32[((manifold + ManifoldField.frictionForce) >> 2) + 1]) / size
    const deeper = size > 1 && separationAt(f32, manifold, 1) < separationAt(f32, manifold, 0) ? 1 : 0
    copyPlanarPoint(f32, pointAt(manifold, deeper), isSwapped, target, Planar.First)
    if (size === 1) return 1
    copyPlanarPoint(f32, pointAt(manifold, 1 - deeper), isSwapped, target, Planar.Second)
    const maxSeparation = Math.max(target[Planar.First + PlanarPoint.Separation], 0) + slop
    return target[Planar.Second + PlanarPoint.Force] > 0 ||
      target[Planar.Second + PlanarPoint.Separation] <= maxSeparation
      ? 2
      : 1
  }

  private swap(i: number, j: number): void {
    const point = this.points[i]
    this.points[i] = this.points[j]
    this.points[j] = point
  }

  private get flags(): number {
    return this.integer(PairField.flags)
  }
  private set flags(value: number) {
    this.heap.i32[(this.address + PairField.flags) >> 2] = value
  }

  private integer(field: number): number {
    return this.heap.i32[(this.address + field) >> 2]
  }
}
