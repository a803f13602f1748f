import { type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from 'three'
import { Body, type BodyOptions, type Box, type QuaternionLike, type Vec3Like } from '../../3d'
import { coreOf } from '../../core/hidden'
import { MAX_SCALE, MIN_SCALE } from '../../core/limits'
import { checkOptions, refuse } from '../../core/validate'
import {
  bodyRotationOf,
  isUniform,
  localMatrixOf,
  nearestRotation,
  readScale,
  ROUNDING,
  worldMatrixOf,
} from './placement'
import { checkKind, type Fit, FITS, type ShapeKind } from './shape-from-geometry'
import { drawnRangeOf, fingerprintOf, stretched, type Surface, surfaceOf } from './surface'

export interface BodyFromObjectOptions extends Omit<
  BodyOptions<Vec3Like, QuaternionLike>,
  'shape' | 'position' | 'quaternion'
> {
  /** As for `shapeFromGeometry`, and `'hull'` unless given. A function chooses for each mesh, or leaves it out with null. */
  kind?: ShapeKind | ((mesh: Mesh) => ShapeKind | null)
}

const OWNER = 'bodyFromObject'

/** The unscaled shapes of a geometry, which later calls share for as long as neither it nor they have been edited. */
const knownFits = new WeakMap<BufferGeometry, { fingerprint: string; fits: Map<ShapeKind, Fit> }>()

/** The shapes of one geometry, during one call. */
class Fitter {
  private readonly plain: Map<ShapeKind, Fit>
  private readonly baked = new Map<string, Fit>()
  private knownSurface?: Surface

  constructor(private readonly geometry: BufferGeometry) {
    const fingerprint = fingerprintOf(geometry)
    if (knownFits.get(geometry)?.fingerprint !== fingerprint) knownFits.set(geometry, { fingerprint, fits: new Map() })
    this.plain = knownFits.get(geometry)!.fits
  }

  fit(kind: ShapeKind): Fit {
    const known = this.plain.get(kind)
    if (!known || coreOf(known.shape).revision > 0) this.plain.set(kind, FITS[kind](this.surface))
    return this.plain.get(kind)!
  }

  /** With a matrix in its vertices. A sheared box is no box, so it becomes the hull of its corners. */
  fitStretched(kind: ShapeKind, matrix: Matrix4): Fit {
    const key = `${kind} ${matrix.elements.slice(0, 11).map(Math.fround).join()}`
    if (!this.baked.has(key)) {
      const [fit, surface] = kind === 'box' ? [FITS.hull, cornersOf(this.fit(kind))] : [FITS[kind], this.surface]
      this.baked.set(key, fit(stretched(surface, matrix)))
    }
    return this.baked.get(key)!
  }

  private get surface(): Surface {
    return (this.knownSurface ??= surfaceOf(OWNER, this.geometry))
  }
}

function cornersOf({ shape, offset }: Fit): Surface {
  const corners = (shape as Box).convexPolyhedronRepresentation.vertices.flatMap((corner) =>
    corner.vadd(offset).toArray(),
  )
  return { vertices: Float64Array.from(corners), indices: new Uint32Array() }
}

/** A scale of zero, which is how instances are hidden, leaves a point or a line. */
function hasArea(matrix: Matrix4): boolean {
  const [x, y, z] = [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(matrix, axis))
  return [x.clone().cross(y), y.cross(z), z.cross(x)].some((area) => area.lengthSq() !== 0)
}

/** `matrix` takes the geometry to the body's frame. */
function addUse(body: Body, fitter: Fitter, kind: ShapeKind, matrix: Matrix4): void {
  const scale = new Vector3()
  const isSquare = readScale(matrix, scale)
  if (!isSquare && !hasArea(matrix)) return
  const sizes = scale.toArray().map(Math.abs)
  // A scale that `addShape` would refuse goes into the vertices.
  const isInRange = sizes.every((size) => size >= MIN_SCALE && size <= MAX_SCALE)
  if (!isSquare || !isInRange || (kind === 'sphere' && !isUniform(scale))) {
    const { shape, offset } = fitter.fitStretched(kind, matrix)
    return void body.addShape(shape, new Vector3().setFromMatrixPosition(matrix).add(offset))
  }
  // What rounding has made of a scale of one must not cost a scaled copy.
  if (sizes.every((size) => Math.abs(size - 1) <= ROUNDING)) scale.round()
  const { shape, offset } = fitter.fit(kind)
  body.addShape(
    shape,
    new Vector3().copy(offset).applyMatrix4(matrix),
    nearestRotation(matrix, new Quaternion()),
    scale,
  )
}

/** One matrix for each time that it is drawn. */
function usesOf(mesh: Mesh, matrix: Matrix4): Matrix4[] {
  if ('isBatchedMesh' in mesh)
    throw new TypeError('a BatchedMesh cannot be read. Leave it out with a function as kind.')
  const [start, end] = drawnRangeOf(mesh.geometry)
  if (!(end - start >= 3)) return []
  if (!(mesh as InstancedMesh).isInstancedMesh) return [matrix]
  const { count, instanceMatrix } = mesh as InstancedMesh
  return Array.from({ length: Math.min(count, instanceMatrix.count) }, (_, i) =>
    new Matrix4().fromArray(instanceMatrix.array, 16 * i).premultiply(matrix),
  )
}

/** Has an error of the engine's say which mesh it is about. */
function naming(mesh: Mesh, work: () => void): void {
  try {
    work()
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error
    const name = mesh.name ? JSON.stringify(mesh.name) : mesh.id
    throw new (error.constructor as typeof TypeError)(
      `${OWNER}: mesh ${name}: ${error.message.replace(`${OWNER}: `, '')}`,
    )
  }
}

/**
 * One body for an object and the meshes under it, visible or not, placed where the object is in its scene. It has a shape
 * for each mesh or instance, and those of one geometry share theirs. With a mass, its centre of mass is that of its
 * shapes. The other options are a body's. Add it to a world, and call `syncMesh(object, body)` to have the object follow.
 */
export function bodyFromObject(object: Object3D, options: BodyFromObjectOptions = {}): Body {
  if (!object?.isObject3D) refuse(OWNER, 'object', 'a three.js Object3D', object)
  const { kind = 'hull', velocity, ...rest } = checkOptions(OWNER, options)
  if (typeof kind !== 'function') checkKind(OWNER, kind)
  for (const field of ['shape', 'position', 'quaternion'] as const) {
    const value = (rest as BodyOptions)[field]
    if (value !== undefined) refuse(OWNER, `options.${field}`, 'left out, since the object gives it', value)
  }
  const placed = worldMatrixOf(object, new Matrix4())
  const position = new Vector3().setFromMatrixPosition(placed)
  const quaternion = bodyRotationOf(object, worldMatrixOf(object.parent, new Matrix4()), new Quaternion())
  const body = new Body({ ...rest, position, quaternion })

  const fitters = new Map<BufferGeometry, Fitter>()
  const addMesh = (mesh: Mesh, matrix: Matrix4, chosen: ShapeKind): void => {
    const { geometry } = mesh
    for (const use of usesOf(mesh, matrix)) {
      if (!fitters.has(geometry)) fitters.set(geometry, new Fitter(geometry))
      addUse(body, fitters.get(geometry)!, chosen, use)
    }
  }
  const visit = (node: Object3D, matrix: Matrix4): void => {
    const mesh = node as Mesh
    // Wide lines are meshes to three.js, but only a shader knows where they are.
    const isSurface = mesh.isMesh && !('isLineSegments2' in mesh)
    const chosen = !isSurface ? null : typeof kind === 'function' ? kind(mesh) : kind
    if (chosen !== null) naming(mesh, () => addMesh(mesh, matrix, checkKind(OWNER, chosen)))
    for (const child of node.children) visit(child, matrix.clone().multiply(localMatrixOf(child)))
  }
  visit(object, new Matrix4().makeRotationFromQuaternion(quaternion.invert()).multiply(placed.setPosition(0, 0, 0)))

  if (coreOf(body).subShapes.length === 0)
    refuse(OWNER, "the count of the object's meshes", 'above zero', 0, RangeError)
  if (body.type === Body.DYNAMIC && rest.centerOfMass === undefined) body.centerOfMassFromShapes()
  // It is the velocity of the centre, which would have changed as that moved.
  if (velocity !== undefined) body.velocity = velocity
  else body.velocity.setZero()
  return body
}
