// Walks characters through a random level with random input, and throws if one breaks a rule.
import assert from 'node:assert/strict'
import { range } from '../laws/math.js'
import { randomStream } from '../laws/random.js'
import { buildLevel, halfWidthIn, ROOM_HEIGHT } from './levels.js'

/** In seconds: for how long a character may seem stuck, or hang in the air, before that counts. */
const PATIENCE = 0.3

export function wander(C, is3D, seed, seconds) {
  const rand = randomStream(`wander ${seed}`, is3D ? 3 : 2)
  const { world, frame, vec, rotationName, isStill, moveLifts, addCharacter } = buildLevel(C, is3D, rand)
  const dt = 1 / rand.pick([30, 60, 60, 144])
  const up = frame.vectorToWorldFrame(vec(0, 1))
  const level = (v) => v.addScaledVector(-v.dot(up), up)
  const isStatic = (body) => body.type === C.Body.STATIC
  const hit = new C.RaycastResult()

  const walkers = range(rand.pick([1, 1, 3])).map((place) => ({
    character: addCharacter(place),
    nextOrder: 0,
    stuckFor: 0,
    hangingFor: 0,
    idleFor: 0,
    track: [],
  }))
  const isAlone = isStill && walkers.length === 1

  function order(walker) {
    const { character } = walker
    if (world.time < walker.nextOrder) return
    const direction = frame.vectorToWorldFrame(vec(...rand.level()))
    character.walkVelocity = direction.scale(rand.pick([0, rand.log(0.1, 2), rand(2, 6), rand(2, 6), rand.log(6, 60)]))
    if (character.isGrounded && rand.chance(0.3)) character.jump(rand(1, 8))
    walker.track = []
    walker.nextOrder = world.time + rand(0.1, 1.5)
  }

  function check(walker, before, wasResting) {
    const { character } = walker
    const { position, shape, walkVelocity } = character
    const holds = (truth, rule) => assert.ok(truth, `seed ${seed}, ${world.time.toFixed(3)} s: a character ${rule}`)
    const turned = { [rotationName]: character[rotationName], ignoreBody: character }
    const moved = position.vsub(before)

    const { x, y, z = 0 } = frame.pointToLocalFrame(position)
    holds(Math.max(Math.abs(x), Math.abs(z)) < halfWidthIn(is3D) && y > -3 && y < ROOM_HEIGHT, 'has left the room')
    const [deepest] = world.closestPoints(shape, position, { ...turned, filter: isStatic })
    holds(!deepest || deepest.distance > -0.001, `is ${-deepest?.distance} m inside a wall`)
    // A longer move may have gone round a corner.
    if (moved.length() < 0.3) holds(!world.raycastAny(before, position, { filter: isStatic }), 'has crossed a wall')
    if (!isAlone) return

    const wanted = walkVelocity.length() * dt
    const isSlow = wanted > 0 && character.isGrounded && moved.dot(walkVelocity.unit()) < 0.5 * wanted
    // There is room if the shape could go on with a centimetre to spare on either side.
    const ahead = walkVelocity.unit().scale(Math.max(0.05, wanted + 0.01))
    const aside = is3D ? up.cross(walkVelocity.unit()).scale(0.01) : vec()
    const hasRoom = () =>
      [aside, aside.negate(), up.scale(0.01)].every((offset) => {
        const from = position.vadd(offset)
        return !world.shapeCastAny(shape, from, from.vadd(ahead), turned, hit)
      })
    walker.stuckFor = isSlow && hasRoom() ? walker.stuckFor + dt : 0
    holds(walker.stuckFor < PATIENCE, 'is stuck, with room to go on')

    const track = (walker.track = character.isGrounded ? [...walker.track.slice(-11), position.clone()] : [])
    const way = track.slice(1).reduce((sum, place, i) => sum + place.distanceTo(track[i]), 0)
    if (track.length === 12 && way > 0.006) holds(position.distanceTo(track[0]) > 0.15 * way, 'goes to and fro')

    walker.hangingFor = !character.isGrounded && moved.length() < 0.05 * dt ? walker.hangingFor + dt : 0
    holds(walker.hangingFor < PATIENCE, 'rests on something, and is not grounded')

    walker.idleFor = wanted === 0 && wasResting ? walker.idleFor + dt : 0
    if (walker.idleFor > 0.1) holds(moved.length() < 1e-4, `has moved by ${moved.length()} m while standing`)
    if (wasResting && character.isGrounded)
      holds(level(moved).length() < wanted + 0.02 + character.stepHeight, 'has been thrown')
  }

  while (world.time < seconds) {
    moveLifts()
    walkers.forEach(order)
    const before = walkers.map(({ character }) => [
      character.position.clone(),
      character.isGrounded && character.velocity.dot(up) < 1,
    ])
    world.step(dt)
    walkers.forEach((walker, i) => check(walker, ...before[i]))
  }
}
