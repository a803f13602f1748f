/**
 * A drop-in for `@dimforge/rapier3d-compat`. The names and the conventions are Rapier's, by Dimforge.
 * @module
 */
import * as RAPIER from './exports'

export * from './exports'
// Checkers of CommonJS types do not follow `export *`, and would take the default for the only export.
export { init } from './exports'
export default RAPIER
