// What the client and the server agree on, besides the rules.
//
// To the server                      To the client
//   input   { tick, x, y, kick }       state    { seat, game }: on joining, and after `resync`
//   ping                               frame    { tick, inputs, hash? }: what the server played, every tick
//   resync                             names    the name in each seat, or null
//                                      servers  the address of every process, to turn to if this one dies
//                                      refused  { tick, reason }: an input was outside the window
//                                      pong
import engine from 'clatter-physics/package.json' with { type: 'json' }

/** Only the same release of the engine and of the rules gives the same bits. Count up when you change the rules. */
export const RELEASE = `clatter ${engine.version}, rules 1`

export const ROOM_TYPE = 'match'
export const MAX_NAME_LENGTH = 16

/** How far from the server's tick an input may be, either way. A client predicts no further than this. */
export const WINDOW_TICKS = 60
export const HASH_EVERY_TICKS = 30

/**
 * A client's messages are JSON, sent as bytes. Colyseus's own MessagePack decoder makes a list as long as the sender
 * claims it to be, so a dozen bytes could stall the server.
 */
export const encode = (message = null) => new TextEncoder().encode(JSON.stringify(message))

/** Why a join was refused or a connection closed. */
export const CODE = { badJoin: 4400, badMessage: 4401, tooFast: 4402, full: 4403, replaced: 4404, moved: 4500 }

/** Whether trying again would only meet the same answer. */
export const isFinal = (code) => [CODE.badJoin, CODE.badMessage, CODE.full, CODE.replaced].includes(code)
