import type { Body } from '../bodies/body'
import type { Pair } from '../collision/pair'
import { Query } from '../collision/query'
import { Composite } from '../composites/composite'
import { Constraint } from '../constraints/constraint'
import type { Engine } from '../engine/engine'
import { Bounds } from '../geometry/bounds'
import { Vector } from '../geometry/vector'
import { Common } from '../support/common'
import { Events } from '../support/events'
import { startFrames, stopFrames } from '../support/frames'
import { withIdentity } from '../support/identity'
import type { Loose } from '../support/loose'
import { Mouse } from './mouse'
import { defaultOptions, type IRendererOptions } from './options'
import * as overlays from './overlays'
import { createTiming, performance, recordFrame, type RenderTiming, stats } from './panels'
import * as scene from './scene'

export interface Render {
  engine: Engine
  element: HTMLElement
  canvas: HTMLCanvasElement
  context: CanvasRenderingContext2D
  options: IRendererOptions
  /** The part of the world in view, if `options.hasBounds` is set. */
  bounds: Bounds
  /** Set it, and the mouse follows the view. */
  mouse: Mouse
  /** The sprites' images, by address. */
  textures: Loose
  timing: RenderTiming
  frameRequestId: number | null
  currentBackground?: string
  controller: Loose
}

export type IRenderDefinition = Partial<Render> & { engine: Engine }

/** Anything with bounds, corners, a position, or an x and a y. */
export type IRenderLookAtObject = Partial<Bounds & Vector & { bounds: Bounds; position: Vector }>

type Layer<Subject> = (render: Render, subject: Subject, context: CanvasRenderingContext2D) => void
type Panel = (render: Render, context: CanvasRenderingContext2D) => void

/** The methods that each draw one kind of thing. */
interface Layers {
  bodies(render: Render, bodies: Body[], context?: CanvasRenderingContext2D): void
  /** Every outline in a single stroke. */
  bodyWireframes: Layer<Body[]>
  constraints(constraints: Constraint[], context: CanvasRenderingContext2D): void
  bodyConvexHulls: Layer<Body[]>
  bodyBounds: Layer<Body[]>
  /** Each part's axes, or without `showAxes` one line that shows how it is turned. */
  bodyAxes: Layer<Body[]>
  /** Where each part is, and where each body was an update ago. */
  bodyPositions: Layer<Body[]>
  bodyVelocity: Layer<Body[]>
  bodyIds: Layer<Body[]>
  vertexNumbers: Layer<Body[]>
  /** Contact points, and the normal at the middle of each pair's points. */
  collisions: Layer<Pair[]>
  /** How far each body of a pair would have to move to end their overlap. */
  separations: Layer<Pair[]>
  mousePosition: Layer<Mouse>
  /** Counts of what the world has. */
  stats: Panel
  /** Rates and times, each with a light that goes from green to red and a plot of its recent values. */
  performance: Panel
}

const layers: Layers = { stats, performance, ...scene, ...overlays }

/** World units for each CSS pixel. */
function viewScale({ bounds: { min, max }, options }: Render): Vector {
  return { x: (max.x - min.x) / options.width!, y: (max.y - min.y) / options.height! }
}

function alignMouse(render: Render): void {
  if (!render.mouse) return
  Mouse.setScale(render.mouse, viewScale(render))
  Mouse.setOffset(render.mouse, render.bounds.min)
}

function clearCanvas(render: Render): void {
  const { canvas, context, options } = render
  const background = (options.wireframes ? options.wireframeBackground : options.background) ?? ''
  if (background !== render.currentBackground) {
    canvas.style.background = /\.(jpe?g|gif|png|webp|svg)$/i.test(background) ? `url(${background})` : background
    canvas.style.backgroundSize = 'contain'
    render.currentBackground = background
  }
  context.save()
  context.setTransform(1, 0, 0, 1, 0, 0)
  context.clearRect(0, 0, canvas.width, canvas.height)
  context.restore()
  // What is drawn next with a style that the canvas refuses, such as 'none', is then not seen.
  context.fillStyle = 'transparent'
  context.globalCompositeOperation = 'source-over'
}

function drawContents(render: Render): void {
  const { engine, context, options, bounds } = render
  let bodies = Composite.allBodies(engine.world)
  let constraints = Composite.allConstraints(engine.world)
  if (options.hasBounds) {
    const spanOf = (each: Constraint): Bounds =>
      Bounds.create([Constraint.pointAWorld(each), Constraint.pointBWorld(each)])
    bodies = Query.region(bodies, bounds)
    constraints = constraints.filter((each) => Bounds.overlaps(spanOf(each), bounds))
  }
  if (options.wireframes && !(engine.enableSleeping && options.showSleeping)) {
    if (options.showConvexHulls) Render.bodyConvexHulls(render, bodies, context)
    Render.bodyWireframes(render, bodies, context)
  } else Render.bodies(render, bodies, context)
  if (options.showBounds) Render.bodyBounds(render, bodies, context)
  if (options.showAxes || options.showAngleIndicator) Render.bodyAxes(render, bodies, context)
  if (options.showPositions) Render.bodyPositions(render, bodies, context)
  if (options.showVelocity) Render.bodyVelocity(render, bodies, context)
  if (options.showIds) Render.bodyIds(render, bodies, context)
  if (options.showSeparations) Render.separations(render, engine.pairs.list, context)
  if (options.showCollisions) Render.collisions(render, engine.pairs.list, context)
  if (options.showVertexNumbers) Render.vertexNumbers(render, bodies, context)
  if (options.showMousePosition && render.mouse) Render.mousePosition(render, render.mouse, context)
  Render.constraints(constraints, context)
}

/** Draws an engine's world on a canvas. */
export const Render = {
  /** Makes a canvas unless one is given, and appends it to `element` if there is one. */
  create(definition: IRenderDefinition): Render {
    const options = Object.assign(defaultOptions(), { hasBounds: !!definition.bounds }, definition.options)
    const canvas = definition.canvas ?? document.createElement('canvas')
    if (!definition.canvas) canvas.oncontextmenu = canvas.onselectstart = () => false
    canvas.width = options.width ||= canvas.width
    canvas.height = options.height ||= canvas.height
    const render: Render = {
      ...{ element: null!, mouse: undefined!, frameRequestId: null, timing: createTiming(), controller: Render },
      ...definition,
      options,
      canvas,
      context: definition.context ?? canvas.getContext('2d')!,
      textures: definition.textures ?? {},
      bounds: Common.extend(
        { min: Vector.create(), max: Vector.create(canvas.width, canvas.height) },
        definition.bounds,
      ),
    }
    if (options.pixelRatio !== 1) Render.setPixelRatio(render, options.pixelRatio ?? 1)
    if (Common.isElement(render.element)) render.element.appendChild(canvas)
    return withIdentity(render)
  },

  /** Draws now, and in every frame until `stop`. */
  run(render: Render): void {
    const draw = (time: number): void => {
      const { options, context } = render
      recordFrame(render, time)
      if (options.enabled === false) return
      Render.world(render, time)
      Render.endViewTransform(render)
      if (options.showStats || options.showDebug) Render.stats(render, context)
      if (options.showPerformance || options.showDebug) Render.performance(render, context)
      context.setTransform(1, 0, 0, 1, 0, 0)
    }
    startFrames(render, render, draw)
    draw(0)
  },

  stop: (render: Render): void => stopFrames(render),

  setPixelRatio(render: Render, pixelRatio: number | 'auto'): void {
    const { canvas, options } = render
    const ratio = (options.pixelRatio = pixelRatio === 'auto' ? window.devicePixelRatio || 1 : pixelRatio)
    if (render.mouse?.element === canvas) render.mouse.pixelRatio = ratio
    canvas.setAttribute('data-pixel-ratio', `${ratio}`)
    canvas.width = options.width! * ratio
    canvas.height = options.height! * ratio
    Object.assign(canvas.style, { width: `${options.width}px`, height: `${options.height}px` })
  },

  /** Resizes the canvas, and the view with it. */
  setSize(render: Render, width: number, height: number): void {
    const { bounds, canvas, options } = render
    Object.assign(options, { width, height })
    Vector.add(bounds.min, { x: width, y: height }, bounds.max)
    if (options.pixelRatio === 1 && !canvas.getAttribute('data-pixel-ratio')) Object.assign(canvas, { width, height })
    else Render.setPixelRatio(render, options.pixelRatio!)
  },

  /** Fits the view round some objects without distorting it. Unless `centre` is false, they end up in its middle. */
  lookAt(render: Render, objects: IRenderLookAtObject | IRenderLookAtObject[], padding?: Vector, centre = true): void {
    const corners = [objects].flat().flatMap((object) => {
      const { min, max } = object.bounds ?? object
      return [min, max].map((corner) => corner ?? object.position ?? object)
    })
    const { min, max } = Bounds.create(corners)
    const margin = padding ?? Vector.create()
    const needed = Vector.add(Vector.sub(max, min), Vector.mult(margin, 2))
    const { width, height } = render.canvas
    const view = Vector.mult({ x: width, y: height }, Math.max(needed.x / width, needed.y / height))
    const spare = centre ? Vector.div(Vector.sub(view, needed), 2) : Vector.create()
    Vector.sub(min, Vector.add(margin, spare), render.bounds.min)
    Vector.add(render.bounds.min, view, render.bounds.max)
    render.options.hasBounds = true
    alignMouse(render)
  },

  /** Makes the context draw in the world's coordinates. */
  startViewTransform(render: Render): void {
    const [scale, ratio] = [viewScale(render), render.options.pixelRatio!]
    render.context.setTransform(ratio / scale.x, 0, 0, ratio / scale.y, 0, 0)
    render.context.translate(-render.bounds.min.x, -render.bounds.min.y)
  },

  /** Makes the context draw in CSS pixels. */
  endViewTransform({ context, options }: Render): void {
    context.setTransform(options.pixelRatio!, 0, 0, options.pixelRatio!, 0, 0)
  },

  /** Draws one frame, between the events `beforeRender` and `afterRender`. */
  world(render: Render, _time?: number): void {
    const started = Common.now()
    const event = { timestamp: render.engine.timing.timestamp }
    Events.trigger(render, 'beforeRender', event)
    clearCanvas(render)
    const { hasBounds, pixelRatio } = render.options
    if (hasBounds) {
      Render.startViewTransform(render)
      alignMouse(render)
    } else if (pixelRatio !== 1) Render.endViewTransform(render)
    drawContents(render)
    if (hasBounds) Render.endViewTransform(render)
    Events.trigger(render, 'afterRender', event)
    render.timing.lastElapsed = Common.now() - started
  },

  ...layers,
}
