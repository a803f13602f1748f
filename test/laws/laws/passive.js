// Joints without motors or springs do no work, and their forces are equal and opposite. Nothing here collides.
import {
  X,
  Y,
  ZERO,
  add,
  cross,
  distance,
  dot,
  middle,
  norm,
  range,
  rotate,
  scale,
  sub,
  sum,
  times,
  unrotate,
} from '../math.js'
import { G } from '../stage.js'

/** Each layout gives the places of its parts, and the pairs that are joined. */
function drawLayout(layout, rand, size) {
  const roughly = (place) => scale(add(place, scale(rand.direction(), 0.2)), size)
  if (layout === 'net') {
    const [columns, rows] = [rand.int(2, 6), rand.int(2, 5)]
    const places = range(columns * rows).map((i) => roughly([i % columns, -Math.floor(i / columns), 0]))
    const across = range(places.length)
      .filter((i) => i % columns)
      .map((i) => [i - 1, i])
    return { places, pairs: [...across, ...range(places.length - columns).map((i) => [i, i + columns])] }
  }
  const count = rand.int(4, 14)
  if (layout === 'loop') {
    const onRing = (i) =>
      add(scale(X, Math.cos((2 * Math.PI * i) / count)), scale(Y, Math.sin((2 * Math.PI * i) / count)))
    const places = range(count).map((i) => roughly(scale(onRing(i), count / 6)))
    return { places, pairs: range(count).map((i) => [i, (i + 1) % count]) }
  }
  const [places, pairs] = [[ZERO], range(count - 1).map((i) => [layout === 'hub' ? 0 : rand.int(0, i), i + 1])]
  for (const [parent] of pairs) places.push(add(places[parent], scale(rand.direction(), size * rand(0.7, 1.3))))
  return { places, pairs }
}

function drawPart(rand, solids, dim, size, mass, isPoint) {
  if (isPoint || rand.chance(0.25)) {
    const radius = size * (isPoint ? 0.05 : rand(0.15, 0.5))
    return { solid: solids.ball(radius), mass, inertia: Array(3).fill((dim === 3 ? 0.4 : 0.5) * mass * radius ** 2) }
  }
  const half = range(3).map(() => size * rand.log(0.05, 0.5))
  const [xx, yy, zz] = times(half, half)
  return { solid: solids.box(half), mass, inertia: scale([yy + zz, xx + zz, xx + yy], mass / 3) }
}

function join(stage, kind, a, b, rand, size) {
  const [from, to] = [stage.position(a), stage.position(b)]
  if (kind === 'rod') return stage.join(kind, a, b, { at: from, to })
  if (kind === 'rope') return stage.join(kind, a, b, { at: from, to, slack: rand.pick([0, 0.2 * size]) })
  const limits = (reach) => ({ lower: -reach * rand(0.1, 1), upper: reach * rand(0.1, 1) })
  const options = {
    hinge: { axis: rand.axis(), ...(rand.chance(0.5) && { limits: limits(1.5) }) },
    slider: { axis: rand.direction(), limits: limits(size / 2) },
    cone: { axis: rand.direction(), angle: rand(0.3, 1.2), twistAngle: rand(0.3, 1.2) },
  }[kind]
  return stage.join(kind, a, b, { at: middle(from, to), ...options })
}

/** Kinetic and potential energy, momentum, and angular momentum about the centre of mass. */
function totals(stage, parts) {
  const states = parts.map((part) => ({ ...part, ...stage.state(part.body) }))
  const mass = sum(parts.map((part) => part.mass))
  const centre = scale(add(...states.map((s) => scale(s.p, s.mass))), 1 / mass)
  const ownSpin = (s) => rotate(s.q, times(s.inertia, unrotate(s.q, s.w)))
  return {
    mass,
    moment: sum(states.map((s) => s.mass * distance(s.p, centre) ** 2 + Math.max(...s.inertia))),
    kinetic: sum(states.map((s) => (s.mass * dot(s.v, s.v) + dot(s.w, ownSpin(s))) / 2)),
    potential: -mass * dot(stage.gravity, centre),
    linear: add(...states.map((s) => scale(s.v, s.mass))),
    angular: add(...states.map((s) => add(ownSpin(s), cross(sub(s.p, centre), scale(s.v, s.mass))))),
    fastest: Math.max(...states.map((s) => norm(s.v))),
  }
}

function scene({ dim, rand, solids, stage: makeStage, note, check }) {
  const [layout, setting] = [
    rand.pick(['tree', 'hub', 'loop', 'net']),
    rand.pick(['hung', 'hung', 'free', 'free', 'still']),
  ]
  const [size, ratio] = [rand.log(0.1, 5), rand.log(1, 1000)]
  const every = ['lock', 'hinge', 'pin', 'rod', 'rope', 'slider', ...(dim === 3 ? ['cone'] : [])]
  const kinds = layout === 'net' ? ['rod'] : rand.pick([every, [rand.pick(every)]])
  const { places, pairs } = drawLayout(layout, rand, size)
  // The whole starts to turn as one rigid body, which every joint allows.
  const w = setting === 'still' ? ZERO : scale(rand.axis(), rand(0.3, 3))
  const [least, hook] = [rand.mass(size) / 30, add(places[0], [0, size / 2, 0])]
  note({ layout, setting, size, ratio, kinds, count: places.length, w })

  const stage = makeStage({ gravity: setting === 'hung' ? G : 0, sleep: false })
  // A cone-twist joint starts untwisted only between bodies that are turned alike.
  const shared = kinds.includes('cone') && rand.turn()
  const parts = places.map((p) => {
    const part = drawPart(rand, solids, dim, size, least * rand.log(1, ratio), layout === 'net')
    const q = shared || rand.turn()
    return {
      ...part,
      body: stage.add(part.solid, { p, q, v: cross(w, sub(p, hook)), w, mass: part.mass, ghost: true }),
    }
  })
  for (const [a, b] of pairs) join(stage, rand.pick(kinds), parts[a].body, parts[b].body, rand, size)
  if (setting === 'hung') {
    const anchor = stage.add(undefined, { p: hook })
    if (kinds[0] === 'rod') stage.join('rod', anchor, parts[0].body, { at: hook, to: places[0] })
    else stage.join('pin', anchor, parts[0].body, { at: hook })
  }

  const start = totals(stage, parts)
  // The energy in play: what it starts with, and what lowering each part by its distance from the hook would give.
  const budget =
    start.kinetic + norm(stage.gravity) * sum(parts.map((part, i) => part.mass * distance(places[i], hook)))
  stage.run(3, () => {
    const now = totals(stage, parts)
    // A tenth of the sleeping speed: far above what rounding in the pivots can explain.
    if (setting === 'still') return check('speed from nothing', now.fastest, 0.01, 'm/s')
    check('energy gained', (100 * (now.kinetic + now.potential - start.kinetic - start.potential)) / budget, 2, '%')
    if (setting === 'hung') return
    // Each as a share of the most that the assembly could have with its energy.
    // Rounding alone can reach 1% over many sweeps.
    check('change of momentum', (100 * distance(now.linear, start.linear)) / Math.sqrt(2 * budget * start.mass), 2, '%')
    check(
      'change of angular momentum',
      (100 * distance(now.angular, start.angular)) / Math.sqrt(2 * budget * start.moment),
      5,
      '%',
    )
  })
}

export const passive = { name: 'passive', scenes: 200, sample: 20, strict: true, scene }
