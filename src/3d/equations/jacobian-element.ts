import { BodyType, SleepState } from '../../bridge/generated/layout'
import type { Body } from '../body'
import { Vec3 } from '../maths/vec3'

/** One body's half of a row of the Jacobian: the weights of its velocity and of its spin, in the world's frame. */
export class JacobianElement {
  spatial = new Vec3()
  rotational = new Vec3()

  multiplyElement(element: JacobianElement): number {
    return this.multiplyVectors(element.spatial, element.rotational)
  }

  multiplyVectors(spatial: Vec3, rotational: Vec3): number {
    return this.spatial.dot(spatial) + this.rotational.dot(rotational)
  }

  /** @internal The row that measures the speed of the point at `arm` along `direction`, times `sign`. */
  setPoint(arm: Vec3, direction: Vec3, sign: number): void {
    this.spatial.copy(direction).scale(sign, this.spatial)
    arm.cross(this.spatial, this.rotational)
  }

  /** @internal */
  setZero(): void {
    this.spatial.setZero()
    this.rotational.setZero()
  }

  /** @internal */
  responseOf(body: Body): JacobianElement {
    response.setZero()
    if (body.type !== BodyType.Dynamic || body.sleepState === SleepState.Sleeping) return response
    body.linearFactor.vmul(this.spatial, response.spatial).scale(body.invMass, response.spatial)
    body.invInertiaWorld.vmult(this.rotational, response.rotational).vmul(body.angularFactor, response.rotational)
    return response
  }

  /** @internal */
  gather(body: Body, impulse: number): void {
    const { spatial, rotational } = this.responseOf(body)
    body.vlambda.addScaledVector(impulse, spatial, body.vlambda)
    body.wlambda.addScaledVector(impulse, rotational, body.wlambda)
  }

  /** @internal */
  settle(body: Body, share: number): void {
    body.velocity.addScaledVector(share, body.vlambda, body.velocity)
    body.vlambda.setZero()
    body.angularVelocity.addScaledVector(share, body.wlambda, body.angularVelocity)
    body.wlambda.setZero()
  }
}

const response = /* @__PURE__ */ new JacobianElement()
