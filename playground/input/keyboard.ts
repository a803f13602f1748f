import type { Button, Controls } from './controls'

/** By `event.code`, which is a key's place, so that WASD keeps its shape on any layout. */
const BUTTONS: Record<string, Button | undefined> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  ArrowUp: 'up',
  KeyW: 'up',
  ArrowDown: 'down',
  KeyS: 'down',
  Space: 'jump',
  KeyC: 'crouch',
}

/** A field that has the focus keeps the keys that work it. A button does not: a click leaves the focus there, and it has Enter. */
function isForField({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLInputElement)) return target instanceof HTMLSelectElement
  if (target.type === 'range') return code.startsWith('Arrow')
  return target.type !== 'checkbox' || code === 'Space'
}

/** Takes the keys of a scene that can be played, until the signal aborts. */
export function followKeys(controls: Controls, signal: AbortSignal): void {
  function press(event: KeyboardEvent): void {
    // macOS sends no `keyup` while Command is down.
    if (event.metaKey) return controls.releaseAll()
    const button = BUTTONS[event.code]
    if (!button || event.ctrlKey || event.altKey || isForField(event)) return
    event.preventDefault()
    controls.press(event.code, button)
  }

  // The settings panel stops keys from bubbling.
  const options = { signal, capture: true }
  // A field keeps the focus only for someone who is working it with the keys.
  let isTyping = false
  addEventListener('pointerdown', () => (isTyping = false), options)
  addEventListener('keydown', (event) => (isTyping = isForField(event) || event.code === 'Tab'), options)
  addEventListener('change', ({ target }) => isTyping || (target as HTMLElement).blur(), options)
  addEventListener('keydown', press, options)
  addEventListener('keyup', (event) => controls.release(event.code) && event.preventDefault(), options)
  // After either of these, the page does not hear that a key has come up.
  for (const type of ['blur', 'contextmenu']) addEventListener(type, () => controls.releaseAll(), { signal })
}
