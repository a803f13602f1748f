// Runs the game ahead of the server on guesses, and corrects it as the server's frames arrive. It knows no network.
import { WINDOW_TICKS } from '../game/protocol.js'
import { Game } from '../game/rules.js'

export class Prediction {
  /** The game as the player sees it: the confirmed game, and then the pending inputs. */
  game = new Game()
  seat = -1
  /** The last tick that the server has told us of. */
  confirmedTick = 0
  /** The last of the server's hashes that ours agreed with, as `{ tick, hash }`. */
  verified = null

  #confirmed
  /** Our inputs for the ticks after the confirmed one. */
  #pending = []
  /** The guess for the others is that they go on as in the last frame. */
  #lastInputs = []

  /** How many ticks the game is ahead of the confirmed one. */
  get lead() {
    return this.#pending.length
  }

  /** Takes over the server's game. Inputs for later ticks are on their way to the server, so they are played again. */
  load({ seat, game }) {
    this.game.load(game)
    this.seat = seat
    this.#confirmed = undefined
    this.#confirmHere()
  }

  /** Forgets the inputs that a lost connection will never deliver. */
  dropPending() {
    this.#pending = []
  }

  /** Plays the next tick at once, without waiting for the server. Returns false if it is too far ahead for that. */
  predict(input) {
    if (this.lead >= WINDOW_TICKS) return false
    this.#pending.push(input)
    this.#guess(input)
    return true
  }

  /** Rolls back, plays what really happened, and predicts again. Returns false if a hash of the server's differs. */
  confirm(frames) {
    this.game.restore(this.#confirmed)
    let agrees = true
    for (const { tick, inputs, hash } of frames) {
      this.game.step(inputs)
      this.#lastInputs = inputs
      if (hash === undefined) continue
      if (hash === this.game.hash()) this.verified = { tick, hash }
      else agrees = false
    }
    this.#confirmHere()
    return agrees
  }

  #confirmHere() {
    this.#pending.splice(0, this.game.tick - this.confirmedTick)
    this.confirmedTick = this.game.tick
    this.#confirmed = this.game.snapshot(this.#confirmed)
    for (const input of this.#pending) this.#guess(input)
  }

  #guess(input) {
    const inputs = [...this.#lastInputs]
    inputs[this.seat] = input
    this.game.step(inputs)
  }
}
