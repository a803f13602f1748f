// Where an object is in its scene, and how that divides into a body's pose and a stretch that no body can have.
import { Matrix3, Matrix4, type Object3D, type Quaternion, Vector3 } from 'three'

/** Lengths and angles that differ by this share are the same. Instances' matrices have only 32 bits. */
export const ROUNDING = 2e-6
const MAX_POLAR_ROUNDS = 40

const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()]
const [scratch, linear, inverse] = [new Matrix4(), new Matrix3(), new Matrix3()]

/** As it would be drawn now. Its `matrixWorld` is as of the last frame, or was never worked out. */
export function worldMatrixOf(object: Object3D | null, target: Matrix4): Matrix4 {
  target.identity()
  for (let node = object; node; node = node.parent) {
    if (node.matrixWorldAutoUpdate === false) return target.premultiply(node.matrixWorld)
    target.premultiply(localMatrixOf(node))
  }
  return target
}

export function localMatrixOf(object: Object3D): Matrix4 {
  if (object.matrixAutoUpdate) object.updateMatrix()
  return object.matrix
}

/** Whether its frame is the scene's, as that of most parents is. It multiplies nothing, so it may miss some. */
export function isUnmoved(object: Object3D | null): boolean {
  for (let node = object; node; node = node.parent) {
    if (node.matrixWorldAutoUpdate === false) return isIdentity(node.matrixWorld)
    const { position: p, quaternion: q, scale: s } = node
    const isPlain = node.matrixAutoUpdate
      ? !(p.x || p.y || p.z || q.x || q.y || q.z) && s.x === 1 && s.y === 1 && s.z === 1
      : isIdentity(node.matrix)
    if (!isPlain) return false
  }
  return true
}

function isIdentity({ elements }: Matrix4): boolean {
  for (let i = 0; i < 16; i++) if (elements[i] !== (i % 5 === 0 ? 1 : 0)) return false
  return true
}

/** Writes the length of each axis, with x negative for a mirror image. False if they are not at right angles, or one is zero. */
export function readScale(matrix: Matrix4, scale: Vector3): boolean {
  matrix.extractBasis(x, y, z)
  const determinant = matrix.determinant()
  scale.set((determinant < 0 ? -1 : 1) * x.length(), y.length(), z.length())
  if (determinant === 0) return false
  for (const axis of [x, y, z]) axis.normalize()
  return Math.max(Math.abs(x.dot(y)), Math.abs(y.dot(z)), Math.abs(z.dot(x))) <= ROUNDING
}

export function isUniform({ x, y, z }: Vector3): boolean {
  return Math.max(Math.abs(Math.abs(x) - y), Math.abs(z - y)) <= ROUNDING * y
}

/**
 * The R of M = R U with U symmetric, which is the rotation nearest to M. A mirror image is first mirrored back in x.
 * Higham's iteration takes the mean of a matrix and its inverse transpose, each scaled to the size of the other.
 */
export function nearestRotation(matrix: Matrix4, target: Quaternion): Quaternion {
  const determinant = matrix.determinant()
  if (!determinant) return target.identity()
  const { elements } = linear.setFromMatrix4(matrix)
  if (determinant < 0) for (let i = 0; i < 3; i++) elements[i] = -elements[i]
  const squareOf = (values: number[]): number => values.reduce((sum, value) => sum + value * value, 0)
  for (let round = 0, change = 1; change > 1e-24 && round < MAX_POLAR_ROUNDS; round++) {
    const other = inverse.copy(linear).invert().transpose().elements
    const factor = Math.sqrt(Math.sqrt(squareOf(other) / squareOf(elements)))
    change = 0
    for (let i = 0; i < 9; i++) {
      const mean = (elements[i] * factor + other[i] / factor) / 2
      change += (mean - elements[i]) * (mean - elements[i])
      elements[i] = mean
    }
  }
  return target.setFromRotationMatrix(scratch.setFromMatrix3(linear)).normalize()
}

/** The same turn, seen in a mirror across x. */
export const mirrorTurn = (turn: Quaternion): Quaternion => turn.set(turn.x, -turn.y, -turn.z, turn.w)

const unmirrored = new Matrix4()

/**
 * The rotation of a body that stands for an object. It leaves out the mirrors of the object's own `scale` and of its
 * parent, so that under a plain parent it is the object's `quaternion`. `syncMesh` does the reverse.
 */
export function bodyRotationOf(object: Object3D, parentMatrix: Matrix4, target: Quaternion): Quaternion {
  const local = localMatrixOf(object)
  const parentSign = parentMatrix.determinant() < 0 ? -1 : 1
  if (local.determinant() === 0) {
    const own = object.quaternion.clone()
    return nearestRotation(parentMatrix, target).multiply(parentSign < 0 ? mirrorTurn(own) : own)
  }
  const signOf = (factor: number): number => (factor < 0 ? -1 : 1)
  const { scale } = object
  x.set(parentSign * signOf(scale.x), signOf(scale.y), signOf(scale.z))
  return nearestRotation(unmirrored.multiplyMatrices(parentMatrix, local).scale(x), target)
}
