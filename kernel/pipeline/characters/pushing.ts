// A character pushes with a force, and not with its momentum, so that it never exceeds `pushForce`. The force is what brings a
// body to walking speed in this step, plus what the body resisted with in the last:
//   F = m (wanted − v) / dt + m (expected − v) / dt
// where m is its effective mass, and `expected` the speed that the last step's force alone would have given it.
import { Body, BodyFlag } from '../../base/records/body'
import { characterOf } from '../../base/records/character'
import { BodyType, DEFAULT_PUSH_FORCE, PairFlag } from '../../base/records/codes'
import { anchorOn, Manifold, minSeparationIn, nextPairOf, normalFrom, Pair, partnerIn } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { dot, length, maxF32, minF32, scale, xyz, zero } from '../../base/simd'
import { MAX_RESISTED_SPEED } from '../../base/tolerances'
import { addForce } from '../forces'
import { isWalkable, levelPartOf, mover } from '../mover/mover'
import { responseOf } from '../solver/points'
import { armToFeet, velocityAt } from './characters'
import { walkOf } from './intent'

/** Of the manifolds that are not underfoot, the one that this step's walk would go deepest into. */
function manifoldAhead(pair: Pair, body: Body, path: v128): Manifold | null {
  let deepest: f32 = 0
  let ahead: Manifold | null = null
  for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
    const normal = normalFrom(body, manifold)
    const depth = dot(normal, path) - maxF32(0, minSeparationIn(manifold))
    if (manifold.hidden || isWalkable(-normal) || !(depth > deepest)) continue
    deepest = depth
    ahead = manifold
  }
  return ahead
}

function middleOn(body: Body, manifold: Manifold): v128 {
  let sum = zero()
  for (let i = 0; i < <i32>manifold.count; i++) sum += anchorOn(body, manifold, i)
  return scale(xyz(sum), 1 / <f32>manifold.count)
}

/** Returns the force that it has used, of the strength that was left. */
function push(body: Body, manifold: Manifold, walk: v128, expected: f32, strength: f32): f32 {
  const character = characterOf(body)
  const pair = manifold.pair
  const partner = partnerIn(pair, body)
  const dt = <f32>world.dt
  const across = levelPartOf(normalFrom(body, manifold))
  const direction = scale(across, 1 / length(across))
  const arm = middleOn(partner, manifold)
  const response = responseOf(partner, arm, direction)
  const separation = maxF32(0, minSeparationIn(manifold) - world.closed) / length(across)
  const wanted = dot(walk + character.passiveVelocity, direction) - separation / dt
  const speed = dot(velocityAt(partner, arm), direction)
  const resisted = expected > 0 ? minF32(MAX_RESISTED_SPEED * world.unitsPerMeter, maxF32(0, expected - speed)) : <f32>0
  if (!(response > 1e-30)) return 0
  const needed = maxF32(0, wanted - speed + resisted) / (response * dt)
  const force = minF32(strength, needed)
  pair.pushedSpeed = speed + force * response * dt
  if (needed < strength && speed >= 0.5 * expected) pair.flags |= PairFlag.Yielding
  addForce(partner, scale(direction, force), arm)
  const ground = character.ground
  if (ground !== null && ground.motionType === BodyType.Dynamic)
    addForce(ground, scale(direction, -force), armToFeet(body, ground))
  return force
}

/** Call it once its contacts are prepared. Characters block each other, and do not push. */
export function pushWhatIsAhead(body: Body): void {
  const character = characterOf(body)
  const walk = walkOf(body, mover.up)
  let strength = character.pushForce < 0 ? <f32>DEFAULT_PUSH_FORCE * world.unitsPerMeter : <f32>character.pushForce
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    const partner = partnerIn(pair, body)
    if (!partner.island || partner.flags & BodyFlag.Character) continue
    const expected = pair.pushedSpeed
    pair.pushedSpeed = 0
    pair.flags &= ~PairFlag.Yielding
    if (partner === character.ground || pair.flags & (PairFlag.Sensor | PairFlag.Vetoed)) continue
    const manifold = manifoldAhead(pair, body, scale(walk, <f32>world.dt))
    if (manifold) strength -= push(body, manifold, walk, expected, strength)
  }
}
