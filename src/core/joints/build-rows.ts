// From a definition's rows to those that the kernel gets: with the point constraint, and with bounds on every force.
import { BodyType, RowKind, RowMode } from '../../bridge/generated/layout'
import { conventionsOf } from '../body/solver-body'
import type { JointDefinition, JointState } from './definition'
import { haulRows } from './hauling'
import { isSpring, softnessOf } from './joint-spring'
import { BASIS, type JointRows, type Row, type Softness, UNUSED_ROW } from './rows'

/** What has been written to a joint's equations. */
export interface RowOverrides {
  /** The bound that the point constraint's axes have in common, or null if they differ in any way. */
  pointMaxForce(axes: number): number | null
  apply(row: Row, dt: number): void
}

/** How a joint holds its pivots to their place: by its spring, by the bodies' convention, or else rigidly. */
export function pivotSoftnessOf({ bodyA, bodyB, settings: { spring } }: JointState): Softness | undefined {
  if (isSpring(spring)) return softnessOf(spring)
  const { anchorSpring } = conventionsOf(bodyA)
  return anchorSpring && (bodyA.type !== BodyType.Dynamic || bodyB.type !== BodyType.Dynamic) ? anchorSpring : undefined
}

export function buildRows(
  definition: JointDefinition,
  joint: JointState,
  overrides: RowOverrides | null,
  dt: number,
  isHauled: boolean,
): JointRows {
  const { pivotA, pivotB, spring, maxForce } = joint.settings
  const scale = conventionsOf(joint.bodyA).boundsAreImpulses ? 1 / dt : 1
  const rows = definition.rows(joint)
  let pointConstraint: JointRows['pointConstraint']

  // C = (xB + RB pivotB) − (xA + RA pivotA) = 0
  // The kernel solves all its axes as one block, which takes one bound and a frequency. Otherwise each axis is a row.
  if (definition.hasPointConstraint) {
    const { axes } = definition.dimension
    const softness = pivotSoftnessOf(joint)
    const common = overrides ? overrides.pointMaxForce(axes) : maxForce
    const isUsed = definition.usesPointConstraint?.(joint.settings) ?? true
    if (isUsed && !isHauled && common !== null && (!isSpring(spring) || spring.frequency > 0))
      pointConstraint = { maxForce: common * scale, hertz: softness?.hertz ?? 0, dampingRatio: softness?.damping ?? 0 }
    for (let i = 0; i < axes; i++) {
      if (pointConstraint || !isUsed) rows.push(UNUSED_ROW)
      else rows.push({ kind: RowKind.WorldSlide, mode: RowMode.Hold, axisA: BASIS[i], equation: i, ...softness })
    }
  }

  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]
    if (row.mode !== RowMode.Off) overrides?.apply(row, dt)
    if (row.mode !== RowMode.Off) bound(row, maxForce, scale)
  }
  if (overrides) loosenAligns(rows)
  const error = isHauled ? haulRows(joint, rows, dt) : 0
  return { anchorA: pivotA, anchorB: pivotB, pointConstraint, rows, error }
}

/** Once an equation has switched one of them off, softened it or moved its angle, they no longer hold an axis along a line. */
function loosenAligns(rows: Row[]): void {
  const aligns = rows.filter(({ kind }) => kind === RowKind.Align)
  if (aligns.some(({ mode, target, stiffness }) => mode === RowMode.Off || target || stiffness))
    for (const row of aligns) row.referenceA = undefined
}

/** A lower limit only pushes, and an upper one only pulls. */
function bound(row: Row, jointMaxForce: number, scale: number): void {
  let { minForce = -jointMaxForce, maxForce = jointMaxForce } = row
  if (row.mode === RowMode.AtLeast) minForce = Math.max(minForce, 0)
  if (row.mode === RowMode.AtMost) maxForce = Math.min(maxForce, 0)
  row.minForce = Math.min(minForce, maxForce) * scale
  row.maxForce = maxForce * scale
}
