import type { Grip, Target, View } from '../views/view'

/** A press that strays less than this, in CSS pixels, is a click. Fingers and trackpads slip by most of it. */
const CLICK_RADIUS = 12

interface Press {
  target: Target
  start: PointerEvent
  isDrag: boolean
  grip?: Grip
}

export interface PointerHandlers {
  onClick(target: Target): void
  onDrag(): void
}

/**
 * Tells clicks from drags, for mouse and touch alike. Only lifting the pointer completes a drag. Anything else that ends one
 * cancels it, as a second finger does, which leaves the gesture to the camera.
 */
export class Pointer {
  #press?: Press
  /** The pointers that are down on the canvas. */
  readonly #down = new Set<number>()

  constructor(
    private readonly view: View,
    private readonly handlers: PointerHandlers,
  ) {
    const { canvas } = view
    // It must hear of a press before the camera does.
    canvas.addEventListener('pointerdown', (event) => this.#start(event), { capture: true })
    canvas.addEventListener('pointermove', (event) => this.#move(event))
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const)
      canvas.addEventListener(type, (event) => this.#end(event), { capture: true })
  }

  /** Whether it is down on something that can be dragged. */
  get isHolding(): boolean {
    return this.#press?.target.grab !== undefined
  }

  cancel(): void {
    this.#press?.grip?.cancel()
    this.#forget()
  }

  #forget(): void {
    this.#press = undefined
    this.view.steerable = true
  }

  #start(start: PointerEvent): void {
    this.cancel()
    this.view.canvas.setPointerCapture(start.pointerId)
    if (this.#down.add(start.pointerId).size > 1 || start.button !== 0) return
    this.#press = { target: this.view.targetAt(start), start, isDrag: false }
    this.view.steerable = !this.isHolding
  }

  #move(event: PointerEvent): void {
    const press = this.#press
    if (event.pointerId !== press?.start.pointerId) return
    press.isDrag ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > CLICK_RADIUS
    if (!press.isDrag || !press.target.grab) return
    this.handlers.onDrag()
    press.grip ??= press.target.grab()
    press.grip.move(event)
  }

  #end({ type, pointerId }: PointerEvent): void {
    this.#down.delete(pointerId)
    const press = this.#press
    if (pointerId !== press?.start.pointerId) return
    if (type !== 'pointerup') return this.cancel()
    if (press.isDrag) press.grip?.release()
    else this.handlers.onClick(press.target)
    this.#forget()
  }
}
