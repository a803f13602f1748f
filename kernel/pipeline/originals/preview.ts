// matter-js calls its listeners for new contacts after the move and before the solve. Ours come before both, so they are
// shown where each body is about to be.
import { threadScratch } from '../../base/context'
import { Body } from '../../base/records/body'
import { BodyType } from '../../base/records/codes'
import { Manifold, minSeparationIn, nextPairOf, normalFrom, partnerIn } from '../../base/records/pair'
import { Preview } from '../../base/records/query'
import { world } from '../../base/records/world'
import { dot, maxF32, minF32, scale } from '../../base/simd'
import { closingTimeOf } from '../narrowphase/closing'
import { isSolved } from '../narrowphase/manifolds'

const preview = threadScratch<Preview>()

function timeOfFirstHit(body: Body): f32 {
  let time: f32 = 1
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (isSolved(manifold) && minSeparationIn(manifold) > world.closed) time = minF32(time, closingTimeOf(manifold))
    }
  }
  return time
}

/** Takes from a travel what would press the body into something that it touches already. */
function alongContacts(body: Body, travel: v128, time: f32): v128 {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    const giving = scale(partnerIn(pair, body).predictedTravel, time)
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (!isSolved(manifold) || minSeparationIn(manifold) > world.closed) continue
      const towards = normalFrom(body, manifold)
      travel -= scale(towards, maxF32(0, dot(towards, travel) - maxF32(0, dot(towards, giving))))
    }
  }
  return travel
}

/** Its predicted motion, as far as the first solid thing in its way. */
export function previewBody(body: Body): Preview {
  const isStopped = body.motionType === BodyType.Dynamic
  const time = isStopped ? timeOfFirstHit(body) : <f32>1
  const travel = scale(body.predictedTravel, time)
  preview.travel = isStopped ? alongContacts(body, travel, time) : travel
  preview.turn = scale(body.predictedTurn, time)
  preview.velocity = scale(body.predictedTravel, 1 / world.boundsDt)
  preview.angularVelocity = scale(body.predictedTurn, 1 / world.boundsDt)
  return preview
}
