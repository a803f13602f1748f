import type { Types } from '../types'

export interface QueryOptions<T extends Types = Types> {
  /** Tested against the masks of each body and shape. All bits unless given. */
  collisionFilterGroup?: number
  /** Tested against their groups. All bits unless given. */
  collisionFilterMask?: number
  /** Unless false, bodies and shapes whose `collisionResponse` is false are left out. */
  checkCollisionResponse?: boolean
  /** Leave out sensors. */
  skipTriggers?: boolean
  /** A body to leave out, such as the one that a ray starts from. */
  ignoreBody?: T['Body'] | null
  /** Leaves out each shape for which it returns false. It is asked only about those that the other options let through. */
  filter?(body: T['Body'], shape: T['Shape']): boolean
}

export interface RayOptions<T extends Types = Types> extends QueryOptions<T> {
  /** Leave out surfaces that the ray meets from behind or inside. */
  skipBackfaces?: boolean
  /** A ray that starts inside a convex shape, or behind a plane, hits it there, with a normal of zero. */
  hitFromInside?: boolean
}

export interface ShapeCastOptions<T extends Types = Types> extends QueryOptions<T> {
  /** The cast stops so far short of touching. The hit's point is still on the shape that is in the way. */
  targetDistance?: number
  /** Leave out a shape that the cast starts in, unless it goes deeper into it. */
  skipLeaving?: boolean
}

export interface OverlapOptions<T extends Types = Types> extends QueryOptions<T> {
  /** An array to be filled with the shapes that overlap. */
  shapes?: T['Shape'][]
}

export interface ClosestPointsOptions<T extends Types = Types> extends QueryOptions<T> {
  /** How far from the shape to look. Unless given it is 0, which finds what touches or overlaps it. */
  maxDistance?: number
}

export interface SlideOptions<T extends Types = Types> extends Omit<
  QueryOptions<T>,
  'skipTriggers' | 'checkCollisionResponse'
> {
  /** Against the world's gravity unless given. */
  up?: T['VectorLike'] | null
  /** The highest step that it climbs. Unless given, 0.4 m in the world's units. */
  stepHeight?: number
  /** In radians: the steepest slope that it stands on. Unless given, π / 4. */
  maxSlope?: number
  /** The deepest step that it follows down. Unless given, `stepHeight`. */
  snapDistance?: number
}
