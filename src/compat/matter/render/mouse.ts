import { Vector } from '../geometry/vector'
import { Common } from '../support/common'
import type { Loose } from '../support/loose'

export type IMousePoint = Vector

export interface Mouse {
  element: HTMLElement
  /** In the element's pixels. */
  absolute: Vector
  /** In the world: `absolute` times `scale`, plus `offset`. */
  position: Vector
  mousedownPosition: Vector
  mouseupPosition: Vector
  offset: Vector
  scale: Vector
  /** From −1 to 1, positive for a turn away from the user. */
  wheelDelta: number
  /** The button that is held, or −1. A touch counts as button 0. */
  button: number
  pixelRatio: number
  /** The DOM events since the last `Mouse.clearSourceEvents`. */
  sourceEvents: Record<'mousemove' | 'mousedown' | 'mouseup' | 'mousewheel', Event | null>
  /** The listeners on the element, so that a page can remove any of them. */
  mousemove: (event: Event) => void
  mousedown: (event: Event) => void
  mouseup: (event: Event) => void
  mousewheel: (event: Event) => void
}

/** DOM event, the mouse's listener for it, and whether that leaves the browser's own response alone. */
const BINDINGS = [
  ['mousemove', 'mousemove', true],
  ['mousedown', 'mousedown', true],
  ['mouseup', 'mouseup', true],
  ['wheel', 'mousewheel', false],
  ['touchmove', 'mousemove', false],
  ['touchstart', 'mousedown', false],
  ['touchend', 'mouseup', false],
  ['touchcancel', 'mouseup', false],
] as const

function updatePosition({ absolute, position, scale, offset }: Mouse): void {
  position.x = absolute.x * scale.x + offset.x
  position.y = absolute.y * scale.y + offset.y
}

/** Moves the mouse to where an event happened, and says whether that was a touch. */
function moveToEvent(mouse: Mouse, event: Loose): boolean {
  const touch = event.changedTouches?.[0]
  const pointer = touch ?? event
  const element: Loose = mouse.element
  const { left, top } = element.getBoundingClientRect()
  const x = (pointer.clientX ?? pointer.pageX - (window.pageXOffset ?? 0)) - left
  const y = (pointer.clientY ?? pointer.pageY - (window.pageYOffset ?? 0)) - top
  // A canvas may be shown at another size than it is drawn at.
  mouse.absolute.x = (x * (element.width / element.clientWidth || 1)) / mouse.pixelRatio
  mouse.absolute.y = (y * (element.height / element.clientHeight || 1)) / mouse.pixelRatio
  updatePosition(mouse)
  if (touch && event.cancelable !== false) event.preventDefault()
  return !!touch
}

/** The state of the mouse, or of a touch, over an element. */
export const Mouse = {
  create(element?: HTMLElement): Mouse {
    if (!element) Common.log('Mouse.create: no element was given, so the body of the document is used.')
    const target = element ?? document.body
    const mouse: Mouse = {
      element: target,
      absolute: Vector.create(),
      position: Vector.create(),
      mousedownPosition: Vector.create(),
      mouseupPosition: Vector.create(),
      offset: Vector.create(),
      scale: Vector.create(1, 1),
      wheelDelta: 0,
      button: -1,
      pixelRatio: Number(target.getAttribute('data-pixel-ratio')) || 1,
      sourceEvents: { mousemove: null, mousedown: null, mouseup: null, mousewheel: null },
      mousemove(event) {
        if (moveToEvent(mouse, event)) mouse.button = 0
        mouse.sourceEvents.mousemove = event
      },
      mousedown(event) {
        mouse.button = moveToEvent(mouse, event) ? 0 : (event as MouseEvent).button
        Object.assign(mouse.mousedownPosition, mouse.position)
        mouse.sourceEvents.mousedown = event
      },
      mouseup(event) {
        moveToEvent(mouse, event)
        mouse.button = -1
        Object.assign(mouse.mouseupPosition, mouse.position)
        mouse.sourceEvents.mouseup = event
      },
      mousewheel(event: Loose) {
        mouse.wheelDelta = Common.clamp(event.wheelDelta || -event.detail || -event.deltaY || 0, -1, 1)
        mouse.sourceEvents.mousewheel = event
        event.preventDefault()
      },
    }
    Mouse.setElement(mouse, target)
    return mouse
  },

  /** Listens on this element, in place of the last one. */
  setElement(mouse: Mouse, element: HTMLElement): void {
    for (const [type, listener, passive] of BINDINGS) {
      mouse.element?.removeEventListener?.(type, mouse[listener])
      element.addEventListener(type, mouse[listener], { passive })
    }
    mouse.element = element
  },

  clearSourceEvents(mouse: Mouse): void {
    const events = mouse.sourceEvents
    events.mousemove = events.mousedown = events.mouseup = events.mousewheel = null
    mouse.wheelDelta = 0
  },

  setOffset(mouse: Mouse, { x, y }: Vector): void {
    Object.assign(mouse.offset, { x, y })
    updatePosition(mouse)
  },

  setScale(mouse: Mouse, { x, y }: Vector): void {
    Object.assign(mouse.scale, { x, y })
    updatePosition(mouse)
  },
}
