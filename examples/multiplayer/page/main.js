// The page: the form, the keys and the scoreboard.
import { Session } from '../client/session.js'
import { ROUND_TICKS, teamOf, TICKS_PER_SECOND } from '../game/rules.js'
import { draw } from './draw.js'

const form = document.querySelector('form')
const context = document.querySelector('canvas').getContext('2d')
const query = new URLSearchParams(location.search)

/** Always as text, never as markup: names come from other people. */
function show(id, text) {
  const element = document.getElementById(id)
  if (element.textContent !== text) element.textContent = text
}

/** One for each tab, and the same after a reload, so that the player gets the same seat back. */
function playerKey() {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16))
  return (sessionStorage.playerKey ??= digits.join(''))
}

const held = new Set()
/** Keys that went down since the last tick. They count even if they have already come up. */
const tapped = new Set()
addEventListener('keydown', (event) => {
  if (!form.hidden) return
  if (/^(Arrow|Space)/.test(event.code)) event.preventDefault()
  held.add(event.code)
  tapped.add(event.code)
})
addEventListener('keyup', (event) => held.delete(event.code))
addEventListener('blur', () => held.clear())

function readKeys() {
  const down = (...codes) => Number(codes.some((code) => held.has(code) || tapped.has(code)))
  return {
    x: down('ArrowRight', 'KeyD') - down('ArrowLeft', 'KeyA'),
    y: down('ArrowUp', 'KeyW') - down('ArrowDown', 'KeyS'),
    kick: down('Space') === 1,
  }
}

function showScoreboard({ prediction: { game }, names }) {
  const { score, lastRound } = game.state
  const seconds = Math.ceil((ROUND_TICKS - (game.tick % ROUND_TICKS)) / TICKS_PER_SECOND)
  show('score', score.join(' : '))
  show('clock', `${seconds} s left${lastRound ? `. The last round ended ${lastRound.join(' : ')}` : ''}`)
  for (const team of [0, 1]) {
    show(`team-${team}`, names.filter((name, seat) => name && teamOf(seat) === team).join(', '))
  }
}

function statusOf({ isPlaying, connection, prediction, roundTrip, counts }) {
  if (!isPlaying) return connection.reason || 'Connecting…'
  const checked = prediction.verified ? `in step at tick ${prediction.verified.tick}` : 'not checked yet'
  return `${Math.round(roundTrip)} ms round trip, ${prediction.lead} ticks ahead, ${checked}, ${counts.desyncs} desyncs`
}

function play(session) {
  const { tick } = session.prediction.game
  session.update(readKeys())
  if (session.prediction.game.tick !== tick) tapped.clear()

  const isOver = session.connection.status === 'closed'
  form.hidden = !isOver
  document.querySelector('main').hidden = isOver
  show('status', statusOf(session))
  if (isOver) return
  showScoreboard(session)
  draw(context, session)
  requestAnimationFrame(() => play(session))
}

if (query.has('match')) form.elements.match.value = query.get('match')
form.addEventListener('submit', (event) => {
  event.preventDefault()
  const { player, match } = form.elements
  const lag = Number(query.get('lag'))
  play(new Session({ url: location.origin, match: match.value, name: player.value, key: playerKey(), lag }))
})
