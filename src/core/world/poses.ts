import { ORIENTATION, POSITION, PREVIOUS_ORIENTATION, PREVIOUS_POSITION } from '../../bridge/body-record'
import { listItem } from '../../bridge/lists'
import type { BodyCore } from '../body/core'
import type { Simulation } from './simulation'

export interface PoseOptions {
  /** Skip the bodies whose entries are still right since the last call with this option. */
  movedOnly?: boolean
  /** Write the poses to draw after `world.step(dt, elapsed)`. */
  interpolated?: boolean
}

type Target = Float32Array | Float64Array

function writePose(core: BodyCore, target: Target, at: number, lag: number): void {
  const { f64 } = core.heap
  const { base } = core
  const { axes } = core.space
  for (let i = 0; i < axes; i++) {
    target[at + i] = f64[base + POSITION + i] + lag * (f64[base + PREVIOUS_POSITION + i] - f64[base + POSITION + i])
  }
  const now = base + ORIENTATION
  const before = base + PREVIOUS_ORIENTATION
  if (axes === 2) target[at + 2] = f64[now + 2] + lag * (f64[before + 2] - f64[now + 2])
  else if (lag === 0) for (let i = 0; i < 4; i++) target[at + 3 + i] = f64[now + i]
  else blendQuaternions(core, lag, target, at + 3)
}

/** @internal The normalised blend, the short way round, from a body's quaternion towards its previous one. */
export function blendQuaternions(core: BodyCore, lag: number, target: Target | number[], at: number): void {
  let dot = 0
  for (let i = 0; i < 4; i++) dot += core.read(ORIENTATION + i) * core.read(PREVIOUS_ORIENTATION + i)
  let squared = 0
  for (let i = 0; i < 4; i++) {
    target[at + i] =
      (1 - lag) * core.read(ORIENTATION + i) + (dot < 0 ? -lag : lag) * core.read(PREVIOUS_ORIENTATION + i)
    squared += target[at + i] * target[at + i]
  }
  for (let i = 0; i < 4; i++) target[at + i] /= Math.sqrt(squared) || 1
}

/** @internal Writes poses in the order of `world.bodies`. */
export class PoseWriter {
  /** Bodies that have moved since the last write, in ways that the kernel's list will not show. Null means all. */
  private moved: Set<BodyCore> | null = null
  private stepCount = 0

  constructor(private readonly simulation: Simulation) {}

  static strideOf(axes: number): number {
    return axes === 3 ? 7 : 3
  }

  note(core: BodyCore): void {
    this.moved?.add(core)
  }

  /** The bodies' places in the array have changed. */
  noteAll(): void {
    this.moved = null
  }

  /** Call before each step. The kernel's list covers one step, so one that was not written is kept here. */
  beforeStep(): void {
    if (this.moved !== null && this.stepCount !== this.simulation.stepCount) this.eachMoved((core) => this.note(core))
    this.stepCount = this.simulation.stepCount
  }

  write(target: Target, { movedOnly, interpolated }: PoseOptions): number {
    const { simulation } = this
    const { roster } = simulation
    const stride = PoseWriter.strideOf(simulation.space.axes)
    const { moved } = this
    let count = 0
    const put = (core: BodyCore, index: number): void => {
      writePose(core, target, stride * index, interpolated ? core.body.lag : 0)
      count++
    }
    if (movedOnly && moved !== null) {
      this.eachMoved((core) => moved.has(core) || put(core, roster.indexOf(core)))
      for (const core of moved) put(core, roster.indexOf(core))
    } else {
      const { bodies } = roster
      for (let i = 0; i < bodies.length; i++) put(bodies[i].core, i)
    }
    if (!movedOnly) return count
    if (moved === null || moved.size > 0) this.moved = new Set()
    this.stepCount = simulation.stepCount
    return count
  }

  private eachMoved(visit: (core: BodyCore) => void): void {
    const { kernel, bodiesById } = this.simulation
    const count = kernel.exports.listMovedBodies()
    const data = kernel.exports.listData()
    for (let i = 0; i < count; i++) {
      const core = bodiesById[listItem(kernel, data, i)]
      if (core) visit(core)
    }
  }
}
