// The engine's classes, as the drop-in uses them.
import { Body, type BodyOptions } from '../../3d/body'
import type { QuaternionLike } from '../../3d/maths/quaternion'
import type { Vec3Like } from '../../3d/maths/vec3'
import { RaycastResult } from '../../3d/raycast-result'
import { Shape } from '../../3d/shapes/shape'
import { bodyCore } from '../../core/body/body'
import { type BodyConventions, CONVENTIONS, NATIVE_BODY } from '../../core/conventions'
import type { Geometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { BUILD } from '../../core/shape'
import type { BareFactory } from '../../core/world/bare-world'

/** A Rapier body's type never follows its mass, and it keeps its angular velocity as it tumbles. */
const RAPIER_BODY: BodyConventions = { ...NATIVE_BODY, couplesMassAndType: false, isGyroscopic: false }

export class EngineBody extends Body {
  constructor(options?: BodyOptions<Vec3Like, QuaternionLike>) {
    super(options)
    bodyCore(this).mayGetClassFields = false
  }

  override get [CONVENTIONS](): BodyConventions {
    return RAPIER_BODY
  }
}

/** A collider's own use of a shape's geometry. It has the collider's material and filters. */
export class OwnedShape<Owner> extends Shape {
  constructor(
    readonly owner: Owner,
    public model: Shape,
  ) {
    super()
    coreOf(this).build()
  }

  override [BUILD](): Geometry | undefined {
    return coreOf(this.model).geometry
  }
}

export const FACTORY: BareFactory = { body: () => new EngineBody(), raycastResult: () => new RaycastResult() }
