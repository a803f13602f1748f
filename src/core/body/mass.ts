import type { MassData } from '../shape'
import type { Space } from '../vocabulary'
import { ORIGIN, type Placement } from './placement'

/** How a unit of mass is spread through a body's shapes. */
export interface Distribution {
  readonly volume: number
  /** The centroid, in the body's frame. */
  readonly centre: readonly number[]
  /** The diagonal of the inertia tensor about the body's origin. */
  readonly diagonal: readonly number[]
  /** The principal moments. */
  readonly moments: readonly number[]
  /** The quaternion that takes the principal axes to the body's frame. */
  readonly axes: readonly number[]
}

export const BODY_AXES: readonly number[] = [0, 0, 0, 1]

/** A half space has no volume to speak of. */
const MAX_VOLUME = 1e36
const MAX_JACOBI_TURNS = 32

/** Matrices are nine numbers, row by row. Returns M T Mᵀ. */
export function turnTensor(m: readonly number[], tensor: readonly number[]): number[] {
  const result = [0, 0, 0, 0, 0, 0, 0, 0, 0]
  for (let i = 0; i < 9; i++) {
    const row = i - (i % 3)
    const column = 3 * (i % 3)
    for (let j = 0; j < 9; j++) result[i] += m[row + Math.floor(j / 3)] * tensor[j] * m[column + (j % 3)]
  }
  return result
}

export function turnVector(m: readonly number[], [x, y, z]: readonly number[]): number[] {
  return [m[0] * x + m[1] * y + m[2] * z, m[3] * x + m[4] * y + m[5] * z, m[6] * x + m[7] * y + m[8] * z]
}

/** The quaternion need not be of unit length. */
export function quaternionMatrix([x, y, z, w]: readonly number[]): number[] {
  const s = 2 / (x * x + y * y + z * z + w * w || 1)
  // prettier-ignore
  return [
    1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w),
    s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w),
    s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y),
  ]
}

/** Jacobi's method: keep turning the axes about the one that clears the largest product of inertia. */
function diagonalise(tensor: readonly number[]): Pick<Distribution, 'moments' | 'axes'> {
  const negligible = 1e-12 * (tensor[0] + tensor[4] + tensor[8])
  let axes = BODY_AXES
  let seen = tensor
  for (let turn = 0; turn < MAX_JACOBI_TURNS; turn++) {
    const products = [seen[5], seen[6], seen[1]].map(Math.abs)
    const k = products.indexOf(Math.max(...products))
    if (!(products[k] > negligible)) break
    const i = (k + 1) % 3
    const j = (k + 2) % 3
    // cot 2θ gives tan θ, and that gives tan θ/2, which is all that a quaternion needs.
    const cotangent = (seen[4 * i] - seen[4 * j]) / (2 * seen[3 * i + j])
    const tangent = (cotangent < 0 ? -1 : 1) / (Math.abs(cotangent) + Math.sqrt(cotangent * cotangent + 1))
    const half = tangent / (1 + Math.sqrt(1 + tangent * tangent))
    const next = [0, 0, 0, axes[3] - half * axes[k]]
    next[k] = axes[k] + half * axes[3]
    next[i] = axes[i] + half * axes[j]
    next[j] = axes[j] - half * axes[i]
    const length = Math.sqrt(1 + half * half)
    axes = next.map((component) => component / length)
    seen = turnTensor(quaternionMatrix([-axes[0], -axes[1], -axes[2], axes[3]]), tensor)
  }
  // A row of particles has no inertia along itself, and rounding must not make that a tiny one.
  return { moments: [seen[0], seen[4], seen[8]].map((moment) => (moment > negligible ? moment : 0)), axes }
}

function combine(placements: readonly Placement[], space: Space): Distribution {
  const parts = placements.map(({ shape }) => shape.massData())
  const volumes = parts.map(({ volume }) => (volume > 0 && volume < MAX_VOLUME ? volume : 0))
  const volume = volumes.reduce((sum, part) => sum + part, 0)
  const centre = [0, 0, 0]
  const tensor = [0, 0, 0, 0, 0, 0, 0, 0, 0]
  placements.forEach(({ offset, orientation }, index) => {
    const share = volume > 0 ? volumes[index] / volume : 1 / placements.length
    const matrix = space.matrixOf(orientation)
    const [xx, yy, zz, xy, yz, zx] = parts[index].inertia
    const own = turnTensor(matrix, [xx, xy, zx, xy, yy, yz, zx, yz, zz])
    const arm = turnVector(matrix, parts[index].centre).map((component, i) => component + offset[i])
    const armSquared = arm[0] * arm[0] + arm[1] * arm[1] + arm[2] * arm[2]
    for (let i = 0; i < 3; i++) {
      centre[i] += share * arm[i]
      // The parallel axis theorem.
      for (let j = 0; j < 3; j++)
        tensor[3 * i + j] += share * (own[3 * i + j] + (i === j ? armSquared : 0) - arm[i] * arm[j])
    }
  })
  if (space.axes === 3) return { volume, centre, diagonal: [tensor[0], tensor[4], tensor[8]], ...diagonalise(tensor) }
  const diagonal = [0, 0, tensor[8]]
  return { volume, centre, diagonal, moments: diagonal, axes: BODY_AXES }
}

/** The mass is shared between the shapes by volume, or equally if none has any. */
export function distributionOf(placements: readonly Placement[], space: Space): Distribution {
  const first = placements[0]
  if (placements.length !== 1 || first.offset !== ORIGIN || first.orientation !== space.noOrientation) {
    return combine(placements, space)
  }
  // Most bodies are one shape at their origin, and equal shapes share their mass data.
  const mass: MassData & { centred?: Distribution } = first.shape.massData()
  return (mass.centred ??= combine(placements, space))
}
