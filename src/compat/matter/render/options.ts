export interface IRendererOptions {
  width?: number
  height?: number
  /** Canvas pixels for each CSS pixel. `'auto'` is accepted too, and follows the display. */
  pixelRatio?: number
  /** A CSS background, or the address of an image. */
  background?: string
  wireframeBackground?: string
  wireframeStrokeStyle?: string
  /** Shows `render.bounds`, stretched to the canvas. It is on by default if `Render.create` is given bounds. */
  hasBounds?: boolean
  /** While false, `Render.run` draws nothing. */
  enabled?: boolean
  wireframes?: boolean
  showSleeping?: boolean
  /** Both `showStats` and `showPerformance`. */
  showDebug?: boolean
  showStats?: boolean
  showPerformance?: boolean
  showBounds?: boolean
  showVelocity?: boolean
  showCollisions?: boolean
  showSeparations?: boolean
  showAxes?: boolean
  showPositions?: boolean
  showAngleIndicator?: boolean
  showIds?: boolean
  showVertexNumbers?: boolean
  showConvexHulls?: boolean
  showInternalEdges?: boolean
  showMousePosition?: boolean
  /** @deprecated Draws nothing, as in matter-js 0.20. */
  showBroadphase?: boolean
}

const OVERLAYS = `Debug Stats Performance Bounds Velocity Collisions Separations Axes Positions AngleIndicator Ids
  VertexNumbers ConvexHulls InternalEdges MousePosition Broadphase`

/** @internal */
export function defaultOptions(): IRendererOptions {
  return {
    ...{
      width: 800,
      height: 600,
      pixelRatio: 1,
      hasBounds: false,
      enabled: true,
      wireframes: true,
      showSleeping: true,
    },
    ...{ background: '#14151f', wireframeBackground: '#14151f', wireframeStrokeStyle: '#bbb' },
    ...Object.fromEntries(OVERLAYS.split(/\s+/).map((name) => [`show${name}`, false])),
  }
}
