/** @module clatter-physics/three */

export { bodyFromObject, type BodyFromObjectOptions } from './body-from-object'
export { type DrawOptions, drawWorld, removeDrawing } from './draw-world'
export { geometryFromShape } from './geometry-from-shape'
export { shapeFromGeometry, type ShapeKind } from './shape-from-geometry'
export { syncInstances, syncMesh } from './sync'
