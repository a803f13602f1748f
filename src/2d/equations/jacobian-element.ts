import { BodyType, SleepState } from '../../bridge/generated/layout'
import type { Body } from '../body'
import { Vec2 } from '../maths/vec2'

/** One body's half of a row of the Jacobian: the weights of its velocity and of its spin, in the world's frame. */
export class JacobianElement {
  spatial = new Vec2()
  rotational = 0

  multiplyElement(element: JacobianElement): number {
    return this.multiplyVectors(element.spatial, element.rotational)
  }

  multiplyVectors(spatial: Vec2, rotational: number): number {
    return this.spatial.dot(spatial) + this.rotational * rotational
  }

  /** @internal The row that measures the speed of the point at `arm` along `direction`, times `sign`. */
  setPoint(arm: Vec2, direction: Vec2, sign: number): void {
    this.spatial.copy(direction).scale(sign, this.spatial)
    this.rotational = arm.cross(this.spatial)
  }

  /** @internal */
  setZero(): void {
    this.spatial.setZero()
    this.rotational = 0
  }

  /** @internal */
  responseOf(body: Body): JacobianElement {
    response.setZero()
    if (body.type !== BodyType.Dynamic || body.sleepState === SleepState.Sleeping) return response
    body.linearFactor.vmul(this.spatial, response.spatial).scale(body.invMass, response.spatial)
    response.rotational = body.invInertia * body.angularFactor * this.rotational
    return response
  }

  /** @internal */
  gather(body: Body, impulse: number): void {
    const { spatial, rotational } = this.responseOf(body)
    body.vlambda.addScaledVector(impulse, spatial, body.vlambda)
    body.wlambda += impulse * rotational
  }

  /** @internal */
  settle(body: Body, share: number): void {
    body.velocity.addScaledVector(share, body.vlambda, body.velocity)
    body.vlambda.setZero()
    body.angularVelocity += share * body.wlambda
    body.wlambda = 0
  }
}

const response = /* @__PURE__ */ new JacobianElement()
