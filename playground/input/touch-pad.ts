import { element } from '../dom'
import type { Button, Controls } from './controls'

/** The share of the stick's travel that does nothing, along each axis. It lets a thumb walk straight. */
const DEAD_ZONE = 0.2

/** Calls `move` from when a finger lands on an element, wherever it slides to, and `lift` when it is gone. */
function followFinger(target: HTMLElement, move: (event: PointerEvent) => void, lift: () => void): void {
  target.onpointerdown = (event) => {
    target.setPointerCapture(event.pointerId)
    move(event)
  }
  target.onpointermove = (event) => target.hasPointerCapture(event.pointerId) && move(event)
  target.addEventListener('lostpointercapture', lift)
  // A long press would open a menu, and that lets go of everything.
  target.oncontextmenu = (event) => {
    event.preventDefault()
    event.stopPropagation()
  }
}

function createStick(controls: Controls): HTMLElement {
  const knob = element('span')
  const stick = Object.assign(element('div', knob), { id: 'stick', ariaLabel: 'Move' })
  const beyondDeadZone = (push: number): number =>
    (Math.sign(push) * Math.max(0, Math.abs(push) - DEAD_ZONE)) / (1 - DEAD_ZONE)

  function push(right: number, down: number): void {
    const length = Math.max(1, Math.hypot(right, down))
    controls.stick = { right: beyondDeadZone(right / length), down: beyondDeadZone(down / length) }
    knob.style.translate = `${(60 * right) / length}% ${(60 * down) / length}%`
  }

  function move({ clientX, clientY }: PointerEvent): void {
    const { x, y, width } = stick.getBoundingClientRect()
    const travel = width / 3
    push((clientX - x - width / 2) / travel, (clientY - y - width / 2) / travel)
  }

  followFinger(stick, move, () => push(0, 0))
  return stick
}

function createButton(controls: Controls, button: Button, label: string): HTMLElement {
  const made = Object.assign(element('button', label), { id: button })
  followFinger(
    made,
    () => controls.press(made, button),
    () => controls.release(made),
  )
  return made
}

/** A stick for the left thumb, and buttons for the right. The style sheet shows them only where there is a touch screen. */
export function createTouchPad(controls: Controls, hasButtons = false): HTMLElement {
  const buttons = hasButtons ? [createButton(controls, 'crouch', 'Crouch'), createButton(controls, 'jump', 'Jump')] : []
  const pad = Object.assign(element('div', createStick(controls), ...buttons), { id: 'touch-pad' })
  pad.onpointerdown = () => pad.classList.add('used')
  return pad
}
