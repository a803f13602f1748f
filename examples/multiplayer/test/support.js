// Real servers and real clients for the tests, all on loopback.
import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { after } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { Session } from '../client/session.js'
import { IDLE, TICK_MS } from '../game/rules.js'

const MAIN = fileURLToPath(new URL('../server/main.js', import.meta.url))
/** Only a test that fails waits this long. */
const PATIENCE_MS = 90_000

/** Gives the condition's first truthy value. */
export async function until(what, condition) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(10)) {
    const value = await condition()
    if (value) return value
  }
  throw new Error(`Gave up waiting until ${what}.`)
}

const children = []
after(() => Promise.all(children.map((child) => child.stop())))
process.on('exit', () => children.forEach((child) => child.process.kill('SIGKILL')))
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1))

function launch(program, args, options) {
  const child = { process: spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] }), output: '' }
  child.process.stdout.on('data', (text) => (child.output += text))
  child.process.stderr.on('data', (text) => (child.output += text))
  child.process.on('error', (error) => (child.output += error.message))
  child.ended = new Promise((resolve) => child.process.on('close', resolve)).finally(() => (child.hasEnded = true))
  child.stop = (signal = 'SIGKILL') => {
    child.process.kill(signal)
    return child.ended
  }
  children.push(child)
  return child
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Nothing connects before the child itself has said that it has the port. */
async function startOnFreePort(start, ready) {
  const port = await freePort()
  const child = start(port)
  await until(`a process prints "${ready}"`, () => child.output.includes(ready) || child.hasEnded)
  if (child.hasEnded) throw new Error(`${child.process.spawnfile} did not start: ${child.output}`)
  return Object.assign(child, { port })
}

export async function startRedis() {
  const args = (port) => ['--port', port, '--bind', '127.0.0.1', '--save', '', '--dbfilename', `none-${newKey()}.rdb`]
  const redis = await startOnFreePort(
    (port) => launch('redis-server', args(port), { cwd: tmpdir() }),
    'Ready to accept',
  )
  return Object.assign(redis, { url: `redis://127.0.0.1:${redis.port}` })
}

/** The server has these settings and no others, whatever the environment of the tests. */
export const launchServer = (settings) => launch(process.execPath, [MAIN], { env: settings })

export async function startServer(settings) {
  const server = await startOnFreePort((PORT) => launchServer({ ...settings, PORT }), 'Play at')
  return Object.assign(server, { url: `http://127.0.0.1:${server.port}` })
}

export const newKey = () => randomBytes(16).toString('hex')

/** Runs at the ball, and kicks in bursts. */
export function chase(game, seat) {
  const player = game.find('player', seat)
  if (!player) return IDLE
  const way = game.find('ball').position.vsub(player.position)
  return { x: Math.sign(Math.round(way.x)), y: Math.sign(Math.round(way.y)), kick: game.tick % 50 < 20 }
}

/** A player for the length of a test, with the page's own netcode. `frames` has all that it has confirmed. */
export class Bot extends Session {
  frames = []

  constructor(t, server, options) {
    super({ url: server.url, key: newKey(), ...options })
    const { prediction } = this
    const confirm = prediction.confirm.bind(prediction)
    prediction.confirm = (frames) => {
      this.frames.push(...frames)
      return confirm(frames)
    }
    const timer = setInterval(() => this.update(chase(prediction.game, prediction.seat)), TICK_MS)
    t.after(() => {
      clearInterval(timer)
      this.connection.leave()
    })
  }
}

/** Waits until the bots have all agreed with the same new hash of the server's, at `tick` or later, and gives it. */
export function agreement(bots, tick = 0) {
  const before = bots.map((bot) => bot.prediction.verified)
  return until(`every client is on the server's hash after tick ${tick}`, () => {
    const { verified } = bots[0].prediction
    const agrees = ({ isPlaying, prediction }, i) =>
      isPlaying && prediction.verified !== before[i] && prediction.verified.hash === verified.hash
    return bots.every(agrees) && verified.tick >= tick && verified
  })
}
