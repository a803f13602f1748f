// Making, editing and destroying bodies.
import { allAxes, readOrientation, updateInertia } from 'dimension'
import { sharedScratch } from '../base/context'
import { List } from '../base/list'
import { allocate, release } from '../base/memory'
import { angularVelocityOf, forceOf, loadVector, torqueOf, velocityOf } from '../base/precise'
import { Body, BodyFlag, hasMass, Steering } from '../base/records/body'
import { BodyEdit, BodyType, SleepState } from '../base/records/codes'
import { Collider, ColliderFlag } from '../base/records/collider'
import { nextPairOf, Pair, partnerIn } from '../base/records/pair'
import { world } from '../base/records/world'
import { abs4, length, zero } from '../base/simd'
import { logarithm } from '../base/trig'
import { insertProxy, markMoved } from './broadphase/proxies'
import { forgetCharacterLinks, restartCharacter } from './characters/characters'
import { freeCollider, updateExtents } from './colliders'
import { predictMotion } from './continuous/prediction'
import { markPairsStale, refilter, withdrawConstraints } from './edits'
import { noteForce } from './forces'
import { isLink, isSleepingDynamic } from './islands/search'
import { hasNewVelocity } from './islands/sleep'
import {
  enterAwakeSet,
  forceSleep,
  leaveAwakeSet,
  rouse,
  syncConstraints,
  syncIsland,
  wake,
  wakeNeighbours,
} from './islands/waking'
import { destroyManifolds } from './narrowphase/manifolds'
import { destroyPair } from './narrowphase/pairs'
import { notePlaced } from './solver/overlaps'
import { STATIC_STATE } from './solver/states'
import { bodies } from './tables'

const partners = sharedScratch<List>()

export function createBody(): Body {
  const body = changetype<Body>(allocate(offsetof<Body>()))
  body.id = bodies.add(changetype<usize>(body))
  body.awakeIndex = -1
  body.solverState = STATIC_STATE
  updateExtents(body)
  return body
}

/** @inline */
function setFlag(body: Body, flag: BodyFlag, on: bool): void {
  body.flags = <u16>((body.flags & ~flag) | (on ? flag : 0))
}

function isNonzero(a: usize, b: usize): bool {
  return v128.any_true(abs4(loadVector(a)) + abs4(loadVector(b)))
}

/** ln(1 − damping). A damping of 1 gets a finite stand-in for minus infinity. */
function decayOf(damping: f64): f32 {
  return damping <= 0 ? <f32>max(damping, -1e9) : damping < 1 ? <f32>logarithm(1 - damping) : -1e9
}

function updateMass(body: Body): void {
  const responds = hasMass(body)
  setFlag(body, BodyFlag.Locked, (i32x4.bitmask(f32x4.ne(body.angularFactor, f32x4(1, 1, 1, 0))) & 7) !== 0)
  body.inverseMass = responds ? allAxes(1 / body.mass) * body.linearFactor : zero()
  body.inverseInertia = body.inverseProducts = zero()
  if (responds) updateInertia(body)
}

/** The pairs stay, so that contacts do not end and begin again. Their manifolds were made for the old type, and go. */
function changeType(body: Body): void {
  if (body.motionType) wakeNeighbours(body)
  withdrawConstraints(body)
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) destroyManifolds(pair)
  if (!body.motionType || body.type === BodyType.Static) body.sleepState = <f64>SleepState.Awake
  body.motionType = <u8>body.type
  if (body.motionType === BodyType.Static) leaveAwakeSet(body)
  else if (body.awakeIndex < 0) enterAwakeSet(body)
  else syncIsland(body)
  for (let collider = body.firstCollider; collider; collider = collider!.next) insertProxy(collider)
  if (body.motionType !== BodyType.Static) wakeNeighbours(body)
}

/** Returns whether a static body's surface moves, or did. */
function noteMotion(body: Body): bool {
  if (isNonzero(forceOf(body), torqueOf(body))) noteForce(body)
  else setFlag(body, BodyFlag.HasForce, false)
  const conveyed = (body.flags & BodyFlag.Conveyor) !== 0
  const conveys = body.motionType === BodyType.Static && isNonzero(velocityOf(body), angularVelocityOf(body))
  setFlag(body, BodyFlag.Conveyor, conveys)
  return conveys || conveyed
}

export function bodyEdited(body: Body, edits: i32): void {
  const retyped = <i32>body.motionType !== body.type
  if (edits & (BodyEdit.Pose | BodyEdit.Rounding)) readOrientation(body)
  if (retyped || edits & (BodyEdit.Pose | BodyEdit.Filter)) notePlaced(body)
  if (retyped) changeType(body)
  if (retyped && body.character) restartCharacter(body)
  if (retyped || edits & (BodyEdit.Pose | BodyEdit.Properties)) updateMass(body)
  if (edits & BodyEdit.Properties) {
    body.linearDecay = decayOf(body.linearDamping)
    body.angularDecay = decayOf(body.angularDamping)
    if (body.motionType === BodyType.Dynamic) {
      withdrawConstraints(body)
      for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) pair.materialRevision = 0
    }
  }
  if (edits & BodyEdit.Motion) body.steering = <u8>(world.isInPreStep ? Steering.InPreStep : Steering.BeforePreStep)
  const conveyor = (retyped || (edits & BodyEdit.Motion) !== 0) && noteMotion(body)
  const displaced = retyped || conveyor || (edits & BodyEdit.Pose) !== 0
  if (retyped || edits & BodyEdit.Filter) refilter(body)
  if (displaced) markPairsStale(body)
  if (retyped || edits & BodyEdit.Properties) syncConstraints(body)

  if (edits & ~(BodyEdit.Sleep | BodyEdit.Filter | BodyEdit.Motion)) rouse(body)
  else if (edits & BodyEdit.Motion && (body.awakeIndex < 0 || hasNewVelocity(body))) rouse(body)
  const driven = body.motionType === BodyType.Kinematic && (edits & BodyEdit.Motion) !== 0
  if (body.motionType !== BodyType.Dynamic && (displaced || driven)) wakeNeighbours(body)
  if (edits & BodyEdit.Pose) {
    for (let collider = body.firstCollider; collider; collider = collider!.next) {
      if (collider.flags & ColliderFlag.InUnboundedList) markMoved(collider)
    }
  }

  // A listener's new velocity needs new contacts only if it differs enough from the one that they were made for.
  const predicted = body.predictedTravel
  predictMotion(body)
  if (length(body.predictedTravel - predicted) > world.margin) world.contactsOutdated = 1
  if (edits & BodyEdit.Sleep) forceSleep(body)
}

export function destroyBody(body: Body): void {
  assert(!body.firstJoint)
  // Its neighbours wake once it is gone, or their island's waking would reach the body itself.
  leaveAwakeSet(body)
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (isLink(pair)) partners.push<Body>(partnerIn(pair, body))
  }
  while (body.firstPair) destroyPair(changetype<Pair>(body.firstPair))
  while (body.firstCollider) {
    const collider = changetype<Collider>(body.firstCollider)
    body.firstCollider = collider.next
    freeCollider(collider)
  }
  while (partners.length) {
    const partner = partners.pop<Body>()
    if (isSleepingDynamic(partner)) wake(partner)
  }
  forgetCharacterLinks(body)
  bodies.remove(body.id)
  release(changetype<usize>(body), offsetof<Body>())
}
