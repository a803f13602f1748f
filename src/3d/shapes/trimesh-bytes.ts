// A trimesh with its tree and its pieces, as one block of bytes for another thread.
import { KERNEL } from 'kernel-3d'
import { fingerprintOf, fromSection, seal, toSection, unseal } from '../../bridge/sealed-bytes'
import type { MassData } from '../../core/geometry'
import { viewOfBytes } from '../../core/bytes/view'
import { TrimeshGeometry, type TrimeshSource } from './trimesh-geometry'

/** "msh" and a version, which must go up when the sections or `Description` change. */
const MAGIC = 0x6d736801
const OWNER = 'Trimesh.fromBytes'

/** The first section. Then come the vertices, the indices, and the kernel's bytes. */
interface Description extends Omit<TrimeshSource, 'vertices' | 'indices'> {
  readonly isWide: boolean
  readonly mass: MassData | null
}

const OTHER_RELEASE = 'were made by another release of clatter-physics, or are damaged. Make them again with this one.'

const FAULTS = {
  foreign: 'were not made by trimesh.toBytes().',
  'other version': OTHER_RELEASE,
  'other stamp': OTHER_RELEASE,
  damaged: 'are damaged or cut short. Make them again with trimesh.toBytes().',
}

export function bytesOf(geometry: TrimeshGeometry): Uint8Array<ArrayBuffer> {
  const { vertices, indices, ...rest } = geometry.source
  const solid = geometry.concaveSolid
  const mass = solid?.mass
    ? { volume: solid.mass.volume, centre: solid.mass.centre, inertia: solid.mass.inertia }
    : null
  const description: Description = { ...rest, isWide: indices instanceof Uint32Array, mass }
  const encoded = [...geometry.encode(false).map((piece) => piece.geometry), ...(solid?.encoded ?? [])]
  const sections = [toSection(description), vertices, indices]
  return seal([...sections, ...encoded.map((bytes) => new Uint8Array(bytes))], MAGIC, fingerprintOf(KERNEL))
}

export function geometryFrom(given: unknown): TrimeshGeometry {
  const bytes = viewOfBytes(OWNER, given)
  const sections = unseal(bytes, MAGIC, fingerprintOf(KERNEL))
  if (typeof sections === 'string') throw new RangeError(`${OWNER}: these ${bytes.length} bytes ${FAULTS[sections]}`)
  const [description, vertices, indices, ...encoded] = sections
  const { isWide, mass, scale, concave, extent } = fromSection(description) as Description
  const source = {
    vertices: new Float32Array(vertices),
    indices: isWide ? new Uint32Array(indices) : new Int16Array(indices),
    scale,
    concave,
    extent,
  }
  const solid = { mass, encoded: encoded.slice(1) }
  return new TrimeshGeometry(source, { surface: encoded.slice(0, 1), solid: concave ? solid : undefined })
}
