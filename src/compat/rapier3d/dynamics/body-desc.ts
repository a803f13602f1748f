import { MAX_DOMINANCE, MAX_FACTOR, MAX_INERTIA, MAX_MASS } from '../../../core/limits'
import { checkNumber } from '../../../core/validate'
import {
  amount,
  type Check,
  checkFields,
  type Checks,
  editFields,
  flag,
  integer,
  number,
  offset,
  position,
  rotation,
  vector,
  velocity,
} from '../checks'
import { RigidBodyType } from '../enums'
import { type Rotation, RotationOps, type Vector, VectorOps } from '../maths'
import type { GivenMass } from './mass'

/** @internal All of a description but its `userData`. The mass is what the body has beyond its colliders'. */
export interface BodySettings extends GivenMass {
  status: RigidBodyType
  enabled: boolean
  translation: Vector
  rotation: Rotation
  linvel: Vector
  angvel: Vector
  massOnly: boolean
  translationsEnabledX: boolean
  translationsEnabledY: boolean
  translationsEnabledZ: boolean
  rotationsEnabledX: boolean
  rotationsEnabledY: boolean
  rotationsEnabledZ: boolean
  gravityScale: number
  linearDamping: number
  angularDamping: number
  canSleep: boolean
  sleeping: boolean
  dominanceGroup: number
  ccdEnabled: boolean
  softCcdPrediction: number
  additionalSolverIterations: number
  additionalPgsIterations: number
}

const moments: Check<Vector> = (owner, field, value) => {
  const copy = vector(MAX_INERTIA)(owner, field, value)
  checkNumber(owner, `each moment of ${field}`, Math.min(copy.x, copy.y, copy.z), 0)
  return copy
}

/** @internal */
export const MASS_CHECKS: Checks<GivenMass> = {
  mass: number(0, MAX_MASS),
  centerOfMass: offset,
  principalAngularInertia: moments,
  angularInertiaLocalFrame: rotation,
}

/** @internal */
export const BODY_CHECKS: Checks<BodySettings> = {
  ...MASS_CHECKS,
  status: integer(0, RigidBodyType.KinematicVelocityBased),
  enabled: flag,
  translation: position,
  rotation,
  linvel: velocity,
  angvel: velocity,
  massOnly: flag,
  translationsEnabledX: flag,
  translationsEnabledY: flag,
  translationsEnabledZ: flag,
  rotationsEnabledX: flag,
  rotationsEnabledY: flag,
  rotationsEnabledZ: flag,
  gravityScale: number(-MAX_FACTOR, MAX_FACTOR),
  linearDamping: amount,
  angularDamping: amount,
  canSleep: flag,
  sleeping: flag,
  dominanceGroup: integer(-MAX_DOMINANCE, MAX_DOMINANCE),
  ccdEnabled: flag,
  softCcdPrediction: amount,
  additionalSolverIterations: amount,
  additionalPgsIterations: amount,
}

const edit = (desc: RigidBodyDesc, edits: Partial<BodySettings>): RigidBodyDesc =>
  editFields('RigidBodyDesc', BODY_CHECKS, desc, edits)

/** What `world.createRigidBody` makes a body of. One description may serve for many. */
export class RigidBodyDesc {
  enabled = true
  translation = VectorOps.zeros()
  rotation = RotationOps.identity()
  linvel = VectorOps.zeros()
  angvel = VectorOps.zeros()
  /** On top of the colliders'. With `massOnly` it is spread as theirs is, and otherwise as the next three say. */
  mass = 0
  massOnly = false
  centerOfMass = VectorOps.zeros()
  principalAngularInertia = VectorOps.zeros()
  angularInertiaLocalFrame = RotationOps.identity()
  /** Along the world's axes. */
  translationsEnabledX = true
  translationsEnabledY = true
  translationsEnabledZ = true
  rotationsEnabledX = true
  rotationsEnabledY = true
  rotationsEnabledZ = true
  gravityScale = 1
  /** Rates, per second. */
  linearDamping = 0
  angularDamping = 0
  canSleep = true
  sleeping = false
  dominanceGroup = 0
  /** A kinematic body with it sweeps even a long way to its next pose. A dynamic one always has continuous collision. */
  ccdEnabled = false
  /** These three are only read back: a body takes the substeps and the margins that it needs. */
  softCcdPrediction = 0
  additionalSolverIterations = 0
  additionalPgsIterations = 0
  userData?: unknown

  constructor(public status: RigidBodyType) {}

  static dynamic(): RigidBodyDesc {
    return new RigidBodyDesc(RigidBodyType.Dynamic)
  }

  static fixed(): RigidBodyDesc {
    return new RigidBodyDesc(RigidBodyType.Fixed)
  }

  static kinematicPositionBased(): RigidBodyDesc {
    return new RigidBodyDesc(RigidBodyType.KinematicPositionBased)
  }

  static kinematicVelocityBased(): RigidBodyDesc {
    return new RigidBodyDesc(RigidBodyType.KinematicVelocityBased)
  }

  /** @deprecated Use `dynamic`. */
  static newDynamic(): RigidBodyDesc {
    return RigidBodyDesc.dynamic()
  }

  /** @deprecated Use `fixed`. */
  static newStatic(): RigidBodyDesc {
    return RigidBodyDesc.fixed()
  }

  /** @deprecated Use `kinematicPositionBased`. */
  static newKinematicPositionBased(): RigidBodyDesc {
    return RigidBodyDesc.kinematicPositionBased()
  }

  /** @deprecated Use `kinematicVelocityBased`. */
  static newKinematicVelocityBased(): RigidBodyDesc {
    return RigidBodyDesc.kinematicVelocityBased()
  }

  setTranslation(x: number, y: number, z: number): RigidBodyDesc {
    return edit(this, { translation: { x, y, z } })
  }

  setRotation(rot: Rotation): RigidBodyDesc {
    return edit(this, { rotation: rot })
  }

  setLinvel(x: number, y: number, z: number): RigidBodyDesc {
    return edit(this, { linvel: { x, y, z } })
  }

  setAdditionalMass(mass: number): RigidBodyDesc {
    return edit(this, { mass, massOnly: true })
  }

  setAdditionalMassProperties(
    mass: number,
    centerOfMass: Vector,
    principalAngularInertia: Vector,
    angularInertiaLocalFrame: Rotation,
  ): RigidBodyDesc {
    return edit(this, { mass, centerOfMass, principalAngularInertia, angularInertiaLocalFrame, massOnly: false })
  }

  enabledTranslations(x: boolean, y: boolean, z: boolean): RigidBodyDesc {
    return edit(this, { translationsEnabledX: x, translationsEnabledY: y, translationsEnabledZ: z })
  }

  /** @deprecated Use `enabledTranslations`. */
  restrictTranslations(x: boolean, y: boolean, z: boolean): RigidBodyDesc {
    return this.enabledTranslations(x, y, z)
  }

  lockTranslations(): RigidBodyDesc {
    return this.enabledTranslations(false, false, false)
  }

  enabledRotations(x: boolean, y: boolean, z: boolean): RigidBodyDesc {
    return edit(this, { rotationsEnabledX: x, rotationsEnabledY: y, rotationsEnabledZ: z })
  }

  /** @deprecated Use `enabledRotations`. */
  restrictRotations(x: boolean, y: boolean, z: boolean): RigidBodyDesc {
    return this.enabledRotations(x, y, z)
  }

  lockRotations(): RigidBodyDesc {
    return this.enabledRotations(false, false, false)
  }

  setAngvel(angvel: Vector): RigidBodyDesc {
    return edit(this, { angvel })
  }

  setEnabled(enabled: boolean): RigidBodyDesc {
    return edit(this, { enabled })
  }

  setGravityScale(gravityScale: number): RigidBodyDesc {
    return edit(this, { gravityScale })
  }

  setLinearDamping(linearDamping: number): RigidBodyDesc {
    return edit(this, { linearDamping })
  }

  setAngularDamping(angularDamping: number): RigidBodyDesc {
    return edit(this, { angularDamping })
  }

  setCanSleep(canSleep: boolean): RigidBodyDesc {
    return edit(this, { canSleep })
  }

  setSleeping(sleeping: boolean): RigidBodyDesc {
    return edit(this, { sleeping })
  }

  setDominanceGroup(dominanceGroup: number): RigidBodyDesc {
    return edit(this, { dominanceGroup })
  }

  setCcdEnabled(ccdEnabled: boolean): RigidBodyDesc {
    return edit(this, { ccdEnabled })
  }

  setSoftCcdPrediction(softCcdPrediction: number): RigidBodyDesc {
    return edit(this, { softCcdPrediction })
  }

  setAdditionalSolverIterations(additionalSolverIterations: number): RigidBodyDesc {
    return edit(this, { additionalSolverIterations })
  }

  setAdditionalPgsIterations(additionalPgsIterations: number): RigidBodyDesc {
    return edit(this, { additionalPgsIterations })
  }

  setUserData(data?: unknown): RigidBodyDesc {
    this.userData = data
    return this
  }
}

/** @internal */
export const USUAL_BODY: Readonly<BodySettings> = checkFields('', BODY_CHECKS, RigidBodyDesc.fixed())
