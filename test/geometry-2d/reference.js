// Slow, plain geometry in 64-bit floats, and seeded shapes to try it on. A figure is { points, radius }.
import { Box, Capsule, Circle, Polygon, Vec2 } from 'clatter-physics/2d'
import { near, times } from '../support/basics.js'

export { near, times }

export const add = (a, b, factor = 1) => ({ x: a.x + factor * b.x, y: a.y + factor * b.y })
export const dot = (a, b) => a.x * b.x + a.y * b.y
export const cross = (a, b) => a.x * b.y - a.y * b.x
export const length = (a) => Math.hypot(a.x, a.y)
export const polar = (angle, radius = 1) => ({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) })
export const pointsOf = (...pairs) => pairs.map(([x, y]) => ({ x, y }))
export const edgesOf = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]])
export const areaOf = (points) => edgesOf(points).reduce((sum, [a, b]) => sum + cross(a, b) / 2, 0)

/** Runs `check` with a seeded `random(low, high)`, and names the seed of a failure. */
export function forSeeds(count, check) {
  for (let seed = 1; seed <= count * (process.env.SEED_FACTOR ?? 1); seed++) {
    let state = Math.imul(seed, 0x9e3779b1)
    const random = (low = 0, high = 1) => {
      state = (state + 0x6d2b79f5) | 0
      const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b)
      return low + ((high - low) * (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0)) / 2 ** 32
    }
    random.pick = (items) => items[Math.floor(random(0, items.length))]
    try {
      check(random)
    } catch (error) {
      throw new Error(`Seed ${seed}: ${error.message}`, { cause: error })
    }
  }
}

export function placed({ points, radius }, { x, y, angle }) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  return { radius, points: points.map((p) => ({ x: x + cos * p.x - sin * p.y, y: y + sin * p.x + cos * p.y })) }
}

function toSegment(point, a, b) {
  const along = add(b, a, -1)
  const fraction = Math.min(1, Math.max(0, dot(add(point, a, -1), along) / dot(along, along) || 0))
  return length(add(add(a, along, fraction), point, -1))
}

export function encloses(points, { x, y }) {
  const crosses = ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)
  return points.length > 2 && edgesOf(points).filter(crosses).length % 2 === 1
}

/** Negative inside. */
export function toFigure({ points, radius }, point) {
  const distance = Math.min(...edgesOf(points).map(([a, b]) => toSegment(point, a, b)))
  return (encloses(points, point) ? -distance : distance) - radius
}

export function gapAlong(a, b, normal) {
  const heights = ({ points }) => points.map((point) => dot(point, normal))
  return Math.min(...heights(b)) - Math.max(...heights(a)) - a.radius - b.radius
}

/** The signed distance of two convex figures is their greatest gap along any axis. */
export function between(a, b) {
  const normals = [...edgesOf(a.points), ...edgesOf(b.points)].map(([p, q]) => ({ x: q.y - p.y, y: p.x - q.x }))
  const joins = a.points.flatMap((p) => b.points.map((q) => add(q, p, -1)))
  const axes = [{ x: 1, y: 0 }, ...normals, ...joins].filter((axis) => length(axis) > 0)
  const gaps = (axis) => [1, -1].map((sign) => gapAlong(a, b, add({ x: 0, y: 0 }, axis, sign / length(axis))))
  return Math.max(...axes.flatMap(gaps))
}

/** Each makes a figure that also has its `shape`. */
export const convexKinds = {
  circle(random) {
    const radius = random(0.1, 1)
    return { shape: new Circle(radius), points: pointsOf([0, 0]), radius }
  },
  capsule(random) {
    const [radius, half] = [random(0.05, 0.5), random(0.05, 1)]
    return { shape: new Capsule(radius, 2 * half), points: pointsOf([0, -half], [0, half]), radius }
  },
  box(random) {
    const [x, y] = [random(0.05, 1), random(0.05, 1)]
    return { shape: new Box(new Vec2(x, y)), points: pointsOf([-x, -y], [x, -y], [x, y], [-x, y]), radius: 0 }
  },
  polygon(random, radius = 0) {
    const count = random.pick([3, 4, 5, 6, 8, 9, 13])
    const [width, height, x, y] = [random(0.1, 1), random(0.1, 1), random(-0.3, 0.3), random(-0.3, 0.3)]
    const onCircle = times(count, (i) => polar((2 * Math.PI * (i + random(0, 0.8))) / count))
    const points = onCircle.map((point) => ({ x: x + width * point.x, y: y + height * point.y }))
    return { shape: new Polygon(points, { radius }), points, radius }
  },
  rounded: (random) => convexKinds.polygon(random, random(0.02, 0.4)),
}

/** Often square on, where edges are parallel and ties are many. */
export function randomPose(random, reach) {
  const angle = random.pick([random(-4, 4), random(-4, 4), random(-0.01, 0.01), 0, Math.PI / 2])
  const coordinate = () => (random() < 0.1 ? 0 : random(-reach, reach))
  return { x: coordinate(), y: coordinate(), angle }
}
