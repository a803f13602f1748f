// The Colyseus room that hosts a match: it carries messages, keeps time and stores the match.
import { ClientState, matchMaker, Protocol, Room, ServerError } from '@colyseus/core'
import { CODE } from '../game/protocol.js'
import { SEATS, TICK_MS } from '../game/rules.js'
import { checkInput, checkJoin, RateLimit } from './checks.js'
import { Match } from './match.js'
import { listServers, StoredMatch } from './store.js'

/** After a longer stall than this the match drops the time, or catching up could stall it again. */
const MAX_CATCH_UP_MS = 250
/** A killed process loses this much play at most. */
const STORE_EVERY_MS = 1000
const MAX_ROOMS = 200
/** The whole state counts against the rate limit as so many messages. */
const RESYNC_COST = 20
const HANDSHAKE_MS = 15_000
const MAX_UNSENT_BYTES = 1 << 20

export class MatchRoom extends Room {
  #match = new Match()
  #stored
  #owedMs = 0
  #sentNames = ''
  #isStoring = false

  /** Colyseus calls this before it looks for a room or makes one. */
  static async onAuth(_token, options) {
    return checkJoin(options)
  }

  async onCreate({ match }) {
    if (matchMaker.stats.local.roomCount >= MAX_ROOMS) throw new ServerError(CODE.full, 'The server is full.')
    this.#stored = new StoredMatch(match, this.roomId)
    const saved = await this.#stored.claim()
    if (saved) this.#resume(match, saved)

    this.onMessage('input', (client, bytes) => this.#takeInput(client, checkInput(bytes)))
    this.onMessage('ping', (client) => client.send('pong'))
    this.onMessage('resync', (client) => {
      client.userData.rate.spend(RESYNC_COST)
      this.#sendState(client)
    })
    this.onMessage('*', () => {
      throw new ServerError(CODE.badMessage, 'Unknown type of message.')
    })

    this.setSimulationInterval((elapsedMs) => this.#advance(elapsedMs), TICK_MS)
    this.clock.setInterval(() => this.#store(), STORE_EVERY_MS)
  }

  onJoin(client, _options, player) {
    const seat = this.#match.join(player)
    if (seat < 0) throw new ServerError(CODE.full, `The match is full: it has ${SEATS} seats.`)
    // The server may not have noticed yet that this player's last connection is dead.
    const earlier = this.clients.find((other) => other.userData?.seat === seat)
    if (earlier) this.#dismiss(earlier, CODE.replaced, 'You have joined from another window.')

    client.userData = { seat, rate: new RateLimit() }
    this.#sendState(client)
    client.send('names', this.#match.names)
    // Colyseus queues messages, without limit, until the client has answered the join.
    this.clock.setTimeout(() => client.state === ClientState.JOINING && client.ref.terminate(), HANDSHAKE_MS)
  }

  onLeave(client, consented) {
    if (!client.userData) return
    if (consented) this.#match.leave(client.userData.seat)
    else this.#match.keep(client.userData.seat)
  }

  onBeforeShutdown() {
    this.disconnect(CODE.moved)
  }

  async onDispose() {
    await this.#stored?.write(this.#match.save())
  }

  /**
   * Every message passes here before Colyseus 0.16 decodes it, for which there is no public hook. So all of them
   * count against the rate, and whatever one makes the decoder or a handler throw ends one connection, not the process.
   */
  _onMessage(client, bytes) {
    if (!client.userData) return
    try {
      client.userData.rate.spend(1)
      if (bytes[0] === Protocol.ROOM_DATA) throw new ServerError(CODE.badMessage, 'A message must be sent as bytes.')
      super._onMessage(client, bytes)
    } catch (error) {
      this.#match.keep(client.userData.seat)
      if (error instanceof ServerError) return this.#dismiss(client, error.code, error.message)
      console.error(error)
      this.#dismiss(client, CODE.badMessage, 'The message could not be read.')
    }
  }

  #resume(name, saved) {
    try {
      this.#match.load(saved)
      console.log(`Match ${name} resumes at tick ${this.#match.game.tick} with hash ${this.#match.game.hash()}`)
    } catch (error) {
      console.error(`Match ${name} starts anew, because its stored bytes were refused: ${error.message}`)
    }
  }

  /** From here on the client has no seat, and is not heard. */
  #dismiss(client, code, reason) {
    client.userData = undefined
    client.leave(code, reason)
  }

  #takeInput(client, message) {
    const reason = this.#match.players[client.userData.seat].offer(message, this.#match.game.tick)
    if (reason) client.send('refused', { tick: message.tick, reason })
  }

  #sendState(client) {
    client.send('state', { seat: client.userData.seat, game: this.#match.game.save() })
  }

  #advance(elapsedMs) {
    this.#owedMs = Math.min(this.#owedMs + Math.max(0, elapsedMs), MAX_CATCH_UP_MS)
    for (; this.#owedMs >= TICK_MS; this.#owedMs -= TICK_MS) this.broadcast('frame', this.#match.step())

    const { names } = this.#match
    if (JSON.stringify(names) !== this.#sentNames) this.broadcast('names', names)
    this.#sentNames = JSON.stringify(names)

    for (const { ref: socket } of this.clients) if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate()
  }

  /** While Redis is away the match plays on, and one write waits for it. */
  async #store() {
    if (this.#isStoring) return
    this.#isStoring = true
    try {
      if (await this.#stored.write(this.#match.save())) this.broadcast('servers', await listServers())
      else await this.disconnect(CODE.moved)
    } catch (error) {
      console.error(`Room ${this.roomId} could not be stored: ${error.message}`)
    }
    this.#isStoring = false
  }
}
