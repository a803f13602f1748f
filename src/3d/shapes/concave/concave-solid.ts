// What a concave mesh is on a dynamic body. Each half of it is worked out when first needed.
import type { TriangleMesh } from '../../../bridge/geometry-3d-mesh'
import type { MassData } from '../../../core/geometry'
import { RecentValues } from '../../../core/recent-values'
import type { Hull } from '../geometry/hull'
import { encodeUnlabelled, type Pieces } from '../mesh-geometry'
import { decompose } from './decompose'
import { Solid } from './solid'
import { solidMass } from './solid-mass'

export interface ConcaveSolid extends Pieces {
  /** Null if the triangles make no possible solid. */
  readonly mass: MassData | null
}

/** Programs often make the same prop anew for each body. Meshes of up to so many triangles then share the work. */
const MAX_SHARED_TRIANGLES = 8192
const recent = /* @__PURE__ */ new RecentValues<ConcaveSolid>(16)

class LazySolid implements ConcaveSolid {
  private solid: Solid | undefined
  private knownMass?: MassData | null
  private knownHulls?: readonly Hull[]
  private knownBytes?: readonly ArrayBuffer[]

  constructor(mesh: TriangleMesh) {
    this.solid = Solid.of(mesh)
  }

  get mass(): MassData | null {
    if (this.knownMass === undefined) this.knownMass = (this.solid && solidMass(this.solid)) ?? null
    return this.knownMass
  }

  get hulls(): readonly Hull[] {
    if (this.knownHulls) return this.knownHulls
    this.knownHulls = this.solid ? decompose(this.solid) : []
    // The solid is far larger than what comes of it, so it is finished with now.
    this.knownMass = this.mass
    this.solid = undefined
    return this.knownHulls
  }

  get encoded(): readonly ArrayBuffer[] {
    return (this.knownBytes ??= this.hulls.map(encodeUnlabelled))
  }
}

export function concaveSolidOf(mesh: TriangleMesh): ConcaveSolid {
  if (mesh.indices.length > 3 * MAX_SHARED_TRIANGLES) return new LazySolid(mesh)
  const key = [mesh.indices.length].concat(Array.from(mesh.indices), Array.from(mesh.positions))
  return recent.get(key) ?? recent.add(key, new LazySolid(mesh))
}
