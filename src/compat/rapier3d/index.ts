/**
 * A drop-in for `@dimforge/rapier3d-compat`. The names and the conventions are Rapier's, by Dimforge.
 * @module
 */
import * as RAPIER from './exports'

export * from './exports'
export default RAPIER
