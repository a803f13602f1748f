import type { Body } from '../bodies/body'
import type { ICollisionFilter } from '../bodies/body-data'
import { defaultFilter } from '../bodies/fields'
import { Sleeping } from '../bodies/sleeping'
import { Detector } from '../collision/detector'
import { Query } from '../collision/query'
import { Composite } from '../composites/composite'
import type { Engine } from '../engine/engine'
import { Vector } from '../geometry/vector'
import { Mouse } from '../render/mouse'
import { Common } from '../support/common'
import { Events } from '../support/events'
import type { Loose } from '../support/loose'
import { Constraint, type IConstraintDefinition } from './constraint'

export interface MouseConstraint {
  type: string
  mouse: Mouse
  element: HTMLElement | null
  /** The body that is being dragged, or null. */
  body: Body
  constraint: Constraint
  /** Decides which bodies can be picked up. */
  collisionFilter: ICollisionFilter
}

export type IMouseConstraintDefinition = Partial<Omit<MouseConstraint, 'constraint'>> & {
  constraint?: IConstraintDefinition
}

function findMouse(engine: Loose, fallback?: HTMLElement | null): Mouse {
  const known = engine.mouse
  const element = engine.render?.canvas ?? fallback
  if (!known && !element) Common.warn('MouseConstraint.create: give it a mouse or an element to listen on.')
  return known ?? Mouse.create(element)
}

/**
 * Lets the mouse or a touch drag bodies. It triggers `mousemove`, `mousedown`, `mouseup`, `startdrag` and `enddrag`.
 */
export const MouseConstraint = {
  create(engine: Engine, options?: IMouseConstraintDefinition): MouseConstraint {
    const { mouse: given, constraint: settings, ...rest } = options ?? {}
    const mouse = given ?? findMouse(engine, rest.element)
    const constraint = Constraint.create({
      ...{ label: 'Mouse Constraint', pointA: mouse.position, pointB: Vector.create() },
      ...{ length: 0.01, stiffness: 0.1, angularStiffness: 1, render: { strokeStyle: '#90EE90', lineWidth: 3 } },
    })
    Common.extend(constraint, settings)
    const fields = {
      type: 'mouseConstraint',
      mouse,
      element: null,
      body: null,
      constraint,
      collisionFilter: defaultFilter(),
    }
    const mouseConstraint: MouseConstraint = Common.extend(fields, rest)
    Events.on(engine, 'beforeUpdate', () => {
      MouseConstraint.update(mouseConstraint, Composite.allBodies(engine.world))
      for (const name of ['mousemove', 'mousedown', 'mouseup'] as const) {
        if (mouseConstraint.mouse.sourceEvents[name])
          Events.trigger(mouseConstraint, name, { mouse: mouseConstraint.mouse })
      }
      Mouse.clearSourceEvents(mouseConstraint.mouse)
    })
    return mouseConstraint
  },

  /**
   * Picks up the last of these bodies that is under a pressed mouse, which is the one drawn on top, or lets go once it
   * is released. Each body under the mouse gets a `startdrag`, in the order of the list.
   */
  update(mouseConstraint: MouseConstraint, bodies: Body[]): void {
    const { mouse, constraint, body: dragged } = mouseConstraint
    if (mouse.button !== 0) {
      constraint.bodyB = mouseConstraint.body = constraint.pointB = null!
      if (dragged) Events.trigger(mouseConstraint, 'enddrag', { mouse, body: dragged })
      return
    }
    if (constraint.bodyB) {
      constraint.pointA = mouse.position
      return Sleeping.set(constraint.bodyB, false)
    }
    for (const body of Query.point(bodies, mouse.position)) {
      if (!Detector.canCollide(body.collisionFilter, mouseConstraint.collisionFilter)) continue
      constraint.pointA = mouse.position
      constraint.bodyB = mouseConstraint.body = body
      constraint.pointB = Vector.sub(mouse.position, body.position)
      Sleeping.set(body, false)
      Events.trigger(mouseConstraint, 'startdrag', { mouse, body })
    }
  },
}
