// Checks on what clients send. Each returns only the fields that it has checked.
import { ServerError } from '@colyseus/core'
import { CODE, MAX_NAME_LENGTH, RELEASE } from '../game/protocol.js'

const matches = (value, pattern) => typeof value === 'string' && pattern.test(value)
/** Not blank, and with no control characters or marks that turn text round. Markup is allowed: it stays text. */
const NAME = new RegExp(`^(?=.*\\S)[^\\p{C}\\p{Zl}\\p{Zp}]{1,${MAX_NAME_LENGTH}}$`, 'u')

export function checkJoin(options) {
  const { release, match, name, key } = options ?? {}
  const demand = (holds, message) => {
    if (!holds) throw new ServerError(CODE.badJoin, message)
  }
  demand(release === RELEASE, `The server runs another release (${RELEASE}). Reload the page.`)
  demand(matches(match, /^[\w-]{1,32}$/), "A match's name is 1 to 32 letters, digits, hyphens or underscores.")
  demand(matches(name, NAME), `A player's name is 1 to ${MAX_NAME_LENGTH} printable characters.`)
  demand(matches(key, /^[0-9a-f]{32}$/), 'A key is 32 hex digits.')
  return { name, key }
}

function decode(bytes) {
  try {
    return JSON.parse(bytes.toString())
  } catch {
    throw new ServerError(CODE.badMessage, 'A message must be JSON.')
  }
}

export function checkInput(bytes) {
  const { tick, x, y, kick, ...rest } = decode(bytes) ?? {}
  const isAxis = (value) => value === -1 || value === 0 || value === 1
  if (
    !Number.isSafeInteger(tick) ||
    !isAxis(x) ||
    !isAxis(y) ||
    typeof kick !== 'boolean' ||
    Object.keys(rest).length
  ) {
    throw new ServerError(CODE.badMessage, 'An input is { tick: integer, x: -1|0|1, y: -1|0|1, kick: boolean }.')
  }
  // Adding zero turns -0, which a frame would carry as 0, into 0 here too.
  return { tick, input: { x: x + 0, y: y + 0, kick } }
}

/** A client sends one input a tick and two pings a second. It may send twice as much, and save up for a burst. */
const MESSAGES_PER_SECOND = 120
const BURST = 360

export class RateLimit {
  #allowance = BURST
  #spentAt = performance.now()

  spend(messages) {
    const now = performance.now()
    this.#allowance = Math.min(BURST, this.#allowance + ((now - this.#spentAt) / 1000) * MESSAGES_PER_SECOND) - messages
    this.#spentAt = now
    if (this.#allowance < 0) throw new ServerError(CODE.tooFast, 'Too many messages.')
  }
}
