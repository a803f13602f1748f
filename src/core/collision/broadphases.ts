import { BroadphaseKind } from '../../bridge/generated/layout'
import { listRegion } from '../../bridge/lists'
import { acceptsNumber, acceptsObject, refuse } from '../input'
import { MAX_OFFSET } from '../limits'
import type { Vocabulary } from '../vocabulary'
import { Broadphase } from './broadphase'

/** Trees of bounding boxes. The default, and the one to use unless a measurement says otherwise. */
export class TreeBroadphase<T extends Vocabulary = Vocabulary> extends Broadphase<T> {}

/** Tests each body that has moved against every other. */
export class NaiveBroadphase<T extends Vocabulary = Vocabulary> extends Broadphase<T> {
  /** @internal */
  override get builtInKind(): number {
    return BroadphaseKind.Naive
  }
}

/** Sweep and prune: sorts the bodies along one axis, and tests those whose spans overlap there. */
export class SAPBroadphase<T extends Vocabulary = Vocabulary> extends Broadphase<T> {
  private axis: 0 | 1 | 2 = 0

  constructor(world?: T['World']) {
    super()
    if (world) this.setWorld(world)
  }

  /** 0 for x, 1 for y and 2 for z. */
  get axisIndex(): 0 | 1 | 2 {
    return this.axis
  }
  set axisIndex(value: 0 | 1 | 2) {
    if (value === 0 || value === 1 || (value === 2 && this.world?.simulation.space.axes !== 2)) {
      this.axis = value
      this.revision++
    } else refuse(this, 'axisIndex', '0, 1, or in 3D 2', value, RangeError)
  }

  /** Picks the axis along which the world's bodies are spread most widely. */
  autoDetectAxis(): void {
    const positions = (this.world?.bodies ?? []).map(({ position }) => position)
    const variances = (['x', 'y', 'z'] as const).map((axis) => {
      const mean = positions.reduce((sum, position) => sum + (position[axis] ?? 0), 0) / positions.length
      return positions.reduce((sum, position) => sum + ((position[axis] ?? 0) - mean) ** 2, 0)
    })
    this.axisIndex = variances.indexOf(Math.max(...variances)) as 0 | 1 | 2
  }

  /** @internal */
  override get builtInKind(): number {
    return BroadphaseKind.SweepAndPrune
  }

  /** @internal */
  override get sweepAxis(): number {
    return this.axis === 2 && this.world?.simulation.space.axes === 2 ? 0 : this.axis
  }
}

/** The first and last bucket along each axis. Bucket n covers n × cellSize up to (n + 1) × cellSize. */
export interface Region<Vector> {
  min: Vector
  max: Vector
}

/** An unbounded grid. A body covers a region of buckets, and bodies that share a bucket are a candidate pair. */
export class GridBroadphase<T extends Vocabulary = Vocabulary> extends Broadphase<T> {
  private size: number | null = null

  constructor(options: { cellSize?: number } = {}) {
    super()
    if (acceptsObject(this, 'options', options) && options.cellSize !== undefined) this.cellSize = options.cellSize
  }

  /** The side of a bucket. Unless given, 1.2 m in the world's units. */
  get cellSize(): number {
    return this.cellSizeFor(this.world?.unitsPerMeter ?? 1)
  }
  set cellSize(value: number) {
    if (!acceptsNumber(this, 'cellSize', value, 1e-6, MAX_OFFSET)) return
    this.size = value
    this.revision++
  }

  /**
   * The buckets that a body's bounds cover, enlarged and stretched along its velocity. Null unless it has shapes and
   * is in a world that uses this grid.
   */
  regionOf(body: T['Body']): Region<T['Vector']> | null {
    if (!body?.core) return refuse(this, 'body', 'a Body', body) || null
    const { simulation, space } = body.core
    if (simulation?.settings.broadphase !== this) return null
    simulation.checkBroadphase()
    simulation.flush()
    const region = listRegion(simulation.kernel, body.core.address)
    return (
      region && {
        min: space.vector(region[0], region[1], region[2]),
        max: space.vector(region[3], region[4], region[5]),
      }
    )
  }

  /** How many buckets two bodies share. It is worked out from their regions each time, so it cannot go stale. */
  sharedBuckets(bodyA: T['Body'], bodyB: T['Body']): number {
    const [a, b] = [this.regionOf(bodyA), this.regionOf(bodyB)]
    if (a === null || b === null || bodyA.world !== bodyB.world) return 0
    const along = (axis: 'x' | 'y' | 'z'): number =>
      Math.max(0, Math.min(a.max[axis] ?? 0, b.max[axis] ?? 0) - Math.max(a.min[axis] ?? 0, b.min[axis] ?? 0) + 1)
    return along('x') * along('y') * along('z')
  }

  /** @internal */
  override get builtInKind(): number {
    return BroadphaseKind.Grid
  }

  /** @internal */
  override cellSizeFor(unitsPerMeter: number): number {
    return this.size ?? super.cellSizeFor(unitsPerMeter)
  }
}
