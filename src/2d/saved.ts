// The part of the saved format that belongs to 2D.
import { ContactMaterial } from '../core/materials/contact-material'
import { Material } from '../core/materials/material'
import { springKind } from '../core/saved/attachments'
import type { Dialect } from '../core/saved/dialect'
import { components, flag, given, list, number, optional } from '../core/saved/fields'
import { jointKinds } from '../core/saved/joints'
import { asBuilt } from '../core/saved/shapes'
import { GSSolver } from '../core/solver/gs-solver'
import { Body } from './body'
import { GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase } from './broadphases'
import { Character } from './character'
import { DistanceConstraint, DragConstraint, HingeConstraint, LockConstraint } from './constraints'
import { GearConstraint, GenericConstraint, PulleyConstraint } from './constraints'
import { PointToPointConstraint, PrismaticConstraint, Spring, WheelConstraint } from './constraints'
import { Vec2 } from './maths/vec2'
import { Narrowphase } from './narrowphase'
import { Box, Capsule, Chain, Circle, Plane, Polygon } from './shapes'

let made: Dialect | undefined

/** @internal */
export const dialect = (): Dialect => (made ??= makeDialect())

function makeDialect(): Dialect {
  const vector = components(Vec2, 'xy')
  const size = given(number)
  const vertices = given(list(vector))
  return {
    axes: 2,
    vector,
    angular: number,
    rotation: ['angle', optional(number, 0)],
    Body,
    Character,
    Material,
    ContactMaterial,
    GSSolver,
    Narrowphase,
    broadphases: { Tree: TreeBroadphase, SAP: SAPBroadphase, Grid: GridBroadphase, Naive: NaiveBroadphase },
    shapes: asBuilt({
      Circle: [Circle, { radius: size }, ({ radius }) => new Circle(radius)],
      Box: [Box, { halfExtents: given(vector) }, ({ halfExtents }) => new Box(halfExtents)],
      Capsule: [Capsule, { radius: size, length: size }, ({ radius, length }) => new Capsule(radius, length)],
      Polygon: [Polygon, { vertices, radius: optional(size, 0) }, (values) => new Polygon(values.vertices, values)],
      Chain: [
        Chain,
        { vertices, closed: given(optional(flag, false)) },
        (values) => new Chain(values.vertices, values),
      ],
      Plane: [Plane, {}, () => new Plane()],
    }),
    joints: jointKinds(vector, {
      PointToPoint: PointToPointConstraint,
      Distance: DistanceConstraint,
      Drag: DragConstraint,
      Hinge: HingeConstraint,
      Lock: LockConstraint,
      Prismatic: PrismaticConstraint,
      Wheel: WheelConstraint,
      Generic: GenericConstraint,
      Gear: GearConstraint,
      Pulley: PulleyConstraint,
    }),
    attachments: { Spring: springKind(Spring, vector) },
  }
}
