// All that the pipeline takes from a dimension. The 2D and 3D folders export the same names.
export * from './geometry/index'
export { measureAngle } from './angular-rows'
export * from './blocks'
export * from './inertia-root'
export { contactBatchBytes } from './contact-layout'
export {
  allAxes,
  AXES,
  compose,
  invert,
  noRotation,
  normalised,
  rotate,
  rotateExtents,
  rotationBy,
  turnBetween,
  unrotate,
  unrotateAngular,
} from './maths'
export {
  angularAt,
  applyInverseInertia,
  applyGyroscopicTorque,
  DISPLACEMENT,
  linearAt,
  readOrientation,
  spinsSteadily,
  storeSpatial,
  swingOf,
  turnBody,
  SPATIAL_BYTES,
  unlockedAngularVelocity,
  updateInertia,
} from './motion'
export {
  warmStartPointConstraints,
  POINT_CONSTRAINT_BATCH_BYTES,
  preparePointConstraints,
  solvePointConstraints,
  storePointConstraints,
} from './point-constraints'
export { prepareContacts, storeContacts } from './prepare-contacts'
export { iterateContacts, slideContacts, SLIDING_PASSES, updateSeparations } from './solve-contacts'
export { swingContacts } from './swing-contacts'
