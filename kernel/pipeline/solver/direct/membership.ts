// A joint group lasts until one of its joints leaves the graph or changes its rows, or another joins one of its bodies.
// The next solve then makes the groups that are missing.
import { worldState } from '../../../base/context'
import { release } from '../../../base/memory'
import { Body } from '../../../base/records/body'
import { Constraint } from '../../../base/records/constraint'

@unmanaged
class Grouping {
  /** How many groups are solved directly. */
  directCount!: i32
  isOutdated!: bool
}

export const grouping = worldState<Grouping>()

function dissolveGroupOf(body: Body): void {
  const group = body.jointGroup
  if (!group) return
  for (let i = 0; i < group.bodyCount; i++) load<Body>(group.bodies + 4 * <usize>i).jointGroup = null
  grouping.directCount -= i32(group.tieCount > 0)
  release(changetype<usize>(group), group.bytes)
}

export function dissolveGroupsOf(joint: Constraint): void {
  dissolveGroupOf(joint.bodyA)
  dissolveGroupOf(joint.bodyB)
  grouping.isOutdated = true
}
