// The kernel's exports. `src/bridge/exports.ts` describes each of them.
export { buildMesh } from 'dimension'
export { allocate, ensureRoom, heapTop, release, roundedSize, stateStart } from './base/memory'
export { bodyEdited, createBody, destroyBody } from './pipeline/bodies'
export { findPairs, proposePair } from './pipeline/broadphase/broadphase'
export { createCharacter } from './pipeline/characters/characters'
export { restoreFooting } from './pipeline/characters/motion'
export {
  colliderEdited,
  createCollider,
  destroyDiscardedColliders,
  discardCollider,
  reviseColliders,
} from './pipeline/colliders'
export { refusalOf } from './pipeline/narrowphase/filters'
export { updateContacts } from './pipeline/narrowphase/narrowphase'
export { endNextTouch } from './pipeline/narrowphase/pairs'
export { listDeadRanges } from './pipeline/dead-ranges'
export { faceAt } from './pipeline/faces'
export { clearForces } from './pipeline/forces'
export { slideRecord, slideShape } from './pipeline/mover/slide-shape'
export { clearEvents, eventCount, eventData } from './pipeline/events'
export {
  distanceBetween,
  findPair,
  listActivePairsWith,
  listData,
  listMovedBodies,
  listPairs,
  listPairsOf,
  listRegion,
  listTreeNodes,
  probePair,
} from './pipeline/inspection'
export { createJoint, destroyJoint, jointEdited } from './pipeline/joints'
export { beginPreStep } from './pipeline/originals/cannon-friction'
export { previewBody } from './pipeline/originals/preview'
export { moveBodies } from './pipeline/moving'
export { excludeCollider, hitData, queryRecord } from './pipeline/queries/hits'
export { castRay } from './pipeline/queries/rays'
export { castShape, closestPoints, overlapBounds, overlapPoint, overlapShape } from './pipeline/queries/shapes'
export { createStandIn, destroyStandIn, hideCollider, standInEdited } from './pipeline/queries/stand-ins'
export { axes, worldEdited, worldRecord } from './pipeline/settings'
export { updateSleep } from './pipeline/islands/sleep'
export { solve } from './pipeline/solver/solver'
export { reserveRoster } from './pipeline/state/references'
export { readState, reserveState, writeState } from './pipeline/state/state'
export { surfaceEdited } from './pipeline/surface-edits'
export { validate } from './pipeline/validation'
