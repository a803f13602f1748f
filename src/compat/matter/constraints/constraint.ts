import type { Body } from '../bodies/body'
import { Vector } from '../geometry/vector'
import { Common } from '../support/common'
import type { Loose } from '../support/loose'
import { createFields, stateOf } from './fields'

export interface IConstraintRenderDefinition {
  visible?: boolean
  lineWidth?: number
  strokeStyle?: string
  /** Draws a dot at each end. */
  anchors?: boolean
  type?: 'line' | 'pin' | 'spring'
}

/** Keeps two points a distance apart. Any field may be written at any time. */
export interface Constraint {
  id: number
  type: string
  label: string
  plugin: Loose
  render: IConstraintRenderDefinition
  bodyA: Body | null
  bodyB: Body | null
  /** With a body, an offset from its position that turns with it. Without one, a point in the world. */
  pointA: Vector
  pointB: Vector
  length: number
  /** From 0 to 1, whatever the masses. From 0.7 on it is rigid. */
  stiffness: number
  /** From 0 to about 0.1. */
  damping: number
  /** From 0 to 1: the share of its torque that is left out. */
  angularStiffness: number
}

export type IConstraintDefinition = Partial<Constraint>

const HAS_DEFAULT = new Set(['length', 'stiffness', 'damping', 'angularStiffness', 'pointA', 'pointB', 'plugin'])

/** Rods, pins and springs. */
export const Constraint = {
  /** Unless it is given, the length is the distance between the two points as they stand. */
  create(options: IConstraintDefinition): Constraint {
    const constraint: Constraint = createFields()
    const given: Loose = options
    for (const key in given) {
      const value = given[key]
      if (key !== 'type' && (value != null || !HAS_DEFAULT.has(key))) (constraint as Loose)[key] = value
    }
    constraint.label ||= 'Constraint'
    if (constraint.bodyA) constraint.pointA ??= Vector.create()
    if (constraint.bodyB) constraint.pointB ??= Vector.create()
    if (given.length == null) constraint.length = Constraint.currentLength(constraint)
    constraint.id ||= Common.nextId()
    if (!given.stiffness) constraint.stiffness = constraint.length > 0 ? 1 : 0.7

    const isPin = constraint.length === 0 && constraint.stiffness > 0.1
    const type = isPin ? 'pin' : constraint.stiffness < 0.9 ? 'spring' : 'line'
    constraint.render = { visible: true, lineWidth: 2, strokeStyle: '#ffffff', type, anchors: !isPin }
    Object.assign(constraint.render, given.render)
    return constraint
  },

  pointAWorld: (constraint: Constraint): Vector => stateOf(constraint).anchorA.worldPoint,
  pointBWorld: (constraint: Constraint): Vector => stateOf(constraint).anchorB.worldPoint,

  currentLength(constraint: Constraint): number {
    return Vector.magnitude(Vector.sub(Constraint.pointAWorld(constraint), Constraint.pointBWorld(constraint)))
  },
}
