import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from 'three'
import type { Body, QuaternionLike, Vec3Like } from '../../3d'
import { refuse } from '../../core/validate'
import { bodyRotationOf, isUniform, isUnmoved, localMatrixOf, mirrorTurn, nearestRotation } from './placement'
import { readScale, worldMatrixOf } from './placement'

const UNIT_SCALE = new Vector3(1, 1, 1)
const [position, rotation, scale, matrix] = [new Vector3(), new Quaternion(), new Vector3(), new Matrix4()]
const [parentMatrix, toParent, stretch, turn] = [new Matrix4(), new Matrix4(), new Matrix4(), new Quaternion()]

/** The objects whose `matrixAutoUpdate` was switched off here. */
const sheared = new WeakSet<Object3D>()

/** Writes a pose into a matrix. */
export function compose(at: Vec3Like, { x, y, z, w }: QuaternionLike, target: Matrix4): Matrix4 {
  return target.compose(position.set(at.x, at.y, at.z), rotation.set(x, y, z, w), UNIT_SCALE)
}

/** Writes to `stretch` what is left of an object's matrix in the scene once a body's pose is taken out. */
function readStretch(object: Object3D, parent: Matrix4): void {
  stretch.makeRotationFromQuaternion(bodyRotationOf(object, parent, turn).invert())
  stretch.multiply(parent).multiply(localMatrixOf(object)).setPosition(0, 0, 0)
}

function placeUnder(parent: Matrix4, object: Object3D, at: Vec3Like, orientation: QuaternionLike): void {
  if (parent.determinant() === 0) return
  // Under a parent that is stretched unevenly, only a shear keeps the shape of an object that turns.
  const isEven = readScale(parent, scale) && isUniform(scale)
  const isMirrored = scale.x < 0
  if (isEven && sheared.delete(object)) object.matrixAutoUpdate = true
  const writesMatrix = (!isEven || !object.matrixAutoUpdate) && localMatrixOf(object).determinant() !== 0
  toParent.copy(parent).invert()
  compose(at, orientation, matrix)
  if (writesMatrix) {
    readStretch(object, parent)
    object.matrix.multiplyMatrices(toParent, matrix).multiply(stretch)
    if (object.matrixAutoUpdate) sheared.add(object)
    object.matrixAutoUpdate = false
    object.matrixWorldNeedsUpdate = true
  }
  nearestRotation(parent, turn).invert().multiply(rotation)
  object.quaternion.copy(isMirrored ? mirrorTurn(turn) : turn)
  object.position.copy(position.applyMatrix4(toParent))
}

/**
 * Puts an object at a body's interpolated pose in the scene, whatever its parents are. It keeps its size and its shape.
 * Under a parent with an uneven scale that takes its `matrix`, so `matrixAutoUpdate` is switched off while it is there.
 */
export function syncMesh(object: Object3D, body: Body): void {
  const { interpolatedPosition: at, interpolatedQuaternion: orientation } = body
  if (isUnmoved(object.parent) && object.matrixAutoUpdate !== false) {
    object.position.copy(at)
    object.quaternion.set(orientation.x, orientation.y, orientation.z, orientation.w)
  } else placeUnder(worldMatrixOf(object.parent, parentMatrix), object, at, orientation)
  // three.js turns and scales it about its pivot, which moves its origin.
  const { pivot } = object
  if (pivot)
    object.position.sub(pivot).add(position.copy(pivot).multiply(object.scale).applyQuaternion(object.quaternion))
}

/**
 * Shows one instance for each body, at its interpolated pose in the scene, wherever the mesh is. `scales` may give each
 * one's scale, on top of that of the mesh and its parents.
 */
export function syncInstances(mesh: InstancedMesh, bodies: readonly Body[], scales?: readonly Vec3Like[]): void {
  const room = mesh.instanceMatrix.count
  if (bodies.length > room) {
    refuse('syncInstances', 'bodies.length', `at most the mesh's ${room} instances`, bodies.length, RangeError)
  }
  const isPlaced = !isUnmoved(mesh)
  if (isPlaced) {
    worldMatrixOf(mesh, toParent).invert()
    readStretch(mesh, worldMatrixOf(mesh.parent, parentMatrix))
  }
  for (let i = 0; i < bodies.length; i++) {
    compose(bodies[i].interpolatedPosition, bodies[i].interpolatedQuaternion, matrix)
    if (isPlaced) matrix.premultiply(toParent).multiply(stretch)
    mesh.setMatrixAt(i, scales?.[i] ? matrix.scale(scale.copy(scales[i])) : matrix)
  }
  mesh.count = bodies.length
  mesh.instanceMatrix.needsUpdate = true
  // three.js culls by these, and works them out again when they are null.
  mesh.boundingSphere = mesh.boundingBox = null
}
