import type { Input } from '../../scenes/scene'
import { isPaused } from '../player'

export type Button = 'left' | 'right' | 'up' | 'down' | 'jump' | 'crouch'

/** What the player is pressing, on the keys or on the screen. */
export class Controls {
  /** By the key or the finger that holds each down. */
  readonly #held = new Map<unknown, Button>()
  /** Pressed since the last step, so that a tap between two steps still counts. */
  readonly #tapped = new Set<Button>()
  /** How far the stick on the screen is pushed, from -1 to 1. */
  stick = { right: 0, down: 0 }

  press(holder: unknown, button: Button): void {
    if (!this.#held.has(holder) && !isPaused()) this.#tapped.add(button)
    this.#held.set(holder, button)
  }

  /** Says whether it held anything. */
  release(holder: unknown): boolean {
    return this.#held.delete(holder)
  }

  releaseAll(): void {
    this.#held.clear()
    this.#tapped.clear()
  }

  /** The input for one step, for a camera that has gone round the y axis from +z by `azimuth` radians. */
  take(azimuth = 0): Input {
    const pressed = new Set([...this.#held.values(), ...this.#tapped])
    this.#tapped.clear()
    const across = Number(pressed.has('right')) - Number(pressed.has('left')) || this.stick.right
    const nearer = Number(pressed.has('down')) - Number(pressed.has('up')) || this.stick.down
    const [cosine, sine] = [Math.cos(azimuth), Math.sin(azimuth)]
    const [jump, crouch] = [pressed.has('jump'), pressed.has('crouch')]
    return { x: across * cosine + nearer * sine, z: nearer * cosine - across * sine, jump, crouch }
  }
}
