// Each pair is predicted as if nothing else were in the way. But a hit sends a body off its predicted path, and what
// lies further along is then not reached. So each body has a horizon: the time by which its hits may have moved it
// more than the slop from that path. A pair that would meet later gets no manifold and no event. Should it meet after
// all, the casts find that out.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { offsetBetween } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { PairFlag } from '../../base/records/codes'
import { isRigid, Manifold, minSeparationIn, nextPairOf, Pair, pointOf, responderOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, maxF32, minF32 } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { accelerationOf } from '../accelerations'
import { accelerationLead } from '../continuous/prediction'
import { NEVER, safeDepth, timeOfDepth } from '../continuous/time-of-impact'
import { closingTimeOf, predictedOpening } from './closing'
import { bodyOnGroundOf, destroyManifolds } from './manifolds'
import { predictRelativeMotion } from './pose-tests'

/** Pairs with `Change.Hit`. */
export const hits = sharedScratch<List>()

/** Whether the shapes have yet to touch. */
export function isAhead(pair: Pair): bool {
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
    if (minSeparationIn(manifold) <= world.slop) return false
  }
  return !(pair.flags & PairFlag.Touching)
}

/** A point that closes at the time t, at c a step, has moved the body by share · c · (t′ − t) at t′. */
function narrowHorizons(manifold: Manifold): void {
  const a = manifold.bodyA
  const b = manifold.bodyB
  const normal = manifold.normal
  const responseA = dot(normal, normal * responderOf(manifold.pair, a).inverseMass)
  const responseB = dot(normal, normal * responderOf(manifold.pair, b).inverseMass)
  // A body at rest is predicted to fall, but it is no news that it does not.
  const falling = accelerationLead() * <f32>world.dt * dot(normal, accelerationOf(a, false) - accelerationOf(b, false))
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    const closing = -predictedOpening(manifold, point)
    const speed = closing - maxF32(0, falling)
    if (!(speed > world.slop && point.separation < closing)) continue
    const time = maxF32(0, point.separation) / closing
    const delay = (world.slop * (responseA + responseB)) / speed
    if (responseA > 0) a.horizon = minF32(a.horizon, time + delay / responseA)
    if (responseB > 0) b.horizon = minF32(b.horizon, time + delay / responseB)
  }
}

/**
 * A manifold says nothing of the corner that turns in next. So for a body that spins fast, a cast says when the ground stops it.
 * A horizon that is no longer `HUGE` shows that it has had its casts.
 */
function narrowBySpin(body: Body): void {
  if (body.horizon < HUGE) return
  body.horizon = NEVER
  if (!(body.flags & BodyFlag.Fast && body.predictedArc > world.margin)) return
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (!pair.firstManifold || pair.firstManifold!.hidden || bodyOnGroundOf(pair) !== body || !isRigid(pair)) continue
    predictRelativeMotion(pair, offsetBetween(pair.bodyA, pair.bodyB))
    const time = timeOfDepth(pair.colliderA, pair.colliderB, safeDepth(pair.colliderA, pair.colliderB))
    body.horizon = minF32(body.horizon, time)
  }
}

function dropIfUnreached(pair: Pair): void {
  if (!isAhead(pair)) return
  const body: Body = pair.bodyA.horizon < pair.bodyB.horizon ? pair.bodyA : pair.bodyB
  if (body.horizon >= 1) return
  let time = NEVER
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next)
    time = minF32(time, closingTimeOf(manifold))
  if (time <= body.horizon || time >= 1) return
  destroyManifolds(pair)
  pair.recycleDistance = 0
  if (!(pair.flags & PairFlag.Crossed)) pair.flags &= ~PairFlag.WillTouch
  body.flags |= <u16>BodyFlag.Fast
}

export function dropUnreachedHits(): void {
  for (let i = 0; i < hits.length; i++) hits.at<Pair>(i).bodyA.horizon = hits.at<Pair>(i).bodyB.horizon = HUGE
  for (let i = 0; i < hits.length; i++) {
    const pair = hits.at<Pair>(i)
    if (!isAhead(pair)) continue
    narrowBySpin(pair.bodyA)
    narrowBySpin(pair.bodyB)
  }
  for (let i = 0; i < hits.length; i++) {
    const pair = hits.at<Pair>(i)
    if (!isRigid(pair)) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (!manifold.hidden) narrowHorizons(manifold)
    }
  }
  for (let i = 0; i < hits.length; i++) dropIfUnreached(hits.at<Pair>(i))
}
