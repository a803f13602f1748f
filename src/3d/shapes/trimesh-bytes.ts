// A trimesh with its tree and its pieces, as one block of bytes for another thread.
import { KERNEL } from 'kernel-3d'
import { seal, unseal } from '../../bridge/sealed-bytes'
import type { MassData } from '../../core/geometry'
import { refuse } from '../../core/validate'
import { TrimeshGeometry, type TrimeshSource } from './trimesh-geometry'

/** "msh" and a version, which must go up when the sections or `Description` change. */
const MAGIC = 0x6d736801
const OWNER = 'Trimesh.fromBytes'

/** The first section. Then come the vertices, the indices, and the kernel's bytes. */
interface Description extends Omit<TrimeshSource, 'vertices' | 'indices'> {
  readonly isWide: boolean
  readonly mass: MassData | null
}

const FAULTS = {
  foreign: 'were not made by trimesh.toBytes().',
  'other release': 'were made by another release of clatter-physics, or are damaged. Make them again with this one.',
  damaged: 'are damaged or cut short. Make them again with trimesh.toBytes().',
}

const write = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value))
const read = <Value>(bytes: ArrayBuffer): Value => JSON.parse(new TextDecoder().decode(bytes))

export function bytesOf(geometry: TrimeshGeometry): Uint8Array<ArrayBuffer> {
  const { vertices, indices, ...rest } = geometry.source
  const solid = geometry.concaveSolid
  const mass = solid?.mass
    ? { volume: solid.mass.volume, centre: solid.mass.centre, inertia: solid.mass.inertia }
    : null
  const description: Description = { ...rest, isWide: indices instanceof Uint32Array, mass }
  const encoded = [...geometry.encode(false).map((piece) => piece.geometry), ...(solid?.encoded ?? [])]
  const sections = [write(description), vertices, indices]
  return seal([...sections, ...encoded.map((bytes) => new Uint8Array(bytes))], MAGIC, KERNEL)
}

/** Also takes the buffers of another realm. */
function viewOf(given: unknown): Uint8Array {
  const isView = ArrayBuffer.isView(given)
  if (!isView && !/ArrayBuffer]$/.test(Object.prototype.toString.call(given)))
    refuse(OWNER, 'bytes', 'a Uint8Array or an ArrayBuffer', given)
  const buffer = isView ? given.buffer : (given as ArrayBuffer)
  if (buffer.byteLength === 0) throw new RangeError(`${OWNER}: the bytes are empty. Have they been transferred away?`)
  return isView ? new Uint8Array(buffer, given.byteOffset, given.byteLength) : new Uint8Array(buffer)
}

export function geometryFrom(given: unknown): TrimeshGeometry {
  const bytes = viewOf(given)
  const sections = unseal(bytes, MAGIC, KERNEL)
  if (typeof sections === 'string') throw new RangeError(`${OWNER}: these ${bytes.length} bytes ${FAULTS[sections]}`)
  const [description, vertices, indices, ...encoded] = sections
  const { isWide, mass, scale, concave, extent } = read<Description>(description)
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
