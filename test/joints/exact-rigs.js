// Assemblies for the tests of joints that are solved exactly. They lie in the xy plane.
import assert from 'node:assert/strict'
import { range, sum } from '../laws/math.js'
import { randomStream } from '../laws/random.js'
import { DT, G } from './support.js'

/** The length of a link, in metres. */
export const LINK = 0.5

export function under(value, limit, what) {
  assert.ok(value < limit, `${what} is ${value}, not under ${limit}`)
}

export const fastestOf = (bodies) => Math.max(...bodies.map((body) => body.velocity.length()))

/** How far a joint is open, or a rod or a rope too long. */
export function gapOf(joint) {
  const apart = joint.getWorldPivotA().distanceTo(joint.getWorldPivotB())
  if (joint.distance === undefined) return apart
  return Number.isFinite(joint.limits.upper)
    ? Math.max(0, apart - joint.limits.upper)
    : Math.abs(apart - joint.distance)
}

/** As a share of the chain's length. */
export const stretchOf = (joints) => sum(joints.map(gapOf)) / (joints.length * LINK)

/** Adds builders to a scene of `support.js`. */
export function withRigs(s) {
  const { engine, vec, world } = s
  const brick = (x, y, z = Math.min(x, y)) => new engine.Box(s.is3d ? new engine.Vec3(x, y, z) : vec(x, y))
  const turned = (angle) =>
    s.is3d ? { quaternion: new engine.Quaternion().setFromAxisAngle(s.about(1), angle) } : { angle }
  /** A body that collides with nothing. */
  const ghost = (mass, x, y, shape, more) => s.add(mass, x, y, { shape, collisionFilterMask: 0, ...more })

  /** Joins two bodies as they stand: at the point `at`, or for a rod or a rope from centre to centre. */
  function link(kind, a, b, at, options) {
    const pivots = at && { pivotA: a.pointToLocalFrame(at), pivotB: b.pointToLocalFrame(at) }
    const distance = a.position.distanceTo(b.position)
    const make = {
      pin: () => new engine.PointToPointConstraint(a, pivots.pivotA, b, pivots.pivotB, options),
      hinge: () => new engine.HingeConstraint(a, b, { ...pivots, ...s.aboutZ, ...options }),
      lock: () => new engine.LockConstraint(a, b, { ...pivots, ...options }),
      rod: () => new engine.DistanceConstraint(a, b, { distance, ...options }),
      rope: () => new engine.DistanceConstraint(a, b, { limits: { upper: distance }, ...options }),
    }
    return s.join(make[kind]())
  }

  /** A straight line of 1 kg links from a hook at (x, 0), `angle` from hanging down. The last one weighs `load`. */
  function chain(kind, count, { load = 1, angle = 0, x = 0 } = {}) {
    const along = (links) => vec(x + links * LINK * Math.sin(angle), -links * LINK * Math.cos(angle))
    const isOfBeads = kind === 'rod' || kind === 'rope'
    const shape = isOfBeads ? s.ball(0.05) : brick(0.05, LINK / 2)
    const hook = s.hook(x, 0)
    const bodies = range(count).map((i) => {
      const place = along(i + (isOfBeads ? 1 : 0.5))
      return ghost(i === count - 1 ? load : 1, place.x, place.y, shape, turned(angle))
    })
    const joints = bodies.map((body, i) => link(kind, bodies[i - 1] ?? hook, body, along(i)))
    return { hook, bodies, joints, end: bodies.at(-1) }
  }

  /** A ball of 1 kg at the origin, with bars of 1 kg locked to it at 1 m. It all turns at `spin`. */
  function hub(count, spin = 0) {
    const angularVelocity = s.about(spin)
    const centre = ghost(1, 0, 0, s.ball(0.1), { angularVelocity })
    const spokes = range(count).map((i) => {
      const angle = (2 * Math.PI * i) / count
      const [x, y] = [Math.cos(angle), Math.sin(angle)]
      const motion = { velocity: vec(-spin * y, spin * x), angularVelocity }
      return ghost(1, x, y, brick(0.4, 0.05), { ...turned(angle), ...motion })
    })
    return { centre, spokes, joints: spokes.map((spoke) => link('lock', centre, spoke)) }
  }

  /** Beads of 1 kg, joined by rods into a square whose top row is fixed. */
  function net(side) {
    const shape = s.ball(0.05)
    const all = range(side * side).map((i) =>
      ghost(i < side ? 0 : 1, LINK * (i % side), -LINK * Math.floor(i / side), shape),
    )
    const joints = range(all.length)
      .slice(side)
      .flatMap((i) => [i - side, ...(i % side ? [i - 1] : [])].map((other) => link('rod', all[other], all[i])))
    return { bodies: all.slice(side), joints }
  }

  /** A floor at y = 0, and figures of a trunk and limbs that are dropped on it, lying one above another. */
  function ragdolls(count, seed) {
    const rand = randomStream(`ragdolls ${seed}`, 2)
    s.add(0, 0, -1, { shape: brick(20, 1, 20) })
    const dolls = range(count).map((level) => {
      const [x, y] = [rand(-0.3, 0.3), 0.3 + 0.5 * level]
      const joints = []
      function part(parent, from, to, mass, half, z = 0) {
        const shape = brick(Math.abs(to - from) / 2, half, parent ? half : 0.3)
        const body = s.add(mass, x + (from + to) / 2, y, { shape, linearDamping: 0.1, angularDamping: 0.3 })
        if (s.is3d) body.position.z = z
        const at = Object.assign(body.position.clone(), { x: x + from })
        if (parent) joints.push(link('hinge', parent, body, at, { limits: { lower: -0.8, upper: 0.8 } }))
        return body
      }
      // In the plane, a figure's left and right limbs overlap, so it gets only one of each.
      const trunk = part(undefined, -0.3, 0.3, 30, 0.12)
      const limbs = (s.is3d ? [-0.2, 0.2] : [0]).flatMap((z) =>
        [-1, 1].flatMap((way) => {
          const upper = part(trunk, 0.3 * way, 0.7 * way, 6, 0.07, z)
          return [upper, part(upper, 0.7 * way, 1.1 * way, 3, 0.05, z)]
        }),
      )
      return { trunk, bodies: [trunk, ...limbs], joints }
    })
    return {
      trunks: dolls.map(({ trunk }) => trunk),
      bodies: dolls.flatMap(({ bodies }) => bodies),
      joints: dolls.flatMap(({ joints }) => joints),
    }
  }

  /** The greatest value that `measure` takes after any step. A NaN is kept. */
  function peak(seconds, measure) {
    let most = -Infinity
    for (let i = 0; i < Math.round(seconds / DT); i++) {
      world.step(DT)
      most = Math.max(most, measure())
    }
    return most
  }

  /** Σ m (g y + v² / 2), which leaves out the bodies' spin. */
  const energyOf = (bodies) => sum(bodies.map((b) => b.mass * (G * b.position.y + b.velocity.lengthSquared() / 2)))

  return { ...s, brick, turned, ghost, link, chain, hub, net, ragdolls, peak, energyOf }
}
