// The part of the saved format that belongs to 3D.
import { ContactMaterial } from '../core/materials/contact-material'
import { Material } from '../core/materials/material'
import { springKind } from '../core/saved/attachments'
import type { Dialect } from '../core/saved/dialect'
import { components, type Field, flag, given, list, number, optional } from '../core/saved/fields'
import { jointKinds } from '../core/saved/joints'
import { asBuilt } from '../core/saved/shapes'
import { GSSolver } from '../core/solver/gs-solver'
import { Body } from './body'
import { GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase } from './broadphases'
import { Character } from './character'
import { ConeTwistConstraint, DistanceConstraint, DragConstraint, HingeConstraint } from './constraints'
import { GearConstraint, GenericConstraint, PulleyConstraint } from './constraints'
import { LockConstraint, PointToPointConstraint, PrismaticConstraint, Spring } from './constraints'
import { Quaternion } from './maths/quaternion'
import { Vec3 } from './maths/vec3'
import { Narrowphase } from './narrowphase'
import { Box, Capsule, ConvexPolyhedron, Cylinder, Heightfield, Particle, Plane, Sphere, Trimesh } from './shapes'
import { SmoothCylinder } from './shapes'
import { heightfieldSchema, movedCorners } from './shapes/saved'
import { RigidVehicle } from './vehicles/rigid-vehicle'
import { vehicleKinds } from './vehicles/saved'

const vector = /* @__PURE__ */ components(Vec3, 'xyz')
const quaternion = /* @__PURE__ */ components(Quaternion, 'xyzw')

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
  Spring,
  RigidVehicle,
}

let made: Dialect | undefined

/** @internal */
export const dialect = (): Dialect => (made ??= makeDialect(CLASSES))

/** @internal */
export function makeDialect(classes: typeof CLASSES): Dialect {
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
    shapes: asBuilt({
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
          ...movedCorners(vector),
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
        heightfieldSchema(),
        (values) => new Heightfield(values.data, values),
        CLASSES.Heightfield,
      ],
      Particle: [Particle, {}, () => new Particle()],
      Plane: [Plane, {}, () => new Plane()],
    }),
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
    attachments: { Spring: springKind(classes.Spring, vector), ...vehicleKinds(classes.RigidVehicle) },
  }
}
