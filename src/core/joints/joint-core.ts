import { bodyCore } from '../body/body'
import { conventionsOf } from '../body/solver-body'
import type { EquationBase } from '../solver/equation'
import { buildRows, pivotSoftnessOf } from './build-rows'
import { ConstraintCore, constraintSettings, HAS_OWN_UPDATE } from './constraint-core'
import type { PublicConstraint, SavedConstraint } from './constraint-core'
import type { JointDefinition, JointSettings, JointState } from './definition'
import { EquationAdapter } from './equations/adapter'
import { NO_SPRING } from './joint-spring'
import type { JointRows } from './rows'
import type { JointTypes } from './types'

/** The inside of a built-in joint. Its rows follow from its settings, and are built again only after an edit. */
export class JointCore<T extends JointTypes = JointTypes, Settings extends JointSettings<T> = JointSettings<T>>
  extends ConstraintCore<T['Body'], Settings>
  implements JointState<T, Settings>
{
  readonly fieldPrefix = ''
  /** See `liveObjectOf`. */
  liveObjects: Map<string, unknown> | null = null
  /** Null until somebody asks for an equation. */
  adapter: EquationAdapter | null = null

  constructor(
    constraint: PublicConstraint,
    readonly definition: JointDefinition<T, Settings>,
    bodyA: T['Body'],
    bodyB: T['Body'],
  ) {
    const origin = definition.dimension.vector()
    const { maxForce } = conventionsOf(bodyA)
    const common = Object.assign(constraintSettings(), { pivotA: origin, pivotB: origin, maxForce, spring: NO_SPRING })
    super(constraint, bodyA, bodyB, Object.assign(common as Settings, definition.settings(bodyA, bodyB)))
  }

  measureOf(row: number): number | undefined {
    return this.record?.measureOf(this.host!.heap, row)
  }

  override get changesUnnoticed(): boolean {
    return super.changesUnnoticed || !!this.definition.ownsBodyA
  }

  override get canBeHauled(): boolean {
    const { haul, anchorSpring } = conventionsOf(this.bodyA)
    return haul !== undefined && this.hasTwoBodies && this.isEnabled && pivotSoftnessOf(this) === anchorSpring
  }

  override keepTurns(): void {
    Object.assign(this.settings, this.definition.turnsToKeep?.(this))
  }

  override buildRows(dt: number, isHauled: boolean): JointRows {
    return buildRows(this.definition, this, this.definition.equations ? this.adapterIfNeeded() : null, dt, isHauled)
  }

  override findRawEquations(): readonly EquationBase[] | null {
    return this.adapterIfNeeded()?.findRawEquations() ?? (this.constraint[HAS_OWN_UPDATE] ? [] : null)
  }

  override save(): SavedConstraint<Settings> {
    return this.definition.ownsBodyA ? { ...super.save(), position: this.bodyA.position.clone() } : super.save()
  }

  override restore(saved: SavedConstraint<Settings>): void {
    super.restore(saved)
    if (saved.position && !bodyCore(this.bodyA).host) this.bodyA.position.copy(saved.position)
    this.adapter?.rewind(saved.equations !== undefined)
  }

  useAdapter(): EquationAdapter {
    if (!this.adapter) {
      this.adapter = new EquationAdapter(this, this.definition.equations)
      this.equations = this.adapter.list
    }
    return this.adapter
  }

  /** A user's own `update` may take the place of `aim`, so the equations are needed even before it asks for any. */
  private adapterIfNeeded(): EquationAdapter | null {
    return this.definition.equations?.aim && this.constraint[HAS_OWN_UPDATE] ? this.useAdapter() : this.adapter
  }
}
