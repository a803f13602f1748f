import type { Input } from '../scenes/scene'
import { isPaused } from './player'

/** By `event.code`, which is a key's place, so that WASD keeps its shape on any layout. */
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  jump: ['Space'],
  crouch: ['KeyC'],
}
const CODES = new Set(Object.values(KEYS).flat())

/** A field that has the focus keeps the keys that work it. A button does not: a click leaves the focus there, and it has Enter. */
function isForField({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLInputElement)) return target instanceof HTMLSelectElement
  if (target.type === 'range') return code.startsWith('Arrow')
  return target.type !== 'checkbox' || code === 'Space'
}

/** Takes the keys of a scene that can be played, until it is closed. */
export class Keyboard {
  readonly #held = new Set<string>()
  /** Pressed since the last step, so that a tap between two steps still counts. */
  readonly #tapped = new Set<string>()
  readonly #listening = new AbortController()

  constructor() {
    // The settings panel stops keys from bubbling.
    const options = { signal: this.#listening.signal, capture: true }
    addEventListener('keydown', (event) => this.#press(event), options)
    addEventListener('keyup', (event) => this.#held.delete(event.code) && event.preventDefault(), options)
    // After either of these, the page does not hear that a key has come up.
    for (const type of ['blur', 'contextmenu']) addEventListener(type, () => this.#letGo(), { signal: options.signal })
  }

  /** The input for one step, for a camera that has gone round the y axis from +z by `azimuth` radians. */
  take(azimuth = 0): Input {
    const isDown = (codes: string[]): boolean => codes.some((code) => this.#held.has(code) || this.#tapped.has(code))
    const across = Number(isDown(KEYS.right)) - Number(isDown(KEYS.left))
    const nearer = Number(isDown(KEYS.down)) - Number(isDown(KEYS.up))
    const [jump, crouch] = [isDown(KEYS.jump), isDown(KEYS.crouch)]
    this.#tapped.clear()
    const [cosine, sine] = [Math.cos(azimuth), Math.sin(azimuth)]
    return { x: across * cosine + nearer * sine, z: nearer * cosine - across * sine, jump, crouch }
  }

  close(): void {
    this.#listening.abort()
  }

  #press(event: KeyboardEvent): void {
    // macOS sends no `keyup` while Command is down.
    if (event.metaKey) return this.#letGo()
    if (!CODES.has(event.code) || event.ctrlKey || event.altKey || isForField(event)) return
    event.preventDefault()
    this.#held.add(event.code)
    if (!event.repeat && !isPaused()) this.#tapped.add(event.code)
  }

  #letGo(): void {
    this.#held.clear()
    this.#tapped.clear()
  }
}
