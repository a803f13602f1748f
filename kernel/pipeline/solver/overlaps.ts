// Taking out the overlaps of bodies that were placed: added, moved by a write to their pose, or given another shape.
// The solver's springs would store such an overlap as energy, and throw the bodies. So it is hidden from them, and the
// bodies are shifted apart instead, with all that is in their way. Their velocities are left alone.
//
// An overlap that is new eases out. What is added to one that was there goes at once, so that a body whose pose is
// written step after step pushes what it meets at any speed.
import { angularAt, linearAt, storeSpatial } from 'dimension'
import { sharedScratch, worldState } from '../../base/context'
import { List } from '../../base/list'
import { clearRecord } from '../../base/memory'
import { addToVector, velocityOf } from '../../base/precise'
import { Body, BodyFlag } from '../../base/records/body'
import { isCharacter } from '../../base/records/character'
import { BodyType, Original } from '../../base/records/codes'
import { partnerAcross } from '../../base/records/constraint'
import { isRigid, Manifold, minSeparationIn, nextPairOf, normalInto, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { length, maxF32, minF32, scale, zero } from '../../base/simd'
import { PUSH_OUT_SPEED, PUSH_OUT_TIME } from '../../base/tolerances'
import { safeDepth } from '../continuous/time-of-impact'
import { bodyOnGroundOf } from '../narrowphase/manifolds'
import { bodies } from '../tables'
import { addPoint, forgetPoints, iteratePoints, openingOf } from './points'
import { liftPoints, liftShapes } from './sides'
import { shiftOf, STATIC_STATE } from './states'
import { giveOf } from './strain'

/** After each of so many iterations, the contacts of the bodies that have begun to move join in. */
const ITERATIONS = 12

/** Ids of the bodies with `BodyFlag.Placed`. */
export const placedBodies = worldState<List>()

/** The bodies with `BodyFlag.Shifted`, and the manifolds that take part. */
const shiftedBodies = sharedScratch<List>()
const manifolds = sharedScratch<List>()

/** Those that have taken a side. Their overlaps are found in the next step. */
const liftedBodies = sharedScratch<List>()

export function notePlaced(body: Body): void {
  if (body.flags & BodyFlag.Placed) return
  placedBodies.push<i32>(body.id)
  body.flags |= <u16>BodyFlag.Placed
}

/** How much deeper it is than its load explains. A little is left for the springs, which then hold the bodies. */
function overlapOf(manifold: Manifold): f32 {
  const overlap = -minSeparationIn(manifold) - giveOf(manifold)
  return overlap > 2 * world.closed ? overlap : 0
}

/** How far the shapes are to be shifted apart in this step. */
function pushOutOf(manifold: Manifold, overlap: f32): f32 {
  const dt = <f32>world.dt
  const added = maxF32(0, overlap - manifold.overlap)
  // Bodies of many metres are more often in a world of other units, and would take many seconds to part.
  const size = maxF32(world.unitsPerMeter, minF32(manifold.bodyA.innerRadius, manifold.bodyB.innerRadius))
  const eased = minF32(((overlap - added) * dt) / (dt + PUSH_OUT_TIME), PUSH_OUT_SPEED * size * dt)
  // In cannon, a body keeps the speed at which ground whose pose is written pushes it.
  const body = bodyOnGroundOf(manifold.pair)
  if (!body || world.original !== Original.Cannon || !(body.mass > 0)) return eased + added
  const up = normalInto(body, manifold)
  const ground = partnerAcross(manifold, body)
  if (!(ground.flags & BodyFlag.Placed)) return eased + added
  addToVector(velocityOf(body), scale(up * body.linearFactor, added / dt))
  return eased
}

function enlistBody(body: Body): void {
  if (body.motionType !== BodyType.Dynamic || body.flags & BodyFlag.Shifted) return
  shiftedBodies.push<Body>(body)
  body.flags |= <u16>BodyFlag.Shifted
  body.travel = body.turn = zero()
}

/** Before `separateOverlaps`: moves a dynamic body on, and what is in its way, as far as those can go. */
export function addShift(body: Body, shift: v128): void {
  enlistBody(body)
  storeSpatial(shiftOf(body), linearAt(shiftOf(body)) + shift * body.linearFactor, angularAt(shiftOf(body)))
}

/** A point that overlaps is to open, and any other may close only as far as it is open. */
function enlistManifold(manifold: Manifold, overlap: f32): void {
  manifolds.push<Manifold>(manifold)
  manifold.isWatched = true
  enlistBody(manifold.bodyA)
  enlistBody(manifold.bodyB)
  const push = overlap > 0 ? pushOutOf(manifold, overlap) : <f32>0
  const deepest = minSeparationIn(manifold)
  manifold.overlap = overlap
  for (let i = 0; i < <i32>manifold.count; i++) {
    const separation = pointOf(manifold, i).separation
    const allowed = minF32(maxF32(0, separation), separation - deepest - push)
    addPoint(manifold, pointOf(manifold, i), shiftOf(manifold.bodyA), shiftOf(manifold.bodyB), allowed)
  }
}

/** Of a placed body, which may be the one that is deep in the ground, or the ground. */
function settleSides(placed: Body): void {
  let last: Body | null = null
  for (let pair = placed.firstPair; pair; pair = nextPairOf(pair!, placed)) {
    const body = bodyOnGroundOf(pair)
    // A character takes itself out of overlaps when it moves.
    if (!body || !isRigid(pair) || isCharacter(body)) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (manifold.graphIndex < 0 || overlapOf(manifold) <= safeDepth(pair.colliderA, pair.colliderB)) continue
      // The originals part shapes along the least overlap, and games lean on that to get over a lip.
      if ((body !== last && liftShapes(body)) || (!world.original && liftPoints(body, manifold)))
        liftedBodies.push<Body>(body)
      last = body
    }
  }
}

function enlistManifoldsOf(body: Body, needsOverlap: bool): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (!isRigid(pair)) continue
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      if (manifold.graphIndex < 0 || manifold.isWatched) continue
      const overlap = overlapOf(manifold)
      if (overlap > 0 || !needsOverlap) enlistManifold(manifold, overlap)
    }
  }
}

/** Gives the solver the separations after the shift, without the overlap that is left. */
function hideOverlap(manifold: Manifold): void {
  const held = minF32(0, minSeparationIn(manifold) + manifold.overlap)
  let left: f32 = 0
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    const separation = point.separation + openingOf(manifold, point, shiftOf(manifold.bodyA), shiftOf(manifold.bodyB))
    left = maxF32(left, held - separation)
    point.separation = maxF32(separation, held)
  }
  manifold.overlap = left
  manifold.isWatched = false
  manifold.pair.recycleDistance = 0
  if (left > 0) notePlaced(manifold.bodyA.motionType === BodyType.Dynamic ? manifold.bodyA : manifold.bodyB)
}

/** @inline */
function hasMoved(body: Body): bool {
  return length(linearAt(shiftOf(body))) + length(angularAt(shiftOf(body))) * body.coreExtent > world.closed
}

/** Works out the shifts, which the solver adds to the bodies' travel. */
export function separateOverlaps(): void {
  if (!placedBodies.length && !shiftedBodies.length) return
  clearRecord(STATIC_STATE, 64)
  for (let i = 0; i < placedBodies.length; i++) {
    if (bodies.has(placedBodies.at<i32>(i))) settleSides(bodies.at<Body>(placedBodies.at<i32>(i)))
  }
  for (let i = 0, count = shiftedBodies.length; i < count; i++) enlistManifoldsOf(shiftedBodies.at<Body>(i), false)
  for (let i = 0; i < placedBodies.length; i++) {
    if (bodies.has(placedBodies.at<i32>(i))) enlistManifoldsOf(bodies.at<Body>(placedBodies.at<i32>(i)), true)
  }
  while (placedBodies.length) {
    const id = placedBodies.pop<i32>()
    if (bodies.has(id)) bodies.at<Body>(id).flags &= ~(<u16>BodyFlag.Placed)
  }
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    iteratePoints()
    for (let i = 0, count = shiftedBodies.length; i < count; i++) {
      const body = shiftedBodies.at<Body>(i)
      if (body.flags & BodyFlag.Placed || !hasMoved(body)) continue
      notePlaced(body)
      enlistManifoldsOf(body, false)
    }
  }
  iteratePoints()
  forgetPoints()
  for (let i = 0; i < manifolds.length; i++) hideOverlap(manifolds.at<Manifold>(i))
  while (liftedBodies.length) notePlaced(liftedBodies.pop<Body>())
  manifolds.length = shiftedBodies.length = 0
}
