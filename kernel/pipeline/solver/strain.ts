// Constraints are springs whose stiffness follows the mass of their own two bodies. So they give where a light body bears
// a heavy load, and what they give is much for a very small body. The strain of a constraint is how far it gives with
// the reference substeps, F · (1/mA + 1/mB) / ω², over the size of its bodies. An island's strain follows the
// greatest of its constraints'.
import { applyInverseInertia, rotate } from 'dimension'
import { offsetBetween } from '../../base/precise'
import { Body } from '../../base/records/body'
import { Constraint } from '../../base/records/constraint'
import { Island } from '../../base/records/island'
import { Joint } from '../../base/records/joint'
import { Manifold, minSeparationIn, nextPairOf, normalInto, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { cross, dot, getX, length, maxF32, maxLane, minF32, scale } from '../../base/simd'
import { stackShare } from '../../base/softness'
import {
  HUGE,
  JOINTED_STRAIN_FACTOR,
  MAX_ANGULAR_STRAIN,
  MAX_LOAD_IN_WEIGHTS,
  MAX_STRUCK_MASS_RATIO,
  NOMINAL_STEP,
  PHASE_PER_SUBSTEP,
  REFERENCE_SUBSTEPS,
  REFINEMENT_WORK,
  STRAIN_MEMORY,
  STRAIN_TOLERANCE,
} from '../../base/tolerances'
import { islandOfConstraint } from '../islands/islands'

/** Strain changes slowly, so it is measured once in so many steps. */
const MEASURING_PERIOD = 4

/** Whether it is measured in this step. */
export function isMeasured(): bool {
  return !(world.stepCount & (MEASURING_PERIOD - 1))
}

/** 1 / ω² with so many substeps. */
function complianceWith(substeps: i32): f32 {
  const period = <f32>NOMINAL_STEP / (PHASE_PER_SUBSTEP * <f32>substeps)
  return period * period
}

/** The same of a contact in a stack. */
export function contactComplianceWith(substeps: i32): f32 {
  const share = stackShare()
  return complianceWith(substeps) / (share * share)
}

/** The substeps that strains are reckoned for. A setting beyond them refines every island further. */
function referenceSubsteps(): i32 {
  return min(world.substeps, REFERENCE_SUBSTEPS)
}

/** How many times stiffer constraints are, in an island with this refinement, than strains take them to be. */
export function stiffeningBy(refinement: i32): f32 {
  const ratio = <f32>(world.substeps * refinement) / <f32>referenceSubsteps()
  return ratio * ratio
}

/** The strain that more substeps are not worth their cost for. It grows with the square of the work at this level. */
export function affordableStrain(island: Island, level: i32): f32 {
  const work = <f32>(island.constraintEnds << level) / REFINEMENT_WORK
  return work * work
}

export function toleratedStrain(island: Island): f32 {
  return STRAIN_TOLERANCE + affordableStrain(island, island.level)
}

/** Of equal strains, that of the greater load counts, so that the order in which they are noted does not. */
function noteStrain(constraint: Constraint, load: f32, give: f32, size: f32, isPull: bool = false): void {
  const island = islandOfConstraint(constraint)
  const strain = size > 0 ? give / size : <f32>0
  if (!(strain > island.newStrain || (strain > 0 && strain === island.newStrain && load > island.newLoad))) return
  island.newStrain = strain
  island.newLoad = load
  island.isNewLoadPull = isPull
}

function radiusIfDynamic(body: Body): f32 {
  if (!body.island) return HUGE
  if (!body.firstJoint) return body.innerRadius
  return maxF32(body.innerRadius, minF32(JOINTED_STRAIN_FACTOR * body.innerRadius, world.slop / STRAIN_TOLERANCE))
}

function extentIfDynamic(body: Body): f32 {
  return body.island ? body.maxExtent : HUGE
}

export function sizeOfContact(contact: Constraint): f32 {
  return minF32(radiusIfDynamic(contact.bodyA), radiusIfDynamic(contact.bodyB))
}

/** The distance between its bodies, or the smaller one's extent. */
function sizeOfJoint(joint: Constraint): f32 {
  return maxF32(
    length(offsetBetween(joint.bodyA, joint.bodyB)),
    minF32(extentIfDynamic(joint.bodyA), extentIfDynamic(joint.bodyB)),
  )
}

function inverseMassOf(constraint: Constraint): f32 {
  return getX(maxLane(constraint.bodyA.inverseMass + constraint.bodyB.inverseMass))
}

export function giveUnder(force: f32, joint: Joint): f32 {
  return force * inverseMassOf(joint) * complianceWith(referenceSubsteps())
}

function contactGiveUnder(force: f32, inverseMass: f32): f32 {
  return force * inverseMass * contactComplianceWith(referenceSubsteps())
}

/** Without gravity, games still push their bodies about as hard. */
export function weightOf(body: Body): f32 {
  const gravity = length(world.gravity)
  return body.island ? body.mass * (gravity > 0 ? gravity : 10 * world.unitsPerMeter) : 0
}

/**
 * Takes in what the last step measured. Joints that pull count only up to the weight of the island's heaviest body: a
 * taut bridge or net bears far more than its weight, and stiffer joints would break it sooner.
 */
export function updateStrain(island: Island): void {
  if ((world.stepCount - 1) & (MEASURING_PERIOD - 1)) return
  if (island.newStrain > STRAIN_TOLERANCE) {
    const limit: f32 = island.isNewLoadPull ? 1 : MAX_LOAD_IN_WEIGHTS
    let weight: f32 = 0
    for (let body = island.firstBody; body && weight * limit < island.newLoad; body = body!.nextInIsland)
      weight = island.isNewLoadPull ? maxF32(weight, weightOf(body)) : weight + weightOf(body)
    if (island.newLoad > weight * limit) island.newStrain *= (weight * limit) / island.newLoad
  }
  island.strain += (island.newStrain - island.strain) * <f32>(world.dt / (world.dt + STRAIN_MEMORY / MEASURING_PERIOD))
  island.newStrain = 0
}

function heavierWeightOf(constraint: Constraint): f32 {
  return maxF32(weightOf(constraint.bodyA), weightOf(constraint.bodyB))
}

function predictStrain(constraint: Constraint, give: f32, size: f32): void {
  const island = islandOfConstraint(constraint)
  if (size > 0) island.strain = maxF32(island.strain, give / size)
}

/**
 * A contact stops a light link at once, and a heavy body that is joined to it only after √ratio substeps, while the joint
 * opens. Twice the substeps halve that, as a quarter of the ratio would.
 */
function predictBlow(contact: Constraint, body: Body, partner: Body): void {
  const group = body.jointGroup
  if (!group || !group.tieCount) return
  predictStrain(contact, STRAIN_TOLERANCE * group.maxMass, MAX_STRUCK_MASS_RATIO * body.mass)
  if (partner.island) predictStrain(contact, STRAIN_TOLERANCE * partner.mass, MAX_STRUCK_MASS_RATIO * group.minMass)
}

/**
 * A new contact has nothing to measure yet. It is taken to bear the weight of its heavier body. If the lighter one lies
 * below, and not on the ground, it hands that weight on to a body that may be as light as itself.
 */
export function predictContactStrain(contact: Manifold): void {
  const lighter = weightOf(contact.bodyA) < weightOf(contact.bodyB) ? contact.bodyA : contact.bodyB
  let inverseMass = inverseMassOf(contact)
  if (!lighter.firstFloor && dot(normalInto(lighter, contact), world.gravity) > 0)
    inverseMass = maxF32(inverseMass, 2 * getX(maxLane(lighter.inverseMass)))
  predictStrain(contact, contactGiveUnder(heavierWeightOf(contact), inverseMass), sizeOfContact(contact))
  predictBlow(contact, contact.bodyA, contact.bodyB)
  predictBlow(contact, contact.bodyB, contact.bodyA)
}

/** Of a body that has a new joint group. */
export function predictContactStrainsOf(body: Body): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    const manifold = pair.firstManifold
    if (manifold && manifold.graphIndex >= 0) predictContactStrain(manifold)
  }
}

/** In radians. */
function turnUnder(torque: v128, joint: Joint): f32 {
  const response = applyInverseInertia(joint.bodyA, torque) + applyInverseInertia(joint.bodyB, torque)
  const turn = length(response) * complianceWith(referenceSubsteps())
  return joint.isDirect ? turn : minF32(MAX_ANGULAR_STRAIN, turn)
}

/** A joint that is left to iteration hands that weight on to a next one, which may have two light bodies, and so give twice as much. */
export function predictJointStrain(joint: Joint): void {
  predictStrain(joint, 2 * giveUnder(heavierWeightOf(joint), joint), sizeOfJoint(joint))
}

function loadOn(manifold: Manifold): f32 {
  let force: f32 = 0
  for (let i = 0; i < <i32>manifold.count; i++) force += pointOf(manifold, i).normalForce
  return force
}

function stiffeningOf(manifold: Manifold): f32 {
  return stiffeningBy(1 << (<i32>islandOfConstraint(manifold).level))
}

/** The overlap that a manifold's load explains. */
export function giveOf(manifold: Manifold): f32 {
  return contactGiveUnder(loadOn(manifold), inverseMassOf(manifold)) / stiffeningOf(manifold)
}

/** An overlap counts only as far as the load explains it, and a load only as far as it has made an overlap. */
function referenceGiveOf(manifold: Manifold): f32 {
  return minF32(giveOf(manifold), -minSeparationIn(manifold)) * stiffeningOf(manifold)
}

export function mayBeMostStrained(manifold: Manifold): bool {
  return referenceGiveOf(manifold) / sizeOfContact(manifold) >= islandOfConstraint(manifold).newStrain
}

export function measureManifold(manifold: Manifold): void {
  noteStrain(manifold, loadOn(manifold), referenceGiveOf(manifold), sizeOfContact(manifold))
}

/** How fast a force at an anchor moves that anchor by turning its body. */
function swingUnder(force: v128, body: Body, anchor: v128): f32 {
  const arm = rotate(body.rotation, anchor)
  return length(cross(applyInverseInertia(body, cross(arm, force)), arm))
}

/** Of a joint that has just been solved. An angle is a strain as it is. */
export function measureJoint(joint: Joint): void {
  const load = length(joint.reactionForce) * joint.giveShare
  let give = giveUnder(load, joint)
  if (joint.isDirect) {
    const force = scale(joint.reactionForce, joint.giveShare * complianceWith(referenceSubsteps()))
    give += swingUnder(force, joint.bodyA, joint.localAnchorA) + swingUnder(force, joint.bodyB, joint.localAnchorB)
  }
  const leeway: f32 = joint.isDirect ? JOINTED_STRAIN_FACTOR : 1
  noteStrain(joint, load, give, leeway * sizeOfJoint(joint), !joint.isDirect)
  if (joint.count) noteStrain(joint, load, turnUnder(scale(joint.reactionTorque, joint.giveShare), joint), leeway)
}
