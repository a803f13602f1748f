import type { Body } from '../bodies/body'
import { At } from '../bodies/outline'
import { stateOf } from '../bodies/state'
import type { Vector } from '../geometry/vector'
import type { Vertex } from '../geometry/vertices'
import type { IRendererOptions } from './options'

export type Context = CanvasRenderingContext2D

/** What drawing needs of a renderer. */
export interface DrawTarget {
  context: Context
  options: IRendererOptions
  textures: Record<string, HTMLImageElement>
}

/** A compound's first part is its hull, which is not drawn. */
export const partsOf = (body: Body): Body[] => (body.parts.length > 1 ? body.parts.slice(1) : body.parts)

/** Only `Render.bodies` heeds the `visible` of a single part. */
export const partsOfVisible = (bodies: Body[]): Body[] => bodies.filter((body) => body.render.visible).flatMap(partsOf)

export function traceLine(context: Context, from: Vector, to: Vector): void {
  context.moveTo(from.x, from.y)
  context.lineTo(to.x, to.y)
}

export function traceCircle(context: Context, { x, y }: Vector, radius: number): void {
  context.moveTo(x + radius, y)
  context.arc(x, y, radius, 0, 2 * Math.PI)
}

/** A part's vertices. Without `internalEdges` there are gaps where it meets other parts, and it cannot be filled. */
export function traceOutline(context: Context, part: Body, internalEdges: boolean): void {
  const state = stateOf(part)
  const { worldCoordinates: at, outline } = state
  const count = outline.points.length
  // Only vertices that have been handed out can have been marked.
  const marked = internalEdges ? null : (state.vertexViews as Vertex[] | null)
  if (count > 0) context.moveTo(at[At.Vertices], at[At.Vertices + 1])
  for (let i = 0; i < count; i++) {
    const end = At.Vertices + (i + 1 < count ? 2 * i + 2 : 0)
    if (marked?.[i]?.isInternal) context.moveTo(at[end], at[end + 1])
    else context.lineTo(at[end], at[end + 1])
  }
}

/** Strokes whatever `trace` adds to a new path. */
export function stroke(context: Context, style: string, width: number, trace: () => void): void {
  context.beginPath()
  trace()
  context.strokeStyle = style
  context.lineWidth = width
  context.stroke()
}

/** Fills whatever `trace` adds to a new path. */
export function fill(context: Context, style: string, trace: () => void): void {
  context.beginPath()
  trace()
  context.fillStyle = style
  context.fill()
}
