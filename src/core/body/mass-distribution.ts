import type { Dimension } from '../dimension'
import { coreOf } from '../hidden'
import { quaternionMatrix, rotateTensor, rotateVector } from '../matrices'
import type { MassData } from '../geometry'
import { ORIGIN, type SubShape } from './sub-shape'

/** How a unit of mass is spread through a body's shapes. */
export interface MassDistribution {
  readonly volume: number
  /** The centroid, in the body's frame. */
  readonly centre: readonly number[]
  /** The diagonal of the inertia tensor about the body's centre of mass. */
  readonly diagonal: readonly number[]
  /** The principal moments. */
  readonly moments: readonly number[]
  /** The quaternion that takes the principal axes to the body's frame. */
  readonly axes: readonly number[]
}

/** What it follows from, besides the shapes. */
export interface MassSettings {
  readonly centerOfMass: readonly number[]
}

export const BODY_AXES: readonly number[] = [0, 0, 0, 1]

/** A half space has no volume to speak of. */
const MAX_VOLUME = 1e36
const MAX_JACOBI_ROTATIONS = 32

/** Jacobi's method: keep turning the axes about the one that clears the largest product of inertia. */
function diagonalise(tensor: readonly number[]): Pick<MassDistribution, 'moments' | 'axes'> {
  const negligible = 1e-12 * (tensor[0] + tensor[4] + tensor[8])
  let axes = BODY_AXES
  let rotated = tensor
  for (let round = 0; round < MAX_JACOBI_ROTATIONS; round++) {
    const products = [rotated[5], rotated[6], rotated[1]].map(Math.abs)
    const k = products.indexOf(Math.max(...products))
    if (!(products[k] > negligible)) break
    const i = (k + 1) % 3
    const j = (k + 2) % 3
    // cot 2θ gives tan θ, and that gives tan θ/2, which is all that a quaternion needs.
    const cotangent = (rotated[4 * i] - rotated[4 * j]) / (2 * rotated[3 * i + j])
    const tangent = (cotangent < 0 ? -1 : 1) / (Math.abs(cotangent) + Math.sqrt(cotangent * cotangent + 1))
    const half = tangent / (1 + Math.sqrt(1 + tangent * tangent))
    const next = [0, 0, 0, axes[3] - half * axes[k]]
    next[k] = axes[k] + half * axes[3]
    next[i] = axes[i] + half * axes[j]
    next[j] = axes[j] - half * axes[i]
    const length = Math.sqrt(1 + half * half)
    axes = next.map((component) => component / length)
    rotated = rotateTensor(quaternionMatrix([-axes[0], -axes[1], -axes[2], axes[3]]), tensor)
  }
  // A row of particles has no inertia along itself, and rounding must not make that a tiny one.
  return { moments: [rotated[0], rotated[4], rotated[8]].map((moment) => (moment > negligible ? moment : 0)), axes }
}

function combine(
  { centerOfMass }: MassSettings,
  subShapes: readonly SubShape[],
  dimension: Dimension,
): MassDistribution {
  const parts = subShapes.map(({ shape }) => coreOf(shape).massData())
  const volumes = parts.map(({ volume }) => (volume > 0 && volume < MAX_VOLUME ? volume : 0))
  const volume = volumes.reduce((sum, part) => sum + part, 0)
  const centre = [0, 0, 0]
  const tensor = [0, 0, 0, 0, 0, 0, 0, 0, 0]
  subShapes.forEach(({ offset, orientation }, index) => {
    const share = volume > 0 ? volumes[index] / volume : 1 / subShapes.length
    const matrix = dimension.matrixOf(orientation)
    const [xx, yy, zz, xy, yz, zx] = parts[index].inertia
    const own = rotateTensor(matrix, [xx, xy, zx, xy, yy, yz, zx, yz, zz])
    const centroid = rotateVector(matrix, parts[index].centre)
    const arm = centroid.map((component, i) => component + (offset[i] - centerOfMass[i]))
    const armSquared = arm[0] * arm[0] + arm[1] * arm[1] + arm[2] * arm[2]
    for (let i = 0; i < 3; i++) {
      centre[i] += share * (centroid[i] + offset[i])
      // The parallel axis theorem.
      for (let j = 0; j < 3; j++)
        tensor[3 * i + j] += share * (own[3 * i + j] + (i === j ? armSquared : 0) - arm[i] * arm[j])
    }
  })
  if (dimension.axes === 3)
    return { volume, centre, diagonal: [tensor[0], tensor[4], tensor[8]], ...diagonalise(tensor) }
  const diagonal = [0, 0, tensor[8]]
  return { volume, centre, diagonal, moments: diagonal, axes: BODY_AXES }
}

/** The mass is shared between the shapes by volume, or equally if none has any. */
export function distributionOf(
  settings: MassSettings,
  subShapes: readonly SubShape[],
  dimension: Dimension,
): MassDistribution {
  const first = subShapes[0]
  if (subShapes.length !== 1 || first.offset !== ORIGIN || first.orientation !== dimension.identity) {
    return combine(settings, subShapes, dimension)
  }
  if (settings.centerOfMass !== ORIGIN) return combine(settings, subShapes, dimension)
  // Most bodies are one shape at their origin, and equal shapes share their mass data.
  const mass: MassData & { centred?: MassDistribution } = coreOf(first.shape).massData()
  return (mass.centred ??= combine(settings, subShapes, dimension))
}
