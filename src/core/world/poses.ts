import { bodyCore } from '../body/body'
import type { BodyCore } from '../body/body-core'
import { blendAngle, blendPosition, blendQuaternion } from '../body/interpolation'
import { acceptsObject, refuse } from '../validate'
import { eachMovedBody } from './moved-bodies'
import type { WorldContext } from './context'

export interface PoseOptions {
  /** Skip the bodies whose entries are still right since the last call with this option. */
  movedOnly?: boolean
  /** Write the poses to draw after `world.step(dt, elapsed)`. */
  interpolated?: boolean
}

type Target = Float32Array | Float64Array

function writePose(core: BodyCore, target: Target, at: number, lag: number): void {
  const { axes } = core.dimension
  for (let i = 0; i < axes; i++) target[at + i] = blendPosition(core, lag, i)
  if (axes === 2) target[at + 2] = blendAngle(core, lag)
  else blendQuaternion(core, lag, target, at + 3)
}

/** @internal Writes poses in the order of `world.bodies`. */
export class PoseWriter {
  /** The step whose moved bodies have been written or noted. */
  private stepCount = 0

  constructor(private readonly context: WorldContext) {}

  /** The kernel's list of moved bodies covers one step, so one that was not written is added to the table's. */
  beforeStep(): void {
    const { moved, clock } = this.context.tables.bodies
    if (moved !== null && this.stepCount !== clock.stepCount) this.noteMoved()
    this.stepCount = clock.stepCount
  }

  write(target: Target, options: PoseOptions): number {
    const { world, dimension, tables } = this.context
    const { bodies } = tables
    tables.inspect()
    tables.followMembers()
    const stride = dimension.axes === 3 ? 7 : 3
    if (!this.accepts(target, bodies.list.cores.size * stride) || !acceptsObject(world, 'options', options)) return 0

    const { movedOnly, interpolated } = options
    const { moved } = bodies
    let count = 0
    const put = (core: BodyCore, index: number): void => {
      writePose(core, target, stride * index, interpolated ? core.lag : 0)
      count++
    }
    if (movedOnly && moved !== null) {
      eachMovedBody(this.context.tables, (core) => moved.has(core) || put(core, bodies.indexOf(core)))
      for (const core of moved) put(core, bodies.indexOf(core))
    } else {
      const all = bodies.list.bodies
      for (let i = 0; i < all.length; i++) put(bodyCore(all[i]), i)
    }
    if (!movedOnly) return count
    bodies.clearMoved()
    this.stepCount = bodies.clock.stepCount
    return count
  }

  private accepts(target: Target, length: number): boolean {
    const { world } = this.context
    if (!(target instanceof Float32Array || target instanceof Float64Array)) {
      return refuse(world, 'target', 'a Float32Array or a Float64Array', target)
    }
    return target.length >= length || refuse(world, 'target.length', `at least ${length}`, target.length, RangeError)
  }

  private noteMoved(): void {
    eachMovedBody(this.context.tables, (core) => this.context.tables.bodies.noteMoved(core))
  }
}
