// Shapes that both sides have. A file has their names, and enough to tell that they are the same. No load edits one.
import { coreOf } from '../hidden'
import { type Material, MATERIAL_FIELDS } from '../materials/material'
import { DEFAULT_SHAPE_SETTINGS, SHAPE_FIELDS, type ShapeBase } from '../shape'
import { describe } from '../validate'
import { fail, pathTo } from './errors'
import { type Field, type Loose, record, text, idField } from './fields'
import { type ShapeField, shapeSettings } from './shapes'

export const haveSameValues = (a: Material, b: Material): boolean =>
  MATERIAL_FIELDS.every((key) => Object.is(a[key], b[key]))

/** One saving's or one loading's shapes. */
export class SharedShapes implements Field {
  /** For each of the file's materials that a shared shape has, the object that it has here. */
  readonly materials = new Map<Material, Material>()
  private readonly names: Map<ShapeBase, string>
  private readonly entry: Field

  constructor(
    private readonly byName: ReadonlyMap<string, ShapeBase>,
    private readonly field: ShapeField,
  ) {
    this.names = new Map(Array.from(byName, ([name, shape]) => [shape, name]))
    this.entry = record({
      id: idField('shape'),
      shared: { ...text, get: (shape) => this.names.get(shape) },
      digest: { ...text, get: field.digestOf },
      ...shapeSettings(),
    })
  }

  has(shape: ShapeBase): boolean {
    return this.names.has(shape)
  }

  readonly write: Field['write'] = (shape, path, links) =>
    (this.has(shape) && this.field.lineageOf(shape) ? this.entry : this.field).write(shape, path, links)

  readonly read: Field['read'] = (data: Loose, path, links) => {
    if (data?.shared === undefined) return this.field.read(data, path, links)
    const values = { ...DEFAULT_SHAPE_SETTINGS, ...this.entry.read(data, path, links) }
    const name = describe(values.shared)
    const shape = this.byName.get(values.shared)
    if (!shape) fail(pathTo(path, 'shared'), ` is ${name}, but options.shared has no shape of that name.`, RangeError)
    const difference = this.findDifference(shape, values)
    if (difference) fail(path, ` is not the shape ${name} of options.shared: they differ in ${difference}.`, RangeError)
    return shape
  }

  private findDifference(shape: ShapeBase, values: Loose): string | undefined {
    const isAlike = values.digest === undefined || values.digest === this.field.digestOf(shape)
    if (!isAlike) return 'geometry'
    const { settings } = coreOf(shape)
    return SHAPE_FIELDS.find((key) =>
      key === 'material' ? !this.pair(values.material, settings.material) : values[key] !== settings[key],
    )
  }

  /** Says whether the file's material can be this one. */
  private pair(loaded: Material | null, own: Material | null): boolean {
    if (!loaded || !own) return loaded === own
    const isFree =
      this.materials.get(loaded) === own || !(this.materials.has(loaded) || [...this.materials.values()].includes(own))
    this.materials.set(loaded, own)
    return isFree && haveSameValues(loaded, own)
  }
}
