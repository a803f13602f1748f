// One process with no Redis, as `npm start` runs it: its settings, and what it refuses.
import assert from 'node:assert/strict'
import { before, test } from 'node:test'
import { Client, Protocol } from 'colyseus.js'
import { CODE, encode, RELEASE, ROOM_TYPE, WINDOW_TICKS } from '../game/protocol.js'
import { IDLE, SEATS } from '../game/rules.js'
import { readSettings, SettingsError } from '../server/settings.js'
import { agreement, Bot, freePort, launchServer, newKey, startServer, until } from './support.js'

/** WebSocket's own code for a message that is too big. */
const TOO_BIG = 1009

let server
before(async () => (server = await startServer()))

const joining = (options) => ({ release: RELEASE, match: 'checks', name: 'Eve', key: newKey(), ...options })

/** A client with no netcode, which sends what it is told to. */
async function join(t, options) {
  const room = await new Client(server.url).joinOrCreate(ROOM_TYPE, joining(options))
  const peer = { room, state: [], frame: [], refused: [], closedWith: undefined }
  room.onMessage('*', (type, message) => peer[type]?.push(message))
  room.onLeave((code) => (peer.closedWith = code))
  t.after(() => peer.closedWith ?? room.leave())
  await until('a frame arrives', () => peer.frame.length)
  return peer
}

test('the server binds to loopback unless told otherwise', () => {
  assert.equal(readSettings({}).host, '127.0.0.1')
  assert.equal(readSettings({ HOST: '0.0.0.0' }).host, '0.0.0.0')
  assert.match(server.output, /Play at http:\/\/127\.0\.0\.1:/)
})

test('a bad setting is refused by name', () => {
  for (const [settings, message] of [
    ...['', 'http', '0', '65536', '80.5'].map((PORT) => [{ PORT }, /^PORT must/]),
    ...['', 'localhost:80'].map((HOST) => [{ HOST }, /^HOST must/]),
    ...['', 'localhost:1', 'redis://', 'redis://:secret@a:b'].map((REDIS_URL) => [{ REDIS_URL }, /^REDIS_URL must/]),
    ...['', 'ws://localhost', 'a:b'].map((PUBLIC_ADDRESS) => [{ PUBLIC_ADDRESS }, /^PUBLIC_ADDRESS must/]),
    [{ HOST: '0.0.0.0', REDIS_URL: 'redis://localhost:1' }, /set PUBLIC_ADDRESS/],
  ]) {
    const isClear = (error) => error instanceof SettingsError && message.test(error.message)
    assert.throws(() => readSettings(settings), isClear, JSON.stringify(settings))
  }
})

test('a server that cannot start says why in one line, and fails', async () => {
  const [PORT, vacant] = await Promise.all([freePort(), freePort()])
  const REDIS_URL = `redis://:secret@127.0.0.1:${vacant}`
  for (const [settings, message] of [
    [{ PORT: 'http' }, /^PORT must be a number from 1 to 65535, got "http"\.\n$/],
    [{ PORT: server.port }, /^Cannot listen on 127\.0\.0\.1:\d+ \(EADDRINUSE\).*\n$/],
    [{ PORT, REDIS_URL }, /^REDIS_URL: cannot use Redis at 127\.0\.0\.1:\d+: connect ECONNREFUSED.*\n$/],
  ]) {
    const failed = launchServer(settings)
    assert.equal(await failed.ended, 1)
    assert.match(failed.output, message)
  }
})

test('a bad join is refused', async () => {
  const client = new Client(server.url)
  for (const options of [
    { release: 'clatter 0.0.1, rules 1' },
    ...[undefined, '', 'a:b', 'm'.repeat(33), ['m']].map((match) => ({ match })),
    ...[undefined, '', '  ', 'n'.repeat(17), 'a\nb', 'a\u202eb', { length: 1 }].map((name) => ({ name })),
    ...[undefined, 'short', 7].map((key) => ({ key })),
  ]) {
    await assert.rejects(client.joinOrCreate(ROOM_TYPE, joining(options)), { code: CODE.badJoin })
  }
  await assert.rejects(client.joinOrCreate(ROOM_TYPE, joining({ padding: 'p'.repeat(2000) })), { code: 413 })
  await assert.rejects(client.create(ROOM_TYPE, joining()), /invalid method/)
})

test('a bad message ends its own connection, and the others play on', async (t) => {
  const bystander = new Bot(t, server, { match: 'checks', name: 'Ada' })
  const key = newKey()
  const input = (fields) => (room, tick) => room.sendBytes('input', encode({ tick, ...IDLE, ...fields }))
  const raw = (bytes) => (room) => room.connection.send(Uint8Array.from(bytes))
  const repeat = (count, type) => (room) => Array.from({ length: count }, () => room.sendBytes(type, encode()))
  for (const [what, code, send] of [
    ['no input', CODE.badMessage, (room) => room.sendBytes('input', encode())],
    ['text for an input', CODE.badMessage, (room) => room.sendBytes('input', encode('left'))],
    ['what is not JSON', CODE.badMessage, (room) => room.sendBytes('input', Uint8Array.of(1, 2))],
    ['too much speed', CODE.badMessage, input({ x: 100 })],
    ['null for a number', CODE.badMessage, input({ y: null })],
    ['a number for a flag', CODE.badMessage, input({ kick: 1 })],
    ['half a tick', CODE.badMessage, input({ tick: 0.5 })],
    ["another's seat", CODE.badMessage, input({ seat: 0 })],
    ['an unknown type', CODE.badMessage, (room) => room.sendBytes('teleport', encode())],
    ['a cut-off type', CODE.badMessage, raw([Protocol.ROOM_DATA_BYTES, 0xdb, 0xff])],
    ['MessagePack', CODE.badMessage, (room, tick) => room.send('input', { tick, ...IDLE })],
    ['too many bytes', TOO_BIG, input({ padding: 'p'.repeat(1000) })],
    ['too many messages', CODE.tooFast, repeat(5000, 'ping')],
    ['too many requests for the state', CODE.tooFast, repeat(100, 'resync')],
  ]) {
    const peer = await join(t, { key })
    send(peer.room, peer.frame.at(-1).tick)
    assert.equal(await until(`${what} is refused`, () => peer.closedWith), code, what)
  }
  await agreement([bystander])
  assert.equal(bystander.counts.desyncs, 0)
  const seat = bystander.names.indexOf('Eve')
  const played = bystander.frames.flatMap(({ inputs }) => inputs[seat] ?? [])
  assert.deepEqual(new Set(played.map((input) => JSON.stringify(input))), new Set([JSON.stringify(IDLE)]))
})

test('an input outside the window of ticks is refused and not played', async (t) => {
  const peer = await join(t, { match: 'window' })
  const send = (tick, x) => peer.room.sendBytes('input', encode({ ...IDLE, tick, x }))
  const { tick } = peer.frame.at(-1)
  for (const offset of [-2 * WINDOW_TICKS, 1e6]) send(tick + offset, -1)
  await until('both are refused', () => peer.refused.length === 2)
  assert.deepEqual(
    peer.refused.map(({ reason }) => reason),
    ['too late', 'too early'],
  )
  await until('a good one is played', () => {
    send(peer.frame.at(-1).tick, 1)
    return peer.frame.at(-1).inputs[0].x === 1
  })
  assert.ok(peer.frame.every(({ inputs }) => inputs[0].x !== -1))
})

test('a full match refuses a stranger, and gives a player who joins again the same seat', async (t) => {
  const keys = Array.from({ length: SEATS }, newKey)
  const peers = []
  for (const key of keys) peers.push(await join(t, { match: 'full', key }))
  const stranger = new Bot(t, server, { match: 'full', name: 'Ada' })
  await until('the stranger gives up', () => stranger.connection.status === 'closed')
  assert.match(stranger.connection.reason, /The match is full/)

  const again = await join(t, { match: 'full', key: keys[3] })
  assert.equal(again.state[0].seat, 3)
  assert.equal(await until('the earlier connection is closed', () => peers[3].closedWith), CODE.replaced)
})

test("a client whose game has gone wrong notices, and gets back to the server's hash", async (t) => {
  const bot = new Bot(t, server, { match: 'desync', name: 'Ada', lag: 60 })
  await agreement([bot])
  const { game } = bot.prediction
  const { restore } = game
  // A fault in the predicted game would be rolled back, so this one goes into the confirmed game.
  t.mock.method(game, 'restore').mock.mockImplementationOnce((snapshot) => {
    restore.call(game, snapshot)
    game.find('crate').position.x += 0.01
  })
  await until('the client notices', () => bot.counts.desyncs)
  await agreement([bot])
  assert.equal(bot.counts.desyncs, 1)
  assert.equal(bot.counts.connections, 1)
})
