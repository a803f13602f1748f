import type { Dimension } from '../dimension'
import { coreOf } from '../hidden'
import { quaternionMatrix, rotateTensor, rotateVector } from '../matrices'
import type { MassData } from '../geometry'
import { ORIGIN, type SubShape } from './sub-shape'

/** About a body's centre of mass. */
export interface Inertia {
  /** Along the body's axes, row by row. */
  readonly tensor: readonly number[]
  /** The principal moments. */
  readonly moments: readonly number[]
  /** The quaternion that takes the principal axes to the body's frame. */
  readonly axes: readonly number[]
}

/** How a unit of mass is spread through a body's shapes. */
export interface MassDistribution extends Inertia {
  readonly volume: number
  /** What the shapes weigh, if any has a density of its own, and otherwise zero. */
  readonly mass: number
  /** Where they balance, in the body's frame. */
  readonly centre: readonly number[]
}

/** What it follows from, besides the shapes. */
export interface MassSettings {
  readonly centerOfMass: readonly number[]
  readonly shapeDensity: number
}

export const BODY_AXES: readonly number[] = [0, 0, 0, 1]

/** A half space has no volume to speak of. */
const MAX_VOLUME = 1e36
/** As a share of the sum of the three. */
const NEGLIGIBLE_MOMENT = 1e-12
const MAX_JACOBI_ROTATIONS = 32

/** Jacobi's method: keep turning the axes about the one that clears the largest product of inertia. */
export function diagonalise(tensor: readonly number[]): Omit<Inertia, 'tensor'> {
  const negligible = NEGLIGIBLE_MOMENT * (tensor[0] + tensor[4] + tensor[8])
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
  { centerOfMass, shapeDensity }: MassSettings,
  subShapes: readonly SubShape[],
  dimension: Dimension,
): MassDistribution {
  const parts = subShapes.map(({ shape, scaling }) => coreOf(shape).massData(scaling))
  const volumes = parts.map(({ volume }) => (volume > 0 && volume < MAX_VOLUME ? volume : 0))
  const volume = volumes.reduce((sum, part) => sum + part, 0)
  const densities = subShapes.map(({ shape }) => coreOf(shape).settings.density)
  const masses = volumes.map((part, index) => part * (densities[index] ?? shapeDensity))
  const mass = densities.some((density) => density !== null) ? masses.reduce((sum, part) => sum + part, 0) : 0
  const centre = [0, 0, 0]
  const tensor = [0, 0, 0, 0, 0, 0, 0, 0, 0]
  subShapes.forEach(({ offset, orientation }, index) => {
    const share = mass > 0 ? masses[index] / mass : volume > 0 ? volumes[index] / volume : 1 / subShapes.length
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
  if (dimension.axes === 3) return { volume, mass, centre, tensor, ...diagonalise(tensor) }
  return { volume, mass, centre, tensor: tensor.fill(0, 0, 8), moments: [0, 0, tensor[8]], axes: BODY_AXES }
}

/** What `combine` would give for a lone shape that balances on its origin and whose axes are principal, such as a box. */
function ofSymmetric({ volume, centre, inertia }: MassData, { axes }: Dimension): MassDistribution | null {
  const isSymmetric = !centre[0] && !centre[1] && !centre[2] && !inertia[3] && !inertia[4] && !inertia[5]
  const [x, y, z] = axes === 3 ? inertia : [0, 0, inertia[2]]
  const isSlender = axes === 3 && Math.min(x, y, z) <= NEGLIGIBLE_MOMENT * (x + y + z)
  if (!isSymmetric || isSlender || !(volume > 0 && volume < MAX_VOLUME)) return null
  return { volume, mass: 0, centre: ORIGIN, tensor: [x, 0, 0, 0, y, 0, 0, 0, z], moments: [x, y, z], axes: BODY_AXES }
}

/** Most bodies are one shape at their origin, and equal shapes share their mass data. Null for any other body. */
export function sharedDistributionOf(
  settings: MassSettings,
  subShapes: readonly SubShape[],
  dimension: Dimension,
): MassDistribution | null {
  if (subShapes.length !== 1) return null
  const { shape, offset, orientation, scaling } = subShapes[0]
  if (offset !== ORIGIN || orientation !== dimension.identity || settings.centerOfMass !== ORIGIN) return null
  const core = coreOf(shape)
  const mass: MassData & { centred?: MassDistribution } = core.massData(scaling)
  if (core.settings.density !== null) return null
  return (mass.centred ??= ofSymmetric(mass, dimension) ?? combine(settings, subShapes, dimension))
}

/** The mass is shared between the shapes by density times volume. If that gives none any, it is by volume, or else equally. */
export function distributionOf(
  settings: MassSettings,
  subShapes: readonly SubShape[],
  dimension: Dimension,
): MassDistribution {
  return sharedDistributionOf(settings, subShapes, dimension) ?? combine(settings, subShapes, dimension)
}
