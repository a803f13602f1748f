import { RowKind } from '../../bridge/generated/layout'
import { DEFINITION, type JointDefinition } from '../../core/joints/definition'
import { NO_LIMITS } from '../../core/joints/joint-limits'
import { LINEAR_MOTOR } from '../../core/joints/motor'
import {
  SliderBase,
  type SliderOptions,
  sliderRows,
  type SliderSettings,
  translationOf,
} from '../../core/joints/slider'
import { hiddenSetting, savedLimits, savedMotor } from '../../core/saved/joint-fields'
import { dimension } from '../dimension'
import type { Quaternion } from '../maths/quaternion'
import { Vec3, type Vec3Like } from '../maths/vec3'
import { relativeRotation, savedRotation } from './frames'
import { PRISMATIC_EQUATIONS } from './joint-equations'
import type { Types } from './types'

export type PrismaticConstraintOptions<Vector extends Vec3Like = Vec3> = SliderOptions<Vector>

interface PrismaticSettings extends SliderSettings<Types> {
  /** Took `bodyA`'s frame to `bodyB`'s when it was made. */
  rotationAToB: Quaternion
}

const PRISMATIC: JointDefinition<Types, PrismaticSettings> = {
  dimension,
  settings: (bodyA, bodyB) => ({
    collideConnected: false,
    axisA: new Vec3(1, 0, 0),
    limits: NO_LIMITS,
    motor: LINEAR_MOTOR,
    rotationAToB: relativeRotation(bodyB, bodyA),
  }),

  // With e₀ along A's axis and e₁, e₂ across it: (pB − pA) · e₁ = 0 and (pB − pA) · e₂ = 0.
  // With fᵢ the same three as B had them at rest: e₀ · f₁ = 0, e₁ · f₂ = 0 and e₂ · f₀ = 0.
  rows(slider) {
    const { axisA: direction, rotationAToB } = slider.settings
    const frame = [direction.unit(), new Vec3(), new Vec3()]
    frame[0].tangents(frame[1], frame[2])
    return sliderRows(slider, [
      ...frame.slice(1).map((axisA) => ({ kind: RowKind.Slide, axisA })),
      ...frame.map((axisA, i) => {
        const referenceA = frame[(i + 1) % 3]
        return { kind: RowKind.Align, axisA, axisB: rotationAToB.vmult(referenceA), referenceA }
      }),
    ])
  },
  coordinate: { read: translationOf },

  saved: (common, vector, fields) => ({
    ...common,
    axisA: vector,
    restRotation: hiddenSetting<PrismaticSettings>('rotationAToB', savedRotation(fields)),
    limits: savedLimits(),
    motor: savedMotor(),
  }),
  equations: PRISMATIC_EQUATIONS,
}

/** Lets `bodyB` slide along an axis of `bodyA`, turned as it was at the start. */
export class PrismaticConstraint extends SliderBase<Types> {
  /** @internal */
  override get [DEFINITION](): JointDefinition<Types, PrismaticSettings> {
    return PRISMATIC
  }
}
