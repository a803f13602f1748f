// The server's settings, from the environment.
import { isIP, isIPv6 } from 'node:net'

/** A fault that the person who starts the server can mend. It is shown without a stack. */
export class SettingsError extends Error {}

const HOST_NAME = /^[a-z\d]([a-z\d.-]*[a-z\d])?$/i
const EVERY_INTERFACE = ['0.0.0.0', '::']

function demand(holds, message) {
  if (!holds) throw new SettingsError(message)
}

export function readSettings({ HOST = '127.0.0.1', PORT = '2567', REDIS_URL, PUBLIC_ADDRESS }) {
  demand(isIP(HOST) || HOST_NAME.test(HOST), `HOST must be an IP address or a host name, got "${HOST}".`)
  const port = Number(PORT)
  demand(/^\d+$/.test(PORT) && port >= 1 && port <= 65535, `PORT must be a number from 1 to 65535, got "${PORT}".`)
  const address = `${isIPv6(HOST) ? `[${HOST}]` : HOST}:${port}`

  if (PUBLIC_ADDRESS !== undefined) {
    demand(
      /^[\w.:[\]-]+(\/[\w-]+)*$/.test(PUBLIC_ADDRESS) && URL.canParse(`http://${PUBLIC_ADDRESS}`),
      `PUBLIC_ADDRESS must be like game.example.com:2567, with no scheme, got "${PUBLIC_ADDRESS}".`,
    )
  }
  if (REDIS_URL === undefined) return { host: HOST, port, address, publicAddress: PUBLIC_ADDRESS }

  // The URL is not quoted back, since it may hold a password.
  demand(/^rediss?:\/\/[^/]/.test(REDIS_URL) && URL.canParse(REDIS_URL), 'REDIS_URL must be like redis://host:port.')
  demand(
    PUBLIC_ADDRESS || !EVERY_INTERFACE.includes(HOST),
    `With REDIS_URL and a HOST of ${HOST}, set PUBLIC_ADDRESS to where browsers reach this process.`,
  )
  return { host: HOST, port, address, publicAddress: PUBLIC_ADDRESS ?? address, redisUrl: REDIS_URL }
}
