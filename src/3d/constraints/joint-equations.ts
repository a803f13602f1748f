// The equations, as cannon has them, that stand for the rows of each joint.
import { coreOf } from '../../core/hidden'
import type { JointEquations, JointSettings, JointState } from '../../core/joints/definition'
import { distanceEquations, pointEquations, sliderEquations } from '../../core/joints/equations/shared'
import { cos } from '../../core/trig'
import { ContactEquation } from '../equations/contact-equation'
import { Equation } from '../equations/equation'
import { ConeEquation, RotationalEquation } from '../equations/rotational-equation'
import { RotationalMotorEquation } from '../equations/rotational-motor-equation'
import type { Vec3 } from '../maths/vec3'
import { type LockAxis, referencesAlongTangents, RIGHT_ANGLES } from './frames'
import type { Types } from './types'

type EquationsWith<Settings> = JointEquations<Types, JointSettings<Types> & Settings>
type Axes = Record<'axisA' | 'axisB', Vec3>

function makeRotational({ bodyA, bodyB, settings: { maxForce } }: JointState<Types>): RotationalEquation {
  return new RotationalEquation(bodyA, bodyB, { maxForce })
}

/** a · b = cos maxAngle, where that has been moved from a right angle. */
function cosineOf(equation: Equation): number | undefined {
  return equation instanceof RotationalEquation && equation.maxAngle !== Math.PI / 2
    ? cos(equation.maxAngle)
    : undefined
}

export const POINT_EQUATIONS = /* @__PURE__ */ pointEquations<Types>(ContactEquation, 3)
export const DISTANCE_EQUATIONS = /* @__PURE__ */ distanceEquations<Types>(ContactEquation)
export const PRISMATIC_EQUATIONS = /* @__PURE__ */ sliderEquations<Types>(Equation, 5, Equation)

export const HINGE_EQUATIONS: EquationsWith<Axes> = /* @__PURE__ */ pointEquations(ContactEquation, 3, {
  make: (joint) => [
    makeRotational(joint),
    makeRotational(joint),
    new RotationalMotorEquation(joint.bodyA, joint.bodyB),
  ],
  aim({ bodyA, bodyB, settings }, [first, second, motor]: (Equation & Axes)[]) {
    bodyA.vectorToWorldFrame(settings.axisA.unit(), motor.axisA).tangents(first.axisA, second.axisA)
    bodyB.vectorToWorldFrame(settings.axisB.unit(), motor.axisB)
    first.axisB.copy(motor.axisB)
    second.axisB.copy(motor.axisB)
  },
  targetOf: cosineOf,
})

export const LOCK_EQUATIONS: EquationsWith<Record<LockAxis, Vec3>> = /* @__PURE__ */ pointEquations(
  ContactEquation,
  3,
  {
    make: (joint) => RIGHT_ANGLES.map(() => makeRotational(joint)),
    aim({ bodyA, bodyB, settings }, equations: RotationalEquation[]) {
      RIGHT_ANGLES.forEach(([a, b], i) => {
        bodyA.vectorToWorldFrame(settings[a], equations[i].axisA)
        bodyB.vectorToWorldFrame(settings[b], equations[i].axisB)
      })
    },
    targetOf: cosineOf,
  },
)

export const CONE_TWIST_EQUATIONS: EquationsWith<Axes & { angle: number; twistAngle: number }> =
  /* @__PURE__ */ pointEquations(ContactEquation, 3, {
    make(joint) {
      const cone = new ConeEquation(joint.bodyA, joint.bodyB, { maxForce: joint.settings.maxForce, maxAngle: 0 })
      // Both only close their angle.
      return [cone, makeRotational(joint)].map((limit) => Object.assign(limit, { maxForce: 0 }))
    },
    aim({ bodyA, bodyB, settings: { axisA, axisB, angle, twistAngle } }, [cone, twist]: RotationalEquation[]) {
      const frame = referencesAlongTangents(axisA, axisB)
      bodyA.vectorToWorldFrame(frame.axisA, cone.axisA)
      bodyB.vectorToWorldFrame(frame.axisB, cone.axisB)
      bodyA.vectorToWorldFrame(frame.referenceA, twist.axisA)
      bodyB.vectorToWorldFrame(frame.referenceB, twist.axisB)
      const isFree = axisA.isZero() || axisB.isZero()
      coreOf(cone).settings.maxAngle = isFree ? Math.PI : Math.min(angle, Math.PI)
      coreOf(twist).settings.maxAngle = isFree ? Math.PI : Math.min(twistAngle, Math.PI)
    },
    aimsMaxAngle: true,
  })
