import { Body, Circle, DragConstraint, Vec2, type World } from 'clatter-physics/2d'
import { type Camera, canvasToWorld, drawWorld } from 'clatter-physics/canvas'
import type { Focus, Stage } from '../../scenes/scene'
import { element, fitCanvas, pixelRatio } from '../dom'
import { Follower } from './follower'
import { type Grip, gripBy, type Look, type Target, type View } from './view'

/** How far a pointer may miss a body by, in CSS pixels. */
const POINTER_RADIUS = 8
const ZOOM_PER_WHEEL_UNIT = 0.0015
const [MIN_ZOOM, MAX_ZOOM] = [0.05, 60]

type Spot = { clientX: number; clientY: number }

export class View2D implements View {
  readonly canvas = element('canvas')
  readonly follower: Follower
  steerable = true
  protected readonly context = this.canvas.getContext('2d')!
  readonly #fingers = new Map<number, Spot>()
  readonly #pan = new Vec2()
  #zoom = 1

  constructor(
    private readonly stage: Stage<World>,
    private readonly focus: Focus,
  ) {
    const { canvas } = this
    this.follower = new Follower(stage.follow)
    canvas.onpointerdown = (event) => this.#fingers.set(event.pointerId, event)
    canvas.onpointerup =
      canvas.onpointercancel =
      canvas.onpointerleave =
        (event) => this.#fingers.delete(event.pointerId)
    canvas.onpointermove = (event) => this.#moveFinger(event)
    canvas.onwheel = (event) => {
      event.preventDefault()
      this.#steer(event, event, Math.exp(-event.deltaY * ZOOM_PER_WHEEL_UNIT))
    }
  }

  get camera(): Camera {
    const { canvas, focus } = this
    const { x, y } = this.#pan.vadd(this.follower.position)
    return {
      x: focus.x + x,
      y: focus.y + y,
      scale: this.#zoom * Math.min(canvas.width / focus.width, canvas.height / focus.height),
      yDown: focus.up !== undefined && focus.up[1] < 0,
    }
  }

  targetAt(pointer: PointerEvent): Target {
    const { world } = this.stage
    const point = this.pointAt(pointer)
    const fingertip = new Circle((POINTER_RADIUS * pixelRatio()) / this.camera.scale)
    const body = world.overlapPoint(point).at(-1) ?? world.overlapShape(fingertip, point).at(-1)
    if (!body) return {}
    const held = body.pointToLocalFrame(point)
    const grab = (): Grip => {
      const drag = new DragConstraint(body, { target: body.pointToWorldFrame(held) })
      return gripBy(world, drag, (to) => drag.target.copy(this.pointAt(to)))
    }
    return { body, point: held, grab: body.type === Body.DYNAMIC ? grab : undefined }
  }

  locate(body: Body, point = new Vec2()): { x: number; y: number } {
    const { x, y, scale, yDown } = this.camera
    const box = this.canvas.getBoundingClientRect()
    const offset = body
      .pointToWorldFrame(point)
      .vsub({ x, y })
      .scale((scale * box.width) / this.canvas.width)
    return { x: box.x + box.width / 2 + offset.x, y: box.y + box.height / 2 + (yDown ? offset.y : -offset.y) }
  }

  draw(look: Look): void {
    fitCanvas(this.canvas)
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height)
    drawWorld(this.context, this.stage.world, { ...look, camera: this.camera, background: null })
  }

  close(): void {
    this.canvas.remove()
  }

  protected pointAt(spot: Spot): Vec2 {
    const { x, y } = canvasToWorld(this.canvas, spot, this.camera)
    return new Vec2(x, y)
  }

  /** Runs a function that draws in the world's coordinates, and then puts the context's settings back. */
  protected inWorldUnits(draw: () => void): void {
    const { context, canvas } = this
    const { x, y, scale } = this.camera
    context.save()
    context.setTransform(scale, 0, 0, -scale, canvas.width / 2 - x * scale, canvas.height / 2 + y * scale)
    draw()
    context.restore()
  }

  protected disc({ x, y }: Vec2, radius: number, color: string): void {
    const { context } = this
    context.beginPath()
    context.arc(x, y, radius, 0, 2 * Math.PI)
    context.fillStyle = color
    context.fill()
  }

  /** One finger pans. With two, the picture stretches about the one that has not moved. */
  #moveFinger(to: PointerEvent): void {
    const from = this.#fingers.get(to.pointerId)
    if (!from) return
    this.#fingers.set(to.pointerId, to)
    const other = [...this.#fingers.values()].find((finger) => finger !== to)
    const spanTo = (spot: Spot): number =>
      Math.max(1, Math.hypot(spot.clientX - other!.clientX, spot.clientY - other!.clientY))
    if (this.steerable) this.#steer(from, to, other ? spanTo(to) / spanTo(from) : 1)
  }

  /** Zooms, and brings the point of the world that was at one spot to another. */
  #steer(from: Spot, to: Spot, zoom: number): void {
    const anchor = this.pointAt(from)
    this.#zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, this.#zoom * zoom))
    this.#pan.vadd(anchor.vsub(this.pointAt(to)), this.#pan)
  }
}
