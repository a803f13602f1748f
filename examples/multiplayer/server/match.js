// The game that counts, and who plays in it. It knows no network.
import { HASH_EVERY_TICKS, WINDOW_TICKS } from '../game/protocol.js'
import { Game, IDLE, SEATS, TICKS_PER_SECOND } from '../game/rules.js'

/** How long a seat is kept for a player whose connection is lost. */
export const KEEP_SEAT_TICKS = 30 * TICKS_PER_SECOND

class Player {
  /** The tick at which the connection was lost, or null while there is one. */
  awaySince = null
  #held = IDLE
  #waiting = []
  #newestTick = -Infinity

  constructor({ key, name }) {
    this.key = key
    this.name = name
  }

  /** Returns why the input is refused, or nothing if it is taken. */
  offer({ tick, input }, now) {
    if (tick > now + WINDOW_TICKS) return 'too early'
    if (tick < now - WINDOW_TICKS) return 'too late'
    if (tick <= this.#newestTick) return 'out of order'
    this.#newestTick = tick
    this.#waiting.push({ tick, input })
  }

  /** The server never waits and never goes back: a late input counts from now, and holds until the next. */
  inputFor(tick) {
    let kick = false
    while (this.#waiting[0]?.tick <= tick) {
      this.#held = this.#waiting.shift().input
      kick ||= this.#held.kick
    }
    // Late inputs come in a bunch, and a tap on the kick key may be in the middle of it.
    return kick ? { ...this.#held, kick } : this.#held
  }
}

export class Match {
  game = new Game()
  /** The player in each seat, or null. */
  players = Array(SEATS).fill(null)

  get names() {
    return this.players.map((player) => player?.name ?? null)
  }

  /** Gives the seat that this key had, or else a free one, or else -1. */
  join({ key, name }) {
    const kept = this.players.findIndex((player) => player?.key === key)
    const seat = kept >= 0 ? kept : this.players.indexOf(null)
    if (seat >= 0) this.players[seat] = new Player({ key, name })
    return seat
  }

  leave(seat) {
    this.players[seat] = null
  }

  /** Keeps the seat for a while, with a player in it who stands still. */
  keep(seat) {
    this.players[seat] = new Player(this.players[seat])
    this.players[seat].awaySince = this.game.tick
  }

  /** Plays a tick, and returns the frame by which the clients play the same. */
  step() {
    const tick = this.game.tick + 1
    this.players.forEach((player, seat) => {
      if (player?.awaySince != null && tick > player.awaySince + KEEP_SEAT_TICKS) this.leave(seat)
    })
    const inputs = this.players.map((player) => player?.inputFor(tick) ?? null)
    this.game.step(inputs)
    return tick % HASH_EVERY_TICKS === 0 ? { tick, inputs, hash: this.game.hash() } : { tick, inputs }
  }

  save() {
    const players = this.players.map((player) => player && { key: player.key, name: player.name })
    return { game: this.game.save(), players }
  }

  /** Everyone's seat is kept until they have found the new server. */
  load({ game, players }) {
    this.game.load(game)
    this.players = [...players]
    players.forEach((player, seat) => player && this.keep(seat))
  }
}
