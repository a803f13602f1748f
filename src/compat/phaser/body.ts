// The fork's `Body`: ours, with the fields by which Phaser places sprites and calls listeners.
import { Body, type IBodyDefinition } from '../matter/bodies/body'
import { At } from '../matter/bodies/outline'
import { stateOf } from '../matter/bodies/state'
import type { Vector } from '../matter/geometry/vector'
import type { Vertex } from '../matter/geometry/vertices'
import { type Fork, type ForkBody, numberedBy } from './fork'

/** `set` calls the fork's own methods, and the others count its groups and categories. */
const LEFT_TO_THE_FORK = /^(set|next.*|_.*)$/

const ours = { ...Body }

function setOnCollideWith(this: ForkBody, other: Body, callback?: unknown): ForkBody {
  if (callback) this.onCollideWith[other.id] = callback
  else delete this.onCollideWith[other.id]
  return this
}

/** Those that were given as options are on the body already. */
function addFields(body: ForkBody): void {
  body.gameObject ??= null
  body.scale = { x: 1, y: 1, ...(body.scale as object) }
  body.centerOfMass = { x: 0, y: 0 }
  body.centerOffset = { x: 0, y: 0 }
  body.gravityScale = { x: 1, y: 1, ...(body.gravityScale as object) }
  body.ignoreGravity ??= false
  body.ignorePointer ??= false
  body.attractors ??= []
  body.wrapBounds ??= null
  body.onCollideCallback ??= null
  body.onCollideEndCallback ??= null
  body.onCollideActiveCallback ??= null
  body.onCollideWith ??= {}
  body.setOnCollideWith = setOnCollideWith
  body.positionImpulse = { x: 0, y: 0 }
  body.constraintImpulse = { x: 0, y: 0, angle: 0 }
}

/** Phaser's debug drawing fills in what is null, and adds the offsets to a sprite's origin. */
const defaultRender = (): object => ({
  visible: true,
  opacity: 1,
  sprite: { xOffset: 0, yOffset: 0 },
  fillColor: null,
  fillOpacity: null,
  lineColor: null,
  lineOpacity: null,
  lineThickness: null,
})

/** It reads the state, so that a level's tiles need no live vectors. */
function locateCentre(body: ForkBody): void {
  const { x, y, worldCoordinates: box } = stateOf(body)
  const { centerOfMass, centerOffset } = body
  const isCompound = body.parts.length > 1
  centerOfMass.x = (x - box[At.MinX]) / (box[At.MaxX] - box[At.MinX])
  centerOfMass.y = (y - box[At.MinY]) / (box[At.MaxY] - box[At.MinY])
  centerOffset.x = isCompound ? x : x - box[At.MinX]
  centerOffset.y = isCompound ? y : y - box[At.MinY]
}

/**
 * Each version of Phaser sums the inertias of parts in its own way, and its games are tuned to that. `mass` is that of
 * the whole, if it is to count in place of the parts'.
 */
function sumInertia(fork: Fork, body: Body, mass?: number): void {
  if (body.parts.length === 1 || body.inertia === Infinity) return
  const total = fork.Body._totalProperties(body)
  const inertia = total.inertia * ((mass ?? total.mass) / total.mass)
  if (inertia > 0 && inertia < Infinity) ours.setInertia(body, inertia)
}

/** A mirrored outline runs anticlockwise, and then `Vertices.contains` lets no pointer pick it up. */
function reverse(vertices: Vertex[]): void {
  // The flag of an edge is on its first vertex, which is now the other one.
  const reversed = vertices.map(({ x, y }, i) => ({ x, y, isInternal: vertices.at(i - 1)!.isInternal })).reverse()
  vertices.forEach((vertex, i) => Object.assign(vertex, reversed[i]))
}

export function bodyMethods(fork: Fork): object {
  const createOurs = numberedBy(fork, ours.create)
  return {
    ...Object.fromEntries(Object.entries(ours).filter(([name]) => !LEFT_TO_THE_FORK.test(name))),

    create(options: IBodyDefinition = {}): ForkBody {
      const { vertices, position, inertia } = options
      // Vertices without a position stay where they are.
      const placed = vertices?.length && !position ? { ...options, position: fork.Vertices.centre(vertices) } : options
      const body = createOurs(placed) as ForkBody
      addFields(body)
      body.render = fork.Common.extend(defaultRender(), options.render)
      locateCentre(body)
      if (!inertia) sumInertia(fork, body)
      return body
    },

    setParts(body: ForkBody, parts: Body[], autoHull?: boolean): void {
      ours.setParts(body, parts, autoHull)
      if (body.parts.length === 1) return
      locateCentre(body)
      sumInertia(fork, body)
    },

    scale(body: ForkBody, scaleX: number, scaleY: number, point?: Vector): void {
      ours.scale(body, scaleX, scaleY, point)
      const growth = scaleX * scaleY
      if (growth === 0 || !Number.isFinite(growth)) return
      for (const part of body.parts) {
        part.scale.x = scaleX
        part.scale.y = scaleY
        if (growth < 0) reverse(part.vertices as Vertex[])
      }
      sumInertia(fork, body, body.mass)
    },
  }
}
