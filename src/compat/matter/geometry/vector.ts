import { atan2, cos, sin } from '../../../core/trig'

export interface Vector {
  x: number
  y: number
}

/** @internal */
export const ORIGIN: Readonly<Vector> = { x: 0, y: 0 }

function result(x: number, y: number, output?: Vector): Vector {
  if (!output) return { x, y }
  output.x = x
  output.y = y
  return output
}

function turned(x: number, y: number, angle: number, aboutX: number, aboutY: number, output?: Vector): Vector {
  const cosine = angle === 0 ? 1 : cos(angle)
  const sine = sin(angle)
  return result(aboutX + (x * cosine - y * sine), aboutY + (x * sine + y * cosine), output)
}

/** Arithmetic on any objects with `x` and `y`. Results are new objects, unless an `output` is given. */
export const Vector = {
  create: (x?: number, y?: number): Vector => ({ x: x || 0, y: y || 0 }),
  clone: ({ x, y }: Vector): Vector => ({ x, y }),
  magnitude: ({ x, y }: Vector): number => Math.sqrt(x * x + y * y),
  magnitudeSquared: ({ x, y }: Vector): number => x * x + y * y,
  rotate: ({ x, y }: Vector, angle: number, output?: Vector): Vector => turned(x, y, angle, 0, 0, output),

  rotateAbout({ x, y }: Vector, angle: number, point: Vector, output?: Vector): Vector {
    return turned(x - point.x, y - point.y, angle, point.x, point.y, output)
  },

  /** The zero vector stays zero. */
  normalise(vector: Vector): Vector {
    const length = Vector.magnitude(vector)
    return length === 0 ? { x: 0, y: 0 } : Vector.div(vector, length)
  },

  dot: (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y,
  cross: (a: Vector, b: Vector): number => a.x * b.y - a.y * b.x,
  /** (b − a) × (c − a). */
  cross3: (a: Vector, b: Vector, c: Vector): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x),
  add: (a: Vector, b: Vector, output?: Vector): Vector => result(a.x + b.x, a.y + b.y, output),
  sub: (a: Vector, b: Vector, output?: Vector): Vector => result(a.x - b.x, a.y - b.y, output),
  mult: ({ x, y }: Vector, factor: number): Vector => ({ x: x * factor, y: y * factor }),
  div: ({ x, y }: Vector, divisor: number): Vector => ({ x: x / divisor, y: y / divisor }),
  perp: ({ x, y }: Vector, negate?: boolean): Vector => (negate === true ? { x: y, y: -x } : { x: -y, y: x }),
  neg: ({ x, y }: Vector): Vector => ({ x: -x, y: -y }),
  /** The direction from `a` to `b`, in radians from the x axis. */
  angle: (a: Vector, b: Vector): number => atan2(b.y - a.y, b.x - a.x),
}
