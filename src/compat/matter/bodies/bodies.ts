import { RecentValues } from '../../../core/recent-values'
import { cos, sin } from '../../../core/trig'
import { Vector } from '../geometry/vector'
import { Vertices } from '../geometry/vertices'
import { Common, mergeField } from '../support/common'
import { acceptsNumber, acceptsVector } from '../support/input'
import type { Loose } from '../support/loose'
import { Body, type IBodyDefinition } from './body'
import { convexPieces, flagInternalEdges } from './decomposition'

/** Each side is a vertex to store and to test, and beyond this none could be seen. */
const MAX_SIDES = 4096

const FROM_VERTICES = { label: 'Bodies.fromVertices' }

/** Goes through the public `Body.create`, which plugins patch. */
function build(label: string, x: number, y: number, outline: Vector[], options?: IBodyDefinition): Body {
  const definition: Loose = { label, position: { x, y }, vertices: outline }
  for (const key in options) if (key !== 'chamfer') definition[key] = (options as Loose)[key]
  const chamfer = options?.chamfer
  if (chamfer && definition.vertices === outline) {
    definition.vertices = Vertices.chamfer(
      outline,
      chamfer.radius,
      chamfer.quality,
      chamfer.qualityMin,
      chamfer.qualityMax,
    )
  }
  return Body.create(definition)
}

/** The corners of polygons of radius 1, by the number of their sides. */
const recentDirections = new RecentValues<Vector[]>(32)

function cornerDirections(sides: number): Vector[] {
  const angles = Array.from({ length: Math.ceil(sides) }, (_, i) => ((2 * i + 1) * Math.PI) / sides)
  return angles.map((angle) => ({ x: cos(angle), y: sin(angle) }))
}

/** With three decimals, as in matter-js, so that areas and layouts agree with it. */
function regularOutline(sides: number, radius: number): Vector[] {
  const directions = recentDirections.get([sides]) ?? recentDirections.add([sides], cornerDirections(sides))
  return directions.map(({ x, y }) => ({
    x: Math.round(1000 * x * radius) / 1000,
    y: Math.round(1000 * y * radius) / 1000,
  }))
}

const point = (x: number, y: number): Vector => ({ x, y })

/** Bodies of common shapes, each with its centre of mass at (x, y). */
export const Bodies = {
  rectangle(x: number, y: number, width: number, height: number, options?: IBodyDefinition): Body {
    return build(
      'Rectangle Body',
      x,
      y,
      [point(0, 0), point(+width, 0), point(+width, +height), point(0, +height)],
      options,
    )
  },

  /** `slope` is the share of the width that the top lacks. With 1 it is a triangle. */
  trapezoid(x: number, y: number, width: number, height: number, slope: number, options?: IBodyDefinition): Body {
    const inset = (width * slope) / 2
    const top = slope < 1 ? [point(inset, -height), point(width - inset, -height)] : [point(width - inset, -height)]
    return build('Trapezoid Body', x, y, [Vector.create(), ...top, Vector.create(+width)], options)
  },

  /** It collides as a true circle. Its `vertices`, and so its area, are those of a polygon of about `maxSides`. */
  circle(x: number, y: number, radius: number, options?: IBodyDefinition, maxSides?: number): Body {
    const sides = Math.max(10, Math.ceil(Math.min(maxSides || 25, radius)) || 0)
    const definition: Loose = { label: 'Circle Body', circleRadius: +radius }
    for (const key in options) mergeField(definition, key, (options as Loose)[key], false)
    return Bodies.polygon(x, y, sides + (sides % 2), radius, definition)
  },

  /** Fewer than three sides give a circle. */
  polygon(x: number, y: number, sides: number, radius: number, options?: IBodyDefinition): Body {
    if (!acceptsNumber({ label: 'Bodies.polygon' }, 'sides', sides) || sides < 3)
      return Bodies.circle(x, y, radius, options)
    return build('Polygon Body', x, y, regularOutline(Math.min(sides, MAX_SIDES), radius), options)
  },

  /** One outline or several, convex or not, which keep their places relative to each other. */
  fromVertices(
    x: number,
    y: number,
    vertexSets: Vector[][] | Vector[],
    options?: IBodyDefinition,
    flagInternal = false,
    removeCollinear = 0.01,
    minimumArea = 10,
    removeDuplicatePoints = 0.01,
  ): Body {
    const outlines = (Array.isArray(vertexSets[0]) ? vertexSets : [vertexSets]) as Vector[][]
    const pieces = outlines
      .filter(
        (outline) => outline.length > 0 && outline.every((each) => acceptsVector(FROM_VERTICES, 'vertices', each)),
      )
      .flatMap((outline) => convexPieces(outline, { removeCollinear, minimumArea, removeDuplicatePoints }))
    if (pieces.length < 2) return Body.create({ position: { x, y }, vertices: pieces[0] ?? [], ...options })

    // These belong to the whole: on each part too, they would turn it out of place or count many times.
    const { angle, position, id, mass, inertia, ...shared } = options ?? {}
    const parts = pieces.map((vertices) => Body.create({ position: Vertices.centre(vertices), vertices, ...shared }))
    if (flagInternal) flagInternalEdges(parts)
    const body = Body.create(Common.extend({ parts, id, mass, inertia }, false, shared))
    Body.setPosition(body, position ?? { x, y })
    if (angle) Body.setAngle(body, angle)
    return body
  },
}
