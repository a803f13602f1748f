import type { AnyBody, Grip, Target, View } from './view'

/** A press that moves less than this, in CSS pixels, is a click. */
const CLICK_RADIUS = 5

interface Press extends Target {
  start: PointerEvent
  isDrag: boolean
  grip?: Grip
}

/** Tells clicks from drags, for mouse and touch alike. A second finger lets go, and leaves the gesture to the camera. */
export function followPointer(
  view: View,
  handlers: { onClick(body: AnyBody | undefined): void; onDrag(): void },
): void {
  const { canvas } = view
  let press: Press | undefined
  const letGo = (): void => {
    press?.grip?.release()
    press = undefined
    view.steerable = true
  }

  canvas.addEventListener(
    'pointerdown',
    (start) => {
      letGo()
      if (!start.isPrimary || start.button !== 0) return
      canvas.setPointerCapture(start.pointerId)
      press = { ...view.targetAt(start), start, isDrag: false }
      view.steerable = !press.grab
    },
    { capture: true },
  )

  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerId !== press?.start.pointerId) return
    press.isDrag ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > CLICK_RADIUS
    if (!press.isDrag || !press.grab) return
    handlers.onDrag()
    press.grip ??= press.grab()
    press.grip.move(event)
  })

  canvas.addEventListener('pointerup', () => {
    if (press && !press.isDrag) handlers.onClick(press.body)
    letGo()
  })
  canvas.addEventListener('pointercancel', letGo)
}
