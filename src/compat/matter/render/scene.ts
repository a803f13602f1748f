// Draws bodies and constraints.
import type { Body } from '../bodies/body'
import { stateOf } from '../bodies/state'
import { Constraint } from '../constraints/constraint'
import { Vector } from '../geometry/vector'
import { Common } from '../support/common'
import { type Context, type DrawTarget, fill, partsOf, stroke, traceCircle, traceOutline } from './paths'

function drawSprite(render: DrawTarget, part: Body, context: Context): void {
  const { texture, xScale, yScale, xOffset = 0.5, yOffset = 0.5 } = part.render.sprite!
  const image: HTMLImageElement = (render.textures[texture] ??= Object.assign(new Image(), { src: texture }))
  // Drawing an image that failed to load would throw.
  if (image.complete && image.naturalWidth === 0) return
  const [width, height] = [image.width * xScale, image.height * yScale]
  const { x, y, angle } = stateOf(part)
  context.save()
  context.translate(x, y)
  context.rotate(angle)
  context.drawImage(image, -xOffset * width, -yOffset * height, width, height)
  context.restore()
}

function drawShape({ options }: DrawTarget, part: Body, context: Context): void {
  const state = stateOf(part)
  context.beginPath()
  if (state.circleRadius) context.arc(state.x, state.y, state.circleRadius, 0, 2 * Math.PI)
  else {
    traceOutline(context, part, !options.wireframes || !!options.showInternalEdges)
    context.closePath()
  }
  const lineWidth = options.wireframes ? 1 : part.render.lineWidth
  if (lineWidth) {
    context.lineWidth = lineWidth
    context.strokeStyle = (options.wireframes ? options.wireframeStrokeStyle : part.render.strokeStyle)!
    context.stroke()
  }
  if (options.wireframes) return
  // Over the stroke, of which only the outer half is left to see.
  context.fillStyle = part.render.fillStyle!
  context.fill()
}

export function bodies(render: DrawTarget, list: Body[], context: Context = render.context): void {
  const { wireframes, showSleeping } = render.options
  for (const body of list) {
    if (!body.render.visible) continue
    const dimming = showSleeping && body.isSleeping ? 0.5 : 1
    for (const part of partsOf(body)) {
      const { visible, opacity = 1, sprite } = part.render
      if (!visible) continue
      if (dimming * opacity !== 1) context.globalAlpha = dimming * opacity
      if (!wireframes && sprite?.texture) drawSprite(render, part, context)
      else drawShape(render, part, context)
      context.globalAlpha = 1
    }
  }
}

export function bodyWireframes({ options }: DrawTarget, list: Body[], context: Context): void {
  stroke(context, options.wireframeStrokeStyle!, 1, () => {
    for (const body of list) {
      if (body.render.visible)
        for (const part of partsOf(body)) traceOutline(context, part, !!options.showInternalEdges)
    }
  })
}

function traceCoils(context: Context, from: Vector, to: Vector, restLength: number): void {
  const span = Vector.sub(to, from)
  const sideways = Vector.mult(Vector.perp(Vector.normalise(span)), 4)
  const coils = Math.ceil(Common.clamp(restLength / 5, 12, 20))
  for (let i = 1; i < coils; i++) {
    const side = i % 2 ? -1 : 1
    context.lineTo(from.x + (span.x * i) / coils + side * sideways.x, from.y + (span.y * i) / coils + side * sideways.y)
  }
}

export function constraints(list: Constraint[], context: Context): void {
  for (const constraint of list) {
    const { visible, type, anchors, lineWidth, strokeStyle } = constraint.render
    if (!visible || !constraint.pointA || !constraint.pointB) continue
    const [from, to] = [Constraint.pointAWorld(constraint), Constraint.pointBWorld(constraint)]
    const trace = (): void => {
      if (type === 'pin') return traceCircle(context, from, 3)
      context.moveTo(from.x, from.y)
      if (type === 'spring') traceCoils(context, from, to, constraint.length)
      context.lineTo(to.x, to.y)
    }
    if (lineWidth) stroke(context, strokeStyle!, lineWidth, trace)
    if (anchors) fill(context, strokeStyle!, () => [from, to].forEach((end) => traceCircle(context, end, 3)))
  }
}
