/** @module clatter-physics/three */

export { type DrawOptions, drawWorld, removeDrawing } from './draw-world'
export { geometryFromShape } from './geometry-from-shape'
export { shapeFromGeometry, type ShapeKind } from './shape-from-geometry'
export { syncInstances, syncMesh } from './sync'
