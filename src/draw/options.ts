import type { BodyBase } from '../core/body/body'

/** What the drawings of both dimensions can show. */
export interface SharedDrawOptions<Body> {
  /** The shapes of every body. On unless false. */
  shapes?: boolean
  /** Each constraint's pivots, and lines to its bodies. On unless false. */
  joints?: boolean
  /** Points of contact, with their normals. */
  contacts?: boolean
  /** The bounding box of each body. */
  bounds?: boolean
  /** Each dynamic body's centre of mass, with a line from its origin. */
  centersOfMass?: boolean
  /** What the world's broadphase keeps: the grid's buckets, the tree's nodes, or the spans along the sweep axis. */
  broadphase?: boolean
  /** A CSS colour for a body. Where it returns nothing, the colour shows the body's type and whether it sleeps. */
  colorOf?: (body: Body) => string | undefined
}

export const COLORS = {
  awake: ['#4cc9b0', '#f6bd60', '#6ea8fe', '#f08a9b', '#b79cf2'],
  asleep: ['#47817d', '#8f7f61', '#536f9e', '#8a6979', '#726a99'],
  static: '#56657d',
  kinematic: '#8496b0',
  sensor: '#c7e85c',
  joint: '#f2f5f9',
  contact: '#ff3d71',
  bounds: '#c7e85c',
  centerOfMass: '#ffd23f',
  broadphase: '#6ea8fe',
}

export function defaultColor(body: BodyBase): string {
  // Read from the body's own class, so that the script-tag build needs no second copy of the engine.
  const { STATIC, KINEMATIC, SLEEPING } = body.constructor as typeof BodyBase
  if (body.isTrigger) return COLORS.sensor
  if (body.type === STATIC) return COLORS.static
  if (body.type === KINEMATIC) return COLORS.kinematic
  const palette = body.sleepState === SLEEPING ? COLORS.asleep : COLORS.awake
  // Steps of the golden ratio keep bodies that were made in rows from forming stripes.
  return palette[Math.floor(((body.id * 0.618034) % 1) * palette.length)]
}
