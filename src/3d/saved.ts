// The part of the saved format that belongs to 3D.
import { coreOf } from '../core/hidden'
import { ContactMaterial } from '../core/materials/contact-material'
import { Material } from '../core/materials/material'
import type { Dialect } from '../core/saved/dialect'
import { components, type Field, flag, given, list, number, optional } from '../core/saved/fields'
import { jointKinds } from '../core/saved/joints'
import { GSSolver } from '../core/solver/gs-solver'
import { Body } from './body'
import { GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase } from './broadphases'
import { Character } from './character'
import { ConeTwistConstraint, DistanceConstraint, DragConstraint, HingeConstraint } from './constraints'
import { GearConstraint, GenericConstraint, PulleyConstraint } from './constraints'
import { LockConstraint, PointToPointConstraint, PrismaticConstraint } from './constraints'
import { Quaternion } from './maths/quaternion'
import { Vec3 } from './maths/vec3'
import { Narrowphase } from './narrowphase'
import { Box, Capsule, ConvexPolyhedron, Cylinder, Heightfield, Particle, Plane, Sphere, Trimesh } from './shapes'
import { SmoothCylinder } from './shapes'

const vector = /* @__PURE__ */ components(Vec3, 'xyz')
const quaternion = /* @__PURE__ */ components(Quaternion, 'xyzw')

/** A cylinder's vertices are in the file only if they have been moved. */
const movedVertices = (): Field => ({
  ...list(vector),
  get({ radiusTop, radiusBottom, height, numSegments, vertices }: Cylinder) {
    const usual = new Cylinder(radiusTop, radiusBottom, height, numSegments).vertices
    const isUsual =
      vertices.length === usual.length && usual.every((vertex, at) => vertex.almostEquals(vertices[at], 0))
    return isUsual ? undefined : vertices
  },
  set: (cylinder: Cylinder, vertices) => Object.assign(cylinder, { vertices }).update(),
})

/** The classes for which a drop-in has subclasses. */
const CLASSES = {
  Body,
  Material,
  ContactMaterial,
  GSSolver,
  Narrowphase,
  TreeBroadphase,
  SAPBroadphase,
  GridBroadphase,
  NaiveBroadphase,
  Sphere,
  Box,
  Cylinder,
  ConvexPolyhedron,
  Trimesh,
  Heightfield,
  Particle,
  Plane,
  DistanceConstraint,
}

/** @internal */
export function dialect(classes = CLASSES): Dialect {
  const { Body, Material, ContactMaterial, GSSolver, Narrowphase, DistanceConstraint } = classes
  const { TreeBroadphase, SAPBroadphase, GridBroadphase, NaiveBroadphase } = classes
  const { Sphere, Box, Cylinder, ConvexPolyhedron, Trimesh, Heightfield, Particle, Plane } = classes
  const size = given(number)
  const numbers = given(list(number))
  const rows = given(list(numbers))
  const convexRadius: Field = {
    ...optional(number, 0),
    set: (shape: Box, radius) => void (radius !== 0 && Object.assign(shape, { convexRadius: radius }).update()),
  }
  const holes: Field = {
    ...optional(list(list(number, 2)), []),
    get: (field: Heightfield) => coreOf(field).geometry.grid.listHoles(),
    set: (field: Heightfield, cells: number[][]) => cells.forEach(([xi, yi]) => field.setHole(xi, yi, true)),
  }
  return {
    axes: 3,
    vector,
    angular: vector,
    rotation: ['quaternion', optional(quaternion, [0, 0, 0, 1])],
    Body,
    Character,
    Material,
    ContactMaterial,
    GSSolver,
    Narrowphase,
    broadphases: { Tree: TreeBroadphase, SAP: SAPBroadphase, Grid: GridBroadphase, Naive: NaiveBroadphase },
    shapes: {
      Sphere: [Sphere, { radius: size }, ({ radius }) => new Sphere(radius)],
      Box: [Box, { halfExtents: given(vector), convexRadius }, ({ halfExtents }) => new Box(halfExtents)],
      Capsule: [Capsule, { radius: size, length: size }, ({ radius, length }) => new Capsule(radius, length)],
      Cylinder: [
        Cylinder,
        {
          radiusTop: size,
          radiusBottom: size,
          height: size,
          numSegments: size,
          vertices: movedVertices(),
          convexRadius,
        },
        (values) => new Cylinder(values.radiusTop, values.radiusBottom, values.height, values.numSegments),
      ],
      SmoothCylinder: [
        SmoothCylinder,
        { radiusTop: size, radiusBottom: size, height: size, convexRadius },
        (values) => new SmoothCylinder(values.radiusTop, values.radiusBottom, values.height),
      ],
      ConvexPolyhedron: [
        ConvexPolyhedron,
        { vertices: given(list(vector)), faces: rows, convexRadius },
        (values) => new ConvexPolyhedron(values),
        CLASSES.ConvexPolyhedron,
      ],
      Trimesh: [
        Trimesh,
        {
          vertices: numbers,
          indices: numbers,
          scale: { ...optional(vector, [1, 1, 1]), set: (mesh, scale) => mesh.setScale(scale) },
          concave: given(optional(flag, false)),
        },
        ({ vertices, indices, concave = false }) => new Trimesh(vertices, indices, { concave }),
        CLASSES.Trimesh,
      ],
      Heightfield: [
        Heightfield,
        { data: rows, elementSize: size, holes },
        (values) => new Heightfield(values.data, values),
      ],
      Particle: [Particle, {}, () => new Particle()],
      Plane: [Plane, {}, () => new Plane()],
    },
    joints: jointKinds(vector, {
      PointToPoint: PointToPointConstraint,
      Distance: DistanceConstraint,
      Drag: DragConstraint,
      Hinge: HingeConstraint,
      Lock: LockConstraint,
      Prismatic: PrismaticConstraint,
      ConeTwist: ConeTwistConstraint,
      Generic: GenericConstraint,
      Gear: GearConstraint,
      Pulley: PulleyConstraint,
    }),
  }
}
