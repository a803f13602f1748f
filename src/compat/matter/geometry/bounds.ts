import type { Vector } from './vector'

export interface Bounds {
  min: Vector
  max: Vector
}

/** Boxes aligned with the axes. */
export const Bounds = {
  /** `vertices` is an array of vectors, typed as loosely as `Vertices` is. */
  create(vertices?: object): Bounds {
    const bounds = { min: { x: 0, y: 0 }, max: { x: 0, y: 0 } }
    if (vertices) Bounds.update(bounds, vertices)
    return bounds
  },

  /** Fits the box to the vertices, then stretches it along the velocity. */
  update({ min, max }: Bounds, vertices: object, velocity?: Vector | 0): void {
    let left = Infinity
    let top = Infinity
    let right = -Infinity
    let bottom = -Infinity
    for (const { x, y } of vertices as Vector[]) {
      if (x < left) left = x
      if (x > right) right = x
      if (y < top) top = y
      if (y > bottom) bottom = y
    }
    const { x, y } = velocity || { x: 0, y: 0 }
    min.x = left + Math.min(x, 0)
    min.y = top + Math.min(y, 0)
    max.x = right + Math.max(x, 0)
    max.y = bottom + Math.max(y, 0)
  },

  contains: ({ min, max }: Bounds, { x, y }: Vector): boolean => min.x <= x && x <= max.x && min.y <= y && y <= max.y,

  overlaps(a: Bounds, b: Bounds): boolean {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
  },

  translate(bounds: Bounds, { x, y }: Vector): void {
    for (const corner of [bounds.min, bounds.max]) {
      corner.x += x
      corner.y += y
    }
  },

  /** Moves the box so that `min` is at the position. */
  shift({ min, max }: Bounds, { x, y }: Vector): void {
    max.x = x + (max.x - min.x)
    max.y = y + (max.y - min.y)
    min.x = x
    min.y = y
  },
}
