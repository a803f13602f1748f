import { Bodies } from '../bodies/bodies'
import { Body, type IBodyDefinition } from '../bodies/body'
import { Constraint, type IConstraintDefinition } from '../constraints/constraint'
import type { Vector } from '../geometry/vector'
import { Common } from '../support/common'
import type { Loose } from '../support/loose'
import { Composite } from './composite'

/** Makes the body for one cell, or nothing to leave the cell empty. */
type CellFactory = (x: number, y: number, column: number, row: number, lastBody: Body, index: number) => Loose

const sizeOf = ({ bounds: { min, max } }: Body): Vector => ({ x: max.x - min.x, y: max.y - min.y })

function constrain(composite: Composite, ends: IConstraintDefinition, options?: IConstraintDefinition): void {
  Composite.addConstraint(composite, Constraint.create(Common.extend(ends, options)))
}

/** Common arrangements of bodies. */
export const Composites = {
  /** Rows of bodies, each placed by its bounds, from a top left corner at (x, y). */
  stack(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    make: CellFactory,
  ): Composite {
    const stack = Composite.create({ label: 'Stack' })
    for (let row = 0, top = y; row < rows; row++) {
      let rowHeight = 0
      for (let column = 0, left = x; column < columns; column++, left += columnGap) {
        const body: Body = make(left, top, column, row, stack.bodies.at(-1)!, stack.bodies.length)
        if (!body) continue
        const size = sizeOf(body)
        Body.translate(body, { x: size.x / 2, y: size.y / 2 })
        Composite.addBody(stack, body)
        left = body.bounds.max.x
        rowHeight = Math.max(rowHeight, size.y)
      }
      top += rowHeight + rowGap
    }
    return stack
  },

  /** Joins each body to the next. The offsets of the two ends are shares of each body's width and height. */
  chain(
    composite: Composite,
    xOffsetA: number,
    yOffsetA: number,
    xOffsetB: number,
    yOffsetB: number,
    options?: Loose,
  ): Composite {
    composite.bodies.slice(1).forEach((bodyB, i) => {
      const bodyA = composite.bodies[i]
      const [a, b] = [sizeOf(bodyA), sizeOf(bodyB)]
      const pointA = { x: a.x * xOffsetA, y: a.y * yOffsetA }
      constrain(composite, { bodyA, pointA, bodyB, pointB: { x: b.x * xOffsetB, y: b.y * yOffsetB } }, options)
    })
    composite.label += ' Chain'
    return composite
  },

  /** Joins each body of a grid to its neighbours, and with `crossBrace` to the diagonal ones too. */
  mesh(composite: Composite, columns: number, rows: number, crossBrace: boolean, options?: Loose): Composite {
    const join = (column: number, row: number, across: number, down: number): void => {
      if (column + across < 0 || column + across >= columns || row + down < 0) return
      const index = row * columns + column
      constrain(
        composite,
        { bodyA: composite.bodies[index + down * columns + across], bodyB: composite.bodies[index] },
        options,
      )
    }
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) join(column, row, -1, 0)
      for (let column = 0; column < columns; column++) {
        for (const across of crossBrace ? [0, -1, 1] : [0]) join(column, row, across, -1)
      }
    }
    composite.label += ' Mesh'
    return composite
  },

  /** A stack whose rows each lose a body at both ends. The factory's `row` counts up from the base. */
  pyramid(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    make: CellFactory,
  ): Composite {
    const height = Math.min(rows, Math.ceil(columns / 2))
    return Composites.stack(x, y, columns, rows, columnGap, rowGap, (_left, top, column, fromTop, lastBody, index) => {
      const level = height - fromTop
      if (level < 0 || column < level || column >= columns - level) return undefined
      const width = lastBody ? sizeOf(lastBody).x : 0
      // The first body was placed before any width was known.
      if (index === 1) Body.translate(lastBody, { x: (columns % 2 === 1 ? column + 1 : column - 1) * width, y: 0 })
      return make(x + column * width + column * columnGap, top, column, level, lastBody, index)
    })
  },

  newtonsCradle(x: number, y: number, count: number, radius: number, length: number): Composite {
    const cradle = Composite.create({ label: 'Newtons Cradle' })
    const steel = { inertia: Infinity, restitution: 1, friction: 0, frictionAir: 0.0001, slop: 1 }
    for (let i = 0; i < count; i++) {
      const pivot = { x: x + 1.9 * radius * i, y }
      const ball = Bodies.circle(pivot.x, y + length, radius, steel)
      constrain(Composite.addBody(cradle, ball), { pointA: pivot, bodyB: ball })
    }
    return cradle
  },

  car(x: number, y: number, width: number, height: number, wheelRadius: number): Composite {
    const collisionFilter = { group: Body.nextGroup(true) }
    const car = Composite.create({ label: 'Car' })
    const chassis = Bodies.rectangle(x, y, width, height, {
      collisionFilter,
      chamfer: { radius: height / 2 },
      density: 0.0002,
    })
    const axles = [20 - width / 2, width / 2 - 20]
    const wheels = axles.map((offset) => Bodies.circle(x + offset, y, wheelRadius, { collisionFilter, friction: 0.8 }))
    Composite.add(car, [chassis, ...wheels])
    wheels.forEach((bodyA, i) =>
      constrain(car, { bodyA, bodyB: chassis, pointB: { x: axles[i], y: 0 }, length: 0, stiffness: 1 }),
    )
    return car
  },

  softBody(
    x: number,
    y: number,
    columns: number,
    rows: number,
    columnGap: number,
    rowGap: number,
    crossBrace: boolean,
    particleRadius: number,
    particleOptions?: IBodyDefinition,
    constraintOptions?: IConstraintDefinition,
  ): Composite {
    const particle = Common.extend({ inertia: Infinity }, particleOptions)
    const spring = Common.extend({ stiffness: 0.2, render: { type: 'line', anchors: false } }, constraintOptions)
    const make: CellFactory = (left, top) => Bodies.circle(left, top, particleRadius, particle)
    const grid = Composites.stack(x, y, columns, rows, columnGap, rowGap, make)
    return Object.assign(Composites.mesh(grid, columns, rows, crossBrace, spring), { label: 'Soft Body' })
  },
}
