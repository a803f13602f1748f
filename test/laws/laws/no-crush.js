// Loads, presses, ropes and rams never put a body's centre through a static barrier.
// A victim lies on a static barrier whose face is y = 0, and something forces it down.
// It may sink in or slip away, but never pass.
// Each threat returns how long it lasts, what to do in each step if anything, and how to end it.
import { UPRIGHT, Y, add, range, scale } from '../math.js'
import { PROPS, depthOf } from '../solids.js'
import { DT, G, startMotor } from '../stage.js'

/** Moves a kinematic body down by `stroke`, and holds it there. */
function lower(stage, body, stroke, speed) {
  const goal = stage.position(body)[1] - stroke
  const steer = () =>
    (body.velocity = stage.direction(scale(Y, -Math.min(speed, (stage.position(body)[1] - goal) / DT))))
  return { seconds: stroke / speed + 0.5, steer, end: () => stage.world.removeBody(body) }
}

const THREATS = {
  loads(stage, { rand, solids, note }, { size, height, mass }) {
    const { drop, ratio } = note({ drop: rand.log(0.5, 10), ratio: rand.log(1, 1000) })
    const loads = range(rand.int(1, 3)).map((i) => {
      const p = add([0, height + drop + 6 * size * (i + 0.5), 0], scale(rand.level(), size * rand(0, 0.5)))
      const long = size * rand(1, 3)
      const solid = rand.chance(0.4)
        ? solids.box([long / 2, Math.max(0.01, long / 40), long / 6])
        : solids.prop(rand.pick(PROPS), long)
      return stage.add(solid, { p, q: rand.pick([UPRIGHT, rand.turn()]), mass: mass * ratio })
    })
    return {
      seconds: Math.sqrt((2 * (drop + 18 * size)) / G) + 0.7,
      end: () => loads.forEach((load) => stage.world.removeBody(load)),
    }
  },
  // The press stops short of the barrier.
  // The documented rule is that between a static and a kinematic body, the static one holds.
  press(stage, { rand, solids, note }, { size, height }) {
    const { squeeze, speed } = note({ squeeze: rand(0.1, 0.8), speed: rand.log(0.5, 5) })
    const press = stage.add(solids.box([2 * size, size, 2 * size]), {
      p: [0, height + size + 0.05, 0],
      kinematic: true,
    })
    return lower(stage, press, 0.05 + squeeze * height, speed)
  },
  // The rope cannot have its way, and it is the rope that must give.
  winch(stage, { rand, note }, { size, height, victim }) {
    const { stroke, speed } = note({ stroke: rand(0.5, 2) * (size + 0.5), speed: rand.log(1, 10) })
    const winch = stage.add(undefined, { p: [0, -2, 0], kinematic: true })
    const rope = stage.join('rope', winch, victim, { at: [0, -2, 0], to: [0, height / 2, 0] })
    return { ...lower(stage, winch, stroke, speed), end: () => stage.world.removeConstraint(rope) }
  },
  ram(stage, { rand, solids, note }, { size, height, mass }) {
    const { weights, speed } = note({ weights: rand.log(3, 1e4), speed: rand.log(0.5, 5) })
    const p = [0, height + size / 2 + 0.05, 0]
    const ram = stage.add(solids.box([size, size / 2, size]), { p, mass: mass * rand.log(0.5, 20) })
    startMotor(stage.join('slider', stage.add(undefined, { p }), ram, { at: p, axis: Y }), -speed, weights * mass * G)
    return { seconds: 1.5, end: () => stage.world.removeBody(ram) }
  },
}

function scene(tools) {
  const { rand, solids, note, check } = tools
  const threat = rand.pick(['loads', ...Object.keys(THREATS)])
  const [barrier, size] = [rand.pick([...solids.grounds, 'mesh']), rand.log(0.05, 2)]
  const thickness = ['box', 'hull'].includes(barrier) ? rand.log(0.02, 0.2) : 0
  const solid = solids.prop(rand.pick(PROPS), size, size * rand(0.5, 1))
  const [height, mass, fixedRotation] = [2 * depthOf(solid), rand.mass(size), rand.chance(0.3)]
  const isWall = threat !== 'loads' && rand.chance(0.3)
  note({ threat, barrier, thickness, victim: solid.kind, size, mass, fixedRotation, isWall })

  const stage = tools.stage({ friction: rand(0.1, 0.9), ...(isWall && { gravity: 0, frame: rand.turn() }) })
  const width = 20 + 10 * size
  stage.add(solids.slab(barrier, [width, thickness, width], rand.int(1, 20)), { p: scale(rand.level(), rand(0, 3)) })
  const victim = stage.add(solid, { p: [0, height / 2, 0], mass, fixedRotation })
  const { seconds, steer, end } = THREATS[threat](stage, tools, { size, height, mass, victim })

  let escaped = false
  function watch(name, level) {
    const [x, y, z] = stage.position(victim)
    // One that is squeezed out sideways may fall off the edge.
    escaped ||= y > 0 && Math.hypot(x, z) > width / 2
    check(name, escaped ? 0 : height / 2 - y, height / 2 - level, 'm')
  }
  stage.run(seconds, () => {
    steer?.()
    watch('sinking of the centre, against the far face', -thickness)
  })
  end()
  stage.run(0.5)
  watch('sinking of the centre afterwards, against the near face', 0)
}

export const noCrush = { name: 'no-crush', scenes: 500, sample: 30, strict: true, scene }
