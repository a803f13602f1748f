// The game: two teams knock a ball through crates into each other's goal. The server and every client run these same
// rules on the same inputs, and so get the same bits. Nothing here may read a clock, or call Math.random or Math.sin.
import { Body, Box, Chain, Circle, Vec2, World } from 'clatter-physics/2d'

export const TICKS_PER_SECOND = 60
export const TICK_MS = 1000 / TICKS_PER_SECOND
export const ROUND_TICKS = 60 * TICKS_PER_SECOND
export const SEATS = 8

/** What a player holds down: a direction, each part -1, 0 or 1, and the kick key. */
export const IDLE = Object.freeze({ x: 0, y: 0, kick: false })

// In metres, seen from above.
export const PITCH = { halfLength: 11, halfWidth: 6.5, corner: 1.5, goalHalfWidth: 2, goalDepth: 1.5 }
export const RADIUS = { player: 0.55, ball: 0.35 }
export const CRATE_HALF_SIZE = 0.45
export const KICK_REACH = 1.6

const RUN_FORCE = 110
const KICK_IMPULSE = 12
const KICK_REST_TICKS = 30
const CRATE_SPOTS = [-7.5, -2.5, 2.5, 7.5].flatMap((x) => [-3, -1, 1, 3].map((y) => ({ x, y })))

function outline({ halfLength: x, halfWidth: y, corner, goalHalfWidth, goalDepth }) {
  const quarter = [
    new Vec2(x + goalDepth, goalHalfWidth),
    new Vec2(x, goalHalfWidth),
    new Vec2(x, y - corner),
    new Vec2(x - corner, y),
  ]
  const half = [...quarter, ...quarter.map((point) => new Vec2(-point.x, point.y)).reverse()]
  return [...half, ...half.map((point) => new Vec2(-point.x, -point.y))]
}

export const OUTLINE = outline(PITCH)
/** Every machine builds the walls for itself, so the bytes hold only their name. */
const shared = { walls: new Chain(OUTLINE, { closed: true }) }
/** By this, loading keeps the bodies that are already there, even after players have come and gone. */
const key = ({ kind, index }) => `${kind} ${index}`

/** Team 0 defends the goal on the left. */
export const teamOf = (seat) => seat % 2

function startingSpot({ kind, index }) {
  if (kind === 'crate') return CRATE_SPOTS[index]
  if (kind === 'player') return { x: teamOf(index) ? 5 : -5, y: [0, 2, -2, 4][Math.floor(index / 2)] }
  return { x: 0, y: 0 }
}

/** `userData` is in the bytes, so a piece is known by it in every copy of the world. It never changes. */
function createPiece(kind, index, options) {
  const userData = { kind, index }
  return new Body({ ...options, userData, position: startingSpot(userData), angularDamping: 0.8 })
}

function createWorld() {
  const world = new World()
  world.defaultContactMaterial.restitution = 0.6
  world.addBody(new Body({ shape: shared.walls, userData: { kind: 'walls', index: 0 } }))
  world.addBody(createPiece('ball', 0, { mass: 0.7, shape: new Circle(RADIUS.ball), linearDamping: 0.4 }))
  const shape = new Box(new Vec2(CRATE_HALF_SIZE, CRATE_HALF_SIZE))
  CRATE_SPOTS.forEach((_, index) =>
    world.addBody(createPiece('crate', index, { mass: 1.5, shape, linearDamping: 0.85 })),
  )
  return world
}

function putBack(body) {
  body.position = startingSpot(body.userData)
  body.velocity.set(0, 0)
  body.angle = body.angularVelocity = 0
}

export class Game {
  world = createWorld()
  /** All that changes outside the world. It is saved and rolled back along with it. */
  state = { score: [0, 0], lastRound: null, kickedAt: Array(SEATS).fill(-KICK_REST_TICKS) }

  /** How many ticks have been played. */
  get tick() {
    return this.world.stepnumber
  }

  find(kind, index = 0) {
    return this.world.bodies.find(({ userData }) => userData.kind === kind && userData.index === index)
  }

  /** Plays one tick. `inputs` has an entry for each seat, which is null if the seat is empty. */
  step(inputs) {
    inputs.forEach((input, seat) => this.#control(seat, input))
    this.world.step(1 / TICKS_PER_SECOND)
    this.#referee()
  }

  hash() {
    return `${this.world.hash()} ${this.state.score.join(':')}`
  }

  /** A moment to roll back to. It overwrites `old`, which saves making a new snapshot. */
  snapshot(old) {
    return { world: this.world.snapshot(old?.world), state: structuredClone(this.state) }
  }

  restore({ world, state }) {
    this.world.restore(world)
    this.state = structuredClone(state)
  }

  /** The game for another machine: a client that joins, or the server that takes the match over. */
  save() {
    return { bytes: this.world.toBytes({ shared }), state: structuredClone(this.state) }
  }

  load({ bytes, state }) {
    this.world.loadBytes(bytes, { shared, key })
    this.state = structuredClone(state)
  }

  /** Players come and go with their inputs, so that every machine adds and removes them at the same tick. */
  #control(seat, input) {
    let player = this.find('player', seat)
    if (!input) {
      if (player) this.world.removeBody(player)
      return
    }
    if (!player) {
      player = createPiece('player', seat, { mass: 4, shape: new Circle(RADIUS.player), linearDamping: 0.97 })
      this.world.addBody(player)
    }
    const run = new Vec2(input.x, input.y)
    if (!run.isZero()) player.applyForce(run.scale(RUN_FORCE / run.length()))
    if (input.kick && this.tick >= this.state.kickedAt[seat] + KICK_REST_TICKS) {
      this.state.kickedAt[seat] = this.tick
      this.#kick(player)
    }
  }

  #kick(player) {
    for (const body of this.#pieces()) {
      const away = body.position.vsub(player.position)
      const distance = away.length()
      if (distance > 0 && distance < KICK_REACH) body.applyImpulse(away.scale(KICK_IMPULSE / distance))
    }
  }

  #referee() {
    const ball = this.find('ball')
    if (Math.abs(ball.position.x) > PITCH.halfLength + RADIUS.ball) {
      this.state.score[ball.position.x > 0 ? 0 : 1]++
      putBack(ball)
    }
    if (this.tick % ROUND_TICKS === 0) {
      this.state.lastRound = this.state.score
      this.state.score = [0, 0]
      this.#pieces().forEach(putBack)
    }
  }

  #pieces() {
    return this.world.bodies.filter((body) => body.type === Body.DYNAMIC)
  }
}
