// `Body.moveTo`: for one step, a kinematic body has the velocity that takes it to its target.
import { ANGULAR_VELOCITY, ORIENTATION, POSITION, VELOCITY } from '../../bridge/body-record'
import { BodyEdit, BodyType } from '../../bridge/generated/layout'
import type { BodyCore, BodyHost, Target } from '../body/body-core'
import { originOf, placeOrigin } from '../body/origin'
import { MAX_SPEED } from '../limits'
import type { Restore } from './table'

/** In metres and radians. A step that ends further than this from the target did not get there, and the body jumps. */
const MAX_MISS = 1e-3

/** In radians. The kernel stops a body that turns much further than this in a step. */
const MAX_TURN = 1e3

const STILL: readonly number[] = [0, 0, 0]

/** Where the centre of mass is once the body is at its target. */
function centreAt(core: BodyCore, { position, orientation }: Target): readonly number[] {
  if (!core.isOffCentre) return position
  const { dimension, settings } = core
  const turned = Float64Array.from(orientation ?? core.readAll(ORIENTATION, 4))
  return position.map((origin, axis) => origin + dimension.rotateAlong(axis, settings.centerOfMass, turned, 0))
}

/** The travel and the turn that are left. */
function wayTo(core: BodyCore, target: Target): [readonly number[], readonly number[]] {
  const travel = centreAt(core, target).map((to, i) => to - core.read(POSITION + i))
  return [travel, target.orientation ? core.turnTo(target.orientation) : STILL]
}

function exceeds(values: readonly number[], limit: number): boolean {
  return values.some((value) => Math.abs(value) > limit)
}

/** Returns whether anything changed. */
function overwrite(core: BodyCore, slot: number, values: readonly number[]): boolean {
  if (values.every((value, i) => value === core.read(slot + i))) return false
  values.forEach((value, i) => core.write(slot + i, value))
  return true
}

function setVelocities(core: BodyCore, velocity: readonly number[], angularVelocity: readonly number[]): void {
  if (overwrite(core, VELOCITY, velocity)) core.mark(BodyEdit.Motion)
  if (overwrite(core, ANGULAR_VELOCITY, angularVelocity)) core.mark(BodyEdit.Motion)
}

/** A world's bodies that have a target. The target itself is the body's, which takes it along when it leaves. */
export class Targets {
  private readonly cores = new Set<BodyCore>()

  constructor(private readonly host: BodyHost) {}

  add(core: BodyCore): void {
    this.cores.add(core)
  }

  delete(core: BodyCore): void {
    this.cores.delete(core)
  }

  get isEmpty(): boolean {
    return this.cores.size === 0
  }

  /** Sets the velocities for a step. Call it again whenever user code may have moved a body or its target. */
  aim(dt: number): void {
    for (const core of this.cores) {
      if (core.settings.type !== BodyType.Kinematic) {
        core.destination = null
        this.cores.delete(core)
        continue
      }
      const [travel, turn] = wayTo(core, core.destination!)
      const rate = (way: readonly number[]): number[] => way.map((component) => component / dt)
      if (exceeds([...travel, ...turn], MAX_SPEED * dt) || exceeds(turn, MAX_TURN)) setVelocities(core, STILL, STILL)
      else setVelocities(core, rate(travel), rate(turn))
    }
  }

  /** After the step. The kernel moves bodies in 32 bits, so what rounding has left of the way is made up here. */
  arrive(): void {
    for (const core of this.cores) {
      const target = core.destination!
      const [travel, turn] = wayTo(core, target)
      const hasMissed = exceeds(travel, MAX_MISS * this.host.unitsPerMeter) || exceeds(turn, MAX_MISS)
      const edit = hasMissed ? BodyEdit.Pose : BodyEdit.Rounding
      if (target.orientation && overwrite(core, ORIENTATION, target.orientation)) core.mark(edit)
      if (originOf(core).some((origin, i) => origin !== target.position[i])) {
        placeOrigin(core, target.position)
        core.mark(edit)
      }
      setVelocities(core, STILL, STILL)
      core.destination = null
    }
    this.cores.clear()
  }

  /** Going back comes after that of the bodies, which forget their targets in it. */
  save(): Restore {
    const saved = Array.from(this.cores, (core) => ({ core, target: core.destination }))
    return () => {
      this.cores.clear()
      for (const { core, target } of saved) {
        core.destination = target
        this.cores.add(core)
      }
    }
  }
}
