// Vectors, tensors and rotations as plain arrays. A matrix is nine numbers, row by row.
import type { Components } from './validate'

/** A vector of either dimension as three numbers. In 2D, a `z` is the user's. */
export function toTriple(vector: Components, axes: number): number[] {
  return [vector.x, vector.y, axes === 3 ? vector.z! : 0]
}

/** M T Mᵀ. */
export function rotateTensor(m: readonly number[], tensor: readonly number[]): number[] {
  const result = [0, 0, 0, 0, 0, 0, 0, 0, 0]
  for (let i = 0; i < 9; i++) {
    const row = i - (i % 3)
    const column = 3 * (i % 3)
    for (let j = 0; j < 9; j++) result[i] += m[row + Math.floor(j / 3)] * tensor[j] * m[column + (j % 3)]
  }
  return result
}

export function rotateVector(m: readonly number[], [x, y, z]: readonly number[]): number[] {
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
