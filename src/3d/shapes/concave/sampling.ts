// Choices that are spread evenly, and are the same on every platform.
import { cross, length, minus, type Point } from '../geometry/points'

// The coordinates of the n-th point of Roberts's sequence, which covers the unit square evenly however many are taken.
export const evenU = (n: number): number => fractionOf(0.5 + n * 0.7548776662466927)
export const evenV = (n: number): number => fractionOf(0.5 + n * 0.5698402909980532)
const fractionOf = (value: number): number => value - Math.floor(value)

export function areaOf(a: Point, b: Point, c: Point): number {
  return length(cross(minus(b, a), minus(c, a))) / 2
}

/** The n-th of a sequence of points that covers a triangle evenly. */
export function pointIn(a: Point, b: Point, c: Point, n: number): Point {
  const isFolded = evenU(n) + evenV(n) > 1
  const u = isFolded ? 1 - evenU(n) : evenU(n)
  const v = isFolded ? 1 - evenV(n) : evenV(n)
  const w = 1 - u - v
  return [w * a[0] + u * b[0] + v * c[0], w * a[1] + u * b[1] + v * c[1], w * a[2] + u * b[2] + v * c[2]]
}

/** So many indices, each about as often as its share of the weights. None if all the weights are zero. */
export function drawByWeight(weights: readonly number[], count: number): number[] {
  const step = weights.reduce((sum, weight) => sum + weight, 0) / count
  const drawn: number[] = []
  for (let index = 0, sum = 0; step > 0 && index < weights.length; index++) {
    for (sum += weights[index]; (drawn.length + 0.5) * step < sum;) drawn.push(index)
  }
  return drawn
}

/** Visits so many pairs, with one item from each list. */
export function drawPairs<Item>(
  firsts: readonly Item[],
  seconds: readonly Item[],
  count: number,
  visit: (first: Item, second: Item) => void,
): void {
  for (let n = 1; n <= count && firsts.length && seconds.length; n++)
    visit(firsts[Math.floor(evenU(n) * firsts.length)], seconds[Math.floor(evenV(n) * seconds.length)])
}
