// Vectors are [x, y, z] and quaternions [x, y, z, w] in both dimensions. In 2D, z is 0 and every turn is about z.
export { range } from '../support/basics.js'
export const [ZERO, X, Y, Z, UPRIGHT] = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, 0, 1],
]

export const sum = (values) => values.reduce((total, value) => total + value, 0)
export const add = (...vectors) => vectors.reduce((a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]])
export const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
export const scale = (a, k) => [a[0] * k, a[1] * k, a[2] * k]
export const times = (a, b) => [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
export const norm = (a) => Math.sqrt(dot(a, a))
export const unit = (a) => scale(a, 1 / norm(a))
export const distance = (a, b) => norm(sub(a, b))
export const middle = (a, b) => scale(add(a, b), 0.5)

export const turn = (axis, angle) => [...scale(unit(axis), Math.sin(angle / 2)), Math.cos(angle / 2)]
export const inverse = (q) => [-q[0], -q[1], -q[2], q[3]]
/** The turn `b` followed by the turn `a`. */
export const compose = (a, b) => [...add(scale(b, a[3]), scale(a, b[3]), cross(a, b)), a[3] * b[3] - dot(a, b)]

export function rotate(q, v) {
  const t = scale(cross(q, v), 2)
  const u = cross(q, t)
  return [v[0] + q[3] * t[0] + u[0], v[1] + q[3] * t[1] + u[1], v[2] + q[3] * t[2] + u[2]]
}

export const unrotate = (q, v) => rotate(inverse(q), v)
/** A point in the frame of a body whose state is `{ p, q }`, and back. */
export const toLocal = ({ p, q }, point) => unrotate(q, sub(point, p))
export const fromLocal = ({ p, q }, point) => add(p, rotate(q, point))
