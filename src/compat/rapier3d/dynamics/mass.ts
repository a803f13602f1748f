// Mass, centre and inertia, as Rapier adds them up.
import { coreOf } from '../../../core/hidden'
import { quaternionMatrix, rotateTensor, rotateVector } from '../../../core/matrices'
import { ShapeType } from '../enums'
import { type Part, partsOf } from '../geometry/parts'
import type { ShapeFields } from '../geometry/shape-fields'
import type { Rotation, Vector } from '../maths'
import { isZero, type Pose } from '../pose'

export interface Mass {
  readonly mass: number
  readonly centre: readonly number[]
  /** About the centre, row by row. */
  readonly tensor: readonly number[]
}

/** What a description says when it gives all of that outright. */
export interface GivenMass {
  mass: number
  centerOfMass: Vector
  principalAngularInertia: Vector
  angularInertiaLocalFrame: Rotation
}

export const NO_MASS: Mass = { mass: 0, centre: [0, 0, 0], tensor: [0, 0, 0, 0, 0, 0, 0, 0, 0] }

const WITHOUT_VOLUME = [ShapeType.HalfSpace, ShapeType.HeightField, ShapeType.Triangle, ShapeType.RoundTriangle]

export const matrixOf = ({ x, y, z, w }: Rotation): number[] => quaternionMatrix([x, y, z, w])

export function givenMass({ mass, centerOfMass, principalAngularInertia, angularInertiaLocalFrame }: GivenMass): Mass {
  const { x, y, z } = principalAngularInertia
  return {
    mass,
    centre: [centerOfMass.x, centerOfMass.y, centerOfMass.z],
    tensor: rotateTensor(matrixOf(angularInertiaLocalFrame), [x, 0, 0, 0, y, 0, 0, 0, z]),
  }
}

/** The same distribution of another mass. */
export function withMass({ mass, centre, tensor }: Mass, wanted: number): Mass {
  return { mass: wanted, centre, tensor: tensor.map((element) => (mass > 0 ? element * (wanted / mass) : 0)) }
}

export function placedMass(own: Mass, { translation, rotation }: Pose): Mass {
  // A rotation whose x, y and z are zero turns nothing.
  if (isZero(translation) && isZero(rotation)) return own
  const matrix = matrixOf(rotation)
  const [x, y, z] = rotateVector(matrix, own.centre)
  const centre = [x + translation.x, y + translation.y, z + translation.z]
  return { mass: own.mass, centre, tensor: rotateTensor(matrix, own.tensor) }
}

/** By the parallel axis theorem: I = Σ Iᵢ + mᵢ (|rᵢ|² 1 − rᵢ rᵢᵀ), with r from the common centre. */
export function sumOfMasses(parts: readonly Mass[]): Mass {
  if (parts.length < 2) return parts[0] ?? NO_MASS
  const sum = (term: (part: Mass) => number): number => parts.reduce((total, part) => total + term(part), 0)
  const mass = sum((part) => part.mass)
  const centre = [0, 1, 2].map((axis) => (mass > 0 ? sum((part) => part.mass * part.centre[axis]) / mass : 0))
  const tensor = [...NO_MASS.tensor]
  for (const part of parts) {
    const arm = part.centre.map((component, axis) => component - centre[axis])
    const squared = arm[0] * arm[0] + arm[1] * arm[1] + arm[2] * arm[2]
    for (let i = 0; i < 3; i++) {
      for (let j = 0; j < 3; j++)
        tensor[3 * i + j] += part.tensor[3 * i + j] + part.mass * ((i === j ? squared : 0) - arm[i] * arm[j])
    }
  }
  return { mass, centre, tensor }
}

/** At a density of 1. A round shape's border has no mass, and programs tune their impulses to that. */
export function massOfShape(fields: ShapeFields, parts?: readonly Part[]): Mass {
  const { type, shapes, positions, rotations, borderRadius } = fields
  if (WITHOUT_VOLUME.includes(type)) return NO_MASS
  if (type === ShapeType.Compound) {
    const placed = (shape: ShapeFields, i: number): Mass =>
      placedMass(massOfShape(shape), { translation: positions[i], rotation: rotations[i] })
    return sumOfMasses(shapes.map(placed))
  }
  const [part] = parts && !borderRadius ? parts : partsOf({ ...fields, borderRadius: 0 })
  if (!part) return NO_MASS
  const { volume, centre, inertia } = coreOf(part.shape).massData()
  const [xx, yy, zz, xy, yz, zx] = inertia.map((element) => element * volume)
  return { mass: volume, centre, tensor: [xx, xy, zx, xy, yy, yz, zx, yz, zz] }
}
