// Gives a pair the friction, bounce and softness of its two surfaces.
import { areBoth, Body, BodyFlag, hasMass } from '../../base/records/body'
import { BodyType, ColliderOption, Combine, FrictionModel, Original, PairFlag } from '../../base/records/codes'
import { Collider, ContactRule, Material } from '../../base/records/collider'
import { isBoundedConvex } from '../../base/records/geometry'
import { Pair } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { maxF32, minF32, zero } from '../../base/simd'

const RULE_BYTES: usize = (offsetof<ContactRule>() + 15) & ~15

/** A greater coefficient holds no better, and its product with an impulse could overflow. */
const MAX_FRICTION: f32 = 1e6

/** In steps. SPOOK's compliance is 4 / (dt² k (1 + 4 d)), so a force F creeps by F / (k (¼ + d)) in a step. */
const SPOOK_STEPS: f32 = 0.25

function findRule(a: Material | null, b: Material | null): ContactRule | null {
  if (!a || !b) return null
  const first = min(a.id, b.id)
  const second = max(a.id, b.id)
  let low = 1
  let high = world.ruleCount
  while (low < high) {
    const middle = (low + high) >> 1
    const rule = changetype<ContactRule>(changetype<usize>(world.rules) + <usize>middle * RULE_BYTES)
    if (rule.first === first && rule.second === second) return rule
    if (rule.first < first || (rule.first === first && rule.second < second)) low = middle + 1
    else high = middle
  }
  return null
}

/** The radius that a shape rolls on. Zero for ground that has no inside to speak of. */
function rollingRadius(collider: Collider): f32 {
  return !isBoundedConvex(collider.geometry) || !collider.body.mass || collider.body.motionType !== BodyType.Dynamic
    ? 0
    : collider.geometry.innerRadius
}

function combine(how: i32, a: f32, b: f32): f32 {
  if (how === Combine.Average) return 0.5 * (a + b)
  if (how === Combine.Min) return minF32(a, b)
  return how === Combine.Max ? maxF32(a, b) : a * b
}

/**
 * One coefficient of a pair, from its two sides' own, which are negative where unset. `asked` is the materials' way to
 * combine them and `usual` the world's. `ruled` is the value in the pair's own rule, or else in the default one.
 */
function mix(a: f32, b: f32, asked: i32, usual: i32, ruled: f32, hasOwnRule: bool): f32 {
  if (a >= 0 && b >= 0) return combine(asked === Combine.None ? usual : asked, a, b)
  if (hasOwnRule || asked === Combine.None) return ruled
  return combine(asked, a >= 0 ? a : ruled, b >= 0 ? b : ruled)
}

/** The `PairFlag` of the one that dominates, or zero. @inline */
export function dominantOf(a: Body, b: Body): i32 {
  if (a.dominance === b.dominance || !areBoth(BodyType.Dynamic, a, b)) return 0
  return a.dominance > b.dominance ? PairFlag.DominantA : PairFlag.DominantB
}

export function mixMaterials(pair: Pair): void {
  const a = pair.colliderA.material
  const b = pair.colliderB.material
  const ofBodyA = pair.colliderA.bodyMaterial
  const ofBodyB = pair.colliderB.bodyMaterial
  // cannon has a rule for two shapes or for two bodies, and none for one of each.
  const isCannon = world.original === Original.Cannon
  const areOwn = (pair.colliderA.options & pair.colliderB.options & ColliderOption.OwnMaterial) !== 0
  let match = areOwn || !isCannon ? findRule(a, b) : null
  if (!match) match = findRule(ofBodyA, ofBodyB)
  const rule = match ? match : world.rules

  let friction = rule.friction
  let restitution = rule.restitution
  let rolling = rule.rollingResistance
  if (a) rolling = maxF32(rolling, a.rollingResistance)
  if (b) rolling = maxF32(rolling, b.rollingResistance)
  if (a || b) {
    // matter-js takes the lower friction and the higher restitution.
    const multiplies = world.original !== Original.Matter
    friction = mix(
      a ? a.friction : -1,
      b ? b.friction : -1,
      max(a ? a.frictionCombine : 0, b ? b.frictionCombine : 0),
      multiplies ? Combine.Multiply : Combine.Min,
      friction,
      match !== null,
    )
    restitution = mix(
      a ? a.restitution : -1,
      b ? b.restitution : -1,
      max(a ? a.restitutionCombine : 0, b ? b.restitutionCombine : 0),
      multiplies ? Combine.Multiply : Combine.Max,
      restitution,
      match !== null,
    )
  }
  // It also lets the bounce of two bodies' materials overrule that of their shapes'.
  if (isCannon && ofBodyA && ofBodyB && ofBodyA.restitution >= 0 && ofBodyB.restitution >= 0) {
    const asked = max(ofBodyA.restitutionCombine, ofBodyB.restitutionCombine)
    restitution = mix(ofBodyA.restitution, ofBodyB.restitution, asked, Combine.Multiply, restitution, true)
  }
  if (!(pair.flags & PairFlag.Overridden)) {
    pair.friction = minF32(MAX_FRICTION, friction)
    pair.restitution = restitution
    pair.surfaceVelocity = zero()
  }
  pair.rollingResistance = rolling ? rolling * maxF32(rollingRadius(pair.colliderA), rollingRadius(pair.colliderB)) : 0
  pair.stiffness = rule.stiffness
  pair.relaxation = rule.relaxation

  const creepDamping = rule.frictionStiffness * (SPOOK_STEPS + rule.frictionRelaxation)
  pair.frictionCreep = creepDamping > 1e-10 ? 1 / creepDamping : 0
  if (world.original === Original.Matter) pair.staticSlip = maxF32(a ? a.staticSlip : 0, b ? b.staticSlip : 0)
  const inverseMass = inverseMassOf(pair.bodyA) + inverseMassOf(pair.bodyB)
  const nominal = world.frictionModel !== FrictionModel.Coulomb && inverseMass > 0
  pair.nominalLoad = nominal ? maxF32(1e-20, world.frictionGravity / inverseMass) : 0
  const conveys = (pair.bodyA.flags | pair.bodyB.flags) & BodyFlag.Conveyor
  const extended = conveys || pair.rollingResistance + pair.stiffness + pair.frictionCreep + pair.nominalLoad > 0
  pair.flags = (pair.flags & ~PairFlag.Extended) | (extended ? PairFlag.Extended : 0)
  pair.flags = (pair.flags & ~(PairFlag.DominantA | PairFlag.DominantB)) | dominantOf(pair.bodyA, pair.bodyB)
  pair.conveyorVelocity = zero()
  if (conveys) pair.recycleDistance = 0
  pair.materialRevision = world.materialRevision
}

/** @inline */
function inverseMassOf(body: Body): f32 {
  return hasMass(body) ? 1 / body.mass : 0
}
