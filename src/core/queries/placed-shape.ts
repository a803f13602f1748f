import { type SubShape, subShapeFrom } from '../body/sub-shape'
import { attachCore, CORE, coreOf } from '../hidden'
import type { Types } from '../types'
import { checkOptions, type Components } from '../validate'
import type { LoneShapes } from './lone-shapes'
import type { RayOptions, ShapeCastOptions } from './options'
import type { Queries } from './queries'
import type { RaycastResultBase } from './raycast-result'

const LABEL = 'PlacedShape'

/** With one shape to ask about, there is nothing to filter. */
const UNFILTERED = { checkCollisionResponse: false }

interface PlacedCore {
  readonly loneShapes: LoneShapes
  readonly subShapes: readonly SubShape[]
}

function queriesOf(placed: { readonly [CORE]: PlacedCore }): Queries {
  const { loneShapes, subShapes } = coreOf(placed)
  return loneShapes.show(subShapes)
}

/** The body that held the shape is no concern of the user's. */
function withoutBody(hasHit: boolean, result: RaycastResultBase | undefined): boolean {
  if (result) result.body = null
  return hasHit
}

/** The queries of a `World`, on one shape. The pose is copied, and edits to the shape are followed. */
export abstract class PlacedShapeBase<T extends Types> {
  /** @internal */
  declare readonly [CORE]: PlacedCore

  /** @internal */
  constructor(loneShapes: LoneShapes, shape: unknown, position: Components | undefined, rotation: unknown) {
    const subShape = subShapeFrom(loneShapes.dimension, LABEL, shape, position, rotation)!
    attachCore(this, { loneShapes, subShapes: [subShape] })
  }

  /** Finds where a ray first meets it, and says whether it does. */
  raycast(
    from: T['VectorLike'],
    to: T['VectorLike'],
    options: Pick<RayOptions, 'skipBackfaces' | 'hitFromInside'> = {},
    result?: T['RaycastResult'],
  ): boolean {
    const all = { ...checkOptions(LABEL, options), ...UNFILTERED }
    return withoutBody(queriesOf(this).castRay('closest', from, to, all, result), result)
  }

  /** Slides another shape from one place to another without turning it, and finds where it meets this one. */
  shapeCast(
    shape: T['Shape'],
    from: T['VectorLike'],
    to: T['VectorLike'],
    options: Pick<ShapeCastOptions, 'targetDistance' | 'skipLeaving'> & T['RotationOption'] = {},
    result?: T['RaycastResult'],
  ): boolean {
    const all = { ...checkOptions(LABEL, options), ...UNFILTERED }
    return withoutBody(queriesOf(this).castShape('closest', shape, from, to, all, result), result)
  }

  containsPoint(point: T['VectorLike']): boolean {
    return queriesOf(this).overlapPoint(point, UNFILTERED, []).length > 0
  }

  /**
   * Its point that is nearest to another shape at a position, its normal there, and their distance, which is negative for an
   * overlap. Null if that is over `options.maxDistance`, which has no limit unless given.
   */
  closestPoint(
    shape: T['Shape'],
    position: T['VectorLike'],
    options: { maxDistance?: number } & T['RotationOption'] = {},
  ): { point: T['Vector']; normal: T['Vector']; distance: number } | null {
    const all = { ...checkOptions(LABEL, options), maxDistance: options.maxDistance ?? Infinity, ...UNFILTERED }
    const [nearest] = queriesOf(this).closestPoints(shape, position, all)
    return nearest ? { point: nearest.point, normal: nearest.normal, distance: nearest.distance } : null
  }
}
