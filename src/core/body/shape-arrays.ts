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
  setSubShapes(subShapes: readonly SubShape[]): void
  replaceSubShape(index: number, subShape: SubShape): void
}

/** What the arrays show of one sub-shape. */
interface Entry {
  subShape: SubShape
  offset: Vector
  orientation: Rotation
  scale: Vector
  /** Where it was last found. */
  index: number
}

/**
 * A body's `shapes`, `shapeOffsets`, orientations and scales, made when they are first asked for. They are plain arrays, so
 * edits to them are found by comparing them with what they last showed. Adding, removing or moving one shape
 * compares only what it needs, since edits to the other items can as well be taken over afterwards.
 */
export class ShapeArrays {
  shapes: ShapeBase[] = []
  offsets: Vector[] = []
  orientations: Rotation[] = []
  /** Only 3D shows them. */
  scales: Vector[] = []
  private shown: Entry[] = []

  constructor(private readonly holder: ShapeHolder) {
    this.show()
  }

  /** Fills the arrays from the body's sub-shapes. */
  show(): void {
    const old = new Map(this.shown.map((entry) => [entry.subShape.key, entry]))
    this.shown = this.holder.settings.subShapes.map((subShape, i) => this.entryFor(subShape, i, old.get(subShape.key)))
    this.shapes.length = this.offsets.length = this.orientations.length = this.scales.length = this.shown.length
    this.shown.forEach(({ subShape, offset, orientation, scale }, i) => {
      this.shapes[i] = subShape.shape
      this.offsets[i] = offset
      this.orientations[i] = orientation
      this.scales[i] = scale
    })
  }

  /** Call it before the body's own list gets the sub-shape. */
  append(subShape: SubShape): void {
    if (!this.hasShownLengths) this.applyEdits()
    const { length } = this.shown
    const entry = this.entryFor(subShape, length)
    this.shown.push(entry)
    this.shapes[length] = subShape.shape
    this.offsets[length] = entry.offset
    this.orientations[length] = entry.orientation
    this.scales[length] = entry.scale
  }

  /** The first place of a shape, which is the same in the body's own list. */
  indexOf(shape: ShapeBase): number {
    const index = this.shapes.indexOf(shape)
    if (this.hasShownLengths && (index < 0 || this.isAsShown(index))) return index
    this.applyEdits()
    return this.shapes.indexOf(shape)
  }

  remove(index: number): void {
    for (const array of [this.shown, this.shapes, this.offsets, this.orientations, this.scales]) array.splice(index, 1)
  }

  get isEdited(): boolean {
    const { shapes, shown } = this
    let same = shapes.length === shown.length
    for (let i = 0; same && i < shown.length; i++) same = this.isAsShown(i)
    return !same
  }

  /** Takes over what the user has done to the arrays. There is no call to throw from, so bad entries only warn. */
  applyEdits(): void {
    if (!this.isEdited) return
    this.holder.setSubShapes(this.read((error) => console.warn(`${error.message} It was left out.`)))
  }

  /** The sub-shapes that the arrays now stand for. It changes nothing, since the user may be halfway through an edit. */
  read(reject: (error: Error) => void = () => {}): SubShape[] {
    const { holder, shapes, offsets, orientations, scales, shown } = this
    const owner: Owner = { [LABEL]: labelOf(holder.body), [REJECT]: reject }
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
    return subShapes.filter((subShape) => subShape !== null)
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

  private get hasShownLengths(): boolean {
    const { length } = this.shown
    return (
      this.shapes.length === length &&
      this.offsets.length === length &&
      this.orientations.length === length &&
      this.scales.length === length
    )
  }

  private isAsShown(i: number): boolean {
    const { subShape, offset, orientation, scale } = this.shown[i]
    return (
      this.shapes[i] === subShape.shape &&
      this.offsets[i] === offset &&
      this.orientations[i] === orientation &&
      this.scales[i] === scale
    )
  }

  private entryFor(subShape: SubShape, index: number, kept?: Entry): Entry {
    const { dimension } = this.holder
    const entry = kept ?? ({ subShape, index } as Entry)
    entry.subShape = subShape
    entry.index = index
    entry.offset ??= dimension.vectorViews.of(this.property(entry, 'offset', 'shapeOffsets'))
    entry.scale ??= dimension.vectorViews.of(this.property(entry, 'scaling', 'shapeScales'))
    // A view follows its sub-shape by itself. An angle does not.
    if (typeof entry.orientation !== 'object')
      entry.orientation = dimension.showOrientation(this.property(entry, 'orientation', 'shapeOrientations'))
    return entry
  }

  /** Where a sub-shape is in the arrays and in the body's own list, or -1 if it has gone. */
  private find({ subShape: { key }, index }: Entry): number {
    const isThere = (i: number): boolean => this.shown[i]?.subShape.key === key
    if (isThere(index) && this.hasShownLengths && this.isAsShown(index)) return index
    this.applyEdits()
    this.shown.forEach((entry, i) => (entry.index = i))
    return this.shown.findIndex((_, i) => isThere(i))
  }

  private property(entry: Entry, field: 'offset' | 'orientation' | 'scaling', name: string): VectorProperty {
    const { holder } = this
    return {
      owner: holder.body,
      name,
      limit: MAX_OFFSET,
      get: () => (field === 'scaling' ? (entry.subShape.scaling?.factors ?? UNSCALED) : entry.subShape[field]),
      set: (components) => {
        const index = this.find(entry)
        if (index < 0) return
        const [x, y, z] = components
        const scaling = field === 'scaling' ? scalingFrom(holder.body, name, this.shapes[index], { x, y, z }) : null
        if (scaling === undefined) return
        const change =
          field === 'orientation'
            ? { orientation: components, rotation: holder.dimension.rotationOf(components) }
            : { [field]: field === 'offset' ? components : scaling }
        entry.subShape = this.shown[index].subShape = { ...this.shown[index].subShape, ...change }
        holder.replaceSubShape(index, entry.subShape)
      },
    }
  }
}
