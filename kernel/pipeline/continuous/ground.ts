// The ground has the last word. The solver shares out a conflict among its constraints, so a heavy load, a press or a
// rope can force a body into the ground. Whatever did, the body is lifted until it is no deeper than is safe. Its
// velocity is left alone, so this adds no energy. The casts are over, so it must end too near to the path that it came
// by to have crossed anything.
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { isRigid, Manifold, nextPairOf, partnerIn, pointOf } from '../../base/records/pair'
import { cross, dot, length, maxF32, minF32, scale } from '../../base/simd'
import { TINY } from '../../base/tolerances'
import { safeTravelOf, solvedTravelOf, solvedTurnOf } from './clamps'
import { safeDepth } from './time-of-impact'

/** In a wedge, moving out of one wall moves a body into the other. */
const WEDGE_ROUNDS = 4

/** The manifolds' separations are those that the solver's motion gives. Returns the body's travel, corrected. */
function liftOutOf(manifold: Manifold, body: Body, travel: v128): v128 {
  const isA = manifold.bodyA === body
  const up = isA ? -manifold.normal : manifold.normal
  // Separations take a turn θ for a straight move, which is out by up to θ² r / 2. A depth within that proves nothing.
  const doubt: f32 = 0.5 * dot(body.turn, body.turn) * body.coreExtent
  const safe = safeDepth(manifold.pair.colliderA, manifold.pair.colliderB) + doubt
  let lift: f32 = 0
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    const anchor = isA ? point.anchorA : point.anchorB
    const change = travel - solvedTravelOf(body) + cross(body.turn - solvedTurnOf(body), anchor)
    lift = maxF32(lift, -safe - (point.separation + dot(up, change)))
  }
  if (lift === 0) return travel
  manifold.pair.recycleDistance = 0
  return travel + scale(up * body.linearFactor, lift)
}

function liftOutOfAll(type: BodyType, body: Body, travel: v128): v128 {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (partnerIn(pair, body).motionType !== type || !isRigid(pair)) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (manifold.graphIndex >= 0) travel = liftOutOf(manifold, body, travel)
    }
  }
  return travel
}

/** Of a dynamic body that is sunk or clamped. Between a kinematic body and a static one, the static one holds. */
export function keepOutOfGround(body: Body): void {
  if (!(body.mass > 0)) return
  let travel = liftOutOfAll(BodyType.Kinematic, body, body.travel)
  for (let round = 0; round < WEDGE_ROUNDS; round++) travel = liftOutOfAll(BodyType.Static, body, travel)
  if (!v128.any_true(f32x4.ne(travel, body.travel))) return
  const share = dot(travel, body.travel) / maxF32(TINY, dot(body.travel, body.travel))
  const onPath = scale(body.travel, minF32(1, maxF32(0, share)))
  const aside = travel - onPath
  body.travel = length(aside) > safeTravelOf(body) ? onPath + scale(aside, safeTravelOf(body) / length(aside)) : travel
}
