import type { Dimension, Rotation, Vector } from '../dimension'
import { MAX_OFFSET } from '../limits'
import type { ShapeBase } from '../shape'
import { acceptsVector, LABEL, labelOf, type Owner, refuse, REJECT } from '../validate'
import type { VectorProperty } from '../vector-view'
import { scalingFrom } from './scaling'
import { shapeFrom, type SubShape, subShapeFrom } from './sub-shape'

const UNSCALED = [1, 1, 1]

interface ShapeHolder {
  readonly body: Owner
  readonly dimension: Dimension
  readonly settings: { readonly subShapes: readonly SubShape[] }
  /** With the edits to these arrays taken over. */
  readonly subShapes: readonly SubShape[]
  setSubShapes(subShapes: readonly SubShape[]): void
}

/**
 * A body's `shapes`, `shapeOffsets`, orientations and scales, made when they are first asked for. They are plain arrays, so
 * edits to them are found by comparing them with what they last showed.
 */
export class ShapeArrays {
  shapes: ShapeBase[] = []
  offsets: Vector[] = []
  orientations: Rotation[] = []
  /** Only 3D has them. */
  scales: Vector[] = []
  private shown: { subShape: SubShape; offset: Vector; orientation: Rotation; scale: Vector }[] = []

  constructor(private readonly holder: ShapeHolder) {
    this.show()
  }

  /** Fills the arrays from the body's sub-shapes. */
  show(): void {
    const { dimension, settings } = this.holder
    const old = new Map(this.shown.map((entry) => [entry.subShape.key, entry]))
    this.shown = settings.subShapes.map((subShape) => {
      const kept = old.get(subShape.key)
      const offset = kept?.offset ?? dimension.vectorViews.of(this.property(subShape, 'offset', 'shapeOffsets'))
      // A view follows its sub-shape by itself. An angle does not.
      const orientation =
        typeof kept?.orientation === 'object'
          ? kept.orientation
          : dimension.showOrientation(this.property(subShape, 'orientation', 'shapeOrientations'))
      const scale = kept?.scale ?? dimension.vectorViews.of(this.property(subShape, 'scaling', 'shapeScales'))
      return { subShape, offset, orientation, scale }
    })
    this.shapes.length = this.offsets.length = this.orientations.length = this.scales.length = this.shown.length
    this.shown.forEach(({ subShape, offset, orientation, scale }, i) => {
      this.scales[i] = scale
      this.shapes[i] = subShape.shape
      this.offsets[i] = offset
      this.orientations[i] = orientation
    })
  }

  /** Takes over what the user has done to the arrays. There is no call to throw from, so bad entries only warn. */
  applyEdits(): void {
    const { holder, shapes, offsets, orientations, scales, shown } = this
    let same = shapes.length === shown.length
    for (let i = 0; same && i < shown.length; i++) {
      const { subShape, offset, orientation, scale } = shown[i]
      same =
        shapes[i] === subShape.shape && offsets[i] === offset && orientations[i] === orientation && scales[i] === scale
    }
    if (same) return
    const owner: Owner = {
      [LABEL]: labelOf(holder.body),
      [REJECT]: (error) => console.warn(`${error.message} It was left out.`),
    }
    const keys = new Map(shown.map(({ subShape, offset }) => [offset, subShape.key]))
    // A program that knows nothing of scales moves the other three arrays, and a scale then goes with its offset.
    const areScalesKept = scales.length === shown.length && shown.every(({ scale }, i) => scales[i] === scale)
    const scalesByOffset = new Map(shown.map(({ offset, scale }) => [offset, scale]))
    const subShapes = Array.from(shapes, (shape, i) => {
      const key = keys.get(offsets[i])
      keys.delete(offsets[i])
      const own = shown[i]?.subShape.shape === shape ? scales[i] : undefined
      const scale = areScalesKept ? (scalesByOffset.get(offsets[i]) ?? own) : scales[i]
      const given = holder.dimension.axes === 3 ? scale : undefined
      return subShapeFrom(holder.dimension, owner, shape, offsets[i], orientations[i], given, key)
    })
    holder.setSubShapes(subShapes.filter((subShape) => subShape !== null))
  }

  /** Puts a copy of a user's array in the place of one of these, if all its items are good. */
  replace(key: 'shapes' | 'offsets' | 'orientations' | 'scales', field: string, value: readonly unknown[]): void {
    const { body, dimension } = this.holder
    if (!Array.isArray(value)) return void refuse(body, field, 'an array', value)
    const accepts = (item: unknown, i: number): boolean => {
      if (key === 'scales')
        return !this.shapes[i] || scalingFrom(body, field, this.shapes[i], item as Vector) !== undefined
      if (key === 'orientations') return dimension.readOrientation(body, field, item) !== null
      if (key === 'offsets') return acceptsVector(body, field, item, dimension.axes, MAX_OFFSET)
      return shapeFrom(dimension, body, item) !== null
    }
    if (Array.from(value).every(accepts)) this[key] = [...value] as never[]
  }

  private property(first: SubShape, field: 'offset' | 'orientation' | 'scaling', name: string): VectorProperty {
    const { holder } = this
    const isIt = ({ key }: SubShape): boolean => key === first.key
    let index = 0
    return {
      owner: holder.body,
      name,
      limit: MAX_OFFSET,
      get(): readonly number[] {
        const { subShapes } = holder.settings
        if (subShapes[index]?.key !== first.key) index = subShapes.findIndex(isIt)
        const subShape = subShapes[index] ?? first
        return field === 'scaling' ? (subShape.scaling?.factors ?? UNSCALED) : subShape[field]
      },
      set(components): void {
        const [x, y, z] = components
        const scaling =
          field === 'scaling'
            ? scalingFrom(holder.body, name, (holder.subShapes.find(isIt) ?? first).shape, { x, y, z })
            : null
        if (scaling === undefined) return
        const change =
          field === 'orientation'
            ? { orientation: components, rotation: holder.dimension.rotationOf(components) }
            : { [field]: field === 'offset' ? components : scaling }
        holder.setSubShapes(
          holder.subShapes.map((subShape) => (isIt(subShape) ? { ...subShape, ...change } : subShape)),
        )
      },
    }
  }
}
