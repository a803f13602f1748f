import * as engine from '../../3d'
import { type Body, Vec3, type Vec3Like } from '../../3d'
import { toVec3 } from '../../3d/maths/vec3'
import { OWN_CELL_SIZE } from '../../core/collision/broadphase-core'
import { REJECT } from '../../core/validate'
import { ignoreWrites, standForParent, warnOnce } from './leniency'

export type Broadphase = engine.Broadphase
export const Broadphase: typeof engine.Broadphase = class Broadphase extends engine.Broadphase {
  static {
    standForParent(this)
  }

  override dirty = true
}

export type NaiveBroadphase = engine.NaiveBroadphase
export const NaiveBroadphase: typeof engine.NaiveBroadphase = class NaiveBroadphase extends engine.NaiveBroadphase {
  override dirty = true
}

export type TreeBroadphase = engine.TreeBroadphase
export const TreeBroadphase: typeof engine.TreeBroadphase = class TreeBroadphase extends engine.TreeBroadphase {
  override dirty = true
}

const AXES = ['x', 'y', 'z'] as const

function sortAlong(axis: 'x' | 'y' | 'z', bodies: Body[]): Body[] {
  const starts = new Map(bodies.map((body) => [body, body.aabb.lowerBound[axis]]))
  return bodies.sort((a, b) => starts.get(a)! - starts.get(b)!)
}

export class SAPBroadphase extends engine.SAPBroadphase {
  static {
    ignoreWrites(this, ['axisList'])
  }

  override dirty = true

  /** Whether the second body's bounding sphere starts before the first one's ends. */
  static checkBounds(first: Body, second: Body, axisIndex: 0 | 1 | 2): boolean {
    const axis = AXES[axisIndex]
    return second.position[axis] - second.boundingRadius < first.position[axis] + first.boundingRadius
  }

  /** Sorts bodies in place, by where their bounds start. */
  static insertionSortX(bodies: Body[]): Body[] {
    return sortAlong('x', bodies)
  }

  static insertionSortY(bodies: Body[]): Body[] {
    return sortAlong('y', bodies)
  }

  static insertionSortZ(bodies: Body[]): Body[] {
    return sortAlong('z', bodies)
  }

  /** The world's bodies in order along the axis, sorted afresh on each read. */
  get axisList(): Body[] {
    return sortAlong(AXES[this.axisIndex], [...(this.world?.bodies ?? [])])
  }

  /** Has nothing to do: `axisList` is always in order. */
  sortList(): void {}

  /** @internal */
  [REJECT](error: Error): void {
    warnOnce(error)
  }
}

/** The box and the counts only set the size of a bucket, until `cellSize` is written. The grid itself has no edge. */
export class GridBroadphase extends engine.GridBroadphase {
  override dirty = true
  aabbMin: Vec3
  aabbMax: Vec3
  nx: number
  ny: number
  nz: number

  /** Takes `{ cellSize }` too. */
  constructor(
    aabbMin: Vec3Like | { cellSize?: number } = new Vec3(100, 100, 100),
    aabbMax: Vec3Like = new Vec3(-100, -100, -100),
    nx = 10,
    ny = 10,
    nz = 10,
  ) {
    super()
    if (!(nx * ny * nz > 0)) throw new RangeError(`GridBroadphase: nx, ny and nz must be above 0, got ${[nx, ny, nz]}.`)
    this.aabbMin = 'x' in aabbMin ? toVec3(aabbMin) : new Vec3(100, 100, 100)
    this.aabbMax = toVec3(aabbMax)
    this.nx = nx
    this.ny = ny
    this.nz = nz
    if ('cellSize' in aabbMin && aabbMin.cellSize !== undefined) this.cellSize = aabbMin.cellSize
  }

  /** @internal The longest side of a bucket of the box. */
  [OWN_CELL_SIZE](): number | undefined {
    const { aabbMin, aabbMax, nx, ny, nz } = this
    const side = Math.max(...AXES.map((axis, i) => Math.abs((aabbMax[axis] - aabbMin[axis]) / [nx, ny, nz][i])))
    return side >= 1e-6 && side <= 1e9 ? side : undefined
  }
}
