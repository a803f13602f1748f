// Shapes in a saved world, and the digest by which two are found to have the same geometry.
import { coreOf } from '../hidden'
import type { ShapeBase } from '../shape'
import type { Dialect } from './dialect'
import { type Field, type Kind, type Loose, newLinks, number, optional, record, type Schema } from './fields'
import { idField, userData } from './fields'
import { type ClassField, oneOf } from './kinds'
import { filters } from './materials'

export interface ShapeField extends ClassField {
  /** Sixteen hex digits, of its type and the keys that belong to that. It is part of the format, and must not change. */
  digestOf(shape: ShapeBase): string
}

/** What a shape's geometry was built from. Its fields may have been edited since, without a call to `update`. */
export const sourceOf = (shape: ShapeBase): Loose => coreOf(shape).geometry?.source

/** Has each key be written from the source, if that has it. */
export function asBuilt(kinds: Record<string, Kind>): Record<string, Kind> {
  const fromSource = ([key, field]: [string, Field]): [string, Field] => {
    const get = (shape: Loose): unknown => {
      const source = sourceOf(shape)
      return source && key in source ? source[key] : shape[key]
    }
    return [key, { get, ...field }]
  }
  const entries = Object.entries(kinds).map(([type, [Class, schema, ...rest]]): [string, Kind] => [
    type,
    [Class, Object.fromEntries(Object.entries(schema).map(fromSource)), ...rest],
  ])
  return Object.fromEntries(entries)
}

/** What every shape has. */
export const shapeSettings = (): Schema => ({
  density: { ...number, get: (shape) => shape.density ?? undefined },
  ...filters(),
  contactSkin: optional(number, 0),
})

function digest(data: unknown): string {
  const float = new DataView(new ArrayBuffer(8))
  let [first, second] = [1, 2]
  function absorb(word: number): void {
    first = Math.imul(first ^ word, 0x9e3779b1)
    first ^= first >>> 15
    second = Math.imul(second + word, 0x85ebca6b)
    second ^= second >>> 13
  }
  function visit(value: unknown): void {
    if (typeof value === 'number') {
      float.setFloat64(0, value)
      absorb(float.getInt32(0))
      absorb(float.getInt32(4))
    } else if (Array.isArray(value)) {
      absorb(value.length)
      for (let i = 0; i < value.length; i++) visit(value[i])
    } else for (const letter of String(value)) absorb(letter.charCodeAt(0))
  }
  visit(data)
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('')
}

export function shapeField({ shapes }: Dialect): ShapeField {
  const field = oneOf(shapes, { isOpen: true, first: { id: idField('shape') }, last: { ...shapeSettings(), userData } })
  const geometries = new Map(Object.entries(shapes).map(([type, [, schema]]) => [type, record(schema)]))
  /** A geometry never changes, so a large one is read only once. */
  const known = new WeakMap<ShapeBase, { geometry: unknown; digest: string }>()
  return {
    ...field,
    digestOf(shape) {
      const { geometry } = coreOf(shape)
      if (!known.has(shape) || known.get(shape)!.geometry !== geometry) {
        const { type } = field.lineageOf(shape)!
        const data = geometries.get(type)!.write(shape, '', newLinks(true)) as object
        known.set(shape, { geometry, digest: digest([type, Object.entries(data)]) })
      }
      return known.get(shape)!.digest
    },
  }
}
