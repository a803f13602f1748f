import { encodeHull } from '../../bridge/geometry-3d'
import type { TriangleMesh } from '../../bridge/geometry-3d-mesh'
import type { EncodedShape, MassData } from '../../core/shape'
import { NO_COLLIDERS } from './dimensions'
import { type Hull, hullOf } from './geometry/hull'
import { polytopeMass, symmetricMass } from './geometry/mass'
import { meshMass } from './geometry/mesh'
import { pointsOf } from './geometry/points'

/** What worlds need of one state of a mesh. Each thing is worked out when it is first asked for. */
export class MeshSolid {
  #mesh?: TriangleMesh
  #hull?: Hull | null
  #mass?: MassData
  #still?: readonly EncodedShape[]
  #moving?: readonly EncodedShape[]

  constructor(
    private readonly makeMesh: () => TriangleMesh,
    private readonly encodeSurface: (mesh: TriangleMesh) => ArrayBuffer,
    private readonly size: number,
  ) {}

  get mesh(): TriangleMesh {
    return (this.#mesh ??= this.makeMesh())
  }

  /** On a dynamic body it collides as its convex hull, while queries still see its triangles. */
  encode(dynamic: boolean): readonly EncodedShape[] {
    this.#still ??= this.mesh.solid.length ? [{ geometry: this.encodeSurface(this.mesh) }] : NO_COLLIDERS
    const hull = dynamic && this.#convexHull()
    if (!hull) return this.#still
    return (this.#moving ??= [
      {
        geometry: encodeHull(
          hull,
          polytopeMass(hull).centre,
          hull.faces.map(() => -1),
        ),
        surface: this.#still[0].geometry,
      },
    ])
  }

  /** Of the solid that it encloses, or of its hull if it is open. */
  massData(): MassData {
    if (!this.mesh.solid.length) return symmetricMass(0, 0, 0, 0)
    this.#mass ??= meshMass(this.mesh, this.size)
    if (this.#mass) return this.#mass
    const hull = this.#convexHull()
    return (this.#mass = hull ? polytopeMass(hull) : symmetricMass(0, 0, 0, 0))
  }

  #convexHull(): Hull | null {
    if (this.#hull === undefined) this.#hull = (this.mesh.solid.length && hullOf(pointsOf(this.mesh.positions))) || null
    return this.#hull
  }
}
