import * as polygon from '../geometry/polygon'
import { Vector } from '../geometry/vector'
import { acceptsPositive } from '../support/input'
import { INERTIA_SCALE } from '../support/units'
import { type BodyState, Edit } from './state'

/** The inertia follows in proportion, unless `keepsInertia`. */
export function setMass(state: BodyState, mass: number, keepsInertia = false): void {
  if (!acceptsPositive(state.body, 'mass', mass)) return
  // A static body reads as infinitely heavy. Writing that back must not lose the mass that it will be released with.
  if (state.isStatic && +mass === Infinity) return
  const ratio = mass / state.mass
  state.mass = +mass
  if (state.area > 0) state.density = mass / state.area
  if (!keepsInertia && ratio > 0 && ratio < Infinity) state.inertia *= ratio
  else if (!keepsInertia) computeInertia(state)
  state.markEdited(Edit.Mass)
}

export function setDensity(state: BodyState, density: number): void {
  if (!acceptsPositive(state.body, 'density', density) || (state.isStatic && +density === Infinity)) return
  if (state.area > 0) setMass(state, density * state.area)
  state.density = +density
}

export function setInertia(state: BodyState, inertia: number): void {
  if (!acceptsPositive(state.body, 'inertia', inertia)) return
  state.inertia = +inertia
  state.markEdited(Edit.Mass)
}

/** Works out the inertia from the shape and the mass. A body that was made unable to turn stays so. */
export function computeInertia(state: BodyState): void {
  state.markEdited(Edit.Mass)
  if (state.inertia === Infinity || state.mass === Infinity) return
  if (state.body.parts.length > 1) state.inertia = inertiaOfParts(state.collidingParts, state.mass)
  else state.inertia = INERTIA_SCALE * polygon.inertiaAbout(state.outline.points, state.mass, state.offset) || 0
}

function inertiaOfParts(parts: BodyState[], totalMass: number): number {
  let [inertia, mass] = [0, 0]
  for (const part of parts) {
    inertia += part.inertia + INERTIA_SCALE * part.mass * Vector.magnitudeSquared(part.offset)
    mass += part.mass
  }
  return mass === Infinity ? Infinity : (inertia * totalMass) / mass || 0
}
