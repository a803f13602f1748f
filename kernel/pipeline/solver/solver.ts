// The soft step (Erin Catto, Solver2D). Each substep accelerates the bodies, solves with a bias that closes errors,
// moves them, and relaxes: solves again without the bias, so that closing an error leaves no speed behind.
import { List } from '../../base/list'
import { Body } from '../../base/records/body'
import { FrictionModel } from '../../base/records/codes'
import { nextJointOf } from '../../base/records/joint'
import { Manifold, nextPairOf, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { getX, splat } from '../../base/simd'
import { biasRateOf, massScaleOf, stackShare, substep, substepCountWith } from '../../base/softness'
import {
  JOINT_DAMPING_RATIO,
  MAX_NOMINAL_STEPS,
  NOMINAL_STEP,
  PHASE_PER_SUBSTEP,
  SAFE_TRAVEL_SHARE,
  SETTLED_STRAIN,
} from '../../base/tolerances'
import { prepareCharacters } from '../characters/coupling'
import { predictAllMotion } from '../continuous/prediction'
import { awakeBodiesByPlace } from '../jobs/locality'
import { forgetJointForces, reviewJoints } from '../joints'
import { forgetForces } from '../narrowphase/manifolds'
import { beginSolveAsOriginal, finishSolveAsOriginal } from '../originals/originals'
import { awakeBodies } from '../tables'
import { groupJoints } from './direct/layout'
import { dissolveGroupsOf } from './direct/membership'
import { reportDiverged } from './divergence'
import { formGroups, groupAt, GROUPS, refinementOf, SolverGroup } from './groups'
import { beginPrecession, finishPrecession, storeGyroscopes, turnGyroscopes } from './gyroscopes'
import { separateOverlaps } from './overlaps'
import { buildStages } from './packing'
import { movePass, relaxPass, slidePasses, solvePass, storePass, warmStartPass } from './passes'
import { refineIslands } from './refinement'
import { residualExceeds, sumResidual } from './residual'
import { applyBounces, finishBounces } from './restitution'
import { applySlack, removeSlack } from './slack'
import { loadBodies, storeBodies } from './states'
import { isMeasured, stiffeningBy } from './strain'

/** Returns the number of substeps. The stiffness follows the settings and the refinement, but not the step's length. */
function setSubstep(refinement: i32): i32 {
  const usual = world.substeps * refinement
  const nominalSteps = world.dt / NOMINAL_STEP
  const count = substepCountWith(refinement)
  const duration = <f32>(world.dt / count)
  substep.duration = splat(duration)
  substep.rate = splat(1 / duration)
  substep.angularFrequency = splat(
    (PHASE_PER_SUBSTEP * <f32>usual) / <f32>max(NOMINAL_STEP, world.dt / MAX_NOMINAL_STEPS),
  )
  substep.stackShare = splat(stackShare())
  substep.groundShare = splat(refinement > 1 ? 1 : 2)
  substep.forceShare = splat(<f32>min(1, 2 * nominalSteps))
  // Only a manifold that may have sunk is reviewed, unless strains are being measured.
  substep.toleratedOverlap = splat(isMeasured() ? -SETTLED_STRAIN / stiffeningBy(refinement) : -SAFE_TRAVEL_SHARE)
  substep.timeLeft = <f32>world.dt
  substep.meter = splat(world.unitsPerMeter)
  substep.slop = splat(world.slop)
  substep.jointBiasRate = biasRateOf(substep.angularFrequency, splat(JOINT_DAMPING_RATIO))
  substep.jointMassScale = massScaleOf(substep.angularFrequency, splat(JOINT_DAMPING_RATIO))
  return count
}

/** Returns the iterations used. The first is always made, and the `spare` ones while the impulses still change. */
function solveWithBias(spare: i32): i32 {
  let iterations = 0
  do solvePass()
  while (iterations++ < spare && residualExceeds(world.tolerance))
  return iterations
}

/** Returns the iterations used. The first substep's warm start was done in loading and preparing. */
function runSubstep(index: i32, spare: i32): i32 {
  const count = <f32>(index + 1)
  substep.turnToRate = substep.rate * splat((count - 0.5) / (count * count))
  if (index) warmStartPass()
  applyBounces()
  beginPrecession(index === 0)
  const iterations = solveWithBias(spare)
  turnGyroscopes()
  movePass()
  substep.timeLeft -= getX(substep.duration)
  finishPrecession()
  relaxPass()
  return iterations + 1
}

/** A null group is everything. */
function solveGroup(group: SolverGroup | null, members: List, refinement: i32): void {
  if (!members.length) return
  const substeps = setSubstep(refinement)
  const spare = <i32>((<i64>max(0, world.iterations - 2 * world.substeps) * substeps) / world.substeps)
  loadBodies(members)
  if (group && refinement > 1) applySlack(group.contacts)
  buildStages(group)
  let iterations = 0
  for (let i = 0; i < substeps; i++) {
    // The spare iterations are spread evenly, and the first substep, which meets the new contacts, is served first.
    iterations += runSubstep(i, spare / substeps + i32((i * (spare % substeps)) % substeps < spare % substeps))
  }
  storeGyroscopes()
  storePass()
  if (world.frictionModel === FrictionModel.Matter) slidePasses()
  finishBounces()
  removeSlack()
  storeBodies(members)
  world.residual += sumResidual()
  world.iterationsUsed = max(world.iterationsUsed, iterations)
}

/** Keeps the forces and separations of a body that blew up from being used again. */
function forgetAllForces(body: Body): void {
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body)) {
    forgetJointForces(joint)
    dissolveGroupsOf(joint)
  }
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    pair.recycleDistance = 0
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next) {
      forgetForces(manifold)
      manifold.impulse = 0
      for (let i = 0; i < <i32>manifold.count; i++) pointOf(manifold, i).separation = 0
    }
  }
}

export function solve(): void {
  predictAllMotion()
  world.iterationsUsed = 0
  world.residual = 0
  if (world.original) beginSolveAsOriginal()
  prepareCharacters()
  groupJoints()
  const bodies = awakeBodiesByPlace()
  const isRefined = refineIslands(bodies)
  separateOverlaps()
  if (!awakeBodies.length) return
  if (!formGroups(bodies, isRefined)) solveGroup(null, bodies, 1)
  else
    for (let index = 0; index < GROUPS; index++) solveGroup(groupAt(index), groupAt(index).bodies, refinementOf(index))
  reviewJoints()
  if (world.original) finishSolveAsOriginal()
  reportDiverged(forgetAllForces)
}
