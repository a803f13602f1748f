// What the `show…` options draw over the scene.
import type { Body } from '../bodies/body'
import type { Pair } from '../collision/pair'
import { Vector } from '../geometry/vector'
import type { Mouse } from './mouse'
import {
  type Context,
  type DrawTarget,
  fill,
  partsOf,
  stroke,
  traceCircle,
  traceLine,
  traceOutline,
  partsOfVisible,
} from './paths'

const FAINT = 'rgba(255,255,255,0.2)'
const HALF_WHITE = 'rgba(255,255,255,0.5)'

const shown = (bodies: Body[]): Body[] => bodies.filter((body) => body.render.visible)

function traceArrow(context: Context, from: Vector, direction: Vector, length: number): void {
  traceLine(context, from, Vector.add(from, Vector.mult(direction, length)))
}

function write(context: Context, text: string, x: number, y: number, style: string): void {
  context.fillStyle = style
  context.fillText(text, x, y)
}

export function bodyConvexHulls(_render: DrawTarget, bodies: Body[], context: Context): void {
  stroke(context, FAINT, 1, () => {
    for (const body of shown(bodies)) if (body.parts.length > 1) traceOutline(context, body, true)
  })
}

export function vertexNumbers(_render: DrawTarget, bodies: Body[], context: Context): void {
  bodies.forEach((body, i) => {
    for (const { vertices, position } of partsOf(body)) {
      vertices.forEach(({ x, y }, k) =>
        write(context, `${i}_${k}`, 0.8 * x + 0.2 * position.x, 0.8 * y + 0.2 * position.y, FAINT),
      )
    }
  })
}

export function mousePosition(_render: DrawTarget, { position: { x, y } }: Mouse, context: Context): void {
  write(context, `${x}  ${y}`, x + 5, y - 5, 'rgba(255,255,255,0.8)')
}

export function bodyBounds({ options }: DrawTarget, bodies: Body[], context: Context): void {
  stroke(context, options.wireframes ? 'rgba(255,255,255,0.08)' : 'rgba(0,0,0,0.1)', 1, () => {
    for (const { min, max } of partsOfVisible(bodies).map((part) => part.bounds)) {
      context.rect(min.x, min.y, max.x - min.x, max.y - min.y)
    }
  })
}

export function bodyAxes({ options }: DrawTarget, bodies: Body[], context: Context): void {
  if (!options.wireframes) context.globalCompositeOperation = 'overlay'
  stroke(context, options.wireframes ? 'indianred' : 'rgba(255,255,255,0.4)', options.wireframes ? 1 : 2, () => {
    for (const part of partsOfVisible(bodies)) {
      const { position, vertices } = part
      if (options.showAxes) for (const axis of part.axes) traceArrow(context, position, axis, 20)
      else if (vertices.length > 0)
        traceLine(context, position, Vector.div(Vector.add(vertices[0], vertices.at(-1)!), 2))
    }
  })
  context.globalCompositeOperation = 'source-over'
}

export function bodyPositions({ options }: DrawTarget, bodies: Body[], context: Context): void {
  fill(context, options.wireframes ? 'indianred' : 'rgba(0,0,0,0.5)', () => {
    for (const part of shown(bodies).flatMap((body) => body.parts)) traceCircle(context, part.position, 3)
  })
  fill(context, 'rgba(255,165,0,0.8)', () =>
    shown(bodies).forEach((body) => traceCircle(context, body.positionPrev, 2)),
  )
}

export function bodyVelocity(_render: DrawTarget, bodies: Body[], context: Context): void {
  stroke(context, 'cornflowerblue', 3, () => {
    for (const body of shown(bodies)) traceArrow(context, body.position, body.velocity, 1)
  })
}

export function bodyIds(_render: DrawTarget, bodies: Body[], context: Context): void {
  for (const { id, position } of partsOfVisible(bodies)) {
    context.font = '12px Arial'
    write(context, `${id}`, position.x + 10, position.y - 10, HALF_WHITE)
  }
}

export function collisions({ options }: DrawTarget, pairs: Pair[], context: Context): void {
  const touching = pairs.filter((pair) => pair.isActive && pair.contactCount > 0)
  fill(context, options.wireframes ? 'rgba(255,255,255,0.7)' : 'orange', () => {
    for (const { vertex } of touching.flatMap((pair) => pair.activeContacts))
      context.rect(vertex.x - 1.5, vertex.y - 1.5, 3.5, 3.5)
  })
  stroke(context, options.wireframes ? 'rgba(255,165,0,0.7)' : 'orange', 1, () => {
    for (const { contacts, contactCount, collision } of touching) {
      const middle = Vector.div(Vector.add(contacts[0].vertex, contacts[contactCount - 1].vertex), 2)
      const isOnB = collision.supports[0].body === collision.bodyB || collision.bodyA.isStatic
      traceArrow(context, middle, collision.normal, isOnB ? -8 : 8)
    }
  })
}

export function separations({ options }: DrawTarget, pairs: Pair[], context: Context): void {
  stroke(context, options.wireframes ? 'rgba(255,165,0,0.5)' : 'orange', 1, () => {
    for (const { isActive, collision } of pairs) {
      const { parentA, parentB, penetration } = collision
      const share = parentA.isStatic || parentB.isStatic ? 1 : 0.5
      if (isActive && !parentA.isStatic) traceArrow(context, parentA.position, penetration, share)
      if (isActive && !parentB.isStatic) traceArrow(context, parentB.position, penetration, -share)
    }
  })
}
