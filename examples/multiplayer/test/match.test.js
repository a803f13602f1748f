// The rules, the match and the prediction, with no network between them.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Prediction } from '../client/prediction.js'
import { WINDOW_TICKS } from '../game/protocol.js'
import { Game, IDLE, PITCH, ROUND_TICKS } from '../game/rules.js'
import { KEEP_SEAT_TICKS, Match } from '../server/match.js'
import { chase } from './support.js'

const RIGHT = { x: 1, y: 0, kick: false }

function matchOf(...names) {
  const match = new Match()
  for (const name of names) match.join({ key: name, name })
  return match
}

test('a ball in the right goal scores for the left team, and the round ends with that score', () => {
  const game = new Game()
  game.find('ball').position.x = PITCH.halfLength - 1
  game.find('ball').velocity.x = 10
  while (game.tick < ROUND_TICKS - 1) game.step([])
  assert.deepEqual(game.state.score, [1, 0])
  assert.equal(game.find('ball').position.x, 0)
  game.step([])
  assert.deepEqual([game.state.lastRound, game.state.score].map(String), ['1,0', '0,0'])
})

test('an input is seen at once, and one that arrives in time is played at its own tick', () => {
  const match = matchOf('Ada')
  match.step()
  const prediction = new Prediction()
  prediction.load({ seat: 0, game: match.game.save() })
  for (const input of [IDLE, RIGHT, RIGHT, IDLE, { x: 0, y: 1, kick: true }]) {
    prediction.predict(input)
    match.players[0].offer({ tick: prediction.game.tick, input }, match.game.tick)
  }
  assert.ok(prediction.game.find('player').position.x > match.game.find('player').position.x)
  while (match.game.tick < prediction.game.tick) match.step()
  assert.equal(prediction.game.hash(), match.game.hash())
})

test('a client that guesses wrong, while players come and go, rolls back to the same bits for a whole round', () => {
  const DELAY = 7
  const match = matchOf('Ada', 'Bo')
  const prediction = new Prediction()
  prediction.load({ seat: 0, game: match.game.save() })
  const underWay = []
  let wrongGuesses = 0
  for (let tick = 1; tick <= ROUND_TICKS + 60; tick++) {
    if (tick % 400 === 100) match.join({ key: 'Cy', name: 'Cy' })
    if (tick % 400 === 350) match.leave(2)
    const input = chase(prediction.game, 0)
    prediction.predict(input)
    match.players.forEach((player, seat) =>
      player?.offer({ tick, input: seat ? chase(match.game, seat) : input }, tick),
    )
    underWay.push(match.step())
    if (prediction.game.hash() !== match.game.hash()) wrongGuesses++
    if (underWay.length > DELAY) assert.ok(prediction.confirm(underWay.splice(0, 3)), `the hash before tick ${tick}`)
  }
  prediction.confirm(underWay)
  assert.ok(wrongGuesses > 100, `${wrongGuesses} wrong guesses`)
  assert.equal(prediction.game.hash(), match.game.hash())
  assert.deepEqual(prediction.game.state, match.game.state)
})

test("loading keeps a client's world and bodies, and the walls are not sent", () => {
  const match = matchOf('Ada', 'Bo')
  const game = new Game()
  game.step(match.step().inputs)
  const { world } = game
  const [walls, ball, bo] = [game.find('walls').shapes[0], game.find('ball'), game.find('player', 1)]
  match.leave(0)
  match.step()

  const saved = match.game.save()
  game.load(saved)
  assert.equal(game.hash(), match.game.hash())
  assert.ok(game.world === world && game.find('ball') === ball && game.find('player', 1) === bo)
  assert.equal(game.find('player', 0), undefined)
  assert.equal(game.find('walls').shapes[0], walls)
  assert.ok(saved.bytes.length < match.game.world.toBytes().length)
})

test('a client predicts no further than the server would take its input', () => {
  const prediction = new Prediction()
  prediction.load({ seat: 0, game: new Game().save() })
  for (let i = 0; i < WINDOW_TICKS; i++) assert.ok(prediction.predict(IDLE))
  assert.equal(prediction.predict(IDLE), false)
  assert.equal(prediction.game.tick, WINDOW_TICKS)
})

test('late inputs count from the next tick, a tap among them too, and those outside the window not at all', () => {
  const match = matchOf('Ada')
  while (match.game.tick < 100) match.step()
  const offer = (tick, input) => match.players[0].offer({ tick, input }, 100)
  assert.equal(offer(100 - WINDOW_TICKS - 1, IDLE), 'too late')
  assert.equal(offer(100 + WINDOW_TICKS + 1, IDLE), 'too early')
  assert.equal(offer(90, { ...IDLE, kick: true }), undefined)
  assert.equal(offer(91, RIGHT), undefined)
  assert.equal(offer(91, IDLE), 'out of order')
  assert.deepEqual(match.step().inputs[0], { ...RIGHT, kick: true })
  assert.deepEqual(match.step().inputs[0], RIGHT)
})

test('a lost player keeps the seat for a while, and is then taken off the pitch', () => {
  const match = matchOf('Ada', 'Bo')
  match.keep(0)
  match.keep(1)
  for (let i = 0; i < KEEP_SEAT_TICKS; i++) match.step()
  assert.equal(match.join({ key: 'Cy', name: 'Cy' }), 2)
  assert.equal(match.join({ key: 'Bo', name: 'Bo' }), 1)
  match.step()
  assert.deepEqual(match.names.slice(0, 3), [null, 'Bo', 'Cy'])
  assert.equal(match.game.find('player', 0), undefined)
})
