// What outlives a process. It is all in Colyseus's presence: Redis, or else the memory of the only process.
import { matchMaker } from '@colyseus/core'

/** A match that nobody plays is forgotten after this long. */
const KEEP_SECONDS = 600
const ADDRESSES = 'clatter:addresses'

/**
 * One room's hold on a stored match. A process that was only slow can be taken for dead, and then two rooms play one
 * match. The room that claimed it last has it, and the other finds that out when it next writes.
 */
export class StoredMatch {
  #saveKey
  #ownerKey
  #roomId

  constructor(match, roomId) {
    this.#saveKey = `clatter:match:${match}`
    this.#ownerKey = `clatter:owner:${match}`
    this.#roomId = roomId
  }

  /** Returns what was last written, if anything. */
  async claim() {
    await matchMaker.presence.setex(this.#ownerKey, this.#roomId, KEEP_SECONDS)
    const text = await matchMaker.presence.get(this.#saveKey)
    if (!text) return undefined
    const saved = JSON.parse(text)
    return { ...saved, game: { ...saved.game, bytes: Buffer.from(saved.game.bytes, 'base64') } }
  }

  /** Returns false, and writes nothing, if another room has claimed the match since. */
  async write(saved) {
    const owner = await matchMaker.presence.get(this.#ownerKey)
    if (owner && owner !== this.#roomId) return false
    const game = { ...saved.game, bytes: Buffer.from(saved.game.bytes).toString('base64') }
    await Promise.all([
      matchMaker.presence.setex(this.#saveKey, JSON.stringify({ ...saved, game }), KEEP_SECONDS),
      matchMaker.presence.expire(this.#ownerKey, KEEP_SECONDS),
    ])
    return true
  }
}

export async function announceServer(address) {
  await matchMaker.presence.hset(ADDRESSES, matchMaker.processId, address)
}

/** The addresses of the processes that Colyseus takes to be alive. */
export async function listServers() {
  const [addresses, alive] = await Promise.all([matchMaker.presence.hgetall(ADDRESSES), matchMaker.stats.fetchAll()])
  return alive.flatMap(({ processId }) => addresses[processId] ?? [])
}
