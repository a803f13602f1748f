// Giving a character another shape.
import { Refusal } from '../../bridge/generated/layout'
import type { BodyCore } from '../body/body-core'
import type { Collider } from '../body/collider'
import { scalingFrom } from '../body/scaling'
import { STATE } from '../body/state'
import { shapeFrom, type SubShape, subShapeFrom } from '../body/sub-shape'
import { passFilters } from '../collision/filters'
import type { Rotation, Vector } from '../dimension'
import { coreOf } from '../hidden'
import { MAX_POSITION } from '../limits'
import type { Surface } from '../queries/query-runner'
import type { ShapeBase } from '../shape'
import { LABEL, reject } from '../validate'
import { type WorldBase, worldCore } from '../world/world'

type BoundedShape = ShapeBase & {
  calculateWorldAABB(at: Vector, rotation: Rotation, lower: Vector, upper: Vector): void
}

const isBounded = (shape: ShapeBase): boolean => shape.boundingSphereRadius <= MAX_POSITION

/** The shape in the place of its first one. Null if it was refused. */
function subShapeFor(core: BodyCore, given: unknown): SubShape | null {
  const shape = shapeFrom(core.dimension, core.body, given)
  if (shape === null) return null
  if (!isBounded(shape))
    return (
      reject(core.body, new TypeError(`${core.body[LABEL]}: a character's shape must be bounded, got a Plane.`)) || null
    )
  const [old] = core.subShapes
  if (!old) return subShapeFrom(core.dimension, core.body, shape)
  const [x, y, z] = old.scaling?.factors ?? []
  const scaling = old.scaling && scalingFrom(core.body, 'shapeScales[0]', shape, { x, y, z })
  return scaling === undefined ? null : { ...old, shape, scaling }
}

/** The new sub-shape has the old one's key, so its contacts go on if the kernel takes both for one kind of geometry. */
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

/** Whether a collider would stop the character, if it had this shape. */
function blocks(core: BodyCore, shape: ShapeBase, other: Collider): boolean {
  const { tables, pair } = worldCore(core.host!.world as WorldBase)
  const [own] = core.colliders
  if (other.core === core || !(shape.collisionFilterGroup & other.mask && other.group & shape.collisionFilterMask))
    return false
  // The kernel is asked through the old shape. Without one, the bodies' filters alone decide.
  if (!own) return passFilters(core.body, other.core.body)
  const refusal = tables.kernel.exports.refusalOf(own.address, other.address)
  return (refusal === Refusal.None || refusal === Refusal.ShapeFilter) && !(pair.find(own, other) && pair.isVetoed)
}

/** Whether the shape, moved by `shift`, is no deeper in anything that blocks the character than the old shape is. */
function hasRoom(core: BodyCore, subShape: SubShape, shift: Vector): boolean {
  const { queries, tables } = worldCore(core.host!.world as WorldBase)
  const { shape } = subShape
  if ([core.settings, shape].some(({ isTrigger, collisionResponse }) => isTrigger || !collisionResponse)) return true
  tables.flush()
  const overlapsOf = (of: SubShape, by: Vector): Surface[] => {
    const [position, rotation] = core.poseOf(of)
    const options = { skipTriggers: true, [core.dimension.rotationName]: rotation }
    return queries.nearestPoints(of.shape, position.addScaledVector(1, by), options, 0)
  }
  const [old] = core.subShapes
  const before = old && isBounded(old.shape) ? overlapsOf(old, core.dimension.vector()) : []
  const distanceBefore = (to: Collider): number =>
    before.reduce((min, { collider, distance }) => (collider === to ? Math.min(min, distance) : min), 0)
  return overlapsOf(subShape, shift).every(
    ({ collider, distance }) =>
      distance > distanceBefore(collider) - tables.record.slop / 10 || !blocks(core, shape, collider),
  )
}

/** It is no teleport: the character is still drawn on its way from where the last step found it. */
function shiftOrigin(core: BodyCore, shift: Vector): void {
  const { body, teleportedAt } = core
  core.assign(STATE.position, body.position.addScaledVector(1, shift))
  core.assign(STATE.previousPosition, body.previousPosition.addScaledVector(1, shift))
  core.teleportedAt = teleportedAt
}

/** With its sole where the old one's was. Says whether there was room. */
export function reshapeInPlace(core: BodyCore, given: unknown, up: readonly number[]): boolean {
  const subShape = subShapeFor(core, given)
  if (subShape === null) return false
  const old = core.subShapes[0]
  const rise = old && isBounded(old.shape) ? soleHeightOf(core, old) - soleHeightOf(core, subShape) : 0
  const shift = core.dimension.vector(...up).scale(rise)
  if (core.host && !hasRoom(core, subShape, shift)) return false
  putFirst(core, subShape)
  shiftOrigin(core, shift)
  return true
}
