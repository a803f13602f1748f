// One player's side of a match. It ties the prediction to the connection, and keeps the game far enough ahead of the
// server for each input to arrive just before its tick. The page and the tests both play through it.
import { TICK_MS, TICKS_PER_SECOND } from '../game/rules.js'
import { Connection } from './connection.js'
import { Prediction } from './prediction.js'

/** Lead beyond the round trip, for a network whose delay varies. */
const SPARE_TICKS = 2
/** The share of a wrong lead that is made up in each tick. More would show as a change of speed. */
const CATCH_UP = 0.05
const PING_EVERY_MS = 500

export class Session {
  prediction = new Prediction()
  connection
  /** The name in each seat, or null. Other people typed them, so show them only as text. */
  names = []
  roundTrip = 0
  counts = { connections: 0, desyncs: 0, refusedInputs: 0 }

  /** 'joining' and 'resyncing' both wait for the server's state. Otherwise it is 'playing'. */
  #phase = 'joining'
  #frames = []
  #owedTicks = 0
  #updatedAt = performance.now()
  #pingedAt = -Infinity
  #awaitsPong = false

  /** The options are those of `Connection`. */
  constructor(options) {
    this.connection = new Connection(options, {
      onOpen: () => this.#restart(),
      onMessage: (type, message) => this.#handlers[type]?.(message),
    })
  }

  get isPlaying() {
    return this.connection.status === 'open' && this.#phase !== 'joining'
  }

  /** Brings the game up to the present, with the player holding `input`. Call it before drawing. */
  update(input) {
    const now = performance.now()
    const elapsedTicks = (now - this.#updatedAt) / TICK_MS
    this.#updatedAt = now
    if (!this.isPlaying) return

    const { prediction } = this
    const tickBefore = prediction.game.tick
    this.#confirm()
    this.#ping(now)

    // Frames that overtook the prediction have already moved the game on.
    const due = Math.max(0, elapsedTicks - (prediction.game.tick - tickBefore))
    const shortfall = this.roundTrip / TICK_MS + SPARE_TICKS - (prediction.lead + due)
    this.#owedTicks += Math.max(0, due + shortfall * Math.min(1, CATCH_UP * elapsedTicks))
    for (; this.#owedTicks >= 1; this.#owedTicks--) {
      if (prediction.predict(input)) this.connection.send('input', { tick: prediction.game.tick, ...input })
    }
  }

  #handlers = {
    state: (state) => {
      this.#frames = []
      this.prediction.load(state)
      this.#phase = 'playing'
    },
    frame: (frame) => {
      this.#frames.push(frame)
      // A hidden tab gets messages but does not draw, so nothing calls `update`.
      if (this.#frames.length >= TICKS_PER_SECOND) this.#confirm()
    },
    names: (names) => (this.names = names),
    refused: () => this.counts.refusedInputs++,
    pong: () => {
      const sample = performance.now() - this.#pingedAt
      this.roundTrip = this.roundTrip ? 0.7 * this.roundTrip + 0.3 * sample : sample
      this.#awaitsPong = false
    },
  }

  #restart() {
    this.counts.connections++
    this.#phase = 'joining'
    this.#awaitsPong = false
    this.prediction.dropPending()
  }

  #confirm() {
    if (this.#frames.length === 0) return
    const agrees = this.prediction.confirm(this.#frames.splice(0))
    if (agrees || this.#phase === 'resyncing') return
    this.counts.desyncs++
    this.#phase = 'resyncing'
    this.connection.send('resync')
  }

  #ping(now) {
    if (this.#awaitsPong || now < this.#pingedAt + PING_EVERY_MS) return
    this.#awaitsPong = true
    this.#pingedAt = now
    this.connection.send('ping')
  }
}
