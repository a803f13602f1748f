import type { ConstraintCore } from './constraint-core'
import { gearBodiesOf, GearCore } from './gear-core'
import type { JointContents } from './joint-record'

/** The gears of one world, and which joints they couple. Those joints need not be in the world. */
export class GearTrain {
  private readonly gears = new Set<GearCore>()
  private readonly byJoint = new Map<ConstraintCore, Set<GearCore>>()
  /** Whether any may have gone into or out of mesh since the last step. */
  private mayHaveShifted = false

  /** `onShift` is told of a gear whose offset has changed. */
  constructor(private readonly onShift: (gear: GearCore) => void) {}

  /** Does nothing for a constraint that is no gear, and likewise `remove`. */
  add(core: ConstraintCore): void {
    if (!(core instanceof GearCore)) return
    this.gears.add(core)
    for (const joint of core.joints) this.byJoint.set(joint, (this.byJoint.get(joint) ?? new Set()).add(core))
  }

  remove(core: ConstraintCore): void {
    if (!(core instanceof GearCore)) return
    core.settings.offset = null
    this.gears.delete(core)
    for (const joint of core.joints) {
      const gears = this.byJoint.get(joint)
      if (gears?.delete(core) && gears.size === 0) this.byJoint.delete(joint)
    }
  }

  clear(): void {
    for (const gear of this.gears) this.remove(gear)
  }

  get isEmpty(): boolean {
    return this.gears.size === 0
  }

  gearsOf(joint: ConstraintCore): ReadonlySet<GearCore> | undefined {
    return this.byJoint.get(joint)
  }

  /** Readies a gear to be written, after its joints. Returns the fields that tie its record to theirs. */
  link(gear: GearCore): Pick<JointContents, 'geared' | 'isEnabled'> {
    this.review()
    gear.setBodies(...gearBodiesOf(gear.joints))
    if (!gear.areJointsReady) return { isEnabled: false }
    const [jointA, jointB] = gear.joints
    return { isEnabled: gear.isEnabled, geared: [jointA.record!.id, jointB.record!.id] }
  }

  /** Has the next `mesh` look at every gear. */
  review(): void {
    this.mayHaveShifted = this.gears.size > 0
  }

  /**
   * Call it before each solve. A gear that sits out a step forgets its offset, and takes a new one when it next acts, as
   * a clutch does. Flushes have no part in that, so a query changes nothing.
   */
  mesh(): void {
    if (!this.mayHaveShifted) return
    this.mayHaveShifted = false
    for (const gear of this.gears) {
      const acts = gear.isEnabled && gear.areJointsReady
      if (acts === (gear.settings.offset !== null)) continue
      gear.settings.offset = acts ? gear.value : null
      this.onShift(gear)
    }
  }
}
