import { Box3, BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, Sphere, Vector3 } from 'three'
import { COLORS } from '../options'
import type { Pen, Point } from '../overlays'

/** Half the width of the cross that marks a point, in metres. */
const DOT_SIZE = 0.025
const AXES = ['x', 'y', 'z'] as const
const point = new Vector3()

/** Collects the overlays of one frame into one set of lines, which show through the shapes. */
export class LinePen extends LineSegments<BufferGeometry, LineBasicMaterial> implements Pen {
  readonly #colors = new Map<string, Color>()
  /** three.js would measure the whole buffer, with the lines of earlier frames. */
  readonly #bounds = new Box3()
  #count = 0
  #dotSize = DOT_SIZE

  constructor() {
    super(
      new BufferGeometry(),
      new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, opacity: 0.8 }),
    )
    this.frustumCulled = false
    this.#reserve(256)
  }

  begin(unitsPerMeter: number): void {
    this.#count = 0
    this.#bounds.makeEmpty()
    this.#dotSize = DOT_SIZE * unitsPerMeter
  }

  end(): void {
    const { position, color } = this.geometry.attributes
    this.geometry.setDrawRange(0, this.#count)
    this.geometry.boundingBox = this.#bounds
    this.#bounds.getBoundingSphere((this.geometry.boundingSphere ??= new Sphere()))
    this.visible = position.needsUpdate = color.needsUpdate = this.#count > 0
  }

  free(): void {
    this.geometry.dispose()
    this.material.dispose()
  }

  line(from: Point, to: Point, style: string): void {
    if (this.#count === this.geometry.attributes.position.count) this.#reserve(2 * this.#count)
    if (!this.#colors.has(style)) this.#colors.set(style, new Color(style))
    const { r, g, b } = this.#colors.get(style)!
    const { position, color } = this.geometry.attributes
    for (const { x, y, z } of [from, to]) {
      this.#bounds.expandByPoint(point.set(x, y, z!))
      position.setXYZ(this.#count, x, y, z!)
      color.setXYZ(this.#count++, r, g, b)
    }
  }

  dot({ x, y, z = 0 }: Point, style: string): void {
    const centre = { x, y, z }
    for (const axis of AXES) {
      this.line(
        { ...centre, [axis]: centre[axis] - this.#dotSize },
        { ...centre, [axis]: centre[axis] + this.#dotSize },
        style,
      )
    }
  }

  box(lower: Point, upper: Point, style: string): void {
    // A corner's number has a bit for each axis. An edge joins two corners that differ in one bit.
    const corner = (bits: number): Point => ({
      x: (bits & 1 ? upper : lower).x,
      y: (bits & 2 ? upper : lower).y,
      z: (bits & 4 ? upper : lower).z,
    })
    for (let bits = 0; bits < 8; bits++) {
      for (const bit of [1, 2, 4]) if (!(bits & bit)) this.line(corner(bits), corner(bits | bit), style)
    }
  }

  bucket(lower: Point, upper: Point, bodies: number): void {
    this.box(lower, upper, bodies > 2 ? COLORS.joint : bodies > 1 ? COLORS.broadphase : COLORS.static)
  }

  #reserve(vertices: number): void {
    const old = this.geometry
    this.geometry = new BufferGeometry()
    for (const name of ['position', 'color']) {
      const array = new Float32Array(3 * vertices)
      array.set(old.attributes[name]?.array ?? [])
      this.geometry.setAttribute(name, new BufferAttribute(array, 3))
    }
    old.dispose()
  }
}
