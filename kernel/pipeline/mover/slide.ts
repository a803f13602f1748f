// Moves in any direction: falling, being carried, and getting out of an overlap.
import { found } from '../../base/geometry-results'
import { BodyType } from '../../base/records/codes'
import { world } from '../../base/records/world'
import { length, maxF32, minF32, scale } from '../../base/simd'
import { HUGE, MAX_SQUEEZE_RATIO } from '../../base/tolerances'
import { hit, moveAlong, Skip } from './cast'
import { heightOf, isWalkable, longestStride, mover } from './mover'
import { cover, depthInMeshOf, measure, minSeparationAt, Obstacle, obstacleAt, obstacles } from './obstacles'
import { addPlane, clearPlanes, MAX_PLANES, nearestAllowed } from './planes'

/** Goes along a path, and along what is in its way. A fall that `lands` ends on the first ground. Leaves the planes that it met. */
export function slide(path: v128, lands: bool, skip: Skip): void {
  const target = mover.position + path
  clearPlanes()
  while (moveAlong(nearestAllowed(target) - mover.position, skip) && addPlane(hit.normal, 0)) {
    if (lands && heightOf(path) < 0 && isWalkable(hit.normal)) return
  }
}

/** The obstacle that has taken most of the skin, if any has taken more than rounding does. */
function findDeepest(): Obstacle | null {
  let nearest = mover.skin - world.closed
  let deepest: Obstacle | null = null
  cover(mover.position, mover.position)
  for (let i = 0; i < obstacles.length; i++) {
    const obstacle = obstacleAt(i)
    // The solver parts a character from a dynamic body, by their masses.
    if (mover.body !== null && obstacle.collider.body.motionType === BodyType.Dynamic) continue
    if (minSeparationAt(obstacle, mover.position) >= nearest || measure(obstacle, mover.position) >= nearest) continue
    nearest = minSeparationAt(obstacle, mover.position)
    deepest = obstacle
  }
  return deepest
}

/**
 * Takes the shortest way to where the skin is whole. The deepest overlap goes first: on a floor of tiles that is the one
 * underfoot, and then its neighbours, which would push sideways, are left behind too. Round surfaces turn away from their
 * planes, so a long way out of a wedge is measured again after each stride.
 */
export function pushOut(): void {
  let start = mover.position
  clearPlanes()
  for (let round = 0; round < MAX_PLANES; round++) {
    const obstacle = findDeepest()
    if (!obstacle) return
    let depth = -minSeparationAt(obstacle, mover.position)
    let normal = obstacle.normal
    hit.leaving = obstacle.part < 0 ? null : obstacle.collider
    const depthInMesh = depth > 0 && obstacle.part >= 0 ? depthInMeshOf(obstacle) : -HUGE
    if (depthInMesh > 0) {
      depth = depthInMesh
      normal = found.normal
    }
    if (!addPlane(normal, depth + mover.skin)) return
    const farthest = MAX_SQUEEZE_RATIO * (depth + mover.skin)
    const stride = maxF32(longestStride(), 2 * (depth + mover.skin))
    let share: f32
    while (true) {
      const path = nearestAllowed(start) - mover.position
      if (!(length(path) > 0 && length(path) < farthest)) return
      share = minF32(1, stride / length(path))
      if (!moveAlong(scale(path, share), Skip.OverlappedParts)) break
      if (!addPlane(hit.normal, 0)) return
    }
    if (share === 1) continue
    start = mover.position
    clearPlanes()
  }
}
