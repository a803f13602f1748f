// A scaled use of a mesh or a heightfield: a small record that leans on the tables of the plain one.
import { GeometryField } from './generated/layout'
import { MeshField } from './generated/layout-3d'
import { GeometryBlock } from './geometry-3d-block'
import { dependents } from './shared-blocks'

const SCALED_FIELDS = [GeometryField.centre, GeometryField.halfExtents, MeshField.scale]

export function encodeScaledMesh(source: ArrayBuffer, scale: readonly number[]): ArrayBuffer {
  const block = new GeometryBlock(source.slice(0, MeshField.SIZE))
  const original = new Float32Array(source, 0, MeshField.SIZE >> 2)
  block.setInteger(MeshField.reversal, scale[0] * scale[1] * scale[2] < 0 ? 2 : 0)
  dependents.set(block.bytes, {
    source,
    link({ f32, i32 }, address, sourceAddress) {
      i32[(address + MeshField.toSource) >> 2] = sourceAddress - address
      for (const field of SCALED_FIELDS) {
        scale.forEach((factor, axis) => {
          const value = original[(field >> 2) + axis] * factor
          f32[((address + field) >> 2) + axis] = field === GeometryField.halfExtents ? Math.abs(value) : value
        })
      }
    },
  })
  return block.bytes
}
