// Untimed arithmetic on [x, y, z] and [x, y, z, w] arrays, for building and judging scenes.
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
export const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
export const mul = (a, s) => [a[0] * s, a[1] * s, a[2] * s]
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
export const length = (a) => Math.sqrt(dot(a, a))
export const unit = (a) => mul(a, 1 / length(a))
export const aboutZ = (angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)]

export function rotate(q, v) {
  const t = mul(cross(q, v), 2)
  return add(add(v, mul(t, q[3])), cross(q, t))
}

export const toWorld = (pose, v) => add(pose.position, rotate(pose.quaternion, v))
