import { BodyEdit } from '../../bridge/generated/layout'
import { listRegion } from '../../bridge/lists'
import { bodyCore, findBody } from '../body/body'
import { coreOf, findCore } from '../hidden'
import { MAX_OFFSET } from '../limits'
import { acceptsNumber, acceptsObject, refuse } from '../validate'
import { WorldCore } from '../world/world-core'
import { Broadphase, type BroadphaseTypes } from './broadphase'

/** Trees of bounding boxes. The default, and the one to use unless a measurement says otherwise. */
export class TreeBroadphase<T extends BroadphaseTypes = BroadphaseTypes> extends Broadphase<T> {}

/** Tests each body that has moved against every other. */
export class NaiveBroadphase<T extends BroadphaseTypes = BroadphaseTypes> extends Broadphase<T> {
  constructor() {
    super()
    coreOf(this).builtInKind = 'naive'
  }
}

/** Sweep and prune: sorts the bodies along one axis, and tests those whose spans overlap there. */
export class SAPBroadphase<T extends BroadphaseTypes = BroadphaseTypes> extends Broadphase<T> {
  constructor(world?: T['World']) {
    super()
    coreOf(this).builtInKind = 'sweepAndPrune'
    if (world) this.setWorld(world)
  }

  /** 0 for x, 1 for y and 2 for z. */
  get axisIndex(): 0 | 1 | 2 {
    return coreOf(this).axis as 0 | 1 | 2
  }
  set axisIndex(value: 0 | 1 | 2) {
    if (value === 0 || value === 1 || (value === 2 && findCore(this.world, WorldCore)?.dimension.axes !== 2)) {
      coreOf(this).set('axis', value)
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
}

/** The first and last bucket along each axis. Bucket n covers n × cellSize up to (n + 1) × cellSize. */
export interface Region<Vector> {
  min: Vector
  max: Vector
}

/** An unbounded grid. A body covers a region of buckets, and bodies that share a bucket are a candidate pair. */
export class GridBroadphase<T extends BroadphaseTypes = BroadphaseTypes> extends Broadphase<T> {
  constructor(options: { cellSize?: number } = {}) {
    super()
    coreOf(this).builtInKind = 'grid'
    if (acceptsObject(this, 'options', options) && options.cellSize !== undefined) this.cellSize = options.cellSize
  }

  /** The side of a bucket. Unless given, 1.2 m in the world's units. */
  get cellSize(): number {
    return coreOf(this).cellSizeFor(this.world?.unitsPerMeter ?? 1)
  }
  set cellSize(value: number) {
    if (acceptsNumber(this, 'cellSize', value, 1e-6, MAX_OFFSET)) coreOf(this).set('cellSize', value)
  }

  /**
   * The buckets that a body's bounds cover, enlarged and stretched along its velocity. Null unless it has shapes and
   * is in a world that uses this grid.
   */
  regionOf(body: T['Body']): Region<T['Vector']> | null {
    const core = findBody(body)
    if (!core) return refuse(this, 'body', 'a Body', body) || null
    const tables = findCore(core.host?.world, WorldCore)?.tables
    if (tables?.settings.values.broadphase !== coreOf(this)) return null
    tables.showEdits()
    tables.settings.showBroadphase()
    const edited = core.edits & (BodyEdit.Pose | BodyEdit.Motion) && !core.isStaticOrAsleep ? core.address : 0
    const regions = tables.standIns.collidersOf(core).map(({ address }) => listRegion(tables.kernel, address, edited))
    if (regions.length === 0) return null
    const region = regions.reduce((a, b) => a.map((bucket, i) => (i < 3 ? Math.min : Math.max)(bucket, b[i])))
    return { min: core.dimension.vector(...region.slice(0, 3)), max: core.dimension.vector(...region.slice(3)) }
  }

  /** How many buckets two bodies share. It is worked out from their regions each time, so it cannot go stale. */
  sharedBuckets(bodyA: T['Body'], bodyB: T['Body']): number {
    const [a, b] = [this.regionOf(bodyA), this.regionOf(bodyB)]
    if (a === null || b === null || bodyCore(bodyA).host !== bodyCore(bodyB).host) return 0
    const along = (axis: 'x' | 'y' | 'z'): number =>
      Math.max(0, Math.min(a.max[axis] ?? 0, b.max[axis] ?? 0) - Math.max(a.min[axis] ?? 0, b.min[axis] ?? 0) + 1)
    return along('x') * along('y') * along('z')
  }
}
