// Tests and repairs for lists of points.

export interface Point {
  readonly x: number
  readonly y: number
}

/** Twice the area of a triangle: positive if the path a, b, c turns anticlockwise. */
export function turn(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

const squaredDistance = (a: Point, b: Point): number => (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)

export function distance(a: Point, b: Point): number {
  return Math.sqrt(squaredDistance(a, b))
}

/** A length that is lost in an outline of this size, once it is in 32-bit floats. */
export function toleranceOf(points: readonly Point[]): number {
  let size = 0
  for (const { x, y } of points) size = Math.max(size, Math.abs(x - points[0].x), Math.abs(y - points[0].y))
  return 1e-7 * size
}

/** Drops the points of a closed outline that repeat a neighbour or are in line with both. */
export function simplify<P extends Point>(points: readonly P[], tolerance: number): P[] {
  const isIdle = (a: P, b: P, c: P): boolean => {
    const longest = Math.sqrt(Math.max(squaredDistance(a, b), squaredDistance(b, c), squaredDistance(a, c)))
    return Math.abs(turn(a, b, c)) <= tolerance * longest
  }
  const kept: P[] = []
  for (const point of points) {
    while (kept.length > 1 && isIdle(kept[kept.length - 2], kept[kept.length - 1], point)) kept.pop()
    kept.push(point)
  }
  while (kept.length > 2) {
    const last = kept[kept.length - 1]
    if (isIdle(kept[kept.length - 2], last, kept[0])) kept.pop()
    else if (isIdle(last, kept[0], kept[1])) kept.shift()
    else break
  }
  return kept
}

/** Whether an outline always turns anticlockwise, and goes round only once. */
export function isConvex(points: readonly Point[]): boolean {
  if (points.length < 3) return false
  let laps = 0
  let a = points[points.length - 2]
  let b = points[points.length - 1]
  for (let i = 0; i < points.length; a = b, b = points[i++]) {
    const c = points[i]
    if (turn(a, b, c) <= 0) return false
    if (b.y <= a.y && c.y > b.y) laps++
  }
  return laps === 1
}

/** The starts of two edges of a closed outline that cross or touch, if any do. */
export function findCrossing<P extends Point>(points: readonly P[]): [P, P] | undefined {
  const edges = points.map((start, i) => {
    const end = points[(i + 1) % points.length]
    return { start, end, i, left: Math.min(start.x, end.x), right: Math.max(start.x, end.x) }
  })
  edges.sort((first, second) => first.left - second.left)
  for (let first = 0; first < edges.length; first++) {
    const { start: a, end: b, i, right } = edges[first]
    for (let second = first + 1; second < edges.length && edges[second].left <= right; second++) {
      const { start: c, end: d, i: j } = edges[second]
      const apart = Math.abs(i - j)
      if (apart === 1 || apart === edges.length - 1) continue
      if (Math.max(a.y, b.y) < Math.min(c.y, d.y) || Math.max(c.y, d.y) < Math.min(a.y, b.y)) continue
      if (turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0) return [a, c]
    }
  }
  return undefined
}

/** Anticlockwise, by Andrew's monotone chain. Points on one line give its two ends. */
export function convexHull<P extends Point>(points: readonly P[]): P[] {
  const half = (sorted: readonly P[]): P[] => {
    const kept: P[] = []
    for (const point of sorted) {
      while (kept.length > 1 && turn(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) kept.pop()
      kept.push(point)
    }
    return kept.slice(0, -1)
  }
  const sorted = [...points].sort((a, b) => a.x - b.x || a.y - b.y)
  const hull = simplify([...half(sorted), ...half(sorted.reverse())], toleranceOf(points))
  if (hull.length > 2) return hull
  const furthestFrom = (from: P): P => points.reduce((a, b) => (distance(from, b) > distance(from, a) ? b : a))
  const end = furthestFrom(points[0])
  return [furthestFrom(end), end]
}
