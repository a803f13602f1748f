// What a batch draws for a shape: its surface or its edges, as it is or in a mirror.
import { BufferAttribute, BufferGeometry, EdgesGeometry } from 'three'
import { Heightfield, Plane, type Shape, Trimesh } from '../../3d'
import { geometryFromShape } from './geometry-from-shape'

/** In degrees. Triangles that meet at less than this are one face. */
const FLAT_ANGLE = 0.5
/** three.js finds edges by vertices that are equal to four decimals, so they are first brought to about this size. */
const EDGE_SEARCH_SIZE = 10

/** three.js has no instanced lines. So each edge is a triangle with two corners the same, for a wireframe material. */
function edgesOf(shape: Shape, surface: BufferGeometry): BufferGeometry {
  // A mesh's triangles are worth seeing, even where they lie flat.
  if (shape instanceof Trimesh || shape instanceof Heightfield || shape instanceof Plane) return surface
  const factor = EDGE_SEARCH_SIZE / (shape.boundingSphereRadius || 1)
  const lines = new EdgesGeometry(surface.scale(factor, factor, factor), FLAT_ANGLE)
  const { position } = lines.scale(1 / factor, 1 / factor, 1 / factor).attributes
  const corners = new Uint32Array(1.5 * position.count).map((_, i) => 2 * Math.floor(i / 3) + Math.min(i % 3, 1))
  return new BufferGeometry().setAttribute('position', position).setIndex(new BufferAttribute(corners, 1))
}

/** Across x, and wound so that its front is still outside. An instance whose own matrix mirrored would be inside out. */
function mirror(geometry: BufferGeometry): BufferGeometry {
  const { index } = geometry
  const corners = new Uint32Array((index ?? geometry.attributes.position).count).map((_, i) => {
    const opposite = i + 2 - 2 * (i % 3)
    return index ? index.getX(opposite) : opposite
  })
  return geometry.scale(-1, 1, 1).setIndex(new BufferAttribute(corners, 1))
}

export function batchGeometry(shape: Shape, isMirrored: boolean, isWireframe: boolean): BufferGeometry {
  const surface = isMirrored ? mirror(geometryFromShape(shape)) : geometryFromShape(shape)
  return isWireframe ? edgesOf(shape, surface) : surface
}
