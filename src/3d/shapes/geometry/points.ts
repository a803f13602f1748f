// Arithmetic on plain arrays, for preparing shapes.

export type Point = readonly number[]

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
export const times = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor, a[2] * factor]
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
export const length = (a: Point): number => Math.sqrt(dot(a, a))

export function cross(a: Point, b: Point): Point {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/** Zero stays zero. */
export const unit = (a: Point): Point => times(a, 1 / (length(a) || 1))

/** A polygon's normal, as long as twice its area. */
export function areaVector(points: readonly Point[], face: readonly number[]): Point {
  const first = points[face[0]]
  let sum: Point = [0, 0, 0]
  for (let corner = 2; corner < face.length; corner++) {
    sum = plus(sum, cross(minus(points[face[corner - 1]], first), minus(points[face[corner]], first)))
  }
  return sum
}

/** The index of the first item with the greatest score. */
export function indexOfBest<T>(items: readonly T[], score: (item: T) => number): number {
  let best = 0
  let record = -Infinity
  for (let index = 0; index < items.length; index++) {
    const value = score(items[index])
    if (value > record) {
      record = value
      best = index
    }
  }
  return best
}

/** The points of an array with three numbers to each. */
export function pointsOf(coordinates: ArrayLike<number>): Point[] {
  return Array.from({ length: coordinates.length / 3 }, (_, index) => [
    coordinates[3 * index],
    coordinates[3 * index + 1],
    coordinates[3 * index + 2],
  ])
}
