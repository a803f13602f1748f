// An edit to a few cells of a heightfield concerns only what is near them.
import { containsPoint, raycast, rotate, rotateExtents, unrotate } from 'dimension'
import { sharedScratch } from '../base/context'
import { List } from '../base/list'
import { addToVector, loadVector, offsetBetween, positionOf } from '../base/precise'
import { BodyEdit, BodyType, Original, PairFlag, Refusal } from '../base/records/codes'
import { Collider } from '../base/records/collider'
import { world } from '../base/records/world'
import { abs4, boxesOverlap, maxF32, scale, splat, vector } from '../base/simd'
import { keyAt, sortKeys } from '../base/sort'
import { BOUNDS_ROUNDING, HUGE } from '../base/tolerances'
import { bodyEdited } from './bodies'
import { collectBounded, updateColliderBounds } from './broadphase/proxies'
import { includeInExtents } from './colliders'
import { rouse } from './islands/waking'
import { activate } from './narrowphase/active-pairs'
import { refusalOf } from './narrowphase/filters'
import { pairBetween } from './narrowphase/pair-set'
import { isSensing } from './narrowphase/pairs'
import { colliderOrigin, colliderRotation } from './poses'
import { notePlaced } from './solver/overlaps'
import { colliderWithId } from './tables'

const nearby = sharedScratch<List>()
const ids = sharedScratch<List>()

/** Ground that rises right over a shape would leave it with no contact. So its body is brought up until it has one. */
function unbury(ground: Collider, frame: v128, other: Collider): void {
  const body = other.body
  if (isSensing(ground, other) || refusalOf(ground, other) !== Refusal.None) return
  const centre =
    colliderOrigin(other, body.rotation) + rotate(colliderRotation(other, body.rotation), other.geometry.centre)
  const point = unrotate(
    frame,
    offsetBetween(ground.body, body) + centre - colliderOrigin(ground, ground.body.rotation),
  )
  if (!containsPoint(ground.geometry, point)) return
  const up = vector(0, 0, raycast(ground.geometry, point, vector(0, 0, 1), 0, HUGE, false) >= 0 ? 1 : -1)
  const depth = maxF32(0, raycast(ground.geometry, point, up, 0, HUGE, false))
  addToVector(positionOf(body), scale(rotate(frame, up), depth))
  bodyEdited(body, BodyEdit.Pose)
}

export function surfaceEdited(collider: Collider, x: f32, y: f32, z: f32, halfX: f32, halfY: f32, halfZ: f32): void {
  const body = collider.body
  includeInExtents(body, collider)
  updateColliderBounds(collider, body.predictedTravel, body.predictedArc)
  const frame = colliderRotation(collider, body.rotation)
  const centre = loadVector(positionOf(body)) + colliderOrigin(collider, body.rotation) + rotate(frame, vector(x, y, z))
  const halfExtents = rotateExtents(frame, vector(halfX, halfY, halfZ)) + abs4(centre) * splat(BOUNDS_ROUNDING)
  collectBounded(centre - halfExtents, centre + halfExtents, nearby)
  ids.length = 0
  for (let i = 0; i < nearby.length; i++) store<u64>(ids.append(8), <u64>nearby.at<i32>(i))
  sortKeys(ids)
  for (let i = 0; i < ids.length; i++) {
    const other = colliderWithId(<i32>keyAt(ids, i))
    if (!boxesOverlap(centre - halfExtents, centre + halfExtents, other.lower, other.upper)) continue
    if (other.body.motionType === BodyType.Dynamic && other.body !== body) unbury(collider, frame, other)
    const pair = pairBetween(collider, other)
    if (!pair) continue
    pair.flags |= PairFlag.Stale
    activate(pair)
    if (other.body.motionType !== BodyType.Dynamic) continue
    rouse(other.body)
    notePlaced(other.body)
  }
  if (world.original === Original.Cannon) notePlaced(body)
  world.contactsOutdated = 1
}
