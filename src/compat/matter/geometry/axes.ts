import { Vector } from './vector'

/** The outward normal of an edge of a clockwise outline. */
export const edgeNormal = (from: Vector, to: Vector): Vector => Vector.normalise({ x: to.y - from.y, y: from.x - to.x })

/** The directions in which an outline's edges face. */
export const Axes = {
  /** One normal for each set of edges that are parallel to within a thousandth in slope. */
  fromVertices(vertices: Vector[]): Vector[] {
    const bySlope = new Map<number, Vector>()
    vertices.forEach((vertex, i) => {
      const normal = edgeNormal(vertex, vertices[(i + 1) % vertices.length])
      bySlope.set(Math.abs(normal.y) < 1e-9 ? Infinity : Math.round((1000 * normal.x) / normal.y), normal)
    })
    return [...bySlope.values()]
  },

  rotate(axes: Vector[], angle: number): void {
    for (const axis of axes) Vector.rotate(axis, angle, axis)
  },
}
