/** @module clatter-physics/canvas */

export { type Camera, canvasToWorld } from './camera'
export { type DrawOptions, drawWorld } from './draw-world'
