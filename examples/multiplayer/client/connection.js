// A connection to a match that mends itself: when it is lost, it joins again through any server that it knows of.
import { Client } from 'colyseus.js'
import { encode, isFinal, RELEASE, ROOM_TYPE } from '../game/protocol.js'

const RETRY_MS = 500
/** A server sends a frame every tick, so one that is silent for this long is taken for dead. */
const SILENCE_MS = 10_000

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

export class Connection {
  /** 'connecting', 'open' or 'closed'. Closed is for good, and `reason` then says why. */
  status = 'connecting'
  reason = ''
  /** The Colyseus room, while open. */
  room = null
  /** The addresses of the cluster's processes, as the room last gave them. */
  servers = []

  #url
  #joining
  #lag
  #listener
  #silence

  /**
   * `key` is the player's secret, by which the server gives back the same seat. Colyseus's own reconnection token
   * would die with the process. `lag` adds so many milliseconds to a round trip, to try out a bad network.
   * `listener` has `onOpen()` and `onMessage(type, message)`.
   */
  constructor({ url, match, name, key, lag = 0 }, listener) {
    this.#url = url
    this.#joining = { match, name, key, release: RELEASE }
    this.#lag = lag
    this.#listener = listener
    this.#connect()
  }

  send(type, message) {
    const { room } = this
    if (room) this.#delayed(room, () => room.sendBytes(type, encode(message)))
  }

  /** Gives up the seat. */
  leave() {
    this.room?.leave()
    this.#close('You left the match.')
  }

  async #connect() {
    for (let attempt = 0; this.status === 'connecting'; attempt++) {
      const urls = [this.#url, ...this.servers.map((address) => `${new URL(this.#url).protocol}//${address}`)]
      try {
        await this.#join(urls[attempt % urls.length])
      } catch (error) {
        if (isFinal(error.code)) this.#close(error.message)
        else await sleep(RETRY_MS)
      }
    }
  }

  /** Colyseus's `joinOrCreate` in its two halves, so that a server that hangs can be given up on. */
  async #join(url) {
    const signal = AbortSignal.timeout(SILENCE_MS)
    const request = { method: 'POST', body: JSON.stringify(this.#joining), signal }
    const reservation = await (await fetch(`${url}/matchmake/joinOrCreate/${ROOM_TYPE}`, request)).json()
    if (reservation.error) throw Object.assign(new Error(reservation.error), { code: reservation.code })
    await new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason))
      new Client(url).consumeSeatReservation(reservation).then((room) => resolve(this.#open(room, signal)), reject)
    })
  }

  #open(room, signal) {
    room.onMessage('*', (type, message) => this.#delayed(room, () => this.#receive(type, message)))
    if (signal.aborted || this.status !== 'connecting') return void room.leave(false)
    room.onLeave((code, reason) => this.#lose(room, code, reason))
    this.room = room
    this.status = 'open'
    this.#expectMore()
    this.#listener.onOpen()
  }

  #receive(type, message) {
    this.#expectMore()
    if (type === 'servers') this.servers = message
    else this.#listener.onMessage(type, message)
  }

  #expectMore() {
    const { room } = this
    clearTimeout(this.#silence)
    this.#silence = setTimeout(() => {
      room.leave(false)
      this.#lose(room)
    }, SILENCE_MS)
  }

  #lose(room, code, reason) {
    if (room !== this.room) return
    if (isFinal(code)) return this.#close(reason)
    clearTimeout(this.#silence)
    this.room = null
    this.status = 'connecting'
    sleep(RETRY_MS).then(() => this.#connect())
  }

  #close(reason) {
    clearTimeout(this.#silence)
    this.room = null
    this.status = 'closed'
    this.reason = reason
  }

  /** What was under way on a connection is lost with it. */
  #delayed(room, deliver) {
    const ifStillOpen = () => room === this.room && deliver()
    if (this.#lag > 0) setTimeout(ifStillOpen, this.#lag / 2)
    else ifStillOpen()
  }
}
