// A program may replace `Detector.canCollide`. The engine's own filters then let all pass, and its broadphase asks that.
import type { Body as RigidBody } from '../../../2d/body'
import { TreeBroadphase } from '../../../2d/broadphases'
import type { World } from '../../../2d/world'
import { partOf } from '../bodies/shapes'
import type { BodyState } from '../bodies/state'
import { Detector } from '../collision/detector'

const ownRule = Detector.canCollide

export type FilterRule = Pick<typeof Detector, 'canCollide'>

const stateBehind = ({ shapes }: RigidBody): BodyState | undefined => shapes[0] && partOf(shapes[0])?.root

class AskingBroadphase extends TreeBroadphase {
  override useBoundingBoxes = true

  constructor(private readonly rule: FilterRule) {
    super()
  }

  override needBroadphaseCollision(a: RigidBody, b: RigidBody): boolean {
    if (!super.needBroadphaseCollision(a, b)) return false
    const [first, second] = [stateBehind(a), stateBehind(b)]
    return !first || !second || this.rule.canCollide(first.body.collisionFilter, second.body.collisionFilter)
  }
}

/** Gives the world the broadphase that the rule in force needs. Says whether that rule is the program's. */
export function followFilterRule(world: World, rule: FilterRule = Detector): boolean {
  const isReplaced = rule.canCollide !== ownRule
  if (isReplaced !== world.broadphase instanceof AskingBroadphase)
    world.broadphase = isReplaced ? new AskingBroadphase(rule) : new TreeBroadphase()
  return isReplaced
}
