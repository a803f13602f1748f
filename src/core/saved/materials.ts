// Materials and contact materials in a saved world.
import { CONTACT_MATERIAL_DEFAULTS, type ContactMaterial } from '../materials/contact-material'
import type { Dialect } from './dialect'
import { bits, type Field, given, list, type Loose, nullable, number, optional, reference } from './fields'
import { settings, type Schema, text, idField, userData } from './fields'
import { type ClassField, only } from './kinds'

/** What bodies and shapes both have. */
export const filters = (): Schema => ({
  material: optional(nullable(reference('material')), null),
  collisionFilterGroup: optional(bits, 1),
  collisionFilterMask: optional(bits, -1),
  ...settings({ collisionResponse: true, isTrigger: false }),
})

export function materialField({ Material }: Dialect): ClassField {
  /** The material itself checks it. */
  const combineRule: Field = { ...optional(text, null), read: (data) => data }
  const schema = {
    id: idField('material'),
    name: optional(text, ''),
    ...settings({ friction: -1, restitution: -1, rollingResistance: 0 }),
    frictionCombine: combineRule,
    restitutionCombine: combineRule,
    userData,
  }
  return only('Material', [Material, schema, () => new Material()], { isOpen: true })
}

/** `make` is given the values, in which `materials` may be missing. */
export function contactMaterialField(
  { ContactMaterial }: Dialect,
  make: (values: Loose) => ContactMaterial,
): ClassField {
  const schema = {
    materials: given(list(reference('material'), 2)),
    ...settings(CONTACT_MATERIAL_DEFAULTS),
    // Always written, since a world's default contact material starts with another restitution.
    friction: number,
    restitution: number,
    userData,
  }
  return only('ContactMaterial', [ContactMaterial, schema, make], { isOpen: true })
}
