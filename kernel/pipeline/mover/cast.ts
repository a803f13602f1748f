// Every move of the mover is confirmed by a cast, so it passes through nothing.
//
// It stops a skin short of an obstacle, but only of one that would take half of that skin if it went straight on. The
// edges of the next tile or triangle stay a whole skin from a shape that slides over the seam, and so are never met.
import { threadScratch } from '../../base/context'
import { List } from '../../base/list'
import { characterOf, isCharacter } from '../../base/records/character'
import { Collider } from '../../base/records/collider'
import { world } from '../../base/records/world'
import { dot, length, maxF32, minF32, scale, zero } from '../../base/simd'
import { HUGE, LEVEL_SLOPE, NEGLIGIBLE_MOVE_SHARE } from '../../base/tolerances'
import { mover } from './mover'
import { cover, measure, minSeparationAt, nearestPointOn, Obstacle, obstacleAt, obstacles } from './obstacles'

const MAX_ITERATIONS = 24

/** What a cast leaves out. */
export const enum Skip {
  Nothing,
  /** Bodies that are awake, but for characters that have had their turn. */
  Solved,
  /** What the mover overlaps at the start. */
  Overlapped,
  /** Of that, only the parts of `hit.leaving`. */
  OverlappedParts,
}

@unmanaged
class MoverHit {
  normal!: v128
  /** It lasts until the next cast. */
  obstacle!: Obstacle
  /** The share of the path that is free. */
  time!: f32
  leaving!: Collider | null
}

export const hit = threadScratch<MoverHit>()

/** Something that the mover has been stopped by. Only a query finds the point. */
@unmanaged
class Meeting {
  point!: v128
  normal!: v128
  collider!: Collider
  own!: Collider
  part!: i32
  spare!: i32
}

export const meetings = threadScratch<List>()

export function meetingAt(index: i32): Meeting {
  return changetype<Meeting>(meetings.data + <usize>index * offsetof<Meeting>())
}

/**
 * When the separation falls to half the skin, by conservative advancement, or `HUGE` if that is after `limit` or the skin is
 * still whole at the end of the path. The obstacle is left with its plane from that time.
 */
function timeOfHalfSkin(obstacle: Obstacle, path: v128, negligible: f32, limit: f32): f32 {
  const half: f32 = 0.5 * mover.skin
  let time: f32 = 0
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const isMeasured = iteration > 0
    const separation = minSeparationAt(obstacle, mover.position)
    const closing = -dot(obstacle.normal, path)
    if (separation - maxF32(0, closing) >= mover.skin || (closing <= negligible && (isMeasured || separation > half)))
      return HUGE
    if (isMeasured && separation - closing * time < 1.25 * half) return (separation - half) / closing
    if (separation > half) time = (separation - half) / closing
    if (time >= maxF32(limit, 1e-30)) return HUGE
    measure(obstacle, mover.position + scale(path, time))
  }
  return time
}

function isSkipped(obstacle: Obstacle, skip: Skip): bool {
  const body = obstacle.collider.body
  if (skip === Skip.Solved) return body.awakeIndex >= 0 && !(isCharacter(body) && characterOf(body).hasMoved)
  if (skip === Skip.Nothing || (skip === Skip.OverlappedParts && obstacle.collider !== hit.leaving)) return false
  return minSeparationAt(obstacle, mover.position) < 0 && measure(obstacle, mover.position) < 0
}

/** Says whether anything is in the way of a path, and sets `hit`. */
export function cast(path: v128, skip: Skip): bool {
  hit.time = 1
  if (!(length(path) > 0)) return false
  cover(mover.position, mover.position + path)
  const negligible = minF32(NEGLIGIBLE_MOVE_SHARE * world.closed, LEVEL_SLOPE * length(path))
  let first = HUGE
  for (let i = 0; i < obstacles.length; i++) {
    const obstacle = obstacleAt(i)
    if (isSkipped(obstacle, skip)) continue
    const time = timeOfHalfSkin(obstacle, path, negligible, first)
    if (!(time < first)) continue
    first = time
    hit.obstacle = obstacle
  }
  if (first === HUGE) return false
  const normal = (hit.normal = hit.obstacle.normal)
  const room = minSeparationAt(hit.obstacle, mover.position) - mover.skin
  hit.time = room > 0 ? minF32(1, room / maxF32(negligible, -dot(normal, path))) : 0
  return true
}

/** Moves the mover as far along a path as it can go. Says whether it was stopped, and sets `hit`. */
export function moveAlong(path: v128, skip: Skip = Skip.Nothing): bool {
  const isStopped = cast(path, skip)
  mover.position += scale(path, hit.time)
  if (!isStopped) return false
  const meeting = changetype<Meeting>(meetings.append(offsetof<Meeting>()))
  meeting.point = mover.body ? zero() : nearestPointOn(hit.obstacle)
  meeting.normal = hit.normal
  meeting.collider = hit.obstacle.collider
  meeting.own = hit.obstacle.own
  meeting.part = hit.obstacle.part
  return true
}
