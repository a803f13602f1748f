// Draws the game on a canvas.
import { CRATE_HALF_SIZE, KICK_REACH, OUTLINE, PITCH, RADIUS, teamOf } from '../game/rules.js'

const TEAM_COLOURS = ['#ff8a65', '#64b5f6']
const PIXELS_PER_METRE = 60
const KICK_FLASH_TICKS = 10

function circle(context, radius) {
  context.beginPath()
  context.arc(0, 0, radius, 0, 2 * Math.PI)
}

function drawPitch(context) {
  const { halfLength, halfWidth, goalHalfWidth, goalDepth } = PITCH
  context.beginPath()
  for (const { x, y } of OUTLINE) context.lineTo(x, y)
  context.closePath()
  context.fillStyle = '#23493a'
  context.fill()
  context.stroke()
  context.strokeStyle = '#ffffff30'
  circle(context, 1.6)
  context.moveTo(0, -halfWidth)
  context.lineTo(0, halfWidth)
  context.stroke()
  ;[-halfLength - goalDepth, halfLength].forEach((x, team) => {
    context.fillStyle = `${TEAM_COLOURS[team]}70`
    context.fillRect(x, -goalHalfWidth, goalDepth, 2 * goalHalfWidth)
  })
}

function drawBall(context) {
  circle(context, RADIUS.ball)
  context.fillStyle = 'white'
  context.fill()
}

function drawCrate(context, body) {
  context.rotate(body.angle)
  context.fillStyle = '#b98a4e'
  context.fillRect(-CRATE_HALF_SIZE, -CRATE_HALF_SIZE, 2 * CRATE_HALF_SIZE, 2 * CRATE_HALF_SIZE)
  context.strokeStyle = '#7d5a2d'
  context.strokeRect(-0.3, -0.3, 0.6, 0.6)
}

function drawPlayer(context, body, { prediction, names }) {
  const { game } = prediction
  const seat = body.userData.index
  const flash = (game.tick - game.state.kickedAt[seat]) / KICK_FLASH_TICKS
  context.fillStyle = TEAM_COLOURS[teamOf(seat)]
  circle(context, RADIUS.player)
  context.fill()
  if (seat === prediction.seat) context.stroke()
  if (flash < 1) {
    circle(context, RADIUS.player + flash * (KICK_REACH - RADIUS.player))
    context.stroke()
  }
  context.scale(1 / PIXELS_PER_METRE, -1 / PIXELS_PER_METRE)
  context.font = '22px system-ui, sans-serif'
  context.textAlign = 'center'
  context.fillText(names[seat] ?? '', 0, -(RADIUS.player + 0.2) * PIXELS_PER_METRE)
}

const PAINTERS = { walls: drawPitch, ball: drawBall, crate: drawCrate, player: drawPlayer }

export function draw(context, session) {
  const { width, height } = context.canvas
  context.clearRect(0, 0, width, height)
  for (const body of session.prediction.game.world.bodies) {
    context.save()
    context.setTransform(PIXELS_PER_METRE, 0, 0, -PIXELS_PER_METRE, width / 2, height / 2)
    context.translate(body.position.x, body.position.y)
    context.strokeStyle = '#e8ecf1'
    context.lineWidth = 0.08
    PAINTERS[body.userData.kind](context, body, session)
    context.restore()
  }
}
