import { checkCallback } from '../checks'
import type { BodyState } from '../dynamics/body-state'
import type { RigidBody } from '../dynamics/rigid-body'
import { JointType, type RigidBodyHandle } from '../enums'
import { HandleSet } from '../handle-set'
import { INSIDE } from '../inside'
import type { JointSettings } from './joint-data'
import * as joints from './joints'
import { JointState } from './joint-state'

type JointClass<Item> = new (state: JointState, handle: number) => Item

export abstract class JointSet<Item extends joints.Joint> extends HandleSet<Item> {
  /** @internal */
  constructor(private readonly bodies: HandleSet<RigidBody>) {
    super()
  }

  forEachJointHandleAttachedToRigidBody(handle: RigidBodyHandle, f: (handle: number) => void): void {
    checkCallback('forEachJointHandleAttachedToRigidBody', f)
    for (const state of [...(this.bodies.get(handle)?.[INSIDE].joints ?? [])] as JointState[])
      if (this.get(state.handle)?.[INSIDE] === state) f(state.handle)
  }

  /** @internal It is not yet in the engine. */
  add(settings: JointSettings, body1: BodyState, body2: BodyState, handle = this.nextHandle): Item {
    if (body1 === body2) throw new RangeError('World: a joint needs two different bodies.')
    const state = new JointState(body1, body2, settings, handle, this.items)
    const joint = new (this.classOf(settings.jointType))(state, handle)
    this.items.set(handle, joint)
    this.nextHandle = handle + 1
    return joint
  }

  /** @internal */
  protected abstract classOf(type: JointType): JointClass<Item>
}

export class ImpulseJointSet extends JointSet<joints.ImpulseJoint> {
  /** @internal */
  protected classOf(type: JointType): JointClass<joints.ImpulseJoint> {
    return [
      joints.RevoluteImpulseJoint,
      joints.FixedImpulseJoint,
      joints.PrismaticImpulseJoint,
      joints.RopeImpulseJoint,
      joints.SpringImpulseJoint,
      joints.SphericalImpulseJoint,
      joints.GenericImpulseJoint,
    ][type]
  }
}

export class MultibodyJointSet extends JointSet<joints.MultibodyJoint> {
  /** @internal */
  protected classOf(type: JointType): JointClass<joints.MultibodyJoint> {
    const units = [joints.RevoluteMultibodyJoint, joints.FixedMultibodyJoint, joints.PrismaticMultibodyJoint]
    return type === JointType.Spherical ? joints.SphericalMultibodyJoint : (units[type] ?? joints.MultibodyJoint)
  }
}
