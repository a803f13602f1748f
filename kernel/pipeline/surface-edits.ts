// An edit to a few cells of a heightfield concerns only what is near them.
import { rotate, rotateExtents } from 'dimension'
import { sharedScratch } from '../base/context'
import { List } from '../base/list'
import { loadVector, positionOf } from '../base/precise'
import { BodyType, PairFlag } from '../base/records/codes'
import { Collider } from '../base/records/collider'
import { world } from '../base/records/world'
import { abs4, splat, vector } from '../base/simd'
import { keyAt, sortKeys } from '../base/sort'
import { collectBounded, updateColliderBounds } from './broadphase/proxies'
import { includeInExtents } from './colliders'
import { rouse } from './islands/waking'
import { activate } from './narrowphase/active-pairs'
import { keyFor, pairSet } from './narrowphase/pair-set'
import { colliderOrigin, colliderRotation } from './poses'
import { notePlaced } from './solver/overlaps'
import { colliderWithId } from './tables'

const nearby = sharedScratch<List>()
const ids = sharedScratch<List>()

export function surfaceEdited(collider: Collider, x: f32, y: f32, z: f32, halfX: f32, halfY: f32, halfZ: f32): void {
  const body = collider.body
  includeInExtents(body, collider)
  updateColliderBounds(collider, body.predictedTravel, body.predictedArc)
  const frame = colliderRotation(collider, body.rotation)
  const centre = loadVector(positionOf(body)) + colliderOrigin(collider, body.rotation) + rotate(frame, vector(x, y, z))
  const halfExtents = rotateExtents(frame, vector(halfX, halfY, halfZ)) + abs4(centre) * splat(3e-7)
  collectBounded(centre - halfExtents, centre + halfExtents, nearby)
  ids.length = 0
  for (let i = 0; i < nearby.length; i++) store<u64>(ids.append(8), <u64>nearby.at<i32>(i))
  sortKeys(ids)
  for (let i = 0; i < ids.length; i++) {
    const other = colliderWithId(<i32>keyAt(ids, i))
    const pair = pairSet.find(keyFor(collider.id, other.id))
    if (!pair) continue
    pair.flags |= PairFlag.Stale
    activate(pair)
    if (other.body.motionType !== BodyType.Dynamic) continue
    rouse(other.body)
    notePlaced(other.body)
  }
  if (world.keepsSpeedFromGround) notePlaced(body)
  world.contactsOutdated = 1
}
