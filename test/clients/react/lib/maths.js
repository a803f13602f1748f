// Vectors and rotations as the plain objects that Rapier takes.
export const v = (x = 0, y = 0, z = 0) => ({ x, y, z })
export const [ZERO, X, Y, Z] = [v(), v(1), v(0, 1), v(0, 0, 1)].map(Object.freeze)
export const NO_TURN = Object.freeze({ x: 0, y: 0, z: 0, w: 1 })
export const plus = (a, b) => v(a.x + b.x, a.y + b.y, a.z + b.z)
export const times = (a, factor) => v(a.x * factor, a.y * factor, a.z * factor)
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)
export const turn = (axis, angle) => ({ ...times(axis, Math.sin(angle / 2)), w: Math.cos(angle / 2) })
export const range = (count) => [...Array(count).keys()]

const cross = (a, b) => v(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
export const rotate = (q, point) => plus(point, times(cross(q, plus(cross(q, point), times(point, q.w))), 2))

/** A point of a body or a collider, in the world. */
export const inWorld = (owner, point) => plus(owner.translation(), rotate(owner.rotation(), point))

/** How far a body that turns about z has turned. */
export function angleOf(body) {
  const { x, y } = rotate(body.rotation(), X)
  return Math.atan2(y, x)
}

/** The least and the greatest corner of a flat array of points. */
export const bounds = (points) =>
  [Math.min, Math.max].flatMap((pick) => range(3).map((axis) => pick(...points.filter((_, i) => i % 3 === axis))))

/** The corners of a box, and its triangles wound outwards. The last two triangles are the top. */
export function boxMesh(x, y, z) {
  const vertices = range(8).flatMap((i) => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z])
  const sides = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
  ]
  return [new Float32Array(vertices), new Uint32Array(sides.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]))]
}
