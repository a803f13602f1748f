// Moving a body's centre of mass within it. Every point of the body keeps its place and its velocity.
import { ANGULAR_VELOCITY, VELOCITY } from '../../bridge/body-record'
import { BodyEdit } from '../../bridge/generated/layout'
import { MAX_OFFSET } from '../limits'
import { toTriple } from '../matrices'
import { acceptsVector, type Components } from '../validate'
import type { BodyCore } from './body-core'
import { armOf, originOf, placeOrigin, PREVIOUS } from './origin'
import { Edit } from './settings'
import { ORIGIN } from './sub-shape'

/** Leaves the velocity as it is. It is no teleport: the body is still drawn on its way from its previous pose. */
function placeCentre(core: BodyCore, centre: readonly number[]): void {
  const { teleportedAt } = core
  const [origin, previous] = [originOf(core), originOf(core, PREVIOUS)]
  core.settings.centerOfMass = centre.every((component) => component === 0) ? ORIGIN : centre
  core.followCentre()
  placeOrigin(core, origin)
  placeOrigin(core, previous, PREVIOUS)
  core.mark(BodyEdit.Pose | BodyEdit.Motion | BodyEdit.Properties | Edit.Colliders | Edit.Centre)
  core.teleportedAt = teleportedAt
}

/** For a new body, whose `velocity` is that of the centre that it is given. */
export function startWithCentre(core: BodyCore, centre: Components): void {
  const { body, dimension } = core
  if (!acceptsVector(body, 'centerOfMass', centre, dimension.axes, MAX_OFFSET)) return
  placeCentre(core, toTriple(centre, dimension.axes))
}

/** With r the centre's shift in the world, the velocity gains ω × r, but along no axis that is locked. */
export function moveCentre(core: BodyCore, centre: readonly number[]): void {
  const { centerOfMass, linearFactor } = core.settings
  if (centre.every((component, i) => component === centerOfMass[i])) return
  const before = armOf(core)
  placeCentre(core, centre)
  const shift = armOf(core).map((component, i) => component - before[i])
  const omega = core.readAll(ANGULAR_VELOCITY, 3)
  for (let i = 0; i < 3; i++) {
    if (core.isDynamic && linearFactor[i] === 0) continue
    const [j, k] = [(i + 1) % 3, (i + 2) % 3]
    core.write(VELOCITY + i, core.read(VELOCITY + i) + omega[j] * shift[k] - omega[k] * shift[j])
  }
}
