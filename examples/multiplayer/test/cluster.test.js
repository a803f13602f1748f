// Several server processes and a Redis of their own.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Redis } from 'ioredis'
import { Game } from '../game/rules.js'
import { agreement, Bot, startRedis, startServer, until } from './support.js'

async function startCluster(t) {
  const redis = await startRedis()
  const servers = await Promise.all([0, 1].map(() => startServer({ REDIS_URL: redis.url })))
  const store = new Redis(redis.url)
  t.after(() => store.disconnect())

  const read = async (match) =>
    JSON.parse(await until('the match is stored', () => store.get(`clatter:match:${match}`)))
  async function storedGame(match) {
    const { game: saved } = await read(match)
    const game = new Game()
    game.load({ ...saved, bytes: Buffer.from(saved.bytes, 'base64') })
    return game
  }
  return { servers, read, storedGame }
}

const hostOf = (bot) => Number(new URL(bot.connection.room.connection.transport.ws.url).port)
const seatsOf = (bots) => bots.map((bot) => bot.prediction.seat)
const desyncsOf = (bots) => bots.map((bot) => bot.counts.desyncs)

/** Clients that all come in through the first server, so they know of another only if they are told. */
async function playOnFirst(t, { servers: [server], read }, match) {
  const first = new Bot(t, server, { match, name: 'Ada', lag: 40 })
  await until('the room is open', () => first.isPlaying)
  const bots = [first, new Bot(t, server, { match, name: 'Bo', lag: 120 })]
  await agreement(bots, 150)
  await until('they know of both servers', () => bots.every((bot) => bot.connection.servers.length === 2))
  await until('both are stored', async () => (await read(match)).players[1])
  return bots
}

test("two processes host rooms, and delayed, late and reconnecting clients end on the server's hash", async (t) => {
  const { servers, storedGame } = await startCluster(t)
  const ada = new Bot(t, servers[0], { match: 'north', name: 'Ada', lag: 50 })
  const di = new Bot(t, servers[1], { match: 'south', name: 'Di', lag: 100 })
  await until('both rooms are open', () => ada.isPlaying && di.isPlaying)
  const bo = new Bot(t, servers[1], { match: 'north', name: 'Bo', lag: 200 })
  await agreement([ada, bo], 150)
  assert.deepEqual([ada, bo, di].map(hostOf), [servers[0].port, servers[0].port, servers[1].port])

  const cy = new Bot(t, servers[1], { match: 'north', name: 'Cy', lag: 120 })
  const bots = [ada, bo, cy]
  await agreement(bots)
  assert.ok(cy.frames[0].tick > 150, 'Cy joined late')
  const stored = await storedGame('north')

  const { connections } = bo.counts
  bo.connection.room.connection.transport.ws.terminate()
  await until('Bo is back', () => bo.counts.connections > connections)
  const end = await agreement(bots, ada.prediction.confirmedTick + 120)
  await agreement([di])

  assert.deepEqual(desyncsOf([...bots, di]), [0, 0, 0, 0])
  assert.deepEqual(seatsOf(bots), [0, 1, 2])
  assert.deepEqual(bo.names.filter(Boolean), ['Ada', 'Bo', 'Cy'])
  const hasKicked = (seat) => ada.frames.some(({ inputs }) => inputs[seat]?.kick)
  await until("everyone's input has been played", () => [0, 1, 2].every(hasKicked))
  await until('Bo predicts past the delay', () => bo.prediction.lead >= 12)

  // The bytes in Redis and the frames since then are a replay.
  for (const { tick, inputs } of ada.frames) if (tick > stored.tick && tick <= end.tick) stored.step(inputs)
  assert.equal(stored.hash(), end.hash)
})

for (const [how, signal] of [
  ['is killed', 'SIGKILL'],
  ['is shut down', 'SIGTERM'],
]) {
  test(`a room whose process ${how} resumes from its stored bytes in another, with its players`, async (t) => {
    const cluster = await startCluster(t)
    const { servers, storedGame } = cluster
    const bots = await playOnFirst(t, cluster, 'final')
    const lastSeen = bots[0].prediction.confirmedTick

    // The other is held until the test has read what is stored, which it would overwrite.
    servers[1].process.kill('SIGSTOP')
    await servers[0].stop(signal)
    const stored = await storedGame('final')
    servers[1].process.kill('SIGCONT')
    assert.ok(stored.tick >= (signal === 'SIGTERM' ? lastSeen : 1), `stored at tick ${stored.tick}`)
    await until('all have moved', () => bots.every((bot) => bot.isPlaying && hostOf(bot) === servers[1].port))
    await agreement(bots, stored.tick + 60)

    assert.ok(
      servers[1].output.includes(`resumes at tick ${stored.tick} with hash ${stored.hash()}`),
      servers[1].output,
    )
    assert.deepEqual(seatsOf(bots), [0, 1])
    assert.deepEqual(bots[0].names.filter(Boolean), ['Ada', 'Bo'])
    assert.deepEqual(desyncsOf(bots), [0, 0])
  })
}

test('a process that was taken for dead, and wakes, gives the match up', async (t) => {
  const cluster = await startCluster(t)
  const { servers } = cluster
  const bots = await playOnFirst(t, cluster, 'final')
  servers[0].process.kill('SIGSTOP')
  const cy = new Bot(t, servers[1], { match: 'final', name: 'Cy' })
  await until('the match resumes', () => cy.isPlaying)
  servers[0].process.kill('SIGCONT')

  await agreement([cy, ...bots])
  assert.deepEqual([...bots, cy].map(hostOf), Array(3).fill(servers[1].port))
  assert.deepEqual(seatsOf([...bots, cy]), [0, 1, 2])
})
