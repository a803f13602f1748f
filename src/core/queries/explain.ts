import { Refusal } from '../../bridge/generated/layout'
import { type BodyBase, findBody } from '../body/body'
import { canCollide, type Collider, isSensor } from '../body/collider'
import type { ShapeBase } from '../shape'
import type { Types } from '../types'
import { complaint, LABEL } from '../validate'
import type { WorldContext } from '../world/context'

export type ExplanationReason =
  | 'touching'
  | 'apart'
  | 'not-in-world'
  | 'no-shapes'
  | 'both-static'
  | 'filtered'
  | 'jointed'
  | 'asleep'
  | 'sensor'
  | 'vetoed'

/** Why two bodies do or do not collide. */
export interface Explanation<T extends Types = Types> {
  reason: ExplanationReason
  /** A sentence that names the field to change. */
  message: string
  /** Between the two shapes below, negative for an overlap. Absent for `not-in-world` and `no-shapes`. */
  distance?: number
  /** The shapes that the answer is about. */
  shapeA?: T['Shape']
  shapeB?: T['Shape']
}

interface Finding {
  readonly a: Collider
  readonly b: Collider
  readonly distance: number
  readonly reason: ExplanationReason
  readonly refusal: number
  readonly isNear: boolean
}

/** Among shapes that meet, the pair that gets furthest towards a collision speaks for the bodies. */
const PRECEDENCE: ExplanationReason[] = ['touching', 'asleep', 'vetoed', 'sensor', 'filtered', 'apart']

const brief = (value: number): number => Number(value.toPrecision(3))

function describeLength(length: number, unitsPerMeter: number): string {
  const metres = `${brief(length / unitsPerMeter)} m`
  return unitsPerMeter === 1 ? metres : `${brief(length)} units (${metres})`
}

function examine(
  { pair, tables: { kernel, record, joints } }: WorldContext,
  a: Collider,
  b: Collider,
  isProposed: boolean,
): Finding {
  let refusal = kernel.exports.refusalOf(a.address, b.address)
  // The kernel may not have heard of the latest constraints.
  if (refusal === Refusal.None || refusal === Refusal.Jointed)
    refusal = joints.keepsApart(a.core, b.core) ? Refusal.Jointed : Refusal.None
  const distance = kernel.exports.distanceBetween(a.address, b.address)
  const hasPair = pair.find(a, b)
  const isNear = distance <= record.slop
  let reason: ExplanationReason = 'touching'
  if (refusal === Refusal.BothStatic) reason = 'both-static'
  else if (refusal === Refusal.Jointed) reason = 'jointed'
  else if (refusal !== Refusal.None) reason = 'filtered'
  else if (!isNear) reason = 'apart'
  else if (isSensor(a) || isSensor(b)) reason = 'sensor'
  else if (hasPair && pair.isVetoed) reason = 'vetoed'
  else if (a.core.isStaticOrAsleep && b.core.isStaticOrAsleep) reason = 'asleep'
  else if (!isProposed) reason = 'filtered'
  return { a, b, distance, reason, refusal, isNear }
}

function describeFilter(a: BodyBase | ShapeBase, b: BodyBase | ShapeBase): string {
  const [member, other] = a.collisionFilterGroup & b.collisionFilterMask ? [b, a] : [a, b]
  if (member.collisionFilterGroup & other.collisionFilterMask) return 'they have the same negative collisionFamily'
  return (
    `${member[LABEL]}'s collisionFilterGroup (${member.collisionFilterGroup}) shares no bit with ` +
    `${other[LABEL]}'s collisionFilterMask (${other.collisionFilterMask})`
  )
}

function describeFinding({ a, b, distance, reason, refusal }: Finding, unitsPerMeter: number): string {
  const [bodyA, bodyB] = [a.core.body, b.core.body]
  const both = `${bodyA[LABEL]} and ${bodyB[LABEL]}`
  switch (reason) {
    case 'apart':
      return `${both} can collide, but are ${describeLength(distance, unitsPerMeter)} apart. Check each one's position.`
    case 'both-static':
      return `${both} cannot collide, because both are static. Give one a mass, or set its type to Body.DYNAMIC.`
    case 'jointed':
      return `${both} do not collide, because a constraint joins them. Set its collideConnected to true.`
    case 'filtered':
      if (refusal === Refusal.None) return `${both} do not collide: world.broadphase.collisionPairs leaves them out.`
      return `${both} do not collide: ${refusal === Refusal.BodyFilter ? describeFilter(bodyA, bodyB) : describeFilter(a.shape, b.shape)}.`
    case 'sensor': {
      const sensor = [bodyA, bodyB, a.shape, b.shape].find((side) => side.isTrigger || !side.collisionResponse)!
      const field = sensor.isTrigger ? 'isTrigger is true' : 'collisionResponse is false'
      return `${both} overlap and report it, but nothing pushes them apart, because ${sensor[LABEL]}'s ${field}.`
    }
    case 'vetoed':
      return `${both} pass through each other, because a listener or the narrowphase set their contact's enabled to false.`
    case 'asleep':
      return `${both} touch, but neither is awake, so the contact rests. Call wakeUp(), or set allowSleep to false.`
    default:
      if (bodyA.invMass + bodyB.invMass > 0) return `${both} touch, and the solver keeps them apart.`
      return `${both} touch, but neither can be pushed. Give one a mass, and set its type to Body.DYNAMIC.`
  }
}

function isProposed({ world, tables }: WorldContext, bodyA: BodyBase, bodyB: BodyBase): boolean {
  const { broadphase } = tables.settings.values
  if (broadphase.kind !== 'user') return true
  const [firsts, seconds] = broadphase.collisionPairs(world)
  return firsts.some(
    (first, i) => (first === bodyA && seconds[i] === bodyB) || (first === bodyB && seconds[i] === bodyA),
  )
}

/** @internal Runs the kernel's own filters and geometry on two different bodies as they stand. */
export function explain(context: WorldContext, bodyA: unknown, bodyB: unknown): Explanation {
  const [coreA, coreB] = [bodyA, bodyB].map((body) => {
    const core = findBody(body)
    if (!core) throw new TypeError(complaint('World', 'each argument of explain', 'a Body', body))
    return core
  })
  if (coreA === coreB)
    throw new RangeError(`World: explain takes two different bodies, got ${coreA.body[LABEL]} twice.`)
  const proposed = isProposed(context, coreA.body, coreB.body)
  const { tables } = context
  tables.showEdits()
  const outsider = [coreA, coreB].find((core) => core.host !== tables.bodies)?.body
  if (outsider) {
    return {
      reason: 'not-in-world',
      message: `${outsider[LABEL]} is not in this world. Call world.addBody with it.`,
    }
  }
  const bare = [coreA, coreB].find((core) => tables.standIns.collidersOf(core).length === 0)?.body
  if (bare) return { reason: 'no-shapes', message: `${bare[LABEL]} has no shapes. Call addShape on it.` }
  const [ofA, ofB] = [coreA, coreB].map((core) => tables.standIns.collidersOf(core).filter(canCollide))
  const findings = ofA.flatMap((a) => ofB.map((b) => examine(context, a, b, proposed)))
  const rank = ({ reason, isNear }: Finding): number =>
    reason === 'filtered' && !isNear ? PRECEDENCE.length : PRECEDENCE.indexOf(reason)
  const best = findings.reduce((a, b) => ((rank(b) - rank(a) || b.distance - a.distance) < 0 ? b : a))
  return {
    reason: best.reason,
    message: describeFinding(best, tables.settings.values.unitsPerMeter),
    distance: best.distance,
    shapeA: best.a.shape,
    shapeB: best.b.shape,
  }
}
