import type { BodyBase } from '../core/body/body'
import { BodyCore } from '../core/body/body-core'
import { inverseInertiaOf } from '../core/body/mass'
import { originOf } from '../core/body/origin'
import { STATE } from '../core/body/state'
import type { SubShape } from '../core/body/sub-shape'
import { dimension } from './dimension'
import { Transform } from './maths/transform'
import { Vec2 } from './maths/vec2'
import type { Shape } from './shapes/shape'

/** The inside of a body that turns about z alone. */
export class BodyCore2D extends BodyCore {
  constructor(body: BodyBase) {
    super(body, dimension)
  }

  override poseOf({ offset, orientation }: SubShape): [Vec2, number] {
    const angle = this.read(STATE.angle.slot)
    const position = new Vec2(...originOf(this))
    return [Transform.pointToWorldFrame(position, angle, new Vec2(offset[0], offset[1])), angle + orientation[2]]
  }

  override boundsOf(subShape: SubShape, lower: Vec2, upper: Vec2): void {
    ;(subShape.shape as Shape).calculateWorldAABB(...this.poseOf(subShape), lower, upper)
  }

  override angularResponse(impulse: number[], isLocked: boolean): void {
    impulse[0] = impulse[1] = 0
    impulse[2] = impulse[2] * inverseInertiaOf(this)[2] * (isLocked ? this.settings.angularFactor[2] : 1)
  }

  override turnTo([, , angle]: readonly number[]): number[] {
    return [0, 0, angle - this.read(STATE.angle.slot)]
  }

  override integrateRotation(dt: number): void {
    this.assignNumber(STATE.angle, this.read(STATE.angle.slot) + this.read(STATE.angularVelocityZ.slot) * dt)
  }
}
