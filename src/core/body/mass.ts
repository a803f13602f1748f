import { BodyType } from '../../bridge/generated/layout'
import type { BodyConventions } from '../conventions'
import type { Dimension } from '../dimension'
import { coreOf } from '../hidden'
import { MAX_INERTIA, MAX_MASS, MIN_INERTIA, MIN_MASS } from '../limits'
import { sharedEdits } from '../shared-edits'
import {
  BODY_AXES,
  distributionOf,
  type MassDistribution,
  type MassSettings,
  sharedDistributionOf,
} from './mass-distribution'
import type { BodySettings } from './settings'
import { ORIGIN, type SubShape } from './sub-shape'

/** What a body's mass follows from. */
interface MassSource {
  readonly dimension: Dimension
  readonly conventions: BodyConventions
  readonly settings: BodySettings
  readonly subShapes: readonly SubShape[]
  massCache: MassCache | null
}

export interface MassCache extends MassSettings {
  readonly distribution: MassDistribution
  readonly subShapes: readonly SubShape[]
  /** The sum of their shapes' revisions. */
  readonly revisions: number
  /** The count in `sharedEdits` when that was last found right. */
  shapeEdits: number
}

function sumOfRevisions(subShapes: readonly SubShape[]): number {
  let sum = 0
  for (let i = 0; i < subShapes.length; i++) sum += coreOf(subShapes[i].shape).revision
  return sum
}

function hasSameShapes(cache: MassCache, subShapes: readonly SubShape[]): boolean {
  if (cache.subShapes !== subShapes) return false
  if (cache.shapeEdits !== sharedEdits.shapes && cache.revisions !== sumOfRevisions(subShapes)) return false
  cache.shapeEdits = sharedEdits.shapes
  return true
}

/** A drop-in may have its own inertia for a body of one centred shape. */
function byConvention(body: MassSource, subShapes: readonly SubShape[], exact: MassDistribution): MassDistribution {
  const { momentsOfCentred } = body.conventions
  if (!momentsOfCentred || subShapes.length !== 1 || body.settings.centerOfMass !== ORIGIN) return exact
  const { offset } = subShapes[0]
  if (offset[0] !== 0 || offset[1] !== 0 || offset[2] !== 0) return exact
  const moments = momentsOfCentred(subShapes[0])
  const tensor = [moments[0], 0, 0, 0, moments[1], 0, 0, 0, moments[2]]
  return { volume: exact.volume, mass: exact.mass, centre: exact.centre, tensor, moments, axes: BODY_AXES }
}

export function massDistributionOf(body: MassSource): MassDistribution {
  const { subShapes, settings, massCache } = body
  const shared = body.conventions.momentsOfCentred ? null : sharedDistributionOf(settings, subShapes, body.dimension)
  if (shared) return shared
  const { centerOfMass, shapeDensity } = settings
  const hasSameSettings = massCache?.centerOfMass === centerOfMass && massCache.shapeDensity === shapeDensity
  if (hasSameSettings && hasSameShapes(massCache, subShapes)) return massCache.distribution
  const distribution = byConvention(body, subShapes, distributionOf(settings, subShapes, body.dimension))
  const revisions = sumOfRevisions(subShapes)
  body.massCache = { distribution, subShapes, revisions, shapeEdits: sharedEdits.shapes, centerOfMass, shapeDensity }
  return distribution
}

export function massOf(body: MassSource): number {
  const { mass, density } = body.settings
  if (!(density > 0)) return mass
  const shapes = massDistributionOf(body)
  // Without a volume it would have no mass, and so would not fall.
  return Math.min(Math.max(shapes.mass || density * (shapes.volume || 1), MIN_MASS), MAX_MASS)
}

export function densityOf(body: MassSource): number {
  const mass = massOf(body)
  return body.settings.density || (mass > 0 ? mass / (massDistributionOf(body).volume || 1) : 0)
}

/** Zero unless it is dynamic. */
export function movedMassOf(body: MassSource): number {
  return body.settings.type === BodyType.Dynamic ? massOf(body) : 0
}

export function inverseMassOf(body: MassSource): number {
  const mass = movedMassOf(body)
  return mass > 0 ? 1 / mass : 0
}

/** About the body's own axes. */
export function inertiaOf(body: MassSource): readonly number[] {
  if (body.settings.inertia) return body.settings.inertia
  const mass = massOf(body)
  if (!(mass > 0)) return [0, 0, 0]
  const { tensor } = massDistributionOf(body)
  return [tensor[0] * mass, tensor[4] * mass, tensor[8] * mass]
}

/** A new array, row by row. */
export function inertiaTensorOf(body: MassSource): number[] {
  const { inertia, fullInertia } = body.settings
  if (fullInertia) return [...fullInertia.tensor]
  if (inertia) return [inertia[0], 0, 0, 0, inertia[1], 0, 0, 0, inertia[2]]
  const mass = massOf(body)
  const { tensor } = massDistributionOf(body)
  // Rounding leaves the two halves of the shapes' tensor a little unlike, so one serves for both.
  return [0, 1, 2, 1, 4, 5, 2, 5, 8].map((index) => tensor[index] * mass + 0)
}

function invertMoment(moment: number): number {
  return moment > 0 && moment < Infinity ? 1 / Math.min(Math.max(moment, MIN_INERTIA), MAX_INERTIA) : 0
}

export function inverseInertiaOf(body: MassSource): readonly number[] {
  return !body.settings.fixedRotation && movedMassOf(body) > 0 ? inertiaOf(body).map(invertMoment) : [0, 0, 0]
}

/**
 * Writes the inverse moments about the principal axes, and returns the quaternion that takes those to the body's frame.
 * `mass` is its `movedMassOf`.
 */
export function invertInertia(body: MassSource, mass: number, moments: number[]): readonly number[] {
  const { inertia, fullInertia, fixedRotation } = body.settings
  if (fixedRotation || !(mass > 0)) {
    moments[0] = moments[1] = moments[2] = 0
    return BODY_AXES
  }
  const principal = fullInertia ?? (inertia ? null : massDistributionOf(body))
  const given = principal?.moments ?? inertia!
  const scale = inertia ? 1 : mass
  for (let i = 0; i < 3; i++) moments[i] = given[i] === 0 ? 0 : invertMoment(given[i] * scale)
  return principal?.axes ?? BODY_AXES
}
