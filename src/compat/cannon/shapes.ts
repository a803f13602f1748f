// The drop-in's shapes: those of `/3d`, except that they mend or ignore bad input, with a warning.
import { Vec3, type Vec3Like } from '../../3d/maths/vec3'
import * as engine from '../../3d/shapes'
import { MAX_LENGTH } from '../../3d/shapes/checks'
import { ownAccessors } from '../../core/class-fields'
import { coreOf, PrivateFieldsOn } from '../../core/hidden'
import type { ShapeCore } from '../../core/shape'
import { ignoreWrites, standForParent, warnOnce } from './leniency'
import { isCoordinate, makeLenient, nearestCoordinate, nearestLength, warnOfMending } from './mending'
import { addBoxMembers, addPlaneMembers, addPolyhedronMembers, addTrimeshMembers } from './shape-members'
import { clockwiseNormal } from './shape-members'

export { Heightfield } from './heightfield'
export type {} from './shape-members'

/** Gives the core of a sphere the radius that its accessor shows. */
class LiveRadius extends PrivateFieldsOn {
  #radius: number

  constructor(core: ShapeCore, radius: number) {
    super(core)
    this.#radius = radius
  }

  /** A sphere's radius takes effect without a call, as it does in cannon-es. */
  static readonly descriptor: PropertyDescriptor & ThisType<Sphere> = {
    configurable: true,
    get(): number | undefined {
      const core: object = coreOf(this)
      return #radius in core ? core.#radius : undefined
    },
    set(value: number): void {
      const core: object = coreOf(this)
      // The first write is the constructor's, which goes on to check it.
      if (!(#radius in core)) return void new LiveRadius(coreOf(this), value)
      if (value === core.#radius) return
      if (!(value >= 0 && value <= MAX_LENGTH)) return warnOnce(`Sphere: radius must be at least 0, got ${value}.`)
      core.#radius = Number(value)
      this.update()
    },
  }
}

export class Sphere extends engine.Sphere {
  static {
    makeLenient(this)
    standForParent(this)
    Object.defineProperty(this.prototype, 'radius', LiveRadius.descriptor)
  }

  constructor(radius = 1) {
    try {
      super(radius)
    } catch (error) {
      if (radius < 0) throw error
      warnOfMending(error)
      super(nearestLength(radius))
    }
    exposeRadius(this)
  }
}

const exposeRadius = ownAccessors(Sphere.prototype, ['radius'])

export type Box = engine.Box
export const Box: typeof engine.Box & { prototype: Box } = class Box extends engine.Box {
  static {
    makeLenient(this)
    standForParent(this)
    addBoxMembers()
  }

  constructor(halfExtents: Vec3Like, options?: engine.RoundingOptions) {
    try {
      super(halfExtents, options)
    } catch (error) {
      if (halfExtents == null) throw error
      warnOfMending(error)
      super(new Vec3(nearestLength(halfExtents.x), nearestLength(halfExtents.y), nearestLength(halfExtents.z)))
    }
  }
}

export type Cylinder = engine.Cylinder
export const Cylinder: typeof engine.Cylinder &
  Pick<typeof ConvexPolyhedron, 'computeNormal'> & { prototype: Cylinder } = class Cylinder extends engine.Cylinder {
  static {
    makeLenient(this)
    standForParent(this)
  }

  constructor(radiusTop = 1, radiusBottom = 1, height = 1, numSegments = 8) {
    try {
      super(radiusTop, radiusBottom, height, numSegments)
    } catch (error) {
      if (radiusTop < 0 || radiusBottom < 0) throw error
      warnOfMending(error)
      super(
        nearestLength(radiusTop),
        nearestLength(radiusBottom),
        nearestLength(height),
        Math.min(Math.max(Math.ceil(nearestLength(numSegments)), 3), 256),
      )
    }
  }

  /** The normal of a triangle's clockwise side. */
  static computeNormal(a: Vec3Like, b: Vec3Like, c: Vec3Like, target: Vec3): void {
    clockwiseNormal(a, b, c, target)
  }
}

export class ConvexPolyhedron extends engine.ConvexPolyhedron {
  static {
    makeLenient(this)
    standForParent(this)
    addPolyhedronMembers()
  }

  constructor(options?: engine.ConvexPolyhedronOptions<Vec3Like>) {
    try {
      super(options)
    } catch (error) {
      warnOfMending(error)
      super(hullOf(Array.isArray(options) ? options : (options?.vertices ?? [])))
    }
  }

  /** The normal of a triangle's clockwise side. */
  static computeNormal(a: Vec3Like, b: Vec3Like, c: Vec3Like, target: Vec3): void {
    clockwiseNormal(a, b, c, target)
  }
}

/** Empty if the points that are usable have no hull. */
function hullOf(vertices: Vec3Like[]): engine.ConvexPolyhedronOptions {
  try {
    const points = Array.from(vertices, (point) => [point?.x, point?.y, point?.z]).filter((point) =>
      point.every(isCoordinate),
    )
    return engine.ConvexPolyhedron.fromPoints(points.flat().map(Number))
  } catch {
    return {}
  }
}

export class Trimesh extends engine.Trimesh {
  static {
    makeLenient(this)
    standForParent(this)
    addTrimeshMembers()
    ignoreWrites(engine.Trimesh, ['normals'])
  }

  constructor(vertices: ArrayLike<number>, indices?: ArrayLike<number> | null, options?: engine.TrimeshOptions) {
    const settings = { concave: !!options?.concave }
    try {
      super(vertices, indices, settings)
    } catch (error) {
      warnOfMending(error)
      const given = Array.from(vertices ?? [])
      const isVertex = (index: number): boolean =>
        Number.isInteger(index) && [0, 1, 2].every((k) => isCoordinate(given[3 * index + k]))
      const corners = Array.from(indices ?? given.keys(), Number)
      const whole = corners.filter((_, at) => [0, 1, 2].every((k) => isVertex(corners[at - (at % 3) + k])))
      super(given.slice(0, given.length - (given.length % 3)).map(nearestCoordinate), whole, settings)
    }
  }

  /** The normal of a triangle's clockwise side. */
  static computeNormal(a: Vec3Like, b: Vec3Like, c: Vec3Like, target: Vec3): void {
    clockwiseNormal(a, b, c, target)
  }
}

export class Plane extends engine.Plane {
  static {
    makeLenient(this)
    standForParent(this)
    addPlaneMembers()
  }
}

export class Particle extends engine.Particle {
  static {
    makeLenient(this)
    standForParent(this)
  }
}
