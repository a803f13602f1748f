// Starts one server process. The README lists its settings.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { matchMaker, Server } from '@colyseus/core'
import { RedisDriver } from '@colyseus/redis-driver'
import { RedisPresence } from '@colyseus/redis-presence'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { Redis } from 'ioredis'
import { ROOM_TYPE } from '../game/protocol.js'
import { createPageListener } from './page.js'
import { MatchRoom } from './room.js'
import { readSettings, SettingsError } from './settings.js'
import { announceServer } from './store.js'

const MAX_MESSAGE_BYTES = 256
const MAX_JOIN_BYTES = 1024
const SHUTDOWN_MS = 10_000

class GameServer extends Server {
  /** Colyseus would read a request of any size into memory. */
  async handleMatchMakeRequest(request, response) {
    const isSmall = request.method !== 'POST' || Number(request.headers['content-length']) <= MAX_JOIN_BYTES
    if (isSmall) return super.handleMatchMakeRequest(request, response)
    response.writeHead(413, { connection: 'close' }).end()
  }
}

/** Tries Redis once first, because Colyseus would go on trying and never start. */
async function connectRedis(url) {
  const probe = new Redis(url, { retryStrategy: () => null })
  let cause
  probe.on('error', (error) => (cause ??= error))
  try {
    await probe.ping()
  } catch (error) {
    throw new SettingsError(`REDIS_URL: cannot use Redis at ${new URL(url).host}: ${(cause ?? error).message}`)
  } finally {
    probe.disconnect()
  }
  // Later, commands wait out an outage. Colyseus does not catch those that fail, and would shut down.
  const { host, port, username, password, db, tls } = probe.options
  const options = { host, port, username, password, db, tls, maxRetriesPerRequest: null }
  return { presence: new RedisPresence(options), driver: new RedisDriver(options) }
}

/** Tries the port first, so that a process that cannot have it never tells the cluster that it is there. */
async function checkPort({ host, port, address }) {
  const probe = createServer().listen(port, host)
  await once(probe, 'listening').catch((error) => {
    throw new SettingsError(`Cannot listen on ${address} (${error.code}). Set another HOST or PORT.`)
  })
  await once(probe.close(), 'close')
}

async function start({ host, port, address, publicAddress, redisUrl }) {
  await checkPort({ host, port, address })
  const http = createServer(await createPageListener())
  const server = new GameServer({
    ...(redisUrl && (await connectRedis(redisUrl))),
    transport: new WebSocketTransport({ server: http, maxPayload: MAX_MESSAGE_BYTES }),
    publicAddress,
    // A room opens in the process that was asked, which is sure to be alive. A load balancer spreads the asking.
    selectProcessIdToCreateRoom: async () => matchMaker.processId,
    greet: false,
  })
  server.define(ROOM_TYPE, MatchRoom).filterBy(['match'])
  // With `create`, a client could open a second room for a match that is being played.
  matchMaker.controller.exposedMethods = ['joinOrCreate']

  // Colyseus stores the rooms before it exits, and would wait for ever for a Redis that is gone.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => setTimeout(process.exit, SHUTDOWN_MS, 1))

  await server.listen(port, host)
  if (redisUrl) await announceServer(publicAddress)
  console.log(`Play at http://${address}/`)
}

try {
  await start(readSettings(process.env))
} catch (error) {
  console.error(error instanceof SettingsError ? error.message : error)
  process.exit(1)
}
