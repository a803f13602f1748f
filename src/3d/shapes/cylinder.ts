import type { Geometry } from '../../core/geometry'
import { coreOf } from '../../core/hidden'
import { BUILD } from '../../core/shape'
import { checkInteger, checkNumber, POSITIVE } from '../../core/validate'
import { Vec3 } from '../maths/vec3'
import { checkLength } from './checks'
import { ConvexPolyhedron } from './convex-polyhedron'
import type { Point } from './geometry/points'
import { type Dimensions, facesOf, stretchedPrism, verticesOf } from './prism'
import { SHAPE_TYPES } from './shape'

const MAX_SEGMENTS = 4096

const makeVertex = (x: number, y: number, z: number): Vec3 => new Vec3(x, y, z)

function checkDimensions({ radiusTop, radiusBottom, height, numSegments }: Cylinder): Dimensions {
  checkLength('Cylinder', 'radiusTop', radiusTop)
  checkLength('Cylinder', 'radiusBottom', radiusBottom)
  checkNumber('Cylinder', 'radiusTop or radiusBottom', radiusTop || radiusBottom, POSITIVE)
  checkLength('Cylinder', 'height', height)
  checkInteger('Cylinder', 'numSegments', numSegments, 3, MAX_SEGMENTS)
  return [radiusTop, radiusBottom, height, numSegments]
}

/** Whether its vertices and faces are still those that its dimensions gave. */
function isUnedited({ vertices, faces }: Cylinder, dimensions: Dimensions): boolean {
  const usualVertices = verticesOf(dimensions, makeVertex)
  const usualFaces = facesOf(dimensions[3])
  const isUsualFace = (face: number[], i: number): boolean =>
    faces[i]?.length === face.length && face.every((corner, at) => corner === faces[i][at])
  return (
    vertices?.length === usualVertices.length &&
    faces?.length === usualFaces.length &&
    usualVertices.every(({ x, y, z }, i) => x === vertices[i]?.x && y === vertices[i].y && z === vertices[i].z) &&
    usualFaces.every(isUsualFace)
  )
}

/** A prism along y, with `numSegments` flat sides. With one radius of zero it is a cone. */
export class Cylinder extends ConvexPolyhedron {
  radiusTop: number
  radiusBottom: number
  height: number
  numSegments: number
  /** What its vertices were made from. Only `BUILD` uses it, which is never called through a Proxy. */
  #built: Dimensions | null = null

  constructor(radiusTop = 1, radiusBottom = 1, height = 1, numSegments = 8) {
    super()
    this.type = SHAPE_TYPES.CYLINDER
    this.radiusTop = radiusTop
    this.radiusBottom = radiusBottom
    this.height = height
    this.numSegments = numSegments
    coreOf(this).build('radiusTop', 'radiusBottom', 'height', 'numSegments')
  }

  /** @internal New dimensions replace the vertices. Otherwise edits to the vertices stand. */
  override [BUILD](): Geometry<Point> {
    // The base class's constructor builds it once while it is empty.
    if (!(#built in (this as object))) return super[BUILD]()
    const dimensions = checkDimensions(this)
    const isResized = !this.#built?.every((value, at) => value === dimensions[at])
    if (!isResized && !isUnedited(this, dimensions)) return super[BUILD]()
    const { vertices, faces } = this
    if (isResized) {
      this.vertices = verticesOf(dimensions, makeVertex)
      this.faces = facesOf(dimensions[3])
    }
    try {
      const prism = this.convexRadius === 0 ? stretchedPrism(dimensions) : undefined
      if (prism) this.faceNormals = prism.normals.map((normal) => new Vec3(normal[0], normal[1], normal[2]))
      const geometry = prism ?? super[BUILD]()
      this.#built = dimensions
      return geometry
    } catch (error) {
      Object.assign(this, { vertices, faces })
      throw error
    }
  }
}
