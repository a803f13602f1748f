// Giving a character another shape.
import { Refusal } from '../../bridge/generated/layout'
import type { BodyCore } from '../body/body-core'
import type { Collider } from '../body/collider'
import { STATE } from '../body/state'
import { shapeFrom, type SubShape, subShapeFrom } from '../body/sub-shape'
import type { Rotation, Vector } from '../dimension'
import { coreOf } from '../hidden'
import { MAX_POSITION } from '../limits'
import type { ShapeBase } from '../shape'
import { LABEL, reject } from '../validate'
import { type WorldBase, worldCore } from '../world/world'

type BoundedShape = ShapeBase & {
  calculateWorldAABB(at: Vector, rotation: Rotation, lower: Vector, upper: Vector): void
}

/** The shape in the place of its first one. Null if it was refused. */
function subShapeFor(core: BodyCore, given: unknown): SubShape | null {
  const shape = shapeFrom(core.dimension, core.body, given)
  if (shape === null) return null
  if (shape.boundingSphereRadius > MAX_POSITION)
    return (
      reject(core.body, new TypeError(`${core.body[LABEL]}: a character's shape must be bounded, got a Plane.`)) || null
    )
  return core.subShapes[0] ? { ...core.subShapes[0], shape } : subShapeFrom(core.dimension, core.body, shape)
}

/** Its contacts go on, since the new sub-shape has the old one's key. */
function putFirst(core: BodyCore, subShape: SubShape): void {
  const [old, ...rest] = core.subShapes
  if (old?.shape === subShape.shape) return
  core.host?.reserveFor([subShape], core.isDynamic)
  core.setSubShapes([subShape, ...rest])
  if (old?.shape.body === core.body && !rest.some(({ shape }) => shape === old.shape)) old.shape.body = null
  coreOf(subShape.shape).isOnBody = true
  subShape.shape.body = core.body
}

export function replaceShape(core: BodyCore, given: unknown): void {
  const subShape = subShapeFor(core, given)
  if (subShape) putFirst(core, subShape)
}

/** Of its lowest point over the body's origin, in the body's frame. */
function soleHeightOf({ body, dimension }: BodyCore, { shape, offset, orientation }: SubShape): number {
  const [lower, upper] = [dimension.vector(), dimension.vector()]
  const rotation = dimension.showOrientation({
    owner: body,
    name: 'orientation',
    limit: Infinity,
    get: () => orientation,
  })
  ;(shape as BoundedShape).calculateWorldAABB(dimension.vector(...offset), rotation, lower, upper)
  return lower.y
}

/** Whether the shape, moved by `shift`, is no deeper in anything that blocks the character than the old shape is. */
function hasRoom(core: BodyCore, subShape: SubShape, shift: Vector): boolean {
  const { queries, tables, pair } = worldCore(core.host!.world as WorldBase)
  tables.flush()
  const { refusalOf } = tables.kernel.exports
  const own = core.colliders[0]
  const { shape } = subShape
  if (!own || core.settings.isTrigger || !core.settings.collisionResponse) return true
  const blocks = (other: Collider): boolean =>
    other.core !== core &&
    (shape.collisionFilterGroup & other.mask) !== 0 &&
    (other.group & shape.collisionFilterMask) !== 0 &&
    [Refusal.None, Refusal.ShapeFilter].includes(refusalOf(own.address, other.address)) &&
    !(pair.find(own, other) && pair.isVetoed)
  const overlapsOf = (of: SubShape, by: Vector): { collider: Collider; distance: number }[] => {
    const [position, rotation] = core.poseOf(of)
    const options = { skipTriggers: true, [core.dimension.rotationName]: rotation }
    return queries.nearestPoints(of.shape, position.addScaledVector(1, by), options, 0)
  }
  const before = new Map(
    overlapsOf(own.subShape, core.dimension.vector()).map((each) => [each.collider, each.distance]),
  )
  return overlapsOf(subShape, shift).every(
    ({ collider, distance }) => distance > (before.get(collider) ?? 0) - tables.record.slop / 10 || !blocks(collider),
  )
}

/** With its sole where the old one's was. Says whether there was room. */
export function reshapeInPlace(core: BodyCore, given: unknown, up: readonly number[]): boolean {
  const subShape = subShapeFor(core, given)
  if (subShape === null) return false
  const old = core.subShapes[0]
  const rise = old ? soleHeightOf(core, old) - soleHeightOf(core, subShape) : 0
  const shift = core.dimension.vector(...up).scale(rise)
  if (core.host && !hasRoom(core, subShape, shift)) return false
  putFirst(core, subShape)
  core.assign(STATE.position, core.body.position.addScaledVector(1, shift))
  return true
}
