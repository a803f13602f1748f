import { DoubleSide, Group, type Material, MeshBasicMaterial, MeshMatcapMaterial, type Object3D } from 'three'
import type { Body, World } from '../../3d'
import { refuse } from '../../core/validate'
import { checkWorld } from '../checks'
import type { SharedDrawOptions } from '../options'
import { drawOverlays } from '../overlays'
import { LinePen } from './line-pen'
import { ShapeBatches } from './shape-batches'

export interface DrawOptions extends SharedDrawOptions<Body> {
  /** For every solid shape, tinted by its body's colour. The default needs no lights. */
  material?: Material
  /** Draws only the shapes' edges, over everything else in the scene, so that your own meshes show through. */
  wireframe?: boolean
}

/** Later than anything that a scene is likely to ask for. */
const LAST = 1e9

class Drawing extends Group {
  readonly shapes = new ShapeBatches()
  readonly edges = new ShapeBatches(true)
  readonly pen = new LinePen()
  readonly defaultMaterial = new MeshMatcapMaterial({ side: DoubleSide })
  // What is transparent is drawn after what is opaque.
  readonly edgeMaterial = new MeshBasicMaterial({
    wireframe: true,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    fog: false,
    toneMapped: false,
  })

  constructor() {
    super()
    this.name = 'clatter-physics'
    this.edges.renderOrder = LAST
    this.add(this.shapes, this.edges, this.pen)
  }
}

const findDrawing = (parent: Object3D): Drawing | undefined => parent.children.find((child) => child instanceof Drawing)

/**
 * Draws a 3D world as it stands, into a scene or any other object. Call it once a frame, before rendering. The first
 * call adds a group to `parent`, and later ones keep it current. Each parent shows one world.
 */
export function drawWorld(parent: Object3D, world: World, options: DrawOptions = {}): void {
  if (!parent?.isObject3D) refuse('drawWorld', 'parent', 'a three.js Object3D', parent)
  checkWorld(world, 3)
  const drawing = findDrawing(parent) ?? new Drawing()
  if (!drawing.parent) parent.add(drawing)
  const bodies = options.shapes === false ? [] : world.bodies
  drawing.shapes.update(options.wireframe ? [] : bodies, options.material ?? drawing.defaultMaterial, options.colorOf)
  drawing.edges.update(options.wireframe ? bodies : [], drawing.edgeMaterial, options.colorOf)
  drawing.pen.begin(world.unitsPerMeter)
  drawOverlays(drawing.pen, world, options)
  drawing.pen.end()
}

/** Takes away what `drawWorld` added to a parent, and frees its memory on the graphics card. */
export function removeDrawing(parent: Object3D): void {
  const drawing = findDrawing(parent)?.removeFromParent()
  drawing?.shapes.free()
  drawing?.edges.free()
  drawing?.pen.free()
  drawing?.edgeMaterial.dispose()
  drawing?.defaultMaterial.dispose()
}
