// What is behind a wall gets no event and no impulse from a shot. A thin sensor in front gets its event.
// The wall's face is y = 0. A shot comes down on it through a thin sensor, and a target waits under it.
import { UPRIGHT, Y, add, norm, scale } from '../math.js'
import { PROPS, depthOf, furthest } from '../solids.js'
import { DT, countEvents, countTouches } from '../stage.js'

function scene({ rand, solids, stage: makeStage, note, check }) {
  const [size, speed, slant, restitution] = [
    rand.log(0.05, 2),
    rand.log(5, 300),
    rand.pick([0, rand(0, 0.8)]),
    rand.pick([0, rand(), 1]),
  ]
  const shot = solids.prop(rand.pick(PROPS), size)
  const wall = rand.pick(['box', 'hull', 'mesh'])
  const thickness = wall === 'mesh' ? 0 : rand.log(0.02, 0.5)
  // The target is at least 3 cm behind the wall, so neither the touching gap nor a little give explains an event.
  const behind = rand.log(0.03, 1)
  const type = rand.pick(['static', 'dynamic', 'sensor'])
  // A corner that strikes makes a spin of about speed / size. Beyond a radian in a step, the shot is kept from turning.
  const [q, fixedRotation] = [rand.pick([UPRIGHT, rand.turn()]), shot.kind !== 'ball' && speed * DT > size]
  note({ shot: shot.kind, size, speed, slant, restitution, wall, thickness, behind, type, q, fixedRotation })

  const stage = makeStage({
    frame: rand.pick([UPRIGHT, rand.turn()]),
    gravity: 0,
    friction: rand.pick([0, 0.3]),
    restitution,
  })
  const width = 4 * size + 12 * speed * DT
  stage.add(solids.slab(wall, [width, thickness, width]))
  const solid = solids.prop(rand.pick(PROPS), rand.log(0.3, 3))
  const kind = { static: {}, dynamic: { mass: rand.log(1, 100) }, sensor: { isTrigger: true } }[type]
  const target = stage.add(solid, { p: [0, -thickness - behind - furthest(solid, UPRIGHT, Y)[1], 0], ...kind })
  const ahead = rand.log(0.02, 1)
  const sensor = stage.add(solids.box([width, 0.01, width]), { p: [0, ahead + 0.01, 0], isTrigger: true })

  const v = scale(add(scale(Y, -Math.cos(slant)), scale(rand.level(), Math.sin(slant))), speed)
  const flight = (ahead + 0.04) / -v[1] + DT * rand(1, 2)
  const body = stage.add(shot, {
    p: add([0, depthOf(shot, q), 0], scale(v, -flight)),
    q,
    v,
    mass: rand.mass(size),
    fixedRotation,
  })
  const [touches, entries] = [countTouches(target), countEvents(sensor, ['sensorEnter'])]
  stage.run(flight + 6 * DT)

  check('events behind the wall', touches.count, 0.5)
  check("the target's speed", norm(stage.velocity(target)), 0.001, 'm/s')
  check('sensors missed', entries.count ? 0 : 1, 0.5)
  check('shots through the wall', stage.position(body)[1] > 0 ? 0 : 1, 0.5)
}

export const cover = { name: 'cover', scenes: 300, sample: 30, scene }
