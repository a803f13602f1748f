// One of the axes of a generic joint.
import { attachCore, CORE } from '../hidden'
import { constraintCore } from './constraint-core'
import { type AxisSettings, DrivenAxis } from './driven-axis'
import type { Limits } from './joint-limits'
import type { Motor } from './motor'
import type { CoreWith } from './settings'

type ManyAxes = CoreWith<{ axes: readonly AxisSettings[] }>

/** @internal Shows one entry of a joint's `axes` as if it were the settings of a hinge or a slider. */
export class AxisCore {
  readonly settings: AxisSettings & { readonly isDisabled: boolean } = this
  liveObjects: Map<string, unknown> | null = null

  constructor(
    private readonly joint: ManyAxes,
    private readonly index: number,
    readonly fieldPrefix: string,
    readonly readValue: () => number,
  ) {}

  get constraint(): ManyAxes['constraint'] {
    return this.joint.constraint
  }

  get isDisabled(): boolean {
    return this.joint.settings.isDisabled
  }

  get limits(): Limits {
    return this.joint.settings.axes[this.index].limits
  }
  set limits(limits: Limits) {
    this.replace({ limits, motor: this.motor })
  }

  get motor(): Motor {
    return this.joint.settings.axes[this.index].motor
  }
  set motor(motor: Motor) {
    this.replace({ limits: this.limits, motor })
  }

  markEdited(): void {
    this.joint.markEdited()
  }

  markRetargeted(): void {
    this.joint.markRetargeted()
  }

  adoptClassFields(): void {
    this.joint.adoptClassFields()
  }

  private replace(axis: AxisSettings): void {
    const axes = [...this.joint.settings.axes]
    axes[this.index] = axis
    this.joint.settings.axes = axes
  }
}

/**
 * An axis of a `GenericConstraint`. It is locked while its `limits` are equal, as they are at first, and its motor then
 * waits. A linear one is driven as a slider is, and an angular one as a hinge is.
 */
export class JointAxis extends DrivenAxis {
  /** @internal */
  declare readonly [CORE]: AxisCore

  /** @internal */
  constructor(core: AxisCore) {
    super()
    attachCore(this, core)
  }

  /** How far B's frame is from A's, along this axis or about it. */
  get value(): number {
    return constraintCore(this).readValue()
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return 'JointAxis'
  }
}
