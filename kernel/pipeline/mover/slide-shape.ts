// The mover as a query. It knows nothing of earlier moves, so it is on the ground if it starts there and is not going up.
import { noRotation } from 'dimension'
import { threadScratch, worldState } from '../../base/context'
import { clearRecord } from '../../base/memory'
import { Collider, ColliderFlag } from '../../base/records/collider'
import { Geometry } from '../../base/records/geometry'
import { Slide } from '../../base/records/query'
import { world } from '../../base/records/world'
import { length, scale, zero } from '../../base/simd'
import { LEVEL_SLOPE } from '../../base/tolerances'
import { addHit, hits, query, queryStart } from '../queries/hits'
import { meetingAt, meetings, Skip } from './cast'
import { findGround } from './ground'
import { footing, heightOf, levelPartOf, mover, resetMover, upFrom } from './mover'
import { gatherObstacles, nearColliders } from './obstacles'
import { pushOut, slide } from './slide'
import { walk } from './walk'

const record = worldState<Slide>()
const slider = threadScratch<Collider>()

export function slideRecord(): usize {
  return changetype<usize>(record)
}

function beginSlide(shape: Geometry): void {
  clearRecord(changetype<usize>(slider), offsetof<Collider>())
  slider.geometry = shape
  slider.rotation = noRotation()
  slider.flags = ColliderFlag.Centred
  resetMover(upFrom(record.up), record.stepHeight, record.maxSlope)
  if (record.snapDistance >= 0) mover.snapDistance = record.snapDistance
  mover.start = queryStart()
  mover.rotation = query.rotation
  mover.firstCollider = slider
  meetings.length = hits.length = nearColliders.length = 0
  gatherObstacles(zero(), zero())
}

export function slideShape(shape: Geometry): i32 {
  const path = record.displacement
  beginSlide(shape)
  const rise = heightOf(path)
  const isRising = rise > LEVEL_SLOPE * length(path)
  pushOut()
  if (isRising || !findGround(world.slop, mover.position)) {
    slide(scale(mover.up, rise), true, Skip.Nothing)
    if (!isRising) findGround(world.slop, mover.position)
  }
  walk(levelPartOf(path))
  if (!isRising && !footing.isGrounded) findGround(world.slop, mover.position)
  const ground = footing.ground
  record.displacement = mover.position
  record.nearData = nearColliders.data
  record.nearCount = nearColliders.length
  record.ground = ground ? ground.id : -1
  record.groundNormal = ground ? footing.normal : zero()
  for (let i = 0; i < meetings.length; i++) {
    const meeting = meetingAt(i)
    addHit(meeting.collider, 0, meeting.point, meeting.normal, meeting.part)
  }
  return hits.length
}
